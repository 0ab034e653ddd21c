"""The names that a form of one game may use: its pieces, its places and its title's verbs."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from forms.hex_orders.syntax import VERB_STARTS, WORDINGS, glossary, special_wordings
from forms.text.names import LONGEST_NAME, Match, UnitNames
from forms.text.tokens import Phrase, key_of
from scenarios.europa.model.basics import SIDES
from scenarios.europa.ship_view import ShipView
from scenarios.europa.view import AirView, HexView, UnitView

_SHORTEST_START = 3  # letters
_TWO_LETTERS = str.maketrans({"å": "aa", "ø": "oe", "æ": "ae", "ö": "oe", "ä": "ae", "ü": "ue"})
EITHER = "|"


class Found(NamedTuple):
    """What some words name, and the index of the word after them."""

    id: str
    end: int


class Lexicon:
    """A whole id or name finds any unit. A part of one finds only the sender's own."""

    def __init__(self, view: HexView) -> None:
        self.view = view
        pieces: list[UnitView | AirView | ShipView] = [
            *view.units.values(),
            *view.air.values(),
            *view.ships.values(),
        ]
        side = view.audience if view.audience in SIDES else view.awaited
        self.own = {piece.id: piece.name for piece in pieces if side in (None, piece.side)}
        self.own |= {name: name for name, parts in view.battalions.items() if parts[0] in self.own}
        self._own_names = UnitNames(self.own.items())
        self._all_names = UnitNames((piece.id, piece.name) for piece in pieces)
        self.wordings = WORDINGS | (special := special_wordings(view.game))
        self.specials = glossary({verb: verb for verb in special})
        self.verb_starts = VERB_STARTS | {said[0] for said in self.specials}
        self._map = hexmap = view.scenario.map
        places = [(place.name, place.hex) for place in hexmap.places]
        places += [(name, name) for name in view.game.boxes]
        self.towns = [name for name, _ in places]
        spellings = [(said, at) for name, at in places for said in _spellings(name)]
        hexes = defaultdict(set)
        for said, at in spellings:
            hexes[key_of(said)].add(at)
        self._towns = {key: EITHER.join(sorted(at)) for key, at in hexes.items() if key}
        self._town_starts = {Phrase(said).word(0) for said, _ in spellings} | {*self._towns}
        names = [sheet.name for sheet in hexmap.sheets] or [hexmap.sheet]
        self._sheets = {key_of(name): name for name in names if name}
        sheets = "|".join(map(re.escape, self._sheets))
        self._number = re.compile(rf"({sheets})??([0-9]{{3,4}})")
        self.example = next(iter(hexmap.place_at), "0822") if hexmap.sheets else "0822"

    def units_at(self, phrase: Phrase, start: int) -> Iterator[Found]:
        """The units whose whole id or name starts at a word, the longest first."""
        if start < len(phrase) and self._starts_a_name(phrase.words[start]):
            for end in range(min(len(phrase), start + LONGEST_NAME), start, -1):
                words = phrase.words[start:end]
                unit = self._own_names.exactly(words).only or self._all_names.exactly(words).only
                if unit and not any("," in gap for gap in phrase.gaps[start + 1 : end]):
                    yield Found(unit, end)

    def _starts_a_name(self, word: str) -> bool:
        return self._all_names.any_starts(word) or self._own_names.any_starts(word)

    def units_like(self, words: Sequence[str]) -> Match:
        key = "".join(words)
        if len(key) < _SHORTEST_START and not any(map(str.isdecimal, key)):
            return Match()
        match, holding = self._own_names.find(words), self._own_names.holding(words)
        return holding if holding.ids and not match.only else match

    def hex_at(self, phrase: Phrase, start: int) -> Found | None:
        """`0822`, `822`, `16A:0822`, a town or a box. A number is given even if it is off the map,
        and one that several sheets have gives them all, with `EITHER` between."""
        at = start + (phrase.word(start) == "hex")
        sheet = self._sheets.get(phrase.word(at), "")
        at += bool(sheet)
        if number := self._number.fullmatch(phrase.word(at)):
            sheet, digits = self._sheets.get(number[1], sheet), number[2].zfill(4)
            typed = f"{sheet}:{digits}" if sheet and self._map.sheets else digits
            return Found(EITHER.join(self._map.hexes_called(typed)) or typed, at + 1)
        if phrase.word(start) in self._town_starts:
            for end in range(min(len(phrase), start + LONGEST_NAME), start, -1):
                if town := self._towns.get("".join(phrase.words[start:end])):
                    return Found(town, end)
        return None

    def is_on_map(self, at: str) -> bool:
        return at.partition(EITHER)[0] in self._map.terrain_at

    def special_at(self, phrase: Phrase, start: int) -> Found | None:
        """The longest verb of this game's own that starts at a word."""
        for said in sorted(self.specials, key=len, reverse=True):
            if tuple(phrase.words[start : start + len(said)]) == said:
                return Found(self.specials[said], start + len(said))
        return None


def _spellings(name: str) -> set[str]:
    return {name, name.casefold().replace("æ", "ae"), name.casefold().translate(_TWO_LETTERS)}
