"""Filling in a blank order form, as a player would."""

import csv
import io
from collections.abc import Iterator, Sequence

from openpyxl import load_workbook

from campaign.orders import Draft
from forms.clean_text import orders_text
from forms.sheets.writing import csv_bytes, put_text


def filled_form(blank: bytes, ending: str, draft: Draft) -> bytes:
    if ending == "xlsx":
        return _workbook(blank, draft)
    if ending == "csv":
        rows = list(csv.reader(io.StringIO(blank.decode("utf-8-sig"))))
        for row, column, text in _entries(rows, draft):
            rows[row][column] = text
        return csv_bytes(rows)
    return orders_text(draft).encode()


def _workbook(blank: bytes, draft: Draft) -> bytes:
    book = load_workbook(io.BytesIO(blank))
    sheet = book.worksheets[0]
    for row, column, text in _entries(list(sheet.iter_rows(values_only=True)), draft):
        put_text(sheet, row + 1, column + 1, text)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def _entries(rows: Sequence[Sequence[object]], draft: Draft) -> Iterator[tuple[int, int, str]]:
    """What to write where, by row and column from 0."""
    headings = next(row for row in rows if "RSU" in row and "Order" in row)
    rsu, order, plot, notes = map(headings.index, ("RSU", "Order", "Plot", "Notes"))
    row_of = {row[rsu]: index for index, row in enumerate(rows) if len(row) > rsu}
    for line in draft.lines:
        yield row_of[line.rsu], order, line.order
        yield row_of[line.rsu], plot, " ".join(line.plot)
    yield row_of[draft.lines[0].rsu], notes, draft.notes
