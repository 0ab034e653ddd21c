"""The map's symbols for lines and places. The legend draws the same ones."""

from collections.abc import Iterable, Sequence
from math import cos, radians, sin

from reports.drawing.palette import GOLD, INK, WHITE
from reports.drawing.shapes import (
    Box,
    Lines,
    Oval,
    Pen,
    Point,
    Shape,
    Type,
    centred,
    polygon,
    star,
)
from reports.hexes.terrain import LAND, SEA
from reports.hexes.viewport import Run, between, hexagon, side_between
from scenarios.europa.model.basics import Side
from scenarios.europa.model.charts import Crossing

NAVY = "#24557a"
CRIMSON = "#a3302a"
_RIVER = "#3f88bd"

GRID = Pen(stroke="#a3a48f", width=0.7)
ROAD = (Pen(stroke="#b4703a", width=4.2), Pen(stroke="#fbe9c4", width=2))
RAILWAY = (Pen(stroke="#4b4a48", width=3), Pen(stroke=WHITE, width=1.5, dash=(6, 9)))
WEATHER_LINE = (Pen(stroke="#2c7a7b", width=4, dash=(1, 9)),)
BORDER = (Pen(stroke="#6b2d62", width=2.6, dash=(9, 5.2, 0.1, 5)),)
_WATER = (Pen(stroke=NAVY, width=12), Pen(stroke=SEA, width=9.6))
_CROSSINGS = {
    "stream": (Pen(stroke=_RIVER, width=2.4),),
    "river": (Pen(stroke=_RIVER, width=4.2),),
    "major_river": (Pen(stroke=NAVY, width=9.5), Pen(stroke=_RIVER, width=7)),
    "narrow_strait": _WATER,
    "lake": (*_WATER, Pen(stroke=NAVY, width=1.2, dash=(5, 6))),
}
_OTHER_CROSSING = (Pen(stroke="#7a6a4f", width=6, dash=(0.1, 9.5)),)

# A hexside, by the middles of the hexes on either side.
Gap = tuple[Point, Point]


def stroked(runs: Sequence[Run], pens: Iterable[Pen]) -> list[Shape]:
    return [Lines(runs, pen) for pen in pens]


def crossings(name: str, crossing: Crossing, gaps: Sequence[Gap]) -> list[Shape]:
    """Hexsides of one kind. A strait is water with a ferry's line across it."""
    pens = _CROSSINGS.get(name, _WATER if crossing.closed else _OTHER_CROSSING)
    shapes = stroked([side_between(*gap) for gap in gaps], pens)
    if name == "narrow_strait":
        ferries = [(between(*gap, 0.39), between(*gap, 0.61)) for gap in gaps]
        shapes.append(Lines(ferries, Pen(stroke=NAVY, width=3)))
        shapes += [Oval(x, y, 3.4, 3.4, Pen(NAVY)) for ferry in ferries for x, y in ferry]
    return shapes


def closed_hexes(side: Side, middles: Iterable[Point]) -> Lines:
    """Hatching that leans one way for each side, and so crosses where both are shut out."""
    chords: list[Run] = []
    for x, y in middles:
        corners = hexagon(x, y)
        a, b, c, d, e, f = corners[::-1] if side == "axis" else corners[1:] + corners[:1]
        for share in (1 / 6, 1 / 2, 5 / 6):
            chords.append((between(a, b, share), between(f, e, share)))
            chords.append((between(b, c, share), between(e, d, share)))
    return Lines(chords, Pen(stroke="#cb9f92", width=0.7))


def closed_hexsides(gaps: Iterable[Gap]) -> Lines:
    """Bars across the hexside, which leave a river on it in sight."""
    bars: list[Run] = []
    for here, there in gaps:
        east, south = (there[0] - here[0]) * 0.075, (there[1] - here[1]) * 0.075
        start, end = side_between(here, there)
        spots = (between(start, end, share) for share in (0.2, 0.4, 0.6, 0.8))
        bars += [((x - east, y - south), (x + east, y + south)) for x, y in spots]
    return Lines(bars, Pen(stroke=CRIMSON, width=2.4))


def city(x: float, y: float, kind: str) -> list[Shape]:
    if kind == "major":
        return [
            Box(x - 12, y - 12, 24, 24, Pen(WHITE, INK, 1.8)),
            Box(x - 8, y - 8, 16, 16, Pen(CRIMSON)),
        ]
    if kind == "dot":
        return [Oval(x, y, 9, 9, Pen(WHITE, INK, 1.6)), Oval(x, y, 5.6, 5.6, Pen(INK))]
    return [Oval(x, y, 4.6, 4.6, Pen(WHITE, INK, 1.8))]


def port(x: float, y: float, capacity: int) -> list[Shape]:
    """An anchor, with the port's capacity under it."""
    anchor = (
        ((x, y - 5), (x, y + 5)),
        ((x - 2.6, y - 2.6), (x + 2.6, y - 2.6)),
        ((x - 4.6, y + 1), (x - 3, y + 3.8), (x, y + 5), (x + 3, y + 3.8), (x + 4.6, y + 1)),
    )
    return [
        Oval(x, y, 7.6, 7.6, Pen(NAVY)),
        Lines(anchor, Pen(stroke=WHITE, width=1.3)),
        centred(x, y + 13, str(capacity), Type(8.5, NAVY, "bold", LAND)),
    ]


def objective(x: float, y: float) -> list[Shape]:
    return [star(x, y, 7.5, 3.2, 5, Pen(GOLD, INK, 0.8))]


def compass(x: float, y: float, radius: float, north: float) -> list[Shape]:
    def spot(bearing: float, reach: float) -> Point:
        angle = radians(north + bearing)
        return x + radius * reach * sin(angle), y - radius * reach * cos(angle)

    shapes: list[Shape] = [
        Oval(x, y, radius * ring, radius * ring, Pen(stroke=NAVY, width=radius / 70))
        for ring in (0.56, 0.62)
    ]
    for bearing in (45, 135, 225, 315, 90, 180, 270, 0):
        tip = spot(bearing, 0.5 if bearing % 90 else 0.78 if bearing else 0.92)
        for lean, fill in ((-45, NAVY), (45, WHITE)):
            pen = Pen(fill, NAVY, radius / 80)
            shapes.append(polygon(pen, (x, y), spot(bearing + lean, 0.16), tip))
    return [*shapes, centred(*spot(0, 1.12), "N", Type(max(10, radius / 3.6), NAVY, "bold"))]
