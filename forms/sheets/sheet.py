"""A sheet as rows of text, whatever kind of file it came from."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time

from msgspec import Struct

from campaign.kernel.refusal import Fault, refuse
from campaign.kernel.words import shortened
from forms.limits import MOST_CELLS, too_many_cells
from forms.text.decoding import tidy_text
from forms.text.markup import without_struck

Cell = tuple[int, int]
"""A row and a column, counted from 0."""


class Sheet(Struct, frozen=True):
    """Rows of equal length, starting at A1. A CSV file is one sheet with no `name`.

    Every cell of a merged range repeats its text, and `merged` maps each repeat to the first cell.
    A cell in `valueless` shows its formula or error as its text. `lines` gives the line of a text
    file on which each row starts, and `guess` warns if its code page was guessed. What is struck
    out in a cell is in `struck`, and not in `rows`.
    """

    file: str
    name: str
    rows: list[list[str]]
    hidden: bool = False
    merged: dict[Cell, Cell] = {}
    valueless: frozenset[Cell] = frozenset()
    lines: Sequence[int] = ()
    struck: dict[Cell, str] = {}
    guess: Fault | None = None

    def place(self, row: int, column: int | None = None) -> str:
        """`orders.xlsx, sheet Orders, cell C4`, or the whole row if no column is given."""
        if row < len(self.lines):
            line = f"{self.file}, line {self.lines[row]}"
            return line if column is None else f"{line}, cell {cell_name(row, column)}"
        where = f"row {row + 1}" if column is None else f"cell {cell_name(row, column)}"
        return f"{self.file}, sheet {self.name}, {where}" if self.name else f"{self.file}, {where}"

    def fault(self, row: int, column: int) -> Fault | None:
        """Why a cell cannot be used, if it cannot. Ask this of every cell that matters."""
        if (row, column) not in self.valueless:
            return None
        shown = shortened(self.rows[row][column])
        if shown.startswith("="):
            text = f"The cell holds the formula {shown}, and no value was saved with it"
            fix = "Type the value itself, or open the file in a spreadsheet and save it again"
        else:
            text, fix = f"The cell shows the error {shown}", "Type the value itself"
        return Fault(text, place=self.place(row, column), fix=fix)

    def once(self, row: int) -> list[str]:
        """A row in which text that is merged across columns stands only in the first of them."""
        return [
            text if self.merged.get((row, column), (row, column))[1] == column else ""
            for column, text in enumerate(self.rows[row])
        ]


@dataclass
class Grid:
    """A sheet's filled cells, gathered one by one. Nothing is laid out until its size is known."""

    name: str
    hidden: bool = False
    cells: dict[Cell, str] = field(default_factory=dict)
    ranges: list[tuple[Cell, Cell]] = field(default_factory=list)
    valueless: set[Cell] = field(default_factory=set)
    struck: dict[Cell, str] = field(default_factory=dict)

    def put(self, cell: Cell, value: object, *, struck: bool = False) -> None:
        text = cell_text(value)
        text, pieces = ("", [(0, text)]) if struck else without_struck(text)
        if pieces:
            self.struck[cell] = " ".join(piece for _, piece in pieces)
        if text := text.strip():
            self.cells[cell] = text

    @property
    def size(self) -> tuple[int, int]:
        return (
            max((row + 1 for row, _ in self.cells), default=0),
            max((column + 1 for _, column in self.cells), default=0),
        )


def lay_out(grids: list[Grid], file: str) -> list[Sheet]:
    """The sheets of one file, if together they are within the limit."""
    room = MOST_CELLS
    for grid in grids:
        height, width = grid.size
        room -= height * width
        if room < 0:
            farthest = cell_name(*max(grid.cells, key=lambda cell: (cell[0] + 1) * (cell[1] + 1)))
            raise refuse(
                f"This cell is so far out that the file spans more than {MOST_CELLS:,} cells",
                place=f"{file}, sheet {grid.name}, cell {farthest}",
                fix="Delete the rows and columns that are not needed",
            )
    return [_sheet(grid, file) for grid in grids]


def cell_text(value: object) -> str:
    """What a person sees in a cell: 283 and not 283.0, and a date as 1945-01-04."""
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case float():
            return f"{value:.15g}"
        case datetime() if value.time() == time.min:
            return value.date().isoformat()
        case date() | time():
            return value.isoformat()
    return tidy_text(str(value)).strip()


def cell_name(row: int, column: int) -> str:
    letters = ""
    while column >= 0:
        column, letter = divmod(column, 26)
        letters = chr(ord("A") + letter) + letters
        column -= 1
    return f"{letters}{row + 1}"


def _sheet(grid: Grid, file: str) -> Sheet:
    height, width = grid.size
    rows = [[""] * width for _ in range(height)]
    for (row, column), text in grid.cells.items():
        rows[row][column] = text
    merged: dict[Cell, Cell] = {}
    covered = 0
    for first, (bottom, right) in grid.ranges:
        if first not in grid.cells:
            continue
        down = range(first[0], min(bottom + 1, height))
        across = range(first[1], min(right + 1, width))
        covered += len(down) * len(across)
        if covered > MOST_CELLS:
            raise too_many_cells(file)
        for row in down:
            for column in across:
                if (row, column) != first:
                    rows[row][column] = grid.cells[first]
                    merged[row, column] = first
    valueless = grid.valueless | {cell for cell in merged if merged[cell] in grid.valueless}
    return Sheet(
        file, grid.name, rows, grid.hidden, merged, frozenset(valueless), struck=grid.struck
    )
