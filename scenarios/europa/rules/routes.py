"""E6, E7: where a unit can go by each kind of movement, and at what cost."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from campaign.kernel.refusal import Fault
from scenarios.europa.model.basics import NOTHING, Side, enemy, exact
from scenarios.europa.model.charts import climb
from scenarios.europa.model.units import Mode, Unit
from scenarios.europa.rules.air_strength import points_over
from scenarios.europa.rules.book import derived, rule
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.search import (
    Edges,
    Graph,
    Route,
    Routes,
    blocking,
    edges_from,
    nothing_known,
)
from scenarios.europa.rules.supply_lines import joined_by_rail
from scenarios.europa.rules.terrain import Mover, exits, ground_key, mover_of, on_rail, on_road
from scenarios.europa.rules.zones import zones

_fraction = cache(Fraction)


class Ways(NamedTuple):
    """The steps open to a unit in one mode. Costs are in `scale`-ths of an MP."""

    graph: Graph
    closed: frozenset[str]
    scale: int = 1
    fare: int = 0


@rule
def allowance(game: Game, unit: Unit) -> Fraction:
    """Its MPs for the phase."""
    hungry = unit.turns_out_of_supply >= (1 if unit.has("c/m") else 2)
    return _fraction(unit.counter.movement, 2 if hungry else 1)


def mps_left(game: Game, unit: Unit) -> Fraction:
    whole = allowance(game, unit)
    return whole if unit.spent == "0" else max(NOTHING, whole - exact(unit.spent))


@rule
def forbidden_hexes(game: Game, unit: Unit) -> dict[str, Fault]:
    """Hexes that are closed to one unit for now, each with the reason."""
    chart = game.charts.arctic
    if game.state.phase != "exploitation" or chart.exploitation:
        return {}
    fault = Fault("Nothing moves in the Arctic in the exploitation phase", chart.rule)
    return dict.fromkeys(game.board.arctic, fault)


@rule
def zoc_costs(game: Game, unit: Unit) -> tuple[int, int]:
    """To leave a full enemy ZOC, and to go straight into another."""
    chart = game.charts.movement
    nimble = unit.has("c/m") and unit.nation in chart.nimble_nations
    return chart.leave_zoc_nimbly if nimble else chart.leave_zoc


@derived
def harassment(game: Game, side: Side) -> dict[str, int]:
    """What enemy aircraft add to the cost of leaving each hex (E20)."""
    foe = enemy(side)
    hexes = {m.hex for m in game.state.missions if m.kind == "harassment" and m.side == foe}
    chart = game.charts.air.harassment
    return {at: climb(chart, sum(points_over(game, foe, "harassment", at))) or 0 for at in hexes}


def leaving_cost(game: Game, side: Side, costs: tuple[int, int], here: str, there: str) -> int:
    hostile, extra = zones(game, enemy(side)), harassment(game, side).get(here, 0)
    if here not in hostile:
        return extra
    if not hostile[here]:
        return extra + game.charts.movement.leave_reduced_zoc
    return extra + costs[there in hostile]


def working_depots(game: Game, side: Side) -> dict[str, int]:
    """Each depot's capacity after bombing. One that was ever captured has stopped for good."""
    return {
        depot.hex: max(0, depot.capacity - game.state.hits.get(f"rail depot {depot.hex}", 0))
        for depot in game.terms.depots
        if depot.side == side
        and game.owns(side, depot.hex)
        and depot.hex not in game.state.captured_cities
    }


def ways(game: Game, unit: Unit, mode: Mode) -> Ways:
    mover, forbidden = mover_of(game, unit), frozenset(forbidden_hexes(game, unit))
    if mode == "ordinary":
        return _ordinary(game, mover, zoc_costs(game, unit), forbidden)
    if mode == "administrative":
        return _administrative(game, mover, forbidden)
    by_rail = _by_rail(game, mover, forbidden)
    return by_rail._replace(fare=0) if is_aboard(unit) else by_rail


