"""The words of a form that say whose it is, for which turn, and which phase comes next."""

import re
from typing import NamedTuple

from campaign.kernel.words import shortened
from forms.hex_orders.cursor import Cursor, Misread
from forms.hex_orders.syntax import PHASES, glossary
from forms.text.tokens import word_set
from scenarios.europa.model.basics import SIDES, Phase
from scenarios.europa.model.scenario import Scenario

_SIDES = glossary({"axis": "axis", "allied": "allied", "allies": "allied"})
_OTHER_NAMES: dict[str, Phase] = {
    "setup": "set-up",
    "deployment": "set-up",
    "reinforcements": "initial",
    "replacements": "initial",
    "moves": "movement",
    "air missions": "air",
    "attacks": "combat",
    "exploit": "exploitation",
}
_PHASES = {**PHASES, **glossary(_OTHER_NAMES)}
_FILLERS = word_set("here are is my our the for of orders order form side player phase subject")
_TURN = word_set("turn day")
_NUMBER = re.compile(r"(?:turn)?([0-9]{1,4})")
_ENDS_HEADING = re.compile(r"[:;(\t–—]|\s-|\.\s")
_LONGEST_TITLE = 20  # words


class Heading(NamedTuple):
    """`days` has the turn's number and that of the turn named, which ought to agree."""

    side: str = ""
    days: tuple[int, ...] = ()
    phase: Phase | None = None


class Headings:
    def __init__(self, scenario: Scenario) -> None:
        self._turns = glossary({turn.name: turn.day for turn in scenario.turns})
        self._sides = {**_SIDES, **glossary({scenario.terms.side_label(s): s for s in SIDES})}
        self._title = glossary({scenario.name: True})

    def read(self, cursor: Cursor) -> Heading | None:
        """The heading that a sentence opens with, or is."""
        start = end = cursor.at
        heading = found = Heading()
        while not cursor.done and (longer := self._extended(cursor, heading)) is not None:
            heading = longer
            if cursor.done or _ENDS_HEADING.search(cursor.gap):
                found, end = heading, cursor.at
            if cursor.at - start > 2 * _LONGEST_TITLE:
                break
        cursor.at = start
        if cursor.word in ("side", "turn") and not any(found):
            _check_unlabelled(cursor)
        cursor.at = end
        return found if end > start else None

    def _extended(self, cursor: Cursor, heading: Heading) -> Heading | None:
        if day := cursor.term(self._turns, _LONGEST_TITLE):
            return heading._replace(days=(*heading.days, day))
        if cursor.term(self._title, _LONGEST_TITLE):
            return heading
        if not heading.side and (side := cursor.term(self._sides)):
            return heading._replace(side=side)
        if not heading.phase and (phase := cursor.term(_PHASES)):
            return heading._replace(phase=phase)
        labelled = cursor.phrase.word(cursor.at - 1) in _TURN or cursor.word.startswith("turn")
        if labelled and (number := _NUMBER.fullmatch(cursor.word)):
            cursor.at += 1
            return heading._replace(days=(*heading.days, int(number[1])))
        return heading if cursor.take(_FILLERS) or cursor.take(_TURN) else None


def _check_unlabelled(cursor: Cursor) -> None:
    """Refuses a `Side:` or `Turn:` whose value is not understood."""
    phrase, start = cursor.phrase, cursor.at
    if start + 1 < len(phrase) and ":" in phrase.gaps[start + 1]:
        typed = shortened(phrase.typed(start + 1, len(phrase)))
        fix = "Write Axis or Allied" if cursor.word == "side" else "Give the turn's number"
        raise Misread(start + 1, f"There is no {cursor.word} “{typed}”", fix)
