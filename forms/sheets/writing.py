"""Writing what people typed into cells, so that it never becomes a formula."""

import csv
import re
from collections.abc import Iterable
from io import StringIO
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from openpyxl.cell.cell import Cell
    from openpyxl.worksheet.worksheet import Worksheet

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FORMULA_STARTS = ("=", "+", "-", "@")


def put_text(sheet: "Worksheet", row: int, column: int, text: str) -> "Cell":
    """Writes text as text. Rows and columns count from 1, as in openpyxl."""
    cell = sheet.cell(row, column, _NOT_IN_XML.sub("", text) or None)
    if text:
        cell.data_type = "s"
    if text.startswith(_FORMULA_STARTS):
        cell.quotePrefix = True  # It stays text even when the cell is edited.
    return cell


def csv_bytes(rows: Iterable[Iterable[str | int]]) -> bytes:
    """A CSV file that Excel opens with the right letters, and with no formula in it."""
    out = StringIO()
    csv.writer(out).writerows(map(_guarded, row) for row in rows)
    return out.getvalue().encode("utf-8-sig", errors="replace")


def _guarded(value: str | int) -> str | int:
    risky = isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS)
    return f"'{value}" if risky else value
