"""What places are worth, how hard they are pressed, and how a position stands."""

from typing import NamedTuple

from scenarios.europa.model.basics import SIDES, Side, enemy, exact
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import derived, rule
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.sizes import size
from scenarios.europa.tactics.goals import FAR, marches, objectives

# An objective for which the scenario gives no points.
_USUAL_PRIZE = 10
# What a point of strength is worth for the fights to come, beyond the points for losing it.
_STRENGTH = 0.25
# The odds at which a hex in the open is as likely as not to fall.
_EVEN_ODDS = 2.5
# How much a unit counts against a place that is one, two or three moves away.
_NEARNESS = (1.0, 0.5, 0.2)
# How much of a prize is as good as lost when it is sure to be attacked and cannot be held.
_FORESIGHT = 0.6
# How much more a plan's main prize counts.
_MAIN_EFFORT = 1.6


class Plan(NamedTuple):
    """A side's intention for the turns to come.

    The `main` prize gets its weight, and motorized units drive for it `by_way_of` a hex. It
    `strikes_at` hexes whose defenders must be destroyed, and one division guards its `flank`.
    A plan that is only being played out does not itself look ahead.
    """

    main: str = ""
    by_way_of: str = ""
    strikes_at: tuple[str, ...] = ()
    flank: str = ""
    looks_ahead: bool = True

    def prizes(self, game: Game) -> dict[str, float]:
        """What places are worth to a side that follows it."""
        values = prize_values(game)
        if self.main not in values:
            return values
        held = (at for at in self.strikes_at if game.holder(at) == enemy(game.side))
        extra = dict.fromkeys(held, values[self.main] / 2)
        extra[self.main] = _MAIN_EFFORT * values[self.main]
        if way := self.open_way(game):
            extra[way] = values[self.main]
        return values | extra

    def open_way(self, game: Game) -> str:
        """The hex on the way, until it is taken."""
        return "" if game.owns(game.side, self.by_way_of) else self.by_way_of


class Pressure(NamedTuple):
    """The strength that could be brought against a place, and how likely any of it is to come."""

    strength: float
    likelihood: float

    def chance_against(self, defence: float) -> float:
        if not self.strength:
            return 0.0
        return self.likelihood * self.strength / (self.strength + _EVEN_ODDS * defence)


@rule
def prize_values(game: Game) -> dict[str, float]:
    """What it is worth to own each place rather than leave it to the enemy."""
    points = {each.hex: 2 * each.points for each in game.terms.victory.objectives}
    return {at: points.get(at) or _USUAL_PRIZE for side in SIDES for at in objectives(game, side)}


@rule
def unit_value(game: Game, unit: Unit) -> float:
    victory, counter = game.terms.victory, unit.counter
    points = float(exact(victory.loss_by_nation.get(unit.nation, victory.loss)))
    return float(size(game, unit)) * points + _STRENGTH * max(counter.attack, counter.defence)


@rule
def pressure(game: Game, side: Side, at: str) -> Pressure:
    """Of that side on a place."""
    to_go, strength, likelihood = marches(game, side, [at]), 0.0, 0.0
    for here, attack, movement in _forces(game, side):
        moves = max(0, to_go.get(here, FAR) - 2) // movement
        if moves < len(_NEARNESS):
            strength += attack * _NEARNESS[moves]
            likelihood = max(likelihood, _NEARNESS[moves])
    bombers = sum(air.counter.tactical for air in game.aircraft(side) if not air.is_fighter)
    return Pressure(strength + min(strength, bombers / 2), likelihood)


@derived
def _forces(game: Game, side: Side) -> list[tuple[str, int, int]]:
    armed = (unit for unit in game.troops(side) if unit.counter.attack)
    return [(unit.hex, unit.counter.attack, max(1, unit.counter.movement)) for unit in armed]


def die_against(game: Game, at: str) -> int:
    """What the ground and the weather do to any attack on a hex."""
    fort = game.charts.modifiers.fort if at in game.state.forts else 0
    return game.terrain(at).die + game.weather(at).die + fort


def cover(game: Game, at: str) -> float:
    """The same, as a multiple of the defence."""
    return 1 - die_against(game, at) / 4


def holding_strength(unit: Unit) -> float:
    is_whole = unit.is_division or unit.counter.self_supported or unit.counter.size == "Cadre"
    return unit.counter.defence * (1 if is_whole else 0.6)


def defence_of(game: Game, at: str) -> float:
    return sum(map(holding_strength, game.stack(at))) * cover(game, at)


def standing(game: Game, side: Side) -> float:
    """The side's lead in points, places and troops. A place that may soon fall counts for less."""
    points = game.state.points
    lead = float(exact(points[side]) - exact(points[enemy(side)]))
    for unit in game.state.units.values():
        if unit.hex:
            strength = _STRENGTH * max(unit.counter.attack, unit.counter.defence)
            lead += strength if unit.side == side else -strength
    for at, value in prize_values(game).items():
        if owner := game.state.owners.get(at):
            risk = (
                pressure(game, enemy(owner), at).chance_against(defence_of(game, at)) * _FORESIGHT
            )
            lead += value * (1 - risk if owner == side else risk)
    return lead
