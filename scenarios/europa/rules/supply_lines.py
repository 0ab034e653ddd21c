"""E12.1, E3.5: tracing supply lines, for every hex of the map at once.

A line runs from a unit overland, then by road, then by rail. The search runs the other way, out
from the sources, on the board's bit masks.
"""

from collections.abc import Iterable
from typing import NamedTuple

from scenarios.europa.model.basics import Side, enemy
from scenarios.europa.model.board import Links, flood, spread
from scenarios.europa.model.terms import Source
from scenarios.europa.rules.book import derived, rule
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.terrain import Mover, on_rail, on_road, step_cost
from scenarios.europa.rules.weather import weather_key
from scenarios.europa.rules.zones import zones


class Lengths(NamedTuple):
    overland: int
    road: int


class Network(NamedTuple):
    """What the ground allows a side. `slow` hexes count as two."""

    overland: Links
    road: Links
    rail: Links
    slow: int
    lengths: dict[Lengths, int]


class Openings(NamedTuple):
    """What the enemy allows: where a line may start, where it may pass, and on whose roads.
    `track` is all the road and rail that the side holds, in enemy ZOCs or not."""

    starts: int
    passable: int
    owned: int
    track: int


@rule
def line_lengths(game: Game, at: str) -> Lengths:
    """For the parts that start in this hex. It may change only with the weather."""
    weather = game.weather(at)
    overland = weather.arctic_overland if at in game.board.arctic else weather.overland
    return Lengths(overland, weather.road)


@rule
def is_slow_going(game: Game, at: str) -> bool:
    """Whether a hex counts twice in an overland line. It may change only with the weather."""
    terrain = game.charts.terrain[game.map.terrain_at[at]]
    return terrain.supply > 1 and not (terrain.freezes and game.weather(at).freezing)


@rule
def sources(game: Game, side: Side) -> list[Source]:
    return [source for source in game.terms.sources if source.side == side]


def serves(source: Source, nation: str | None) -> bool:
    return nation is None or not source.nations or nation in source.nations


def source_hexes(game: Game, side: Side, chosen: Iterable[Source]) -> tuple[str, ...]:
    working = (
        at
        for source in chosen
        for at in game.map.hexes_of(source.hexes)
        if game.owns(side, at)
        and not (source.stockpile and at in game.state.captured_cities)
        and not (source.port and not port_capacity(game, side, at))
    )
    return tuple(dict.fromkeys(working))


def source_limit(game: Game, source: Source) -> int:
    """The REs that a restricted source feeds in a player turn."""
    hits = sum(game.state.hits.get(f"port {at}", 0) for at in source.hexes)
    return max(0, source.limit - source.per_hit * hits)


@derived
def full_sources(game: Game, side: Side, nation: str | None) -> tuple[str, ...]:
    """With no nation, those that any unit of the side could use."""
    full = (s for s in sources(game, side) if not s.limit and serves(s, nation))
    return source_hexes(game, side, full)


@derived
def supplied_from(game: Game, side: Side, origins: tuple[str, ...]) -> int:
    """The hexes that can trace a supply line to any of these."""
    heads = game.board.mask(origins)
    reached = _trace(game, side, heads)
    if side in game.terms.shipping and game.terms.shipping[side].supply_lines:
        ports = game.board.mask(open_ports(game, side))
        if reached & ports:
            reached = _trace(game, side, heads | ports)
    return reached


def overland_from(game: Game, side: Side, origin: str) -> int:
    return _overland(_network(game, side), _openings(game, side), game.board.bit(origin))


@derived
def connected_to(game: Game, side: Side, origins: tuple[str, ...]) -> int:
    """The hexes with an overland line of any length to any of these."""
    links, openings = _network(game, side).overland, _openings(game, side)
    inner = flood(game.board.mask(origins), links, openings.passable)
    return (inner | spread(inner, links)) & openings.starts


@rule
def joined_by_rail(game: Game, side: Side, origins: Iterable[str]) -> int:
    return flood(game.board.mask(origins), _network(game, side).rail, _openings(game, side).owned)


def joined_by_track(game: Game, side: Side, origins: Iterable[str]) -> int:
    """The same, but through enemy ZOCs."""
    return flood(game.board.mask(origins), _network(game, side).rail, _openings(game, side).track)


def open_ports(game: Game, side: Side) -> list[str]:
    return [at for at in game.map.ports if game.owns(side, at) and port_capacity(game, side, at)]


@rule
def port_capacity(game: Game, side: Side, at: str) -> int:
    """REs a player turn; none if the enemy owns the way in from the sea."""
    if any(game.owns(enemy(side), way) for way in game.terms.port_approaches.get(at, ())):
        return 0
    return max(0, game.map.ports.get(at, 0) - game.state.hits.get(f"port {at}", 0))


def _trace(game: Game, side: Side, heads: int) -> int:
    network, openings = _network(game, side), _openings(game, side)
    heads &= openings.passable
    heads |= flood(heads, network.rail, openings.owned)
    within = [heads]
    for _ in range(max(lengths.road for lengths in network.lengths)):
        within.append(within[-1] | spread(within[-1], network.road) & openings.owned)
    for lengths, hexes in network.lengths.items():
        heads |= within[lengths.road] & hexes
    return _overland(network, openings, heads)


def _overland(network: Network, openings: Openings, heads: int) -> int:
    within, delayed = [heads], 0
    for _ in range(max(lengths.overland for lengths in network.lengths)):
        front = within[-1] & openings.passable
        within.append(within[-1] | spread(front & ~network.slow | delayed, network.overland))
        delayed = front & network.slow
    reached = 0
    for lengths, hexes in network.lengths.items():
        reached |= within[lengths.overland] & hexes
    return reached & openings.starts


@derived
def _openings(game: Game, side: Side) -> Openings:
    board, foe, owners = game.board, enemy(side), game.state.owners
    land = board.table("land", lambda: board.mask(board.land))
    starts = land & ~board.mask(unit.hex for unit in game.troops(foe) if not unit.amid_enemy)
    cities = (at for at in game.map.place_at if owners.get(at) == foe)
    contested = (at for at in zones(game, foe) if game.holder(at) != side)
    passable = starts & ~board.mask((*cities, *contested))
    owned = board.mask(at for at in board.road_hexes if owners.get(at) == side)
    return Openings(starts, passable, passable & owned, starts & owned)


def _network(game: Game, side: Side) -> Network:
    # A passing change of terrain, such as a flood, does not alter supply lines.
    key = (weather_key(game), *game.state.broken_bridges)
    return game.board.table(("supply", side, key), lambda: _survey(game, side))


def _survey(game: Game, side: Side) -> Network:
    board, mover = game.board, Mover(side, "other")
    land = [at for at in board.land if at not in board.barred[side]]
    # Each link is turned about, since the search runs from the source toward the unit.
    steps = [
        (there, here)
        for here in land
        for there in board.around(here)
        if step_cost(game, mover, here, there) is not None
    ]
    roads = [step for step in steps if on_road(game, *step)]
    rails = [step for step in steps if on_rail(game, *step)]
    lengths: dict[Lengths, list[str]] = {}
    for at in board.number:
        lengths.setdefault(line_lengths(game, at), []).append(at)
    return Network(
        board.links(steps),
        board.links(roads),
        board.links(rails),
        board.mask(at for at in land if is_slow_going(game, at)),
        {length: board.mask(hexes) for length, hexes in lengths.items()},
    )
