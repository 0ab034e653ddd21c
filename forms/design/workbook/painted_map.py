"""The Map sheet: marks in cells, under column letters and beside row numbers."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count, product, takewhile

from campaign.board import column_letters, sector_id
from campaign.kernel.refusal import Fault
from campaign.kernel.words import fold, listing, shortened
from forms.design.sector_map import MOST_COLUMNS, MOST_ROWS, OUT_OF_PLAY
from forms.design.workbook.colours import OUT_OF_PLAY_TINT, SIDE_TINTS
from forms.design.workbook.origins import Origin, Origins
from forms.listing import Findings
from forms.sheets.sheet import Cell, Sheet

_MOST_TITLE_ROWS = 50
_NOTHING = (OUT_OF_PLAY, "-", "–", "—", "·")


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
    top, left, rows, columns = _frame(sheet, marked)
    paints = _paints(fills, marked, sides)

    def fault(cell: Cell, text: str, fix: str) -> None:
        findings.faults.append(sheet.fault(*cell) or Fault(text, "", sheet.place(*cell), fix))

    grid: dict[Cell, str] = {}
    choices = f"Type {listing(sides, 'or')} for a side, or . for out of play"
    for (y, row), (x, column) in product(enumerate(rows), enumerate(columns)):
        cell = row, column
        if cell in marked:
            grid[y, x] = marked[cell]
        elif cell in typed:
            fault(cell, f"{sector_id(x, y)} has the mark “{shortened(typed[cell])}”", choices)
        elif cell in fills and fills[cell] not in paints:
            fault(cell, f"{sector_id(x, y)} has no mark, and its colour is no side's", choices)
        elif cell in fills and paints[fills[cell]]:
            grid[y, x] = paints[fills[cell]]
    painted = [cell for cell, fill in fills.items() if paints.get(fill) in sides]
    for cell in sorted({*painted, *(cell for cell in marked if marked[cell] in sides)}):
        row, column = cell
        if row > top and column != left and not (row in rows and column in columns):
            fix = "Letter the columns A, B, C… and number the rows 1, 2, 3… without a gap"
            fault(cell, "This lies outside the map's letters and numbers", fix)
    origins["map",] = Origin(f"{sheet.file}, sheet {sheet.name}")
    if not grid:
        findings.faults.append(Fault("The map is empty", "", origins.place(("map",)), choices))
    height, width = (1 + max((cell[axis] for cell in grid), default=0) for axis in (0, 1))
    return [" ".join(grid.get((y, x), OUT_OF_PLAY) for x in range(width)) for y in range(height)]


def _frame(sheet: Sheet, marked: Mapping[Cell, str]) -> tuple[int, int, list[int], list[int]]:
    """The row of letters, the column of numbers, and where the map's rows and columns lie.

    With no such frame the sheet's own serves: cell C2 is sector C2.
    """
    for top, texts in enumerate(sheet.rows[:_MOST_TITLE_ROWS]):
        columns = _run([text.upper() for text in texts], column_letters)
        for left in range(len(texts)) if columns else ():
            numbers = [row[left] if at > top else "" for at, row in enumerate(sheet.rows)]
            rows = _run(numbers, lambda row: str(row + 1))
            if rows and left not in columns and (top, left) not in marked:
                return top, left, rows[: MOST_ROWS + 1], columns[: MOST_COLUMNS + 1]
    return -1, -1, list(range(MOST_ROWS)), list(range(MOST_COLUMNS))


def _run(labels: Sequence[str], label_of: Callable[[int], str]) -> list[int]:
    """Where the first, second, third… label stands, up to the first that is missing."""
    at = {label: index for index, label in reversed(list(enumerate(labels)))}
    wanted: Iterator[str] = map(label_of, count())
    return [at[label] for label in takewhile(at.__contains__, wanted)]


def _paints(
    fills: Mapping[Cell, str], marked: Mapping[Cell, str], sides: list[str]
) -> dict[str, str]:
    """The mark that each colour stands for: "" for a background, which several marks share."""
    seen: dict[str, set[str]] = defaultdict(set)
    for cell in marked.keys() & fills.keys():
        seen[fills[cell]].add(marked[cell])
    own = dict(zip(SIDE_TINTS, sides, strict=False)) | {OUT_OF_PLAY_TINT: OUT_OF_PLAY}
    return own | {fill: marks.pop() if len(marks) == 1 else "" for fill, marks in seen.items()}
