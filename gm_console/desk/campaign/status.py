"""Where a campaign stands, and what its day waits for."""

from msgspec import Struct
from sqlalchemy import func, select

from campaign.kernel.events import GM
from campaign.phases import ORDERS
from campaign.seats import seats_to_fill
from campaign.view import View
from gm_console.desk.campaign.awaited import awaited_orders, awaited_results
from gm_console.desk.campaign.computer_orders import computer_seats
from gm_console.desk.campaign.future_orders import LaterOrders, later_orders
from gm_console.desk.campaign.game import OpenCampaign, reading
from gm_console.desk.campaign.left_to_amend import Reminder, left_to_amend
from gm_console.desk.campaign.unread import ToRead, to_read
from gm_console.desk.core.actors import ANYONE, OAC, Actor
from gm_console.desk.core.mailbox import has_mailbox, mailbox_troubles
from gm_console.desk.core.submissions import ACCEPTED, DSU_ORDERS, WITHDRAWN, Misfit
from gm_console.store.home import Home
from gm_console.store.schema import Revision


class Status(Struct, frozen=True):
    """All of it is cut to what the view's audience may know; `step` is the GM's alone.

    `missed` counts the days running on which a seated commander sent nothing, and `later` holds
    each DSU's orders for later days.
    """

    campaign: str
    view: View
    step: int | None
    awaited_orders: list[str]
    awaited_results: list[str]
    missed: dict[str, int]
    empty_seats: list[str]
    computer_seats: list[str]
    misfits: list[Misfit]
    later: dict[str, list[LaterOrders]]
    left_to_amend: list[Reminder]
    to_read: dict[str, ToRead]
    has_mailbox: bool
    mail_troubles: list[str]

    @property
    def ready(self) -> bool:
        return not (self.awaited_orders or self.awaited_results)


def status(home: Home, actor: Actor, audience: str = "") -> Status:
    with reading(home, actor, *ANYONE) as game:
        return status_of(game, game.audience(audience))


def status_of(game: OpenCampaign, audience: str) -> Status:
    view, is_gm = game.view(audience), audience == GM
    own = {audience, *view.dsus, *view.attachments}
    computer = [seat for seat in computer_seats(game) if is_gm or seat in own]
    return Status(
        campaign=game.row.slug,
        view=view,
        step=game.row.head if is_gm else None,
        awaited_orders=[dsu for dsu in awaited_orders(game) if dsu in own],
        awaited_results=awaited_results(game)
        if is_gm
        else [sector for sector, battle in view.battles.items() if not battle.settled],
        missed={dsu: days for dsu, days in _missed(game).items() if dsu in own},
        empty_seats=[] if view.ending else [s for s in seats_to_fill(view) if s not in computer],
        computer_seats=computer,
        misfits=[misfit for misfit in game.misfits if is_gm or misfit.subject in own],
        later=later_orders(game, view.dsus),
        left_to_amend=left_to_amend(game) if is_gm else [],
        to_read=to_read(game) if is_gm else {},
        has_mailbox=has_mailbox(game),
        mail_troubles=mailbox_troubles(game) if is_gm else [],
    )


def _missed(game: OpenCampaign) -> dict[str, int]:
    state = game.base
    last_counted = state.day - 1 if state.phase == ORDERS else state.day
    newest = (
        select(func.max(Revision.id))
        .where(Revision.game_id == game.row.id, Revision.day <= state.day)
        .where(Revision.kind == DSU_ORDERS, Revision.role != OAC)
        .where(Revision.status.in_((ACCEPTED, WITHDRAWN)))
        .group_by(Revision.subject, Revision.day)
    )
    query = (
        select(Revision.subject, func.max(Revision.day))
        .where(Revision.id.in_(newest), Revision.status == ACCEPTED)
        .group_by(Revision.subject)
    )
    last_sent = {row[0]: row[1] for row in game.session.execute(query)}
    missed = {}
    for seat, row in game.holders.items():
        dsu = state.dsus.get(seat)
        if dsu and dsu.takes_orders and dsu.entered and not state.ending:
            # One who was seated after the day's orders closed owed none that day.
            joined = max(row.first_day + row.joined_late, dsu.entered)
            missed[seat] = last_counted - max(last_sent.get(seat, 0), joined - 1)
    return {seat: days for seat, days in missed.items() if days > 0}
