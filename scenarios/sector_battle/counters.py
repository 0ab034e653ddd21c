"""From regiments to a few counters.

A strong regiment makes several. One too weak for a counter adds its worth to the others of its
DSU, or of its side, and shares their fate.
"""

from collections.abc import Sequence
from string import ascii_lowercase
from typing import NamedTuple

from campaign.battle import Fighter, Force
from campaign.tables import Rules
from campaign.units import entrenchment
from scenarios.europa.model.basics import Side
from scenarios.europa.model.units import Counter, Unit
from scenarios.sector_battle.conversion import Conversion
from scenarios.sector_battle.worth import rides, worth_of

# Shares of a regiment's worth that decide its counters' type.
_TANK, _MECHANIZED, _ARTILLERY = 0.6, 0.25, 0.7
# Under a half, it favours a regiment's first counter over another's second.
_FIRST_CLAIM = 0.35


class Troop(NamedTuple):
    """A regiment or an attachment, with what it is worth in this battle."""

    force: Force
    fighter: Fighter
    worth: float


def troops_of(
    forces: Sequence[Force], visibility: int, rules: Rules, conversion: Conversion
) -> list[Troop]:
    return [
        Troop(force, unit, worth_of(unit, force.supplied, visibility, rules, conversion))
        for force in forces
        for unit in force.units
        if unit.strength.combat
    ]


def regiment_of(unit: Unit) -> str:
    """The id of the regiment that a counter is named for. No such id has brackets."""
    return unit.name.partition(" (")[0]


def counters_of(
    troops: Sequence[Troop],
    share: float,
    side: Side,
    nation: str,
    prefix: str,
    rules: Rules,
    conversion: Conversion,
) -> list[tuple[Troop, Unit]]:
    """A side's counters, not yet on the map. `share` is its part of both sides' worth."""
    if not troops:
        return []
    table = conversion.counters
    points = max(1, round(table.points * share))
    wanted = max(table.fewest, round(table.number * share))
    number = max(1, min(wanted, table.most, points // 2))
    counts = _apportion(number, [troop.worth for troop in troops], _FIRST_CLAIM)
    worths = _with_the_rest(troops, counts)
    parts = [(index, part) for index, count in enumerate(counts) for part in range(count)]
    strengths = _apportion(points, [worths[index] / counts[index] for index, _ in parts], 0.5, 1)
    made: list[tuple[Troop, Unit]] = []
    for (index, part), strength in zip(parts, strengths, strict=True):
        fighter, whole = troops[index].fighter, counts[index] == 1
        size = "III" if whole and fighter.type else "II"
        unit = Unit(
            id=f"{prefix}{len(made) + 1}",
            name=fighter.id if whole else f"{fighter.id} ({ascii_lowercase[part]})",
            side=side,
            nation=nation,
            counter=_counter(fighter, strength, size, rules, conversion),
            cadre=_counter(fighter, (strength + 1) // 2, "Cadre", rules, conversion)
            if strength > 1
            else None,
        )
        made.append((troops[index], unit))
    return made


def _apportion(total: int, weights: Sequence[float], first: float, least: int = 0) -> list[int]:
    """Whole shares, each next one going to whoever has the most weight for what it holds."""
    shares = [least] * len(weights)
    for _ in range(total - sum(shares)):
        shares[max(range(len(shares)), key=lambda n: weights[n] / (shares[n] + first))] += 1
    return shares


def _with_the_rest(troops: Sequence[Troop], counts: Sequence[int]) -> list[float]:
    worths = [troop.worth for troop in troops]
    hosts = [index for index, count in enumerate(counts) if count]
    for troop, count in zip(troops, counts, strict=True):
        if not count:
            near = [index for index in hosts if troops[index].force is troop.force] or hosts
            for index in near:
                worths[index] += troop.worth * counts[index] / sum(counts[n] for n in near)
    return worths


def _counter(
    fighter: Fighter, strength: int, size: str, rules: Rules, conversion: Conversion
) -> Counter:
    name, table = _type(fighter, conversion), conversion.counters
    kind, movement = (
        conversion.charts.types[name],
        table.motorized if rides(fighter) else table.foot,
    )
    works = entrenchment(fighter.dug_in, rules) if fighter.posture else ""
    traits = (*kind.traits, works) if works else kind.traits
    text = f"{strength}-{movement} {name} {size}"
    return Counter(text, strength, strength, movement, name, size, False, traits, kind.armour)


def _type(fighter: Fighter, conversion: Conversion) -> str:
    table, has = conversion.worth, fighter.strength
    armour, guns = has.armour * table.armour, has.guns * table.guns
    whole = has.infantry * table.infantry + armour + guns
    if guns >= _ARTILLERY * whole:
        return "Mot Art" if rides(fighter) else "Art"
    if not rides(fighter):
        return "Inf"
    return "Tank" if armour >= _TANK * whole else "Mech" if armour >= _MECHANIZED * whole else "Mot"
