"""Greetings, thanks and signatures: the words of a message that ask for nothing."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import takewhile

from forms.text.patterns import Wordings
from forms.text.tokens import Phrase

GREETING = (
    "(hi | hiya | hello | hey | dear | greetings | howdy | good (morning | afternoon | evening "
    "| day) | morning | afternoon | evening | happy new year | hallo | moin | bonjour | salut "
    "| hola | ciao | hej | hei | hoi | yo | ahoj | czesc | szia) [there | all | again | everyone] "
    "[[,] <person>]"
)
FAREWELL = (
    "([many] thanks [a lot | again | in advance] | thank you [very much] | thx | ty | ta | cheers "
    "| [best | kind | warm] (regards | wishes) | [all the] best "
    "| yours [sincerely | truly | faithfully] | sincerely | bye | good night | good luck [to all] "
    "| have (fun | a (good | nice | great) (day | evening | night | week | weekend | one)) "
    "| (see you | talk) [soon | tomorrow] | [viele | beste] (grusse | gruss) | cordialement "
    "| mit freundlichen grussen | saludos | saluti | met vriendelijke groet | groeten "
    "| mvh | pozdrawiam) [: <person>]"
)
COURTESIES = (
    GREETING,
    FAREWELL,
    "(sorry | apologies) [for (the delay | being late) | [that] (I'm | I am | these are | this is "
    "| it is | it's) [a bit | so] late]",
    "(thanks | thank you) for ((the | your) (report | reminder | update | game | patience) "
    "| running (this | it | the game))",
    "[I] hope (you are | you're | all is) [doing] well | that's (all | it) | that is all",
    "(from | to | by | player [name] | commander | name | signed) , <person>",
    "sent from my <person>",
)

_WORD = re.compile(r"[^\W_]+")
_CONTACT = re.compile(r"\S@\w|https?://|www\.|(?:\d[ ()./-]{0,2}){7}")
_SIGN_OFF = re.compile(
    r"(?:--|__+)$|(?:sent (?:from|with|via)|get outlook)(?: \S*[^\s,.]){1,7}\.?$"
    r"|(?:\S+ ){1,4}i(?:Phone|Pad)$",
    re.IGNORECASE,
)
_NAME = re.compile(r"[-–—~/ ]*[^\W\d_]{1,10}\.?(?: [^\W\d_][\w'’-]*\.?){0,2}(?<!\w\w\.)")
_SMALL_WORD = re.compile(r"\b(?!(?:of|the|and|von|van|de|der|aka)\b)[a-z]")
_PROSE = re.compile(r"(?<!\S)[a-z]{2,}(?=[\s,!]|\.?$)")
_DISCLAIMER = re.compile(
    r"intended (?:recipient|solely)|received this \S+ in error|originated (?:from )?outside"
    r"|to unsubscribe",
    re.IGNORECASE,
)
_DISCLAIMER_START = re.compile(
    r"\W*(?:this (?:e-?mail|message|communication)|the (?:information|contents?)"
    r"|if you (?:are|have)|confidential|disclaimer|caution|you received this)",
    re.IGNORECASE,
)
_LONGEST_DISCLAIMER = 12  # lines
_MOTTO_OR_NUMBER = re.compile(r"[\"“„].*[\"”“](?: ?[-–—(].*)?|[a-zA-Z]+\W{1,3}[+(0][\d ()./-]{7,}")
_LONGEST_NAME = 3  # words
_LONGEST_LINE = 80


def persons_at(phrase: Phrase, at: int) -> Iterator[tuple[str, int]]:
    """A name that fills the rest of its clause: a few words with capitals, or one without."""
    end = phrase.clause_end(at, _LONGEST_NAME + 1)
    typed = phrase.typed(at, end)
    last = end == len(phrase) and "." not in phrase.gaps[end]
    named = end - at == 1 or not _SMALL_WORD.search(typed)
    if named and end - at <= _LONGEST_NAME and (last or not phrase.breaks(at)):
        yield typed, end


def courtesy_end(phrase: Phrase, start: int, wordings: tuple[str, ...] = COURTESIES) -> int:
    """The index after the courtesies that start at a word."""
    table = _table(wordings)
    while found := table.at(phrase, start, lambda _, at: persons_at(phrase, at)):
        start = found[0].end
    return start


def signature_lines(lines: Sequence[str]) -> set[int]:
    """The indexes of the lines that have the shape and the place of a signature."""
    found: set[int] = set()
    filled = [at for at, line in enumerate(lines) if line.strip()]
    below = marked = after_farewell = False
    for above, at in zip([-1, *filled], filled, strict=False):
        line = lines[at].strip()
        short = len(line) <= _LONGEST_LINE
        # The mark covers one paragraph. Below that, a line must look like a signature's.
        marked &= at == above + 1 or lines[above] == "-- "
        marked = (marked or lines[at] == "-- ") and not re.match(r"p\.?s\b", line, re.IGNORECASE)
        contact = short and _CONTACT.search(line) and len(_PROSE.findall(line)) < 2
        contact = contact and len(Phrase(line)) - line.count(".") < 8
        titled = short and not _SMALL_WORD.search(line) and line[-1] not in "!?"
        if contact and above >= 0 and _is_name(lines[above]):
            found.add(above)
        name = after_farewell and _NAME.fullmatch(line) and " " not in line
        if (
            below := bool(marked or contact or name or (below and titled) or _SIGN_OFF.match(line))
        ) or (at == filled[-1] and (at > above + 1 or line[0] in "–—~/") and _is_name(line)):
            found.add(at)
        after_farewell = short and _is_farewell(line)
        below |= after_farewell
    return found


def disclaimer_lines(lines: Sequence[str]) -> set[int]:
    """The indexes of a firm's disclaimer, from its opening words to the end of its paragraph."""
    found: set[int] = set()
    for at, line in enumerate(lines):
        if at not in found and _DISCLAIMER_START.match(line):
            paragraph = list(takewhile(str.strip, lines[at : at + _LONGEST_DISCLAIMER]))
            if _DISCLAIMER.search(" ".join(paragraph)):
                ends = (n for n, each in enumerate(paragraph, 1) if each.rstrip().endswith("."))
                found.update(range(at, at + max(ends, default=1)))
    return found


def is_motto_or_number(line: str) -> bool:
    return bool(_MOTTO_OR_NUMBER.fullmatch(line))


def _is_name(line: str) -> bool:
    return (
        bool(_NAME.fullmatch(line.strip()))
        and line != line.upper()
        and not _SMALL_WORD.search(line)
    )


def _is_farewell(line: str) -> bool:
    opening = _WORD.search(line)
    if not opening or opening[0].casefold() not in _table((FAREWELL,)).words:
        return False
    phrase = Phrase(line)
    return courtesy_end(phrase, 0, (FAREWELL,)) == len(phrase)


@cache
def _table(wordings: tuple[str, ...]) -> Wordings:
    return Wordings(wordings, {})
