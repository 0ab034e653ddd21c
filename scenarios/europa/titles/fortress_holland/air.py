"""Rules 22 and 23: antiaircraft, and the repair of air units."""

from fractions import Fraction

from scenarios.europa.model.basics import Side
from scenarios.europa.model.units import AirUnit
from scenarios.europa.rules.air_combat import antiaircraft_points, unit_antiaircraft
from scenarios.europa.rules.airbases import repair_roll_needed
from scenarios.europa.rules.book import Usual
from scenarios.europa.rules.game import Game
from scenarios.europa.titles.fortress_holland.amendment import FORTRESS_HOLLAND


@FORTRESS_HOLLAND.replaces(antiaircraft_points)
def every_gun_fires(
    usual: Usual[[Side, str, str], Fraction], game: Game, side: Side, at: str, mission: str
) -> Fraction:
    positional = game.terms.antiaircraft.get(at, 0) if game.owns(side, at) else 0
    return unit_antiaircraft(game, side, at, heavy_only=False) + positional


@FORTRESS_HOLLAND.replaces(repair_roll_needed)
def repair_by_nation(usual: Usual[[AirUnit], int], game: Game, air: AirUnit) -> int:
    needed = 3 if air.nation in ("british", "german") else 2
    # The rule takes 1 from the die, and low rolls succeed.
    return needed + (air.hex in game.state.built_airfields)
