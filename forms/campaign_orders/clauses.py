"""Entering the clauses of one line in a form."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from campaign.kernel.refusal import Fault
from campaign.kernel.words import shortened, suggestion
from campaign.order_kinds import ANY_CHOICE
from campaign.units import ARMOUR, MOB
from forms.campaign_orders.block import Default
from forms.campaign_orders.form import Form
from forms.campaign_orders.grammar import IDLE, ORDERS, Clause, Parsed
from forms.campaign_orders.notes import RIDERS, SWITCHED_ON, WISHES, Wish, wishes_in
from forms.campaign_orders.outcomes import Outcome, Source
from forms.campaign_orders.slots import Name, Order, order_in
from forms.campaign_orders.unread import Unread, Words, topic_of, unclear
from forms.campaign_orders.wordings import Meaning
from forms.text.leftovers import Mentions, doubt_about
from forms.text.tokens import Phrase

_TELLING = ORDERS | WISHES | {Meaning.PLOT}
# The marks that may start and end a line with a wish. Any others may be meant to switch it off.
_PLAIN_START = re.compile(r"[\s*•·–—+=>→:,\"“„'‘(\[`-]*_{0,2}")
_PLAIN_END = re.compile(r"_{0,2}(?:[\s.,;:!?…*)\]\"”“'’`|]|-\))*")
# After "Night attack", these are the empty place for an answer.
_BLANK = re.compile(r"[:|\t…]|\.\.")
_MOST_ABOVE = 50  # orders


class Entry:
    """One line. `regiment` is the one in whose row, or after whose order, a clause stands.

    A `governed` line is under unread words that lead in to it, such as "Things I will not do:".
    """

    def __init__(
        self,
        form: Form,
        parsed: Parsed,
        source: Source,
        *,
        in_notes: bool = False,
        signature: bool = False,
        regiment: str = "",
        governed: bool = False,
    ) -> None:
        self._form, self._parsed, self._phrase, self._source = form, parsed, parsed.phrase, source
        self._in_notes, self._signature, self._regiment = in_notes, signature, regiment
        self._governed = governed
        self._noted: list[str] = []

    def enter(self) -> None:
        form, unread = self._form, None
        for sentence in self._sentences():
            for clause in self._readable(sentence):
                beside = any(
                    other.meaning in (_TELLING if other.span.start < clause.span.start else ORDERS)
                    for other in sentence
                    if other.span != clause.span and not self._is_reason(clause, other)
                )
                words = Words(
                    self._phrase,
                    clause.span,
                    self._source,
                    beside or bool(clause.parts and not clause.meaning),
                )
                if clause.meaning:
                    self._take(clause, words)
                    unread = None
                    continue
                # Unread sentences that follow each other are judged and kept together.
                if unread and not (words.beside or unread.words.beside):
                    form.block.unread.pop()
                    words = words._replace(span=range(unread.words.span.start, clause.span.stop))
                self._guess(clause, words)
                unread = Unread(words, self._question(clause, words), signature=self._signature)
                above = self._order_before(words)
                unread = self._after_switch(unread._replace(kind=above.kind if above else ""))
                form.block.unread.append(unread)
        text = self._phrase.source.strip() if self._in_notes else " ".join(self._noted)
        unread_words = (
            c.span for c in self._parsed.clauses if not c.meaning and not self._in_notes
        )
        form.keep(
            len(text) + sum(len(self._phrase.as_typed(s)) for s in unread_words), self._source.place
        )
        if text:
            form.block.notes.append((text, self._source))
            self._source.mark(Outcome.READ)

    def _is_reason(self, clause: Clause, other: Clause) -> bool:
        """Words before ", so" say why an order is given, and are no part of it."""
        end = clause.span.stop
        return not clause.meaning and self._phrase.word(end) == "so" and end < other.span.start

    def _order_before(self, words: Words) -> Order | None:
        """The order that ends just before some words, in the same sentence."""
        for given in self._form.block.given[-1:] if words.beside else ():
            if given.words.phrase is words.phrase and given.words.span.stop == words.span.start:
                return given.order
        return None

    def _after_switch(self, unread: Unread) -> Unread:
        """The words that come next after "Night attack" may answer it, or take it back."""
        form, words = self._form, unread.words
        wish = next(iter(form.block.wishes[-1:]), None)
        if not wish or wish.value is not True or unread.question:
            return unread
        end = wish.words.span.stop
        same_line = wish.words.source is words.source and end == words.span.start
        below = form.sources[-2:] == [wish.words.source, words.source] and not words.span.start
        if not (same_line or (below and end == len(wish.words.phrase))):
            return unread
        if wish.topic and doubt_about(words.phrase, words.span, Mentions((), (), ()), beside=True):
            why = f"may take back “{shortened(wish.words.text)}”"
            return Unread(words, unclear(wish.topic, words, why))
        return unread

    def _sentences(self) -> Iterator[list[Clause]]:
        sentence: list[Clause] = []
        for clause in self._parsed.clauses:
            start = clause.span.start
            if sentence and (self._phrase.stops(start) or ";" in self._phrase.gaps[start]):
                yield sentence
                sentence = []
            sentence.append(clause)
        yield sentence

    def _readable(self, sentence: list[Clause]) -> Iterator[Clause]:
        """A sentence's clauses, with those that its other words put in doubt made unread."""
        sentence = [self._checked(clause, sentence) for clause in sentence]
        if self._unsettles_a_wish(sentence):
            sentence = [Clause(None, c.span) if c.meaning in WISHES else c for c in sentence]
        unread = [at for at, clause in enumerate(sentence) if not clause.meaning]
        for at in range(unread[0] + 1 if unread else len(sentence), len(sentence)):
            led_in = at + 1 < len(sentence) and sentence[at + 1].meaning in _TELLING | IDLE
            if (
                sentence[at].meaning in IDLE
                and not sentence[at - 1].meaning
                and (at < unread[-1] or sentence[at].meaning is Meaning.FILLER)
                and not led_in
            ):
                sentence[at] = Clause(None, sentence[at].span)
        for is_read, run in groupby(sentence, lambda clause: bool(clause.meaning)):
            clauses = list(run)
            span = range(clauses[0].span.start, clauses[-1].span.stop)
            parts = next((clause.parts for clause in clauses if clause.parts), {})
            yield from clauses if is_read else [Clause(None, span, parts)]

    def _unsettles_a_wish(self, sentence: list[Clause]) -> bool:
        """Other words may lead up to a wish with "so", or follow it harmlessly after a comma."""
        phrase, wishes = self._phrase, [c.span for c in sentence if c.meaning in WISHES]
        # After "From Bo:" or "5 January:", a wish may be another's, or for another day.
        labels = {c.span.stop for c in sentence if c.parts.keys() & {"person", "date"}}
        if wishes and wishes[0].start in labels:
            return True
        for span in (clause.span for clause in sentence if wishes and not clause.meaning):
            if span.stop <= wishes[-1].start:
                if "so" not in phrase.words[span.stop : wishes[-1].start]:
                    return True
            elif "," not in phrase.gaps[span.start] or doubt_about(
                phrase, span, Mentions((), (), ()), beside=True
            ):
                return True
        return False

    def _checked(self, clause: Clause, sentence: Sequence[Clause]) -> Clause:
        """The clause, or its words as unread ones if it does not hold where it stands."""
        meaning, span, parts = clause
        phrase, form = self._phrase, self._form
        has_unread = any(not each.meaning for each in sentence)
        asked = "?" in phrase.gaps[span.stop] + phrase.gaps[0] and "may I" not in parts
        dsu = parts.get("DSU") or parts.get("any DSU")
        if self._in_notes and self._is_anothers(dsu, parts.get("regiments", ())):
            return Clause(None, span)  # One DSU's notes give no orders to another.
        if meaning in WISHES or meaning is Meaning.REMARK:
            marks = phrase.gaps[span.start] + phrase.gaps[span.stop]
            pictured = any(unicodedata.category(mark) == "So" for mark in marks)
            switch = meaning in SWITCHED_ON and "yes" not in parts
            after = phrase.gaps[span.stop]
            unanswered = span.stop == len(phrase) and ":" in after
            unanswered |= switch and span.stop == len(phrase) and bool(_BLANK.search(after))
            alone = "just night" in parts and not (self._in_notes and len(sentence) == 1)
            off = not (span.start or _PLAIN_START.fullmatch(phrase.gaps[0]))
            off |= span.stop == len(phrase) and not _PLAIN_END.fullmatch(phrase.gaps[-1])
            if switch and len(span) == len(phrase):
                # The phrase has lost its numbering, which may be an empty box or a "no".
                off |= Phrase(self._source.text[:9]).word(0) in ("o", "n", "0")
                off |= bool({*"(["} & {*phrase.gaps[0]})  # A form's hint stands in brackets.
            holds = not (asked or pictured or unanswered or alone or off or self._governed)
        elif meaning is Meaning.BARE_ORDER:
            holds = not (has_unread or asked or "dark" in parts or self._signature)
        elif meaning in _TELLING:
            holds = not asked
        elif meaning in (Meaning.DSU, Meaning.UNKNOWN_DSU) and self._in_notes:
            holds = form.block.dsu == dsu
        elif meaning is Meaning.STRANGER:
            holds = (
                not phrase.words[: span.start]
                or phrase.stops(span.start)
                or self._is_misspelt(parts["stranger"])
            )
        elif meaning is Meaning.DSU and "label" not in parts and None in self._parsed.meanings:
            # It may only be talked of, so the regiments that follow will tell.
            holds = not form.has_orders or not ORDERS.isdisjoint(self._parsed.meanings)
            form.block.headed &= holds or not form.block.dsu
        elif meaning is Meaning.UNFILLED:
            holds = not (has_unread or self._in_notes or self._signature)
        elif meaning is Meaning.COURTESY and "person" in parts:
            name = Phrase(parts["person"])
            words = Words(name, range(len(name)), self._source)
            holds = not (topic_of(words) or doubt_about(name, words.span, Mentions((), (), ())))
        else:
            holds = not (meaning is Meaning.OPENING and form.has_orders)
        return clause if holds else Clause(None, span, parts if meaning is Meaning.ORDER else {})

    def _is_anothers(self, dsu: str | None, regiments: Sequence[Name]) -> bool:
        names, block = self._form.names, self._form.block
        found = (names.regiment(name.words, block.dsu).only for name in regiments if block.headed)
        return bool(block.dsu and {dsu, *map(names.parent.get, found)} - {None, block.dsu})

    def _take(self, clause: Clause, words: Words) -> None:
        form, place, (meaning, _, parts) = self._form, self._source.place, clause
        if meaning not in IDLE and meaning is not Meaning.OPENING:
            self._source.mark(Outcome.READ)
        if dsu := parts.get("DSU") or parts.get("any DSU"):
            anew = "label" in parts or _TELLING.isdisjoint(self._parsed.meanings)
            form.open(dsu, place, anew=anew and not self._in_notes)
        match meaning:
            case Meaning.ORDER:
                self._give(parts.get("regiments") or parts["named"], order_in(parts), words)
            case Meaning.BARE_ORDER if self._is_gloss(order_in(parts), words):
                form.block.unread.append(Unread(words, harmless=True))
            case Meaning.EVERYONE | Meaning.BARE_ORDER:
                excepted = self._ids(parts.get("excepted", ()))
                for rsu in excepted if "exception" in parts else ():
                    form.give(rsu, parts["exception"], words)
                sure = meaning is Meaning.EVERYONE
                block = form.ordering() if sure else form.block
                block.defaults.append(Default(words, order_in(parts), sure, excepted=excepted))
            case Meaning.AS_BEFORE:
                only = self._ids(parts.get("regiments", ()))
                default = Default(words, None, only=only, since_today="unchanged" in parts)
                form.ordering().defaults.append(default)
            case Meaning.DITTO:
                self._ditto(parts, words)
            case Meaning.PLOT:
                form.block.plots.append((order_in(parts).steps, words))
            case Meaning.RIDERS:
                self._ride(self._ids(parts.get("regiments", ())) or (self._regiment,), words)
            case Meaning.UNFILLED:
                for rsu in self._ids(parts["named"]):
                    form.block.unfilled[rsu] = place
            case Meaning.DAY:
                self._date(clause)
            case Meaning.UNKNOWN_DSU:
                typed = parts["stranger"]
                form.open_unknown(Name(typed, tuple(Phrase(typed).words)), place)
            case Meaning.STRANGER:
                self._stranger(parts["stranger"], order_in(parts), words)
        wishes = list(wishes_in(meaning, parts, words))
        form.block.wishes += wishes
        if meaning in WISHES or meaning is Meaning.REMARK:
            self._noted.append(words.text)

    def _is_gloss(self, order: Order, words: Words) -> bool:
        """As the last word of "287 RES (resting)" is."""
        above = self._order_before(words)
        return above is not None and order == Order(above.kind)

    def _ids(self, names: Sequence[Name]) -> tuple[str, ...]:
        return tuple(filter(None, (self._form.regiment(n, self._source.place) for n in names)))

    def _give(
        self, names: Sequence[Name], order: Order | None, words: Words, *, guess: bool = False
    ) -> None:
        for name in names:
            self._regiment = self._form.regiment(name, self._source.place)
            self._form.give(self._regiment, order, words, guess=guess)

    def _guess(self, clause: Clause, words: Words) -> None:
        """Unread words that begin as an order does make that order the best reading."""
        form = self._form
        for name in clause.parts.get("regiments") or clause.parts.get("named") or ():
            owner = form.names.parent.get(form.names.regiment(name.words, form.block.dsu).only)
            if owner and (owner == form.block.dsu or not form.block.headed):
                self._give([name], order_in(clause.parts), words, guess=True)

    def _question(self, clause: Clause, words: Words) -> Fault | None:
        """Words that began as an order are always asked about, by whatever name."""
        if not clause.parts:
            return None
        if topic := topic_of(words):
            return unclear(topic, words)
        who = self._regiment or "a regiment"
        text = f"The order for {who}, “{shortened(words.text, 100)}”, is not clear"
        last, towns = self._phrase.words[clause.span[-1]], self._form.names.sectors.towns
        town = (
            ""
            if "plot" in clause.parts or "MOB" not in clause.parts
            else suggestion(last, towns, 0)
        )
        fix = town or f"Write {ANY_CHOICE}, and put anything else in a sentence of its own"
        return Fault(text, "K3.1", self._source.place, fix)

    def _ditto(self, parts: Mapping[str, Any], words: Words) -> None:
        model = self._ids(parts.get("model", ()))
        for name in parts.get("regiments") or parts["named"]:
            rsu = self._form.regiment(name, self._source.place)
            above = reversed(self._form.block.given[-_MOST_ABOVE:])
            order = next((given.order for given in above if not model or given.rsu in model), None)
            # To follow or support a regiment that stays could mean any order.
            if order and order.kind != MOB and parts.keys() & {"follow", "followed by"}:
                order = None
            self._form.give(rsu, order, words)
            if order is None:
                self._ask(words, "follows no order that it could repeat", f"Write {ANY_CHOICE}")

    def _ride(self, regiments: tuple[str, ...], words: Words) -> None:
        form = self._form
        dsu = form.names.view.dsus.get(form.block.dsu)
        riders = [r.id for r in (dsu.live if dsu else ()) if r.id in regiments and r.type != ARMOUR]
        form.block.wishes += [Wish(RIDERS, rider, words) for rider in riders]
        form.block.unread += [] if riders else [Unread(words, harmless=True)]

    def _date(self, clause: Clause) -> None:
        """A date counts only if no day is stated: on a reused form, just the day is changed."""
        parts = clause.parts
        if "date" not in parts:
            self._form.state_day(parts.get("number", parts.get("ordinal", 0)))
        elif parts["date"].day and (parts["date"].has_year or "orders" in self._phrase.words):
            self._form.fallback_days.add(parts["date"].day)

    def _stranger(self, typed: str, order: Order, words: Words) -> None:
        """A name that is nearly a regiment's makes that regiment the best reading."""
        form, name = self._form, Name(typed, tuple(Phrase(typed).words))
        dsu = form.block.dsu * form.block.headed
        fault = form.names.regiment_fault(
            typed, form.names.regiment(name.words, dsu), dsu, self._source.place
        )
        for rsu in form.names.regiment_ids(dsu):
            if fault.fix == f"Did you mean {rsu}?":
                self._give([Name(rsu, tuple(Phrase(rsu).words))], order, words, guess=True)
        form.block.unread.append(Unread(words, fault))

    def _is_misspelt(self, typed: str) -> bool:
        return bool(suggestion(typed, self._form.names.regiment_ids(self._form.block.dsu), 0))

    def _ask(self, words: Words, why: str, fix: str) -> None:
        fault = Fault(f"“{shortened(words.text)}” {why}", "K3.1", self._source.place, fix)
        self._form.block.unread.append(Unread(words, fault))
