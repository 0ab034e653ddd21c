"""A battle's outcome and losses as people send them: the blank sheet, and reading it or a text."""

from forms.results.blank import result_sheet
from forms.results.reader import ResultSheet, read_result_sheet

__all__ = ["ResultSheet", "read_result_sheet", "result_sheet"]
