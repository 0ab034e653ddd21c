"""Puts the map's layers together."""

from collections.abc import Iterable, Sequence

from campaign.board import Sector
from campaign.kernel.words import counted, listing
from campaign.view import View
from reports.drawing.palette import PAPER
from reports.drawing.shapes import Box, Group, Hotspot, Pen, Picture, Shape
from reports.maps import ground, symbols
from reports.maps.arrows import draw_arrows
from reports.maps.counters import DsuCounter, draw_stacks, stacks
from reports.maps.legend import legend_picture
from reports.maps.movements import collisions, movements
from reports.maps.viewport import CELL, Viewport

# The legend keeps its size against maps of these widths, and is scaled to fit any other.
_NARROWEST_LEGEND, _WIDEST_LEGEND = 560, 1000


def map_picture(
    view: View,
    window: Viewport | None = None,
    *,
    plots: bool = True,
    ringed: str = "",
    legend: bool = True,
    anchors: bool = False,
) -> Picture:
    """Without a legend it is a close-up, which also has no rulers and larger names."""
    board = view.setting.board
    window = window or Viewport.whole(board)
    standing = stacks(view, plots)
    moves, clashes = (movements(view), collisions(view)) if plots else ([], [])
    shafts, heads = draw_arrows(view.setting, window, moves)
    layers = [
        *ground.land(view, window),
        *ground.borders(view, window),
        *shafts,
        *draw_stacks(view, window, standing, ringed),
        *heads,
        *ground.lettering(view, window, name_size=12 if legend else 14),
        *_collision_marks(view, window, clashes),
    ]
    for sector in window.sectors(board):
        title = _title(view, sector, standing.get(sector.id, ()))
        # Only one map on a page may have them, as each is an element's id.
        anchor = f"at-{sector.id}" if anchors else ""
        layers.append(Hotspot(*window.corner(sector), CELL, sector.id, title, anchor))
    margin, rim = (22, 8) if legend else (3, 3)
    width, height = margin + window.width + rim, margin + window.height + rim
    shapes: list[Shape] = []
    if legend:
        layers[:0] = ground.rulers(window, margin)
        counters = [counter for stack in standing.values() for counter in stack]
        room = min(max(window.width, _NARROWEST_LEGEND), _WIDEST_LEGEND)
        key, scale = legend_picture(view, room, counters, moves, bool(clashes)), window.width / room
        shapes.append(Group(margin, height, key.shapes, scale))
        height += round(key.height * scale) + rim
    shapes = [Box(0, 0, width, height, Pen(PAPER)), *shapes, Group(margin, margin, layers)]
    return Picture(width, height, shapes, _description(view, window, ringed))


def _collision_marks(
    view: View, window: Viewport, clashes: Iterable[tuple[str, str]]
) -> list[Shape]:
    """One on the edge that each colliding plot crosses."""
    sectors = view.setting.board.sectors
    ends = ((window.centre(sectors[a]), window.centre(sectors[b])) for a, b in clashes)
    edges = dict.fromkeys(((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in ends)
    return [shape for edge in edges if window.holds(edge) for shape in symbols.collision(*edge)]


def _title(view: View, sector: Sector, stack: Sequence[DsuCounter]) -> str:
    facts = [sector.terrain, f"{view.setting.sides[view.owners[sector.id]].name} ground"]
    if sector.points:
        facts.append(counted(sector.points, "objective point"))
    if battle := view.battles.get(sector.id):
        facts.append(f"{battle.time} battle")
    if stack:
        facts.append(listing(counter.text for counter in stack))
    return f"{sector.label}: {'; '.join(facts)}"


def _description(view: View, window: Viewport, ringed: str) -> str:
    owners = list(view.owners.values())
    held = listing(
        f"{side.name} holds {counted(owners.count(side.id), 'sector')}"
        for side in view.setting.sides.values()
    )
    about = f" around {ringed}" if ringed else ""
    return f"Map of sectors {window}{about} on day {view.day}. {held}."
