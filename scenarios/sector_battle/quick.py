"""The quick model: a battle's result and losses with no map, by a formula fitted to hex battles.

It has one set of weights for each size of hex game.

The result is an ordered logit. The factors, each times its weight, add up to the attacker's edge,
and four cuts turn that into the chances of the five results.
"""

import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from math import exp, log, sqrt
from random import Random
from typing import NamedTuple

import msgspec

from campaign.battle import NIGHT, OUTCOMES, Battle, Result
from campaign.definition import Setting
from campaign.units import REAR, Strength, entrenchment
from scenarios.battle_sizes import FULL, SHORT
from scenarios.europa.model.basics import Record
from scenarios.europa.titles.sector_battle.figures import WORKS
from scenarios.sector_battle.conversion import Conversion, standard_conversion
from scenarios.sector_battle.worth import rides, rolls_to_hit, rout_factor, worth_of

MODEL_FILES = {SHORT: "quick-model.toml", FULL: "quick-model-full.toml"}

# Longer odds than these, either way, change nothing more.
_LONGEST_ODDS = 20.0


class Factors(NamedTuple):
    """All that the model knows of a battle. Shares are of a side's worth, from 0 to 1. A commander
    that has only a guess at the enemy may give the two worths and leave out the rest."""

    attack: float
    defence: float
    positions: float = 1.0
    """What digging in multiplies the defence by."""
    cover: float = 0.0
    """See `cover_of`."""
    attacker_hits: float = 0.0
    """The hits to be expected from its air strikes."""
    defender_hits: float = 0.0
    night: bool = False
    going: float = 0.0
    """The MPs that the weather adds to a motorized step."""
    rear: float = 0.0
    attacker_riding: float = 0.0
    defender_riding: float = 0.0
    attacker_armour: float = 0.0
    defender_armour: float = 0.0
    edges: int = 1


class LossRates(Record, frozen=True):
    """For each result, the share of its SPs that a side loses at even odds. `slope` is added for
    each unit of the odds' logarithm, and a regiment's own share strays by up to `spread` of it."""

    shares: tuple[float, ...]
    slope: float
    spread: float


class Model(Record, frozen=True):
    """`weights` go with `TERMS`. The chance of a result or a better is the logistic function of
    the edge less that result's cut."""

    weights: dict[str, float]
    cuts: tuple[float, ...]
    attacker: LossRates
    defender: LossRates


TERMS = (
    *("odds", "long_odds", "positions", "cover", "attacker_air", "defender_air", "night", "going"),
    *("rear", "attacker_riding", "defender_riding", "attacker_armour", "defender_armour", "flanks"),
)


@cache
def fitted_model(size: str = SHORT) -> Model:
    text = (files(__package__) / MODEL_FILES[size]).read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), Model)


def log_odds(factors: Factors) -> float:
    odds = factors.attack / factors.defence if factors.defence else _LONGEST_ODDS
    return log(min(_LONGEST_ODDS, max(1 / _LONGEST_ODDS, odds)))


def terms_of(factors: Factors) -> tuple[float, ...]:
    """In the order of `TERMS`. Each further air strike adds less than the last."""
    odds = log_odds(factors)
    return (
        odds,
        max(0.0, odds),
        log(factors.positions),
        factors.cover,
        sqrt(factors.attacker_hits),
        sqrt(factors.defender_hits),
        factors.night,
        factors.going,
        factors.rear,
        factors.attacker_riding,
        factors.defender_riding,
        factors.attacker_armour,
        factors.defender_armour,
        factors.edges > 1,
    )


def chances(factors: Factors, model: Model | None = None) -> tuple[float, ...]:
    """Of the five results, in the order of `OUTCOMES`."""
    model = model or fitted_model()
    weights = model.weights
    edge = sum([weights[name] * term for name, term in zip(TERMS, terms_of(factors), strict=True)])
    a, b, c, d = [1 / (1 + exp(cut - edge)) for cut in model.cuts]
    return a, b - a, c - b, d - c, 1 - d


