"""What the order page for one DSU and one day is made from."""

from msgspec import Struct

from campaign.advice import as_orders
from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault
from campaign.kernel.words import pick
from campaign.orders import Draft
from campaign.units import Orders
from campaign.view import View
from gm_console.desk.campaign.future_orders import (
    LaterOrders,
    expected_view,
    later_days,
    later_orders,
    orders_left,
)
from gm_console.desk.campaign.game import OpenCampaign, reading
from gm_console.desk.campaign.unread import Question, question_in
from gm_console.desk.core.actors import COMMANDER, IN_THE_GAME, OAC, Actor, Forbidden
from gm_console.desk.core.submissions import DSU_ORDERS, counting, revisions_for
from gm_console.store.home import Home


class OrderPage(Struct, frozen=True):
    """`given` are the day's orders so far, even if they have ceased to be legal."""

    view: View
    dsu: str
    given: Orders | None
    left: list[LaterOrders]
    later_days: range
    question: Question | None = None


def order_page(home: Home, actor: Actor, dsu: str, day: int | None = None) -> OrderPage:
    """For today, or for a later day on the position expected by then."""
    with reading(home, actor, *IN_THE_GAME) as game:
        dsu, day = own_dsu(game, dsu), day or 0
        given, question = orders_so_far(game, dsu, day)
        left = later_orders(game, [dsu]).get(dsu, [])
        return OrderPage(
            view_to_order(game, dsu, day), dsu, given, left, days_ahead(game), question
        )


def own_dsu(game: OpenCampaign, typed: str) -> str:
    """One that the actor may give orders to."""
    actor, dsus = game.actor, game.base.dsus.values()
    dsu = pick(typed, [d.id for d in dsus if actor.audience in (GM, d.side)], "DSU")
    if actor.role == COMMANDER and dsu != actor.seat:
        raise Forbidden(Fault(f"You do not command {dsu}", "K3.7"))
    return dsu


def days_ahead(game: OpenCampaign) -> range:
    """The later days that the actor may leave orders for."""
    return range(0) if game.actor.role == OAC else later_days(game)


def orders_so_far(game: OpenCampaign, dsu: str, day: int) -> tuple[Orders | None, Question | None]:
    if day in days_ahead(game):
        standing, question = orders_left(game).get(dsu, {}).get(day), None
    else:
        forms = revisions_for(game.session, game.row.id, game.base.day, DSU_ORDERS, dsu)
        standing, question = counting(forms, DSU_ORDERS).get(dsu), question_in(game, forms)
    return as_orders(standing.read(Draft)) if standing else None, question


def view_to_order(game: OpenCampaign, dsu: str, day: int) -> View:
    if day in days_ahead(game):
        return expected_view(game, dsu, day)
    return game.view(game.base.dsus[dsu].side)
