"""A home: a folder, its database, and the transactions on it."""

import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from contextvars import ContextVar
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import event, select
from sqlalchemy.orm import ORMExecuteState, Session

from campaign.kernel.refusal import Fault
from gm_console.store.errors import NoHome, Trouble, damaged
from gm_console.store.locks import take_turns
from gm_console.store.migrate import SCHEMA, schema_of, upgrade
from gm_console.store.postgres import URL_VARIABLE, Postgres
from gm_console.store.restore_proof import remember
from gm_console.store.schema import Export, Fact, Game, Link, Seat, StoredStep
from gm_console.store.sqlite import DATABASE as DATABASE
from gm_console.store.sqlite import Sqlite

BACKUPS = "backups"
# The facts that tell of the running console, and not of any game.
PUBLIC_ADDRESS, SERVED_ADDRESS = "public address", "served address"
COOKIE_KEY, HEARTBEAT = "cookie key", "heartbeat"
CONSOLE_FACTS = (PUBLIC_ADDRESS, SERVED_ADDRESS, COOKIE_KEY, HEARTBEAT)
# A folder that holds a file of this name keeps to its own database, whatever the environment says.
STANDS_ALONE = "stands-alone"
AFTERWARDS = "afterwards"
_writes = ContextVar("writes", default=0)


def utc_now() -> datetime:
    return datetime.now(UTC)


class Hooks(NamedTuple):
    """What follows a write. `desk.home` supplies it; a scratch home has none."""

    # Inside the transaction that adds the step.
    step_stored: Callable[[Session, Game, StoredStep], None] = lambda *_: None
    # After a commit that left work for the computer in the game with this id.
    computer_work: Callable[["Home", str], None] = lambda *_: None


class Home:
    """Opens the database at `url`, or else the one in `folder`; with `create`, a new one.

    `now` is the only clock that anything reads.
    """

    def __init__(
        self,
        folder: Path,
        *,
        create: bool = False,
        now: Callable[[], datetime] = utc_now,
        url: str = "",
    ) -> None:
        self.folder = folder
        self.backups = folder / BACKUPS
        self.now = now
        self.hooks = Hooks()
        self.database = Postgres(url) if url else Sqlite(folder)
        try:
            self._open(create)
        except BaseException:
            self.close()
            raise

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """One consistent snapshot. Whatever is changed in it is thrown away."""
        with self.database.reading() as link, Session(link, expire_on_commit=False) as session:
            yield session

    def writing(self) -> AbstractContextManager[Session]:
        """The only writer until it ends. All of its changes are stored, or none."""
        return self._writing(alone=True)

    def writing_game(self) -> AbstractContextManager[Session]:
        """The same for one game, which the caller must `lock_game` before it acts, or for a fact.
        Other games' writers may be at work meanwhile."""
        return self._writing(alone=False)

    def close(self) -> None:
        self.database.close()

    @contextmanager
    def _writing(self, alone: bool) -> Iterator[Session]:
        with self.database.writing(alone) as link, Writer(link, expire_on_commit=False) as session:
            yield session
            session.flush()
        _writes.set(_writes.get() + 1)
        for task in session.info.get(AFTERWARDS, {}).values():
            task(self)

    def _open(self, create: bool) -> None:
        database = self.database
        found = database.schema()
        if not found and not create:
            if isinstance(database, Sqlite) and database.file.exists():
                raise damaged(database.place, "it is empty")
            where = self.folder if isinstance(database, Sqlite) else f"the {database.place}"
            fix = "Make one with `konrad new konrad-1945`, or name its folder with --home"
            raise NoHome(Fault(f"There is no campaign in {where}", fix=fix))
        if found and (create or found != SCHEMA):
            # Serving or migrating would write to it, whichever part is damaged.
            database.check()
        if found != SCHEMA:
            database.prepare()
            with database.writing(alone=True) as connection:
                if schema_of(connection, database.place) != SCHEMA:
                    upgrade(connection)


def database_url(folder: Path) -> str:
    return "" if (folder / STANDS_ALONE).exists() else os.environ.get(URL_VARIABLE, "").strip()


def writes_so_far() -> int:
    """How many transactions this thread has stored."""
    return _writes.get()


def afterwards(session: Session, key: object, task: Callable[[Home], None]) -> None:
    """Does one task for each key, once the transaction is stored and its locks are free."""
    session.info.setdefault(AFTERWARDS, {})[key] = task


def fact(session: Session, key: str) -> str:
    return session.scalar(select(Fact.value).where(Fact.key == key)) or ""


def set_fact(session: Session, key: str, value: str) -> None:
    take_turns(session, f"fact {key}")
    row = session.scalar(select(Fact).where(Fact.key == key)) or Fact(key=key)
    row.value = value
    session.add(row)


class Writer(Session):
    """Notices whatever may have killed a link or numbered an export, whoever did it."""


@event.listens_for(Writer, "before_flush")
def _notice_rows(session: Session, *_: Any) -> None:
    exported = any(isinstance(row, Export) for row in session.new)
    if exported or any(isinstance(row, Link | Seat) for row in session.dirty):
        afterwards(session, _remember, _remember)


@event.listens_for(Writer, "do_orm_execute")
def _notice_updates(state: ORMExecuteState) -> None:
    if state.is_update and state.bind_mapper and state.bind_mapper.class_ in (Link, Seat):
        afterwards(state.session, _remember, _remember)


def _remember(home: Home) -> None:
    with suppress(Trouble), home.reading() as session:
        remember(home.backups, session)
