"""The names that a form of one game may use: its units, hexes and towns."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from forms.names import LONGEST_NAME, Match, UnitNames
from forms.phrase import Phrase, key_of
from scenarios.europa.model.basics import SIDES
from scenarios.europa.view import AirView, HexView, UnitView

_SHORTEST_START = 3  # letters


class Found(NamedTuple):
    """What some words name, and the index of the word after them."""

    id: str
    end: int


class Lexicon:
    """A whole id or name finds any unit. A part of one finds only the sender's own."""

    def __init__(self, view: HexView) -> None:
        self.view = view
        pieces: list[UnitView | AirView] = [*view.units.values(), *view.air.values()]
        side = view.audience if view.audience in SIDES else view.awaited
        self.own = {piece.id: piece.name for piece in pieces if side in (None, piece.side)}
        self._own_names = UnitNames(self.own.items())
        self._all_names = UnitNames((piece.id, piece.name) for piece in pieces)
        hexmap = view.scenario.map
        self.towns = [place.name for place in hexmap.places]
        hexes = defaultdict(set)
        for place in hexmap.places:
            hexes[key_of(place.name)].add(place.hex)
        self._towns = {key: min(at) for key, at in hexes.items() if key and len(at) == 1}
        self._town_starts = {Phrase(town).word(0) for town in self.towns} | {*self._towns}
        self._sheet = key_of(hexmap.sheet)
        self._number = re.compile(rf"(?:{re.escape(self._sheet)})??([0-9]{{3,4}})")

    def units_at(self, phrase: Phrase, start: int) -> Iterator[Found]:
        """The units whose whole id or name starts at a word, the longest first."""
        if start < len(phrase) and self._all_names.any_starts(phrase.words[start]):
            for end in range(min(len(phrase), start + LONGEST_NAME), start, -1):
                words = phrase.words[start:end]
                unit = self._own_names.exactly(words).only or self._all_names.exactly(words).only
                if unit and not any("," in gap for gap in phrase.gaps[start + 1 : end]):
                    yield Found(unit, end)

    def units_like(self, words: Sequence[str]) -> Match:
        key = "".join(words)
        if len(key) < _SHORTEST_START and not any(map(str.isdecimal, key)):
            return Match()
        match, holding = self._own_names.find(words), self._own_names.holding(words)
        return holding if holding.ids and not match.only else match

    def hex_at(self, phrase: Phrase, start: int) -> Found | None:
        """`0822`, `822`, `16A:0822` or a town. A number is given even if it is off the map."""
        at = start + (phrase.word(start) == "hex")
        at += bool(self._sheet) and phrase.word(at) == self._sheet
        if number := self._number.fullmatch(phrase.word(at)):
            return Found(number[1].zfill(4), at + 1)
        if phrase.word(start) in self._town_starts:
            for end in range(min(len(phrase), start + LONGEST_NAME), start, -1):
                if town := self._towns.get("".join(phrase.words[start:end])):
                    return Found(town, end)
        return None

    def is_on_map(self, at: str) -> bool:
        return at in self.view.scenario.map.terrain_at
