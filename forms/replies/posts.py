"""The part of a reply that is meant for the side's room."""

import re
from typing import NamedTuple

from forms.files.quoted_mail import Clues, Voice, voices_of
from forms.replies.words import Reply

_OPENING = re.compile(
    r"\s*(?:(?P<report>aar|after[- ]action(?: report)?)|(?:to )?(?:the )?room)\s*:\s*", re.I
)
_SIGNATURE = re.compile(r"-- ?$|(?:Sent from my|Get Outlook for) .{1,30}$")
# Konrad's own mail, quoted without a mark, has one of these.
_KONRADS = re.compile(r"^>|Reply “status”|/l/[\w-]{20,}", re.MULTILINE)
# The mail that is answered begins with its sender's address, which may be folded onto a new line.
_ANSWERED = re.compile(r"^(?:From:|.*(?:@|<$|\n<))", re.MULTILINE)
_ORDER = re.compile(r"\W*[\w./-]+\s*:?\s+(?:MOB|DEF|RES)\b[\w ,>-]{0,30}\.?$", re.IGNORECASE)
_AROUND_ORDERS = re.compile(r"\W*(?:(?:DSU|Notes?)\s*:|Day \d+\W*$)", re.IGNORECASE)


class MailedPost(NamedTuple):
    """An after-action report has a `title`. `rest` is what the mail says above the post.

    `left_out` are the lines that look like a signature or a quotation, but may be the sender's own.
    """

    text: str
    title: str | None
    rest: Reply
    left_out: list[str]


def marked_post(reply: Reply) -> MailedPost | None:
    """All from a line that opens with “Room:” or “After-action report:”, if there is one."""
    for at in reply.own:
        if found := _OPENING.match(reply.lines[at]):
            first, (below, left_out) = reply.lines[at][found.end() :], _words(reply, at + 1)
            rest = reply._replace(lines=reply.lines[:at], own=[n for n in reply.own if n < at])
            if found["report"]:
                return MailedPost(_tidied(below), first.strip(), rest, left_out)
            return MailedPost(_tidied(f"{first}\n{below}"), None, rest, left_out)
    return None


def whole_post(reply: Reply) -> MailedPost:
    text, left_out = _words(reply, 0)
    return MailedPost(_tidied(text), None, reply._replace(lines=[], own=[]), left_out)


def is_only_orders(lines: list[str]) -> bool:
    """Whether these lines are a form and no talk."""
    others = [line for line in lines if not _ORDER.match(line[:200])]
    return len(others) < len(lines) and all(map(_AROUND_ORDERS.match, others))


def _words(reply: Reply, start: int) -> tuple[str, list[str]]:
    """Talk is full of clock times, so what only may be a quotation is kept unless it is ours."""
    voices = voices_of(reply.lines, Clues(), reply=True)
    lines = list(zip(reply.lines, voices, strict=True))
    doubt = voices.index(Voice.DOUBTFUL) if Voice.DOUBTFUL in voices else len(lines)
    is_quoted = Voice.QUOTED not in voices and _KONRADS.search("\n".join(reply.lines[doubt:]))
    kept, dropped, is_signed = [], [], False
    for line, voice in lines[start : doubt if is_quoted else None]:
        is_own = voice in (Voice.OWN, Voice.DOUBTFUL, Voice.FORWARDED)
        if is_own and _SIGNATURE.match(line):
            is_signed = True
        elif is_own and not is_signed:
            kept.append(line.rstrip())
        elif line.strip() and voice is not Voice.HEADER:
            dropped.append(line.strip())
    return "\n".join(kept), _ANSWERED.split("\n".join(dropped), maxsplit=1)[0].splitlines()


def _tidied(text: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", text.strip())
