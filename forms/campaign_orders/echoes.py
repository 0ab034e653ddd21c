"""Talk that only repeats an order, such as "Westland is tired, so I keep it in reserve"."""

from typing import NamedTuple

from campaign.kernel.refusal import Fault
from campaign.orders import Line
from forms.campaign_orders import vocabulary as known
from forms.campaign_orders.block import Block
from forms.campaign_orders.roll import NameIndex
from forms.text.tokens import Phrase

_QUALIFIERS = known.NEGATIONS | known.CONDITIONS | known.HEDGES | known.SECOND_THOUGHTS | {"or"}
_LONGEST_ECHO = 60  # words


class Echo(NamedTuple):
    """What a sentence says of a regiment, and its fault if the regiment's order says otherwise."""

    regiment: str
    terms: frozenset[str]
    fault: Fault

    def agrees_with(self, line: Line) -> bool:
        return self.terms <= {*line.order.split(), *line.plot}


def terms_of(roll: NameIndex, phrase: Phrase, start: int, end: int) -> frozenset[str]:
    """The orders, postures and sectors that a plain sentence names; none if it is not plain."""
    words = phrase.words[start:end]
    if len(words) > _LONGEST_ECHO or "?" in phrase.gaps[end] or not _QUALIFIERS.isdisjoint(words):
        return frozenset()
    meanings = (known.ORDER_WORDS.get(word) or known.POSTURES.get(word) for word in words)
    spots = (roll.sectors.at(phrase, at) for at in range(start, end))
    return frozenset({*filter(None, meanings), *(spot.sector for spot in spots if spot)})


def only_repeats(block: Block, full: Block) -> bool:
    """Whether a block that has no heading gives only some of another's orders again."""
    if block.headed or block.faults or not 0 < len(block.lines) < len(full.lines):
        return False
    given = {(line.rsu, line.order, line.plot) for line in full.lines[:_LONGEST_ECHO]}
    return all((line.rsu, line.order, line.plot) in given for line in block.lines)
