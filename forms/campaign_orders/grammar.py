"""Cutting a line into clauses: those that a wording reads, and the words that are left over."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from difflib import get_close_matches
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

from campaign.kernel.words import fold
from campaign.order_kinds import KINDS
from forms.campaign_orders.slots import Slots
from forms.campaign_orders.wordings import IDLE_WORDS, TERMS, WORDINGS, Meaning
from forms.text.names import NameIndex
from forms.text.patterns import Found, Wordings
from forms.text.tokens import Phrase

ORDERS = frozenset({Meaning.ORDER, Meaning.EVERYONE, Meaning.DITTO, Meaning.AS_BEFORE})
IDLE = frozenset({Meaning.FILLER, Meaning.COURTESY})

_MEANINGS = [meaning for meaning, wordings in WORDINGS.items() for _ in wordings]
# These are not quite orders, so any reading without them is better.
_LAST_RESORTS = {Meaning.UNFILLED, Meaning.BARE_ORDER, Meaning.STRANGER, Meaning.UNKNOWN_DSU}
_NUMBERING = re.compile(
    r"\W{0,6}(?:(?:\d{1,2}|[a-z]|[ivx]{2,4})[.)](?![a-z]\.)|(?:o|\d{1,2})(?=\s))\s*", re.IGNORECASE
)
_LATER_NUMBER = re.compile(r" \(?\d\) ")
_LONGEST_TAIL = 40  # words


class Clause(NamedTuple):
    """Unread words have no `meaning`. If they begin as an order does, they have its `parts`."""

    meaning: Meaning | None
    span: range
    parts: Mapping[str, Any] = {}


class Parsed(NamedTuple):
    """`cost` is the number of unread words, with a little for each last resort."""

    phrase: Phrase
    clauses: tuple[Clause, ...]
    cost: float

    @property
    def meanings(self) -> list[Meaning | None]:
        return [clause.meaning for clause in self.clauses]


@cache
def table() -> Wordings:
    return Wordings(
        [wording for wordings in WORDINGS.values() for wording in wordings], TERMS, IDLE_WORDS
    )


class Grammar:
    """The wordings, with the names of one view."""

    def __init__(self, names: NameIndex) -> None:
        self.names = names
        self.slots = Slots(names, table())
        self.parse = lru_cache(maxsize=256)(self._parse)

    def is_read(self, line: str) -> bool:
        """Whether a line is plainly a part of a form, and not of a mail's heading."""
        parsed = self.parse(line)
        first = parsed.meanings[:1]
        dated = any("date" in clause.parts for clause in parsed.clauses)
        whole = None not in parsed.meanings or first == [Meaning.ORDER]
        return whole and not dated and not {Meaning.COURTESY, Meaning.STRANGER}.issuperset(first)

    def _parse(self, line: str) -> Parsed:
        whole = self._cheapest(Phrase(line))
        if whole.cost and (numbering := _NUMBERING.match(line)):
            rest = self._cheapest(Phrase(_LATER_NUMBER.sub("; ", line[numbering.end() :])))
            if rest.cost < whole.cost and rest.clauses and rest.clauses[0].meaning:
                return rest
        return whole

    def _cheapest(self, phrase: Phrase) -> Parsed:
        """The reading that leaves the fewest words unread; of equals, the longest clause first."""
        slots = cache(partial(self.slots.at, phrase))
        ways: dict[int, list[tuple[Clause, float]]] = {}
        reached = {0}
        for at in range(len(phrase)):
            if at in reached:
                ways[at] = list(self._clauses_at(phrase, at, table().at(phrase, at, slots)))
                reached.update(clause.span.stop for clause, _ in ways[at])
        best: dict[int, tuple[float, Clause | None]] = {len(phrase): (0, None)}
        for at in reversed(ways):
            onward = (
                (cost + best[c.span.stop][0], c) for c, cost in ways[at] if c.span.stop in best
            )
            with suppress(ValueError):
                best[at] = min(onward, key=lambda way: way[0])
        clauses, at = [], 0
        while clause := best[at][1]:
            clauses.append(clause)
            at = clause.span.stop
        return Parsed(phrase, tuple(clauses), best[0][0])

    def _clauses_at(
        self, phrase: Phrase, at: int, found: list[Found]
    ) -> Iterator[tuple[Clause, float]]:
        """Unread words begin and end at punctuation. Wordings may follow each other without."""
        parted = phrase.breaks(at)
        for wording, end, parts in found:
            clause = Clause(_MEANINGS[wording], range(at, end), parts)
            if self._may_stand(phrase, clause) and (parted or _may_run_on(phrase, clause)):
                yield clause, 0.4 * (clause.meaning in _LAST_RESORTS)
        if parted:
            end = phrase.clause_end(at, len(phrase))
            yield Clause(None, range(at, end)), end - at
        begun = (f for f in found if _MEANINGS[f.wording] is Meaning.ORDER)
        if (order := next(begun, None)) and not phrase.breaks(order.end):
            end = phrase.clause_end(order.end, _LONGEST_TAIL)
            if phrase.breaks(end):
                yield Clause(None, range(at, end), order.parts), end - at - 0.5

    def _may_stand(self, phrase: Phrase, clause: Clause) -> bool:
        start, end = clause.span.start, clause.span.stop
        match clause.meaning:
            case Meaning.UNFILLED:
                return end == len(phrase)
            case Meaning.UNKNOWN_DSU:
                marked = {*":=\t"} & {*phrase.gaps[start + 1]}
                return bool(marked) or phrase.words[start] == "dsu"
            case Meaning.STRANGER:
                words = phrase.words[start:end]
                formal = any(w.upper() in KINDS or w in ("defend", "reserve") for w in words)
                formal |= ":" in "".join(phrase.gaps[start + 1 : end])
                known = map(fold, self.names.parent)
                typed = fold(clause.parts["stranger"])
                return formal or bool(get_close_matches(typed[:40], known, 1, 0.75))
        return True


def _may_run_on(phrase: Phrase, clause: Clause) -> bool:
    """Whether a clause can follow another with no punctuation, and not be a part of it."""
    start = clause.span.start
    if phrase.words[start] in ("if", "when"):
        return phrase.words[start - 1] in ("and", "but")
    is_name = clause.meaning in (Meaning.UNFILLED, Meaning.UNKNOWN_DSU)
    return is_name or (clause.meaning not in _LAST_RESORTS and "just night" not in clause.parts)
