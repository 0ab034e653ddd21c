"""Result sheets: a battle's form for its outcome and losses, written and read back."""

from forms.results.blank import result_sheet
from forms.results.reader import ResultSheet, read_result_sheet

__all__ = ["ResultSheet", "read_result_sheet", "result_sheet"]
