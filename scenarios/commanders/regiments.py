"""Turning a DSU's move into an order for each regiment (K3, K8.1)."""

from campaign.order_kinds import DEF_FORW, DEF_REAR, KINDS
from campaign.orders import reserves_needed
from campaign.tables import Rules
from campaign.transport import share_transport
from campaign.units import FOOT, MOB, RES, Orders, Rsu
from scenarios.commanders.appraisal import Appraisal
from scenarios.commanders.divisions import DsuEstimate


def write_orders(appraisal: Appraisal, division: DsuEstimate) -> Orders:
    plot = division.plot
    by_rsu = {rsu.id: RES for rsu in division.live}
    if division.smo or (plot and plot[0] in appraisal.prize):
        for rsu in _marchers(division, appraisal.rules) if division.smo else division.strikers:
            by_rsu[rsu.id] = MOB
    else:
        by_rsu |= _in_own_lines(appraisal, division)
    return Orders(by_rsu, plot, division.night, division.smo, _line_of_retreat(appraisal, division))


def strategic_reach(division: DsuEstimate, rules: Rules) -> int:
    """How far it may go by an SMO, given that no enemy is next to it."""
    live = division.live
    if division.dsu.isolated or any(rsu.shattered for rsu in live):
        return 0
    marchers = _marchers(division, rules)
    if rules.fatigue.is_fatigued(KINDS[MOB].fatigue_after(marchers[-1].fatigue, rules)):
        return 0
    orders = {rsu.id: RES for rsu in live} | {rsu.id: MOB for rsu in marchers}
    riding, _ = share_transport(live, orders, rules)
    return rules.strategic.motorized if riding else rules.strategic.foot


def _marchers(division: DsuEstimate, rules: Rules) -> list[Rsu]:
    live = sorted(division.live, key=lambda rsu: rsu.fatigue)
    return live[: len(live) - reserves_needed(len(live), rules)]


def _in_own_lines(appraisal: Appraisal, division: DsuEstimate) -> dict[str, str]:
    """Under threat all but the reserve dig in. Out of reach, whoever is tired or thin rests."""
    holders = division.holders
    if division.end not in appraisal.front and division.dsu.sector not in appraisal.front:
        holders = [r for r in holders if not r.fatigue and r.now.infantry >= r.full.infantry]
    elif len(division.live) == 1 and holders and holders[0].fatigue:
        # A lone regiment fights even from reserve (K7.1).
        holders = []
    if division.plot:
        # One regiment on MOB moves the whole DSU, and spares the others the fatigue.
        guide = min(division.holders, key=lambda rsu: (rsu.fatigue, rsu.type == FOOT))
        return _postures([rsu for rsu in holders if rsu is not guide]) | {guide.id: MOB}
    return _postures(holders)


def _postures(holders: list[Rsu]) -> dict[str, str]:
    """Infantry forward, with the tanks behind it."""
    orders = {r.id: DEF_REAR if r.now.armour > r.now.infantry else DEF_FORW for r in holders}
    if holders and DEF_FORW not in orders.values():
        orders[holders[0].id] = DEF_FORW
    return orders


def _line_of_retreat(appraisal: Appraisal, division: DsuEstimate) -> str:
    """The neighbour in supply that most needs a garrison."""
    if division.end not in appraisal.threat:
        return ""
    behind = [s for s in appraisal.neighbours[division.end] if s in appraisal.supplied]
    return max(behind, key=appraisal.stake.__getitem__, default="")
