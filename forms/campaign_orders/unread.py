"""Whether a message's unread words must be asked about."""

import re
from collections.abc import Collection, Iterator
from functools import cache
from typing import NamedTuple

from campaign.kernel.refusal import Fault
from campaign.kernel.words import listing, shortened, suggestion
from campaign.order_kinds import ANY_CHOICE, KINDS
from forms.campaign_orders.grammar import Grammar
from forms.campaign_orders.outcomes import Outcome, Source
from forms.campaign_orders.slots import COMPASS
from forms.campaign_orders.wordings import POSTURES
from forms.text import leftovers
from forms.text.leftovers import Mentions, any_of, doubt_about, is_like
from forms.text.patterns import forms_of
from forms.text.tokens import Phrase


class Topic(NamedTuple):
    """Something that only a wording may decide. Unread words that touch it are asked about."""

    name: str
    rule: str
    fix: str
    touched_by: re.Pattern[str]
    misspelt: tuple[str, ...] = ()


NIGHT = Topic(
    "a night attack",
    "K3.5",
    "Write “Night attack” or “No night attack”",
    any_of(
        r"(?<!last )(?<!good )(?<!club )(?<![nsri]day )(?:to|mid|over)?night\w*|nite|dark\w*"
        r"|(?:attack|mob|go)\w*(?: \w+){1,3} night|night (?:att|ass|mo|raid)\w*"
        r"|dusk|sun(?:set|down)|(?:moon|star)li\w+"
        r"|before (?:dawn|sunrise|first light)|nacht\w*|nuit|noc?t+urn\w+|noche|notte|nocn\w+"
    ),
    ("night",),
)
SMO = Topic(
    "a strategic move", "K8.1", "Write “SMO” or “No SMO”", any_of(r"smo|strat|strategic\w*")
)
RETREAT = Topic(
    "a retreat",
    "K3.6",
    "Name one sector, as in “Retreat to A2”",
    any_of(r"retreat\w*|withdr[ae]w\w*|retir\w+|(?:fall|pull)\w* ?(?:back|out)|escape|way out"),
    ("retreat", "withdraw"),
)
AIR = Topic(
    "air strikes",
    "K4.5",
    "Give one number, as in “2 air strikes”",
    any_of(r"air|air(?:strikes?|craft|support|force)|sorties?|planes|bombers?|stukas?|luftwaffe"),
)
_FIXES = {
    leftovers.ORDER: f"Write {ANY_CHOICE} after the regiment's name, and nothing else",
    leftovers.CONDITION: "Give orders that hold whatever happens",
    leftovers.DRAFT: "Send the orders when they are final",
    leftovers.SECOND_THOUGHT: "Send only the orders that count",
}


class Words(NamedTuple):
    """Some words of a line. They are `beside` an order or a wish in the same sentence."""

    phrase: Phrase
    span: range
    source: Source
    beside: bool = False

    @property
    def text(self) -> str:
        return self.phrase.as_typed(self.span)


class Unread(NamedTuple):
    """Words that were not acted on, with the `question` that they raise, if that is known already.

    Those that are `harmless` raise none. A `signature` is skipped unless it raises one.
    Words that follow an order may name its `kind` again, as in "RES, to recover".
    """

    words: Words
    question: Fault | None = None
    harmless: bool = False
    signature: bool = False
    kind: str = ""

    @property
    def kept(self) -> bool:
        return not self.signature or self.words.source.outcome is Outcome.ASKED

    def mark(self, *, asked: bool) -> None:
        if asked or not self.signature:
            self.words.source.mark(Outcome.ASKED if asked else Outcome.UNREAD)


def question_about(
    unread: Unread, grammar: Grammar, dsu: str, agreed: Collection[str], ordered: Collection[str]
) -> tuple[Fault | None, list[str]]:
    """The question that words raise for a DSU, and the regiments of it that they name.

    `agreed` are the sectors that its orders name, and `ordered` the regiments that have one.
    """
    words = unread.words
    units = dict(_regiments_in(words, grammar, dsu))
    named = list(dict.fromkeys(units.values()))
    question = unread.question
    if not question and not unread.harmless:
        waiting = not unread.signature and any(rsu not in ordered for rsu in named)
        question = _question(unread, grammar, units, agreed, waiting)
        # A signature may well name an airline.
        question = None if unread.signature and question and question.fix == AIR.fix else question
    return question, named


