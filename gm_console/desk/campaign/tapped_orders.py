"""Orders that are tapped together on the order page, for today or for a later day."""

from msgspec import Struct
from msgspec.structs import replace

from campaign.kernel.refusal import refuse
from campaign.kernel.words import listing
from campaign.order_kinds import CHOICES
from campaign.orders import Draft, Line
from campaign.units import MOB
from forms.campaign_orders.tapped import with_notes
from forms.clean_text import orders_text
from forms.limits import MOST_NOTES
from gm_console.desk.campaign.future_orders import leave_orders
from gm_console.desk.campaign.game import reading
from gm_console.desk.campaign.order_page import days_ahead, orders_so_far, own_dsu, view_to_order
from gm_console.desk.campaign.orders import send_draft
from gm_console.desk.campaign.questions import confirm_reading
from gm_console.desk.campaign.receipts import Receipt
from gm_console.desk.core.actors import IN_THE_GAME, Actor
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
    original = _original(draft)
    with reading(home, actor, *IN_THE_GAME) as game:
        dsu = own_dsu(game, draft.dsu)
        given, question = orders_so_far(game, dsu, tapped.day)
        answers = question if tapped.answers else None
        draft = replace(draft, dsu=dsu)
        if draft.notes:
            view = view_to_order(game, dsu, tapped.day)
            draft = with_notes(draft, view, answers.orders if answers else given)
        # A later day may have opened while its page lay open: they are then that day's orders.
        later = tapped.later and (tapped.day in days_ahead(game) or tapped.day > game.base.day)
    if answers:
        return confirm_reading(home, actor, dsu, number=tapped.answers, changed=draft, check=check)
    if given:
        # The page has no box for these, so it cannot have been meant to drop them.
        draft = replace(draft, unread=tuple(dict.fromkeys(given.other_words + draft.unread)))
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
    if MOB in by_rsu.values() and not plot:
        movers = listing(rsu for rsu, order in by_rsu.items() if order == MOB)
        fix = "Choose one under “Where those on MOB go”, or give another order"
        raise refuse(f"No sector is chosen for {movers} to move to", "K3.3", fix=fix)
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
