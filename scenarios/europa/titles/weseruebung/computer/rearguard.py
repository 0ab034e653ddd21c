"""The hard level's Allies go home in June, but for those whose leaving would cost more."""

from collections.abc import Iterator
from random import Random

from scenarios.europa.commands import Command, Sail
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.game import Game
from scenarios.europa.titles.weseruebung.amendment import BRITAIN, NARVIK, has_begun
from scenarios.europa.titles.weseruebung.computer.assessment import strength_near
from scenarios.europa.titles.weseruebung.shipping import FALL_OF_FRANCE, expedition


def recalled(game: Game) -> list[Unit]:
    """One brigade stays, in Narvik or else where it is safest: it keeps Norway in the war."""
    if not has_begun(game, FALL_OF_FRANCE):
        return []

    def exposure(unit: Unit) -> tuple[bool, int, int]:
        return unit.hex != NARVIK, strength_near(game, "axis", unit.hex, 6), -unit.counter.defence

    return sorted(expedition(game), key=exposure)[bool(game.terms.figures.get("turn_saved")) :]


def go_home(game: Game, chance: Random) -> Iterator[Command]:
    yield from (Sail((unit.id,), BRITAIN) for unit in recalled(game) if unit.hex in game.map.ports)
