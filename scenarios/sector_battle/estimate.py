"""Estimating the losses of units whose commander made no return (K13.10)."""

from collections.abc import Sequence

from msgspec.structs import astuple

from campaign.battle import Battle, Force
from campaign.definition import Setting
from campaign.platoons import apportion
from campaign.units import Strength
from scenarios.sector_battle.conversion import standard_conversion
from scenarios.sector_battle.quick import factors_of, usual_share


def estimate_losses(
    battle: Battle, setting: Setting, outcome: str, silent: Sequence[Force], at_least: int
) -> dict[str, Strength]:
    """For one side's silent forces: the quick model's average, or `at_least` SPs if that is more.

    The total is shared among their units and arms in proportion to their SPs.
    """
    units = [unit for force in silent for unit in force.units]
    has = sum(sum(astuple(unit.strength)) for unit in units)
    attacks = silent[0].side == battle.attacker
    share = usual_share(factors_of(battle, setting), attacks, outcome, standard_conversion())
    total = min(has, max(round(has * share), at_least))
    by_unit = apportion(total, [sum(astuple(unit.strength)) for unit in units])
    return {
        unit.id: Strength(*apportion(points, astuple(unit.strength)))
        for unit, points in zip(units, by_unit, strict=True)
        if points
    }
