"""Excel workbooks, through openpyxl's read-only mode."""

import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.utils.escape import unescape

from campaign.kernel.refusal import refuse
from forms.limits import MOST_CELLS, MOST_SHEETS, SEND_LESS, too_many_cells
from forms.sheets.sheet import Cell, Grid

# openpyxl warns of each feature that it would lose on saving, and nothing is saved here.
warnings.filterwarnings("ignore", category=UserWarning, module=r"openpyxl\.")

_MERGED_RANGE = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3}\d{1,7}):([A-Z]{1,3}\d{1,7})["']""")
_STRUCK_RUN = re.compile(
    rb"""(<strike(?: val=["'](?:1|true)["'])? ?/>(?:<[^<>]*/>){0,20}</rPr><t\b[^<>]*>)([^<]+)"""
)
# openpyxl fills in the gaps between cells, so these are counted too.
_MOST_GAPS = 10 * MOST_CELLS


def read_grids(content: bytes, parts: dict[str, bytes], name: str) -> list[Grid]:
    """`parts` are the files in the workbook's zip."""
    content = _with_struck_runs_marked(content, parts)
    reader = ExcelReader(BytesIO(content), read_only=True, keep_links=False)
    reader.read()
    with closing(reader.wb) as book:
        if len(book.worksheets) > MOST_SHEETS:
            raise refuse(f"The file has more than {MOST_SHEETS} sheets", place=name, fix=SEND_LESS)
        paths = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
        grids = [_as_typed(sheet, parts[paths[sheet.title]], name) for sheet in book.worksheets]
    if any(grid.valueless for grid in grids):
        with closing(load_workbook(BytesIO(content), read_only=True, data_only=True)) as book:
            for grid, sheet in zip(grids, book.worksheets, strict=True):
                _take_saved_values(grid, sheet, name)
    return grids


def _with_struck_runs_marked(content: bytes, parts: dict[str, bytes]) -> bytes:
    """Read-only mode drops the styles within a cell, so a struck run is marked as in chat."""
    marked = {
        path: _STRUCK_RUN.sub(rb"\1~~\2~~", part)
        for path, part in parts.items()
        if b"<rPr>" in part and b"<strike" in part
    }
    if not marked:
        return content
    with ZipFile(saved := BytesIO(), "w") as archive:
        for path, part in (parts | marked).items():
            archive.writestr(path, part)
    return saved.getvalue()


def _as_typed(sheet: Any, markup: bytes, name: str) -> Grid:
    grid = Grid(sheet.title, hidden=sheet.sheet_state != "visible")
    for at, cell in _cells(sheet, name):
        value = cell.value
        if cell.data_type == "f" and not isinstance(value, str):
            value = getattr(value, "text", None) or "="
        struck = value is not None and cell.has_style and bool(cell.font.strike)
        grid.put(at, unescape(value) if isinstance(value, str) else value, struck=struck)
        if cell.data_type in ("f", "e") and at in grid.cells:
            grid.valueless.add(at)
    # Read-only mode does not give merged ranges, and the other mode has no bound on their cost.
    ranges = _MERGED_RANGE.findall(markup)
    grid.ranges = [(_cell_at(first), _cell_at(last)) for first, last in ranges]
    return grid


def _take_saved_values(grid: Grid, sheet: Any, name: str) -> None:
    for at, cell in _cells(sheet, name):
        # A formula that gave empty text has no value either, but it has the type of text.
        if at in grid.valueless and (cell.value is not None or cell.data_type == "str"):
            del grid.cells[at]
            grid.put(at, cell.value)
            if cell.data_type != "e" or at not in grid.cells:
                grid.valueless.remove(at)


def _cells(sheet: Any, name: str) -> Iterator[tuple[Cell, Any]]:
    sheet.reset_dimensions()  # Some programs state a wrong size.
    seen = 0
    for row, cells in enumerate(sheet.iter_rows()):
        seen += len(cells) or 1
        if seen > _MOST_GAPS:
            raise too_many_cells(name)
        for column, cell in enumerate(cells):
            yield (row, column), cell


def _cell_at(reference: bytes) -> Cell:
    row, column = coordinate_to_tuple(reference.decode())
    return row - 1, column - 1
