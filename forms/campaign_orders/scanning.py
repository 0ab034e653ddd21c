"""Taking one line of text apart, without yet deciding what it means for the form."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from forms.campaign_orders.headings import Heading, heading_at
from forms.campaign_orders.roll import NameIndex
from forms.campaign_orders.statements import Grammar, Named, Statement
from forms.campaign_orders.vocabulary import CODES, ORDER_WORDS, PAST
from forms.text.tokens import Phrase

NOTES_LABEL = re.compile(
    r"(?<![^\W_])(?:notes?|remarks?|comments?)(?: for (?P<dsu>[^:]{1,60}))?[*_ ]{0,3}"
    r"(?:[:=\t–—]|-+>?(?!\w))[*_]{0,2}"
    r"|^[\W_]{0,6}(?:notes?\b(?! (?:that|may|can|are|go)\b)[*_]{0,2}|n\.?b\b\.?:?)",
    re.IGNORECASE,
)
_CHAT_STAMP = re.compile(r"^\[[^\]]{0,20}\d:\d\d[^\]]{0,20}\] ?[^:]{1,30}: ")
_STRUCK_OUT = re.compile(r"~~[^~]{1,200}~~")
_NUMBERING = re.compile(
    r"[\W_]{0,6}(?:(?:\d{1,2}|[a-z]|[ivx]{2,4})[.)]|\[[x ]\]|o(?=\s))\s*", re.IGNORECASE
)
_LATER_NUMBER = re.compile(r" \(?\d\) ")
_MID_LINE_HEADING = re.compile(r"(?<=[;.,|/]) (?=([^;.,|/:]{1,60}):)")


class Found(NamedTuple):
    """A statement, with the indexes where it starts and where the words after it end."""

    statement: Statement
    start: int
    end: int


class Scan(NamedTuple):
    """A line's heading, then its statements or else the `lone` regiment that has no order yet."""

    phrase: Phrase
    heading: Heading
    found: list[Found]
    lone: Named | None

    @property
    def only_heading(self) -> bool:
        return self.heading.end == len(self.phrase)


def parts_of(roll: NameIndex, line: str) -> Iterator[str]:
    """What was written in a line, cut wherever another DSU's block begins in it."""
    line = _CHAT_STAMP.sub("", _STRUCK_OUT.sub(" ", line).strip())
    start = 0
    for match in _MID_LINE_HEADING.finditer(line):
        words = Phrase(match[1]).words
        if words == ["dsu"] or roll.dsus.exactly(words).ids:
            yield line[start : match.start()]
            start = match.end()
    yield line[start:]


def scan_line(roll: NameIndex, line: str, dsu: str) -> Scan:
    """`dsu` is that of the block in which the line stands."""
    phrase = _without_numbering(roll, line)
    heading = heading_at(roll, phrase, 0, dsu)
    grammar = Grammar(roll, phrase, heading.match.only if heading.typed else dsu)
    found = _statements(grammar, phrase, heading.end)
    return Scan(phrase, heading, found, None if found else grammar.lone_regiment(heading.end))


def _without_numbering(roll: NameIndex, line: str) -> Phrase:
    whole = Phrase(line)
    numbering = _NUMBERING.match(line)
    if numbering is None:
        return whole
    rest = Phrase(_LATER_NUMBER.sub("; ", line[numbering.end() :]))
    # In "3. MOB C2" and "3. Panzer Division" the number is the unit's own.
    regiment = rest.word(0) in ORDER_WORDS and roll.regiment(whole.words[:1], "").exact
    division = roll.division(whole.words).only and not roll.division(rest.words).only
    return whole if regiment or division else rest


def _statements(grammar: Grammar, phrase: Phrase, at: int) -> list[Found]:
    if ORDER_WORDS.keys().isdisjoint(phrase.words):
        return []
    found: list[Found] = []
    expected = at
    while at < len(phrase):
        statement = grammar.statement_at(at) if at == expected or phrase.breaks(at) else None
        if statement is None:
            at += 1
        elif _hides_known_name(grammar, statement, at):
            at = expected = at + 1
        else:
            if found:
                found[-1] = found[-1]._replace(end=at)
            found.append(Found(statement, at, len(phrase)))
            at = expected = statement.end
    # "Pz5 attack went badly yesterday" begins as an order does.
    story = not PAST.isdisjoint(phrase.words) and CODES.isdisjoint(phrase.words)
    return [] if story and not all(_is_whole(phrase, each.statement) for each in found) else found


def _hides_known_name(grammar: Grammar, statement: Statement, at: int) -> bool:
    """Whether an unknown name is a known one with something before it, such as a row number."""
    named = statement.regiments[0]
    later = () if named.match.ids else map(grammar.statement_at, range(at + 1, named.end))
    return any(other and other.regiments[0].match.exact for other in later)


def _is_whole(phrase: Phrase, statement: Statement) -> bool:
    return phrase.breaks(statement.end) and all(named.match.ids for named in statement.regiments)
