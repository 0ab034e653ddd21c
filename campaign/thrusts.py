"""Thrusts and their collisions (K6.1, K6.2)."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from campaign.definition import Setting
from campaign.kernel.dice import Roll
from campaign.kernel.words import listing
from campaign.units import MOB, Dsu


@dataclass(eq=False, slots=True)
class Thrust:
    """One side's DSUs plotted into one sector. `surplus` are those beyond the stacking limit."""

    side: str
    target: str
    dsus: list[Dsu] = field(default_factory=list)
    surplus: list[Dsu] = field(default_factory=list)
    rivals: list["Thrust"] = field(default_factory=list)
    modifiers: list[tuple[int, str]] = field(default_factory=list)
    rolls: list[Roll] = field(default_factory=list)
    totals: list[int] = field(default_factory=list)

    @property
    def names(self) -> str:
        return listing(dsu.id for dsu in self.dsus)


def plotted(dsus: Iterable[Dsu], night: bool) -> list[tuple[Dsu, str]]:
    """The DSUs that move in the day or the night round, each with its target."""
    return [
        (dsu, orders.plot[0])
        for dsu in dsus
        if (orders := dsu.orders)
        and orders.plot
        and not orders.smo
        and orders.night == night
        and dsu.on_map
        and any(orders.by_rsu[rsu.id] == MOB for rsu in dsu.live)
    ]


def form_thrusts(setting: Setting, moves: Iterable[tuple[Dsu, str]]) -> list[Thrust]:
    """The thrusts in sector order of their targets, each knowing those it collides with."""
    by_aim: dict[tuple[str, str], Thrust] = {}
    for dsu, target in moves:
        thrust = by_aim.get((dsu.side, target))
        if thrust is None:
            thrust = by_aim[dsu.side, target] = Thrust(dsu.side, target)
        has_room = len(thrust.dsus) < setting.rules.units.stacking
        (thrust.dsus if has_room else thrust.surplus).append(dsu)
    rank = setting.board.rank
    thrusts = sorted(by_aim.values(), key=lambda thrust: (rank[thrust.target], thrust.side))
    for thrust in thrusts:
        enemy = setting.enemy(thrust.side)
        for sector in (thrust.target, *(dsu.sector for dsu in thrust.dsus)):
            rival = by_aim.get((enemy, sector))
            if rival and rival not in thrust.rivals:
                thrust.rivals.append(rival)
                rival.rivals.append(thrust)
    for thrust in thrusts:
        thrust.rivals.sort(key=lambda rival: rank[rival.target])
    return thrusts
