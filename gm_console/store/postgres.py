"""A home's database on a PostgreSQL server, where writers of different games work side by side."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import URL, Connection, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from campaign.kernel.refusal import Fault, refuse
from gm_console.store.errors import BUSY, BUSY_SECONDS, Damaged, Trouble, failed
from gm_console.store.locks import lock_home
from gm_console.store.migrate import schema_of

URL_VARIABLE = "KONRAD_DATABASE_URL"
_EXAMPLE = (
    "Write it like postgresql://konrad:PASSWORD@localhost/konrad, with %40 for a password's @"
)
_AFRESH = "Name an empty database, and restore a backup into it if you have one"
# By the start of the error's SQLSTATE.
_FIXES = {
    "55P03": BUSY,
    "40": BUSY,
    "53": "Check that the database server has room, and try again",
    "42501": "Make the user the owner of the database",
    "42": _AFRESH,
    "XX": _AFRESH,
    "22": "Something that was sent is too large or cannot be stored; check it",
    "54": "Something that was sent is too large; check it",
    "23": "Try again; if it stays so, run `konrad verify`",
}
_UNREACHABLE = (
    f"Check that the server is running, that the database exists, and that {URL_VARIABLE} has "
    "the right user and password"
)


class Postgres:
    def __init__(self, typed: str) -> None:
        url = _parsed(typed)
        self.place = f"PostgreSQL database {url.database or url.username or ''}".strip()
        passwords = (url.password, *url.normalized_query.get("password", ()))
        self._passwords = [password for password in passwords if password]
        try:
            self._engine = create_engine(
                url,
                connect_args={"connect_timeout": 10, "client_encoding": "utf8"},
                # After it has its lock, a writer must see what the one before it stored.
                isolation_level="READ COMMITTED",
                max_overflow=-1,
                pool_pre_ping=True,
                hide_parameters=True,
            )
        except ImportError:
            fix = (
                "Install Konrad with its extra `postgres`, or add the driver: "
                "pipx inject konrad-gm 'psycopg[binary]'"
            )
            text = "PostgreSQL's driver is not installed"
            raise refuse(text, place=URL_VARIABLE, fix=fix) from None
        except (ArgumentError, ValueError):
            raise refuse("This cannot be read", place=URL_VARIABLE, fix=_EXAMPLE) from None
        event.listen(self._engine, "connect", _configure)

    def schema(self) -> str:
        with self.reading() as connection:
            try:
                return schema_of(connection, self.place)
            except Damaged as error:
                raise Trouble(Fault(error.faults[0].text, "", self.place, _AFRESH)) from None

    def prepare(self) -> None:
        with self.reading() as connection:
            encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
        if encoding not in ("UTF8", "SQL_ASCII"):
            fix = "Make one with `createdb --encoding UTF8 --template template0`"
            raise failed(self.place, f"its encoding is {encoding}", fix)

    def check(self) -> None:
        """The server looks after its own pages."""

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._connected() as connection:
            connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield connection

    @contextmanager
    def writing(self, alone: bool) -> Iterator[Connection]:
        with self._connected() as connection:
            lock_home(connection, alone)
            yield connection
            try:
                connection.commit()
            except DBAPIError as error:
                if not error.connection_invalidated:
                    raise
                text = (
                    "The server went away just as this was stored: it is there whole or not at all"
                )
                fix = "Look which, once the server is back"
                raise Trouble(Fault(text, place=self.place, fix=fix)) from None

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _connected(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except DBAPIError as error:
            raise self._trouble(error) from None

    def _trouble(self, error: DBAPIError) -> Trouble:
        # Further lines quote the statement and its values.
        cause = " ".join(str(error.orig).partition("\n")[0].split())
        for password in self._passwords:
            cause = cause.replace(password, "***")
        state = getattr(error.orig, "sqlstate", None) or ""
        fix = next((fix for start, fix in _FIXES.items() if state.startswith(start)), _UNREACHABLE)
        return failed(self.place, cause, fix)


def _parsed(typed: str) -> URL:
    """What is wrong with an address is never quoted, since a password may be any part of it."""
    try:
        url = make_url(typed)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in ("postgres", "postgresql"):
        raise refuse("This is not a PostgreSQL address", place=URL_VARIABLE, fix=_EXAMPLE)
    if typed.count("@") > 1 or ("@" in typed and url.username is None):
        raise refuse("This has an @ out of place", place=URL_VARIABLE, fix=_EXAMPLE)
    return url.set(drivername="postgresql+psycopg")


def _configure(connection: Any, _record: Any) -> None:
    connection.execute(f"SET lock_timeout = '{BUSY_SECONDS}s'")
    connection.commit()
