"""A roster: a table of players, each with a seat or else as a reserve."""

from msgspec import Struct

from campaign.kernel.refusal import raise_any, refuse
from forms.sheets.headed_table import Findings, Heading, Line, plain, read_listing
from forms.sheets.reader import read_sheets

HEADINGS = (
    Heading("player", "Player", ("player name", "name", "full name", "commander", "players")),
    Heading("seat", "Seat", ("dsu", "dsu id", "division", "unit", "command")),
    Heading("side", "Side", ("team",)),
    Heading("role", "Role"),
    Heading("email", "Email", ("e-mail", "email address", "e-mail address", "mail", "address")),
    Heading("handle", "Handle", ("ladder handle", "ladder name", "ladder", "nickname")),
    Heading("time_zone", "Time zone", ("timezone", "tz", "zone")),
)


class RosterLine(Struct, frozen=True):
    """`seat` is a DSU, a side, `OAC` or `reserve`, as typed; `role` may say OAC or reserve too."""

    place: str
    player: str = ""
    seat: str = ""
    side: str = ""
    role: str = ""
    email: str = ""
    handle: str = ""
    time_zone: str = ""


def read_roster(content: bytes, name: str) -> list[RosterLine]:
    """The players on the sheet called Roster or Players, or else on the first that lists any."""
    sheets = read_sheets(content, name)
    named = [sheet for sheet in sheets if plain(sheet.name) in ("roster", "players")]
    for sheet in named or sorted(sheets, key=lambda sheet: sheet.hidden):
        findings = Findings()
        lines = read_listing(sheet, HEADINGS, findings)
        if lines and "player" in lines[0].columns and (players := roster_of(lines)):
            raise_any(findings.faults)
            return players
    fix = "Give it a Player column; DSU, Side, Email, Handle and Time zone may follow"
    raise refuse("No players were found", place=name, fix=fix)


def roster_of(lines: list[Line]) -> list[RosterLine]:
    """A line that tells of no person is a seat that is still empty."""
    return [
        RosterLine(line.place("player"), **line.cells)
        for line in lines
        if line.cells.keys() & {"player", "email", "handle"}
    ]
