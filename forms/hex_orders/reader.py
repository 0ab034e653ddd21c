"""The one reader of a hex game's turn, for every door and every kind of file."""

from collections.abc import Callable
from contextlib import suppress

from msgspec import Struct

from campaign.kernel.refusal import Fault, Refusal, raise_any
from campaign.kernel.words import shortened
from forms.files.quoted_mail import Clues, Voice
from forms.files.unpack import QUOTED, Notice, Part, Subject, Text, Workbook, unpack
from forms.hex_orders.cursor import Cursor, Misread
from forms.hex_orders.draft import Draft, Entry
from forms.hex_orders.headings import Heading, Headings
from forms.hex_orders.lexicon import Lexicon
from forms.hex_orders.lines import LineReader
from forms.hex_orders.phases import in_their_phases
from forms.hex_orders.rows import NOT_READ, TableReader, columns_of
from forms.text.tokens import Phrase
from scenarios.europa.commands import Command
from scenarios.europa.view import HexView


class TurnForm(Struct, frozen=True):
    """`side` and `day` are as the form states them, for the caller to check against the game.
    `places` has the file and the line or cell of each command, and `unread` the other words."""

    side: str
    day: int | None
    commands: tuple[Command, ...]
    places: tuple[str, ...]
    unread: tuple[str, ...] = ()


def read_turn(
    content: bytes, name: str, view: HexView, is_known: Callable[[str], bool] = lambda _: False
) -> TurnForm:
    """Reads text, CSV, a workbook or a mail, told apart by content, or refuses it.

    Only the wording is judged here; the rules are left to the referee. `is_known` tells whether
    Konrad has stored or sent a line.
    """
    draft, lexicon = Draft(name), Lexicon(view)
    lines = LineReader(draft, lexicon)
    parts = list(unpack(content, name, Clues(is_known, lines.is_read)))
    for part in parts:
        _read_part(part, lines)
    titles = (part.text for part in parts if isinstance(part, Subject) and not part.reply)
    subject = _heading_of(next(titles, ""), lexicon)
    day = next(iter(subject.days), None) if draft.day is None else draft.day
    faults = [*draft.faults, *_rival_parts(draft.parts)]
    if not draft.parts:
        raise Refusal(*dict.fromkeys(faults or [_no_orders(parts, name)]))
    entries = draft.parts[0]
    try:
        if day in (None, view.day):  # The phases of another turn are not these.
            entries = in_their_phases(entries, view)
    except Refusal as refusal:
        faults += refusal.faults
    raise_any(faults)
    commands, places = zip(*((entry.command, entry.place) for entry in entries), strict=True)
    return TurnForm(
        draft.side or subject.side, day, commands, places, tuple(dict.fromkeys(draft.unread))
    )


def _read_part(part: Part, lines: LineReader) -> None:
    draft = lines.draft
    match part:
        case Notice(fault, fatal=True):
            draft.fault(fault)
        case Workbook(sheets):
            for sheet in sheets:
                if not sheet.hidden and not any(NOT_READ in row for row in sheet.rows):
                    draft.begin_part()
                    TableReader(lines, sheet).read()
        case Text() if not (part.voice is Voice.FORWARDED and draft.progress):
            before = draft.progress
            draft.begin_part()
            if table := part.table(columns_of):
                TableReader(lines, table[0]).read()
            else:
                lines.read_text(part.lines, part.name)
            if part.voice is Voice.DOUBTFUL and draft.progress > before:
                at, heading = next((at, line) for at, line in enumerate(part.lines) if line.strip())
                text = f"What stands below “{shortened(heading)}” may be quoted from earlier mail"
                draft.fault(Fault(text, "", part.place(at), "Send the orders with nothing quoted"))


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


def _no_orders(parts: list[Part], name: str) -> Fault:
    if notices := [part.fault.text for part in parts if isinstance(part, Notice)]:
        text = f"The form holds no orders. {'. '.join(notices)}"
        return Fault(text, place=name, fix="Send the orders as text, CSV or a workbook (.xlsx)")
    skipped = (each for part in parts if isinstance(part, Text) for each in part.skipped)
    quotes = any(each.why == QUOTED for each in skipped)
    aside = ", apart from quoted mail, which is left out" if quotes else ""
    fix = "Write one order to a line, or “end turn” to pass"
    return Fault(f"The form holds no orders{aside}", place=name, fix=fix)
