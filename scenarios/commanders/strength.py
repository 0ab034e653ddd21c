"""A commander's rules of thumb for who would win a battle. They are read off the quick model, and
made simple enough to be asked hundreds of times a day."""

from functools import lru_cache
from math import exp, log

from campaign.order_kinds import KINDS
from campaign.tables import Rules
from campaign.units import MOB, Rsu, Strength, after_fatigue
from scenarios.sector_battle import Factors, chances, cover_of, standard_conversion

_WORTH, _BATTLE = standard_conversion().worth, standard_conversion().battle
_INFANTRY, _ARMOUR, _GUNS = _WORTH.infantry, _WORTH.armour, _WORTH.guns
_MORALE = _WORTH.morale / 100
OUT_OF_SUPPLY = _WORTH.out_of_supply / 100
_HITS_A_STRIKE = 0.6
# A night attack must be this much the better, since it may be scrubbed (K6.7).
_NIGHT_MARGIN = 0.3


def _edge(factors: Factors) -> float:
    """The logarithm of the odds on the attacker's taking the sector."""
    wins = sum(chances(factors)[:2])
    return log(wins / (1 - wins))


_LEVEL = _edge(Factors(1, 1))
_STEEPNESS = (_edge(Factors(2, 1)) - _LEVEL) / log(2)
_EVEN_ODDS = exp(-_LEVEL / _STEEPNESS)
_IMPROVED, _TRENCHES = (
    exp((_LEVEL - _edge(Factors(1, 1, positions=percent / 100))) / _STEEPNESS)
    for percent in (_BATTLE.improved_positions, _BATTLE.trenches)
)


def weight(strength: Strength) -> float:
    return _INFANTRY * strength.infantry + _ARMOUR * strength.armour + _GUNS * strength.guns


def weigh_regiment(rsu: Rsu, rules: Rules) -> tuple[float, float]:
    """Its strength on MOB, with today's fatigue, and on DEF where it stands."""
    points, moving = weight(rsu.now), KINDS[MOB].fatigue_after(rsu.fatigue, rules)
    steady, per_morale = points * (1 - _MORALE), points * _MORALE / rules.units.morale
    if not rules.fatigue.is_fatigued(moving):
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
    return exp((_LEVEL - _edge(Factors(1, 1, cover=cover_of(terrain)))) / _STEEPNESS)


def chance_to_win(attack: float, defence: float) -> float:
    if attack <= 0:
        return 0.0
    against: float = (_EVEN_ODDS * defence / attack) ** _STEEPNESS
    return 1 / (1 + against)


@lru_cache(maxsize=256)
def favours_night(own_strikes: int, enemy_strikes: int) -> bool:
    own, enemy = _HITS_A_STRIKE * own_strikes, _HITS_A_STRIKE * enemy_strikes
    by_day = _edge(Factors(1, 1, attacker_hits=own, defender_hits=enemy))
    return _edge(Factors(1, 1, night=True)) > by_day + _NIGHT_MARGIN
