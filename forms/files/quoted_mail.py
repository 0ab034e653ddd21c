"""Leaving out the earlier mail that a reply quotes."""

import re
from typing import NamedTuple

_QUOTED = re.compile(r"\s*>")
_WROTE = re.compile(
    r"(?:\bwrote|\bwrites|\bschrieb\b.*|\ba écrit|\bírta\b.*|\bnapisał.*|\bписал.*|\bescribió"
    r"|\bha scritto|\bschreef\b.*)\s*:\s*$",
    re.IGNORECASE,
)
_ORIGINAL = re.compile(
    r"[-_= ]{2,}(?:original|ursprüngliche|eredeti|reply|previous|message d)", re.IGNORECASE
)
_FORWARDED = re.compile(r"[-_= ]*(?:begin )?forwarded message", re.IGNORECASE)
_FROM = re.compile(r"\**(?:from|von|de|feladó|от)\s?:", re.IGNORECASE)
_HEADER = re.compile(
    r"\**(?:from|sent|date|to|cc|subject|von|gesendet|an|betreff|de|envoyé|objet|à)\s?:", re.I
)
_ONLY_IN_MAIL = re.compile(r"\**(?:sent|subject|gesendet|betreff|envoyé|objet)", re.IGNORECASE)
# A mail's own date always has a time, so this one was typed as part of the form.
_DATE_WITHOUT_TIME = re.compile(r"\**date\s?:[^:]*", re.IGNORECASE)
_REPLY = re.compile(r"\b(?:re|aw|sv|vá|odp)\s?:", re.IGNORECASE)
_LONGEST_LINE = 300


class Message(NamedTuple):
    """Each is the whole text with the other lines emptied, so that line numbers hold."""

    own: str
    forwarded: str
    quoted: str


def split_message(text: str, *, forwarding: bool = False) -> Message:
    """`forwarding` says that the mail under the sender's words is passed on, and not answered."""
    lines = text.split("\n")
    parts: list[list[str]] = [[], [], []]
    own, forwarded, quoted = range(3)
    part = own
    spoken = False
    for number, line in enumerate(lines):
        start = line[:_LONGEST_LINE].strip()
        belongs = part
        if _QUOTED.match(start):
            belongs = quoted
        elif part != quoted and start:
            ahead = [later for later in lines[number + 1 : number + 5] if later.strip()]
            if _FORWARDED.match(start):
                part, belongs, spoken = forwarded, quoted, False
            elif _WROTE.search(start):
                # If the quotation is marked, the sender may go on below it.
                marked = bool(ahead and _QUOTED.match(ahead[0]))
                part, belongs = part if marked else quoted, quoted
            elif _ORIGINAL.match(start) or (spoken and _opens_headers(start, ahead)):
                part = forwarded if forwarding and part == own else quoted
                belongs, spoken = quoted, False
            elif not spoken and _HEADER.match(start) and not subject_speaks(start):
                belongs = part if _DATE_WITHOUT_TIME.fullmatch(start) else quoted
            else:
                spoken = True
        for index, kept in enumerate(parts):
            kept.append(line if index == belongs else "")
    return Message(*("\n".join(kept) for kept in parts))


def _opens_headers(line: str, ahead: list[str]) -> bool:
    headers = [later for later in ahead if _FROM.match(line) and _HEADER.match(later)]
    return len(headers) >= 2 and any(map(_ONLY_IN_MAIL.match, headers))


def subject_speaks(line: str) -> bool:
    """Whether a line is a subject that the sender wrote. A reply's may name an earlier day."""
    return line.casefold().startswith("subject") and not _REPLY.search(line)
