"""A pattern of small signs for each terrain, whatever a campaign calls it."""

from functools import cache
from itertools import combinations, cycle

from campaign.board import Board
from reports.drawing.shapes import Lines, Pen, Point

Sign = tuple[tuple[Point, ...], ...]
Pattern = tuple[Sign, ...]

TREE: Sign = (((0, 6), (0, 3), (-4, 3), (0, -6), (4, 3), (0, 3)),)
HILL: Sign = (((-8, 3), (-5, -1), (-2, -3), (2, -3), (5, -1), (8, 3)),)
PEAK: Sign = (((-8, 4), (-2, -6), (2, 0), (4, -2), (8, 4)),)
REEDS: Sign = (((-7, 3), (7, 3)), ((-5, -2), (-2, 3)), ((0, -4), (0, 3)), ((5, -2), (2, 3)))
_HOUSE: Sign = (((-4, 4), (-4, -1), (0, -5), (4, -1), (4, 4), (-4, 4)),)
BLOCKS: Sign = (((0, 5), (0, -6), (-6, -6), (-6, 5), (6, 5), (6, -1), (0, -1)),)
WAVES: Sign = (((-8, 1), (-4, -2), (0, 1), (4, -2), (8, 1)),)
_GRAINS: Sign = (((-5, 2), (-4, 2)), ((0, -2), (1, -2)), ((4, 2), (5, 2)))

_BY_WORD = {
    TREE: ("wood", "forest", "jungle", "orchard", "taiga"),
    HILL: ("hill", "rolling", "ridge", "upland"),
    PEAK: ("mountain", "alpine", "peak"),
    REEDS: ("marsh", "swamp", "bog", "fen", "polder"),
    _HOUSE: ("town", "village", "suburb"),
    BLOCKS: ("city", "urban"),
    WAVES: ("lake", "sea", "water", "coast"),
    _GRAINS: ("desert", "sand", "dune"),
}
_BARE = ("open", "clear", "plain")
SPARE: Pattern = (
    (((-4, 0), (4, 0)), ((0, -4), (0, 4))),
    (((0, -4), (4, 0), (0, 4), (-4, 0), (0, -4)),),
    (((-5, 4), (-1, -4)), ((1, 4), (5, -4))),
    (((-4, -3), (0, 3), (4, -3)),),
    (((-5, -2), (5, -2)), ((-5, 2), (5, 2))),
)

# Within a sector. The first two stay in sight whatever counters stand there.
_SPOTS = ((40, 12), (60, 15), (18, 38), (50, 42), (82, 36), (32, 67), (68, 69))
_PEN = Pen(stroke="#9a9e8a", width=1.1)


def patterns(board: Board) -> dict[str, Pattern]:
    """Known words choose the signs. A name with none, or whose signs are taken, gets spare ones."""
    spares = cycle(mix for count in (1, 2, 3) for mix in combinations(SPARE, count))
    chosen: dict[str, Pattern] = {}
    for terrain in sorted({sector.terrain for sector in board.sectors.values()}):
        words = terrain.casefold().split()
        pattern = tuple(
            sign
            for sign, stems in _BY_WORD.items()
            if any(word.startswith(stems) for word in words)
        )
        known = pattern or any(word.startswith(_BARE) for word in words)
        chosen[terrain] = pattern if known and pattern not in chosen.values() else next(spares)
    return chosen


@cache
def strewn(pattern: Pattern, spots: tuple[Point, ...] = _SPOTS) -> Lines:
    """The pattern's signs in turn, one on each spot."""
    strokes = (
        tuple((x + east, y + south) for east, south in stroke)
        for (x, y), sign in zip(spots, cycle(pattern))
        for stroke in sign
    )
    return Lines(tuple(strokes), _PEN)
