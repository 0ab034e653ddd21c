"""Reinforcements, replacements and forts."""

from collections.abc import Iterator
from random import Random

from scenarios.europa.commands import Build, Command, Replace
from scenarios.europa.model.basics import enemy
from scenarios.europa.model.units import AirUnit, Unit
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.reinforcements import schedule_entry, waiting, ways_in
from scenarios.europa.rules.replacements import replacement_hexes
from scenarios.europa.tactics.goals import FAR, marches, objectives

# The strength that a victory point must buy.
_FAIR_PRICE = 2.5


def _to_the_front(game: Game) -> dict[str, int]:
    return marches(
        game, game.side, (*objectives(game, game.side), *objectives(game, enemy(game.side)))
    )


def call_up(game: Game, chance: Random) -> Iterator[Command]:
    """Buy what is good value from the pool, and bring it on as near the objectives as it can."""
    to_go = _to_the_front(game)
    pool = [piece for piece in waiting(game) if schedule_entry(game, piece).cost is not None]
    for piece in sorted(pool, key=lambda piece: -_strength(piece)):
        price = _FAIR_PRICE * (schedule_entry(game, piece).cost or 0)
        in_season = isinstance(piece, AirUnit) == (game.state.phase == "air")
        if in_season and _strength(piece) * chance.uniform(0.5, 1.5) > price:
            yield from sorted(
                ways_in(game, piece), key=lambda way: (to_go.get(way.hex, FAR), way.by == "land")
            )


def _strength(piece: Unit | AirUnit) -> int:
    return piece.counter.defence if isinstance(piece, Unit) else piece.counter.attack


def rebuild(game: Game, chance: Random) -> Iterator[Command]:
    to_go = _to_the_front(game)
    ours = (unit for unit in game.state.units.values() if unit.side == game.side)
    for unit in sorted(ours, key=lambda unit: (not unit.full_strength, -unit.counter.defence)):
        if unit.full_strength:
            yield Replace(unit.id, unit.hex)
        elif unit.status == "eliminated":
            for at in sorted(replacement_hexes(game, unit), key=lambda at: to_go.get(at, FAR)):
                yield Replace(unit.id, at)


def fortify(game: Game, chance: Random) -> Iterator[Command]:
    for unit in game.troops(game.side):
        if unit.has("construction") and unit.hex in objectives(game, game.side):
            yield Build(unit.id, "fort")
