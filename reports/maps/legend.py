"""The map's legend. It explains only what this map can show."""

from collections.abc import Iterable, Iterator, Sequence

from campaign.battle import NIGHT
from campaign.board import Board
from campaign.kernel.words import listing, shortened
from campaign.units import ARMOUR, FOOT, MOTORIZED
from campaign.view import View
from reports.drawing.fitting import guessed_width
from reports.drawing.palette import HAIRLINE, INK, WHITE, side_colours
from reports.drawing.shapes import Box, Group, Label, Pen, Picture, Shape, Type, line
from reports.maps import symbols, terrain
from reports.maps.arrows import straight_arrow
from reports.maps.counters import UNKNOWN, DsuCounter, arm_symbol
from reports.maps.ground import has_signs
from reports.maps.movements import MapMove

# A sign drawn about (0, 0), half of its width, and its meaning.
Key = tuple[Sequence[Shape], float, str]

_TYPE = Type(12.5)
_ROW = 26
_ARMS = {FOOT: "infantry", MOTORIZED: "motorized", ARMOUR: "armour", UNKNOWN: "enemy seen"}
_PLIGHTS = {
    symbols.SHATTERED: "a regiment shattered",
    symbols.OUT_OF_SUPPLY: "out of supply",
    symbols.DORMANT: "dormant",
}


def legend_picture(
    view: View,
    width: float,
    counters: Sequence[DsuCounter],
    moves: Iterable[MapMove],
    collide: bool,
) -> Picture:
    keys = (*_sides(view), *_forces(counters), *_action(view, moves, collide), *_ground(view))
    shapes: list[Shape] = []
    x, y = 0.0, _ROW / 2
    for sign, half, meaning in keys:
        words = shortened(meaning, 44)
        needed = 2 * half + 6 + guessed_width(words) * _TYPE.size
        if x and x + needed > width:
            x, y = 0, y + _ROW
        shapes += [Group(x + half, y, sign), Label(x + 2 * half + 6, y + 4.5, words, _TYPE)]
        x += needed + 18
    return Picture(width, y + _ROW / 2, shapes)


def _sides(view: View) -> Iterator[Key]:
    sides, looks = view.setting.sides, side_colours(view.setting)
    for side in sides.values():
        ground = Box(-18, -11, 36, 22, Pen(looks[side.id].tint, HAIRLINE))
        yield [ground, *symbols.sector_tag(0, 0, side.mark, looks[side.id])], 18, side.name
    yield [line(symbols.FRONT, (-12, 0), (12, 0))], 14, "front line"
    if any(sector.points for sector in view.setting.board.sectors.values()):
        yield symbols.objective(0, 0, 5), 9, "objective points"
    for side in sides.values():
        if side.supply:
            yield symbols.supply_source(0, 0, looks[side.id]), 9, f"{side.name} supply"
        if side.sudden_death:
            yield symbols.sudden_death(0, 0, looks[side.id]), 10, f"{side.name} sudden death"


def _forces(counters: Sequence[DsuCounter]) -> Iterator[Key]:
    for arm, meaning in _ARMS.items():
        if any(counter.arm == arm for counter in counters):
            yield arm_symbol(0, 0, arm, INK), 10, meaning
    for mark, meaning in _PLIGHTS.items():
        if any(mark in counter.marks for counter in counters):
            yield symbols.counter_mark(0, 0, mark), 6, meaning
    if any(mark in symbols.HEADINGS.values() for counter in counters for mark in counter.marks):
        yield symbols.counter_mark(0, 0, symbols.HEADINGS["east"]), 6, "its plot's direction"


def _action(view: View, moves: Iterable[MapMove], collide: bool) -> Iterator[Key]:
    for kind in sorted({move.kind for move in moves}):
        yield straight_arrow((-16, 0), (17, 0), kind, INK), 18, kind
    if collide:
        yield symbols.collision(0, 0), 9, "collision"
    for time in sorted({battle.time for battle in view.battles.values()}):
        yield symbols.battle(0, 0, time == NIGHT), 12, f"{time} battle"


def _ground(view: View) -> Iterator[Key]:
    board = view.setting.board
    if has_signs(view):
        yield from _signs(board)
    if board.closed:
        yield [line(pen, (-13, 0), (14, 0)) for pen in symbols.CLOSED_EDGE], 17, "closed edge"


def _signs(board: Board) -> Iterator[Key]:
    for name, pattern in terrain.patterns(board).items():
        signs = terrain.strewn(pattern, spots=((-9, 0), (9, 0)))
        yield [Box(-19, -10, 38, 20, Pen(WHITE, HAIRLINE)), signs], 19, name
    if rivers := [feature.name for feature in board.features if feature.kind == "river"]:
        named = listing(dict.fromkeys(filter(None, rivers)))
        yield [line(symbols.RIVER, (-12, 0), (12, 0))], 14, f"river: {named}" if named else "river"
    if len(rivers) < len(board.features):
        yield [line(symbols.ROAD, (-13, 0), (13, 0))], 14, "road"
