"""The notes of the order page, read beside the orders that were tapped on it."""

from msgspec.structs import replace

from campaign.kernel.refusal import Fault
from campaign.orders import Draft
from campaign.units import Orders
from campaign.view import View
from forms.campaign_orders.block import Block, Note, draft_of
from forms.campaign_orders.notes import NIGHT, RETREAT, SMO
from forms.campaign_orders.roll import NameIndex

_PLACE = "Notes"
_WISHES = {NIGHT: "a night attack", SMO: "a strategic move", RETREAT: "a retreat"}


def with_notes(tapped: Draft, view: View, standing: Orders | None) -> Draft:
    """Adds what the notes ask for, so that “night attack” there is not passed over.

    `standing` are the orders that the page was filled in from.
    """
    names, note = NameIndex(view), Note([tapped.notes], _PLACE)
    read = draft_of(Block(tapped.dsu, "", lines=list(tapped.lines), notes=[note]), names)
    faults = list(read.faults)
    for wish in note.wishes(names, tapped.dsu).said:
        if wish.topic in _WISHES and wish.value is not None:
            words, chosen = _WISHES[wish.topic], getattr(tapped, wish.topic)
            if chosen and chosen != wish.value:
                text = f"The notes and the form disagree about {words}"
                faults.append(Fault(text, "", _PLACE, "Change one of the two"))
            elif wish.value and not chosen and standing and getattr(standing, wish.topic):
                text = f"The notes still ask for {words}"
                faults.append(Fault(text, "", _PLACE, "Take that out of them"))
    return replace(
        tapped,
        night=tapped.night or read.night,
        smo=tapped.smo or read.smo,
        retreat=tapped.retreat or read.retreat,
        riders=read.riders,
        air=read.air,
        faults=tuple(dict.fromkeys(faults)),
    )
