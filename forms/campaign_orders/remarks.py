"""Whether the words after an order are a harmless remark, or might change the order."""

from difflib import get_close_matches

from campaign.kernel.refusal import Fault
from campaign.kernel.words import shortened, suggestion
from campaign.units import DEF, MOB
from forms.campaign_orders import vocabulary as known
from forms.campaign_orders.clauses import RETREAT_WORDS, TOPIC_WORDS
from forms.campaign_orders.order_words import Order
from forms.campaign_orders.roll import NameIndex
from forms.text.tokens import Phrase

HOW_TO_ORDER = "Write MOB with a sector, DEF FORW, DEF REAR or RES"

_DOUBTS = known.HEDGES | known.OTHER_DAYS | known.SECOND_THOUGHTS | {"or"}
_LONGEST_CLAUSE = 1000


def casts_doubt(roll: NameIndex, phrase: Phrase, order: Order, start: int, end: int) -> bool:
    """Whether the words from `start` to `end`, which follow an order, leave it in doubt."""
    if "?" in phrase.gaps[start]:
        return True
    # A retreat has a condition by its nature, so there one says nothing about the order.
    retreats = not RETREAT_WORDS.isdisjoint(phrase.words[start:end])
    at = start
    while at < end:
        stop = min(end, phrase.clause_end(at, _LONGEST_CLAUSE))
        words = phrase.words[at:stop]
        if known.CODES.intersection(words) or words[0] == "or":
            return True
        if not retreats and known.CONDITIONS.intersection(words):
            return True
        if TOPIC_WORDS.isdisjoint(words):
            conditional = known.CONDITIONS.intersection(words)
            if not conditional and _changes_order(roll, phrase, order, at, stop):
                return True
        elif words[0] in known.POSTURES or _trails_off(roll, phrase, order, at):
            return True
        at = stop
    return False


def doubt_fault(
    roll: NameIndex, who: str, typed: str, order: Order, rest: str, place: str
) -> Fault:
    """The fault of an order that is followed by `rest`, which leaves it in doubt."""
    fix = "Give one order with no conditions, and put anything else in the notes"
    if order.kind == MOB and not order.plot:
        fix = suggestion(rest, roll.sectors.towns, 0) or "Name the sector, as in “MOB C2”"
    elif order.kind == DEF and not order.posture:
        fix = "Write DEF FORW or DEF REAR, and put anything else in the notes"
    return Fault(f"The order for {who}, “{shortened(typed)}”, is not clear", "K3.1", place, fix)


def is_courtesy(words: list[str]) -> bool:
    return known.COURTESIES.issuperset(words)


def _changes_order(roll: NameIndex, phrase: Phrase, order: Order, start: int, end: int) -> bool:
    words = phrase.words[start:end]
    if is_courtesy(words):
        return False
    if not phrase.breaks(start) or _DOUBTS.intersection(words) or {*words} <= known.NEGATIONS:
        return True
    first = phrase.word(phrase.skip(start, frozenset({"then", "and", "but"})))
    if known.ORDER_WORDS.get(first, order.kind) != order.kind or first in known.POSTURES:
        return True
    if order.kind == DEF and not order.posture and any(map(_is_like_posture, words[:6])):
        return True
    span = range(start, end if order.kind == MOB else start + 1)
    spots = (roll.sectors.at(phrase, at) for at in span)
    return any(spot and spot.sector not in order.plot for spot in spots)


def _trails_off(roll: NameIndex, phrase: Phrase, order: Order, at: int) -> bool:
    """Whether a note begins with what may be the end of the order, as in "DEF raer retreat"."""
    if order.kind == DEF:
        return not order.posture and _is_like_posture(phrase.word(at))
    return roll.sectors.at(phrase, at + (phrase.word(at) == "and")) is not None


def _is_like_posture(word: str) -> bool:
    if word in known.COMMON:
        return False
    near = get_close_matches(word[:20], known.POSTURES, 1, 0.75)
    return bool(near) or word in ("back", "behind", "depth")
