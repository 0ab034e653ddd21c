"""Orders left for later days, by a player who will be away."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from campaign import outlook
from campaign.advice import as_draft, as_orders, consequences
from campaign.fog import view_for
from campaign.kernel.refusal import Refusal, refuse
from campaign.kernel.words import day_list
from campaign.orders import Draft, check_orders
from campaign.units import Orders
from campaign.view import View
from gm_console.desk.campaign.game import OpenCampaign, reading, writing
from gm_console.desk.campaign.receipts import (
    Accepted,
    Receipt,
    not_acted_on,
    revision_number,
    what_is_replaced,
    what_stands,
)
from gm_console.desk.core.actors import COMMANDER, IN_THE_GAME, OAC, Actor
from gm_console.desk.core.submissions import (
    ACCEPTED,
    DSU_ORDERS,
    WITHDRAWN,
    Submission,
    UploadedFile,
    orders_from,
    revisions_of_day,
)
from gm_console.store.home import Home

# The reason that is stored with such a withdrawal, by which an undo finds it again.
_COMMANDER_LEFT = "Its commander left the seat."


class LaterOrders(NamedTuple):
    """`misfit` says why they will not be legal on their day, if that can be foreseen."""

    day: int
    orders: Orders
    misfit: str

    @property
    def warning(self) -> str:
        return f"The orders left for day {self.day} will not fit. {self.misfit}"


def leave_orders(
    home: Home, actor: Actor, draft: Draft, original: UploadedFile, *, check: bool = False
) -> Receipt:
    """Judges them against the position expected by then; they are judged again on their day."""
    dsu, day = draft.dsu, draft.day or 0
    with (reading if check else writing)(home, actor, *IN_THE_GAME) as game:
        _need_command(game, dsu, day)
        left = orders_left(game).get(dsu, {})
        view, receipt = expected_view(game, dsu, day), Receipt(day, game.now, not check)
        try:
            orders = check_orders(view, draft)
        except Refusal as refusal:
            receipt.refuse(dsu, refusal.faults)
            receipt.standing[dsu] = what_stands(dsu, day, left.get(day))
            return receipt
        kept, number = replace(as_draft(dsu, orders), day=day), 0
        plans = _judged(_side_view(game, dsu), dsu, _drafts(left) | {day: kept})
        warnings = [
            *what_is_replaced(left.get(day), orders),
            *not_acted_on(orders),
            *consequences(view, view.dsus[dsu], orders),
            *(plan.warning for plan in plans if plan.misfit and plan.day > day),
        ]
        if (holder := game.holders.get(dsu)) and holder.dismissed:
            warnings.append("They lapse if the commander's dismissal takes effect (K12.5).")
        if not check:
            game.revise(DSU_ORDERS, dsu, kept, upload_id=game.keep(*original), day=day)
            number = revision_number(revisions_of_day(game.session, game.row.id, day), dsu)
        receipt.accepted[dsu] = Accepted(orders, number, warnings)
        return receipt


def withdraw_orders(home: Home, actor: Actor, dsu: str, day: int) -> list[str]:
    with writing(home, actor, *IN_THE_GAME) as game:
        _need_command(game, dsu, day)
        if day not in orders_left(game).get(dsu, {}):
            return [f"No orders are left for day {day}."]
        game.revise(DSU_ORDERS, dsu, Draft(dsu, ()), status=WITHDRAWN, day=day)
        plans = later_orders(game, [dsu]).get(dsu, [])
        broken = (plan.warning for plan in plans if plan.misfit and plan.day > day)
        return [f"The orders left for day {day} are withdrawn.", *broken]


def lapse_orders(game: OpenCampaign, dsu: str, first_day: int = 0) -> list[str]:
    """Withdraws what a commander who leaves had ordered for later days, or from `first_day` on."""
    left = orders_left(game, first_day).get(dsu, {})
    for day, revision in left.items():
        draft = revision.read(Draft)
        game.revise(DSU_ORDERS, dsu, draft, status=WITHDRAWN, faults=[_COMMANDER_LEFT], day=day)
    return [f"The orders left for {dsu} on {day_list(left)} lapse."] if left else []


def revive_orders(game: OpenCampaign, dsu: str) -> None:
    """Gives a commander whom an undo has put back the orders that lapsed when they left."""
    revisions = [
        r
        for r in orders_from(game.session, game.row.id, later_days(game).start)
        if r.subject == dsu
    ]
    accepted = {r.day: r for r in revisions if r.status == ACCEPTED}
    for day, newest in {r.day: r for r in revisions}.items():
        if newest.faults == _COMMANDER_LEFT:
            lapsed = accepted[day]
            author, draft = Actor(lapsed.role, name=lapsed.sender), lapsed.read(Draft)
            game.revise(DSU_ORDERS, dsu, draft, upload_id=lapsed.upload_id, day=day, author=author)


def later_days(game: OpenCampaign) -> range:
    state = game.base
    days = outlook.later_days(state.day, state.phase, game.setting.last_day)
    return range(days.stop, days.stop) if state.ending else days


def orders_left(game: OpenCampaign, first_day: int = 0) -> dict[str, dict[int, Submission]]:
    """The orders for later days, or for those from `first_day` on, by DSU and then by day."""
    revisions = orders_from(game.session, game.row.id, first_day or later_days(game).start)
    newest = {(revision.day, revision.subject): revision for revision in revisions}
    left: dict[str, dict[int, Submission]] = {}
    for (day, dsu), revision in sorted(newest.items()):
        if revision.status == ACCEPTED:
            left.setdefault(dsu, {})[day] = revision
    return left


def later_orders(game: OpenCampaign, dsus: Collection[str]) -> dict[str, list[LaterOrders]]:
    """The orders that these DSUs have for later days, each judged on its expected position."""
    return {
        dsu: list(_judged(_side_view(game, dsu), dsu, _drafts(left)))
        for dsu, left in (orders_left(game) if dsus else {}).items()
        if dsu in dsus
    }


def spoilt_by(view: View, dsu: str, today: Orders, left: Mapping[int, Submission]) -> list[str]:
    """Warnings for the orders `left` that cannot follow these orders for today."""
    view = replace(view, dsus=view.dsus | {dsu: replace(view.dsus[dsu], orders=today)})
    return [plan.warning for plan in _judged(view, dsu, _drafts(left)) if plan.misfit]


def expected_view(game: OpenCampaign, dsu: str, day: int) -> View:
    """The side's view on a later day, if all of the DSU's moves until then succeed."""
    left = _drafts(orders_left(game).get(dsu, {}))
    mornings = outlook.mornings(_side_view(game, dsu), dsu, left)
    return next(morning.view for morning in mornings if morning.view.day == day)


def _judged(view: View, dsu: str, left: Mapping[int, Draft]) -> Iterator[LaterOrders]:
    mornings = outlook.mornings(view, dsu, left)
    for day in sorted(left):
        faults = next((each.faults for each in mornings if each.view.day == day), ())
        yield LaterOrders(day, as_orders(left[day]), " ".join(map(str, faults)))


def _drafts(left: Mapping[int, Submission]) -> dict[int, Draft]:
    return {day: revision.read(Draft) for day, revision in left.items()}


def _side_view(game: OpenCampaign, dsu: str) -> View:
    return view_for(game.state.dsus[dsu].side, game.setting, game.state)


def _need_command(game: OpenCampaign, dsu: str, day: int) -> None:
    actor = game.actor
    known = game.base.dsus.get(dsu)
    if not known or actor.role == OAC or (actor.role == COMMANDER and actor.seat != dsu):
        raise refuse("Only its commander can leave a DSU's orders for later days", "K3.7")
    if day not in later_days(game):
        raise refuse(f"Day {day} is not a later day of this campaign", fix="Look at today's page")
