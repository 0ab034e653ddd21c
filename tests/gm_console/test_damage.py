"""A database that is damaged, newer or another program's is named as such, and left alone."""

import sqlite3
from contextlib import closing

import pytest

from gm_console.desk.home import open_home
from tests.console import HOLD


def run_sql(file, statement):
    with closing(sqlite3.connect(file)) as database, database:
        database.execute(statement)


HARMS = {
    "no database": (lambda file: file.write_bytes(b"Dear GM" * 999), "cannot be used"),
    "emptied": (lambda file: file.write_bytes(b""), "cannot be used"),
    "cut short": (lambda file: file.write_bytes(file.read_bytes()[:9000]), "cannot be used"),
    "newer": (
        lambda file: run_sql(file, "UPDATE alembic_version SET version_num = '0999'"),
        "newer",
    ),
    "foreign": (lambda file: run_sql(file, "DROP TABLE alembic_version"), "another program"),
}


@pytest.mark.parametrize("harm", HARMS)
def test_it_gets_a_clear_message_and_is_left_untouched(opened, harm):
    file, (spoil, words) = opened.home / "konrad.db", HARMS[harm]
    spoil(file)
    before = file.read_bytes()
    for command in (("status",), ("advance", "--force"), ("orders", opened.file("a.txt", HOLD))):
        refusal = opened.refused(*command)
        assert words in refusal and "konrad.db" in refusal
    assert file.read_bytes() == before


def test_a_backup_rescues_a_damaged_home_and_keeps_the_wreck(opened):
    opened("advance", "--force")
    before, file = opened.json("status"), opened.home / "konrad.db"
    file.write_bytes(wreck := file.read_bytes()[:9000])
    (backup,) = opened.json("backups")["backups"]
    assert "--replace" in opened.refused("restore", backup["file"])
    opened("restore", backup["file"], "--replace")
    assert opened.json("status") == before
    assert [each.read_bytes() for each in opened.home.rglob("*.damaged")] == [wreck]


@pytest.mark.parametrize("date", ["''", "0", "'soon'"])
def test_a_stored_date_that_is_none_is_damage(opened, date):
    run_sql(opened.home / "konrad.db", f"UPDATE game SET created_at = {date}")
    assert "a date in it is damaged" in opened.refused("status")


def test_a_newer_schema_is_refused_on_either_database(opened, database):
    with closing(open_home(opened.home)) as home, home.writing() as session:
        session.connection().exec_driver_sql("UPDATE alembic_version SET version_num = '0999'")
    assert "newer Konrad" in opened.refused("status")


def test_a_server_that_cannot_be_reached_is_named_without_its_password(console, monkeypatch):
    address = f"postgresql://konrad:hush@/club?host={console.folder}"
    monkeypatch.setenv("KONRAD_DATABASE_URL", address)
    refusal = console.refused("status")
    assert "KONRAD_DATABASE_URL" in refusal and "hush" not in refusal
