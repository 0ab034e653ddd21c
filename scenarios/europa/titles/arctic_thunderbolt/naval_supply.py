"""Rule 12C: the naval supply line from Britain, through a port or over a beach."""

from collections.abc import Sequence
from fractions import Fraction

from scenarios.europa.model.basics import Side
from scenarios.europa.model.terms import Source
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import Usual, derived
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import bulletin, special_markers
from scenarios.europa.rules.ownership import note_passage
from scenarios.europa.rules.sizes import size
from scenarios.europa.rules.supply import has_full_supply
from scenarios.europa.rules.supply_lines import open_ports, source_hexes, sources, supplied_from
from scenarios.europa.rules.waters import has_way
from scenarios.europa.titles.arctic_thunderbolt.amendment import (
    ARCTIC_THUNDERBOLT,
    BRITAIN,
    soviet_union,
)

_BY_SEA = "Britain, by sea"
_BEACHES = "beaches that the Allies have landed on"


@derived
def terminals(game: Game) -> dict[str, int]:
    """The Allied ports and beaches with a line by sea to Britain, and the REs that each feeds."""
    figures, hits = game.terms.figures, game.state.hits
    limits = dict.fromkeys(game.noted(_BEACHES), figures.get("beach_supply", 0))
    for at in open_ports(game, "allied"):
        whole = game.map.ports[at] * figures["port_supply"]
        left = whole - hits.get(f"port {at}", 0) * figures["port_hit"]
        limits[at] = max(left, limits.get(at, 0))
    return {
        at: limit
        for at, limit in limits.items()
        if limit > 0
        and game.owns("allied", at)
        and at not in soviet_union(game)
        and has_way(game, BRITAIN, at)
    }


@ARCTIC_THUNDERBOLT.replaces(sources)
def from_britain(usual: Usual[[Side], list[Source]], game: Game, side: Side) -> list[Source]:
    by_sea = [Source(_BY_SEA, side, tuple(terminals(game)))] if side == "allied" else []
    return [*usual(game, side), *by_sea]


@derived
def _beyond_the_limits(game: Game) -> frozenset[str]:
    """The units that only a terminal could feed, and for which none has room. Those that have gone
    longest without are fed first."""
    full = (s for s in sources(game, "allied") if not s.limit and s.name != _BY_SEA)
    overland = supplied_from(game, "allied", source_hexes(game, "allied", full))
    queue = [unit for unit in game.troops("allied") if not game.board.holds(overland, unit.hex)]
    queue.sort(key=lambda unit: (-unit.dry_spell, -unit.counter.defence))
    for at, limit in terminals(game).items():
        area, left = supplied_from(game, "allied", (at,)), Fraction(limit)
        for unit in queue[:]:
            if game.board.holds(area, unit.hex) and size(game, unit) <= left:
                left -= size(game, unit)
                queue.remove(unit)
    return frozenset(unit.id for unit in queue)


@ARCTIC_THUNDERBOLT.replaces(has_full_supply)
def within_the_limits(usual: Usual[[Unit], bool], game: Game, unit: Unit) -> bool:
    return usual(game, unit) and (unit.side == "axis" or unit.id not in _beyond_the_limits(game))


@ARCTIC_THUNDERBOLT.replaces(note_passage)
def open_a_beachhead(
    usual: Usual[[Unit, Sequence[str]], None], game: Game, unit: Unit, path: Sequence[str]
) -> None:
    usual(game, unit, path)
    beach = unit.landing_at
    if unit.side == "allied" and beach in path and beach not in game.noted(_BEACHES):
        game.note(_BEACHES, beach)
        game.changed()


@ARCTIC_THUNDERBOLT.replaces(special_markers)
def show_the_beachheads(
    usual: Usual[[], list[tuple[str, str]]], game: Game
) -> list[tuple[str, str]]:
    beaches = (at for at in terminals(game) if at not in game.map.ports)
    return [*usual(game), *((at, "beachhead") for at in beaches)]


@ARCTIC_THUNDERBOLT.replaces(bulletin)
def list_the_limits(usual: Usual[[], dict[str, list[str]]], game: Game) -> dict[str, list[str]]:
    lines = sorted(f"{game.label(at)}: {limit} RE" for at, limit in terminals(game).items())
    return usual(game) | ({"Supply from Britain": lines} if lines else {})
