"""Orders that are tapped together on the order page, for today or for a later day."""

from msgspec import Struct
from msgspec.structs import replace

from campaign.kernel.refusal import refuse
from campaign.order_kinds import CHOICES
from campaign.orders import Draft, Line
from campaign.units import MOB
from forms.campaign_orders.tapped import with_notes
from forms.clean_text import orders_text
from forms.limits import MOST_NOTES
from gm_console.desk.campaign.future_orders import leave_orders
from gm_console.desk.campaign.order_page import order_page
from gm_console.desk.campaign.orders import send_draft
from gm_console.desk.campaign.questions import confirm_reading
from gm_console.desk.campaign.receipts import Receipt
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.submissions import UploadedFile
from gm_console.store.home import Home


class TappedOrders(Struct, frozen=True, kw_only=True):
    """`plot` is an ordinary move, and `smo` a strategic one. `later` is for a day yet to open.

    `answers` is the number of the form whose question the page showed.
    """

    dsu: str
    day: int
    by_rsu: dict[str, str]
    plot: tuple[str, ...] = ()
    smo: tuple[str, ...] = ()
    night: bool = False
    retreat: str = ""
    notes: str = ""
    later: bool = False
    answers: int | None = None


def send_tapped(home: Home, actor: Actor, tapped: TappedOrders, *, check: bool = False) -> Receipt:
    draft = _draft(tapped)
    original, later = _original(draft), tapped.later
    page = order_page(home, actor, draft.dsu, tapped.day)
    answers = page.question if tapped.answers else None
    filled_from = answers.orders if answers else page.given
    draft = replace(draft, dsu=page.dsu)
    draft = with_notes(draft, page.view, filled_from) if draft.notes else draft
    if answers:
        return confirm_reading(
            home, actor, page.dsu, number=tapped.answers, changed=draft, check=check
        )
    if page.given:
        # The page has no box for these, so it cannot have been meant to drop them.
        draft = replace(draft, unread=tuple(dict.fromkeys(page.given.other_words + draft.unread)))
    # A later day may have opened while its page lay open: they are then that day's orders.
    later &= tapped.day in page.later_days or tapped.day > page.view.day
    send = leave_orders if later else send_draft
    return send(home, actor, draft, original, check=check)


def _draft(tapped: TappedOrders) -> Draft:
    lines = (" ".join(line.split()) for line in tapped.notes.splitlines())
    notes, plot = "\n".join(filter(None, lines)), tapped.smo or tapped.plot
    by_rsu = {rsu: order for rsu, order in tapped.by_rsu.items() if order in CHOICES}
    if len(notes) > MOST_NOTES:
        raise refuse(f"Notes may have at most {MOST_NOTES:,} characters")
    if tapped.smo and tapped.plot:
        fix = "Choose “Stay” as the sector, or no strategic move"
        raise refuse("Both a sector and a strategic move are chosen", "K3.3", fix=fix)
    if plot and MOB not in by_rsu.values():
        text = f"{' '.join(plot)} is chosen, but no regiment is on MOB"
        raise refuse(text, "K3.3", fix="Put a regiment on MOB, or choose “Stay”")
    return Draft(
        tapped.dsu,
        tuple(Line(rsu, order, plot if order == MOB else ()) for rsu, order in by_rsu.items()),
        night=tapped.night,
        smo=bool(tapped.smo),
        retreat=tapped.retreat,
        notes=notes,
        day=tapped.day,
    )


def _original(draft: Draft) -> UploadedFile:
    """What was tapped, as a text form for the GM's records."""
    retreat = f"Retreat to {draft.retreat}." if draft.retreat else ""
    ticks = filter(None, ("Night attack." * draft.night, "SMO." * draft.smo, retreat))
    text = orders_text(draft) + "".join(f"Notes: {tick}\n" for tick in ticks)
    return UploadedFile("the order page", text.encode())
