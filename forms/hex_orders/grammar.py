"""One order, with its verb first or its units first."""

from contextlib import suppress
from typing import get_args

from campaign.kernel.words import listing, shortened
from forms.hex_orders import syntax as known
from forms.hex_orders.commands import Builder
from forms.hex_orders.cursor import Cursor, Misread
from forms.hex_orders.lexicon import Lexicon
from forms.hex_orders.map_sheets import settle
from forms.hex_orders.parts import PartReader, Parts
from forms.hex_orders.syntax import Glossary, glossary
from forms.hex_orders.unread import is_remark
from forms.text.names import LONGEST_NAME
from forms.text.tokens import word_set
from scenarios.europa.commands import Answer, Command, EndPhase, EndTurn, Instruct, Policy
from scenarios.europa.rules.agenda import choice_kinds

_POLICIES: Glossary[Policy] = glossary({policy: policy for policy in get_args(Policy)})
_JOINTS = word_set("and then")
_ANY_ORDER = "Begin with an order such as move or attack, or with # if it is only a comment"


class Grammar:
    def __init__(self, lexicon: Lexicon) -> None:
        self._view = view = lexicon.view
        self._wordings, self._specials = lexicon.wordings, set(lexicon.specials.values())
        self._kinds = glossary({kind: kind for kind in choice_kinds(view.game)})
        options = view.choice.options if view.choice else ()
        self._options = glossary(
            {option.label: option.id for option in options}
            | {option.id: option.id for option in options}
        )

    def order(self, cursor: Cursor) -> list[Command]:
        """Reads to the end of an order and of any remark on it, or raises `Misread`."""
        start = cursor.at
        special = cursor.lexicon.special_at(cursor.phrase, start)
        if special is None:
            return self._read(cursor, *self._opening(cursor), start)
        try:
            cursor.at = special.end
            return self._read(cursor, special.id, Parts(), start)
        except Misread as misread:
            # A title's verb may begin as one of the core's does.
            cursor.at = start
            with suppress(Misread):
                if verb := cursor.term(known.VERBS):
                    return self._read(cursor, verb, Parts(), start)
            raise misread

    def _read(self, cursor: Cursor, verb: str, parts: Parts, start: int) -> list[Command]:
        try:
            orders = self._rest(cursor, verb, parts, start)
            _check_ending(cursor)
        except Misread as misread:
            misread.fix = misread.fix or f"Write “{self._wordings[verb].pattern}”"
            raise
        return orders

    def _opening(self, cursor: Cursor) -> tuple[str, Parts]:
        start = cursor.at
        if verb := cursor.term(known.VERBS):
            return verb, Parts()
        try:
            units = cursor.units()
        except Misread as misread:
            if known.VERB_STARTS.isdisjoint(cursor.phrase.words[start : start + LONGEST_NAME]):
                raise _no_verb(cursor, start) from misread
            raise
        named = cursor.at
        cursor.take({"will", "to"})
        verb = cursor.term({**known.VERBS, **cursor.lexicon.specials}, LONGEST_NAME)
        if verb is None:
            cursor.at = named
            if cursor.word != "to" and "->" not in cursor.gap and "→" not in cursor.gap:
                raise _no_verb(cursor, named if not cursor.stopped else start)
        elif "units" not in self._wordings[verb].takes:
            raise Misread(start, "That order is not for a unit", self._wordings[verb].pattern)
        return verb or "move", Parts(units)

    def _rest(self, cursor: Cursor, verb: str, parts: Parts, start: int) -> list[Command]:
        match verb:
            case "answer":
                return [self._answer(cursor)]
            case "instruct":
                return [self._instruction(cursor)]
            case "end":
                return [_ending(cursor)]
        wording = self._wordings[verb]
        builder = Builder(self._view, verb, PartReader(cursor, wording, parts).read(), start)
        return [builder.special(wording)] if verb in self._specials else builder.build()

    def _answer(self, cursor: Cursor) -> Answer:
        cursor.take({"with", "at"})
        if cursor.take(known.NONE):
            return Answer()
        picks = [self._pick(cursor)]
        while not cursor.stopped and cursor.word != "then":
            cursor.take({"and"})
            picks.append(self._pick(cursor))
        return Answer(tuple(picks))

    def _pick(self, cursor: Cursor) -> str:
        """Whether it is one of the options is left to the referee."""
        start = cursor.at
        unit = next(cursor.lexicon.units_at(cursor.phrase, start), None)
        option = cursor.term(self._options, 2 * LONGEST_NAME)
        if option and not (unit and unit.end > cursor.at):
            return option
        cursor.at = start
        if cursor.sees_hex() and (not unit or self._offers_hexes):
            return settle(cursor.hex(), {*self._options.values()}.__contains__, start)
        if cursor.done:
            raise Misread(start, "The answer picks nothing")
        if unit or cursor.lexicon.units_like([cursor.word]).ids:
            return cursor.unit()
        cursor.at += 1
        return cursor.phrase.word(start)

    @property
    def _offers_hexes(self) -> bool:
        return any(pick in self._view.scenario.board.number for pick in self._options.values())

    def _instruction(self, cursor: Cursor) -> Instruct:
        cursor.take({"with", "for"})
        if (kind := cursor.term(self._kinds)) is None:
            text = f"There is no kind of choice “{shortened(cursor.word)}”"
            raise Misread(cursor.at, text, f"Use {listing(self._kinds.values(), 'or')}")
        if (policy := cursor.term(_POLICIES)) is None:
            text = f"The instruction does not say how to settle {kind}"
            raise Misread(cursor.at, text, f"Use {listing(_POLICIES.values(), 'or')}")
        return Instruct(kind, policy)


def _ending(cursor: Cursor) -> EndPhase | EndTurn:
    cursor.skip({"of", "the", "my", "this"})
    if cursor.take({"turn"}):
        return EndTurn()
    phase = cursor.term(known.PHASES)
    if not cursor.take({"phase"}) and phase is None:
        raise Misread(cursor.at, "The order does not say whether a phase or the turn ends")
    return EndPhase(phase)


def _no_verb(cursor: Cursor, at: int) -> Misread:
    cursor.at = at
    typed = shortened(cursor.phrase.typed(at, cursor.sentence_end()))
    text = f"“{typed}” looks like an order, but it is not understood"
    return Misread(at, text, _ANY_ORDER, cursor.word, cursor.lexicon.wordings)


def _check_ending(cursor: Cursor) -> None:
    """After an order comes the end of its sentence, a harmless remark or another order."""
    phrase = cursor.phrase
    if not cursor.stopped:
        end = cursor.sentence_end()
        if is_remark(cursor.lexicon, phrase, cursor.at, end):
            cursor.at = end
        elif cursor.word not in _JOINTS and not ("," in cursor.gap and _opens_order(cursor)):
            text = f"“{shortened(phrase.typed(cursor.at, end))}” after the order is not understood"
            raise Misread(cursor.at, text, "Give one plain order, and put any comment after a #")
    if "?" in cursor.gap:
        raise Misread(cursor.at - 1, "The order is a question", "Take out the question mark")


def _opens_order(cursor: Cursor) -> bool:
    return cursor.word in cursor.lexicon.verb_starts or cursor.sees_unit()
