"""The OAC's part: air strikes (K4.5) and attachments (K4.7) go where battles are likeliest."""

from collections.abc import Mapping, Sequence
from heapq import heapify, heapreplace

from scenarios.commanders.appraisal import Appraisal
from scenarios.commanders.divisions import DsuEstimate

# What the next strike, or the next attachment, is worth to a DSU that has just been given one.
_NEXT_STRIKE, _NEXT_ATTACHMENT = 0.7, 0.5
_ASKED_FOR, _CUT_OFF = 1.5, 0.4


def share_air(appraisal: Appraisal, divisions: Sequence[DsuEstimate]) -> dict[str, int]:
    """The whole allotment, with a 0 for each DSU that loses strikes which it had."""
    needs = {}
    for division in divisions:
        orders = division.dsu.orders
        if not division.night:
            asked = _ASKED_FOR if orders and orders.air_request else 1.0
            needs[division.dsu.id] = asked * _need(appraisal, division)
    holding = [dsu for dsu in appraisal.view.dsus.values() if dsu.strikes]
    strikes = {dsu.id: 0 for dsu in holding if dsu.on_map}
    # The GM may have taken a DSU off the map, and its strikes cannot be called back.
    elsewhere = sum(dsu.strikes for dsu in holding if not dsu.on_map)
    for dsu in _deal(needs, appraisal.view.air[appraisal.side] - elsewhere, _NEXT_STRIKE):
        strikes[dsu] = strikes.get(dsu, 0) + 1
    return strikes


def share_attachments(appraisal: Appraisal, divisions: Sequence[DsuEstimate]) -> dict[str, str]:
    """An attachment is lost with its DSU, so one that is cut off is less likely to get it."""
    units = [unit for unit in appraisal.view.attachments.values() if not unit.destroyed]
    if not units:
        return {}
    units.sort(key=lambda unit: -unit.now.combat)
    needs = {d.dsu.id: _need(appraisal, d) * (1 if d.dsu.supplied else _CUT_OFF) for d in divisions}
    dealt = zip(units, _deal(needs, len(units), _NEXT_ATTACHMENT), strict=False)
    return {unit.id: dsu for unit, dsu in dealt if unit.dsu != dsu}


def _need(appraisal: Appraisal, division: DsuEstimate) -> float:
    """The chance of a battle, times what would hang on it."""
    sector = division.end
    if sector in appraisal.view.contacts:
        return appraisal.prize[sector] + appraisal.pull[sector]
    at_stake = appraisal.stake.get(sector) or appraisal.prize[sector]
    return at_stake * appraisal.threat.get(sector, 0.0) / 2


def _deal(needs: Mapping[str, float], count: int, fading: float) -> list[str]:
    """Deals so many things out, each to the DSU whose need is then the greatest."""
    queue = [(-need, place, dsu) for place, (dsu, need) in enumerate(needs.items())]
    heapify(queue)
    dealt = []
    for _ in range(count if queue else 0):
        need, place, dsu = queue[0]
        heapreplace(queue, (need * fading, place, dsu))
        dealt.append(dsu)
    return dealt
