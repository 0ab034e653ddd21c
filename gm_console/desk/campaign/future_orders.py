"""Orders left for later days, by a player who will be away."""

from msgspec.structs import replace

from campaign.advice import as_draft, consequences
from campaign.fog import view_for
from campaign.kernel.refusal import Refusal, refuse
from campaign.order_kinds import kind_of
from campaign.orders import Draft, check_orders
from campaign.phases import MUSTER, ORDERS
from campaign.units import WAITING, Orders
from campaign.view import View
from gm_console.desk.campaign.game import OpenCampaign, reading, writing
from gm_console.desk.campaign.receipts import Accepted, Receipt
from gm_console.desk.core.actors import COMMANDER, IN_THE_GAME, OAC, Actor
from gm_console.desk.core.submissions import (
    ACCEPTED,
    ALL_OF_GAME,
    DSU_ORDERS,
    WITHDRAWN,
    Submission,
    UploadedFile,
)
from gm_console.store.home import Home
from gm_console.store.schema import Revision


def leave_orders(
    home: Home, actor: Actor, draft: Draft, original: UploadedFile, *, check: bool = False
) -> Receipt:
    """Judges them against the position expected by then; they are judged again on their day."""
    day = draft.day or 0
    with (reading if check else writing)(home, actor, *IN_THE_GAME) as game:
        _need_command(game, draft.dsu, day)
        view, receipt = expected_view(game, draft.dsu, day), Receipt(day, game.now, not check)
        try:
            orders = check_orders(view, draft)
        except Refusal as refusal:
            receipt.refuse(draft.dsu, refusal.faults)
            return receipt
        number = 0
        if not check:
            kept, upload_id = replace(as_draft(draft.dsu, orders), day=day), game.keep(*original)
            number = game.revise(DSU_ORDERS, draft.dsu, kept, upload_id=upload_id, day=day).number
        warnings = consequences(view, view.dsus[draft.dsu], orders)
        receipt.accepted[draft.dsu] = Accepted(orders, number, warnings)
        return receipt


def withdraw_orders(home: Home, actor: Actor, dsu: str, day: int) -> list[str]:
    with writing(home, actor, *IN_THE_GAME) as game:
        _need_command(game, dsu, day)
        game.revise(DSU_ORDERS, dsu, Draft(dsu, ()), status=WITHDRAWN, day=day)
        return [f"The orders left for day {day} are withdrawn."]


def later_days(game: OpenCampaign) -> range:
    state = game.base
    first = state.day if state.phase == MUSTER else state.day + 1
    return range(first, first if state.ending else game.setting.last_day + 1)


def orders_left(game: OpenCampaign, dsu: str) -> dict[int, Submission]:
    """The DSU's orders for later days, by day."""
    query = ALL_OF_GAME.where(
        Revision.day >= later_days(game).start,
        Revision.kind == DSU_ORDERS,
        Revision.subject == dsu,
        Revision.status.in_((ACCEPTED, WITHDRAWN)),
    )
    rows = game.session.connection().execute(query.order_by(Revision.id), {"game": game.row.id})
    latest = {row.day: Submission(*row) for row in rows}
    return {day: latest[day] for day in sorted(latest) if latest[day].status == ACCEPTED}


def as_written(draft: Draft) -> Orders:
    """The orders in a draft that was accepted."""
    plot = next((line.plot for line in draft.lines if line.plot), ())
    by_rsu = {line.rsu: line.order for line in draft.lines}
    wishes = (draft.night, draft.smo, draft.retreat, draft.riders, draft.air or 0, draft.notes)
    return Orders(by_rsu, plot, *wishes)


def expected_view(game: OpenCampaign, dsu_id: str, day: int) -> View:
    """The side's view on a later day, if all of the DSU's moves until then succeed.

    Only the side's own view is changed, so nothing is learnt of sectors out of sight.
    """
    state, rules = game.state, game.setting.rules
    view = view_for(state.dsus[dsu_id].side, game.setting, state)
    dsu = replace(
        view.dsus[dsu_id], rsus=[replace(rsu) for rsu in view.dsus[dsu_id].rsus], strikes=0
    )
    left = {when: as_written(r.read(Draft)) for when, r in orders_left(game, dsu_id).items()}
    plans = [dsu.orders] if dsu.orders and state.phase == ORDERS else []
    owners = dict(view.owners)
    if dsu.sector == WAITING and dsu.arrives <= day:
        dsu.sector = dsu.entry
    for orders in (*plans, *(orders for when, orders in left.items() if when < day)):
        dsu.sector = orders.plot[-1] if orders.plot else dsu.sector
        for rsu in dsu.live:
            if order := orders.by_rsu.get(rsu.id):
                rsu.fatigue = kind_of(order).fatigue_after(rsu.fatigue, rules)
    if dsu.on_map:
        owners[dsu.sector] = dsu.side
    dsu.orders = left.get(day)
    dsus = {key: replace(other, orders=None) for key, other in view.dsus.items()} | {dsu_id: dsu}
    return replace(view, day=day, phase=ORDERS, owners=owners, dsus=dsus, battles={})


def _need_command(game: OpenCampaign, dsu: str, day: int) -> None:
    actor = game.actor
    known = game.base.dsus.get(dsu)
    if not known or actor.role == OAC or (actor.role == COMMANDER and actor.seat != dsu):
        raise refuse("Only its commander can leave a DSU's orders for later days", "K3.7")
    if day not in later_days(game):
        raise refuse(f"Day {day} is not a later day of this campaign", fix="Look at today's page")
