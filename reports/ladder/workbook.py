"""The ladder as a workbook: totals, the lines behind them, and what the export covers."""

from collections.abc import Sequence

from campaign.standings import Ladder
from reports.ladder.rounds import rounds_of
from reports.ladder.rows import (
    LINE_HEADINGS,
    STILL_SECRET,
    TO_COME,
    TOTAL_HEADINGS,
    Cell,
    handle_of,
    how_to_pay,
    line_cells,
    scope,
    total_cells,
)
from reports.workbook import workbook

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
    about = (ladder.title, scope(ladder), how_to_pay(ladder), TO_COME, STILL_SECRET)
    sheets["About"] = [(line,) for line in about]
    return workbook(sheets)
