"""How each terrain looks: a tint, and signs that tell it apart in grey."""

from collections.abc import Iterable
from itertools import combinations, cycle
from typing import NamedTuple

from reports.drawing.shapes import Lines, Pen, Point, Shape
from reports.hexes.viewport import hexagon
from reports.maps.terrain import BLOCKS, HILL, PEAK, REEDS, SPARE, TREE, WAVES, Pattern, Sign
from scenarios.europa.model.scenario import Scenario
from scenarios.europa.titles.full_battle.figures import LEVELS

LAND = "#f4eed8"
SEA = "#b7d3e0"
SHALLOWS = "#d7e7ec"
SHORE = "#7fa9c0"
# The tint of each level of a full battle's high ground.
HEIGHTS = dict(zip(LEVELS, ("#e6d7a8", "#d4bc85", "#bd9f6c"), strict=True))
CONTOUR = Pen(stroke="#9c7d45", width=2.4)

_DITCHES: Sign = (((-8, -3), (8, -3)), ((-8, 3), (8, 3)), ((-3, -6), (-3, 6)), ((3, -6), (3, 6)))
_CROWN = ((0, 2), (-3, 1.4), (-4.6, -1.6), (-3.4, -5), (0, -6.4), (3.4, -5), (4.6, -1.6), (3, 1.4))
_BROADLEAF: Sign = (((0, 6), *_CROWN, (0, 2)),)
_HOUSE: Sign = (((-4.5, 4), (-4.5, -1.5), (0, -5.5), (4.5, -1.5), (4.5, 4), (-4.5, 4)),)
_ICE: Sign = (((0, -5), (0, 5)), ((-4, -3), (4, 3)), ((-4, 3), (4, -3)))
_RIPPLES: Sign = (((-8, -2), (4, -2)), ((-4, 2), (8, 2)))

# Those at the sides stay in sight when counters stand in the hex.
_ALL_OVER = (
    *((-38, -16), (-22, -27), (-38, 16), (22, -27), (38, -16), (-17, -3)),
    *((38, 16), (17, -3), (0, -20), (-16, 21), (16, 21)),
)
_SPARSELY = ((-20, -6), (18, 16))


class TerrainStyle(NamedTuple):
    tint: str
    ink: str = ""
    pattern: Pattern = ()
    spots: tuple[Point, ...] = _ALL_OVER


_LOOKS = {
    "clear": TerrainStyle(""),
    "woods": TerrainStyle("#bcd49a", "#5f8449", (_BROADLEAF,)),
    "forest": TerrainStyle("#8fb87c", "#3f6636", (TREE,)),
    "rough": TerrainStyle("#dfc795", "#9c7d45", (HILL,)),
    "wooded_rough": TerrainStyle("#b5bd83", "#5f6f3a", (_BROADLEAF, HILL)),
    "canal_intensive": TerrainStyle("#d9e8cd", "#8fb7bd", (_DITCHES,), _ALL_OVER[::2]),
    "swamp": TerrainStyle("#bcd6bf", "#4f8580", (REEDS,)),
    "mountain": TerrainStyle("#c0a27e", "#6f5234", (PEAK,)),
    "glacier": TerrainStyle("#ffffff", "#7fa3ba", (_ICE,)),
    "major_city": TerrainStyle("#e6c1a4", "#a9795c", (BLOCKS,), _ALL_OVER[:5] + _ALL_OVER[6:7]),
    "marsh": TerrainStyle("#bcd6bf", "#4f8580", (REEDS,)),
    "village": TerrainStyle("#e9cdb2", "#9a5138", (_HOUSE,), _ALL_OVER[::2]),
    "town": TerrainStyle("#cfb0a0", "#6f4636", (BLOCKS, _HOUSE)),
    "river": TerrainStyle("#8fbfe0", "#6aa3cb", (WAVES,), _SPARSELY),
    "out_of_play": TerrainStyle("#b9b8b2"),
    "sea": TerrainStyle(SEA, "#93b9cc", (WAVES,), _SPARSELY),
    "lake": TerrainStyle(SEA, "#86afc5", (_RIPPLES,), _SPARSELY),
}


def looks(scenario: Scenario) -> dict[str, TerrainStyle]:
    """For each terrain of the charts. One that a scenario adds gets spare signs."""
    spares = cycle(mix for count in (1, 2, 3) for mix in combinations(SPARE, count))
    return {
        name: _LOOKS.get(name)
        or TerrainStyle("#d9d2bd" if terrain.mp else SEA, "#85806f", next(spares))
        for name, terrain in scenario.charts.terrain.items()
    }


def covered(look: TerrainStyle, middles: Iterable[Point]) -> list[Shape]:
    """Hexes of one terrain. The tint is thin, so that the real coast shows through."""
    if not look.tint:
        return []
    middles = list(middles)
    motif = [
        [(x + east, y + south) for east, south in stroke]
        for (x, y), sign in zip(look.spots, cycle(look.pattern))
        for stroke in sign
    ]
    strokes = [
        tuple((x + east, y + south) for east, south in stroke)
        for x, y in middles
        for stroke in motif
    ]
    return [
        Lines([hexagon(x, y) for x, y in middles], Pen(look.tint, opacity=0.7), closed=True),
        Lines(strokes, Pen(stroke=look.ink, width=1.2)),
    ]


def spoken(name: str) -> str:
    """A name from the charts as a reader sees it: `major_river` is “Major river”."""
    return name.replace("_", " ").capitalize()
