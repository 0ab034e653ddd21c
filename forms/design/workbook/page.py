"""The look of a sheet: its title, its headings, and the cells to fill in."""

from collections.abc import Sequence
from datetime import date
from math import ceil

from openpyxl import Workbook
from openpyxl.cell.cell import Cell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from forms.design.workbook.plan import Column
from forms.sheets.writing import put_text

Value = str | float | date

HEADING_ROW = 3
FIRST_ROW = HEADING_ROW + 1
INK, FAINT_INK = "1F3347", "66717C"
RULE = Side("thin", color="C3C9CF")

_LAST_ROW = 2000
_LINE_HEIGHT, _TALLEST = 15, 400
_BOX = Border(RULE, RULE, RULE, RULE)
_BOX_THAT_BEGINS = Border(RULE, RULE, Side("thin", color=INK), RULE)
_PLAIN, _BOLD, _FAINT = (
    Font(name="Calibri", size=11, color=colour, bold=bold)
    for colour, bold in ((INK, False), (INK, True), (FAINT_INK, False))
)
_WRAPPED = Alignment(horizontal="left", vertical="center", wrap_text=True)
_FIXED = PatternFill("solid", fgColor="F1F3F5")


class Page:
    """A sheet that prints on the width of a page. Rows and columns count from 1."""

    def __init__(self, book: Workbook, name: str, title: str, advice: str) -> None:
        self.sheet: Worksheet = book.create_sheet(name)
        self.row = HEADING_ROW
        self._columns: Sequence[Column] = ()
        sheet = self.sheet
        sheet.sheet_view.showGridLines = False
        sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
        sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
        sheet.page_setup.paperSize = 9  # A4
        sheet.page_margins.left = sheet.page_margins.right = 0.5
        sheet.page_margins.top = sheet.page_margins.bottom = 0.5
        self.put(1, 1, title).font = Font(name="Calibri", size=16, bold=True, color=INK)
        self.put(2, 1, advice).font = _FAINT
        sheet.row_dimensions[1].height, sheet.row_dimensions[2].height = 26, 20
        sheet["A2"].alignment = Alignment(vertical="top")

    def put(self, row: int, column: int, value: Value) -> Cell:
        if isinstance(value, str):
            return put_text(self.sheet, row, column, value)
        return self.sheet.cell(row, column, value)

    def label(self, row: int, column: int, text: str | int, across: str = "left") -> None:
        cell = self.put(row, column, text)
        cell.font = Font(name="Calibri", size=11, bold=True, color="FFFFFF")
        cell.fill = PatternFill("solid", fgColor=INK)
        cell.alignment = Alignment(horizontal=across, vertical="center")

    def headings(self, columns: Sequence[Column]) -> None:
        self._columns = columns
        for at, column in enumerate(columns, 1):
            letter = get_column_letter(at)
            self.label(HEADING_ROW, at, column.title)
            self.sheet.column_dimensions[letter].width = column.width
            self.sheet.column_dimensions[letter].number_format = column.holds.number_format
            self._offer(column, f"{letter}{FIRST_ROW}:{letter}{_LAST_ROW}")
        self.sheet.row_dimensions[HEADING_ROW].height = 21
        self.sheet.freeze_panes = f"B{FIRST_ROW}"
        self.sheet.print_title_rows = f"{HEADING_ROW}:{HEADING_ROW}"

    def line(
        self, values: Sequence[Value], *, begins: bool | None = None, fixed: Sequence[int] = ()
    ) -> None:
        """`begins` says whether it is the first of a group. `fixed` columns are only to be read."""
        self.row += 1
        lines = 1
        for at, (column, value) in enumerate(zip(self._columns, values, strict=True), 1):
            cell = self.put(self.row, at, value)
            cell.number_format, cell.alignment = column.holds.number_format, _WRAPPED
            cell.border = _BOX_THAT_BEGINS if begins else _BOX
            cell.font = _PLAIN if at > 1 or begins is None else _BOLD if begins else _FAINT
            if at in fixed:
                cell.fill = _FIXED
            lines = max(lines, ceil(len(str(value)) / (column.width * 1.05)))
        self.sheet.row_dimensions[self.row].height = min(_LINE_HEIGHT * lines + 3, _TALLEST)

    def limit(self, column: int, low: int, high: int) -> None:
        """Lets a cell of the last line take only a whole number within bounds."""
        check = DataValidation("whole", str(low), str(high), allow_blank=True, operator="between")
        check.error, check.showErrorMessage = f"Give a whole number from {low} to {high}.", True
        check.add(f"{get_column_letter(column)}{self.row}")
        self.sheet.add_data_validation(check)

    def _offer(self, column: Column, cells: str) -> None:
        """A hint, and a drop-down. Anything else may still be typed: the reader judges it."""
        offer = DataValidation(allow_blank=True, showErrorMessage=False)
        hint = column.hint or column.holds.hint
        if choices := column.choices or column.holds.choices:
            offer.type, offer.formula1 = "list", f'"{",".join(choices)}"'
        elif column.choices_on:
            offer.type, offer.formula1 = (
                "list",
                f"{column.choices_on}!$A${FIRST_ROW}:$A${_LAST_ROW}",
            )
        elif not hint:
            return
        offer.prompt, offer.showInputMessage = hint or None, bool(hint)
        offer.add(cells)
        self.sheet.add_data_validation(offer)
