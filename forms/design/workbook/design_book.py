"""A workbook whose sheets and columns are those of the plan."""

from collections.abc import Sequence

from openpyxl.styles import PatternFill
from openpyxl.utils import get_column_letter

from forms.design.workbook.plan import ColumnPlan
from forms.sheets.style import FormSheet, Value

HEADING_ROW = 3
FIRST_ROW = HEADING_ROW + 1
_LAST_ROW = 2000


class DesignBook(FormSheet):
    # Most of a design is there to be changed, so only what is fixed is tinted.
    to_fill_in = PatternFill()

    def __init__(self) -> None:
        super().__init__()
        self._columns: Sequence[ColumnPlan] = ()

    def begin(self, name: str, advice: str, columns: Sequence[ColumnPlan], title: str = "") -> None:
        """Goes on to a new sheet, and writes all that stands above its first row."""
        self._columns = columns
        self.add_sheet(name, [column.width for column in columns])
        self.title(title or name)
        self.remark(advice)
        self.headings([column.title for column in columns])
        self.sheet.freeze_panes = f"B{FIRST_ROW}"
        for at, column in enumerate(columns, 1):
            whole_column = self.sheet.column_dimensions[get_column_letter(at)]
            whole_column.number_format = column.holds.number_format
            listed = column.choices or column.holds.choices
            choices = self._list(listed) if listed else ""
            if column.choices_on and not listed:
                choices = f"{column.choices_on}!$A${FIRST_ROW}:$A${_LAST_ROW}"
            if (hint := column.hint or column.holds.hint) or choices:
                self._prompt(at, choices, hint, FIRST_ROW, _LAST_ROW)

    def line(self, values: Sequence[Value], first: bool = False, fixed: Sequence[int] = ()) -> None:
        """`first` starts a group, and `fixed` columns are only to be read."""
        formats = enumerate((column.holds.number_format for column in self._columns), 1)
        self.entry(values, {at: kind for at, kind in formats if at not in fixed}, first=first)
