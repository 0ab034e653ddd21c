"""CSV and its relatives, with any usual separator."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from io import StringIO

from campaign.kernel.refusal import refuse
from forms.limits import MOST_CELLS, too_many_cells
from forms.sheets.sheet import Sheet

SEPARATORS = "\t;,|"

_STATED_SEPARATOR = re.compile(r'"?sep=(.)"?[ \t]*(?=\n)', re.IGNORECASE)
# The two ways in which a CSV file tells a spreadsheet that a cell is text: '=1+1 and ="283".
_GUARDED_TEXT = re.compile(r"""'([=+\-@].*)|="([^"]*)\"""", re.DOTALL)
_SAMPLE = 16_384
_END = "\0"


def read_delimited(text: str, name: str, separator: str = "") -> Sheet:
    """Text as a sheet. The separator is found out unless it is given."""
    if stated := _STATED_SEPARATOR.match(text):
        text = text[stated.end() :]
        separator = separator or (stated[1] if stated[1] in SEPARATORS else "")
    separator = separator or guess_separator(text)
    rows: list[list[str]] = []
    lines = []
    width = 1
    for line, cells in _records(text.rstrip(), separator, name):
        width = max(width, len(cells))
        if (len(rows) + 1) * width > MOST_CELLS:
            raise too_many_cells(name)
        rows.append(cells)
        lines.append(line)
    rows = [[*map(_unguarded, cells), *[""] * (width - len(cells))] for cells in rows]
    return Sheet(name, "", rows, lines=lines)


def guess_separator(text: str) -> str:
    return max(SEPARATORS, key=lambda mark: _regularity(text[:_SAMPLE], mark))


def table_separator(lines: Iterable[str], is_heading: Callable[[list[str]], object]) -> str:
    """What parts the cells of the first row of headings among some lines, or "" if none is one."""
    for line in lines:
        if len(line) < _SAMPLE and any(mark in line for mark in SEPARATORS):
            mark = guess_separator(line)
            if is_heading(next(csv.reader([line], delimiter=mark, skipinitialspace=True))):
                return mark
    return ""


def check_cell_count(text: str, name: str) -> None:
    """Refuses text with more lines or separators than a sheet may have cells."""
    if text.rstrip().count("\n") + max(map(text.count, SEPARATORS)) >= MOST_CELLS:
        raise too_many_cells(name)


def _records(text: str, separator: str, name: str) -> Iterator[tuple[int, list[str]]]:
    # A quotation mark that is never closed swallows the end mark, and so gives itself away.
    reader = csv.reader(StringIO(f"{text}\n{_END}"), delimiter=separator, skipinitialspace=True)
    line = 1
    with suppress(csv.Error):
        for cells in reader:
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                break
            yield line, cells
            line = reader.line_num + 1
    raise refuse(
        "A cell opens a quotation mark that is never closed, or is far too long",
        place=f"{name}, line {line}",
        fix="Close the quotation mark or take it out",
    )


def _regularity(sample: str, separator: str) -> tuple[int, int]:
    """How many cells lie in rows of the commonest width, and that width."""
    rows = csv.reader(StringIO(sample), delimiter=separator, skipinitialspace=True)
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    return max(((count * min(width, 3), width) for width, count in widths.items()), default=(0, 0))


def _unguarded(cell: str) -> str:
    cell = cell.replace("\xa0", " ").strip()
    guarded = _GUARDED_TEXT.fullmatch(cell)
    return (guarded[1] or guarded[2]) if guarded else cell
