"""A home's database as one SQLite file, on which all writers take turns."""

import shutil
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, NullPool, create_engine, event
from sqlalchemy.exc import DBAPIError

from gm_console.store.errors import BUSY, BUSY_SECONDS, ROOM, Trouble, damaged, failed
from gm_console.store.migrate import schema_of

DATABASE = "konrad.db"
_UNWRITABLE = ("FULL", "IOERR", "READONLY", "CANTOPEN", "PERM", "NOMEM", "PROTOCOL")


class Sqlite:
    def __init__(self, folder: Path) -> None:
        self.file = folder / DATABASE
        self.place = str(self.file)
        self._path = self.file.resolve()
        self._engine = create_engine(
            URL.create("sqlite", database=str(self._path)),
            connect_args={"timeout": BUSY_SECONDS},
            max_overflow=-1,
            hide_parameters=True,
        )
        event.listen(self._engine, "connect", _configure)
        # Threads queue here, which is fairer and quicker than polling SQLite's lock.
        self._write_lock = threading.Lock()
        self._inode = 0

    def schema(self) -> str:
        """Looks without changing a byte, as the file may be damaged or none of ours."""
        if not self._path.exists() or not self._path.stat().st_size:
            return ""
        # A connection that may write would, as it closed, fold a log that it found into the file.
        logged = any(Path(f"{self._path}-{log}").exists() for log in ("wal", "journal"))
        try:
            return self._schema("ro" if logged else "rw")
        except DBAPIError as error:
            if _code(error) != "SQLITE_READONLY_ROLLBACK":
                raise self._trouble(error) from error
        # The file's first transaction was cut short, and only a writer can roll it back.
        with self.reading() as connection:
            return schema_of(connection, self.place)

    def prepare(self) -> None:
        if not self._path.exists():
            self._path.parent.mkdir(parents=True, exist_ok=True)
            # The file holds every secret and link, so only its owner may read it.
            self._path.touch(mode=0o600)
        with self._connected() as connection:
            # This is the one statement for which SQLite does not wait out another's lock.
            for _ in range(100):
                with suppress(DBAPIError):
                    connection.exec_driver_sql("PRAGMA journal_mode=WAL")
                    break
                time.sleep(0.01)
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")

    def check(self) -> None:
        """Reads every page."""
        with self.reading() as connection:
            if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                raise damaged(self.place, "some of its pages are damaged")

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._connected() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def writing(self, alone: bool) -> Iterator[Connection]:
        with self._write_lock, self._connected() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            connection.commit()

    def close(self) -> None:
        self._engine.dispose()

    def _schema(self, mode: str) -> str:
        uri = f"{self._path.as_uri()}?mode={mode}"
        # A Windows share's host belongs in the path.
        uri = uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)
        engine = create_engine(
            "sqlite://",
            creator=lambda: sqlite3.connect(uri, BUSY_SECONDS, uri=True),
            poolclass=NullPool,
        )
        with engine.connect() as connection:
            return schema_of(connection, self.place)

    @contextmanager
    def _connected(self) -> Iterator[Connection]:
        self._follow_the_file()
        try:
            with self._engine.connect() as connection:
                yield connection
        except DBAPIError as error:
            raise self._trouble(error) from error

    def _follow_the_file(self) -> None:
        """A restore may put a new file in the place of a damaged one that is open here."""
        try:
            inode = self._path.stat().st_ino
        except OSError:
            raise damaged(self.place, "its file is gone") from None
        if inode != self._inode:
            self._engine.dispose()
            self._inode = inode

    def _trouble(self, error: DBAPIError) -> Trouble:
        cause, code = str(error.orig)[:200], _code(error)
        if "BUSY" in code or "LOCKED" in code:
            return failed(self.place, cause, BUSY)
        if any(word in code for word in _UNWRITABLE):
            return failed(self.place, cause, ROOM)
        if "CONSTRAINT" in code or "TOOBIG" in code:
            return failed(self.place, cause, "Try again; if it stays so, run `konrad verify`")
        return damaged(self.place, cause)


def set_aside(folder: Path, kept: Path) -> None:
    """Moves a database away as it is, with the log of its latest changes."""
    kept.parent.mkdir(parents=True, exist_ok=True)
    file = (folder / DATABASE).resolve()
    for ending in ("-shm", "-wal", "-journal", ""):
        with suppress(FileNotFoundError):
            shutil.move(f"{file}{ending}", f"{kept}{ending}")


def _code(error: DBAPIError) -> str:
    return getattr(error.orig, "sqlite_errorname", "")


def _configure(connection: sqlite3.Connection, _record: Any) -> None:
    # We begin transactions ourselves: the driver's own would not lock before reading.
    connection.isolation_level = None
    for pragma in ("synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")
