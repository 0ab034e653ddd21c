"""The ground of a battlefield, in a square of `SIDE` units."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from reports.battlefield.outlines import Run, borders, courses, rounded
from reports.drawing.palette import INK, WHITE
from reports.drawing.shapes import Box, Group, Label, Lines, Pen, Shape, Type, centred
from scenarios.battlefield import field as f
from scenarios.battlefield.field import Field
from scenarios.battlefield.grid import Hex, centre, neighbours

SIDE = 640

FILLS = {
    f.CLEAR: "#ebe8cd",
    f.HILL: "#ddd0a2",
    f.HEIGHTS: "#c9b27c",
    f.SUMMIT: "#ad8f60",
    f.WOODS: "#5c9148",
    f.MARSH: "#a9cfc3",
    f.VILLAGE: "#e0c3ab",
    f.TOWN: "#bdb3ac",
    f.RIVER: "#8fbfe0",
    f.LAKE: "#8fbfe0",
    f.OUT_OF_PLAY: "#b9b8b2",
}
_SHORE = "#4a86b5"
_AREAS = {
    **{level: Pen(FILLS[level], "#9c8250", 0.04) for level in f.LEVELS},
    f.MARSH: Pen(FILLS[f.MARSH]),
    f.WOODS: Pen(FILLS[f.WOODS], "#3f6b33", 0.05, opacity=0.5),
    f.VILLAGE: Pen(FILLS[f.VILLAGE]),
    f.TOWN: Pen(FILLS[f.TOWN]),
    f.OUT_OF_PLAY: Pen(FILLS[f.OUT_OF_PLAY]),
    f.RIVER: Pen(FILLS[f.RIVER], _SHORE, 0.07),
}
_LINES = {
    f.STREAM: (Pen(stroke=_SHORE, width=0.17),),
    f.TRACK: (
        Pen(stroke=FILLS[f.CLEAR], width=0.2),
        Pen(stroke="#6b5537", width=0.1, dash=(0.3, 0.2)),
    ),
    f.ROAD: (Pen(stroke=INK, width=0.3), Pen(stroke="#e8a23c", width=0.18)),
}


def _block(x: float, y: float, wide: float, high: float) -> Run:
    return (x, y), (x + wide, y), (x + wide, y + high), (x, y + high)


# Each sign's pen, and its strokes about the middle of a hex. Signs with a fill are closed.
SIGNS: dict[str, tuple[Pen, tuple[Run, ...]]] = {
    f.WOODS: (Pen("#35602c"), (((-0.17, 0.17), (0, -0.24), (0.17, 0.17)),)),
    f.ROUGH: (
        Pen(stroke="#75603a", width=0.06),
        (((-0.34, 0), (-0.2, -0.2), (-0.06, 0)), ((0.04, 0.24), (0.18, 0.04), (0.32, 0.24))),
    ),
    f.MARSH: (
        Pen(stroke="#37756f", width=0.05),
        (
            ((-0.3, 0.15), (0.3, 0.15)),
            ((-0.2, -0.1), (0, 0.15), (0.2, -0.1)),
            ((0, -0.2), (0, 0.15)),
        ),
    ),
    f.VILLAGE: (Pen("#8c3f2d"), (_block(-0.32, -0.28, 0.27, 0.2), _block(0.06, 0.03, 0.2, 0.27))),
    f.TOWN: (Pen("#5a4f4b"), (_block(-0.36, -0.33, 0.44, 0.26), _block(-0.08, 0.06, 0.44, 0.26))),
    f.BRIDGE: (
        Pen(stroke=INK, width=0.1),
        tuple(
            ((-0.5, 0.45 * s), (-0.3, 0.28 * s), (0.3, 0.28 * s), (0.5, 0.45 * s)) for s in (1, -1)
        ),
    ),
    f.FORTIFICATION: (
        Pen(WHITE, INK, 0.13),
        (((-0.2, -0.34), (0.2, -0.34), (0.4, 0), (0.2, 0.34), (-0.2, 0.34), (-0.4, 0)),),
    ),
    "trench": (
        Pen(stroke=INK, width=0.11),
        (((-0.45, 0.15), (-0.2, 0.15), (-0.2, -0.15), (0.2, -0.15), (0.2, 0.15), (0.45, 0.15)),),
    ),
    "wire": (
        Pen(stroke=INK, width=0.08),
        tuple(((x, -0.18 * s), (x + 0.36, 0.18 * s)) for x in (-0.4, 0.04) for s in (1, -1)),
    ),
    "minefield": (Pen(INK), tuple(_block(x, -0.1, 0.2, 0.2) for x in (-0.42, -0.1, 0.22))),
}
_GRID = Pen(stroke="#a09b85", width=0.022)
_WATER = (f.RIVER, f.LAKE)


@lru_cache(maxsize=8)
def ground(field: Field) -> Group:
    """It runs a hex beyond the square on every side, which the frame covers."""
    where, size = field.where, field.size
    under = [at for word in _WATER for at in where[word]]
    areas = {word: where[word] for word in _AREAS} | {f.RIVER: under}
    areas[f.OUT_OF_PLAY] = where[f.OUT_OF_PLAY] + _beside(field, under, f.OUT_OF_PLAY)
    for index, level in enumerate(f.LEVELS):
        areas[level] = [at for higher in f.LEVELS[index:] for at in where[higher]]
    shapes: list[Shape] = [Lines((_block(0, 0, size, size),), Pen(FILLS[f.CLEAR]), closed=True)]
    for word, pen in _AREAS.items():
        shapes.append(Lines(tuple(map(rounded, borders(areas[word]))), pen, closed=True))
    shapes.append(_grid(size))
    shapes += (signs(word, where[word]) for word in f.COVERS if word in SIGNS)
    for word, pens in _LINES.items():
        joining = {f.STREAM: under, f.TRACK: where[f.ROAD]}.get(word, ())
        runs = tuple(courses(dict.fromkeys(where[word]), joining))
        shapes += (Lines(runs, pen) for pen in pens)
    shapes += (signs(word, where[word]) for word in (f.BRIDGE, f.FORTIFICATION))
    shapes += (signs(k, (w.at for w in field.fieldworks if w.kind == k)) for k in f.FIELDWORKS)
    return Group(0, 0, tuple(shapes), SIDE / size)


def _beside(field: Field, hexes: list[Hex], word: str) -> list[Hex]:
    """Those of the hexes that touch one with the word, to be painted under and leave no gap."""
    marked = set(field.where[word])
    return [at for at in hexes if not marked.isdisjoint(neighbours(at))]


def signs(word: str, hexes: Iterable[Hex]) -> Lines:
    pen, strokes = SIGNS[word]
    runs = tuple(
        tuple([(x + east, y + south) for east, south in stroke])
        for x, y in map(centre, hexes)
        for stroke in strokes
    )
    return Lines(runs, pen, closed=bool(pen.fill))


def swatch(word: str) -> Iterator[Shape]:
    """A sample for a key, in hexes about (0, 0)."""
    back = Pen(FILLS[f.CLEAR], _GRID.stroke, 0.04)
    box = (_block(-0.65, -0.5, 1.3, 1),)
    yield Lines(box, back, closed=True)
    if word in _AREAS or word == f.LAKE:
        yield Lines(box, _AREAS.get(word, _AREAS[f.RIVER]), closed=True)
    yield from (Lines((((-0.55, 0), (0.55, 0)),), pen) for pen in _LINES.get(word, ()))
    if word in SIGNS:
        pen, strokes = SIGNS[word]
        yield Lines(strokes, pen, closed=bool(pen.fill))


@lru_cache(maxsize=4)
def _grid(size: int) -> Lines:
    """For each column, its western zigzag and the tops of its hexes."""
    runs: list[Run] = []
    for column in range(1, size + 2):
        x, top = column - 0.5, -0.75 if column % 2 else -0.25
        steps = range(2 * size + 3)
        runs.append(tuple((x - (2 if step % 2 else 1) / 3, top + step / 2) for step in steps))
        runs += (((x - 1 / 3, top + row), (x + 1 / 3, top + row)) for row in range(1, size + 1))
    return Lines(tuple(runs), _GRID)


def place_names(
    field: Field, taken: Iterable[Hex] = (), tags: Iterable[Box] = ()
) -> Iterator[Label]:
    """Largest first, above or below the place. One that finds no room is left out."""
    unit = SIDE / field.size
    boxes = [(x * unit, y * unit, 11.0) for x, y in map(centre, taken)]
    # A tag may have two lines, so it counts at its top and at its foot.
    boxes += (
        (tag.x + tag.width / 2, y, tag.width / 2)
        for tag in tags
        for y in (tag.y + 7, tag.y + tag.height - 7)
    )
    for place in field.places:
        large = f.TOWN in field.words(place.at)
        playable = place.at in field.land or f.RIVER in field.words(place.at)
        type = Type(14 if large else 12.5, INK if playable else "#66655f", "bold", "#f8f5e8")
        half = min(SIDE / 4, 0.31 * type.size * len(place.name) + 2)
        x, y = (unit * along for along in centre(place.at))
        x = min(SIDE - half, max(half, x))
        for height in (y - 19, y + 19):
            clear = all(abs(x - a) > half + wide or abs(height - b) > 15 for a, b, wide in boxes)
            if clear and 7 < height < SIDE - 7:
                boxes.append((x, height, half))
                yield centred(x, height, place.name, type, SIDE / 2)
                break
