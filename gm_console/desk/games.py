"""Opening a game as whichever kind it is."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.orm import Session

from gm_console.desk.actors import Actor
from gm_console.desk.sitting import Sitting
from gm_console.desk.table import HEX_GAME, LaidTable, at_table
from gm_console.store.home import Home
from gm_console.store.schema import Game


@contextmanager
def any_game(home: Home, actor: Actor, *roles: str, write: bool = False) -> Iterator[LaidTable]:
    with at_table(home, actor, *roles, write=write) as table:
        yield opened(home, table.session, actor, table.game)


def opened(home: Home, session: Session, actor: Actor, game: Game) -> LaidTable:
    if game.kind == HEX_GAME:
        from gm_console.desk.hexes.sitting import HexSitting

        return HexSitting(home, session, actor, game)
    return Sitting(home, session, actor, game)
