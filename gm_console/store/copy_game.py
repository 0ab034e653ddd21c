"""Copying rows into a home, inside the caller's transaction: all of another home, or one game."""

from collections.abc import Iterator, Mapping
from typing import Any

from sqlalchemy import Connection, Table, delete, insert, select, true, update

from gm_console.store.rows import GAME_TABLES, TABLES, batches, everything, family_of, records
from gm_console.store.schema import Game

# By a table's name, the id that each of its rows has in the target.
NewIds = dict[str, Mapping[int, int | None]]
_NAMED = {key.column.table.name for table in GAME_TABLES for key in table.foreign_keys}


def copy_home(source: Connection, target: Connection) -> None:
    for table in reversed(TABLES.values()):
        target.execute(delete(table))
    for batch in batches(source, everything()):
        target.execute(insert(TABLES[batch.table]), records(batch))
    count_on(target)


def copy_games(source: Connection, target: Connection, slug: str) -> dict[int, int]:
    """Puts the source's one game and its battles, still empty, over the target's of that `slug`.
    Gives their new ids, the game's first."""
    # The row itself stays, for a tournament may name it.
    kept = target.scalar(select(Game.id).filter_by(slug=slug))
    if kept:
        family = family_of(target, kept)
        for table in reversed(GAME_TABLES):
            target.execute(delete(table).where(table.c.game_id.in_(family)))
        target.execute(delete(Game).filter_by(parent_id=kept))
    games = TABLES["game"]
    (old_id, row), *children = _rows(source, games)
    row["slug"] = slug
    if kept:
        target.execute(update(games).filter_by(id=kept).values(row))
    game_id = kept or _add(target, games, row)
    ids = {old_id: game_id}
    for old_id, row in children:
        row |= {"slug": f"{slug}~{row['slug'].split('~', 1)[-1]}", "parent_id": game_id}
        ids[old_id] = _add(target, games, row)
    return ids


def copy_game_rows(source: Connection, target: Connection, new_ids: NewIds) -> None:
    """`new_ids` must already place the games, their people and their exports."""
    for table in GAME_TABLES:
        _copy_table(source, target, table, new_ids)


def count_on(target: Connection) -> None:
    """After rows were added with their ids. A counter only rises, as no rollback would reset it."""
    for name in TABLES if target.dialect.name == "postgresql" else ():
        counter = f"pg_get_serial_sequence('{name}', 'id')::regclass"
        target.exec_driver_sql(
            f'SELECT setval({counter}, max(id)) FROM "{name}" '
            f"HAVING max(id) > coalesce(pg_sequence_last_value({counter}), 0)"
        )


def _copy_table(source: Connection, target: Connection, table: Table, new_ids: NewIds) -> None:
    points_to = {key.parent.name: key.column.table.name for key in table.foreign_keys}
    placed = new_ids[table.name] = dict[int, int]()
    for batch in batches(source, {table.name: table.c.game_id.is_not(None)}):
        rows = records(batch)
        old_ids = [row.pop("id") for row in rows]
        for row in rows:
            row |= {name: row[name] and new_ids[to][row[name]] for name, to in points_to.items()}
        if table.name in _NAMED:
            placed |= {old: _add(target, table, r) for old, r in zip(old_ids, rows, strict=True)}
        else:
            target.execute(insert(table), rows)


def _rows(source: Connection, table: Table) -> Iterator[tuple[int, dict[str, Any]]]:
    for batch in batches(source, {table.name: true()}):
        yield from ((row.pop("id"), row) for row in records(batch))


def _add(target: Connection, table: Table, row: dict[str, Any]) -> int:
    new_id: int = target.execute(insert(table).returning(table.c.id), row).scalar_one()
    return new_id