def cover_of(terrain: str, conversion: Conversion | None = None) -> float:
    """What a sector's terrain takes from the combat die, on average over its map."""
    conversion = conversion or standard_conversion()
    chart, cover = conversion.charts.terrain, conversion.landscape_of(terrain).cover
    return -sum([chart[name].die * percent for name, percent in cover.items()]) / 100


def factors_of(battle: Battle, setting: Setting, conversion: Conversion | None = None) -> Factors:
    conversion = conversion or standard_conversion()
    rules, table = setting.rules, conversion.battle
    bonus = {"": 100, WORKS[0]: table.improved_positions, WORKS[1]: table.trenches}
    # The attacker's, then the defender's.
    worth, riding, armour = [0.0, 0.0], [0.0, 0.0], [0.0, 0.0]
    dug = rear = 0.0
    for force in battle.forces:
        defends = force.side == battle.defender
        for unit in force.units:
            value = worth_of(unit, force.supplied, battle.visibility, rules, conversion)
            worth[defends] += value
            if value and rides(unit):
                riding[defends] += value
                armour[defends] += value * unit.strength.armour / unit.strength.combat
            if defends:
                dug += value * bonus[entrenchment(unit.dug_in, rules) if unit.posture else ""] / 100
                rear += value * (unit.posture == REAR)
    attack, defence = worth[0] or 1.0, worth[1] or 1.0
    return Factors(
        attack=worth[0],
        defence=worth[1],
        positions=dug / defence or 1.0,
        cover=cover_of(setting.board.sectors[battle.sector].terrain, conversion),
        attacker_hits=_hits(battle.strikes.get(battle.attacker, ()), battle, conversion),
        defender_hits=_hits(battle.strikes.get(battle.defender, ()), battle, conversion),
        night=battle.time == NIGHT,
        going=conversion.charts.weather[conversion.weather_of(battle.ground)].mp.get("motor", 0),
        rear=rear / defence,
        attacker_riding=riding[0] / attack,
        defender_riding=riding[1] / defence,
        attacker_armour=armour[0] / attack,
        defender_armour=armour[1] / defence,
        edges=len({force.edge for force in battle.forces if force.edge}),
    )


def _hits(aircraft: Sequence[str], battle: Battle, conversion: Conversion) -> float:
    if not aircraft:
        return 0.0
    return sum([7 - need for need in rolls_to_hit(aircraft, battle.visibility, conversion)]) / 6


def usual_share(
    factors: Factors, attacks: bool, outcome: str, conversion: Conversion, size: str = SHORT
) -> float:
    """The share of its SPs that a side loses on average with this result. It may pass 1."""
    if attacks:
        toll, own, enemy = fitted_model(size).attacker, factors.attack, factors.defence
    else:
        toll, own, enemy = fitted_model(size).defender, factors.defence, factors.attack
    share = toll.shares[OUTCOMES.index(outcome)] + toll.slope * log_odds(factors)
    return max(0.0, share) * rout_factor(own, enemy, conversion)


def quick_result(
    battle: Battle,
    setting: Setting,
    chance: Random,
    conversion: Conversion | None = None,
    size: str = SHORT,
) -> Result:
    """A result and losses, drawn as the hex game between computer players would give them."""
    conversion, model = conversion or standard_conversion(), fitted_model(size)
    factors = factors_of(battle, setting, conversion)
    draw, place = chance.random(), 0
    for likelihood in chances(factors, model)[:-1]:
        draw -= likelihood
        place += draw >= 0
    losses = {}
    for force in battle.forces:
        attacks = force.side == battle.attacker
        toll = model.attacker if attacks else model.defender
        usual = usual_share(factors, attacks, OUTCOMES[place], conversion, size)
        for unit in force.units:
            share, has = (
                min(1.0, usual * (1 + toll.spread * (2 * chance.random() - 1))),
                unit.strength,
            )
            lost = Strength(
                round(has.infantry * share),
                round(has.armour * share),
                round(has.guns * share),
                round(has.transport * share),
            )
            if lost:
                losses[unit.id] = lost
    return Result(OUTCOMES[place], losses)
