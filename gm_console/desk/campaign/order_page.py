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
)
from gm_console.desk.campaign.game import reading
from gm_console.desk.campaign.unread import Question, open_question
from gm_console.desk.core.actors import COMMANDER, IN_THE_GAME, OAC, Actor, Forbidden
from gm_console.desk.core.submissions import DSU_ORDERS, counting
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
        dsus = game.state.dsus
        dsu = pick(dsu, [d.id for d in dsus.values() if actor.audience in (GM, d.side)], "DSU")
        if actor.role == COMMANDER and dsu != actor.seat:
            raise Forbidden(Fault(f"You do not command {dsu}", "K3.7"))
        later = range(0) if actor.role == OAC else later_days(game)
        left = later_orders(game, [dsu]).get(dsu, [])
        if day is not None and day in later:
            given = next((plan.orders for plan in left if plan.day == day), None)
            return OrderPage(expected_view(game, dsu, day), dsu, given, left, later)
        standing = counting(game.today, DSU_ORDERS).get(dsu)
        given = as_orders(standing.read(Draft)) if standing else None
        view, question = game.view(dsus[dsu].side), open_question(game, dsu)
        return OrderPage(view, dsu, given, left, later, question)
