"""The diagram of a battle's entry edges and set-up zones."""

from collections.abc import Iterable, Iterator, Mapping

from campaign.kernel.words import listing
from campaign.units import FORW, REAR
from reports.drawing.palette import INK, MUTED, PAPER, WHITE, Livery
from reports.drawing.shapes import (
    Box,
    Group,
    Label,
    Lines,
    Pen,
    Picture,
    Point,
    Shape,
    Type,
    centred,
    line,
    polygon,
)
from scenarios.setup import Setup
from scenarios.zones import EAST, NORTH, SOUTH, WEST, Area, Zones

_SIDE, _LEFT, _TOP = 400, 40, 30
_WIDTH, _HEIGHT = 480, 480
_INWARD = {WEST: (1, 0), NORTH: (0, 1), EAST: (-1, 0), SOUTH: (0, -1)}
_HATCHING = Pen(stroke="#8a877e", width=1)
_BOUNDARY = Pen(stroke=INK, width=1)


def diagram(setup: Setup, looks: Mapping[str, Livery]) -> Picture:
    zones = setup.zones
    attacker, defender = looks[setup.attacker.side], looks[setup.defender.side]
    hexes = _Hexes(zones)
    shapes: list[Shape] = [
        Box(0, 0, _SIDE, _SIDE, Pen(attacker.tint, INK, 1.4)),
        hexes.around((*zones.no_mans_land, zones.rear), Pen(WHITE, INK)),
        *(_hatched(hexes.box(area)) for area in zones.no_mans_land),
        hexes.around((*zones.forward, zones.rear), Pen(defender.tint, INK)),
        hexes.around((zones.rear,), Pen(defender.colour, INK)),
        *hexes.scales(),
        *(hexes.name(area, FORW, Type(15, INK, "bold")) for area in zones.forward),
        hexes.name(zones.rear, REAR, Type(15, WHITE, "bold")),
    ]
    for edge, area in zones.entries.items():
        shapes += _entry(setup, edge, hexes.box(area), attacker.colour)
    return Picture(
        _WIDTH,
        _HEIGHT,
        [
            Box(0, 0, _WIDTH, _HEIGHT, Pen(PAPER)),
            Group(_LEFT, _TOP, shapes),
            *_north_arrow(_WIDTH - _LEFT / 2, _TOP),
            Group(_LEFT, _TOP + _SIDE + 20, list(_key(attacker, defender))),
        ],
        f"Set-up zones for {setup.sector.label}. The attacker enters from the "
        f"{listing(zones.entries)}; the defender's REAR zone is {zones.rear}.",
    )


class _Hexes:
    """Turns areas of hexes into the diagram's units."""

    def __init__(self, zones: Zones) -> None:
        self._zones = zones
        self._unit = _SIDE / zones.hexes

    def box(self, area: Area, pen: Pen = _BOUNDARY) -> Box:
        unit = self._unit
        x, y = (area.west - 1) * unit, (area.north - 1) * unit
        return Box(x, y, len(area.columns) * unit, len(area.rows) * unit, pen)

    def around(self, areas: tuple[Area, ...], pen: Pen) -> Box:
        """The smallest box that holds them all. The zones nest, so inner ones are laid over it."""
        west, east = min(area.west for area in areas), max(area.east for area in areas)
        north, south = min(area.north for area in areas), max(area.south for area in areas)
        return self.box(Area(west, north, east, south), pen)

    def name(self, area: Area, text: str, type: Type) -> Label:
        box = self.box(area)
        size = min(type.size, box.height * 0.8, box.width / 3.4)
        fitting = Type(size, type.colour, type.face)
        return centred(box.x + box.width / 2, box.y + box.height / 2, text, fitting)

    def scales(self) -> Iterator[Shape]:
        """The number of the first column and row, and of the last before each boundary."""
        zones, type = self._zones, Type(11.5, MUTED)
        areas = (*zones.entries.values(), *zones.no_mans_land, *zones.forward, zones.rear)
        for column in self._spaced(area.east for area in areas):
            yield centred((column - 0.5) * self._unit, -10, str(column), type)
        for row in self._spaced(area.south for area in areas):
            yield Label(-5, (row - 0.5) * self._unit + 4, str(row), type, "end")

    def _spaced(self, numbers: Iterable[int]) -> list[int]:
        shown = [1]
        for number in sorted(numbers):
            if (number - shown[-1]) * self._unit >= 18:
                shown.append(number)
        return shown


def _hatched(box: Box, step: int = 8) -> Lines:
    """Diagonals on one grid, so that those of neighbouring boxes meet."""
    left, top, right, bottom = box.x, box.y, box.x + box.width, box.y + box.height
    strokes = []
    for total in range(int((left + top) // step + 1) * step, int(right + bottom), step):
        start, end = max(left, total - bottom), min(right, total - top)
        strokes.append(((start, total - start), (end, total - end)))
    return Lines(strokes, _HATCHING)


def _entry(setup: Setup, edge: str, strip: Box, colour: str) -> list[Shape]:
    """A bold edge, an arrow inwards from it, and who comes that way."""
    east, south = _INWARD[edge]
    x, y = _SIDE / 2 * (1 - east), _SIDE / 2 * (1 - south)
    length = min(44, 0.45 * min(strip.width, strip.height))

    def at(inward: float, aside: float) -> Point:
        return x + east * inward - south * aside, y + south * inward + east * aside

    neck = length * 0.5
    half = ((0, 8), (neck, 8), (neck, 17))
    outline = (*half, (length, 0), *((inward, -aside) for inward, aside in reversed(half)))
    names = [c.force.dsu for c in setup.attacker.contingents if c.force.edge == edge]
    names = names or [setup.attacker.name]
    middle = strip.x + strip.width / 2
    if south:
        top, room = y + south * (length + 6 + 8 * len(names)) - 8 * (len(names) - 1), 180.0
    else:
        top, room = y + 32, strip.width - 10
    type = Type(14, INK, "bold")
    return [
        line(Pen(stroke=colour, width=5), at(0, -_SIDE / 2), at(0, _SIDE / 2)),
        polygon(Pen(colour), *(at(*point) for point in outline)),
        *(centred(middle, top + 16 * row, name, type, room) for row, name in enumerate(names)),
    ]


def _north_arrow(x: float, y: float) -> list[Shape]:
    return [
        polygon(Pen(INK), (x, y), (x + 6, y + 22), (x, y + 17), (x - 6, y + 22)),
        centred(x, y + 33, "N", Type(13, INK, "bold")),
    ]


def _key(attacker: Livery, defender: Livery) -> Iterator[Shape]:
    for x, fill, meaning in (
        (0, attacker.tint, "Attacker"),
        (100, WHITE, "No man's land"),
        (236, defender.tint, FORW),
        (326, defender.colour, REAR),
    ):
        swatch = Box(x, 0, 22, 15, Pen(fill, INK, 0.8))
        yield swatch
        if fill == WHITE:
            yield _hatched(swatch)
        yield Label(x + 28, 12, meaning, Type(13))
