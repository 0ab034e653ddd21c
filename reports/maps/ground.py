"""The layers of the map that anyone may see: land, water, the front, names and objectives."""

from collections.abc import Sequence
from itertools import pairwise

from campaign.battle import NIGHT
from campaign.board import SECTOR_KM, Sector, column_letters, sector_id
from campaign.view import View
from reports.drawing.palette import INK, MUTED, side_colours
from reports.drawing.shapes import Box, Group, Label, Lines, Pen, Point, Shape, Type, centred
from reports.maps import symbols, terrain
from reports.maps.backdrop import backdrop_layer
from reports.maps.viewport import CELL, Viewport

_GRID = "#aaa698"
_TINT_ON_A_PICTURE = 0.45


def has_signs(view: View) -> bool:
    """The GM's picture may show terrain, rivers and roads in their place."""
    return not view.backdrop or view.backdrop.signs


def land(view: View, window: Viewport) -> list[Shape]:
    board, looks = view.setting.board, side_colours(view.setting)
    sectors, patterns = window.sectors(board), terrain.patterns(board) if has_signs(view) else {}
    signs = {name: [terrain.strewn(pattern)] for name, pattern in patterns.items() if pattern}
    grid, opacity = (MUTED, _TINT_ON_A_PICTURE) if view.backdrop else (_GRID, 1)
    pens = {side: Pen(livery.tint, grid, 0.7, opacity=opacity) for side, livery in looks.items()}
    shapes: list[Shape] = [
        *([backdrop_layer(view.backdrop, window)] if view.backdrop else []),
        Box(0, 0, window.width, window.height, Pen(stroke=_GRID, width=0.7)),
        *(Box(*window.corner(s), CELL, CELL, pens[view.owners[s.id]]) for s in sectors),
        *(Group(*window.corner(s), signs[s.terrain]) for s in sectors if s.terrain in signs),
    ]
    features = board.features if has_signs(view) else ()
    for feature in sorted(features, key=lambda feature: feature.kind != "river"):
        path = [window.place(east / SECTOR_KM, south / SECTOR_KM) for east, south in feature.path]
        if feature.kind == "river":
            shapes.append(Lines(window.clipped(_rounded(path)), symbols.RIVER))
        else:
            shapes.append(Lines(window.clipped(path), symbols.ROAD))
    return shapes


def borders(view: View, window: Viewport) -> list[Shape]:
    """The front line and the closed edges."""
    board, owners = view.setting.board, view.owners
    front, closed = [], []
    for sector in window.sectors(board):
        x, y = window.corner(sector)
        for column, row, start in (
            (sector.column + 1, sector.row, (x + CELL, y)),
            (sector.column, sector.row + 1, (x, y + CELL)),
        ):
            there = sector_id(column, row)
            if there in owners:
                edge = (start, (x + CELL, y + CELL))
                if there not in board.neighbours[sector.id]:
                    closed.append(edge)
                elif owners[there] != owners[sector.id]:
                    front.append(edge)
    return [Lines(front, symbols.FRONT), *(Lines(closed, pen) for pen in symbols.CLOSED_EDGE)]


def lettering(view: View, window: Viewport, name_size: float) -> list[Shape]:
    """Each sector's id, badges, battle and name."""
    looks = side_colours(view.setting)
    shapes: list[Shape] = []
    names = []
    for sector in window.sectors(view.setting.board):
        (x, y), livery = window.corner(sector), looks[view.owners[sector.id]]
        shapes += symbols.sector_tag(x + 16, y + 11.5, sector.id, livery)
        shapes += _badges(view, sector, x + CELL - 12, y + 12)
        if battle := view.battles.get(sector.id):
            shapes += symbols.battle(x + CELL / 2, y + 12, battle.time == NIGHT)
        if sector.name:
            type = Type(name_size, INK, "bold" if sector.points else "plain", livery.tint)
            names.append(Label(x + CELL / 2, y + CELL - 6, sector.name, type, "middle", CELL - 9))
    return [*shapes, *names]


def rulers(window: Viewport, margin: float) -> list[Shape]:
    """Column letters above the map, and row numbers to its left."""
    type = Type(0.6 * margin, MUTED, "bold")
    return [
        *(
            centred(window.place(column + 0.5, 0)[0], -margin / 2, column_letters(column), type)
            for column in window.columns
        ),
        *(
            centred(-margin / 2, window.place(0, row + 0.5)[1], str(row + 1), type, margin - 2)
            for row in window.rows
        ),
    ]


def _badges(view: View, sector: Sector, x: float, y: float) -> list[Shape]:
    """From the right-hand corner leftwards."""
    shapes: list[Shape] = []
    if sector.points:
        shapes += symbols.objective(x, y, sector.points)
        x -= 18
    for side in view.setting.sides.values():
        for sectors, symbol in (
            (side.sudden_death, symbols.sudden_death),
            (side.supply, symbols.supply_source),
        ):
            if sector.id in sectors:
                shapes += symbol(x, y, side_colours(view.setting)[side.id])
                x -= 18
    return shapes


def _rounded(path: Sequence[Point]) -> list[Point]:
    """Chaikin's corner cutting, so that a river bends."""
    cuts = (
        (x + (to_x - x) * share, y + (to_y - y) * share)
        for (x, y), (to_x, to_y) in pairwise(path)
        for share in (0.25, 0.75)
    )
    return [*path[:1], *cuts, *path[-1:]]
