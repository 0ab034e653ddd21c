import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from campaign.kernel.events import GM
from gm_console.desk.campaign import advance, orders
from gm_console.desk.core.actors import Actor, Stale
from gm_console.desk.core.submissions import UploadedFile
from gm_console.store.home import Home
from gm_console.store.schema import Row
from tests.console import ATTACK, SMALL


def test_the_migrations_make_the_schema(tmp_path):
    home = Home(tmp_path, create=True)
    with home.reading() as session:
        assert (
            compare_metadata(MigrationContext.configure(session.connection()), Row.metadata) == []
        )
    home.close()


def on_many_homes(folder, action, times):
    """Each thread has a home of its own, so only the database's lock keeps them apart."""

    def act(_):
        with closing(Home(folder)) as home:
            try:
                return action(home)
            except Stale:
                return None

    with ThreadPoolExecutor(times) as pool:
        return [done for done in pool.map(act, range(times)) if done]


def test_racing_writers_lose_no_orders_and_step_once(opened):
    form = [UploadedFile("a.txt", ATTACK.encode())]
    receipts = on_many_homes(
        opened.home, lambda h: orders.send_forms(h, Actor(GM), form, again=True), 8
    )
    assert sorted(receipt.accepted["Wiking"].number for receipt in receipts) == list(range(1, 9))
    turns = on_many_homes(
        opened.home, lambda h: advance.advance(h, Actor(GM), force=True, expect=2), 8
    )
    assert len(turns) == 1


def test_a_missing_damaged_or_newer_home_gets_a_message(console):
    assert "konrad new" in console.refused("status")
    assert not console.home.exists()
    console("new", "konrad-1945")
    with closing(sqlite3.connect(console.home / "konrad.db")) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    assert "newer Konrad" in console.refused("status")
    (console.home / "konrad.db").write_bytes(b"not a database" * 100)
    assert "cannot be used" in console.refused("status")


def test_several_campaigns_need_to_be_told_apart(console):
    console("new", "konrad-1945")
    assert "already a campaign" in console.refused("new", "konrad-1945")
    console("new", console.file("small.toml", SMALL), "--id", "tat")
    assert "konrad-1945 and tat" in console.refused("status")
    assert console.json("--campaign", "tat", "status")["day"] == 4
