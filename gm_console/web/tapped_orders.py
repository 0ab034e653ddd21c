"""The order form that is tapped together on a page, as a draft for the one checker."""

from msgspec.structs import replace

from campaign.kernel.refusal import Fault, refuse
from campaign.order_kinds import CHOICES
from campaign.orders import Draft, Line
from campaign.units import MOB
from forms.campaign_orders.reader import read_order_text
from forms.clean_text import orders_text
from gm_console.desk.core.submissions import UploadedFile
from gm_console.desk.views.front_page import order_desk
from gm_console.web import fields
from gm_console.web.routing import desk

LONGEST_NOTES = 2000
_NAME = "the order page"
_WISHES = {"night": "a night attack", "smo": "a strategic move", "retreat": "a retreat"}


def tapped_draft() -> tuple[Draft, UploadedFile]:
    """The draft, and the same in clean text, to be kept as its original."""
    notes, march = " ".join(fields.text("notes").split()), fields.text("smo")
    if len(notes) > LONGEST_NOTES:
        raise refuse(f"Notes may have at most {LONGEST_NOTES} characters")
    if march and fields.text("plot"):
        fix = "Choose “Stay” as the sector, or no strategic move"
        raise refuse("Both a sector and a strategic move are chosen", "K3.3", fix=fix)
    plot = tuple((march or fields.text("plot")).split())
    orders = {rsu: order for rsu, order in fields.prefixed("order").items() if order in CHOICES}
    if plot and MOB not in orders.values():
        text = f"{' '.join(plot)} is chosen, but no regiment is on MOB"
        raise refuse(text, "K3.3", fix="Put a regiment on MOB, or choose “Stay”")
    draft = Draft(
        fields.text("dsu"),
        tuple(Line(rsu, order, plot if order == MOB else ()) for rsu, order in orders.items()),
        night=fields.ticked("night"),
        smo=bool(march),
        retreat=fields.text("retreat"),
        notes=notes,
        day=fields.needed("day"),
    )
    ticks = ("Night attack." * draft.night, "SMO." * draft.smo)
    wishes = " ".join((*ticks, f"Retreat to {draft.retreat}." if draft.retreat else "")).strip()
    written = orders_text(draft) + (f"Notes: {wishes}\n" if wishes else "")
    return _with_notes(draft, written) if notes else draft, UploadedFile(_NAME, written.encode())


def _with_notes(draft: Draft, written: str) -> Draft:
    """Notes are read as on any other form, so “night attack” there is not passed over."""
    found = order_desk(*desk(), draft.dsu, draft.day)
    reading = read_order_text(written, _NAME, found.view)
    if not reading.drafts:
        return draft
    read = reading.drafts[0]
    faults = tuple(replace(fault, place="Notes") for fault in read.faults)
    if given := found.view.dsus[found.dsu].orders:
        # The notes come filled in, and may still ask for what has just been switched off.
        faults += tuple(
            Fault(f"The notes still ask for {words}", "", "Notes", "Take that out of them")
            for wish, words in _WISHES.items()
            if getattr(given, wish) and getattr(read, wish) and not getattr(draft, wish)
        )
    return replace(read, lines=draft.lines, notes=draft.notes, place="", faults=faults)
