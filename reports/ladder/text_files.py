"""The ladder as JSON and CSV."""

import csv
import json
from io import StringIO
from typing import Any, NotRequired, TypedDict

from msgspec import to_builtins
from msgspec.structs import asdict

from campaign.standings import Ladder
from reports.ladder.rounds import rounds_of
from reports.ladder.rows import (
    LINE_HEADINGS,
    TOTAL_HEADINGS,
    Cell,
    handle_of,
    line_cells,
    total_cells,
)
from reports.plain_text import one_line


class PlayerData(TypedDict):
    player: str
    handle: str
    points: int
    entries: list[dict[str, Any]]
    days_pending: int
    to_come: list[int]


class LadderData(TypedDict):
    players: list[PlayerData]
    export: int | None
    since: int | None
    unpaid: NotRequired[bool]
    by: NotRequired[str]
    rounds: NotRequired[list[dict[str, Any]]]


def ladder_data(ladder: Ladder) -> LadderData:
    players: list[PlayerData] = [
        {
            "player": standing.player,
            "handle": standing.handle,
            "points": standing.points,
            "entries": [asdict(entry) for entry in standing.entries],
            "days_pending": standing.days_pending,
            "to_come": list(standing.to_come),
        }
        for standing in ladder.players
    ]
    data: LadderData = {"players": players, "export": ladder.export, "since": ladder.since}
    if ladder.unpaid:
        data["unpaid"] = True
    if ladder.by:
        data["by"] = ladder.by
    if rounds := rounds_of(ladder):
        data["rounds"] = to_builtins(rounds)
    return data


def ladder_json(ladder: Ladder) -> bytes:
    return (json.dumps(ladder_data(ladder), ensure_ascii=False, indent=2) + "\n").encode()


def ladder_csv(ladder: Ladder) -> bytes:
    """A row for each ledger line. A player's totals stand on their first row alone, so that
    summing either Points or Total, for one handle or for all, gives the right figure."""
    text = StringIO()
    writer = csv.writer(text)
    writer.writerow(("Handle", "Player", *TOTAL_HEADINGS, *LINE_HEADINGS, "Export", "Since"))
    for standing in ladder.players:
        totals = total_cells(standing)
        lines = [line_cells(entry) for entry in standing.entries]
        for line in lines or [(0, *[None] * (len(LINE_HEADINGS) - 1))]:
            row = (handle_of(standing), standing.player, *totals, *line)
            writer.writerow(map(_inert, (*row, ladder.export, ladder.since)))
            totals = (None,) * len(totals)
    # Without the byte order mark, Excel reads the file in the system's code page.
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: Cell) -> Cell:
    """An apostrophe stops a spreadsheet from running text as a formula."""
    if not isinstance(cell, str):
        return cell
    text = one_line(cell)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
