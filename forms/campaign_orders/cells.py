"""One regiment's order, from the Order and Plot cells of its row."""

from typing import NamedTuple

from campaign.kernel.refusal import Refusal, refuse
from campaign.kernel.words import shortened
from campaign.units import DEF, MOB
from forms.campaign_orders.order_words import Order, order_at, plot_at
from forms.campaign_orders.remarks import HOW_TO_ORDER, casts_doubt, doubt_fault, is_courtesy
from forms.campaign_orders.roll import NameIndex
from forms.campaign_orders.vocabulary import POSTURES
from forms.text.tokens import Phrase


class Typed(NamedTuple):
    text: str
    place: str


class OrderCells:
    """`remarks` gathers whatever else the cells say, such as "night attack"."""

    def __init__(self, roll: NameIndex, regiment: str) -> None:
        self._roll, self._who = roll, regiment
        self._dsu = roll.parent.get(regiment, "")
        self.remarks: list[Typed] = []

    def read(self, typed: Typed, plot: Typed, note: Typed, *, shared_plot: bool) -> Order:
        """The order, or a refusal with one fault.

        A `shared_plot` is merged down a division's rows, and so is meant for those that move.
        """
        order = self._order_in(typed)
        if plot.text and (order.kind == MOB or not shared_plot):
            more = self._order_in(Typed(f"{order.kind} {plot.text}", plot.place))
            if _differ(order.plot, more.plot) or _differ(order.posture, more.posture):
                both = f"“{shortened(typed.text)}”, but its plot “{shortened(plot.text)}”"
                text = f"{self._who}'s order is {both}"
                raise refuse(text, "K3.3", place=plot.place, fix="Make the two agree")
            order = order._replace(
                plot=order.plot or more.plot,
                posture=order.posture or more.posture,
                manner=order.manner or more.manner,
            )
        self._check_note(order, note)
        return order

    def _order_in(self, cell: Typed) -> Order:
        phrase = Phrase(cell.text)
        order = order_at(self._roll, phrase, int(phrase.word(0) == "in"), self._dsu)
        if order is None:
            unread = f"{self._who}'s order “{shortened(cell.text)}” is not understood"
            text = unread if cell.text else f"{self._who} has a plot, but no order"
            raise refuse(text, "K3.1", place=cell.place, fix=HOW_TO_ORDER)
        rest = phrase.typed(order.end, len(phrase))
        if casts_doubt(self._roll, phrase, order, order.end, len(phrase)):
            raise Refusal(doubt_fault(self._roll, self._who, cell.text, order, rest, cell.place))
        if not is_courtesy(phrase.words[order.end :]):
            self.remarks.append(Typed(rest, cell.place))
        return order

    def _check_note(self, order: Order, cell: Typed) -> None:
        """A sector or a posture that has slipped into the Notes cell is not passed over."""
        note = Phrase(cell.text.partition(",")[0])
        plot, end = plot_at(self._roll, note, 0, self._dsu)
        if order.kind == MOB and end == len(note) and not {*plot} <= {*order.plot}:
            fix = "Put the whole plot in the Plot cell, with spaces between its sectors"
        elif order.kind == DEF and not order.posture and "".join(note.words) in POSTURES:
            fix = "Write DEF FORW or DEF REAR in the Order cell"
        else:
            return
        text = f"{self._who}'s note “{shortened(note.source)}” looks like a part of its order"
        raise refuse(text, "K3.1", place=cell.place, fix=fix)


def _differ(one: object, other: object) -> bool:
    return bool(one and other and one != other)
