"""A roster: a table of players, each with a seat or else as a reserve."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import asdict, replace

from campaign.kernel.refusal import Fault, raise_any, refuse
from campaign.kernel.words import listing, shortened
from forms.sheets.headed_table import Findings, Heading, Line, plain, read_listing
from forms.sheets.reader import read_sheets

# An address alone, or after a name, as in "Ann <ann@example.org>".
_ADDRESSED = (
    r"(?P<name>[^@<>]{0,200}?)(?:^|[\s<(\[,;]{1,4})(?:mailto:)?"
    r"(?P<address>[^\s@<>()\[\],;:]{1,64}@[\w-]{1,64}(?:\.[\w-]{1,64}){1,8})[>)\]]?"
)
_YEAR_FIRST = re.compile(r"\d{4}\D")


def _titles(titles: str) -> tuple[str, ...]:
    """Each of these, and each as a sign-up form asks for it."""
    asked = ("", "your ", "what is your ", "what's your ")
    return tuple(start + title for start in asked for title in titles.split(", "))


HEADINGS = (
    Heading("player", "Player", _titles("player name, name, full name, commander, players")),
    Heading("first_name", "First name", _titles("first name, given name, forename, first")),
    Heading("surname", "Surname", _titles("surname, last name, family name, last")),
    Heading("seat", "Seat", _titles("dsu, dsu id, division, unit, command")),
    Heading("side", "Side", _titles("side, team")),
    Heading("role", "Role"),
    Heading("email", "Email", _titles("email, email address, mail, address"), shape=_ADDRESSED),
    Heading("handle", "Handle", _titles("ladder handle, ladder name, ladder, nickname")),
    Heading("time_zone", "Time zone", _titles("time zone, tz, zone")),
    Heading("answered", "Timestamp", ("completion time", "submitted at", "submission date")),
)


class RosterLine(Struct, frozen=True):
    """`seat` is a DSU, a side, `OAC` or `reserve`, as typed; `role` may say OAC or reserve too.

    `place` is the player's cell, and `places` pairs each other field that was filled with its own.
    """

    place: str
    player: str = ""
    seat: str = ""
    side: str = ""
    role: str = ""
    email: str = ""
    handle: str = ""
    time_zone: str = ""
    places: tuple[tuple[str, str], ...] = ()

    def at(self, field: str) -> str:
        return dict(self.places).get(field, self.place)


class Roster(Struct, frozen=True):
    """`warnings` tell of all in the file that was left out, or may not be as it was meant."""

    lines: list[RosterLine]
    warnings: list[str]


def read_roster(content: bytes, name: str) -> Roster:
    """The players on the sheet called Roster or Players, or else on the first that lists any."""
    sheets = read_sheets(content, name)
    named = [sheet for sheet in sheets if plain(sheet.name) in ("roster", "players")]
    for sheet in named or sorted(sheets, key=lambda sheet: sheet.hidden):
        findings = Findings(warnings=[sheet.guess] if sheet.guess else [])
        lines = read_listing(sheet, HEADINGS, findings, asides=())
        if lines and names_players(lines[0]) and (players := roster_of(lines, findings)):
            raise_any(findings.faults)
            return Roster(players, list(map(str, dict.fromkeys(findings.warnings))))
    fix = "Give it a Player column; DSU, Side, Email, Handle and Time zone may follow"
    raise refuse("No players were found", place=name, fix=fix)


def names_players(line: Line) -> bool:
    return bool(line.columns.keys() & {"player", "first_name"})


def roster_of(lines: list[Line], findings: Findings) -> list[RosterLine]:
    """A line that tells of no person is a seat that is still empty."""
    read = [(_person(line, findings), line.cells.get("answered", "")) for line in lines]
    answered = {each: time for each, time in read if each.player or each.email or each.handle}
    kept = {each: each for each in answered}
    for namesakes in _sharing(answered, lambda each: " ".join(each.player.casefold().split())):
        if fault := _two_people(namesakes):
            findings.faults.append(fault)
        elif all(map(answered.get, namesakes)):
            *earlier, last = _in_order_of_time(namesakes, answered)
            kept[last] = _last_answer(earlier, last, findings)
            for each in earlier:
                del kept[each]
        elif len(seats := dict.fromkeys(each.seat for each in namesakes if each.seat)) > 1:
            text = f"{namesakes[0].player} is listed for {listing(seats)}, and is given each"
            fix = "If they are two people, tell their names apart"
            findings.warnings.append(Fault(text, place=namesakes[-1].place, fix=fix))
    for sharers in _sharing(kept.values(), lambda each: each.email.casefold()):
        if len(names := {each.player.casefold(): each.player for each in sharers}) > 1:
            text = f"{listing(names.values())} have one address, {sharers[0].email}"
            fix = "If they are one person, keep one name"
            findings.warnings.append(Fault(text, place=sharers[-1].place, fix=fix))
    return list(kept.values())


def _person(line: Line, findings: Findings) -> RosterLine:
    """A row, with the parts of its name joined, and its address from whichever cell has one."""
    keys = {column: key for key, column in line.columns.items()}
    cells, addresses, names = dict(line.cells), dict[str, int](), []
    for column, text in sorted(
        enumerate(line.sheet.rows[line.row]), key=lambda cell: keys.get(cell[0]) != "email"
    ):
        if found := re.fullmatch(_ADDRESSED, text):
            addresses.setdefault(found["address"], column)
            names.append(found["name"].strip(" \"'-–"))
            if column in keys:
                cells[keys[column]] = names[-1]
    email = next(iter(addresses), "")
    typed = line.cells.get("email", "")
    # A cell that is a misspelt address is refused later; some forms put “anonymous” there.
    if ("@" in typed and email not in typed) or not (email or plain(typed) == "anonymous"):
        email = typed
    for address, column in addresses.items():
        if address.casefold() != email.casefold():
            text = f"The second address, {shortened(address)}, is not kept"
            findings.warnings.append(Fault(text, place=line.sheet.place(line.row, column)))
        elif column not in keys:
            title = shortened(line.sheet.rows[line.heading_row][column])
            text = f"Addresses are taken from the column “{title}”"
            findings.warnings.append(Fault(text, place=line.sheet.place(line.heading_row, column)))
    whole, first, surname = (cells.pop(key, "") for key in ("player", "first_name", "surname"))
    if not whole or (surname and not first and f" {plain(surname)} " not in f" {plain(whole)} "):
        whole = f"{whole or first} {surname}".strip()
    cells.pop("answered", None)
    cells |= {"player": whole or next(filter(None, names), ""), "email": email}
    places = {key: line.place(key) for key in cells if key in line.cells and key != "player"}
    if email in addresses:
        places["email"] = line.sheet.place(line.row, addresses[email])
    place = line.place("player" if "player" in line.columns else "first_name")
    return RosterLine(place, places=tuple(places.items()), **cells)


def _sharing(
    lines: Iterable[RosterLine], key: Callable[[RosterLine], str]
) -> list[list[RosterLine]]:
    groups = defaultdict(list)
    for line in lines:
        groups[key(line)].append(line)
    return [group for shared, group in groups.items() if shared and group[1:]]


def _two_people(namesakes: list[RosterLine]) -> Fault | None:
    for marks in ([each.email for each in namesakes], [each.handle for each in namesakes]):
        differing = {mark.casefold(): shortened(mark) for mark in marks if mark}
        if len(differing) > 1:
            text = f"{namesakes[0].player} is listed as {listing(differing.values())}"
            fix = "Tell two people's names apart, as with an initial; for one person, keep one row"
            return Fault(text, place=namesakes[-1].place, fix=fix)
        if differing and all(marks):
            break
    return None


def _in_order_of_time(answers: list[RosterLine], times: dict[RosterLine, str]) -> list[RosterLine]:
    """Only a date that starts with its year has one reading. Otherwise the lower row is later."""
    if not all(_YEAR_FIRST.match(times[each]) for each in answers):
        return answers

    def moment(answer: RosterLine) -> list[int]:
        numbers = list(map(int, re.findall(r"\d{1,6}", times[answer])))
        if (half := re.search(r"\b[ap]m\b", times[answer].casefold())) and numbers[3:]:
            numbers[3] = numbers[3] % 12 + 12 * (half[0] == "pm")
        return numbers

    return sorted(answers, key=moment)


def _last_answer(earlier: list[RosterLine], last: RosterLine, findings: Findings) -> RosterLine:
    """The details that it leaves empty stay as they were given before."""
    dropped = listing(dict.fromkeys(each.seat or "no seat" for each in earlier))
    text = (
        f"{last.player} answered more than once. This answer, for {last.seat or 'no seat'}, "
        f"counts in place of that for {dropped}"
    )
    findings.warnings.append(Fault(text, place=last.place))
    details = {
        key: value
        for each in (*earlier, last)
        for key, value in asdict(each).items()
        if value and key in ("email", "handle", "time_zone")
    }
    return replace(last, **details)