def topic_of(words: Words) -> Topic | None:
    folded = words.phrase.words[words.span.start : words.span.stop]
    text = " ".join(folded)
    for topic in (NIGHT, SMO, RETREAT, AIR):
        slips = (word for word in folded if word not in topic.misspelt)
        if topic.touched_by.search(text) or any(is_like(word, topic.misspelt) for word in slips):
            return topic
    return None


def unclear(topic: Topic, words: Words, why: str = "") -> Fault:
    why = why or f"may be about {topic.name}, and is not understood"
    return Fault(f"“{shortened(words.text, 100)}” {why}", topic.rule, words.source.place, topic.fix)


def _regiments_in(words: Words, grammar: Grammar, dsu: str) -> Iterator[tuple[int, str]]:
    """The regiments of a DSU, or of any, that are named in full, by the index of each word."""
    for at in words.span:
        for name, end in grammar.slots.regiment_at(words.phrase, at, whole=True):
            rsu = grammar.names.regiment(name.words, dsu).only
            if rsu and dsu in ("", grammar.names.parent[rsu]):
                yield from ((index, rsu) for index in range(at, end))


def _question(
    unread: Unread, grammar: Grammar, units: dict[int, str], agreed: Collection[str], waiting: bool
) -> Fault | None:
    phrase, span, source, beside = words = unread.words
    if topic := topic_of(words):
        return unclear(topic, words)
    names = grammar.names
    spots = {at: spot for at in span if (spot := names.sectors.at(phrase, at))}
    places = [at for at, spot in spots.items() if spot.sector in names.view.owners]
    places = places if any(spots[at].sector not in agreed for at in places) else []
    orders = [at for at in span if _is_order_word(phrase, at, beside)]
    orders = [at for at in orders if phrase.words[at] not in _words_for(unread.kind)]
    doubt = doubt_about(phrase, span, Mentions(units, places, orders), beside=beside)
    coded = any(phrase.typed(at, at + 1) in KINDS for at in orders)
    if not doubt and (waiting or coded or _dates_orders(words, names.view.day)):
        doubt = leftovers.ORDER
    if not doubt:
        return None
    whose = f" for {listing(dict.fromkeys(units.values()))}" if units else ""
    text = f"“{shortened(words.text, 100)}” may be {doubt}{whose}, and is not understood"
    if beside:
        whole = shortened(phrase.source.strip(), 100)
        text = f"“{whole}” is not clear, because of “{shortened(words.text)}”"
    town = (
        suggestion(phrase.words[span[-1]], names.sectors.towns, 0) if orders and not spots else ""
    )
    return Fault(text, "K3.1", source.place, town or _FIXES[doubt])


def _is_order_word(phrase: Phrase, at: int, beside: bool) -> bool:
    """Beside an order, a slip of the finger or a direction counts too."""
    word = phrase.words[at]
    if word in _order_words():
        return beside or len(word) > 1  # Elsewhere, an R is an initial.
    shuffled = any(sorted(word) == sorted(other) for other in ("rear", "forw", "mob", "def"))
    return beside and (
        shuffled or word in COMPASS or word == "back" or is_like(word, _order_words())
    )


@cache
def _order_words() -> frozenset[str]:
    return frozenset({"ditto", "same"}.union(*map(_words_for, KINDS | POSTURES)))


@cache
def _words_for(code: str) -> frozenset[str]:
    wordings = (KINDS | POSTURES)[code].wordings if code else ()
    verbs = [wording.split()[0] for wording in wordings if not wording.startswith("in ")]
    return frozenset().union(*map(forms_of, verbs))


def _dates_orders(words: Words, today: int) -> bool:
    """As "the orders that I wrote for day 3" may."""
    text = " ".join(words.phrase.words[words.span.start : words.span.stop])
    days = re.findall(r"\b(?:day|turn) (\d{1,3})\b", text)
    return ("order" in text or "these" in text) and any(int(day) != today for day in days)
