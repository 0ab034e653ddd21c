"""The hex map as SVG, in parts, so that a page fetches the ground once and the pieces often."""

from reports.drawing.shapes import Group, Picture
from reports.drawing.svg import escaped, markup, to_svg
from reports.hexes.counters import Piece, counter
from reports.hexes.ground import ground
from reports.hexes.legend import legend
from reports.hexes.pieces import pieces
from reports.hexes.sheet import HEX_WIDTH, hexagon, whole_sheet
from reports.hexes.terrain import spoken
from scenarios.europa.model.scenario import Scenario
from scenarios.europa.view import HexView

__all__ = ["HEX_WIDTH", "counter_svg", "ground_svg", "legend_svg", "pieces_svg"]

_LAYERS = '<g class="overlay"></g><g class="pieces"></g>'
# Room for a counter and the marks that overhang it.
_COUNTER_BOX = 76
_COUNTER_PIXELS = 56


def ground_svg(scenario: Scenario) -> str:
    """The printed map; over it the empty groups `overlay` and `pieces`; and over those a
    transparent `polygon.hex` for each hex, with its number in `data-hex`."""

    def draw() -> str:
        sheet = whole_sheet(scenario)
        targets = "".join(_target(scenario, at, x, y) for at, (x, y) in sheet.centres.items())
        return to_svg(ground(scenario, sheet), ending=_LAYERS + targets)

    return scenario.board.table(ground_svg, draw)


def pieces_svg(view: HexView) -> str:
    """What goes inside the ground's group `pieces`."""
    return markup(pieces(view, whole_sheet(view.scenario)))


def counter_svg(piece: Piece) -> str:
    shapes = [Group(_COUNTER_BOX / 2, _COUNTER_BOX / 2, counter(piece))]
    picture = Picture(_COUNTER_BOX, _COUNTER_BOX, shapes, f"{piece.name}, {piece.counter}")
    return to_svg(picture, width=_COUNTER_PIXELS)


def legend_svg(scenario: Scenario, columns: int = 4) -> str:
    return to_svg(legend(scenario, columns))


def _target(scenario: Scenario, at: str, x: float, y: float) -> str:
    points = " ".join(f"{east:.5g},{south:.5g}" for east, south in hexagon(x, y))
    title = f"{scenario.map.label(at)}, {spoken(scenario.map.terrain_at[at]).lower()}"
    if scenario.terms.zones:
        title += f", zone {scenario.board.zone_at.get(at, scenario.terms.climate)}"
    title += ", Arctic" * (at in scenario.board.arctic)
    return (
        f'<polygon class="hex" data-hex="{at}" points="{points}" fill="transparent">'
        f"<title>{escaped(title)}</title></polygon>"
    )
