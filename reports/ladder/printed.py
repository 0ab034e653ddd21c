"""The ladder as a PDF."""

from campaign.kernel.words import listing
from campaign.standings import Ladder, Standing
from reports.ladder.rounds import RoundMatch, rounds_of
from reports.ladder.rows import STILL_SECRET, TO_COME, handle_of, how_to_pay, placed, scope
from reports.paper.document import SMALL, Document
from reports.paper.table import Column, Row, Table

_TOTAL_COLUMNS = (
    Column("Place", 7, "end"),
    Column("Handle", 27),
    Column("Player", 27),
    Column("Points", 10, "end"),
    Column("Days pending", 14, "end"),
    Column("Still to come", 15, "end"),
)
_LINE_COLUMNS = (
    Column("Handle", 17),
    Column("Points", 8, "end"),
    Column("For", 31),
    Column("Game", 19),
    Column("Day", 6, "end"),
    Column("Battle", 16),
    Column("Export", 8, "end"),
)
_ROUND_COLUMNS = (
    Column("Table", 7, "end"),
    Column("Axis", 24),
    Column("Allied", 24),
    Column("Result", 35),
    Column("Points", 10, "end"),
)


def ladder_pdf(ladder: Ladder) -> bytes:
    document = Document(ladder.title, "Ladder points", scope(ladder))
    document.heading("Totals")
    if ladder.players:
        Table(document, _TOTAL_COLUMNS).write(_total(*each) for each in placed(ladder))
        pending = any(standing.days_pending for standing in ladder.players)
        document.paragraph(how_to_pay(ladder) + f" {TO_COME} {STILL_SECRET}" * pending, SMALL)
    else:
        document.paragraph("There are no points to pay.")
    for sheet in rounds_of(ladder):
        document.heading(sheet.heading)
        if sheet.options:
            document.paragraph(f"Options: {listing(sheet.options)}.", SMALL)
        Table(document, _ROUND_COLUMNS).write(map(_match, sheet.matches))
    lines = [row for standing in ladder.players for row in _lines(standing)]
    if lines:
        document.heading("How each point was earned")
        Table(document, _LINE_COLUMNS).write(lines)
    return document.pdf()


def _match(match: RoundMatch) -> Row:
    result = f"{match.standing}: {match.why}" if match.why else match.standing
    return (match.number, match.axis, match.allied, result, match.score)


def _total(place: int, standing: Standing) -> Row:
    least, most = standing.to_come
    to_come = (most or "") if least == most else f"{least} to {most}"
    pending = standing.days_pending or ""
    return (place, handle_of(standing), standing.player, standing.points, pending, to_come)


def _lines(standing: Standing) -> list[Row]:
    return [
        (
            handle_of(standing),
            entry.points,
            entry.reason,
            entry.campaign,
            entry.day or "",
            ", ".join(filter(None, (entry.sector, entry.dsu))),
            entry.export or "",
        )
        for entry in standing.entries
    ]
