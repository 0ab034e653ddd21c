"""Regiments together with their order: `283 and 284 defend`, `RES: Westland`."""

from difflib import get_close_matches
from typing import NamedTuple

from campaign.kernel.words import fold
from forms.campaign_orders.order_words import Order, order_at, plot_at
from forms.campaign_orders.roll import NameIndex
from forms.campaign_orders.vocabulary import CODES, COMMON, ORDER_WORDS, PAST, POSTURES
from forms.text.names import LONGEST_NAME, Match
from forms.text.tokens import Phrase, word_set

_BEFORE_NAME = word_set("and then also please have let i we want put keep send the rsu rcu")
_BEFORE_ORDER = word_set(
    "will shall to is are goes go stays stay remains remain in into on as both all a the order "
    "orders does makes"
)
_AFTER_ORDER = word_set("with for by")
_FORMAL = CODES | {"defend", "reserve"}
_MOST_LISTED = 12
_LONGEST_UNKNOWN_NAME = 4
_LONGEST_BRACKET = 24


class Named(NamedTuple):
    typed: str
    match: Match
    end: int


class Statement(NamedTuple):
    regiments: tuple[Named, ...]
    order: Order
    end: int


class Grammar:
    """Finds statements in one phrase. `dsu` is the block's DSU, or "" if there is none yet."""

    def __init__(self, roll: NameIndex, phrase: Phrase, dsu: str) -> None:
        self._roll, self._phrase, self._dsu = roll, phrase, dsu

    def statement_at(self, at: int) -> Statement | None:
        start = self._phrase.skip(at, _BEFORE_NAME)
        return self._names_first(start) or self._order_first(start) or self._unknown_first(start)

    def lone_regiment(self, at: int) -> Named | None:
        """A regiment whose name is all that is left of the phrase, as on an unfilled form."""
        for named in self._names_at(at):
            if named.match.exact and self._after_bracket(named.end) == len(self._phrase):
                return named
        return None

    def _names_first(self, at: int) -> Statement | None:
        listed: list[Named] = []
        while len(listed) < _MOST_LISTED and (names := self._names_at(at)):
            for named in names:
                start = self._phrase.skip(self._after_bracket(named.end), _BEFORE_ORDER)
                if order := self._order_at(start, named):
                    numbered = named.typed.isdecimal()  # "284. defend"
                    if self._phrase.stops(named.end) and not (self._is_code(start) or numbered):
                        return None
                    return Statement((*listed, named), order, order.end)
            listed.append(names[0])
            if (following := self._next_in_list(names[0].end)) is None:
                break
            at = following
        return None

    def _order_first(self, at: int) -> Statement | None:
        phrase = self._phrase
        order = order_at(self._roll, phrase, at, self._dsu)
        # "Night attack, Germania as tank riders" is a note.
        if order is None or order.manner or phrase.stops(order.end):
            return None
        listed: list[Named] = []
        following: int | None = phrase.skip(order.end, _AFTER_ORDER)
        while following is not None and len(listed) < _MOST_LISTED:
            names = self._names_at(following)
            if not names or not names[0].match.exact:
                break
            listed.append(names[0])
            following = self._next_in_list(names[0].end)
        if not listed:
            return None
        end = listed[-1].end
        if phrase.word(end) in ORDER_WORDS and not {*",;."} & {*phrase.gaps[end]}:
            return None  # In "MOB C2 Germania DEF" the name belongs to what follows it.
        if not order.plot:
            plot, end = plot_at(self._roll, phrase, end, self._dsu)
            order = order._replace(plot=plot)
        return Statement(tuple(listed), order, end)

    def _unknown_first(self, at: int) -> Statement | None:
        """What has the shape of a statement, under a name that no regiment has."""
        phrase = self._phrase
        for end in range(at + 1, phrase.clause_end(at, _LONGEST_UNKNOWN_NAME) + 1):
            word = phrase.word(end - 1)
            if word in COMMON or word in PAST or word in ORDER_WORDS or word in POSTURES:
                return None
            if order := order_at(self._roll, phrase, end, self._dsu):
                typed = phrase.typed(at, end)
                formal = phrase.word(end) in _FORMAL or bool(order.plot or order.posture)
                if phrase.breaks(order.end) and (formal or self._is_misspelt(typed)):
                    return Statement((Named(typed, Match(), end),), order, order.end)
                return None
        return None

    def _names_at(self, at: int) -> list[Named]:
        """Every way to read a regiment's name from this word on, the longest first."""
        phrase = self._phrase
        names = []
        for end in range(self._name_limit(at), at, -1):
            match = self._roll.regiment(phrase.words[at:end], self._dsu)
            if match.ids:
                names.append(Named(phrase.typed(at, end), match, end))
        return names

    def _name_limit(self, at: int) -> int:
        # A name may hold full stops, as in "Pz. Rgt. 5".
        phrase, end = self._phrase, at + 1
        while end < min(len(phrase), at + LONGEST_NAME) and (
            not phrase.breaks(end) or phrase.gaps[end] == ". "
        ):
            end += 1
        return min(end, len(phrase))

    def _next_in_list(self, at: int) -> int | None:
        if self._phrase.word(at) == "and":
            return at + 1
        return at if self._phrase.gaps[at].strip(" *_") in ("", ",", "&", "+", "/") else None

    def _after_bracket(self, at: int) -> int:
        """Passes over a description of the regiment, such as "[44 armour, 2 FAPO]"."""
        phrase = self._phrase
        if not {*"(["} & {*phrase.gaps[at]}:
            return at
        for end in range(at + 1, min(len(phrase), at + _LONGEST_BRACKET) + 1):
            word = phrase.word(end - 1)
            if word in ORDER_WORDS or word in COMMON or word in POSTURES:
                break
            if {*")]"} & {*phrase.gaps[end]}:
                return end
        return at

    def _order_at(self, at: int, named: Named) -> Order | None:
        dsu = self._roll.parent.get(named.match.only, self._dsu)
        return order_at(self._roll, self._phrase, at, dsu)

    def _is_code(self, at: int) -> bool:
        return self._phrase.word(at) in CODES

    def _is_misspelt(self, typed: str) -> bool:
        known = map(fold, self._roll.regiment_ids(self._dsu))
        return bool(get_close_matches(fold(typed[:40]), known, 1, 0.75))
