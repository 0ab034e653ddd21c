"""The ladder as a workbook: totals, the lines behind them, and what the export covers."""

from collections.abc import Sequence
from io import BytesIO

from openpyxl import Workbook
from openpyxl.styles import Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from campaign.standings import Ladder
from reports.drawing.palette import INK, WHITE
from reports.ladder.rounds import rounds_of
from reports.ladder.rows import (
    LINE_HEADINGS,
    TO_COME,
    TOTAL_HEADINGS,
    Cell,
    handle_of,
    how_to_pay,
    line_cells,
    scope,
    total_cells,
)
from reports.plain_text import one_line

_WIDEST_COLUMN = 110
_ROUND_HEADINGS = (
    *("Round", "Scenario", "Table", "Axis", "Allied", "Result"),
    *("Axis points", "Allied points", "Ruling", "Game"),
)


def ladder_workbook(ladder: Ladder) -> bytes:
    players = ladder.players
    sheets: dict[str, Sequence[Sequence[Cell]]] = {
        "Totals": [
            ("Handle", "Player", *TOTAL_HEADINGS, "Export"),
            *((handle_of(s), s.player, *total_cells(s), ladder.export) for s in players),
        ],
        "Lines": [
            ("Handle", "Player", *LINE_HEADINGS),
            *((handle_of(s), s.player, *line_cells(e)) for s in players for e in s.entries),
        ],
    }
    if rounds := rounds_of(ladder):
        sheets["Rounds"] = [_ROUND_HEADINGS] + [
            (
                *(sheet.number, sheet.title, m.number, m.axis, m.allied, m.standing),
                *(m.axis_points, m.allied_points, m.why, m.game),
            )
            for sheet in rounds
            for m in sheet.matches
        ]
    sheets["About"] = [(ladder.title,), (scope(ladder),), (how_to_pay(ladder),), (TO_COME,)]
    book = Workbook()
    book.remove(book.worksheets[0])
    for title, rows in sheets.items():
        _fill(book.create_sheet(title), rows)
    data = BytesIO()
    book.save(data)
    return data.getvalue()


def _fill(sheet: Worksheet, rows: Sequence[Sequence[Cell]]) -> None:
    for row, values in enumerate(rows, 1):
        for column, value in enumerate(values, 1):
            if isinstance(value, str):
                # Otherwise text that starts with "=" is written as a formula.
                sheet.cell(row, column, one_line(value)).data_type = "s"
            else:
                sheet.cell(row, column, value)
    for column, values in enumerate(zip(*rows, strict=True), 1):
        heading = sheet.cell(1, column)
        heading.font = Font(bold=True, color=WHITE[1:])
        heading.fill = PatternFill("solid", fgColor=INK[1:])
        longest = max(len(str(value)) for value in values)
        sheet.column_dimensions[get_column_letter(column)].width = min(longest + 3, _WIDEST_COLUMN)
    sheet.freeze_panes = "A2"
