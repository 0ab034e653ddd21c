"""Drastic things say what they will do and ask, and leave a trace."""

from datetime import timedelta

import pytest

from gm_console.cli import context
from tests.console import ATTACK, DEFEND, HOLD
from tests.gm_console.test_web_routes import dump
from tests.tabs import Tab
from tests.web import upload


@pytest.fixture
def keyboard(monkeypatch):
    monkeypatch.setattr(context, "at_keyboard", lambda: True)


def changes(console, kind):
    return [(c["by"], c["summary"]) for c in console.json("log")["changes"] if c["kind"] == kind]


def asked(site, tab, button, typed=None):
    """The question, which like a no to it changes nothing."""
    before = dump(site)
    question = tab.press(button, typed)
    assert question.asks, question.text
    assert question.press("No, go back").status == 200
    assert dump(site) == before
    return question


def report(site):
    site("Wiking").do("days/4/battles/C2/report", {"loss:Pz5:armour": 2}, outcome="major victory")


def test_beginning_to_play_says_whom_it_evicts_and_that_the_day_would_close(site, opened):
    opened.orders(ATTACK + DEFEND)
    question = asked(site, Tab(site("gm"), "seats"), "Begin to play", {"name": "Solo"})
    for effect in (
        "Bo leaves the seat of the Axis OAC",
        "This changes the campaign for Ann and Di too",
        "day 4 goes on from “orders” at once",
    ):
        assert effect in question.text
    assert question.agree().response.request.path == "/c/small/seat-axis/"


def test_the_computer_is_not_the_first_button_and_names_the_report_that_it_overrides(
    site, fighting
):
    report(site)
    today = Tab(site("gm"))
    assert today.buttons[0]["text"].strip() == "Settle the battles"
    question = asked(site, today, "Let the computer fight it")
    assert "Computer players fight C2 Tata at once" in question.text
    assert "The report on C2 Tata from Ann will not count" in question.text


def test_an_empty_directive_asks_before_it_withdraws(site):
    bo = site("axis")
    assert "has none to withdraw" in Tab(bo).press("Send the directive").text
    Tab(bo).press("Send the directive", text="Take Tata.")
    question = asked(site, Tab(bo), "Send the directive")
    assert "is withdrawn: “Take Tata.”" in question.text
    assert "Take Tata." not in question.agree().text


@pytest.mark.parametrize(
    ("who", "path", "button", "typed", "effect"),
    [
        ("gm", "seats", "Seat the player", {"seat": "Wiking", "name": "Cy"}, "Ann leaves"),
        ("gm", "seats", "Empty the seat", {"seat": "Wiking"}, "link that Ann has"),
        ("gm", "seats", "Seat the computer", {"seat": "Guards"}, "Di leaves"),
        ("gm", "seats", "Take the roster in", {"file": ("r.csv", "Player,DSU\nCy,Wiking")}, "Ann"),
        ("gm", "seats", "Revoke: Wiking", {}, "stops working at once"),
        ("gm", "rulings", "End it, and lift the fog", {"why": "Enough"}, "both sides' secrets"),
        ("gm", "rulings", "Undo", {"why": "Oops"}, "Step 2 is taken back: Day 4, muster"),
        ("axis", "", "Dismiss", {"commander": "Wiking"}, "Ann is told at once"),
    ],
)
def test_other_drastic_things_ask(site, opened, who, path, button, typed, effect):
    before = dump(site)
    question = asked(site, Tab(site(who), path), button, typed)
    assert effect in question.text
    done = question.agree()
    assert (done.status, done.asks) == (200, False), done.text
    assert dump(site) != before


def test_a_yes_holds_only_for_what_was_asked(site, fighting):
    question = Tab(site("gm"), "seats").press("Empty the seat", seat="Wiking")
    fighting("seat", "Cy", "--dsu", "Wiking")
    assert question.agree().status == 409
    assert "Wiking" in fighting.json("links")["seats"]


def test_a_keyboard_is_asked_and_a_script_is_not(site, fighting, keyboard):
    report(site)
    question = fighting.run("settings", "battles=computer", text="n\n")
    assert question.exit_code == 1
    assert "from Ann will not count" in question.output
    assert changes(fighting, "settings") == []
    assert "Empty the seat? [y/N]" in fighting("unseat", "Ann", text="y\n")
    assert "[y/N]" not in fighting("--yes", "unseat", "Di")
    assert "[y/N]" not in fighting("seat", "Cy", "--dsu", "Pape")
    assert "Bo leaves" in site("gm").do("seats/roster", file=upload("r.csv", "Player,DSU\nEd,axis"))
    assert set(fighting.json("links")["seats"]) == {"Pape", "axis"}


def test_seats_deadlines_and_settings_are_in_the_log(site, opened):
    gm = site("gm")
    opened("seat", "Cy", "--dsu", "Wiking")
    site("axis").do("command/dismiss", commander="Wiking")
    for change in ("+24", "none"):
        gm.do("clock/deadline", change=change, step=2)
    opened("settings", "remind_hours=6", "smtp_password=hush")
    assert changes(opened, "seat")[-3:] == [
        ("GM", "Ann leaves the seat of Wiking."),
        ("GM", "Cy takes the seat of Wiking."),
        ("Bo", "Cy leaves Wiking when day 4 closes (K12.5)."),
    ]
    for log in (gm.text("rulings"), " ".join(opened("log").split())):
        for line in ("Cy takes the seat", "Orders are due Saturday 27", "Orders have no deadline"):
            assert line in log
        assert "remind_hours=6" in log
        assert "hush" not in log


