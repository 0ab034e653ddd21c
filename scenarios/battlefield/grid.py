"""The hexes of a battlefield. They stand in columns, and odd columns lie half a hex lower.

A hex is (column, row), from (1, 1) in the north-west. A point is measured in hexes east and south
of the sector's north-west corner.
"""

from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise
from math import floor

Hex = tuple[int, int]
Point = tuple[float, float]


def neighbours(at: Hex) -> tuple[Hex, ...]:
    """Clockwise from the north."""
    column, row = at
    upper = row - 1 + column % 2
    return (
        (column, row - 1),
        (column + 1, upper),
        (column + 1, upper + 1),
        (column, row + 1),
        (column - 1, upper + 1),
        (column - 1, upper),
    )


def distance(here: Hex, there: Hex) -> int:
    east, slant = there[0] - here[0], _slant(there) - _slant(here)
    return max(abs(east), abs(slant), abs(east + slant))


def centre(at: Hex) -> Point:
    return at[0] - 0.5, at[1] - (0.25 if at[0] % 2 else 0.75)


def hex_at(point: Point) -> Hex:
    column = floor(point[0]) + 1
    return column, floor(point[1] + (-0.25 if column % 2 else 0.25)) + 1


def square(first: int, last: int) -> list[Hex]:
    """The hexes of these columns and rows, row by row."""
    span = range(first, last + 1)
    return [(column, row) for row in span for column in span]


def trace(points: Iterable[Point]) -> list[Hex]:
    """An unbroken chain of hexes through the points."""
    chain: list[Hex] = []
    for here, there in pairwise(map(hex_at, points)):
        for at in _between(here, there):
            if len(chain) > 1 and distance(chain[-2], at) == 1:
                chain.pop()
            if not chain or at != chain[-1]:
                chain.append(at)
    return chain


def patches(hexes: Collection[Hex]) -> Iterator[list[Hex]]:
    """The hexes in groups that hang together."""
    left = set(hexes)
    for start in hexes:
        if start in left:
            left.remove(start)
            patch = [start]
            for at in patch:
                joined = [there for there in neighbours(at) if there in left]
                left.difference_update(joined)
                patch += joined
            yield patch


def _slant(at: Hex) -> int:
    return at[1] - at[0] // 2


def _between(here: Hex, there: Hex) -> Iterator[Hex]:
    """In whole numbers, so that two sectors trace a line across their edge alike."""
    (x, y), (far_x, far_y) = centre(here), centre(there)
    east, south = round(4 * (far_x - x)), round(4 * (far_y - y))

    def astray(at: Hex) -> int:
        return abs(round(4 * (centre(at)[0] - x)) * south - round(4 * (centre(at)[1] - y)) * east)

    yield here
    for left in reversed(range(distance(here, there))):
        here = min((at for at in neighbours(here) if distance(at, there) == left), key=astray)
        yield here
