"""E6, E7: orders to move."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from campaign.kernel.refusal import Fault, Refusal, refuse
from scenarios.europa.commands import Move
from scenarios.europa.model.basics import Side, enemy, exact
from scenarios.europa.model.units import Mode, Unit
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.ownership import walk
from scenarios.europa.rules.routes import (
    forbidden_hexes,
    is_aboard,
    mps_left,
    routes,
    ways,
    working_depots,
)
from scenarios.europa.rules.search import Route, Routes
from scenarios.europa.rules.sizes import cargo_size
from scenarios.europa.rules.supply_lines import joined_by_rail

RULES: dict[Mode, str] = {"ordinary": "E6.1", "administrative": "E7.3", "rail": "E7.4"}
_CONDITIONS: dict[Mode, str] = {
    "ordinary": "",
    "administrative": " over its side's own roads and clear ground, away from the enemy",
    "rail": " over its side's own railways, joined to a depot and outside enemy ZOCs",
}
_FAR = 10_000


@rule
def movement_fault(game: Game, unit: Unit, mode: str) -> Fault | None:
    """Why a unit may not move at all in this way. `mode` may also be "sea" or "air"."""
    if unit.landing_at:
        return Fault(f"{unit} is making a landing, and may not move further", "E26.2")
    if game.state.phase == "exploitation":
        if not unit.has("c/m"):
            return Fault(f"{unit} is not c/m, so it may not move in the exploitation phase", "E4")
        if mode != "ordinary":
            return Fault("Only ordinary movement is allowed in the exploitation phase", "E4")
        if fault := forbidden_hexes(game, unit).get(unit.hex):
            return fault
    if unit.moved_by and (unit.moved_by == "administrative") != (mode == "administrative"):
        return Fault(f"{unit} may not mix administrative movement with any other kind", "E7.3")
    return None


def check_free(game: Game, units: Sequence[Unit], mode: str) -> None:
    if faults := [fault for unit in units if (fault := movement_fault(game, unit, mode))]:
        raise Refusal(*dict.fromkeys(faults))


def railway_at(game: Game, at: str) -> str:
    """The nation whose depots serve a hex; none where a side's depots are all one system."""
    working = working_depots(game, game.side)
    for nation in dict.fromkeys(depot.nation for depot in game.terms.depots if depot.nation):
        own = (d.hex for d in game.terms.depots if d.nation == nation and d.hex in working)
        if game.board.holds(joined_by_rail(game, game.side, own), at):
            return nation
    return ""


def rail_capacity(game: Game, side: Side, nation: str = "") -> int:
    working = working_depots(game, side)
    return sum(working.get(d.hex, 0) for d in game.terms.depots if d.nation == nation)


def rail_capacity_left(game: Game, nation: str = "") -> Fraction:
    return rail_capacity(game, game.side, nation) - game.used(f"{nation} rail".strip())


@rule
def group_routes(game: Game, units: Sequence[Unit], mode: Mode) -> Mapping[str, Route]:
    """The hexes that all can reach, each with the dearest of their routes."""
    if any(movement_fault(game, unit, mode) for unit in units):
        return {}
    if mode == "rail" and _rail_fault(game, units):
        return {}
    first, *others = (routes(game, unit, mode) for unit in units)
    if not others:
        return first
    shared = (at for at in first if all(at in other for other in others))
    return {at: max(each[at] for each in (first, *others)) for at in shared}


def route_through(game: Game, unit: Unit, stops: Sequence[str], mode: Mode) -> Route:
    """The route by way of some hexes, whatever it costs. A stop next door is entered directly."""
    graph, closed, scale, total = ways(game, unit, mode)
    number = game.board.number
    path: list[str] = []
    here = unit.hex
    if mode != "ordinary" and here in closed:
        raise _no_way(game, unit, here, stops[0], mode)
    for stop in stops:
        if game.distance(here, stop) == 1:
            prices = {number[here] + step: cost for cost, step in graph.edges(number[here])}
            price = prices.get(number[stop])
            leg = Route(Fraction(price), (stop,)) if price and stop not in closed else None
        else:
            leg = Routes(game.board, graph, here, _FAR).get(stop)
        if leg is None:
            raise _no_way(game, unit, here, stop, mode)
        total += int(leg.cost)
        path += leg.path
        here = stop
    return Route(Fraction(total, scale), tuple(path))


def afford(game: Game, unit: Unit, route: Route, mode: Mode) -> Route:
    """The route as it is paid for: one hex may always be had for all of a unit's MPs."""
    left = mps_left(game, unit)
    if route.cost <= left:
        return route
    if mode == "ordinary" and len(route.path) == 1 and unit.spent == "0" and left:
        return Route(left, route.path)
    text = f"{unit} needs {route.cost} MP to reach {route.path[-1]}, and has {left}"
    raise refuse(text, RULES[mode])


@rule
def check_move(game: Game, order: Move) -> dict[str, Route]:
    units = game.own_units(order.units)
    stops = (*order.via, order.to)
    for stop in stops:
        game.check_hex(stop)
    check_free(game, units, order.mode)
    if order.mode == "rail" and (fault := _rail_fault(game, units)):
        raise Refusal(fault)
    found = {}
    for unit in units:
        cheapest = None if order.via else routes(game, unit, order.mode).get(order.to)
        found[unit.id] = cheapest or afford(
            game, unit, route_through(game, unit, stops, order.mode), order.mode
        )
    return found


def move(game: Game, order: Move, found: dict[str, Route]) -> None:
    units = game.own_units(order.units)
    if order.mode == "rail":
        game.use(f"{railway_at(game, units[0].hex)} rail".strip(), _rail_load(game, units))
    for unit in units:
        travel(game, unit, found[unit.id], order.mode, RULES[order.mode])


@rule
def travel(game: Game, unit: Unit, route: Route, mode: str, number: str) -> None:
    end, label = route.path[-1], game.map.label
    how = "" if mode == "ordinary" else f" by {mode} movement"
    text = f"{unit} moves from {label(unit.hex)} to {label(end)}{how}, for {route.cost} MP"
    game.tell("move", number, text, at=end, unit=unit.id)
    walk(game, unit, route.path, spent=str(exact(unit.spent) + route.cost), moved_by=mode)


def _rail_load(game: Game, units: Sequence[Unit]) -> Fraction:
    return cargo_size(game, (unit for unit in units if not is_aboard(unit)))


def _rail_fault(game: Game, units: Sequence[Unit]) -> Fault | None:
    nation = railway_at(game, units[0].hex)
    if not nation and not rail_capacity(game, game.side):
        return Fault(f"{units[0]} is not on a railway that is joined to a working depot", "E7.4")
    load, left = _rail_load(game, units), rail_capacity_left(game, nation)
    if load > left:
        return Fault(f"The move needs {load} RE of rail capacity, and {left} is left", "E7.4")
    return None


def _no_way(game: Game, unit: Unit, here: str, there: str, mode: Mode) -> Refusal:
    label = game.map.label(there)
    if here == there:
        return refuse(f"{unit} is already in {label}", RULES[mode])
    if number := game.board.barring_rule(unit.side, here, there):
        return refuse(f"The way from {here} to {label} is closed to {unit}", number)
    if game.holder(there) == enemy(unit.side):
        return refuse(f"{label} holds enemy units", "E6.1", fix="Attack it, or overrun it")
    if fault := forbidden_hexes(game, unit).get(there):
        return Refusal(fault)
    return refuse(f"{unit} has no way from {here} to {label}{_CONDITIONS[mode]}", RULES[mode])
