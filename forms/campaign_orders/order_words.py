"""One order, from its first word to the end of its plot: `move to C2`, `DEF REAR`."""

from typing import NamedTuple

from campaign.units import DEF, FORW, MOB
from forms.campaign_orders.roll import NameIndex
from forms.campaign_orders.vocabulary import ORDER_WORDS, POSTURES
from forms.text.names import Spot
from forms.text.tokens import Phrase, word_set

NIGHT_ATTACK, SMO = "Night attack", "SMO"

_BEFORE_POSTURE = word_set("in at to the posture")
_AFTER_ORDER = word_set("in place position positions posture line")
_BEFORE_SECTOR = word_set(
    "to into on onto at in the enemy sector towards toward then plot via through from"
)
_DIRECTIONS = word_set("forward north south east west")
_MANNERS = {"night": NIGHT_ATTACK, "strategic": SMO}


class Order(NamedTuple):
    """`manner` is the note that the order word implies, and `end` the index after the order."""

    kind: str
    end: int
    posture: str = ""
    plot: tuple[str, ...] = ()
    manner: str = ""

    @property
    def text(self) -> str:
        return f"{DEF} {self.posture or FORW}" if self.kind == DEF else self.kind


def order_at(roll: NameIndex, phrase: Phrase, at: int, dsu: str) -> Order | None:
    word, following = phrase.word(at), ORDER_WORDS.get(phrase.word(at + 1))
    posture = manner = ""
    if word in POSTURES and following == DEF:
        posture, at = POSTURES[word], at + 1
    elif word in _MANNERS and following == MOB:
        manner, at = _MANNERS[word], at + 1
    kind = ORDER_WORDS.get(phrase.word(at))
    if kind is None:
        return None
    if phrase.word(at) == "smo":
        manner = SMO
    at += 1
    # The same order may be said twice, as in "MOB (attack)" or "move to attack".
    again = at + (phrase.word(at) in ("to", "and"))
    if ORDER_WORDS.get(phrase.word(again)) == kind and not phrase.stops(at):
        manner, at = (SMO if phrase.word(again) == "smo" else manner), again + 1
    if kind == DEF and not posture:
        posture, at = _posture(phrase, at)
    elif kind == MOB and phrase.word(at) in _DIRECTIONS:
        at += 1
    plot, end = plot_at(roll, phrase, at, dsu)
    if not plot and kind != MOB and not phrase.breaks(at):
        end = phrase.skip(at, _AFTER_ORDER)
    return Order(kind, end, posture, plot, manner)


def plot_at(roll: NameIndex, phrase: Phrase, at: int, dsu: str) -> tuple[tuple[str, ...], int]:
    """The sectors listed from a word on, and the index after them."""
    plot: list[str] = []
    goal: list[str] = []
    last = None
    while True:
        start = phrase.skip(at + (phrase.words[at : at + 2] == ["and", "then"]), _BEFORE_SECTOR)
        spot = roll.sectors.at(phrase, start)
        if spot is None or _is_next_regiment(roll, phrase, start, bool(plot)):
            break
        links, gap = phrase.words[at:start], phrase.gaps[at]
        if "?" in gap or (last and (phrase.stops(at) or ";" in gap or "/" in gap)):
            break
        if "from" in links:
            if not dsu or spot.sector != roll.view.dsus[dsu].sector:
                break
        elif last and not links and _glosses(last, spot, gap):
            if spot.sector != last.sector:
                break
        else:
            if "via" in links and len(plot) == 1 and not goal:
                plot, goal = [], plot
            plot.append(spot.sector)
        last, at = spot, spot.end + (phrase.word(spot.end) == "sector" and "the" in links)
    return (*plot, *goal), at


def _posture(phrase: Phrase, at: int) -> tuple[str, int]:
    start = phrase.skip(at, _BEFORE_POSTURE)
    word = phrase.word(start)
    if word in ("f", "r", "for") and start == at and phrase.breaks(at + 1):
        word = "rear" if word == "r" else "forw"
    return (POSTURES[word], start + 1) if word in POSTURES else ("", at)


def _glosses(last: Spot, spot: Spot, gap: str) -> bool:
    """Whether a sector is meant as the last one's other name, as in "C2 (Tata)"."""
    other_form = last.by_name != spot.by_name
    return "(" in gap or (other_form and (gap.isspace() or last.sector == spot.sector))


def _is_next_regiment(roll: NameIndex, phrase: Phrase, at: int, plotted: bool) -> bool:
    """A regiment may be called like a sector or a town. Its own order then follows it."""
    found = roll.exact_at(roll.regiments_of(""), phrase, at)
    if found is None:
        return False
    return phrase.word(found[1]) in ORDER_WORDS or (plotted and ":" in phrase.gaps[found[1]])
