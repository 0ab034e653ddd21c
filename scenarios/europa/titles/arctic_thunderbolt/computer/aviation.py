"""Getting aircraft to the far north, and keeping them flying."""

from collections.abc import Iterator
from random import Random

from scenarios.europa.commands import Command, Fly, Reinforce, Special
from scenarios.europa.rules.airbases import airbases, based_at
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.mines import is_dangerous
from scenarios.europa.rules.reinforcements import waiting
from scenarios.europa.titles.arctic_thunderbolt.air_replacements import (
    OVERHAUL,
    REISSUE,
    SEND,
    points_at,
)
from scenarios.europa.titles.arctic_thunderbolt.amendment import (
    SULLOM_VOE,
    is_western,
    soviet_union,
)
from scenarios.europa.titles.arctic_thunderbolt.ferrying import is_ferried


def _bases(game: Game) -> list[str]:
    """The guarded ones first, and the Soviet Union's last."""
    home = soviet_union(game)
    return sorted(airbases(game, game.side), key=lambda at: (at in home, not game.stack(at)))


def ferry(game: Game, chance: Random) -> Iterator[Command]:
    for piece in waiting(game):
        if is_ferried(game, piece):
            yield from (Reinforce(piece.id, at, "sea") for at in _bases(game) if game.stack(at))


def fly_in(game: Game, chance: Random) -> Iterator[Command]:
    for air in based_at(game, SULLOM_VOE):
        yield from (Fly((air.id,), "transfer", at) for at in _bases(game) if game.stack(at))


def send_points(game: Game, chance: Random) -> Iterator[Command]:
    grounded = [air for air in game.aircraft("allied") if is_western(air) and not air.operative]
    if points := min(len(grounded), points_at(game, "allied")):
        safe = (at for at in _bases(game) if not is_dangerous(game, "allied", at))
        yield from (Special(SEND, hex=at, amount=points) for at in safe if not points_at(game, at))


def make_good(game: Game, chance: Random) -> Iterator[Command]:
    for air in [air for air in game.state.air.values() if air.side == game.side]:
        if air.status == "eliminated":
            yield from (Special(REISSUE, (air.id,), at) for at in (*_bases(game), SULLOM_VOE))
        elif not air.operative:
            yield Special(OVERHAUL, (air.id,))
