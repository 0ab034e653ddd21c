"""Finding the earlier mail that a reply quotes, by its shape and not by its language."""

import re
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from forms.text.markup import chat_stamp

_MARKED = re.compile(r"\s*>|\| [^|]*$|[:}»] \w")
_FORUM_QUOTE = re.compile(r"\[(/?)quote\b", re.IGNORECASE)
_ADDRESS = re.compile(r"[\w.+-]@[\w-]+\.\w")
_CLOCK = re.compile(r"(?<![\d.:])\d\d?[:.h時时]\d\d(?!\.?\d)")
_DATE = re.compile(r"\b20\d\d|\d[./-] ?\d\d?[./-]")
_HEADER = re.compile(r"[\s*]*[^\W\d_][^\d:：]{0,20}[:：]")
_RULED = re.compile(r"[-_=]{3,} ?[^\W\d_]+(?:[ '’-][^\W\d_]+){1,3} ?[-_=]{3,}$")
_WROTE = re.compile(r"\b(?:wrote|writes) ?(?::|-+)$|^-+ ?original message", re.IGNORECASE)
_FORWARDED = re.compile(r"[-_= ]*(?:begin )?forwarded message", re.IGNORECASE)
_SUBJECT = re.compile(r"[\s*]*subject\W+", re.IGNORECASE)
# Each of the shapes above has one of these, and most lines of a long message have none.
_ANY_SIGN = re.compile(r"[:：@>|\[}»_=-]|\d[.h時时]\d\d|[Ff]orwarded|FORWARDED")
_LONGEST_LINE = 300
_MOST_HEADERS = 8
_MOST_COMPARED = 500  # lines
_MOST_TRIES = 5


class Voice(Enum):
    """Whose words a line holds."""

    OWN = auto()
    SUBJECT = auto()
    HEADER = auto()
    QUOTED = auto()
    FORWARDED = auto()
    # Under a line that may or may not head a quotation. That line is the first of them.
    DOUBTFUL = auto()


class Clues(NamedTuple):
    """What the caller can tell of a line: Konrad has stored or sent it, or it reads as a form's."""

    is_known: Callable[[str], bool] = lambda _: False
    is_read: Callable[[str], bool] = lambda _: False


def voices_of(
    lines: Sequence[str], clues: Clues, *, reply: bool = False, forward: bool = False
) -> list[Voice]:
    """The voice of each line. `reply` and `forward` are what a mail's subject says of it."""
    lines = [line[:_LONGEST_LINE].strip() for line in lines]
    voices: list[Voice] = []
    voice, spoken, tries = Voice.OWN, False, 0
    depth = 0
    while (at := len(voices)) < len(lines):
        line = lines[at]
        if line and not depth and not _ANY_SIGN.search(line):
            voices.append(voice)
            spoken = True
            continue
        tags = _FORUM_QUOTE.findall(line)
        depth = max(0, depth + tags.count("") - tags.count("/"))
        if not line or voice is Voice.QUOTED:
            voices.append(voice)
        elif tags or depth or _MARKED.match(line):
            voices.append(Voice.QUOTED)
        elif _FORWARDED.match(line):
            voice, spoken = Voice.FORWARDED, False
            voices.append(Voice.HEADER)
        elif _RULED.match(line) and _headers(lines, at + 1, clues) and spoken:
            voices.append(Voice.HEADER)
        elif (headers := _headers(lines, at, clues)) and not spoken and not (reply and not at):
            # Nothing stands above them, so they are those of a mail that was pasted whole.
            voices += (Voice.SUBJECT if _SUBJECT.match(h) else Voice.HEADER for h in headers)
        elif length := len(headers) or _attribution(lines, at):
            voices += [Voice.QUOTED] * length
            # If the quotation is marked, the sender may go on below it.
            if not _MARKED.match(next(_filled(lines, at + length), "")):
                passed_on = forward and voice is Voice.OWN
                voice, spoken = Voice.FORWARDED if passed_on else Voice.QUOTED, False
        elif chat_stamp(line) and not reply:
            voices.append(voice)
        elif (doubtful := _may_head(lines, at, spoken, clues)) or line.endswith(":"):
            if not clues.is_read(line) and spoken:
                if _MARKED.match(next(_filled(lines, at + 1), "")):
                    voices.append(Voice.QUOTED if doubtful else voice)
                    continue
                if (tries := tries + 1) <= _MOST_TRIES and _is_known(lines, at + 1, clues):
                    voice = Voice.QUOTED
                elif doubtful and voice is Voice.OWN:
                    voice = Voice.DOUBTFUL
            elif doubtful and _ADDRESS.search(line) and reply:
                voice = Voice.DOUBTFUL
            voices.append(voice)
            spoken = True
        else:
            voices.append(voice)
            spoken = True
    return voices


def is_attribution(line: str) -> bool:
    """Whether a line is such as "On 6 January 2027 at 09:00, Ann <ann@example.org> wrote:"."""
    signs = sum(bool(sign.search(line)) for sign in (_ADDRESS, _CLOCK, _DATE))
    announces = line.endswith((":", "：", "--"))
    told = signs + announces >= 3 or (announces and _ADDRESS.search(line))
    return bool(told or _WROTE.search(line)) and not chat_stamp(line)


def _attribution(lines: Sequence[str], at: int) -> int:
    """How many lines an attribution takes. A mail program may have folded it."""
    line, below = lines[at], "".join(lines[at + 1 : at + 2])
    dated = _DATE.search(line) and _CLOCK.search(line) and not line.endswith(":")
    if dated and below.endswith(":") and (_ADDRESS.search(below) or " " not in below):
        return 2 * is_attribution(f"{line} {below}") * (_ADDRESS.search(line + below) is not None)
    return int(is_attribution(line))


def _headers(lines: Sequence[str], at: int, clues: Clues) -> list[str]:
    """The block of `Label: value` lines that starts here, if it is a mail's From, Sent and To."""
    block = list(takewhile(_HEADER.match, lines[at : at + _MOST_HEADERS]))
    if len(block) < 3 or clues.is_read(block[0]):
        return []
    text = "\n".join(block)
    dated = _CLOCK.search(text) and (_DATE.search(text) or _ADDRESS.search(text))
    english = re.match(r"\W*from\b", text, re.I) and re.search(r"\n\W*(sent|subject)\b", text, re.I)
    if not (dated or english):
        return []
    return [*block[:3], *takewhile(lambda line: not clues.is_read(line), block[3:])]


def _may_head(lines: Sequence[str], at: int, spoken: bool, clues: Clues) -> bool:
    line, labelled = lines[at], list(takewhile(_HEADER.match, lines[at : at + 4]))
    if spoken and len(labelled) == 4 and not any(map(clues.is_read, labelled[1:])):
        return True
    announces = line.endswith((":", "："))
    timed = _CLOCK.search(line) and (announces or _DATE.search(line) or len(line.split()) <= 5)
    timed = timed and len(line) > len("11:30 pm")  # A time alone is a chat's.
    dated = announces and _DATE.search(line)
    return bool(_ADDRESS.search(line) or _RULED.match(line) or (spoken and (timed or dated)))


def _is_known(lines: Sequence[str], start: int, clues: Clues) -> bool:
    """Whether Konrad has seen the text below: all of it that reads as a form, if any does."""
    below = [line for line in lines[start : start + _MOST_COMPARED] if line]
    telling = [line for line in below if clues.is_read(line)] or below
    return bool(telling) and all(map(clues.is_known, telling))


def _filled(lines: Sequence[str], start: int) -> Iterator[str]:
    return filter(None, lines[start : start + 5])
