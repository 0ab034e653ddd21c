"""The grid. A hex is "RRCC": rows grow down the sheet and columns leftward."""

import math
from functools import cache
from typing import Annotated

from msgspec import Meta

Hex = Annotated[str, Meta(pattern=r"^\d{4}$", description='a hex in quotes, such as "0404"')]
Hexside = Annotated[
    str, Meta(pattern=r"^\d{4}/\d{4}$", description='a hexside such as "0404/0405"')
]

# Steps of (row, slanted column). Slanting makes them the same on odd and even rows.
DIRECTIONS = ((0, 1), (0, -1), (1, 0), (1, 1), (-1, 0), (-1, -1))


def hex_name(row: int, column: int) -> str:
    return f"{row:02}{column:02}"


@cache
def slanted(at: str) -> tuple[int, int]:
    row, column = int(at[:2]), int(at[2:])
    return row, column + row // 2


@cache
def neighbours(at: str) -> tuple[str, ...]:
    row, slant = slanted(at)
    around = ((row + down, slant + left - (row + down) // 2) for down, left in DIRECTIONS)
    return tuple(hex_name(r, c) for r, c in around if 0 <= r <= 99 and 0 <= c <= 99)


def distance(here: str, there: str) -> int:
    (row, slant), (other_row, other_slant) = slanted(here), slanted(there)
    down, left = other_row - row, other_slant - slant
    return max(abs(down), abs(left), abs(down - left))


def hexside(here: str, there: str) -> str:
    """The one name of a hexside, whichever way it is crossed."""
    return f"{here}/{there}" if here < there else f"{there}/{here}"


def centre(at: str) -> tuple[float, float]:
    """The middle of a hex in the units of a map's drawing: a hex is 1 wide, and y is up."""
    row, column = int(at[:2]), int(at[2:])
    return -column - (0.0 if row % 2 else 0.5), -row * math.sqrt(3) / 2
