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
_ORDER = re.compile(r"\W*[\w./-]+\s*:?\s+(?:MOB|DEF|RES)\b[\w ,>-]{0,30}\.?$", re.IGNORECASE)
_AROUND_ORDERS = re.compile(r"\W*(?:(?:DSU|Notes?)\s*:|Day \d+\W*$)", re.IGNORECASE)


class MailedPost(NamedTuple):
    """An after-action report has a `title`. `rest` is what the mail says above the post."""

    text: str
    title: str | None
    rest: Reply


def marked_post(reply: Reply) -> MailedPost | None:
    """All from a line that opens with “Room:” or “After-action report:”, if there is one."""
    for at in reply.own:
        if found := _OPENING.match(reply.lines[at]):
            first, below = reply.lines[at][found.end() :], _words(reply, at + 1)
            rest = reply._replace(lines=reply.lines[:at], own=[n for n in reply.own if n < at])
            if found["report"]:
                return MailedPost(_tidied(below), first.strip(), rest)
            return MailedPost(_tidied(f"{first}\n{below}"), None, rest)
    return None


def whole_post(reply: Reply) -> MailedPost:
    return MailedPost(_tidied(_words(reply, 0)), None, reply._replace(lines=[], own=[]))


def is_only_orders(lines: list[str]) -> bool:
    """Whether these lines are a form and no talk."""
    others = [line for line in lines if not _ORDER.match(line[:200])]
    return len(others) < len(lines) and all(map(_AROUND_ORDERS.match, others))


def _words(reply: Reply, start: int) -> str:
    """Talk is full of clock times, so what only may be a quotation is kept unless it is ours."""
    voices = voices_of(reply.lines, Clues(), reply=True)
    lines = list(zip(reply.lines, voices, strict=True))
    doubt = voices.index(Voice.DOUBTFUL) if Voice.DOUBTFUL in voices else len(lines)
    is_quoted = Voice.QUOTED not in voices and _KONRADS.search("\n".join(reply.lines[doubt:]))
    kept = []
    for line, voice in lines[start : doubt if is_quoted else None]:
        if voice in (Voice.OWN, Voice.DOUBTFUL, Voice.FORWARDED):
            if _SIGNATURE.match(line):
                break
            kept.append(line.rstrip())
    return "\n".join(kept)


def _tidied(text: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", text.strip())
