"""The Map sheet: marks in cells, under column letters and beside row numbers."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count, product, takewhile
from typing import NamedTuple

from campaign.board import column_letters, sector_id
from campaign.kernel.refusal import Fault, refuse
from campaign.kernel.words import fold, listing
from forms.design.sector_map import MOST_COLUMNS, MOST_ROWS, OUT_OF_PLAY
from forms.design.workbook.colours import OUT_OF_PLAY_TINT, SIDE_TINTS
from forms.design.workbook.origins import Origin, Origins
from forms.sheets.headed_table import MOST_TITLE_ROWS, Findings
from forms.sheets.sheet import Cell, Sheet

_NOTHING = (OUT_OF_PLAY, "-", "–", "—", "·")
_FRAME_FIX = "Letter the columns A, B, C… and number the rows 1, 2, 3… without a gap"


class _Frame(NamedTuple):
    """The sheet's row of letters and column of numbers, and those that hold the map."""

    top: int
    left: int
    rows: Sequence[int]
    columns: Sequence[int]

    def cells(self) -> Iterator[tuple[Cell, Cell]]:
        """Each place on the map, with its cell on the sheet."""
        for (y, row), (x, column) in product(enumerate(self.rows), enumerate(self.columns)):
            yield (y, x), (row, column)

    def is_margin(self, cell: Cell) -> bool:
        return cell[0] <= self.top or cell[1] == self.left

    def misses(self, cell: Cell) -> bool:
        return not (self.is_margin(cell) or (cell[0] in self.rows and cell[1] in self.columns))


def read_painted_map(
    sheet: Sheet,
    fills: Mapping[Cell, str],
    marks: Mapping[str, str],
    origins: Origins,
    findings: Findings,
) -> list[str]:
    """The rows of a campaign file. `marks` gives the mark for each word that names a side."""
    sides = list(dict.fromkeys(marks.values()))
    meanings = {**marks, **dict.fromkeys(_NOTHING, OUT_OF_PLAY)}
    typed = {
        (row, column): text
        for row, texts in enumerate(sheet.rows)
        for column, text in enumerate(texts)
        if text
    }
    marked = {cell: meanings[fold(text)] for cell, text in typed.items() if fold(text) in meanings}
    frame = _find_frame(sheet, marked)
    # A column's letter may be a side's mark too, and its colour says nothing of that side.
    marked = {cell: mark for cell, mark in marked.items() if not frame.is_margin(cell)}
    paints = _paints(fills, marked, sides)
    painted = {cell: paints[fill] for cell, fill in fills.items() if paints.get(fill)} | marked
    fix = f"Type {listing(sides, 'or')} for a side, or . for out of play"
    grid: dict[Cell, str] = {}
    for (y, x), cell in frame.cells():
        if cell in typed and cell not in marked:
            grid[y, x] = "_".join(typed[cell].split())  # For the checker to refuse.
            origins["map", "rows", y, x] = Origin(sheet.place(*cell))
        elif cell in painted:
            grid[y, x] = painted[cell]
        elif cell in fills and fills[cell] not in paints:
            text = f"{sector_id(x, y)} has no mark, and its colour is no side's"
            findings.faults.append(Fault(text, place=sheet.place(*cell), fix=fix))
    findings.faults += (
        Fault("This lies outside the map's letters and numbers", "", sheet.place(*cell), _FRAME_FIX)
        for cell, mark in sorted(painted.items())
        if mark in sides and frame.misses(cell)
    )
    origins["map",] = Origin(place := f"{sheet.file}, sheet {sheet.name}")
    if not grid:
        raise refuse("The map is empty", place=place, fix=fix)
    height, width = (1 + max(line) for line in zip(*grid, strict=True))
    return [" ".join(grid.get((y, x), OUT_OF_PLAY) for x in range(width)) for y in range(height)]


def _find_frame(sheet: Sheet, marked: Mapping[Cell, str]) -> _Frame:
    """With no letters and numbers, the sheet's own serve: cell C2 is sector C2."""
    for top, texts in enumerate(sheet.rows[:MOST_TITLE_ROWS]):
        columns = _run(texts, lambda column: column_letters(column).lower())
        if not columns:
            continue
        for left in range(min(len(texts), 2 * MOST_COLUMNS)):
            numbers = [row[left] if at > top else "" for at, row in enumerate(sheet.rows)]
            rows = _run(numbers, lambda row: str(row + 1))
            if rows and left not in columns and (top, left) not in marked:
                return _Frame(top, left, rows[:MOST_ROWS], columns[:MOST_COLUMNS])
        # Two of the letters could be the sides' marks, but not three.
        if len(columns) > 2:
            text = "The map has column letters, but no row numbers from 1"
            raise refuse(text, place=sheet.place(top), fix=_FRAME_FIX)
    return _Frame(-1, -1, range(MOST_ROWS), range(MOST_COLUMNS))


def _run(labels: Sequence[str], label_of: Callable[[int], str]) -> list[int]:
    """Where the first, second, third… label stands, up to the first that is missing."""
    at = {fold(label): index for index, label in reversed(list(enumerate(labels))) if label}
    return [at[label] for label in takewhile(at.__contains__, map(label_of, count()))]


def _paints(
    fills: Mapping[Cell, str], marked: Mapping[Cell, str], sides: list[str]
) -> dict[str, str]:
    """The mark that each colour stands for: "" for a background, which several marks share."""
    seen: dict[str, set[str]] = defaultdict(set)
    for cell in marked.keys() & fills.keys():
        seen[fills[cell]].add(marked[cell])
    own = dict(zip(SIDE_TINTS, sides, strict=False)) | {OUT_OF_PLAY_TINT: OUT_OF_PLAY}
    return own | {fill: marks.pop() if len(marks) == 1 else "" for fill, marks in seen.items()}
