"""Opening a backup as a scratch home, where it is checked and migrated before it is trusted."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, MetaData, Table, bindparam, insert, update
from sqlalchemy.exc import IntegrityError

from gm_console.store.archive import Batch, Label, read_batches, read_label, spoilt
from gm_console.store.home import Home
from gm_console.store.migrate import upgrade
from gm_console.store.rows import kinds_of, records
from gm_console.store.sqlite import Sqlite


@contextmanager
def unpacked(path: Path) -> Iterator[tuple[Label, Home]]:
    label = read_label(path)
    with TemporaryDirectory(prefix="konrad-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        with closing(Sqlite(folder)) as database:
            database.prepare()
            with database.writing(alone=True) as connection:
                try:
                    _fill(connection, label, read_batches(path, folder))
                except (IntegrityError, KeyError, ValueError, OverflowError):
                    raise spoilt(path) from None
        with closing(Home(folder)) as home:
            yield label, home


def _fill(connection: Connection, label: Label, batches: Iterator[Batch]) -> None:
    upgrade(connection, label.schema)
    as_it_was = MetaData()
    as_it_was.reflect(connection, only=lambda name, _: name != "alembic_version")
    connection.exec_driver_sql("PRAGMA defer_foreign_keys=ON")
    for batch in batches:
        _put(connection, as_it_was.tables[batch.table], batch)
    if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise ValueError("A row names one that is missing")


def _put(connection: Connection, table: Table, batch: Batch) -> None:
    kinds, rows = kinds_of([table.c[name] for name in batch.columns]), records(batch)
    if not rows or not all(all(map(isinstance, row, kinds)) for row in batch.rows):
        raise ValueError("A value is of the wrong kind")
    if len(batch.columns) == len(table.c):
        connection.execute(insert(table).prefix_with("OR REPLACE"), rows)
    else:
        amended = [{"which": row.pop("id"), **row} for row in rows]
        connection.execute(update(table).where(table.c.id == bindparam("which")), amended)