def is_aboard(unit: Unit) -> bool:
    """A unit whose last move was by rail goes on without boarding, or using capacity, again."""
    return unit.moved_by == "rail"


def routes(game: Game, unit: Unit, mode: Mode) -> Mapping[str, Route]:
    """Where its MPs would take it, if nothing keeps it from moving."""
    graph, closed, scale, fare = ways(game, unit, mode)
    left = mps_left(game, unit)
    above, below = left.as_integer_ratio()
    if not above or (mode != "ordinary" and unit.hex in closed):
        return {}
    budget = above * scale // below
    found = Routes(game.board, graph, unit.hex, budget, scale, fare)
    if mode != "ordinary" or unit.spent != "0":
        return found
    start = game.board.number[unit.hex]
    edges = graph.known[start] or graph.edges(start)
    if not edges or edges[-1][0] <= budget:
        return found
    dear = (game.board.names[start + step] for cost, step in edges if cost > budget)
    one_hex = {at: Route(left, (at,)) for at in dear if at not in found and at not in closed}
    return {**found, **one_hex} if one_hex else found


@derived
def _ordinary(game: Game, mover: Mover, costs: tuple[int, int], forbidden: frozenset[str]) -> Ways:
    board, side = game.board, mover.side
    closed = forbidden | {unit.hex for unit in game.troops(enemy(side))}
    hindered = {board.number[at] for at in (*zones(game, enemy(side)), *harassment(game, side))}

    # Where the enemy hinders nothing, costs outlast this position.
    lasting = board.table(("edges", mover, ground_key(game)), lambda: nothing_known(board))
    known = lasting[:]
    for number in hindered:
        known[number] = None

    def edges(number: int) -> Edges:
        here = board.names[number]
        steps = exits(game, mover, here).items()
        tolled = ((to, cost + leaving_cost(game, side, costs, here, to)) for to, cost in steps)
        found = edges_from(board, here, tolled)
        if number not in hindered:
            lasting[number] = found
        return found

    return Ways(Graph(edges, known, blocking(board, closed)), closed)


@derived
def _administrative(game: Game, mover: Mover, forbidden: frozenset[str]) -> Ways:
    foes = {unit.hex for unit in game.troops(enemy(mover.side))}
    near = {there for at in foes for there in game.board.around(at)}
    owners = game.state.owners.items()
    foreign = game.board.land - {at for at, owner in owners if owner == mover.side}
    delays = harassment(game, mover.side)

    def cost(here: str, there: str, usual: int) -> int | None:
        easy = game.terrain_name(there) == "clear" or on_road(game, here, there)
        return usual + 2 * delays.get(here, 0) if easy else None

    return _limited(game, mover, forbidden.union(foes, near, foreign, game.state.taken), cost, 2, 0)


@derived
def _by_rail(game: Game, mover: Mover, forbidden: frozenset[str]) -> Ways:
    board, chart, side = game.board, game.charts.movement, mover.side
    net = board.hexes(joined_by_rail(game, side, working_depots(game, side)))
    closed = forbidden.union(board.land - net, zones(game, enemy(side)), game.state.taken)
    scale, delays = chart.rail_hexes, harassment(game, side)

    def cost(here: str, there: str, usual: int) -> int | None:
        return 1 + scale * delays.get(here, 0) if on_rail(game, here, there) else None

    return _limited(game, mover, closed, cost, scale, chart.rail_boarding * scale)


def _limited(
    game: Game,
    mover: Mover,
    closed: frozenset[str],
    cost: Callable[[str, str, int], int | None],
    scale: int,
    fare: int,
) -> Ways:
    board = game.board

    def edges(number: int) -> Edges:
        here = board.names[number]
        priced = ((to, cost(here, to, usual)) for to, usual in exits(game, mover, here).items())
        return edges_from(board, here, ((there, price) for there, price in priced if price))

    return Ways(Graph(edges, nothing_known(board), blocking(board, closed)), closed, scale, fare)
