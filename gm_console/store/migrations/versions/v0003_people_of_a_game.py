"""Each game gets people of its own. A game can be archived, and an export withdrawn."""

from collections import defaultdict
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_DETAILS = ("key", "name", "handle", "email", "time_zone")
# Where a game names someone whom it may write to, and where it only pays them.
_CONTACTED = [(table, "person_id") for table in ("seat", "reserve", "offer", "link", "notice")]
_PAID = [("ledger", "person_id"), ("hex_result", "axis_id"), ("hex_result", "allied_id")]
_ORGANISERS = (
    "SELECT person_id FROM entrant UNION SELECT person_id FROM credit "
    "UNION SELECT axis_id FROM pairing UNION SELECT allied_id FROM pairing"
)


def upgrade() -> None:
    op.add_column("game", sa.Column("archived_at", sa.DateTime()))
    op.add_column("export", sa.Column("withdrawn_at", sa.DateTime()))
    op.add_column(
        "export", sa.Column("unpaid", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    _add_game_to_person()
    _carry_merges(_split_people())
    # This link could only make campaigns, and may have been passed on. The host's opens them all.
    _run(
        "UPDATE link SET revoked_at = (SELECT max(created_at) FROM game) "
        "WHERE role = 'host' AND revoked_at IS NULL"
    )


def _run(statement: str, **values: object) -> sa.CursorResult[Any]:
    return op.get_bind().execute(sa.text(statement), values)


def _add_game_to_person() -> None:
    if op.get_bind().dialect.name != "sqlite":
        op.add_column("person", sa.Column("game_id", sa.Integer()))
        op.create_foreign_key("fk_person_game_id", "person", "game", ["game_id"], ["id"])
        op.drop_constraint("uq_person_key", "person")
        op.create_unique_constraint("uq_person_game_id_key", "person", ["game_id", "key"])
        return
    # SQLite cannot drop a constraint. Nor would it see rows come back by the renaming of a table,
    # which is Alembic's way, so they are inserted again.
    rows = [dict(row) for row in _run("SELECT * FROM person").mappings()]
    _run("PRAGMA defer_foreign_keys=ON")
    op.drop_table("person")
    table = op.create_table(
        "person",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.Integer()),
        *(sa.Column(name, sa.Text(), nullable=False) for name in _DETAILS),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name="fk_person_game_id"),
        sa.PrimaryKeyConstraint("id", name="pk_person"),
        sa.UniqueConstraint("game_id", "key", name="uq_person_game_id_key"),
    )
    op.bulk_insert(table, rows)


def _split_people() -> dict[tuple[int, int], int]:
    """Gives each person's id in each game that names them, by their old id and the game's."""
    named: dict[tuple[int, int], list[tuple[str, str]]] = defaultdict(list)
    for table, column in (*_CONTACTED, *_PAID):
        query = f"SELECT DISTINCT {column}, game_id FROM {table} WHERE {column} IS NOT NULL"
        for row in _run(query).mappings():
            named[row[column], row["game_id"]].append((table, column))
    people = {row["id"]: row for row in _run("SELECT * FROM person").mappings()}
    taken, ids = set(_run(_ORGANISERS).scalars()), {}
    for (old, game), places in sorted(named.items()):
        details = {name: people[old][name] for name in _DETAILS} | {"game": game}
        if not set(places) & set(_CONTACTED):
            details |= {"email": "", "time_zone": ""}
        if old in taken:
            statement = (
                "INSERT INTO person (game_id, key, name, handle, email, time_zone) "
                "VALUES (:game, :key, :name, :handle, :email, :time_zone) RETURNING id"
            )
        else:
            statement = (
                "UPDATE person SET game_id = :game, email = :email, time_zone = :time_zone "
                "WHERE id = :old RETURNING id"
            )
        taken.add(old)
        new = ids[old, game] = _run(statement, old=old, **details).scalar_one()
        for table, column in places:
            change = f"UPDATE {table} SET {column} = :new WHERE {column} = :old AND game_id = :game"
            _run(change, new=new, old=old, game=game)
    return ids


def _carry_merges(ids: dict[tuple[int, int], int]) -> None:
    """A merge within one game stays in it, and a round's player counts as their entrant."""
    merged = {row.person_id: row.into_id for row in _run("SELECT * FROM alias")}
    paired = set(_run("SELECT game_id FROM pairing").scalars())
    entrants = set(_run("SELECT person_id FROM entrant").scalars())
    for (old, game), new in ids.items():
        into = ids.get((merged.get(old, 0), game))
        if into := into or (old if game in paired and old in entrants else None):
            _run("DELETE FROM alias WHERE person_id = :new", new=new)
            statement = (
                "INSERT INTO alias (person_id, into_id, at) "
                "SELECT :new, :into, created_at FROM game WHERE id = :game"
            )
            _run(statement, new=new, into=into, game=game)
