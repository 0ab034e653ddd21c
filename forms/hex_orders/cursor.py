"""A position in a line of words, and the reading of names and terms from there."""

import re
from collections.abc import Collection, Iterable

from campaign.kernel.words import listing, shortened
from forms.hex_orders.lexicon import EITHER, Lexicon
from forms.hex_orders.syntax import KEYWORDS, SUPPLIES, Glossary, Meaning
from forms.text.names import LONGEST_NAME
from forms.text.tokens import Phrase

_SENTENCE_END = re.compile(r"[;!?]|\.\s")
_LIST_MARK = re.compile(r"[,+&/]")
_O_FOR_NOUGHT = re.compile(r"(?<=\d)o(?=\d)", re.I)
_LONGEST_TERM = 3  # words
_MOST_LISTED = 8


class Misread(Exception):
    """What is wrong at the word `at`. If `typed` may be a slip for one of `known`, the fix is
    left to be worked out, as that is slow and most talk is misread too."""

    def __init__(
        self, at: int, text: str, fix: str = "", typed: str = "", known: Iterable[str] = ()
    ) -> None:
        super().__init__(text)
        self.at, self.text, self.fix, self.typed, self.known = at, text, fix, typed, known


class Cursor:
    """Each reader moves past what it finds, and stays put if it finds nothing."""

    def __init__(self, lexicon: Lexicon, phrase: Phrase) -> None:
        self.lexicon, self.phrase = lexicon, phrase
        self.at = 0

    @property
    def word(self) -> str:
        return self.phrase.word(self.at)

    @property
    def gap(self) -> str:
        """The punctuation before the word."""
        return self.phrase.gaps[self.at]

    @property
    def done(self) -> bool:
        return self.at >= len(self.phrase)

    @property
    def stopped(self) -> bool:
        return self.done or bool(_SENTENCE_END.search(self.gap))

    def sentence_end(self) -> int:
        ends = range(self.at + 1, len(self.phrase))
        return next((at for at in ends if _SENTENCE_END.search(self.phrase.gaps[at])), ends.stop)

    def take(self, words: Collection[str]) -> bool:
        found = self.word in words
        self.at += found
        return found

    def skip(self, words: Collection[str]) -> None:
        while self.take(words):
            pass

    def term(self, glossary: Glossary[Meaning], longest: int = _LONGEST_TERM) -> Meaning | None:
        for end in range(min(len(self.phrase), self.at + longest), self.at, -1):
            if (said := tuple(self.phrase.words[self.at : end])) in glossary:
                self.at = end
                return glossary[said]
        return None

    def supplies(self) -> int | None:
        """`3 supplies`, or `3 REs of supplies`."""
        fraction = (
            self.phrase.word(self.at + 1).isdecimal() and self.phrase.gaps[self.at + 1] in "./"
        )
        last = self.phrase.skip(self.at + 1 + fraction, frozenset({"re", "res", "of"}))
        if self.phrase.word(last) not in SUPPLIES or not re.fullmatch("[0-9]{1,4}", self.word):
            return None
        if fraction or (self.gap.endswith(("-", ".")) and not self.phrase.breaks(self.at)):
            raise Misread(self.at, "Supplies go by whole REs")
        count, self.at = int(self.word), last + 1
        return count

    def sees_supplies(self) -> bool:
        start = self.at
        found, self.at = self.supplies(), start
        return found is not None

    def sees_hex(self) -> bool:
        return self.lexicon.hex_at(self.phrase, self.at) is not None

    def sees_unit(self) -> bool:
        return any(self.lexicon.units_at(self.phrase, self.at))

    def hex(self) -> str:
        start = self.at
        found = self.lexicon.hex_at(self.phrase, start)
        if found is None:
            typed = self._name()
            text = f"“{typed}” is not a hex or a town" if typed else "A hex is missing"
            fix = f"Give the hex's number, such as {self.lexicon.example}"
            raise Misread(start, text, fix, typed, self.lexicon.towns)
        self.at = found.end
        if "(" in self.gap and (again := self.lexicon.hex_at(self.phrase, self.at)):
            if not (shared := {*again.id.split(EITHER)} & {*found.id.split(EITHER)}):
                both = shortened(self.phrase.typed(start, again.end))
                raise Misread(start, f"“{both}” names two hexes", "Keep the one that is meant")
            self.at = again.end
            return EITHER.join(sorted(shared))
        return found.id

    def hexes(self) -> list[str]:
        hexes = [self.hex()]
        while not self.stopped and self.lexicon.hex_at(self.phrase, self.at + (self.word == "and")):
            self.take({"and"})
            hexes.append(self.hex())
        return hexes

    def unit(self) -> str:
        if not self.sees_unit():
            self.take({"the"})
        for found in self.lexicon.units_at(self.phrase, self.at):
            if self._ends_name(found.end) or any(self.lexicon.units_at(self.phrase, found.end)):
                self.at = found.end
                return found.id
        typed, end = self._name(), self._name_end()
        match = self.lexicon.units_like(self.phrase.words[self.at : end])
        if match.only:
            self.at = end
            return match.only
        if match.ids:
            more = ["others"] if len(match.ids) > _MOST_LISTED else []
            fits = listing([*match.ids[:_MOST_LISTED], *more])
            raise Misread(self.at, f"“{typed}” fits {fits}", "Give the whole id")
        text = f"There is no unit “{typed}”" if typed else "A unit is missing"
        known = [*self.lexicon.own, *self.lexicon.own.values()]
        slip = _O_FOR_NOUGHT.sub("0", typed)
        raise Misread(self.at, text, "Give an id from the list of your forces", slip, known)

    def units(self) -> list[str]:
        units = [self.unit()]
        while self._lists_another():
            self.take({"and"})
            bracketed, unit = "(" in self.gap, self.unit()
            if not (bracketed and unit == units[-1]):  # As in "9pz (9th Panzer Division)".
                units.append(unit)
        return units

    def _lists_another(self) -> bool:
        if self.stopped:
            return False
        start = self.at
        marked = self.take({"and"}) or bool(_LIST_MARK.search(self.gap))
        if self.sees_supplies():
            listed = False
        elif not marked:
            listed = self.sees_unit() and not self.sees_hex()
        elif self.sees_hex():
            listed = self.sees_unit() or bool(self.lexicon.units_like([self.word]).ids)
        else:
            listed = self.sees_unit() or self.word not in KEYWORDS
        self.at = start
        return listed

    def _ends_name(self, at: int) -> bool:
        if self.phrase.breaks(at) or self.phrase.word(at) in KEYWORDS:
            return True
        return bool(_LIST_MARK.search(self.phrase.gaps[at]) or self.lexicon.hex_at(self.phrase, at))

    def _name_end(self) -> int:
        ends = range(self.at + 1, min(len(self.phrase), self.at + LONGEST_NAME))
        return next(filter(self._ends_name, ends), ends.stop)

    def _name(self) -> str:
        return shortened(self.phrase.typed(self.at, self._name_end()))
