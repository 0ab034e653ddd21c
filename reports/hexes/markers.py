"""The marks that a game leaves on the map. The legend draws the same ones."""

from collections.abc import Iterable, Sequence

from reports.drawing.palette import GOLD, INK, WHITE
from reports.drawing.shapes import Box, Group, Lines, Oval, Pen, Shape, Type, centred, line, polygon
from reports.hexes.colours import SIDE_COLOURS, counter_colours
from reports.hexes.signs import CRIMSON, Gap
from reports.hexes.unit_symbols import PLANE
from reports.hexes.viewport import Run, between, hexagon, side_between
from scenarios.europa.model.basics import Side


def owner(x: float, y: float, side: Side) -> Shape:
    colour = SIDE_COLOURS[side]
    if side == "axis":
        return Box(x - 3, y - 3, 6, 6, Pen(colour))
    return Oval(x, y, 2.8, 2.8, Pen(WHITE, colour, 1.4))


def front(side: Side, gaps: Iterable[Gap]) -> Lines:
    """A wash along the inside of the first hex of each gap, thin enough to read through."""
    bands = []
    for own, other in gaps:
        start, end = side_between(own, other)
        corners = ((start, 0.94), (end, 0.94), (end, 0.8), (start, 0.8))
        bands.append(tuple(between(own, corner, share) for corner, share in corners))
    return Lines(bands, Pen(SIDE_COLOURS[side], opacity=0.36), closed=True)


def fort(x: float, y: float) -> list[Shape]:
    wall = (hexagon(x, y, 0.95),)
    return [
        Lines(wall, Pen(stroke=INK, width=1.6), closed=True),
        Lines(wall, Pen(stroke=INK, width=5.4, dash=(0.1, 13.6)), closed=True),
    ]


def airfield(x: float, y: float) -> list[Shape]:
    runways = (
        ((x - 5.5, y + 3), (x + 5.5, y + 3)),
        ((x - 4.5, y + 4.5), (x + 1.5, y - 6)),
        ((x + 4.5, y + 4.5), (x - 1.5, y - 6)),
    )
    return [Oval(x, y, 8.5, 8.5, Pen(WHITE, INK, 1.2)), Lines(runways, Pen(stroke=INK, width=1.4))]


def antiaircraft(x: float, y: float, points: str) -> list[Shape]:
    dome = ((-8, 6), (-8, -1), (-6, -5.5), (-2, -8), (2, -8), (6, -5.5), (8, -1), (8, 6))
    return [
        Group(x, y, [polygon(Pen(WHITE, INK, 1.2), *dome)]),
        centred(x, y, points, Type(10, face="bold"), 13),
    ]


def bridge(x: float, y: float, broken: bool) -> list[Shape]:
    pen = Pen(stroke=CRIMSON if broken else INK, width=2.2)
    tilt = -1 if broken else 1
    return [
        Oval(x, y, 8, 8, Pen(WHITE, INK, 1)),
        *(line(pen, (x - 4, y + lean), (x + 4, y + lean * tilt)) for lean in (-3, 3)),
    ]


def tags(x: float, y: float, notes: Sequence[str]) -> list[Shape]:
    """Notes in words, the first at (x, y) and the others above it."""
    shapes: list[Shape] = []
    for index, note in enumerate(notes):
        level = y - 11 * index
        shapes.append(Box(x - 36, level - 5.2, 72, 10.4, Pen(GOLD, INK, 0.7)))
        shapes.append(centred(x, level, note, Type(8), 69))
    return shapes


def flight(x: float, y: float, side: Side, nation: str, count: int, *, aloft: bool) -> list[Shape]:
    """Air units in small: on a square at their base, and on a disc over their target."""
    fill, ink, _ = counter_colours(side, nation)
    pen = Pen(fill, INK, 1)
    shapes: list[Shape] = [
        Oval(x, y, 11.5, 11.5, pen) if aloft else Box(x - 10, y - 10, 20, 20, pen),
        Group(x, y, [polygon(Pen(ink), *PLANE)], 0.72),
    ]
    if count > 1:
        shapes.append(Oval(x - 9, y - 8, 5.2, 5.2, Pen(WHITE, INK, 0.8)))
        shapes.append(centred(x - 9, y - 8, str(count), Type(8.5, face="bold"), 9))
    return shapes


def flight_paths(side: Side, runs: Sequence[Run]) -> Lines:
    return Lines(runs, Pen(stroke=SIDE_COLOURS[side], width=1.2, dash=(6, 6)))
