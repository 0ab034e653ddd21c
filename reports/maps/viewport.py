"""The part of the board that a map shows, and where things fall in it."""

import re
from collections.abc import Iterable
from itertools import pairwise
from math import ceil

from msgspec import Struct

from campaign.board import Board, Sector, column_letters, sector_id
from campaign.definition import Setting
from campaign.kernel.words import fold
from campaign.units import Dsu
from campaign.view import View
from reports.drawing.shapes import Point

CELL = 100  # a sector's side, in the picture's units
# A page shows a whole map of up to so many sectors each way, and of a larger one a window.
_MOST_ON_A_PAGE, _STEPS_IN_A_WINDOW = 20, 5
_MOST_ON_PAPER = 1600
_COMPASS = {"← West": (-1, 0), "↑ North": (0, -1), "↓ South": (0, 1), "East →": (1, 0)}


class Viewport(Struct, frozen=True):
    """Places are given from the north-west corner of the window."""

    columns: range
    rows: range

    @classmethod
    def whole(cls, board: Board) -> "Viewport":
        return cls(range(board.columns), range(board.rows))

    @classmethod
    def around(cls, setting: Setting, dsu: Dsu, steps: int = 2) -> "Viewport":
        """As much as a phone can show, slid to stay on the board. A longer plot widens it."""
        board = setting.board
        here = board.sectors[dsu.sector]
        plot = [board.sectors[sector] for sector in dsu.orders.plot] if dsu.orders else []
        return cls(
            _span(here.column, steps, board.columns, [sector.column for sector in plot]),
            _span(here.row, steps, board.rows, [sector.row for sector in plot]),
        )

    def beside(self, board: Board) -> dict[str, str]:
        """For each way in which the board goes on, the place in the middle of the next window."""
        middle = self.columns[len(self.columns) // 2], self.rows[len(self.rows) // 2]
        far = 2 * _STEPS_IN_A_WINDOW - 1
        return {
            way: sector_id(
                min(max(middle[0] + far * east, 0), board.columns - 1),
                min(max(middle[1] + far * south, 0), board.rows - 1),
            )
            for way, (east, south) in _COMPASS.items()
            if 0 <= self.columns[0] + east <= board.columns - len(self.columns)
            and 0 <= self.rows[0] + south <= board.rows - len(self.rows)
        }

    def sheets(self, most: int) -> list["Viewport"]:
        """The window cut evenly into parts of at most so many sectors each way."""
        return [
            Viewport(columns, rows)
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


def is_vast(board: Board) -> bool:
    """Whether the whole map would be too fine for a sheet of paper, and too slow to draw."""
    return len(board.sectors) > _MOST_ON_PAPER


def fits_a_page(board: Board) -> bool:
    return max(board.columns, board.rows) <= _MOST_ON_A_PAGE


def page_window(view: View, at: str = "") -> Viewport:
    """A small map whole; or the part around a place, by default where the reader has most to do."""
    board = view.setting.board
    if fits_a_page(board):
        return Viewport.whole(board)
    column, row = find_place(board, at) or _busiest_place(view)
    return Viewport(
        _span(column, _STEPS_IN_A_WINDOW, board.columns, []),
        _span(row, _STEPS_IN_A_WINDOW, board.rows, []),
    )


def find_place(board: Board, typed: str) -> tuple[int, int] | None:
    """The column and row of a sector's id, even of one that is out of play, or of its name."""
    if found := re.fullmatch(r"([A-Z]{1,2})([0-9]{1,3})", typed.upper()):
        letters, row = [column_letters(n) for n in range(board.columns)], int(found[2]) - 1
        if found[1] in letters and 0 <= row < board.rows:
            return letters.index(found[1]), row
    wanted = fold(typed)
    named = (s for s in board.sectors.values() if s.name and fold(s.name) == wanted)
    return next(((s.column, s.row) for s in named), None) if wanted else None


def _busiest_place(view: View) -> tuple[int, int]:
    """A battle, else a contact, else one of the reader's DSUs, else the middle of the front."""
    board, owners = view.setting.board, view.owners
    own = (dsu.sector for dsu in view.dsus.values() if dsu.on_map)
    places = [*view.battles, *view.contacts, *own][:1] or [
        here
        for here, near in board.neighbours.items()
        for there in near[-2:]
        if owners[here] != owners[there]
    ]
    sector = board.sectors[places[len(places) // 2] if places else next(iter(board.sectors))]
    return sector.column, sector.row


def _span(middle: int, steps: int, size: int, also: list[int]) -> range:
    first = max(0, min(middle - steps, size - 2 * steps - 1))
    last = min(size - 1, first + 2 * steps)
    return range(min([first, *also]), max([last, *also]) + 1)


def _parts(whole: range, most: int) -> list[range]:
    size = ceil(len(whole) / ceil(len(whole) / most))
    return [whole[start : start + size] for start in range(0, len(whole), size)]
