"""Choosing the parts of a map that get a page of their own."""

from collections.abc import Iterable, Iterator, Sequence

from reports.hexes.viewport import Span
from scenarios.europa.model.hexmap import Map

# As many hexes as a page shows with counters that can be read.
_ROWS, _COLUMNS = 17, 11


def windows(hexmap: Map, occupied: Iterable[str]) -> Iterator[tuple[Span, Span]]:
    """Rows and columns that between them show every occupied hex. Each is placed to take in the
    topmost hex that is left, and as many more as it can."""
    left = set(map(hexmap.grid.position, occupied))
    while left:
        row, column = min(left, key=lambda place: (place[0], -place[1]))
        band = {(r, c) for r, c in left if r < row + _ROWS}
        choices = (
            {(r, c) for r, c in band if first <= c < first + _COLUMNS}
            for first in range(column - _COLUMNS + 1, column + 1)
        )
        shown = max(choices, key=len)
        rows, columns = zip(*shown, strict=True)
        down, across = _around(rows, _ROWS, hexmap.rows), _around(columns, _COLUMNS, hexmap.columns)
        left = {
            (r, c) for r, c in left if not (down[0] <= r <= down[1] and across[0] <= c <= across[1])
        }
        yield down, across


def _around(lines: Sequence[int], count: int, whole: Span) -> Span:
    """So many lines with these in their middle, as far as the map allows."""
    first = min(lines) - (count - 1 - (max(lines) - min(lines))) // 2
    first = max(whole[0], min(first, whole[1] - count + 1))
    return first, min(whole[1], first + count - 1)
