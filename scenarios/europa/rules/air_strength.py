"""E20: what air units bring to a target."""

from collections.abc import Sequence
from fractions import Fraction

from scenarios.europa.model.basics import Side, enemy, exact
from scenarios.europa.model.units import AirUnit, Unit
from scenarios.europa.rules.airbases import range_to
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.game import Game

STRATEGIC = ("bomb port", "bomb rail depot", "bomb city")


@rule
def bombing_strength(game: Game, air: AirUnit, mission: str, at: str) -> Fraction:
    chart = game.charts.air
    is_extended = chart.extended_range > 1 and range_to(game, air, at) > air.counter.range
    load = exact(chart.extended_share) if is_extended else Fraction(1)
    if mission in STRATEGIC:
        return load * air.counter.strategic
    points = air.counter.tactical
    if mission == "bomb ships" and air.is_fighter:
        points += any(s.kind == "carrier" and s.hex == at for s in game.fleet(enemy(air.side)))
    return load * Fraction(points, 2 if game.weather(at).poor else 1)


@rule
def lends_support(game: Game, air: AirUnit, units: Sequence[Unit]) -> bool:
    return True


def points_over(
    game: Game, side: Side, kind: str, at: str, helping: Sequence[Unit] = ()
) -> list[Fraction]:
    """The strength of each air unit that got through on such a mission, the greatest first."""
    strengths = (
        bombing_strength(game, game.state.air[name], kind, at)
        for mission in game.state.missions
        if mission.arrived and (mission.side, mission.kind, mission.hex) == (side, kind, at)
        for name in mission.air
        if not helping or lends_support(game, game.state.air[name], helping)
    )
    return sorted(strengths, reverse=True)
