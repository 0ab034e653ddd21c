"""What a DSU asks for beside its orders: night, an SMO, a retreat, tank riders, air strikes."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from campaign.kernel.words import shortened
from forms.campaign_orders.outcomes import Outcome
from forms.campaign_orders.unread import AIR, NIGHT, RETREAT, SMO, Topic, Unread, Words, unclear
from forms.campaign_orders.wordings import Meaning

RIDERS = None
_SWITCHES = {
    Meaning.NIGHT: {NIGHT: True},
    Meaning.NO_NIGHT: {NIGHT: False},
    Meaning.SMO: {SMO: True},
    Meaning.NO_SMO: {SMO: False},
    Meaning.NEITHER: {NIGHT: False, SMO: False},
}
SWITCHED_ON = frozenset({Meaning.NIGHT, Meaning.SMO})
WISHES = frozenset({*_SWITCHES, Meaning.RETREAT, Meaning.NO_RETREAT, Meaning.AIR, Meaning.RIDERS})


class Wish(NamedTuple):
    """With no topic, `value` is a tank rider. `sector` is one that a night attack names."""

    topic: Topic | None
    value: Any
    words: Words
    sector: str = ""


class Wishes(NamedTuple):
    """In the order of a draft's fields."""

    night: bool
    smo: bool
    retreat: str
    riders: tuple[str, ...]
    air: int | None


def wishes_in(meaning: Meaning | None, parts: Mapping[str, Any], words: Words) -> Iterator[Wish]:
    """What a clause asks for. An order may ask too, as "Pz5: night attack C2" does."""
    sector = parts.get("sector", "")
    if meaning in _SWITCHES:
        yield from (Wish(topic, on, words, sector) for topic, on in _SWITCHES[meaning].items())
    elif meaning is Meaning.RETREAT:
        yield Wish(RETREAT, sector or parts["way"], words)
    elif meaning is Meaning.NO_RETREAT:
        yield Wish(RETREAT, "", words, sector)
    elif meaning is Meaning.AIR:
        yield Wish(AIR, parts.get("count", 0), words)
    elif "move" in parts:
        manners = {"dark": (NIGHT, True), "daylight": (NIGHT, False), "strategic": (SMO, True)}
        yield from (Wish(*wish, words) for term, wish in manners.items() if term in parts)


def settle(wishes: list[Wish], plot: tuple[str, ...]) -> tuple[Wishes, list[Unread]]:
    """What the wishes agree on, and the questions about those that do not."""
    questions = []
    first: dict[Topic | None, Wish] = {}
    goals = {wish.value for wish in wishes if wish.topic is RETREAT}
    for wish in wishes:
        topic, why = wish.topic, ""
        if topic is None or (topic is RETREAT and wish.sector and wish.sector not in goals):
            continue  # "Do not retreat to A1" leaves any other sector open.
        if (earlier := first.setdefault(topic, wish)).value != wish.value:
            why = f"contradicts “{shortened(earlier.words.text)}”"
            earlier.words.source.mark(Outcome.ASKED)
        elif topic is NIGHT and wish.value and plot and wish.sector not in ("", *plot):
            why = f"names {wish.sector}, but the plot is {' '.join(plot)}"
        elif topic is SMO and not wish.value and len(plot) > 1:
            why = "contradicts the plot, as one of several sectors is an SMO"
        if why:
            questions.append(Unread(wish.words, unclear(topic, wish.words, why)))
    # Of two that contradict each other, the later is the better reading.
    last = {wish.topic: wish.value for wish in wishes if wish.topic in first}
    last[RETREAT] = next((w.value for w in reversed(wishes) if w.topic is RETREAT and w.value), "")
    riders = tuple(dict.fromkeys(wish.value for wish in wishes if wish.topic is RIDERS))
    settled = Wishes(
        bool(last.get(NIGHT)), bool(last.get(SMO)), last[RETREAT], riders, last.get(AIR)
    )
    return settled, questions
