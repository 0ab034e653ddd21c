"""A computer commander's estimate of one DSU's strength, and the move chosen for it."""

from collections.abc import Collection
from dataclasses import dataclass
from operator import itemgetter

from campaign.orders import reserves_needed
from campaign.tables import Rules
from campaign.units import MOB, Dsu, Rsu
from campaign.view import View
from scenarios.commanders.strength import OUT_OF_SUPPLY, weigh_regiment, weight

# A regiment's claim to rest grows with the square of its FAPO, as a share of its strength.
_REST = 0.08
_FIRST = itemgetter(0)


@dataclass(eq=False, slots=True)
class DsuEstimate:
    """`strikers` are the regiments that would go on MOB in an attack, and `holders` those that
    would go on DEF in the line. `attack` and `defence` are their strengths. `end` is where its
    `plot` leaves it.
    """

    dsu: Dsu
    live: list[Rsu]
    strikers: list[Rsu]
    holders: list[Rsu]
    attack: float
    defence: float
    end: str
    commanded: bool = False
    plot: tuple[str, ...] = ()
    night: bool = False
    smo: bool = False


def muster(view: View, dsus: Collection[str] | None) -> list[DsuEstimate]:
    """The side's DSUs on the map. Those that are not ours to command keep their orders."""
    rules = view.setting.rules
    support: dict[str, float] = {}
    for unit in view.attachments.values():
        support[unit.dsu] = support.get(unit.dsu, 0.0) + weight(unit.now)
    divisions = []
    for dsu in view.dsus.values():
        if dsu.sector in view.owners:
            division = _weigh(dsu, rules, support.get(dsu.id, 0.0))
            wanted = dsu.orders is None if dsus is None else dsu.id in dsus
            division.commanded = wanted and not dsu.dormant
            if not division.commanded:
                _follow_orders(division, rules)
            divisions.append(division)
    return divisions


def _weigh(dsu: Dsu, rules: Rules, support: float) -> DsuEstimate:
    live, spent = dsu.live, rules.fatigue.fatigued_at + 1
    fit, sound = [], []
    for rsu in live:
        if not rsu.shattered:
            attack, defence = weigh_regiment(rsu, rules)
            keenness = 1 - _REST * rsu.fatigue * rsu.fatigue
            sound.append((defence * keenness, defence, rsu))
            if rsu.fatigue < spent:
                fit.append((attack * keenness, attack, rsu))
    active = len(live) - reserves_needed(len(live), rules)
    attack, strikers = _keenest(fit, active, support)
    defence, holders = _keenest(sound, active, support)
    supply = 1.0 if dsu.supplied else OUT_OF_SUPPLY
    # Even a wreck makes the enemy stop and fight.
    return DsuEstimate(
        dsu, live, strikers, holders, supply * attack, supply * defence or 1, dsu.sector
    )


def _keenest(
    regiments: list[tuple[float, float, Rsu]], most: int, support: float
) -> tuple[float, list[Rsu]]:
    """The strength and the regiments left when the reserve has been taken out."""
    regiments.sort(key=_FIRST, reverse=True)
    chosen = []
    for _, strength, rsu in regiments[:most]:
        support += strength
        chosen.append(rsu)
    return (support if chosen else 0.0), chosen


def _follow_orders(division: DsuEstimate, rules: Rules) -> None:
    orders = division.dsu.orders
    if orders and orders.plot:
        division.plot, division.end = orders.plot, orders.plot[-1]
        division.night, division.smo = orders.night, orders.smo
        movers = [rsu for rsu in division.live if orders.by_rsu.get(rsu.id) == MOB]
        division.attack = sum(weigh_regiment(rsu, rules)[0] for rsu in movers)
