"""E3.4: who owns a hex."""

from collections.abc import Sequence
from typing import Any

from scenarios.europa.model.basics import SIDES, Side, enemy
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.airbases import airbase_size, flee_airbase
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.zones import zones


def walk(game: Game, unit: Unit, path: Sequence[str], **changes: Any) -> None:
    """Put a unit at the end of a path, taking each hex on the way."""
    moved = game.change(unit, hex=path[-1], amid_enemy=False, **changes)
    game.state.building.pop(unit.id, None)
    if not moved.disrupted:
        for at in path:
            if not game.owns(unit.side, at):
                capture(game, unit.side, at)
    note_passage(game, moved, path)


@rule
def note_passage(game: Game, unit: Unit, path: Sequence[str]) -> None:
    """What follows from a unit's having entered these hexes, whoever owned them."""


@rule
def capture(game: Game, side: Side, at: str) -> None:
    state = game.state
    state.owners[at] = side
    state.taken.append(at)
    state.supplies.pop(at, None)
    for marks in (state.forts, state.ships_in):
        if at in marks:
            marks.remove(at)
    game.changed()
    if at in game.map.place_at:
        if at not in state.captured_cities:
            state.captured_cities.append(at)
        text = f"{game.map.label(at)} falls to {game.terms.side_phrase(side)}"
        game.tell("capture", "E3.4", text, at=at)
    flee_airbase(game, at)


def claim_zones(game: Game) -> None:
    """At the end of a phase, open country goes to the side whose ZOC alone reaches it."""
    claims = [
        (side, at)
        for side in SIDES
        for at in zones(game, side)
        if not (game.owns(side, at) or at in zones(game, enemy(side)) or game.stack(at))
        and not (at in game.map.place_at or airbase_size(game, at))
    ]
    for side, at in claims:
        capture(game, side, at)
