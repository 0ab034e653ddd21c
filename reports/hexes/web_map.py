"""The hex map as SVG, in parts, so that a page fetches the ground once and the pieces often."""

import msgspec

from reports.drawing.shapes import Group, Picture
from reports.drawing.svg import layer, markup, to_svg
from reports.hexes.counters import counter
from reports.hexes.ground import ground
from reports.hexes.legend import legend
from reports.hexes.pieces import pieces
from reports.hexes.terrain import spoken
from reports.hexes.viewport import whole_map
from scenarios.europa.model.scenario import Scenario
from scenarios.europa.view import HexView, Piece

# Room for a counter and the marks that overhang it.
_COUNTER_BOX = 76
_COUNTER_PIXELS = 56


def ground_svg(scenario: Scenario) -> str:
    """The printed map."""
    return scenario.board.table(ground_svg, lambda: to_svg(ground(scenario, whole_map(scenario))))


def layers_svg(view: HexView) -> str:
    """What lies over the ground. Each is a picture of its own, so that the browser can change one
    without painting the others again."""
    sheet = whole_map(view.scenario)
    layers = {"overlay": "", "pieces": pieces_svg(view), "labels": ""}
    return "".join(
        layer(name, sheet.width, sheet.height, inside) for name, inside in layers.items()
    )


def hexes_json(scenario: Scenario) -> str:
    """Each hex's number, the x and y of its middle, and what the pointer tells of it."""

    def write() -> str:
        centres = whole_map(scenario).centres.items()
        found = [(at, round(x, 1), round(y, 1), _title(scenario, at)) for at, (x, y) in centres]
        return msgspec.json.encode(found).decode()

    return scenario.board.table(hexes_json, write)


def pieces_svg(view: HexView) -> str:
    """What goes inside the layer `pieces`."""
    return markup(pieces(view, whole_map(view.scenario)))


def counter_svg(piece: Piece) -> str:
    shapes = [Group(_COUNTER_BOX / 2, _COUNTER_BOX / 2, counter(piece))]
    picture = Picture(_COUNTER_BOX, _COUNTER_BOX, shapes, f"{piece.name}, {piece.counter}")
    return to_svg(picture, width=_COUNTER_PIXELS)


def legend_svg(scenario: Scenario, columns: int = 4) -> str:
    return to_svg(legend(scenario, columns))


def _title(scenario: Scenario, at: str) -> str:
    title = f"{scenario.map.label(at)}, {spoken(scenario.map.terrain_at[at]).lower()}"
    if scenario.terms.zones:
        title += f", zone {scenario.zone_of(at)}"
    return title + ", Arctic" * (at in scenario.board.arctic)
