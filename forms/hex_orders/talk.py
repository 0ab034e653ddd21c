"""Telling talk from words that were meant to give or change an order."""

from difflib import get_close_matches
from typing import NamedTuple

from forms.campaign_orders.vocabulary import CONDITIONS, HEDGES, PAST, SECOND_THOUGHTS
from forms.hex_orders import syntax as known
from forms.hex_orders.lexicon import Lexicon
from forms.text.tokens import Phrase, word_set

_TERMS = frozenset(
    word for said in (*known.MISSIONS, *known.WAYS, *known.WORKS) for word in said
) | (known.VIA | known.SUPPLIES | {"surprise", "advance"})
_GLUE = known.FILLERS | known.TO_HEX | known.WITH_UNITS | known.NONE | word_set("no not do dont")
_ACTIONS = known.VERB_STARTS | word_set(
    "bomb advance retreat withdraw hold defend send go take capture transfer escort patrol "
    "intercept flood exploit moving attacking"
)
_TAKING_BACK = word_set("cancel ignore scratch disregard undo delete skip forget")
_WHAT_IS_TAKEN_BACK = known.VERB_STARTS | word_set("that order orders line above last")
_DOUBTS = CONDITIONS | HEDGES | SECOND_THOUGHTS | word_set("or not no dont never next later only")
_HINDSIGHT = word_set("your my that was were had did")
_NEWS = PAST | word_set("your was were had did")
_IDIOMS = word_set("me you us of is was")  # "Drop me a line", "End of the month"
_SHORT = 5  # words


class _Mentions(NamedTuple):
    """The indexes at which the sender's units, hex numbers and towns are named."""

    units: list[int]
    numbers: list[int]
    towns: list[int]


def looks_like_order(lexicon: Lexicon, phrase: Phrase, start: int, end: int) -> bool:
    """Whether a sentence that does not read as an order was probably meant as one."""
    words = phrase.words[start:end]
    units, numbers, towns = _mentions(lexicon, phrase, start, end)
    places = numbers + towns
    if words[0] in known.VERB_STARTS or lexicon.special_at(phrase, start):
        return bool(units or places) or phrase.word(start + 1) not in _IDIOMS
    if _changes_another(phrase, start, end) or is_fragment(lexicon, phrase, start, end):
        return True
    sent = any(phrase.word(at - 2) in known.VERB_STARTS for at in numbers)
    if (units and numbers) or (sent and _HINDSIGHT.isdisjoint(words)):
        return True
    if not _NEWS.isdisjoint(words) and SECOND_THOUGHTS.isdisjoint(words):
        return False
    acts = [at for at in range(start, end) if phrase.words[at] in _ACTIONS]
    if acts and (units or places or ":" in phrase.gaps[acts[0]]):
        return True
    aimed = [at for at in places if phrase.word(at - 1) == "to" or "->" in phrase.gaps[at]]
    if start in units or (aimed and (units or numbers or len(words) <= _SHORT)):
        return True
    return bool(units or places) and any(map(_is_like_verb, words[:_SHORT]))


def is_fragment(lexicon: Lexicon, phrase: Phrase, start: int, end: int) -> bool:
    """Whether some words are only a piece of an order, such as "by rail" or "via 0821"."""
    at, telling = start, False
    while at < end:
        word = phrase.words[at]
        if unit := next(lexicon.units_at(phrase, at), None):
            at, telling = unit.end, telling or not lexicon.hex_at(phrase, at)
        elif (place := lexicon.hex_at(phrase, at)) and lexicon.is_on_map(place.id):
            at, telling = place.end, telling or phrase.word(place.end - 1).isdecimal()
        elif word in _TERMS or word in _GLUE:
            at, telling = at + 1, telling or (word in _TERMS and (word,) not in known.WORKS)
        else:
            return False
    return telling


def is_remark(lexicon: Lexicon, phrase: Phrase, start: int, end: int) -> bool:
    """Whether the words after an order are set off from it, and cannot be meant to change it."""
    words = phrase.words[start:end]
    if {*words} <= {"please", "thanks", "thank", "you"}:
        return True
    if not any(mark in phrase.gaps[start] for mark in "(–—-"):
        return False
    units, numbers, _ = _mentions(lexicon, phrase, start, end)
    changing = _DOUBTS | _TERMS | _TAKING_BACK | known.VERB_STARTS
    first_is_place = lexicon.hex_at(phrase, start) is not None
    return not (units or numbers or first_is_place) and changing.isdisjoint(words)


def _changes_another(phrase: Phrase, start: int, end: int) -> bool:
    """As "Cancel that" does to the order above it, and "If it fails:" to the one below."""
    words = phrase.words[start:end]
    opening = words[: _SHORT + 1]
    if not _TAKING_BACK.isdisjoint(words[:3]) and not _WHAT_IS_TAKEN_BACK.isdisjoint(opening):
        return True
    conditional = not {"if", "unless", "otherwise", "or", "else"}.isdisjoint(words[:2])
    leads_on = ":" in phrase.gaps[end] or "," in phrase.gaps[end] or len(words) == 1
    return conditional and (leads_on or words[0] == "only" or not _ACTIONS.isdisjoint(words))


def _mentions(lexicon: Lexicon, phrase: Phrase, start: int, end: int) -> _Mentions:
    found = _Mentions([], [], [])
    for at in range(start, end):
        place = lexicon.hex_at(phrase, at)
        if place and lexicon.is_on_map(place.id):
            (found.numbers if phrase.word(place.end - 1)[-1].isdecimal() else found.towns).append(
                at
            )
        unit = next(lexicon.units_at(phrase, at), None)
        if unit and unit.id in lexicon.own:
            # An id such as "battle" or "amsterdam" is an everyday word too.
            everyday = unit.end == at + 1 and phrase.words[at].isalpha()
            if not everyday or (at == start and (phrase.breaks(unit.end) or end - start <= 2)):
                found.units.append(at)
    return found


def _is_like_verb(word: str) -> bool:
    return len(word) > 3 and bool(get_close_matches(word[:20], known.WORDINGS, 1, 0.75))
