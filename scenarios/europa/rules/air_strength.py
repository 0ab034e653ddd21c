"""E20: what air units bring to a target."""

from fractions import Fraction

from scenarios.europa.model.basics import Side, enemy
from scenarios.europa.model.units import AirUnit
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.game import Game

STRATEGIC = ("bomb port", "bomb rail depot", "bomb city")


@rule
def bombing_strength(game: Game, air: AirUnit, mission: str, at: str) -> Fraction:
    if mission in STRATEGIC:
        return Fraction(air.counter.strategic)
    points = air.counter.tactical
    if mission == "bomb ships" and air.is_fighter:
        points += any(s.kind == "carrier" and s.hex == at for s in game.fleet(enemy(air.side)))
    return Fraction(points, 2 if game.weather(at).poor else 1)


def points_over(game: Game, side: Side, kind: str, at: str) -> list[Fraction]:
    """The strength of each air unit that got through on such a mission, the greatest first."""
    strengths = (
        bombing_strength(game, game.state.air[name], kind, at)
        for mission in game.state.missions
        if mission.arrived and (mission.side, mission.kind, mission.hex) == (side, kind, at)
        for name in mission.air
    )
    return sorted(strengths, reverse=True)
