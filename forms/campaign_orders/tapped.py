"""Notes that are read apart from any form: those of the order page, and those of stored orders."""

from msgspec.structs import replace

from campaign.kernel.refusal import Fault
from campaign.orders import Draft
from campaign.units import Orders
from campaign.view import View
from forms.campaign_orders.block import draft_of
from forms.campaign_orders.form import Form, Records
from forms.campaign_orders.grammar import Grammar
from forms.campaign_orders.lines import LineReader
from forms.campaign_orders.outcomes import Source
from forms.campaign_orders.slots import Order, Step
from forms.campaign_orders.unread import NIGHT, RETREAT, SMO, Unread, Words
from forms.text.names import NameIndex
from forms.text.tokens import Phrase

_PLACE = "Notes"
_FIELDS = {NIGHT: "night", SMO: "smo", RETREAT: "retreat"}


def with_notes(tapped: Draft, view: View, standing: Orders | None) -> Draft:
    """Adds what the notes ask for, so that “night attack” there is not passed over.

    `standing` are the orders that the page was filled in from.
    """
    form = _read_notes(tapped, Grammar(NameIndex(view)))
    read = draft_of(form.block, form.grammar, form.records.yesterday)
    faults = list(read.faults)
    if {(line.rsu, line.order) for line in read.lines if line.order} - {
        (line.rsu, line.order) for line in tapped.lines
    } or len(read.lines) > len({line.rsu for line in read.lines}):
        faults.append(
            Fault("The notes give another order", "K3.1", _PLACE, "Change one of the two")
        )
    for wish in form.block.wishes:
        if wish.topic in _FIELDS and (wish.value or not wish.sector):
            field = _FIELDS[wish.topic]
            chosen = getattr(tapped, field)
            if chosen and chosen != (wish.value and getattr(read, field)):
                text = f"The notes and the form disagree about {wish.topic.name}"
                faults.append(Fault(text, "", _PLACE, "Change one of the two"))
            elif wish.value and not chosen and standing and getattr(standing, field):
                text = f"The notes still ask for {wish.topic.name}"
                faults.append(Fault(text, "", _PLACE, "Take that out of them"))
    return replace(
        read,
        lines=tapped.lines,
        night=tapped.night or read.night,
        smo=tapped.smo or read.smo,
        retreat=tapped.retreat or read.retreat,
        notes=read.notes if read.questions else tapped.notes,
        day=tapped.day,
        place="",
        faults=tuple(dict.fromkeys(faults)),
    )


def asked_in_notes(draft: Draft, grammar: Grammar) -> Draft:
    """What a draft's notes alone ask for."""
    form = _read_notes(draft, grammar)
    return draft_of(form.block, grammar, form.records.yesterday)


def _read_notes(draft: Draft, grammar: Grammar) -> Form:
    form, source = Form(grammar, Records(), _PLACE), Source(_PLACE, draft.notes)
    form.open(draft.dsu, _PLACE, anew=True)
    block = form.block
    for line in draft.lines:
        kind, _, posture = line.order.partition(" ")
        order = Order(kind, posture, tuple(map(Step, line.plot)))
        form.give(line.rsu, order, Words(Phrase(""), range(0), source))
    LineReader(form).read_notes(draft.notes, source)
    if form.block is not block:  # The notes name another DSU, for which this page cannot speak.
        block.unread += map(Unread, form.block.unassigned + [u.words for u in form.block.unread])
        form.block = block
    return form
