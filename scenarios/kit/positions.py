"""A starting hex for every platoon, for games whose scenarios must place each one."""

from itertools import cycle
from math import dist

from campaign.units import FORW
from scenarios.battlefield import field as f
from scenarios.battlefield.grid import Hex, Point
from scenarios.battlefield.objectives import land_in
from scenarios.battlefield.setup import FieldSetup
from scenarios.kit.model import Division, Side, Unit
from scenarios.zones import Area

# Infantry takes the hexes nearest to its regiment's goal, then armour, and guns stand behind.
_NEAREST_FIRST = ("infantry", "armour", "guns")
_COVER = {f.WOODS, f.VILLAGE, f.TOWN, f.FORTIFICATION}


def deploy(side: Side, setup: FieldSetup) -> None:
    """Regiments are shared among the objectives, and each gathers as near to its own as it may.

    A side's positions depend on nothing of the enemy's.
    """
    field, zones = setup.field, setup.zones
    goals = cycle([site.at for site in setup.sites] or [(field.size / 2, field.size / 2)])
    covered = {at for word in _COVER for at in field.where[word]}
    defends = side.role == "defender"
    spare = (*zones.forward, zones.rear) if defends else tuple(zones.entries.values())
    anywhere = sorted(land_in(field, *spare) or field.land or [(1, 1)])
    taken: set[Hex] = set()
    for division in side.divisions:
        for unit in division.units:
            own = land_in(field, *_zone(setup, division, unit))
            goal: Point = next(goals)
            by_appeal = sorted(
                anywhere,
                key=lambda at: (at in taken, at not in own, dist(at, goal) - 1.5 * (at in covered)),
            )
            hexes = cycle(by_appeal)
            for arm in _NEAREST_FIRST:
                for platoon in (p for p in unit.platoons if p.arm == arm):
                    platoon.column, platoon.row = at = next(hexes)
                    taken.add(at)
            riders = cycle([(p.column, p.row) for p in unit.platoons if p.column] or by_appeal)
            for platoon in (p for p in unit.platoons if not p.column):
                platoon.column, platoon.row = next(riders)


def _zone(setup: FieldSetup, division: Division, unit: Unit) -> tuple[Area, ...]:
    zones = setup.zones
    if division.edge:
        return (zones.entries[division.edge],)
    return zones.forward if unit.posture == FORW else (zones.rear,)
