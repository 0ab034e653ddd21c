"""E6, E7: what it costs to step from one hex to the next, whatever the enemy is doing."""

from collections.abc import Hashable
from typing import NamedTuple

from scenarios.europa.model.basics import Side
from scenarios.europa.model.hexes import hexside
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import derived, rule
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.weather import is_iced, weather_key, zone_of

# A road or railway over water that could not be crossed otherwise counts as this.
CAUSEWAY = "narrow_strait"


class Mover(NamedTuple):
    """All that the cost of terrain depends on. `gait` is a column of the terrain chart."""

    side: Side
    gait: str


@rule
def gait(game: Game, unit: Unit) -> str:
    if unit.has("c/m") or unit.has("artillery"):
        return "motor"
    if unit.has("mountain"):
        return "mountain"
    return "light" if unit.has("light") else "other"


def mover_of(game: Game, unit: Unit) -> Mover:
    return Mover(unit.side, gait(game, unit))


@rule
def frozen(game: Game, at: str) -> bool:
    """Whether the rivers and lakes there are."""
    return is_iced(game, zone_of(game, at))


def on_road(game: Game, here: str, there: str) -> bool:
    edge = hexside(here, there)
    return edge in game.board.roads and edge not in game.state.broken_bridges


def on_rail(game: Game, here: str, there: str) -> bool:
    edge = hexside(here, there)
    return edge in game.board.rails and edge not in game.state.broken_bridges


def has_bridge(game: Game, here: str, there: str) -> bool:
    """Whether the map shows one, standing or not."""
    edge = hexside(here, there)
    return edge in game.board.roads and edge in game.board.crossings


@rule
def crossing(game: Game, here: str, there: str) -> str:
    """The name of the water between two hexes; none if it is frozen."""
    name = game.board.crossings.get(hexside(here, there), "")
    if not name or (game.charts.hexsides[name].freezes and frozen(game, there)):
        return ""
    return CAUSEWAY if game.charts.hexsides[name].closed and on_road(game, here, there) else name


@rule
def step_cost(game: Game, mover: Mover, here: str, there: str) -> int | None:
    """MPs, or None for a step that is closed. It may depend on nothing outside `ground_key`."""
    if there not in game.board.land or game.board.barring_rule(mover.side, here, there):
        return None
    return ground_cost(game, mover, here, there)


def ground_cost(game: Game, mover: Mover, here: str, there: str) -> int | None:
    """What the step would cost if no frontier or barrier forbade it."""
    if on_road(game, here, there):
        return game.charts.terrain["clear"].mp.get(mover.gait)
    cost = game.terrain(there).mp.get(mover.gait)
    if cost is None:
        return None
    if water := crossing(game, here, there):
        if game.charts.hexsides[water].closed:
            return None
        cost += game.charts.hexsides[water].mp
    cost += game.weather(there).mp.get(mover.gait, 0)
    return cost * game.charts.arctic.mp_times if there in game.board.arctic else cost


@derived
def ground_key(game: Game) -> Hashable:
    """All that changes the ground during a game. Tables of costs are kept under it."""
    state = game.state
    return (weather_key(game), *state.altered_terrain.items(), *state.broken_bridges)


@derived
def _known_exits(game: Game, mover: Mover) -> dict[str, dict[str, int]]:
    return game.board.table(("exits", mover, ground_key(game)), dict)


def exits(game: Game, mover: Mover, here: str) -> dict[str, int]:
    """The hexes that can be entered from this one, with their costs."""
    known = _known_exits(game, mover)
    if here not in known:
        costs = ((there, step_cost(game, mover, here, there)) for there in game.board.around(here))
        known[here] = {there: cost for there, cost in costs if cost is not None}
    return known[here]
