"""Between the sheets' own hex numbers and those of the one grid on which a map is built."""

import re
from collections.abc import Sequence

from scenarios.europa.model.hexes import HexGrid, MapSheet, hexside
from tools.maps.grid import Hex, Hexside, hex_at, row_and_column, sheet_hexes

_ON_A_SHEET = re.compile(r"\b([0-9A-Z]{1,4}):[0-9]{4}\b")
_JOINED = re.compile(r"\b[0-9]{4}\b")


class Numbering:
    def __init__(self, sheets: Sequence[MapSheet]) -> None:
        self._names = {sheet.name for sheet in sheets}
        self._grid = HexGrid(sheets)

    def joined(self, text: str) -> str:
        """A text with each "10A:4007" turned into its number on the whole grid."""
        return _ON_A_SHEET.sub(self._joined, text)

    def printed(self, hex_: Hex) -> str:
        """A hex's name in the game; empty if no sheet has it."""
        return self._grid.name(*row_and_column(hex_))

    def printed_hexside(self, side: Hexside) -> str:
        return hexside(*map(self.printed, side.split("/")))

    def reworded(self, message: str) -> str:
        """A message with its hexes as the recipe's author knows them."""
        return _JOINED.sub(lambda number: self.printed(number[0]) or number[0], message)

    def hexes(self, rows: tuple[int, int], columns: tuple[int, int]) -> list[Hex]:
        return list(filter(self.printed, sheet_hexes(rows, columns)))

    def _joined(self, found: re.Match[str]) -> str:
        if found[1] not in self._names:
            raise ValueError(f"{found[0]} is on none of the recipe's sheets")
        return hex_at(*self._grid.position(found[0]))
