"""The lines by which an OAC gives air, attachments, directives and battles in a mail."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from forms.text.courtesies import courtesy_end, signature_lines
from forms.text.tokens import Phrase

AIR, ATTACH, DETACH, DIRECTIVE, READY = "air", "attach", "detach", "directive", "ready"
HAND = "hand"
HOW_TO = (
    "As OAC you may also write lines of the shapes “air DSU NUMBER”, “attach UNIT to DSU”, "
    "“directive DSU: TEXT” and “hand DSU's battle to PLAYER”."
)

_NAME = r"[^\s:=,][^:=,]{0,60}?"
_AIR, _COUNT = r"air(?: strikes?)?:?", r"(?P<what>[0-9]{1,4})"
_LINES = [
    (kind, re.compile(pattern, re.IGNORECASE))
    for kind, pattern in (
        (AIR, rf"{_AIR} (?:for |to )?(?P<to>(?!strike|request){_NAME}):? {_COUNT}\.?"),
        (AIR, rf"{_AIR} {_COUNT} (?:for|to) (?P<to>{_NAME})\.?"),
        (ATTACH, rf"attach:? (?P<what>{_NAME})(?: to|:) (?P<to>{_NAME})\.?"),
        (ATTACH, r"attach:? (?P<what>\S+) (?P<to>\S+?)\.?"),
        (DETACH, rf"detach:? (?P<what>{_NAME})(?: from {_NAME})?\.?"),
        (DIRECTIVE, rf"directive(?: (?:for |to )?(?P<to>{_NAME}))? ?:(?P<what>.*)"),
        (HAND, rf"hand (?:over )?(?P<what>{_NAME})['’]s? battle to (?P<to>{_NAME})\.?"),
        (HAND, rf"hand (?:over )?(?:the )?battle of (?P<what>{_NAME}) to (?P<to>{_NAME})\.?"),
        (READY, r"ready[.!]?"),
    )
]
_MOST_SHARES = 50
_DSU_HEADING = re.compile(r"\s*(?:dsu|division) ?:", re.IGNORECASE)


class OacLine(NamedTuple):
    """`what` is a number of strikes, an attachment, a directive's text or the DSU whose battle is
    handed over. `at` has the indexes of its lines."""

    kind: str
    to: str
    what: str
    at: list[int]


def is_oac_line(line: str) -> bool:
    return bool(_parse(line, 0))


def oac_lines(lines: Sequence[str], own: Sequence[int]) -> list[OacLine]:
    """A directive runs on to the next such line, a `DSU:` heading or the signature, so that none
    of its words is read as an order."""
    found: list[OacLine] = []
    runs_on = False
    for at in own:
        if parsed := _parse(lines[at], at):
            found += parsed
            runs_on = parsed[0].kind == DIRECTIVE
        elif runs_on := runs_on and not _DSU_HEADING.match(lines[at]):
            found[-1].at.append(at)
    return [_whole(line, lines) if line.kind == DIRECTIVE else line for line in found]


def _parse(line: str, at: int) -> list[OacLine]:
    """Strikes may be given to several DSUs in one line, with commas between them."""
    line = " ".join(line.split())
    first, *others = line.split(",", _MOST_SHARES)
    shares = [_one(each, at) for each in (first, *(f"air {other.strip()}" for other in others))]
    if all(share and share.kind == AIR for share in shares):
        return list(filter(None, shares))
    return list(filter(None, [_one(line, at)]))


def _one(line: str, at: int) -> OacLine | None:
    for kind, pattern in _LINES:
        if found := pattern.fullmatch(line):
            parts = found.groupdict()
            return OacLine(kind, parts.get("to") or "", parts.get("what") or "", [at])
    return None


def _whole(directive: OacLine, lines: Sequence[str]) -> OacLine:
    """A last line is left out only below a farewell or a signature's mark: “Hold Tata” has the
    shape of a name too."""
    text = [directive.what, *(lines[at] for at in directive.at[1:])]
    signature = signature_lines(text)
    for at, line in enumerate(text):
        phrase = Phrase(line[:300].strip())
        is_farewell = phrase.words and courtesy_end(phrase, 0) == len(phrase)
        is_mark = line.strip() == "--" or line.startswith("Sent from")
        if (
            at
            and (is_farewell or is_mark)
            and all(below in signature for below in range(at + 1, len(text)) if text[below].strip())
        ):
            return directive._replace(what="\n".join(text[:at]).strip())
    return directive._replace(what="\n".join(text).strip())
