"""Opening a game as whichever kind it is."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.orm import Session

from gm_console.desk.campaign.game import OpenCampaign
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.open_game import HEX_GAME, LoadedGame, open_game
from gm_console.store.home import Home
from gm_console.store.schema import Game


@contextmanager
def any_game(home: Home, actor: Actor, *roles: str, write: bool = False) -> Iterator[LoadedGame]:
    with open_game(home, actor, *roles, write=write) as game:
        yield opened(home, game.session, actor, game.row)


def opened(home: Home, session: Session, actor: Actor, game: Game) -> LoadedGame:
    if game.kind == HEX_GAME:
        from gm_console.desk.hex.game import OpenHexGame

        return OpenHexGame(home, session, actor, game)
    return OpenCampaign(home, session, actor, game)
