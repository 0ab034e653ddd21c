"""What unread words name in a hex game, for the one rule on whether to ask about them."""

from forms.hex_orders import syntax as known
from forms.hex_orders.lexicon import Lexicon
from forms.text.leftovers import Mentions, doubt_about, is_like
from forms.text.tokens import Phrase, word_set

_PARTS = frozenset(word for said in (*known.MISSIONS, *known.WAYS) for word in said) | known.VIA
_ACTIONS = known.VERB_STARTS | word_set("bomb advance retreat withdraw hold defend send go take")
_ORDER_WORDS = _ACTIONS | _PARTS - known.FILLERS - known.TO_HEX - word_set("by")


def is_in_doubt(lexicon: Lexicon, phrase: Phrase, span: range, *, beside: bool = False) -> bool:
    units: list[int] = []
    places = []
    for at in span:
        place = lexicon.hex_at(phrase, at)
        if place and lexicon.is_on_map(place.id):
            places.append(at)
        unit = next(lexicon.units_at(phrase, at), None)
        # An id such as "battle" or "amsterdam" is an everyday word too, except at the start.
        if unit and unit.id in lexicon.own:
            everyday = unit.end == at + 1 and phrase.words[at].isalpha()
            units += range(at, unit.end) if at == span.start or not everyday else ()
    words = phrase.words
    orders = [at for at in span if words[at] in _ORDER_WORDS or is_like(words[at], _ACTIONS)]
    places = [at for at in places if at not in units]
    return bool(doubt_about(phrase, span, Mentions(units, places, orders), beside=beside))


def is_remark(lexicon: Lexicon, phrase: Phrase, start: int, end: int) -> bool:
    """Whether the words after an order are set off from it, and cannot be meant to change it."""
    if {*phrase.words[start:end]} <= {"please", "thanks", "thank", "you"}:
        return True
    set_off = any(mark in phrase.gaps[start] for mark in "(–—-")
    return set_off and not is_in_doubt(lexicon, phrase, range(start, end), beside=True)
