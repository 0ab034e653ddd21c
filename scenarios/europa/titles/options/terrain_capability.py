"""Terrain capability: troops that move well in the terrain attack well in it."""

from collections.abc import Sequence
from fractions import Fraction

from scenarios.europa.model.basics import exact
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import Switch, Usual
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.modifiers import Modifier, able_share, die_modifiers
from scenarios.europa.rules.strength import Fight
from scenarios.europa.rules.terrain import gait
from scenarios.europa.titles.options.light_infantry import treat_as_light_infantry

TERRAIN_CAPABILITY = Switch(
    "terrain-capability",
    "Terrain capability",
    "Outside snow, an attacker with more troops that are at home in the terrain gets +1 or +2.",
)

ABILITY = "terrain capability"


def _is_woodsman(game: Game, unit: Unit) -> bool:
    chart = game.charts.house.terrain_capability
    return unit.nation in chart.woodsmen and unit.counter.type in chart.woodsmen_types


treat_as_light_infantry(TERRAIN_CAPABILITY, _is_woodsman)


def _is_capable(game: Game, unit: Unit, at: str) -> bool:
    costs = game.terrain(at).mp
    own = costs.get(gait(game, unit))
    if own is None or own >= costs.get("other", own + 1):
        return False
    in_snow = game.weather(at).freezing
    return not in_snow or unit.nation in game.charts.house.terrain_capability.woodsmen


def _level(game: Game, units: Sequence[Unit], at: str) -> tuple[int, Fraction, tuple[str, ...]]:
    share, able = able_share(game, units, ABILITY, lambda unit: _is_capable(game, unit, at))
    marks = game.charts.house.terrain_capability.levels
    return sum(share >= exact(mark) for mark in marks), share, able


@TERRAIN_CAPABILITY.replaces(die_modifiers)
def reward_the_more_capable(
    usual: Usual[[Fight], list[Modifier]], game: Game, fight: Fight
) -> list[Modifier]:
    """Each side whose level changed the outcome takes required losses from its capable units."""
    chart = game.charts.house.terrain_capability.chart
    ours, our_share, attackers = _level(game, fight.attackers, fight.hex)
    if not (attackers or any(chart[0])):
        return usual(game, fight)
    theirs, their_share, defenders = _level(game, fight.defenders, fight.hex)
    value = chart[ours][theirs]
    required = attackers * (value != chart[0][theirs]) + defenders * (value != chart[ours][0])
    if not (value or required):
        return usual(game, fight)
    reason = f"{ABILITY} of {our_share} against {their_share}"
    return [*usual(game, fight), Modifier(value, reason, TERRAIN_CAPABILITY.rule, required)]
