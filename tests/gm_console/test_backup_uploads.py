"""Backups and hand-over files in the browser, and all that they must carry."""

import html
import re
import sqlite3
import tracemalloc
from contextlib import closing
from random import Random

import pytest

from campaign.kernel.events import GM
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.open_game import open_game
from gm_console.store.home import Home
from gm_console.store.rows import GAME_TABLES, TABLES
from gm_console.web import throttle
from tests.console import ATTACK, HOLD, Console
from tests.web import Site, Visitor, upload, words

OF_THE_HOME = {
    *("fact", "game", "person", "alias", "export", "export_copy"),
    *("tournament", "tournament_game", "entrant", "round", "pairing", "credit"),
}


@pytest.fixture
def empty(tmp_path):
    console = Console(tmp_path / "elsewhere")
    console.file("home/stands-alone", "")
    Home(console.home, create=True).close()
    served = Site(console)
    yield served
    served.home.close()


def agree(visitor, preview):
    """Sends the form of a preview's page."""
    form = preview.text.partition("/backups/restore")[2].partition("</form>")[0]
    hidden = re.findall(r'name="(backup|id|mark)"\s+value="(.*?)"', form)
    return visitor.post("backups/restore", {k: html.unescape(v) for k, v in hidden}, sure="yes")


def send(visitor, content, **more):
    return visitor.post("backups/upload", more, file=upload("ours.konrad", content))


def test_a_new_table_belongs_to_a_game_unless_it_is_named_here():
    """A `GameRow` travels with its game by itself. Any other needs code in `restore`."""
    assert set(TABLES) - {table.name for table in GAME_TABLES} == OF_THE_HOME
    named = {key.column.table.name for table in GAME_TABLES for key in table.foreign_keys}
    assert named & OF_THE_HOME == {"game", "person", "export"}


def test_an_empty_home_takes_a_hand_over_from_its_host_alone(site, fighting, empty):
    content = site("gm").get("backups/handover.konrad").data
    host = empty("host")
    assert "Take in a backup or a hand-over file" in host.text()
    assert send(empty("organiser"), content).status_code == 403
    assert empty.app.test_client().post("/c/_/host/backups/upload").status_code in (400, 403)
    preview = send(host, content)
    assert "Nothing here is replaced" in words(preview)
    assert empty.console.json("games")["games"] == []
    assert "Send everyone their link" in words(agree(host, preview))
    assert empty.console.json("status") == fighting.json("status")
    assert not list(empty.home.backups.rglob("sent-*"))


def test_the_host_moves_a_whole_home_and_stays_its_only_host(site, opened, empty):
    old_host, host = site("host"), empty("host")
    agree(host, send(host, old_host.get("backups/home.konrad").data))
    assert "Bridge at Tát" in host.text()
    assert empty.app.test_client().get(f"/l/{old_host.token}").status_code == 403
    assert Visitor(empty.app, site.link("Wiking")).get().status_code == 200


def test_a_gm_puts_back_their_own_backup_unless_more_has_come_since(site, opened, database):
    gm, before = site("gm"), opened.json("status")
    content = gm.get("backups/backup.konrad").data
    opened.orders(ATTACK)
    preview = send(gm, content)
    assert "1 receipt" in words(preview)
    opened.orders(HOLD)
    stale = agree(gm, preview)
    assert (stale.status_code, "2 receipts" in words(stale)) == (409, True)
    assert "It is restored" in words(agree(gm, stale))
    assert opened.json("status") == before


def test_a_gm_brings_in_a_new_game_but_replaces_no_other(site, opened):
    gm = site("gm")
    opened("new", "konrad-1945")
    opened("--campaign", "konrad-1945", "backup", one := opened.folder / "1.konrad", "--hand-over")
    opened("backup", whole := opened.folder / "all.konrad")
    assert "Another game has the id" in words(send(gm, one.read_bytes()))
    assert "Only the home's host" in words(send(gm, whole.read_bytes()))
    assert gm.get("backups/home.konrad").status_code == 403
    done = agree(gm, send(gm, one.read_bytes(), id="second"))
    assert done.request.path == "/c/second/gm/"


def test_a_games_file_brings_no_link_that_opens_more_than_that_game(site, mustered, empty):
    token = site("sign_up").token
    with closing(sqlite3.connect(mustered.home / "konrad.db")) as database, database:
        database.execute("UPDATE link SET role = 'host' WHERE token = ?", (token,))
    mustered("backup", file := mustered.folder / "small.konrad", "--one-game")
    empty.console("restore", file)
    assert empty.app.test_client().get(f"/l/{token}").status_code == 403


def test_a_wrong_file_is_refused_under_its_own_name(site):
    gm = site("gm")
    whole = gm.get("backups/backup.konrad").data
    changed = whole[:200] + bytes([whole[200] ^ 1]) + whole[201:]
    for content, reason in ((b"Dear GM", "not a Konrad backup"), (changed, "damaged or cut short")):
        refusal = send(gm, content)
        assert (refusal.status_code, reason in refusal.text) == (422, True)
        assert re.search(r"<li>ours\.konrad: ", refusal.text)


def test_only_a_backup_may_pass_the_usual_limit(site, monkeypatch):
    gm, ann = site("gm"), site("Wiking")
    content = gm.get("backups/backup.konrad").data
    site.app.config["MAX_CONTENT_LENGTH"] = 1000
    assert (send(gm, content).status_code, send(ann, content).status_code) == (200, 413)
    monkeypatch.setattr(throttle, "MOST_BACKUP_BYTES", 1000)
    assert send(gm, content).status_code == 413


def test_saved_games_pass_through_memory_one_at_a_time(site, empty, monkeypatch):
    size, count = 2**19, 40
    monkeypatch.setattr("gm_console.store.rows._BATCH_BYTES", size // 2)
    with open_game(site.home, Actor(GM), GM, write=True) as game:
        for number in range(count):
            game.keep("save.btl", Random(number).randbytes(size))
    gm, host, file = site("gm"), empty("host"), site.console.folder / "big.konrad"
    gm.text("backups"), host.text("backups")
    tracemalloc.start()
    try:
        with file.open("wb") as saved, closing(gm.get("backups/backup.konrad")) as response:
            saved.writelines(response.response)
        with file.open("rb") as saved:
            done = agree(host, host.post("backups/upload", file=(saved, file.name)))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert "It is restored" in words(done)
    assert peak < size * count * 0.6 < file.stat().st_size
