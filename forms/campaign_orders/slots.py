"""The parts of a wording that depend on the game: names, sectors, numbers and dates."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from typing import Any, NamedTuple

from campaign.order_kinds import KINDS
from campaign.units import ARMS, DEF, MOB
from forms.campaign_orders.dates import dates_at
from forms.campaign_orders.wordings import POSTURES, TERMS
from forms.text.courtesies import persons_at
from forms.text.names import LONGEST_NAME, NameIndex
from forms.text.patterns import Wordings
from forms.text.tokens import Phrase, key_of, word_set

COMPASS = word_set("north south east west")

_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
_ORDINALS = "- first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_COUNTS = {word: count for count, word in enumerate(_NUMBERS.split())}
_RANKS = {word: rank for rank, word in enumerate(_ORDINALS.split())}
_TO_SECTOR = word_set(
    "to into on onto at in the enemy sector towards toward against and then plot via through from "
    "for position positions soviet soviets russians german germans"
)
# What a form may say of a regiment in brackets, beside its numbers.
FACTS = word_set("foot motorized armor tanks fapo fatigue sp of") | {*ARMS}
_ARROW = re.compile(r"[-=]>|[→➡⇒]")
_MOST_LISTED = 12

Values = Iterator[tuple[Any, int]]


class Name(NamedTuple):
    typed: str
    words: tuple[str, ...]


class Step(NamedTuple):
    """A sector or a point of the compass, and "from" or "via" if one of them leads it in."""

    to: str
    link: str = ""


class Order(NamedTuple):
    """An order as typed. Its `steps` become a plot once the division's sector is known."""

    kind: str
    posture: str = ""
    steps: tuple[Step, ...] = ()


def order_in(parts: Mapping[str, Any]) -> Order:
    kind = next((code for code in KINDS if code in parts), MOB)
    posture = next((code for code in POSTURES if code in parts), "") if kind == DEF else ""
    steps = parts.get("plot") or parts.get("heading for") or ()
    return Order(kind, posture, (Step(parts["sector"]),) if "sector" in parts else steps)


