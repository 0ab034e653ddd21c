"""A commander's rules of thumb for who would win a battle."""

from campaign.tables import Rules
from campaign.units import Rsu, Strength, after_fatigue

_ARMOUR, _GUNS = 3.0, 1.5
_PER_MORALE = 0.08
_SHATTERED = 0.4
_IMPROVED, _TRENCHES = 1.15, 1.3
OUT_OF_SUPPLY = 0.7
EVEN_ODDS = 1.4


def weight(strength: Strength) -> float:
    return strength.infantry + _ARMOUR * strength.armour + _GUNS * strength.guns


def attacking(rsu: Rsu, rules: Rules) -> float:
    """Its worth on MOB, with today's fatigue."""
    if rsu.shattered:
        return 0.0
    morale = after_fatigue(rsu.base_morale, rsu.fatigue + rules.fatigue.per_mob, rules)
    return weight(rsu.now) * _spirit(morale)


def defending(rsu: Rsu, rules: Rules) -> float:
    """Its worth on DEF where it stands."""
    worth = weight(rsu.now) * _spirit(rsu.morale(rules))
    if rsu.dug_in >= rules.digging.improved:
        worth *= _TRENCHES if rsu.dug_in >= rules.digging.trenches else _IMPROVED
    return worth * _SHATTERED if rsu.shattered else worth


def cover(terrain: str) -> float:
    """What the ground multiplies a defence by."""
    return 1.0


def chance_to_win(attack: float, defence: float) -> float:
    if attack <= 0:
        return 0.0
    return 1 / (1 + (EVEN_ODDS * defence / attack) ** 4)


def _spirit(morale: int) -> float:
    return max(0.2, 1 + _PER_MORALE * (morale - 6))
