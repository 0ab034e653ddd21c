"""E5: zones of control."""

from collections.abc import Hashable

from scenarios.europa.model.basics import Side
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import derived, rule
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.terrain import Mover, crossing, exits, ground_key, mover_of


@rule
def has_zoc(game: Game, unit: Unit) -> bool:
    """This and the next may turn only on the unit and the ground, since `zones` keeps answers."""
    if unit.hex in game.board.arctic:
        return unit.counter.size in game.charts.arctic.zoc_sizes
    return unit.is_division


@rule
def has_reduced_zoc(game: Game, unit: Unit) -> bool:
    return unit.turns_out_of_supply >= 2


def zoc_of(game: Game, unit: Unit) -> tuple[str, ...]:
    if not has_zoc(game, unit) or unit.hex not in game.board.land:
        return ()
    known, key = _known_zones(game), (mover_of(game, unit), unit.hex)
    if key not in known:
        known[key] = tuple(
            there
            for there in exits(game, *key)
            if not (water := crossing(game, unit.hex, there)) or game.charts.hexsides[water].zoc
        )
    return known[key]


@derived
def zones(game: Game, side: Side) -> dict[str, bool]:
    """The hexes in a side's ZOCs, and for each whether any of those ZOCs is a full one."""
    troops, ground = game.troops(side), ground_key(game)
    # One side stands still while the other moves, so its zones are kept from order to order.
    last: dict[Side, tuple[Hashable, list[Unit], dict[str, bool]]]
    last = game.board.table("last zones", dict)
    if (kept := last.get(side)) and kept[:2] == (ground, troops):
        return kept[2]
    found: dict[str, bool] = {}
    for unit in troops:
        if hexes := zoc_of(game, unit):
            full = not has_reduced_zoc(game, unit)
            for at in hexes:
                found[at] = full or found.get(at, False)
    last[side] = ground, troops, found
    return found


@derived
def _known_zones(game: Game) -> dict[tuple[Mover, str], tuple[str, ...]]:
    return game.board.table(("zones", ground_key(game)), dict)
