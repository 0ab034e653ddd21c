"""Arrows. The kinds differ in both shaft and head, since a shaft may be very short."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import hypot

from campaign.definition import Setting
from reports.drawing.palette import WHITE, side_colours
from reports.drawing.shapes import Lines, Pen, Point, Shape, line, polygon
from reports.maps.movements import BY_DAY, BY_NIGHT, RETREAT, STRATEGIC, MapMove
from reports.maps.viewport import Viewport

_SHAFTS: dict[str, tuple[float, tuple[float, ...]]] = {
    BY_DAY: (5.5, ()),
    BY_NIGHT: (3.4, (3, 6)),
    STRATEGIC: (4, (0.1, 6.5)),
    RETREAT: (1.8, (4, 4)),
}
_HEAD_LENGTH, _HEAD_HALF_WIDTH = 13, 8
# How far short of a sector's centre an arrow stops: counters are wider than they are tall.
_CLEAR_ACROSS, _CLEAR_DOWN = 36, 20
# How far to the right of the direct line each arrow between the same sectors runs.
_LANES = (15, -2, 32)


def draw_arrows(
    setting: Setting, window: Viewport, moves: Iterable[MapMove]
) -> tuple[list[Shape], list[Shape]]:
    """The shafts, which pass under counters, and the heads, which lie over them."""
    looks, sectors = side_colours(setting), setting.board.sectors
    taken: Counter[tuple[str, ...]] = Counter()
    shafts: list[Shape] = []
    heads: list[Shape] = []
    for move in moves:
        if move.way[0] == move.way[1]:
            continue
        lane = _LANES[taken[move.way[-2:]] % len(_LANES)]
        taken[move.way[-2:]] += 1
        *course, tip = _course([window.centre(sectors[sector]) for sector in move.way], lane)
        colour = looks[move.side].colour
        neck = _towards(tip, course[-1], _HEAD_LENGTH)
        shafts.append(Lines(window.clipped([*course, neck]), _shaft(move.kind, colour)))
        if window.holds(tip):
            heads += _head(neck, tip, move.kind, colour)
    return shafts, heads


def straight_arrow(start: Point, tip: Point, kind: str, colour: str) -> list[Shape]:
    neck = _towards(tip, start, _HEAD_LENGTH)
    return [line(_shaft(kind, colour), start, neck), *_head(neck, tip, kind, colour)]


def _shaft(kind: str, colour: str) -> Pen:
    return Pen("", colour, *_SHAFTS[kind])


def _course(centres: Sequence[Point], lane: float) -> list[Point]:
    """A way through the centres, kept to the right so that opposing arrows pass each other."""
    rights = [(-south, east) for east, south in (_heading(*leg) for leg in pairwise(centres))]
    points = []
    for (x, y), before, after in zip(
        centres, [rights[0], *rights], [*rights, rights[-1]], strict=True
    ):
        east, south = after if before == after else (before[0] + after[0], before[1] + after[1])
        points.append((x + east * lane, y + south * lane))
    return [_clear(points[0], points[1], 0.75), *points[1:-1], _clear(points[-1], points[-2], 1)]


def _clear(end: Point, neighbour: Point, share: float) -> Point:
    is_level = abs(end[0] - neighbour[0]) > abs(end[1] - neighbour[1])
    return _towards(end, neighbour, share * (_CLEAR_ACROSS if is_level else _CLEAR_DOWN))


def _head(neck: Point, tip: Point, kind: str, colour: str) -> list[Shape]:
    east, south = _heading(neck, tip)

    def barb(back: float, side: float) -> Point:
        return tip[0] - east * back - south * side, tip[1] - south * back + east * side

    def chevron(back: float, length: float) -> tuple[Point, ...]:
        wide = _HEAD_HALF_WIDTH
        return barb(back + length, -wide), barb(back, 0), barb(back + length, wide)

    if kind == BY_NIGHT:
        return [polygon(Pen(WHITE, colour, 2.2), *chevron(0, _HEAD_LENGTH))]
    if kind == RETREAT:
        strokes = (chevron(0, 9), (neck, tip))
        return [Lines(strokes, Pen("", WHITE, 3.6)), Lines(strokes, Pen("", colour, 1.8))]
    darts = [chevron(0, 9), chevron(7, 9)] if kind == STRATEGIC else [chevron(-1, _HEAD_LENGTH + 2)]
    return [Lines(darts, Pen(colour, WHITE, 0.9), closed=True)]


def _heading(start: Point, end: Point) -> Point:
    east, south = end[0] - start[0], end[1] - start[1]
    length = hypot(east, south) or 1
    return east / length, south / length


def _towards(start: Point, end: Point, distance: float) -> Point:
    east, south = _heading(start, end)
    return start[0] + east * distance, start[1] + south * distance