class Slots:
    def __init__(self, names: NameIndex, table: Wordings) -> None:
        self._names, self._own_words = names, table.words
        setting = names.view.setting
        sides = [name for side, each in setting.sides.items() for name in (side, each.name)]
        titles = (setting.name, "Konrad", "Operation Konrad")
        self._slots: dict[str, Callable[[Phrase, int], Values]] = {
            **dict.fromkeys(("regiments", "excepted", "model", "carrier"), self._regiments),
            "named": partial(self._regiments, whole=True),
            "DSU": self._dsu,
            "any DSU": partial(self._dsu, labelled=True),
            **dict.fromkeys(("sector", "origin"), self._sector),
            "way": _way,
            "plot": self._plot,
            "heading for": self._heading_for,
            "exception": self._exception,
            **dict.fromkeys(("number", "total"), _number),
            "count": _count,
            "ordinal": _ordinal,
            "date": partial(dates_at, view=names.view),
            "side": partial(_one_of, {*map(key_of, sides)}),
            "campaign": partial(_one_of, {*map(key_of, titles)}),
            "person": self._person,
            "stranger": self._stranger,
        }

    def at(self, phrase: Phrase, slot: str, at: int) -> list[tuple[Any, int]]:
        return list(self._slots[slot](phrase, at))

    def regiment_at(self, phrase: Phrase, at: int, *, whole: bool) -> Iterator[tuple[Name, int]]:
        """Each way to read a regiment's name here, the longest first. It may hold full stops."""
        if not self._names.regiments_of("").may_start(phrase.word(at)):
            return
        limit = at + 1
        while limit < min(len(phrase), at + LONGEST_NAME) and (
            not phrase.breaks(limit) or phrase.gaps[limit] == ". "
        ):
            limit += 1
        for end in range(min(limit, len(phrase)), at, -1):
            words = phrase.words[at:end]
            match = self._names.regiment(words, "")
            numbered = words[0].isdecimal() and len(words[0]) > 2
            partial = (numbered or not whole) and not self._own_words.issuperset(words)
            if match.exact or (match.ids and partial):
                yield Name(phrase.typed(at, end), tuple(words)), end

    def _regiments(self, phrase: Phrase, at: int, *, whole: bool = False) -> Values:
        listed: tuple[Name, ...] = ()
        while len(listed) < _MOST_LISTED:
            found = list(self.regiment_at(phrase, at, whole=whole))
            for name, end in found:
                yield (*listed, name), self._after_bracket(phrase, end, name)
            if not found:
                return
            listed, at = (*listed, found[0][0]), self._after_bracket(phrase, *found[0][::-1])
            gap = phrase.gaps[at].strip(" *_)]")
            if gap not in ("", ",", "&", "+", "/"):
                return
            joined = bool(gap) or phrase.word(at) == "and"
            if not joined and listed[-1].typed.isdecimal() and len(listed[-1].typed) < 3:
                return  # "5) Germania" is a numbered line, and no list of Pz5 and Germania.
            whole = whole or not joined
            at += phrase.word(at) == "and"

    def _after_bracket(self, phrase: Phrase, at: int, name: Name) -> int:
        """Passes over "(44 armour, 2 FAPO)", or the regiment's other name."""
        if {*"(["} & {*phrase.gaps[at]}:
            ends = range(at + 1, min(len(phrase), at + 3 * LONGEST_NAME) + 1)
            end = next((end for end in ends if {*")]"} & {*phrase.gaps[end]}), at)
            inside, find = phrase.words[at:end], self._names.regiment
            if all(word.isdecimal() or word in FACTS for word in inside):
                return end
            if find(inside, "").only in find(name.words, "").ids:
                return end
        return at

    def _dsu(self, phrase: Phrase, at: int, *, labelled: bool = False) -> Values:
        if not self._names.dsus.may_start(phrase.words[at]):
            return
        limit = phrase.clause_end(at, LONGEST_NAME)
        if phrase.gaps[limit] == ". " and phrase.word(limit - 1).isdecimal():  # "96. Infantry"
            limit = phrase.clause_end(limit, LONGEST_NAME)
        for end in range(limit, at, -1):
            words = phrase.words[at:end]
            match = self._names.division(words)
            # Without a label, a few letters or a bare number are too easily something else.
            telling = len(phrase.typed(at, end)) > 2 and not self._own_words.issuperset(words)
            # So is a name such as Night, which must not take the first word of "Night attack".
            whole = match.exact and (phrase.breaks(end) or not self._own_words.issuperset(words))
            if match.only and (whole or labelled or telling):
                yield match.only, end

    def _sector(self, phrase: Phrase, at: int) -> Values:
        """A sector, which may be followed by its other name, as in "C2 (Tata)"."""
        sectors = self._names.sectors
        if spot := sectors.at(phrase, at + (phrase.word(at) == "sector")):
            again = sectors.at(phrase, spot.end)
            same = again and again.sector == spot.sector and again.by_name != spot.by_name
            end = again.end if again and same and not phrase.stops(spot.end) else spot.end
            yield spot.sector, end
            if phrase.word(end) == "sector":
                yield spot.sector, end + 1

    def _plot(self, phrase: Phrase, at: int) -> Values:
        steps: tuple[Step, ...] = ()
        while len(steps) < _MOST_LISTED:
            start = phrase.skip(at, _TO_SECTOR)
            links, gaps = phrase.words[at:start], "".join(phrase.gaps[at : start + 1])
            found = list(self._sector(phrase, start)) or list(_way(phrase, start))
            # "C2/C1", "C2 and C1" and "C2 (C1)" are no path.
            choice = {*";/(&+"} & {*gaps} or ("and" in links and "then" not in links)
            aside = found and steps and (found[0][0] in COMPASS) != (steps[-1].to in COMPASS)
            if not found or (
                steps and (phrase.stops(at) or (choice and not aside and "from" not in links))
            ):
                return
            link = "from" if "from" in links else "via" if {"via", "through"} & {*links} else ""
            steps, at = (*steps, Step(found[0][0], link)), found[-1][1]
            yield from ((steps, end) for _, end in found)

    def _heading_for(self, phrase: Phrase, at: int) -> Values:
        if phrase.words[at] == "to" or _ARROW.search(phrase.gaps[at]):
            yield from self._plot(phrase, at)

    def _exception(self, phrase: Phrase, at: int) -> Values:
        for found in _order_alone().at(phrase, at, partial(self.at, phrase)):
            if "dark" not in found.parts and "strategic" not in found.parts:
                yield order_in(found.parts), found.end

    def _person(self, phrase: Phrase, at: int) -> Values:
        for typed, end in persons_at(phrase, at):
            if not any(self._is_known(phrase, word) for word in range(at, end)):
                yield typed, end

    def _stranger(self, phrase: Phrase, at: int) -> Values:
        for end in range(at + 1, phrase.clause_end(at, LONGEST_NAME // 2) + 1):
            word = phrase.words[end - 1]
            if word in self._own_words and (end == at + 1 or word != "division"):
                return
            yield phrase.typed(at, end), end

    def _is_known(self, phrase: Phrase, at: int) -> bool:
        named = any(self.regiment_at(phrase, at, whole=True))
        return named or bool(self._names.sectors.at(phrase, at))


@cache
def _order_alone() -> Wordings:
    return Wordings(["<order>"], TERMS)


def _way(phrase: Phrase, at: int) -> Values:
    if (word := phrase.word(at).removesuffix("wards").removesuffix("ward")) in COMPASS:
        yield word, at + 1


def _number(phrase: Phrase, at: int) -> Values:
    word = phrase.words[at]
    if word in _COUNTS or (word.isdecimal() and len(word) < 7):
        yield _COUNTS[word] if word in _COUNTS else int(word), at + 1


def _count(phrase: Phrase, at: int) -> Values:
    yield from _number(phrase, at)
    if times := re.fullmatch(r"x(\d\d?)|(\d\d?)x|an", phrase.words[at]):
        yield int(times[1] or times[2] or 1), at + 1


def _ordinal(phrase: Phrase, at: int) -> Values:
    if phrase.words[at] in _RANKS:
        yield _RANKS[phrase.words[at]], at + 1
    elif phrase.words[at].isdecimal() and not phrase.typed(at, at + 1).isdecimal():  # "4th"
        yield from _number(phrase, at)


def _one_of(keys: set[str], phrase: Phrase, at: int) -> Values:
    if any(key.startswith(phrase.words[at]) for key in keys):
        for end in range(at + 1, min(len(phrase), at + 2 * LONGEST_NAME) + 1):
            if "".join(phrase.words[at:end]) in keys:
                yield True, end
