"""A home: one folder with one SQLite file, and the transactions on it."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, create_engine, event, select
from sqlalchemy.exc import DatabaseError
from sqlalchemy.orm import Session

from campaign.kernel.refusal import Refusal, refuse
from gm_console.store.schema import Fact

DATABASE = "konrad.db"
SCHEMA = "0001"
_BUSY_SECONDS = 30


def utc_now() -> datetime:
    return datetime.now(UTC)


class Home:
    """Opens the database in `folder`; with `create`, makes both if they are missing.

    `now` is the only clock that anything reads.
    """

    def __init__(
        self, folder: Path, *, create: bool = False, now: Callable[[], datetime] = utc_now
    ) -> None:
        self.folder = folder
        self.now = now
        self._file = folder / DATABASE
        if not self._file.exists():
            if not create:
                fix = "Make one with `konrad new konrad-1945`, or name its folder with --home"
                raise refuse(f"There is no campaign in {folder}", fix=fix)
            folder.mkdir(parents=True, exist_ok=True)
            # The file holds every secret and link, so only its owner may read it.
            self._file.touch(mode=0o600)
        self._engine = create_engine(
            URL.create("sqlite", database=str(self._file.resolve())),
            connect_args={"timeout": _BUSY_SECONDS},
            max_overflow=-1,
        )
        event.listen(self._engine, "connect", _configure)
        # Threads queue here, which is fairer and quicker than polling SQLite's lock.
        self._write_lock = threading.Lock()
        self._migrate()

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """One consistent snapshot. Whatever is changed in it is thrown away."""
        with self._transaction("BEGIN") as (session, _):
            yield session

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """The only writer until it ends. All of its changes are stored, or none."""
        with self._write_lock, self._transaction("BEGIN IMMEDIATE") as (session, connection):
            yield session
            session.flush()
            connection.commit()

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[tuple[Session, Connection]]:
        try:
            with self._engine.connect() as connection:
                connection.exec_driver_sql(begin)
                with Session(connection, expire_on_commit=False) as session:
                    yield session, connection
        except DatabaseError as error:
            raise self._trouble(error) from error

    def _trouble(self, error: DatabaseError) -> Refusal:
        cause = str(error.orig)
        if "locked" in cause:
            fix = "Another program is using it; try again in a moment"
        elif "full" in cause or "I/O" in cause or "readonly" in cause or "unable to open" in cause:
            fix = "Check that the disk has room and that the folder can be written to"
        else:
            fix = "Put back a copy of it from a backup"
        text = f"The database cannot be used ({cause}), and nothing was changed"
        return refuse(text, place=str(self._file), fix=fix)

    def _migrate(self) -> None:
        with self.reading() as session:
            if _schema_of(session.connection()) == SCHEMA:
                return
        from alembic import command
        from alembic.config import Config

        with self.writing() as session:
            if (found := _schema_of(session.connection())) > SCHEMA:
                text = f"This was written by a newer Konrad (schema {found}), and is left untouched"
                raise refuse(text, place=str(self._file), fix="Upgrade Konrad to open it")
            config = Config(attributes={"connection": session.connection()})
            scripts = str(Path(__file__).with_name("migrations"))
            config.set_main_option("script_location", scripts.replace("%", "%%"))
            command.upgrade(config, "head")


def fact(session: Session, key: str) -> str:
    return session.scalar(select(Fact.value).where(Fact.key == key)) or ""


def set_fact(session: Session, key: str, value: str) -> None:
    row = session.scalar(select(Fact).where(Fact.key == key)) or Fact(key=key)
    row.value = value
    session.add(row)


def _configure(connection: sqlite3.Connection, _record: Any) -> None:
    # We begin transactions ourselves: the driver's own would not lock before reading.
    connection.isolation_level = None
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _schema_of(connection: Connection) -> str:
    if not connection.dialect.has_table(connection, "alembic_version"):
        return ""
    return str(connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar() or "")
