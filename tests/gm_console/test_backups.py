"""Backups, restores and hand-overs."""

import re

import pytest

from gm_console.desk.backups.retention import is_kept
from tests.console import ATTACK, DEFEND, HOLD, SMALL, Console


@pytest.fixture
def backup(opened):
    opened("backup", file := opened.folder / "day4.konrad")
    return file


@pytest.fixture
def elsewhere(tmp_path):
    other = Console(tmp_path / "elsewhere")
    other.file("home/stands-alone", "")
    return other


def quiet_day(console):
    console("advance", "--force")


def test_a_restore_overwrites_only_when_told_and_lists_the_receipts_that_it_drops(opened, backup):
    before = opened.json("status")
    opened.orders(ATTACK + DEFEND)
    opened("advance")
    later = opened.json("status")
    refusal = opened.refused("restore", backup)
    assert "loses 1 step and 2 receipts" in refusal and "orders, Wiking, revision 1" in refusal
    assert opened.json("status") == later
    told = opened("restore", backup, "--replace")
    assert "orders, Guards, revision 1" in told and opened.json("status") == before
    assert "history is whole" in opened("verify")
    opened("restore", re.search(r"backed up in (.+)\.$", told, re.MULTILINE)[1], "--replace")
    assert opened.json("status") == later


def test_a_whole_home_comes_back_in_an_empty_one(fighting, elsewhere):
    fighting("battle", "C2", "--by", "hex")
    fighting("hex", "new", "training")
    fighting("tournament", "new", "Cup")
    fighting("tournament", "adjust", "Ann", 5, "--why", "A test")
    fighting("backup", file := fighting.folder / "all.konrad")
    elsewhere("restore", file)
    for question in (("status",), ("hex", "--battle", "C2", "status"), ("tournament", "ladder")):
        asked = ("--campaign", "small", *question)
        assert elsewhere.json(*asked) == fighting.json(*asked)
    elsewhere("--campaign", "training", "hex", "advance")


def test_a_restore_pauses_the_clock_holds_the_outbox_and_keeps_dead_links_dead(site, opened):
    opened("settings", "order_days=1", "smtp_host=127.0.0.1", "mail_from=gm@example.org")
    opened("directive", "axis", "Hold on")
    stolen = site("Wiking")
    opened("backup", file := opened.folder / "before.konrad")
    opened("links", "--revoke", "Wiking")
    fresh = site("Wiking")
    opened("restore", file, "--replace")
    assert (stolen.get().status_code, fresh.get().status_code) == (403, 200)
    assert "The clock is paused" in site("gm").text()
    assert "directive" in opened("outbox").lower()
    assert "Dropped" in opened("outbox", "--drop") and "No notice is held" in opened("outbox")


def test_an_undo_pauses_the_clock(site, opened):
    opened("settings", "order_days=1")
    quiet_day(opened)
    opened("undo", "--why", "A test")
    assert "The clock is paused" in site("gm").text()


def test_exported_points_are_not_paid_twice_after_a_restore(fighting):
    fighting("result", "C2", "draw")
    fighting("advance")
    fighting("backup", file := fighting.folder / "unpaid.konrad")
    fighting("ladder", "-o", fighting.folder / "paid.csv")
    fighting("restore", file, "--replace")
    assert fighting.points("--since", 1) == {}


def test_each_close_of_a_day_is_backed_up_and_can_be_restored_in_the_browser(site, opened):
    quiet_day(opened)
    day_5 = opened.json("status")
    opened.orders(HOLD)
    quiet_day(opened)
    found = opened.json("backups")["backups"]
    assert sorted(each["occasion"] for each in found) == ["Close of day 4", "Close of day 5"]
    gm, name = site("gm"), min(each["file"] for each in found).rpartition("/")[2]
    assert "drops 1 step and 1 receipt" in gm.text(f"backups?backup={name}")
    assert gm.post("backups/restore", backup=name, step=4).status_code == 422
    gm.do("backups/restore", backup=name, step=4, sure="yes")
    assert opened.json("status") == day_5
    assert gm.get("backups?backup=../../konrad.db").status_code == 404


def test_old_backups_are_thinned_out(console):
    console("new", console.file("long.toml", SMALL.replace("days = 6", "days = 30")))
    for _ in range(21):
        quiet_day(console)
    files = [each["file"] for each in console.json("backups")["backups"]]
    assert 7 < len(files) < 16
    console("restore", min(files), "--replace")
    assert "history is whole" in console("verify")
    kept = [number for number in range(1, 366) if is_kept(number, 365)]
    assert kept[-7:] == list(range(359, 366)) and len(kept) < 30 and kept[0] <= 64


def test_a_campaign_is_handed_to_another_gm(fighting, elsewhere):
    fighting("settings", "smtp_host=127.0.0.1", "smtp_password=hush", "mail_from=a@example.org")
    fighting("backup", file := fighting.folder / "small.konrad", "--hand-over")
    elsewhere("new", "konrad-1945")
    elsewhere("restore", file)
    small = ("--campaign", "small")
    assert elsewhere.json(*small, "status") == fighting.json("status")
    assert "127.0.0.1" not in elsewhere(*small, "settings")
    ours, theirs = fighting.json("links"), elsewhere.json(*small, "links")
    assert ours["seats"].keys() == theirs["seats"].keys() and ours["gm"] != theirs["gm"]
    assert set(ours["seats"].values()).isdisjoint(theirs["seats"].values())
    for console, which in ((fighting, ()), (elsewhere, small)):
        console(*which, "advance", "--force")
    assert elsewhere.json(*small, "status") == fighting.json("status")


@pytest.mark.parametrize("harm", ["cut short", "a changed byte", "no backup"])
def test_a_spoilt_backup_is_refused_and_changes_nothing(opened, backup, harm):
    whole, before = backup.read_bytes(), opened.json("status")
    middle = len(whole) // 2
    spoilt = {
        "cut short": whole[:middle],
        "a changed byte": whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :],
        "no backup": b"Dear GM",
    }
    backup.write_bytes(spoilt[harm])
    assert backup.name in opened.refused("restore", backup, "--replace")
    assert opened.json("status") == before


def test_a_backup_never_takes_another_files_place(opened):
    letter = opened.file("letter.txt", "Dear GM")
    assert "another name" in opened.refused("backup", letter)
    assert letter.read_text() == "Dear GM"
