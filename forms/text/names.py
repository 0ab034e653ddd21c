"""Telling which unit or sector is meant by what was typed."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from campaign.board import Board
from campaign.kernel.refusal import Fault
from campaign.kernel.words import listing, shortened, suggestion
from campaign.view import View
from forms.text.tokens import Phrase, key_of, word_set

LONGEST_NAME = 8  # words

_MOST_LISTED = 8
_UNIT_WORDS = word_set("the rsu rcu regiment regt rgt reg division div dsu brigade battalion")
_ARM_WORDS = word_set("ir gr inf infantry gren grenadier grenadiers gds guards rifle rifles")
_NUMBER = re.compile(r"\d+")
_SECTOR = re.compile(r"([a-z]{1,2})0*(\d{1,3})")
_CYRILLIC_TWINS = str.maketrans("авсенкм", "abcehkm")


class Match(NamedTuple):
    """The ids that fit. `exact` is for a whole id or name, as against a part of one."""

    ids: tuple[str, ...] = ()
    exact: bool = False

    @property
    def only(self) -> str:
        return self.ids[0] if len(self.ids) == 1 else ""


class UnitNames:
    """Finds units by id, by name, by the start of either, or by their number, in that order."""

    def __init__(self, units: Iterable[tuple[str, str]]) -> None:
        self._ids: defaultdict[str, list[str]] = defaultdict(list)
        self._names: defaultdict[str, list[str]] = defaultdict(list)
        self._numbers: defaultdict[str, list[str]] = defaultdict(list)
        self._words: defaultdict[str, dict[str, None]] = defaultdict(dict)
        for unit, name in units:
            self._ids[key_of(unit)].append(unit)
            self._names[key_of(name)].append(unit)
            for word in Phrase(f"{unit} {name}").words:
                self._words[word][unit] = None
            for number in {*_NUMBER.findall(f"{unit} {name}")}:
                self._numbers[number].append(unit)
        self._keys = sorted({*self._ids, *self._names})

    def exactly(self, words: Sequence[str]) -> Match:
        key = "".join(words)
        ids = (self._ids.get(key) or self._names.get(key) or []) if key else []
        if len(ids) > 1:  # Such as 1/5 and 15, which differ only in their punctuation.
            ids = [unit for unit in ids if Phrase(unit).words == list(words)] or ids
        return Match(tuple(ids), exact=bool(ids))

    def find(self, words: Sequence[str]) -> Match:
        bare = [word for word in words if word not in _UNIT_WORDS]
        if not bare:
            return self.exactly(words)
        for match in (self.exactly(words), self.exactly(bare)):
            if match.ids:
                return match
        ids = self._starting("".join(words)) or self._starting("".join(bare))
        if len(bare) == 1:
            ids += self._numbers.get(bare[0], [])
        elif not ids:  # Such as "5th SS Wiking", which mixes the name and the id.
            number = [word for word in bare if word not in _ARM_WORDS]
            # "IR 283" and "217th Guards" need no more than their number, if it is a long one.
            by_number = self._numbers.get(number[0], []) if len(number) == 1 else []
            ids = [*self.holding(bare).ids] or by_number * (len("".join(number)) > 2)
        return Match(tuple(dict.fromkeys(ids)))

    def holding(self, words: Sequence[str]) -> Match:
        """The units that have every one of these words in their id or name."""
        fewest, *others = sorted((self._words.get(word, {}) for word in words), key=len) or [{}]
        return Match(tuple(unit for unit in fewest if all(unit in other for other in others)))

    def any_starts(self, word: str) -> bool:
        at = bisect_left(self._keys, word)
        return at < len(self._keys) and self._keys[at].startswith(word)

    def may_start(self, word: str) -> bool:
        """Whether any way of naming a unit can begin with a word."""
        known = any(word in each for each in (_UNIT_WORDS, _ARM_WORDS, self._words, self._numbers))
        return known or self.any_starts(word)

    def _starting(self, start: str) -> list[str]:
        keys = self._keys[
            bisect_left(self._keys, start) : bisect_left(self._keys, start + "\uffff")
        ]
        return [unit for key in keys for unit in self._ids.get(key, []) + self._names.get(key, [])]


class Spot(NamedTuple):
    """A sector found in a phrase, and the index of the word after it."""

    sector: str
    end: int
    by_name: bool


class SectorNames:
    """Finds sectors written as `C2`, `c-2` or their town's name."""

    def __init__(self, board: Board) -> None:
        towns = defaultdict(list)
        for sector in board.sectors.values():
            # A sector named "Tata / Baj" answers to either.
            for name in {sector.name, *re.split(r"[/,(]", sector.name)}:
                towns[key_of(name)].append(sector.id)
        self._towns = {key: ids[0] for key, ids in towns.items() if key and len({*ids}) == 1}
        self._wide = board.columns > 26
        self.towns = [sector.name for sector in board.sectors.values() if sector.name]

    def at(self, phrase: Phrase, start: int) -> Spot | None:
        """The sector that starts at a word. An id is given even if it is off the map."""
        for end in range(phrase.clause_end(start, 4), start, -1):
            if town := self._towns.get("".join(phrase.words[start:end])):
                return Spot(town, end, by_name=True)
        word, end = phrase.word(start).translate(_CYRILLIC_TWINS), start + 1
        if len(word) == 1 and word.isalpha() and phrase.word(end).isdecimal():
            word, end = word + phrase.word(end), end + 1
        match = _SECTOR.fullmatch(word)
        if match and (self._wide or len(match[1]) == 1):
            return Spot(f"{match[1].upper()}{int(match[2])}", end, by_name=False)
        return None


