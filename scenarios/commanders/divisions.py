"""A DSU as its commander weighs it, and the move chosen for it."""

from dataclasses import dataclass

from campaign.orders import reserves_needed
from campaign.tables import Rules
from campaign.units import MOB, Dsu, Rsu
from scenarios.commanders.strength import OUT_OF_SUPPLY, attacking, defending

# What a day's rest is worth for each FAPO that it erases, as a share of the regiment's strength.
_REST = 0.12


@dataclass(eq=False, slots=True)
class Division:
    """`strikers` are the regiments that would go on MOB in an attack, and `holders` those that
    would go on DEF in the line. `attack` and `defence` are their strengths.
    """

    dsu: Dsu
    strikers: list[Rsu]
    holders: list[Rsu]
    attack: float
    defence: float
    plot: tuple[str, ...] = ()
    night: bool = False
    smo: bool = False

    @property
    def end(self) -> str:
        return self.plot[-1] if self.plot else self.dsu.sector


def weigh(dsu: Dsu, rules: Rules, support: float) -> Division:
    """`support` is the strength of its attachments."""
    live = dsu.live
    active = len(live) - reserves_needed(len(live), rules)
    spent = rules.fatigue.fatigued_at + 1
    fit = [(attacking(r, rules), r) for r in live if not r.shattered and r.fatigue < spent]
    fit.sort(key=_keenness, reverse=True)
    sound = [(defending(r, rules), r) for r in live if not r.shattered]
    sound.sort(key=_keenness, reverse=True)
    del fit[active:], sound[active:]
    supply = 1.0 if dsu.supplied else OUT_OF_SUPPLY
    return Division(
        dsu,
        [rsu for _, rsu in fit],
        [rsu for _, rsu in sound],
        supply * (sum([worth for worth, _ in fit]) + support) if fit else 0.0,
        supply * (sum([worth for worth, _ in sound] or [defending(live[0], rules)]) + support),
    )


def follow_orders(division: Division, rules: Rules) -> None:
    """Takes a team-mate's orders as they stand."""
    orders = division.dsu.orders
    if orders and orders.plot:
        division.plot, division.night, division.smo = orders.plot, orders.night, orders.smo
        movers = [rsu for rsu in division.dsu.live if orders.by_rsu.get(rsu.id) == MOB]
        division.attack = sum(attacking(rsu, rules) for rsu in movers)


def _keenness(entry: tuple[float, Rsu]) -> float:
    worth, rsu = entry
    return worth * (1 - _REST * rsu.fatigue**2)
