"""E26: where ships can go. They use sea hexes, and the land hexes that the sea reaches into."""

from collections.abc import Iterator
from typing import NamedTuple

from scenarios.europa.model.board import Links, flood, spread
from scenarios.europa.model.hexes import hexside
from scenarios.europa.rules.game import Game

_SALT_WATER = ("sea", "narrow_strait", "rail_ferry")


class Waters(NamedTuple):
    links: Links
    open_sea: int
    coast: frozenset[str]
    everywhere: int


def waters(game: Game) -> Waters:
    return game.board.table("waters", lambda: _chart(game))


def is_coast(game: Game, at: str) -> bool:
    return at in waters(game).coast


def approaches(game: Game, place: str) -> int:
    """The hexes that stand for a place: the hex itself, or the edge that leads to a box."""
    if box := game.boxes.get(place):
        edge = game.board.table(("edge", place), lambda: game.map.hexes_of(box.edge))
        return game.board.mask(edge) or waters(game).open_sea
    return game.board.bit(place)


def within_reach(game: Game, place: str) -> int:
    """All the water that is joined to a place."""
    found, start = waters(game), approaches(game, place)
    for sea in game.board.table("seas", lambda: list(_seas(found))):
        if sea & start:
            start |= sea
    return start & found.everywhere


def has_way(game: Game, origin: str, to: str) -> bool:
    both_off_map = origin in game.boxes and to in game.boxes
    return both_off_map or bool(within_reach(game, origin) & approaches(game, to))


def rings(game: Game, at: str) -> Iterator[int]:
    """The hex, then the hexes that are one step from it by water, then two, and so on."""
    links = waters(game).links
    reached = front = game.board.bit(at)
    while front:
        yield front
        front = spread(front, links) & ~reached
        reached |= front


def offshore(game: Game, at: str) -> list[str]:
    """The open sea that is nearest to a coastal hex by water."""
    open_sea = waters(game).open_sea
    nearest = next((ring & open_sea for ring in rings(game, at) if ring & open_sea), 0)
    return sorted(game.board.hexes(nearest))


def _seas(found: Waters) -> Iterator[int]:
    left = found.everywhere
    while left:
        sea = flood(left & -left, found.links, found.everywhere)
        left &= ~sea
        yield sea


def _chart(game: Game) -> Waters:
    board, terrain_at = game.board, game.map.terrain_at
    sea = {at for at, name in terrain_at.items() if name == "sea"}
    steps = {(at, to) for at in sea for to in board.around(at) if to in sea or to in board.land}
    steps |= _channels(game, sea)
    wet = {at for step in steps for at in step} | sea
    # A port up a river is joined to the nearest water.
    for port in sorted(game.map.ports.keys() - wet) if wet else ():
        here, mouth = port, min(sorted(wet), key=lambda at: game.distance(port, at))
        while here != mouth:
            nearer = min(board.around(here), key=lambda at: game.distance(at, mouth))
            if game.distance(nearer, mouth) >= game.distance(here, mouth):
                break
            steps.add((here, nearer))
            here = nearer
    links = board.links([*steps, *((there, here) for here, there in steps)])
    coast = frozenset(wet - sea)
    return Waters(links, board.mask(sea), coast, board.mask((*wet, *game.map.ports)))


def _channels(game: Game, sea: set[str]) -> set[tuple[str, str]]:
    """Steps between land hexes: the map's `waterways`, or else wherever water parts the two or
    lies at their common corner."""
    board = game.board
    if listed := game.map.named_hexsides.get("waterways"):
        return {(here, there) for here, there in (edge.split("/") for edge in listed)}

    def is_wet(here: str, there: str) -> bool:
        return there in sea or board.crossings.get(hexside(here, there)) in _SALT_WATER

    shores = {at for at in board.land if any(is_wet(at, to) for to in board.around(at))}
    return {
        (here, there)
        for here in shores
        for there in shores.intersection(board.around(here))
        if is_wet(here, there)
        or any(
            is_wet(here, corner) and is_wet(there, corner)
            for corner in set(board.around(here)).intersection(board.around(there))
        )
    }
