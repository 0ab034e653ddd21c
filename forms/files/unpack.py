"""The one way from a file that someone sent to the texts and sheets in it."""

import re
from collections.abc import Callable, Iterator
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from campaign.kernel.refusal import Fault, Refusal
from forms.files.html import html_text, is_html
from forms.files.mail import is_mail, open_mail
from forms.files.quoted_mail import Clues, Voice, voices_of
from forms.limits import DEEPEST_MAIL, TextAllowance, check_size
from forms.sheets.delimited import check_cell_count, read_delimited, table_separator
from forms.sheets.reader import Sheet, is_workbook, read_sheets
from forms.text.decoding import decode, tidy_text
from forms.text.markup import chat_stamp, without_struck

QUOTED, STRUCK, STAMP, HEADER = "quoted mail", "struck out", "a chat's name and time", "a header"

_FORWARD = re.compile(r"\s*(?:fwd?|wg|tr)\s?:", re.IGNORECASE)
_REPLY = re.compile(r"\s*(?:re|aw|sv|vs|vá|odp|antw|r|ynt)(?:\[\d+\])?\s?:", re.IGNORECASE)
_BLANK_LINE = re.compile(rb"\n\r?\n")
_LONGEST_HEAD = 20_000


class Envelope(NamedTuple):
    """A mail's address and date. It comes before the mail's other parts."""

    sender: str
    sent: datetime | None


class Subject(NamedTuple):
    """A `reply`'s subject is not the sender's own, and may name an earlier day."""

    text: str
    place: str
    reply: bool


class Skipped(NamedTuple):
    """Text that is left out. `line` is the index of its first line."""

    line: int
    text: str
    why: str


class Text(NamedTuple):
    """The lines of a message that are in one voice. The rest are emptied, so that numbers hold."""

    name: str
    lines: list[str]
    voice: Voice
    skipped: list[Skipped]

    def place(self, index: int) -> str:
        return f"{self.name}, line {index + 1}"

    def table(self, is_heading: Callable[[list[str]], object]) -> tuple[Sheet, str] | None:
        """The text as a sheet, with its separator, if one of its lines is a row of headings."""
        mark = table_separator(self.lines, is_heading)
        return (read_delimited("\n".join(self.lines), self.name, mark), mark) if mark else None


class Workbook(NamedTuple):
    sheets: list[Sheet]


class Notice(NamedTuple):
    """Something amiss that does not stop the reading. A `fatal` one is a form that is damaged."""

    fault: Fault
    fatal: bool = False


Part = Envelope | Subject | Text | Workbook | Notice


def unpack(content: bytes, name: str, clues: Clues) -> Iterator[Part]:
    """The parts of text, CSV, a workbook or a mail, told apart by content; or a refusal."""
    check_size(len(content), name)
    return _Unpacker(clues).file(content, name, 0)


def unpack_text(text: str, name: str, clues: Clues) -> Iterator[Part]:
    """The parts of what was typed or pasted."""
    content = text.encode(errors="replace")
    check_size(len(content), name)
    return _Unpacker(clues).message(tidy_text(content.decode()).replace("\0", ""), name)


class _Unpacker:
    def __init__(self, clues: Clues) -> None:
        self._clues = clues
        self._allowance = TextAllowance()

    def file(self, content: bytes, name: str, depth: int) -> Iterator[Part]:
        if is_workbook(content):
            sheets = read_sheets(content, name)
            shown = [sheet for sheet in sheets if not sheet.hidden] or sheets
            self._allowance.spend((c for sheet in shown for row in sheet.rows for c in row), name)
            yield Workbook(sheets)
        elif is_mail(content) and depth < DEEPEST_MAIL and not self._is_typed(content):
            yield from self._mail(content, name, depth)
        else:
            text, guess = decode(content, name)
            if guess:
                yield Notice(guess)
            yield from self.message(tidy_text(html_text(text)) if is_html(text) else text, name)

    def message(self, text: str, name: str, subject: str = "") -> Iterator[Part]:
        check_cell_count(text, name)
        text, struck = without_struck(text)
        lines = text.split("\n")
        reply, forward = bool(_REPLY.match(subject)), bool(_FORWARD.match(subject))
        voices = voices_of(lines, self._clues, reply=reply, forward=forward)
        skipped = [Skipped(line, piece, STRUCK) for line, piece in struck]
        for voice, run in groupby(range(len(lines)), voices.__getitem__):
            indexes = list(run)
            if voice in (Voice.QUOTED, Voice.HEADER):
                left_out = "\n".join(lines[at] for at in indexes).rstrip()
                skipped.append(
                    Skipped(indexes[0], left_out, QUOTED if voice is Voice.QUOTED else HEADER)
                )
                continue
            self._allowance.spend((lines[at] for at in indexes), name)
            for at in indexes:
                if voice is Voice.SUBJECT:
                    yield _subject(lines[at].partition(":")[2], f"{name}, line {at + 1}")
                elif voice is not Voice.DOUBTFUL and (stamp := chat_stamp(lines[at].strip())):
                    skipped.append(Skipped(at, stamp.strip(), STAMP))
                    lines[at] = lines[at].strip().removeprefix(stamp)
        for voice in (Voice.OWN, Voice.FORWARDED, Voice.DOUBTFUL):
            if voice is Voice.OWN or voice in voices:
                kept = [line if v is voice else "" for line, v in zip(lines, voices, strict=True)]
                yield Text(name, kept, voice, sorted(skipped) if voice is Voice.OWN else [])

    def _is_typed(self, content: bytes) -> bool:
        """Whether what look like a mail's headers hold a part of the form, such as `Pz5: RES`."""
        head = _BLANK_LINE.split(content[:_LONGEST_HEAD], maxsplit=1)[0].decode(errors="replace")
        labelled = (line for line in head.splitlines() if not line[:1].isspace())
        return any(self._clues.is_read(line[:200]) for line in labelled)

    def _mail(self, content: bytes, name: str, depth: int) -> Iterator[Part]:
        mail = open_mail(content, name)
        yield Envelope(mail.sender, mail.sent)
        yield _subject(mail.subject, f"{name}, subject")
        yield from self.message(mail.text, name, mail.subject)
        for attached in mail.attachments:
            if attached.is_document:
                text = f"The attachment {attached.name} cannot be read for orders"
                yield Notice(Fault(text, place=name))
            elif attached.may_be_form:
                place = f"{name}, attachment {attached.name}"
                try:
                    yield from self.file(attached.content, place, depth + 1)
                except Refusal as refusal:
                    yield from (Notice(fault, fatal=True) for fault in refusal.faults)


def _subject(text: str, place: str) -> Subject:
    text = _FORWARD.sub("", text, count=1) if _FORWARD.match(text) else text
    return Subject(without_struck(text)[0].strip(), place, reply=bool(_REPLY.match(text)))
