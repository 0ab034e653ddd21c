"""Lists as a workbook. The first row of each sheet is its headings."""

from collections.abc import Mapping, Sequence
from io import BytesIO
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from reports.drawing.palette import INK, WHITE
from reports.plain_text import one_line

_WIDEST_COLUMN = 110

Cells = Sequence[Any]


def workbook(sheets: Mapping[str, Sequence[Cells]]) -> bytes:
    book = Workbook()
    book.remove(book.worksheets[0])
    for title, rows in sheets.items():
        _fill(book.create_sheet(title), rows)
    data = BytesIO()
    book.save(data)
    return data.getvalue()


def _fill(sheet: Worksheet, rows: Sequence[Cells]) -> None:
    for row, values in enumerate(rows, 1):
        for column, value in enumerate(values, 1):
            if not isinstance(value, str):
                sheet.cell(row, column, value)
            elif value:
                # Otherwise text that starts with "=" is written as a formula.
                sheet.cell(row, column, one_line(value)).data_type = "s"
    for column, values in enumerate(zip(*rows, strict=True), 1):
        heading = sheet.cell(1, column)
        heading.font = Font(bold=True, color=WHITE[1:])
        heading.fill = PatternFill("solid", fgColor=INK[1:])
        longest = max(len(str(value)) for value in values)
        sheet.column_dimensions[get_column_letter(column)].width = min(longest + 3, _WIDEST_COLUMN)
    sheet.freeze_panes, sheet.print_title_rows = "A2", "1:1"
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
