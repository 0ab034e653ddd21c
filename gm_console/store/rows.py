"""Which rows make up a home or one game, and reading them out in batches."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import Column, ColumnElement, Connection, Table, select, true

from gm_console.store.archive import Batch, HeldGame
from gm_console.store.errors import damaged
from gm_console.store.schema import Export, Game, GameRow, LedgerLine, Person, Row, StoredStep
from gm_console.store.tournament_schema import Alias

# Each comes after those that it refers to.
TABLES: dict[str, Table] = {str(table.name): table for table in Row.metadata.sorted_tables}
_OWNED = {m.class_.__tablename__ for m in Row.registry.mappers if issubclass(m.class_, GameRow)}
GAME_TABLES = [table for name, table in TABLES.items() if name in (*_OWNED, "link")]
_BATCH_BYTES, _BATCH_ROWS = 4 * 2**20, 5000

# By a table's name, which of its rows.
Choice = dict[str, ColumnElement[bool]]


def everything() -> Choice:
    return dict.fromkeys(TABLES, true())


def family_of(connection: Connection, game_id: int) -> list[int]:
    """A game, and then the battles that are fought out for it."""
    children = select(Game.id).filter_by(parent_id=game_id).order_by(Game.id)
    return [game_id, *connection.scalars(children)]


def one_game(family: Sequence[int]) -> Choice:
    """Its own rows and people, and the exports that they name. No other game is named in them."""
    choice: Choice = {table.name: table.c.game_id.in_(family) for table in GAME_TABLES}
    people = select(Person.id).where(Person.game_id.in_(family))
    return choice | {
        "game": Game.id.in_(family),
        "person": Person.game_id.in_(family),
        "alias": Alias.person_id.in_(people) & Alias.into_id.in_(people),
        "export": Export.id.in_(select(LedgerLine.export_id).where(choice["ledger"])),
    }


def batches(
    connection: Connection, choice: Choice, without: Mapping[str, str] | None = None
) -> Iterator[Batch]:
    """`without` names a column to leave out, by its table."""
    for name, table in TABLES.items():
        if name not in choice:
            continue
        columns = [column for column in table.c if column.name != (without or {}).get(name)]
        # Sought by their ids, rows come in order. Otherwise SQLite sorts them whole, in memory.
        ids = select(table.c.id).where(choice[name]).correlate(None)
        query = select(*columns).where(table.c.id.in_(ids)).order_by(table.c.id)
        names, kinds = [str(column.name) for column in columns], kinds_of(columns)
        rows, size = list[list[Any]](), 0
        # An upload or a mail may hold a saved game of 20 MB.
        at_once = 1 if name in ("upload", "incoming_mail") else 50
        with connection.execute(query.execution_options(yield_per=at_once)) as result:
            for row in result:
                if not all(map(isinstance, row, kinds)):
                    raise damaged("", f"a row of the table “{name}” is damaged")
                rows.append(list(row))
                size += sum(len(value) for value in row if isinstance(value, bytes | str))
                if size > _BATCH_BYTES or len(rows) == _BATCH_ROWS:
                    yield Batch(name, names, rows)
                    rows, size = [], 0
        if rows:
            yield Batch(name, names, rows)


def kinds_of(columns: Sequence[Column[Any]]) -> list[tuple[type, ...]]:
    """What each column's values may be. SQLite itself takes anything."""
    types = (getattr(column.type, "impl_instance", column.type) for column in columns)
    return [(kind.python_type, type(None)) for kind in types]


def records(batch: Batch) -> list[dict[str, Any]]:
    return [dict(zip(batch.columns, row, strict=True)) for row in batch.rows]


def held_games(connection: Connection, which: ColumnElement[bool]) -> list[HeldGame]:
    newest = (StoredStep.game_id == Game.id) & (StoredStep.number == Game.head)
    query = select(Game.slug, Game.name, Game.kind, Game.created_at, Game.head)
    query = query.add_columns(StoredStep.day, StoredStep.phase).outerjoin(StoredStep, newest)
    rows = connection.execute(query.where(which, Game.parent_id.is_(None)).order_by(Game.id))
    return [HeldGame(*row[:5], row.day or 0, row.phase or "") for row in rows]