class NameIndex:
    """A view's DSUs, regiments and sectors. Nothing outside the view is matched or suggested."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.parent = {rsu.id: dsu.id for dsu in view.dsus.values() for rsu in dsu.rsus}
        self.sectors = SectorNames(view.setting.board)
        self.dsus = UnitNames((dsu.id, dsu.name) for dsu in view.dsus.values())
        self.regiments_of = cache(self._regiments_of)

    def regiment(self, words: Sequence[str], dsu: str) -> Match:
        """The regiment that words name in a DSU's block, or anywhere if `dsu` is empty."""
        own = self.regiments_of(dsu).find(words)
        if own.exact:
            return own
        if (anywhere := self.regiments_of("").exactly(words)).ids:
            return anywhere
        if self.dsus.exactly(words).ids:
            return Match()
        return own

    def division(self, words: Sequence[str]) -> Match:
        match = self.dsus.find(words)
        if not match.exact and self.regiments_of("").exactly(words).ids:
            return Match()
        return match

    def regiment_ids(self, dsu: str) -> list[str]:
        return [rsu.id for rsu in self.view.dsus[dsu].live] if dsu else list(self.parent)

    def regiment_fault(self, typed: str, match: Match, dsu: str, place: str) -> Fault:
        """Why a name is not that of one of the DSU's regiments."""
        if match.only:
            owner = self.parent[match.only]
            text = f"{match.only} belongs to {owner}, not to {dsu}"
            return Fault(text, "K3", place, f"Give its order under the DSU {owner}")
        if match.ids:
            return _fits_several(typed, match, "regiment", place)
        text = f"{dsu} has no" if dsu else "There is no"
        fix = suggestion(typed, self.regiment_ids(dsu)) or "Copy its name from today's order form"
        return Fault(f"{text} regiment “{shortened(typed)}”", "K3", place, fix)

    def division_fault(self, typed: str, match: Match, place: str) -> Fault:
        if match.ids:
            return _fits_several(typed, match, "DSU", place)
        names = [name for dsu in self.view.dsus.values() for name in (dsu.id, dsu.name) if name]
        fix = suggestion(typed, names, 0) or suggestion(typed, self.view.dsus)
        fix = fix or "Copy its name from today's order form"
        return Fault(f"There is no DSU “{shortened(typed)}” to give orders to", "K3", place, fix)

    def _regiments_of(self, dsu: str) -> UnitNames:
        dsus = [self.view.dsus[dsu]] if dsu else self.view.dsus.values()
        return UnitNames((rsu.id, rsu.name) for each in dsus for rsu in each.rsus)


def _fits_several(typed: str, match: Match, what: str, place: str) -> Fault:
    text = f"“{shortened(typed)}” fits more than one {what}"
    return Fault(text, "K3", place, f"Write it in full: {listing(match.ids[:_MOST_LISTED], 'or')}")
