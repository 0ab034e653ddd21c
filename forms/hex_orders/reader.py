"""The one reader of a hex game's turn, for every door and every kind of file."""

from contextlib import suppress

from msgspec import Struct

from campaign.kernel.refusal import Fault, Refusal, raise_any
from campaign.kernel.words import listing
from forms.hex_orders.cursor import Cursor, Misread
from forms.hex_orders.draft import Draft, Entry
from forms.hex_orders.files import FileReader
from forms.hex_orders.headings import Heading, Headings
from forms.hex_orders.lexicon import Lexicon
from forms.hex_orders.lines import LineReader
from forms.hex_orders.phases import in_their_phases
from forms.limits import check_size
from forms.text.tokens import Phrase
from scenarios.europa.commands import Command
from scenarios.europa.view import HexView


class TurnForm(Struct, frozen=True):
    """`side` and `day` are as the form states them, for the caller to check against the game.
    `places` has the file and the line or cell of each command."""

    side: str
    day: int | None
    commands: tuple[Command, ...]
    places: tuple[str, ...]


def read_turn(content: bytes, name: str, view: HexView) -> TurnForm:
    """Reads text, CSV, a workbook or a mail, told apart by content, or refuses it.

    Only the wording is judged here; the rules are left to the referee.
    """
    check_size(len(content), name)
    draft, lexicon = Draft(name), Lexicon(view)
    files = FileReader(LineReader(draft, lexicon))
    files.read(content, name)
    subject = _heading_of(files.subject, lexicon)
    day = next(iter(subject.days), None) if draft.day is None else draft.day
    faults = [*draft.faults, *_rival_parts(draft.parts)]
    if not draft.parts:
        raise Refusal(*dict.fromkeys(faults or [_no_orders(files, name)]))
    entries = draft.parts[0]
    try:
        if day in (None, view.day):  # The phases of another turn are not these.
            entries = in_their_phases(entries, view)
    except Refusal as refusal:
        faults += refusal.faults
    raise_any(faults)
    commands, places = zip(*((entry.command, entry.place) for entry in entries), strict=True)
    return TurnForm(draft.side or subject.side, day, commands, places)


def _heading_of(subject: str, lexicon: Lexicon) -> Heading:
    with suppress(Misread):
        return Headings(lexicon.view.scenario).read(Cursor(lexicon, Phrase(subject))) or Heading()
    return Heading()


def _rival_parts(parts: list[list[Entry]]) -> list[Fault]:
    """Orders may be sent twice over, but different ones in two places have no order of play."""
    orders = [[entry.command for entry in part] for part in parts]
    return [
        Fault(
            f"These orders differ from those that start at {parts[0][0].place}",
            place=part[0].place,
            fix="Put all of the turn's orders in one text or on one sheet",
        )
        for part, commands in zip(parts, orders, strict=True)
        if commands != orders[0]
    ]


def _no_orders(files: FileReader, name: str) -> Fault:
    if files.unread:
        text = f"The form holds no orders, and {listing(files.unread)} cannot be read"
        return Fault(text, place=name, fix="Send the orders as text, CSV or a workbook (.xlsx)")
    aside = ", apart from quoted mail, which is left out" if files.has_quotation else ""
    fix = "Write one order to a line, or “end turn” to pass"
    return Fault(f"The form holds no orders{aside}", place=name, fix=fix)
