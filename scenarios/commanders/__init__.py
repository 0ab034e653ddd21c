"""Computer commanders. They are given their side's view and nothing else."""

from collections.abc import Collection
from random import Random

from msgspec import Struct

from campaign.orders import Draft
from campaign.phases import ORDERS
from campaign.view import View
from scenarios.commanders.appraisal import Appraisal
from scenarios.commanders.manoeuvres import choose_moves
from scenarios.commanders.regiments import write_orders
from scenarios.commanders.support import share_air, share_attachments

__all__ = ["Plan", "plan_day"]


class Plan(Struct, frozen=True):
    """One side's day. `strikes` is by DSU; `attachments` names the new DSU of each that moves."""

    drafts: tuple[Draft, ...] = ()
    strikes: dict[str, int] = {}
    attachments: dict[str, str] = {}


def plan_day(
    view: View, dsus: Collection[str] | None = None, *, oac: bool = True, seed: str = ""
) -> Plan:
    """Orders for these DSUs, or for all that have none; with `oac`, air and attachments too.

    The side's other DSUs are taken to carry out the orders that they hold, or else to stay.
    A DSU that cannot take orders today is passed over. One seed should serve a whole campaign.
    """
    if view.audience not in view.setting.sides:
        raise ValueError("A computer commander takes one side's view")
    if view.phase != ORDERS:
        return Plan()
    commanded = [
        dsu
        for dsu in view.dsus.values()
        if dsu.takes_orders and (dsu.orders is None if dsus is None else dsu.id in dsus)
    ]
    appraisal = Appraisal(view, Random(f"{seed} {view.audience}"))
    whim = Random(f"{seed} {view.audience} {view.day}")
    divisions = choose_moves(appraisal, {dsu.id for dsu in commanded}, whim)
    drafts = tuple(write_orders(appraisal, divisions[dsu.id]) for dsu in commanded)
    if not oac:
        return Plan(drafts)
    return Plan(drafts, share_air(appraisal, divisions), share_attachments(appraisal, divisions))
