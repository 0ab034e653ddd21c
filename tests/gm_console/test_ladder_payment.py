"""Each ladder line is paid once, whoever exports it and from whichever page."""

import errno
import json
import os

import pytest

from tests.console import pdf_text
from tests.tabs import Tab

BOTH = {"Ann": 20, "Di": 20}
CORRECTION = {"Ann": 10, "Di": -10}


@pytest.fixture
def scored(fighting):
    fighting("result", "C2", "draw")
    fighting("advance")
    return fighting


def correct(console):
    console("result", "C2", "major victory", "--day", 4, "--why", "Recounted")


def export(console, *more):
    console("ladder", "-o", file := console.folder / "ladder.json", *more)
    return json.loads(file.read_text())


def points(data):
    return {row["player"]: row["points"] for row in data["players"]}


def test_a_tournaments_page_does_not_repeat_what_the_ladders_page_paid(site, scored):
    scored("tournament", "new", "Cup")
    scored("tournament", "add", "small")
    organiser = site("organiser")
    for page in ("ladder", "tournaments/cup"):
        assert '<option value="unpaid" selected>' in organiser.get(page).text
    organiser.do("ladder/export", since="unpaid")
    assert "Export 1 , by the organiser" in organiser.text("tournaments/cup")
    assert organiser.post("tournaments/cup/export", since="unpaid").status_code == 422
    scored("tournament", "adjust", "Ann", 5, "--why", "A write-up")
    organiser.do("tournaments/cup/export", since="unpaid")
    assert points(organiser.get("ladder/export-2.json").json) == {"Ann": 5}
    assert "No line is unpaid" in organiser.text()


def test_a_look_pays_nothing(site, scored):
    export(scored)
    correct(scored)
    scored("ladder", "--look", "-o", look := scored.folder / "look.pdf")
    assert "only a look" in pdf_text(look.read_bytes())
    assert points(site("gm").get("ladder/look.json").json) == CORRECTION
    assert points(site("organiser").api("GET", "ladder?unpaid=1").json) == CORRECTION
    paid = export(scored, "--unpaid")
    assert (paid["export"], paid["unpaid"], points(paid)) == (2, True, CORRECTION)
    assert scored.points("--unpaid") == {}


def test_a_look_holds_no_open_day(fighting):
    fighting("result", "C2", "draw")
    assert points(export(fighting, "--look")) == {}


def test_commands_and_plain_requests_still_export_everything_and_say_so(site, scored):
    export(scored)
    assert "It repeats 2 lines" in scored("ladder", "-o", scored.folder / "again.csv")
    assert "It repeats 2 lines" in site("organiser").do("ladder/export")
    assert points(site("organiser").api("GET", "ladder").json) == BOTH


def test_an_export_that_never_reached_the_organiser_is_withdrawn(site, scored, database):
    organiser, gm = site("organiser"), site("gm")
    organiser.do("ladder/export", since="unpaid")
    correct(scored)
    gm.do("ladder/export", since="unpaid")
    assert "Export 2 , by the GM of small" in organiser.text()
    assert gm.post("ladder/withdraw", number=1).status_code == 403
    scored("backup", file := scored.folder / "all.konrad")
    assert "Unpaid: 4 lines" in organiser.do("ladder/withdraw", number=2)
    assert organiser.get("ladder/export-2.csv").status_code == 422
    scored("restore", file, "--replace")
    assert points(export(scored, "--unpaid")) == CORRECTION
    listed = scored.json("ladder", "--exports")["exports"]
    assert [(each["by"], each["pays"]) for each in listed] == [
        ("a GM, by command", 4),
        ("the GM of small", 0),
        ("the organiser", 2),
    ]


def test_lines_that_a_later_export_repeated_stay_paid(scored):
    export(scored)
    export(scored)
    assert "Export 2 repeats" in scored.refused("ladder", "--withdraw", 1)
    scored("ladder", "--withdraw", 2)
    assert scored.points("--unpaid") == {}
    scored("ladder", "--withdraw", 1)
    assert scored.points("--unpaid") == BOTH


def test_a_full_disk_uses_no_number_and_pays_nothing(scored, monkeypatch, database):
    synced, first = [], scored.folder / "out" / "first.csv"

    def room_for_one(descriptor):
        synced.append(descriptor)
        if len(synced) > 1:
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", room_for_one)
        refusal = scored.refused("ladder", "-o", first, "-o", first.with_name("second.json"))
    assert "second.json" in refusal and "no room" in refusal
    assert list(first.parent.iterdir()) == []
    paid = export(scored, "--unpaid")
    assert (paid["export"], points(paid)) == (1, BOTH)


def test_paid_lines_stay_paid_through_a_hand_over(scored):
    export(scored)
    correct(scored)
    scored("backup", file := scored.folder / "small.konrad", "--hand-over")
    scored.home = scored.folder / "elsewhere"
    scored("restore", file)
    assert scored.points("--unpaid") == CORRECTION


def test_an_export_that_paid_nothing_can_be_withdrawn_to_free_an_earlier_one(site, scored):
    organiser = site("organiser")
    for _ in range(2):
        organiser.do("ladder/export", since="")
    assert "There is nothing new to enter" in pdf_text(organiser.get("ladder/export-2.pdf").data)
    Tab(organiser).press("Withdraw it").agree()
    Tab(organiser).press("It was never paid").agree()
    assert scored.points("--unpaid") == BOTH
