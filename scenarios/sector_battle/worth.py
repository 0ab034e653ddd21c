"""The combat values of troops and aircraft, for both the hex game and the quick model."""

from collections.abc import Iterable

from campaign.battle import Fighter
from campaign.tables import Rules
from scenarios.sector_battle.conversion import Conversion

# However a campaign counts morale, the best troops are worth no more than this many of the usual.
_BEST_SPIRIT = 2.0


def is_dim(visibility: int, conversion: Conversion) -> bool:
    return visibility <= conversion.worth.poor_visibility


def worth_of(
    unit: Fighter, supplied: bool, visibility: int, rules: Rules, conversion: Conversion
) -> float:
    """Fatigue is already in a fighter's morale (K5.2). An attachment has the usual morale."""
    table, has = conversion.worth, unit.strength
    heavy: float = has.armour * table.armour + has.guns * table.guns
    if is_dim(visibility, conversion):
        heavy *= table.poor_sight / 100
    worth = has.infantry * table.infantry + heavy
    if unit.morale:
        spirit = 1 + (unit.morale / rules.units.morale - 1) * table.morale / 100
        worth *= min(spirit, _BEST_SPIRIT)
    if unit.shattered:
        worth *= table.shattered / 100
    return worth if supplied else worth * table.out_of_supply / 100


def rides(unit: Fighter) -> bool:
    """An attachment has no type, and rides if it has any vehicles."""
    return unit.motorized if unit.type else bool(unit.strength.armour or unit.strength.transport)


def rolls_to_hit(aircraft: Iterable[str], visibility: int, conversion: Conversion) -> list[int]:
    """The lowest die that hits, for each strike that a side can use; the best first."""
    table = conversion.air
    murk = table.poor_sight if is_dim(visibility, conversion) else 0
    needs = (min(6, table.types.get(name, table.hits) + murk) for name in aircraft)
    return sorted(needs)[: table.most]


def rout_factor(own: float, enemy: float, conversion: Conversion) -> float:
    """What multiplies a side's losses. A handful cannot bleed an army, and does not survive it."""
    limit = conversion.losses.rout_odds
    against = enemy / own if own else 1.0
    return against / limit if against > limit else min(1.0, against * limit)
