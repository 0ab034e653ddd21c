"""The computer's tactics in a full battle. It remembers nothing, and sees only its side's view."""

from collections.abc import Iterator

from scenarios.europa.commands import Command
from scenarios.europa.rules.game import Game
from scenarios.europa.titles.full_battle.computer.assaults import assaults
from scenarios.europa.titles.full_battle.computer.marches import man_objectives, marches, move_guns
from scenarios.europa.titles.full_battle.computer.support import spare_fire


def ideas(game: Game) -> Iterator[Command]:
    """It is asked anew after each fight and sighting. It keeps the set-up that it is given."""
    if game.state.phase != "set-up":
        yield from man_objectives(game)
        yield from assaults(game)
        yield from marches(game)
        yield from move_guns(game)
        yield from spare_fire(game)
