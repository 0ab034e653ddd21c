"""Who waits for whom on PostgreSQL. On SQLite a writer is alone anyway, and these do nothing.

Locks are taken in the order of this module, so no two writers can wait for each other.
"""

import zlib

from sqlalchemy import Connection, func, select
from sqlalchemy.orm import Session

from gm_console.store.schema import Game

_KONRAD = 0x4B4F4E52


def lock_home(connection: Connection, alone: bool) -> None:
    lock = func.pg_advisory_xact_lock if alone else func.pg_advisory_xact_lock_shared
    connection.execute(select(lock(_KONRAD, 0)))


def lock_game(session: Session, game: Game) -> None:
    """Waits for the game's other writers, and reads its row anew. A campaign and its battles
    write to each other, so they share the campaign's lock."""
    if _side_by_side(session):
        row = select(Game.id).where(Game.id == (game.parent_id or game.id))
        session.execute(row.with_for_update(key_share=True))
        session.refresh(game)


def take_turns(session: Session, shared: str) -> None:
    """For something that the writers of all games share, such as the people."""
    if _side_by_side(session):
        key = zlib.crc32(shared.encode()) >> 1
        session.execute(select(func.pg_advisory_xact_lock(_KONRAD, key)))


def _side_by_side(session: Session) -> bool:
    return session.get_bind().dialect.name == "postgresql"
