"""The part of the board that a map shows, and where things fall in it."""

from collections.abc import Iterable
from itertools import pairwise
from math import ceil

from msgspec import Struct

from campaign.board import Board, Sector, sector_id
from campaign.definition import Setting
from campaign.units import Dsu
from reports.drawing.shapes import Point

CELL = 100  # a sector's side, in the picture's units


class Window(Struct, frozen=True):
    """Places are given from the north-west corner of the window."""

    columns: range
    rows: range

    @classmethod
    def whole(cls, board: Board) -> "Window":
        return cls(range(board.columns), range(board.rows))

    @classmethod
    def around(cls, setting: Setting, dsu: Dsu, steps: int = 2) -> "Window":
        """As much as a phone can show, slid to stay on the board. A longer plot widens it."""
        board = setting.board
        here = board.sectors[dsu.sector]
        plot = [board.sectors[sector] for sector in dsu.orders.plot] if dsu.orders else []
        return cls(
            _span(here.column, steps, board.columns, [sector.column for sector in plot]),
            _span(here.row, steps, board.rows, [sector.row for sector in plot]),
        )

    def sheets(self, most: int) -> list["Window"]:
        """The window cut evenly into parts of at most so many sectors each way."""
        return [
            Window(columns, rows)
            for rows in _parts(self.rows, most)
            for columns in _parts(self.columns, most)
        ]

    @property
    def width(self) -> int:
        return len(self.columns) * CELL

    @property
    def height(self) -> int:
        return len(self.rows) * CELL

    def __str__(self) -> str:
        first = sector_id(self.columns[0], self.rows[0])
        return f"{first} to {sector_id(self.columns[-1], self.rows[-1])}"

    def sectors(self, board: Board) -> list[Sector]:
        ids = (sector_id(column, row) for column in self.columns for row in self.rows)
        return [board.sectors[sector] for sector in ids if sector in board.sectors]

    def place(self, columns: float, rows: float) -> Point:
        return (columns - self.columns.start) * CELL, (rows - self.rows.start) * CELL

    def corner(self, sector: Sector) -> Point:
        return self.place(sector.column, sector.row)

    def centre(self, sector: Sector) -> Point:
        return self.place(sector.column + 0.5, sector.row + 0.5)

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] <= self.width and 0 <= point[1] <= self.height

    def clipped(self, path: Iterable[Point]) -> list[tuple[Point, ...]]:
        """The stretches of a path that lie inside."""
        runs: list[list[Point]] = []
        for start, end in pairwise(path):
            if inside := self._clip(start, end):
                if not runs or runs[-1][-1] != inside[0]:
                    runs.append([inside[0]])
                runs[-1].append(inside[1])
        return [tuple(run) for run in runs]

    def _clip(self, start: Point, end: Point) -> tuple[Point, Point] | None:
        """Liang and Barsky's method."""
        if self.holds(start) and self.holds(end):
            return start, end
        (x, y), east, south = start, end[0] - start[0], end[1] - start[1]
        enters, leaves = 0.0, 1.0
        for origin, travel, limit in ((x, east, self.width), (y, south, self.height)):
            if travel:
                near, far = sorted((-origin / travel, (limit - origin) / travel))
                enters, leaves = max(enters, near), min(leaves, far)
            elif not 0 <= origin <= limit:
                return None
        if enters >= leaves:
            return None
        return (x + east * enters, y + south * enters), (x + east * leaves, y + south * leaves)


def _span(middle: int, steps: int, size: int, also: list[int]) -> range:
    first = max(0, min(middle - steps, size - 2 * steps - 1))
    last = min(size - 1, first + 2 * steps)
    return range(min([first, *also]), max([last, *also]) + 1)


def _parts(whole: range, most: int) -> list[range]:
    size = ceil(len(whole) / ceil(len(whole) / most))
    return [whole[start : start + size] for start in range(0, len(whole), size)]
