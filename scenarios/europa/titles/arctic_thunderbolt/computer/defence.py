"""The Axis at sea: its mines, and when its ships make their escape."""

from collections.abc import Iterator
from random import Random

from scenarios.europa.commands import Command, LayMines, Sail
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.mines import minefields_left
from scenarios.europa.rules.waters import is_coast
from scenarios.europa.titles.arctic_thunderbolt.amendment import TRONDHEIM
from scenarios.europa.titles.arctic_thunderbolt.victory import prizes

# Allied troops this near a ship's port send it south.
_TOO_CLOSE = 2


def lay_mines(game: Game, chance: Random) -> Iterator[Command]:
    """In or beside the ports, the dearest most often."""
    worth = prizes(game, "allied")
    for _ in range(minefields_left(game, "axis")):
        (port,) = chance.choices(list(worth), list(worth.values()))
        shore = [at for at in (port, *game.board.around(port)) if is_coast(game, at)]
        yield LayMines(chance.choice(shore or [port]))


def save_the_fleet(game: Game, chance: Random) -> Iterator[Command]:
    for ship in game.fleet("axis"):
        is_beset = any(game.distance(u.hex, ship.hex) <= _TOO_CLOSE for u in game.troops("allied"))
        if is_beset or 2 * ship.hits >= ship.strength:
            yield Sail((ship.id,), TRONDHEIM)
