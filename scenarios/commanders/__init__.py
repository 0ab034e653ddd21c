"""Computer commanders. They are given their side's view and nothing else."""

from collections.abc import Collection
from random import Random

from msgspec import Struct

from campaign.advice import as_draft
from campaign.orders import Draft
from campaign.phases import ORDERS
from campaign.units import Orders
from campaign.view import View
from scenarios.commanders.appraisal import Appraisal
from scenarios.commanders.divisions import muster
from scenarios.commanders.manoeuvres import choose_moves
from scenarios.commanders.regiments import write_orders
from scenarios.commanders.support import share_air, share_attachments

__all__ = ["DayPlan", "plan_day"]


class DayPlan(Struct, frozen=True):
    """One side's day. `orders` and `strikes` are by DSU; `attachments` names the new DSU of each
    attachment that moves."""

    orders: dict[str, Orders] = {}
    strikes: dict[str, int] = {}
    attachments: dict[str, str] = {}

    @property
    def drafts(self) -> tuple[Draft, ...]:
        """The orders as a player would hand them in."""
        return tuple(as_draft(dsu, orders) for dsu, orders in self.orders.items())


def plan_day(
    view: View, dsus: Collection[str] | None = None, *, oac: bool = True, seed: str = ""
) -> DayPlan:
    """Orders for these DSUs, or for all that have none; with `oac`, air and attachments too.

    The side's other DSUs are taken to carry out the orders that they hold, or else to stay.
    A DSU that cannot take orders today is passed over. One seed should serve a whole campaign.
    """
    if view.audience not in view.setting.sides:
        raise ValueError("A computer commander takes one side's view")
    if view.phase != ORDERS:
        return DayPlan()
    divisions = muster(view, dsus)
    appraisal = Appraisal(view, divisions, Random(f"{seed} {view.audience}"))
    choose_moves(appraisal, divisions, Random(f"{seed} {view.audience} {view.day}"))
    orders = {d.dsu.id: write_orders(appraisal, d) for d in divisions if d.commanded}
    if not oac:
        return DayPlan(orders)
    return DayPlan(orders, share_air(appraisal, divisions), share_attachments(appraisal, divisions))
