"""A roster: a table of players, each with a seat or else as a reserve."""

from collections.abc import Sequence

from msgspec import Struct

from campaign.kernel.refusal import refuse
from campaign.kernel.words import fold
from forms.sheets.reader import Sheet, read_sheets

_HEADINGS = {
    "player": ("player", "name", "player name", "commander", "full name"),
    "seat": ("dsu", "seat", "division", "unit", "dsu id", "command"),
    "side": ("side", "team"),
    "role": ("role",),
    "email": ("email", "e-mail", "mail", "email address", "e-mail address", "address"),
    "handle": ("handle", "ladder handle", "ladder", "ladder name", "nickname"),
    "time_zone": ("time zone", "timezone", "time_zone", "tz", "zone"),
}
_FIELD_OF = {heading: field for field, headings in _HEADINGS.items() for heading in headings}
_EMPTY = ("-", "–", "—", "n/a")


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
    sheets = read_sheets(content, name)
    for sheet in sorted(sheets, key=lambda sheet: fold(sheet.name) not in ("roster", "players")):
        if lines := roster_lines(sheet):
            return lines
    fix = "Give it a Player column; DSU, Side, Email, Handle and Time zone may follow"
    raise refuse("No players were found", place=name, fix=fix)


def roster_lines(sheet: Sheet) -> list[RosterLine]:
    """The players under the sheet's headings; none if it has no Player column."""
    columns: dict[str, int] = {}
    lines = []
    for index, row in enumerate(sheet.rows):
        if not columns:
            columns = _columns(row)
            continue
        cells = {field: row[at].strip() for field, at in columns.items() if at < len(row)}
        cells = {field: text for field, text in cells.items() if fold(text) not in _EMPTY}
        if (cells.get("player") or cells.get("email") or cells.get("handle")) and not _columns(row):
            lines.append(RosterLine(sheet.place(index, columns["player"]), **cells))
    return lines


def _columns(row: Sequence[str]) -> dict[str, int]:
    headings = [fold(cell).rstrip(":") for cell in row]
    found = {
        _FIELD_OF[text]: at for at, text in reversed(list(enumerate(headings))) if text in _FIELD_OF
    }
    if "player" in headings:
        found["player"] = headings.index("player")
    return found if "player" in found else {}
