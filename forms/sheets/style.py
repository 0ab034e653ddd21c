"""The look of every workbook that is filled in: title, heading row, cells and drop-downs."""

from collections.abc import Mapping, Sequence
from datetime import date
from io import BytesIO

from openpyxl import Workbook
from openpyxl.cell.cell import Cell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from forms.sheets.writing import put_text

Value = str | float | date

_FACE = "Calibri"
_INK, _FAINT_INK = "1F3347", "55606B"
_READ_ONLY = PatternFill("solid", fgColor="F1F3F5")
_RULE, _HEAVY_RULE = Side("thin", color="C3C9CF"), Side("medium", color=_INK)
_LINE_HEIGHT = 15


class FormSheet:
    """A workbook of printable sheets, each written from the top down. Columns count from 1."""

    to_fill_in = PatternFill("solid", fgColor="FFF9DB")

    def __init__(self, name: str = "", widths: Sequence[float] = ()) -> None:
        self._book = Workbook()
        self._book.properties.creator = "Konrad"
        self._book.remove(self._book.worksheets[0])
        self._lists: dict[tuple[str, ...], str] = {}
        if name:
            self.add_sheet(name, widths)

    def add_sheet(self, name: str, widths: Sequence[float]) -> None:
        """Goes on to a new sheet."""
        sheet = self._book.create_sheet(name)
        self.sheet: Worksheet = sheet
        self.row = 0
        self._widths = widths
        sheet.sheet_view.showGridLines = False
        for column, width in enumerate(widths, 1):
            sheet.column_dimensions[get_column_letter(column)].width = width
        sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
        sheet.page_setup.orientation = "landscape"
        sheet.page_setup.paperSize = 9  # A4
        sheet.page_setup.fitToHeight = 0
        sheet.page_margins.left = sheet.page_margins.right = 0.5
        sheet.page_margins.top = sheet.page_margins.bottom = 0.6

    def title(self, text: str) -> None:
        self.row += 1
        put_text(self.sheet, self.row, 1, text).font = Font(_FACE, size=15, bold=True, color=_INK)
        self.sheet.row_dimensions[self.row].height = 24

    def remark(self, text: str) -> None:
        self.row += 1
        put_text(self.sheet, self.row, 1, text).font = Font(_FACE, size=10, color=_FAINT_INK)

    def headings(self, headings: Sequence[str], *, frozen: bool = True) -> None:
        self.row += 1
        for column, heading in enumerate(headings, 1):
            self.label(self.row, column, heading)
        self.sheet.row_dimensions[self.row].height = 20
        if frozen:
            self.sheet.freeze_panes = f"A{self.row + 1}"
            self.sheet.print_title_rows = f"{self.row}:{self.row}"

    def label(self, row: int, column: int, text: str | int, across: str = "left") -> None:
        """One cell in the look of a heading."""
        cell = self._cell(row, column, text)
        cell.font = Font(_FACE, size=11, bold=True, color="FFFFFF")
        cell.fill = PatternFill("solid", fgColor=_INK)
        cell.alignment = Alignment(vertical="center", horizontal=across)

    def square(self, row: int, column: int, mark: str) -> None:
        """One cell of a grid."""
        cell = self._cell(row, column, mark)
        cell.font = Font(_FACE, size=13, bold=True, color=_INK)
        cell.border = Border(_RULE, _RULE, _RULE, _RULE)
        cell.alignment = Alignment(vertical="center", horizontal="center")

    def entry(
        self, values: Sequence[Value], to_fill_in: Mapping[int, str], *, first: bool = False
    ) -> None:
        """A row. `to_fill_in` maps columns to number formats, and `first` starts a group."""
        self.row += 1
        lines = 1
        for column, value in enumerate(values, 1):
            cell = self._cell(self.row, column, value)
            cell.fill = self.to_fill_in if column in to_fill_in else _READ_ONLY
            cell.number_format = to_fill_in.get(column, "General")
            cell.font = Font(_FACE, size=11, bold=first and column == 1, color=_INK)
            cell.border = Border(_RULE, _RULE, _HEAVY_RULE if first else _RULE, _RULE)
            cell.alignment = Alignment(vertical="center", horizontal="left", wrap_text=True)
            width = int(self._widths[column - 1])
            lines = max(lines, sum(len(line) // width + 1 for line in str(value).split("\n")))
        self.sheet.row_dimensions[self.row].height = _LINE_HEIGHT * min(lines, 26) + 5

    def offer(self, column: int, choices: Sequence[str], hint: str, *, since: int = 0) -> None:
        """A drop-down in the last row, or in all `since` a row. Anything else may still be typed:
        the reader judges it."""
        self._prompt(column, self._list(choices), hint, since or self.row, self.row)

    def limit(self, column: int, most: int, least: int = 0) -> None:
        """Lets a cell of the last row take only a whole number within bounds."""
        bounds = DataValidation("whole", str(least), str(most), allow_blank=True)
        bounds.operator, bounds.showErrorMessage = "between", True
        bounds.error = f"Give a whole number from {least} to {most}."
        self._validate(column, bounds, f"{least} to {most}", self.row, self.row)

    def content(self) -> bytes:
        out = BytesIO()
        self._book.save(out)
        return out.getvalue()

    def _cell(self, row: int, column: int, value: Value) -> Cell:
        if isinstance(value, str):
            return put_text(self.sheet, row, column, value)
        return self.sheet.cell(row, column, value)

    def _prompt(self, column: int, choices: str, hint: str, first: int, last: int) -> None:
        """A hint, with a drop-down if there is a formula of `choices`."""
        prompt = DataValidation("list" if choices else None, choices or None, allow_blank=True)
        prompt.showErrorMessage = False
        self._validate(column, prompt, hint, first, last)

    def _validate(
        self, column: int, validation: DataValidation, hint: str, first: int, last: int
    ) -> None:
        validation.prompt = hint[:255] or None  # Excel's limit
        validation.showInputMessage = bool(hint)
        letter = get_column_letter(column)
        validation.add(f"{letter}{first}:{letter}{last}")
        self.sheet.add_data_validation(validation)

    def _list(self, choices: Sequence[str]) -> str:
        """The choices in the form of a formula. Excel takes 255 characters, or else a range."""
        inline = ",".join(choices)
        if len(inline) < 255 and '"' not in inline and inline.count(",") < len(choices):
            return f'"{inline}"'
        key = tuple(choices)
        if key not in self._lists:
            if not self._lists:
                self._book.create_sheet("Lists").sheet_state = "hidden"
            column = len(self._lists) + 1
            for row, choice in enumerate(choices, 1):
                put_text(self._book["Lists"], row, column, choice)
            letter = get_column_letter(column)
            self._lists[key] = f"Lists!${letter}$1:${letter}${len(choices)}"
        return self._lists[key]