def test_a_restore_names_the_seats_and_deadlines_that_it_drops(site, opened):
    opened("advance", "--force")
    opened("seat", "Cy", "--dsu", "Wiking")
    opened("seat", "--computer", "--dsu", "Pape")
    opened("roster", opened.file("roster.csv", "Player\nRay\n"))
    opened("deadline", "+24")
    (backup,) = (opened.home / "backups" / "small").glob("*.konrad")
    page = site("gm").text(f"backups?backup={backup.name}")
    for told in (page, " ".join(opened.run("restore", backup).output.split())):
        assert "The seat of Wiking goes from Cy back to Ann." in told
        assert "The seat of Pape goes from the computer back to nobody." in told
        assert "Ray is a reserve no more." in told
        assert "Dropped: Orders are due" in told


@pytest.fixture
def corrected(fighting):
    """Step 4 settles a draw, and step 5 makes it a victory."""
    fighting("result", "C2", "draw")
    fighting("advance")
    fighting("result", "C2", "major victory", "--day", 4, "--why", "Miscounted")
    return fighting


def test_an_undo_that_reopens_a_battle_keeps_its_corrected_result(corrected):
    points = corrected.points()
    told = " ".join(corrected("undo", "--to", 3, "--why", "A test").split())
    assert "The result kept for C2 on day 4 is as corrected: a major victory." in told
    corrected("advance")
    assert corrected.json("status")["map"][1] == "A A A S"
    assert corrected.points() == points


def test_an_undo_names_the_correction_and_the_amendment_that_it_drops(site, corrected):
    corrected("amend", "Pz5.fatigue=1", "--why", "A test")
    log = Tab(site("gm"), "rulings")
    assert "correct: Day 4, C2: major victory" in log.text
    question = log.press("Undo", to=4, why="A test")
    assert "C2 on day 4 to a major victory is dropped: it is a draw again" in question.text
    assert "These amendments are dropped: Pz5.fatigue=1." in question.text
    assert "Left to amend" not in question.agree().text


@pytest.mark.parametrize(
    ("before", "after", "told", "due"),
    [
        (1, 1, "are due Saturday 27 March, 12:00 (UTC), as before", "Saturday 27 March, 12:00"),
        (20, 10, "get back the time that they had left", "Saturday 27 March, 22:00"),
        (30, 1, "were overdue, and get the usual time anew", "Monday 29 March, 20:00"),
    ],
)
def test_an_undo_puts_a_battles_deadline_back(site, fighting, before, after, told, due):
    gm = site("gm")
    fighting("settings", "battle_days=2")
    gm.do("days/4/battles/C2/deadline", change="+24", step=3)
    site.time += timedelta(hours=before)
    gm.do("advance", step=3, force="yes")
    site.time += timedelta(hours=after)
    assert f"Reports of the battle at C2 {told}." in gm.do("rulings/undo", step=4, why="A test")
    assert f"C2 are due {due}" in gm.do("clock/pause", resume="yes")


def test_what_is_left_to_amend_stays_until_it_is_done(site, corrected):
    def left():
        return Tab(gm).text.count("Left to amend")

    gm = site("gm")
    corrected("advance", "--force")
    assert left() == 4
    assert "Left to amend (5.1). Day 4, C2: C2 should have ended" in corrected("status")
    assert "Left to amend" not in corrected("status", "--as", "axis") + site("axis").text()
    corrected("amend", "c2.owner=axis", "wiking.sector=C2", "Guards.sector=D2", "--why", "Ruled")
    assert left() == 2
    Tab(gm).press("Done")
    corrected("amended", "5.4")
    assert left() == 0
    corrected("undo", "--why", "A test")
    assert left() == 2
    assert "no item left to amend “5.4”" in corrected.refused("amended", "5.4")


def test_reports_takes_away_what_was_undone_and_nothing_else(fighting):
    folder = fighting.folder / "reports"
    fighting("advance", "--force")
    fighting("reports", "-o", folder)
    own = [fighting.file(f"reports/axis/{n}", "") for n in ("day-04-mine.pdf", "day-30-report.pdf")]
    fighting("undo", "--to", 2, "--why", "A test")
    fighting.orders(HOLD)
    assert "Removed" in fighting("reports", "-o", folder)
    kept = {"dice.json", "day-04-report.pdf", *(file.name for file in own)}
    assert {file.name for file in (folder / "axis").iterdir()} == kept


def test_a_hex_games_reports_lose_the_turn_that_was_undone(console):
    folder = console.folder / "reports"
    console("hex", "new", "training")
    console("hex", "advance")
    console("hex", "reports", "-o", folder, "--turn", 2)
    console("hex", "undo", "--to", 1, "--why", "A test")
    console("hex", "reports", "-o", folder)
    assert [file.name for file in (folder / "axis").glob("turn-*")] == ["turn-01.pdf"]
