"""A commander's rules of thumb for who would win a battle. They are read off the quick model, and
made simple enough to be asked hundreds of times a day."""

from functools import lru_cache
from math import exp, log

from campaign.tables import Rules
from campaign.units import Rsu, Strength, after_fatigue
from scenarios.sector_battle import Factors, chances, cover_of, standard_conversion

_WORTH, _BATTLE = standard_conversion().worth, standard_conversion().battle
_INFANTRY, _ARMOUR, _GUNS = _WORTH.infantry, _WORTH.armour, _WORTH.guns
_MORALE = _WORTH.morale / 100
OUT_OF_SUPPLY = _WORTH.out_of_supply / 100


def _edge(odds: float, cover: float = 0.0, positions: float = 1.0) -> float:
    """The logarithm of the odds on the attacker's taking the sector."""
    wins = sum(chances(Factors(odds, 1.0, positions, cover))[:2])
    return log(wins / (1 - wins))


_STEEPNESS = (_edge(2) - _edge(1)) / log(2)
_EVEN_ODDS = exp(-_edge(1) / _STEEPNESS)
_IMPROVED, _TRENCHES = (
    exp((_edge(1) - _edge(1, positions=percent / 100)) / _STEEPNESS)
    for percent in (_BATTLE.improved_positions, _BATTLE.trenches)
)


def weight(strength: Strength) -> float:
    return _INFANTRY * strength.infantry + _ARMOUR * strength.armour + _GUNS * strength.guns


def weigh_regiment(rsu: Rsu, rules: Rules) -> tuple[float, float]:
    """Its strength on MOB, with today's fatigue, and on DEF where it stands."""
    points, moving = weight(rsu.now), rsu.fatigue + rules.fatigue.per_mob
    steady, per_morale = points * (1 - _MORALE), points * _MORALE / rules.units.morale
    if moving < rules.fatigue.fatigued_at:
        attack = defence = steady + per_morale * rsu.base_morale
    else:
        attack = steady + per_morale * after_fatigue(rsu.base_morale, moving, rules)
        defence = steady + per_morale * rsu.morale(rules)
    if rsu.dug_in >= rules.digging.improved:
        defence *= _TRENCHES if rsu.dug_in >= rules.digging.trenches else _IMPROVED
    return attack, defence


@lru_cache(maxsize=256)
def cover(terrain: str) -> float:
    """What the ground multiplies a defence by."""
    return exp((_edge(1) - _edge(1, cover_of(terrain))) / _STEEPNESS)


def chance_to_win(attack: float, defence: float) -> float:
    if attack <= 0:
        return 0.0
    against: float = (_EVEN_ODDS * defence / attack) ** _STEEPNESS
    return 1 / (1 + against)
