"""The grid. A hex is "RRCC": rows grow down the sheet and columns leftward.

On a map that is joined from several sheets, each with numbers of its own, it is "10A:RRCC".
"""

import math
from collections.abc import Sequence
from functools import cache
from typing import Annotated

from msgspec import Meta

from scenarios.europa.model.basics import Record

HEX = r"(?:[0-9A-Z]{1,4}:)?[0-9]{4}"
Hex = Annotated[str, Meta(pattern=rf"^{HEX}$", description='a hex in quotes, such as "0404"')]
Hexside = Annotated[
    str, Meta(pattern=rf"^{HEX}/{HEX}$", description='a hexside such as "0404/0405"')
]
Line = Annotated[int, Meta(ge=0, le=99, description="a whole number from 0 to 99")]
SheetName = Annotated[str, Meta(pattern=r"^[0-9A-Z]{1,4}$", description='a name such as "10A"')]

# Steps of (row, slanted column). Slanting makes them the same on odd and even rows.
DIRECTIONS = ((0, 1), (0, -1), (1, 0), (1, 1), (-1, 0), (-1, -1))


class MapSheet(Record, frozen=True):
    """`rows` and `columns` are its own first and last. `offset` adds to them to give the map's."""

    name: SheetName
    rows: tuple[Line, Line]
    columns: tuple[Line, Line]
    offset: tuple[Line, Line] = (0, 0)


class HexGrid:
    """The geometry of a map. Where sheets overlap, the first gives a hex its proper name."""

    def __init__(self, sheets: Sequence[MapSheet] = ()) -> None:
        self._sheets = tuple(sheets) or (MapSheet("", (0, 99), (0, 99)),)
        self._offsets = {sheet.name: sheet.offset for sheet in self._sheets}
        self.slanted = cache(self._slanted)
        self.neighbours = cache(self._neighbours)

    def name(self, row: int, column: int) -> str:
        """The hex at a row and column of the whole map; empty if no sheet covers it."""
        for sheet in self._sheets:
            down, left = row - sheet.offset[0], column - sheet.offset[1]
            if _covers(sheet, down, left):
                return f"{sheet.name}{':' if sheet.name else ''}{down:02}{left:02}"
        return ""

    def position(self, at: str) -> tuple[int, int]:
        """A hex's row and column on the whole map."""
        sheet, _, number = at.rpartition(":")
        down, left = self._offsets[sheet]
        return int(number[:2]) + down, int(number[2:]) + left

    def proper_name(self, typed: str) -> str:
        """A hex by any of its names. What names no hex comes back as it is."""
        sheet, _, number = typed.rpartition(":")
        if sheet in self._offsets and len(number) == 4 and number.isascii() and number.isdecimal():
            row, column = int(number[:2]), int(number[2:])
            for each in self._sheets:
                if each.name == sheet and _covers(each, row, column):
                    return self.name(*self.position(typed))
        return typed

    def distance(self, here: str, there: str) -> int:
        (row, slant), (other_row, other_slant) = self.slanted(here), self.slanted(there)
        down, left = other_row - row, other_slant - slant
        return max(abs(down), abs(left), abs(down - left))

    def centre(self, at: str) -> tuple[float, float]:
        """The middle of a hex in the units of a map's drawing: a hex is 1 wide, and y is up."""
        row, column = self.position(at)
        return -column - (0.0 if row % 2 else 0.5), -row * math.sqrt(3) / 2

    def _slanted(self, at: str) -> tuple[int, int]:
        row, column = self.position(at)
        return row, column + row // 2

    def _neighbours(self, at: str) -> tuple[str, ...]:
        row, slant = self.slanted(at)
        around = ((row + down, slant + left - (row + down) // 2) for down, left in DIRECTIONS)
        return tuple(filter(None, (self.name(*place) for place in around)))


def hexside(here: str, there: str) -> str:
    """The one name of a hexside, whichever way it is crossed."""
    return f"{here}/{there}" if here < there else f"{there}/{here}"


def _covers(sheet: MapSheet, row: int, column: int) -> bool:
    return sheet.rows[0] <= row <= sheet.rows[1] and sheet.columns[0] <= column <= sheet.columns[1]
