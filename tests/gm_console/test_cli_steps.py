import json
import sqlite3
from contextlib import closing

import pytest

from gm_console.desk.campaign import advance
from tests.console import ATTACK, DEFEND, HOLD, pdf_text

VICTORY = ("result", "C2", "minor victory", "--loss", "Germania.infantry=12")


def test_advance_names_who_is_awaited_and_force_goes_on(opened):
    opened.orders(ATTACK)
    assert "Guards (Di)" in opened.refused("advance")
    assert "Guards (Di) sent no orders" in opened("advance", "--force")
    assert "C2 Tata" in opened.refused("advance")
    assert "C2 Tata is settled as a draw" in opened("advance", "--force")
    assert opened.points() == {"Ann": 0, "Di": 0}
    assert "Di (missed 1 day)" in opened("status")


def test_a_dry_run_and_a_wrong_step_store_nothing(fighting):
    fighting(*VICTORY)
    before = fighting.json("status"), fighting.json("log")
    assert "C2 Tata fell" in fighting("advance", "--dry-run")
    assert "at step 3" in fighting.refused("advance", "--expect", 2)
    assert "Did you mean weather?" in fighting.refused("advance", "--roll", "wether=3")
    assert "cannot be 11" in fighting.refused("advance", "--roll", "weather=11")
    assert (fighting.json("status"), fighting.json("log")) == before


def test_a_step_that_fails_half_way_is_not_stored(fighting, monkeypatch):
    fighting(*VICTORY)
    before = fighting.json("status"), fighting.json("log")
    monkeypatch.setattr(advance, "settle_ledger", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        fighting("advance")
    assert (fighting.json("status"), fighting.json("log")) == before


def test_a_bad_result_names_every_fault(fighting):
    losses = (
        "--loss",
        "Pz5.armour=45",
        "--loss",
        "Westland.infantry=1",
        "--loss",
        "Gd127.infantry=1",
    )
    message = fighting.refused("result", "tata", "triumph", *losses)
    for words in (
        "cannot lose 45",
        "Westland did not fight",
        "Did you mean Gd217?",
        "not a result",
    ):
        assert words in message
    assert "The battles are at C2" in fighting.refused("result", "C1", "draw")


def test_undo_keeps_orders_and_results_and_redo_gives_the_same(fighting):
    fighting(*VICTORY)
    fighting("advance")
    played = fighting.json("status")
    assert "dice of day 4 are known" in fighting("undo", "--to", 2, "--why", "A test")
    assert fighting.points() == {"Ann": 0, "Di": 0}
    fighting("advance")
    fighting("advance")
    assert fighting.json("status") == played
    assert [step["undone"] for step in fighting.json("log")["steps"]][2:4] == [True, True]
    fighting("undo", "--to", 1, "--why", "All of it")
    fighting("undo", "--to", 4, "--why", "And back")
    assert fighting.json("status") == played
    fighting("verify")


def test_what_no_longer_fits_is_named(fighting):
    fighting(*VICTORY)
    fighting("undo", "--why", "A test")
    assert "No longer fits (orders, Wiking)" in fighting("amend", "Pz5.shattered=yes", "--why", "x")
    assert "Wiking (Ann)" in fighting.refused("advance")
    fighting.orders(HOLD + "DSU: Pape\nPz10: MOB B2\nKG271: RES")
    assert "result entered for C2 no longer fits" in fighting("advance")


def test_spare_dice_change_the_rolls_and_are_announced(fighting):
    def rolls(step):
        return [
            roll["key"]
            for event in fighting.json("log", "--step", step)
            for roll in event.get("rolls", ())
        ]

    assert "K11.3" in fighting.refused("undo", "--spare-dice", "--why", "Too early")
    fighting("advance", "--force")
    assert "spare keys" in fighting("undo", "--to", 2, "--spare-dice", "--why", "Known dice")
    fighting("advance")
    assert (rolls(3), rolls(6)) == (["day 4 public"], ["day 4 public spare"])
    fighting("verify")


def test_a_settled_battle_is_corrected(fighting):
    fighting(*VICTORY)
    fighting("advance")
    assert "needs its reason" in fighting.refused("result", "C2", "draw", "--day", 4)
    told = fighting(
        "result",
        "C2",
        "minor loss",
        "--loss",
        "Germania.infantry=2",
        "--day",
        4,
        "--why",
        "Misread",
    )
    assert "amend C2.owner=soviet" in told
    assert fighting.json("status")["rsus"]["Germania"]["infantry"] == 98
    assert fighting.points() == {"Ann": 15, "Di": 25}
    fighting("reports", "-o", fighting.folder, "--day", 4)
    assert "it is a minor loss" in pdf_text(
        (fighting.folder / "public/day-04-bulletin.pdf").read_bytes()
    )
    fighting("undo", "--why", "It was right")
    assert fighting.points() == {"Ann": 25, "Di": 15}


def test_reports_keep_each_side_to_itself(opened):
    opened.orders(ATTACK + "Notes: Blue moon\n" + DEFEND + "Notes: Red star\n")
    opened("amend", "Gd217.fatigue=1", "--why", "Red reason")
    opened("undo", "--why", "Red undo")
    opened("amend", "Gd217.fatigue=1", "--why", "Red reason")
    opened("advance")
    opened("reports", "-o", opened.folder)
    text = {
        folder: " ".join(
            pdf_text(path.read_bytes()) if path.suffix == ".pdf" else path.read_text()
            for path in (opened.folder / folder).iterdir()
        )
        for folder in ("gm", "axis", "soviet", "public")
    }
    secrets = {
        "axis": ("Blue moon", "Germania", "Tiger503", "air axis"),
        "soviet": ("Red star", "Red reason", "Red undo", "Gd217", "Latecomer", "air soviet"),
    }
    for side, words in secrets.items():
        for word in words:
            assert [folder for folder in text if word in text[folder]] == ["gm", side], word
    assert list(opened.json("status", "--as", "axis")["dsus"]) == ["Wiking", "Pape"]
    assert "Guards" not in opened("status", "--as", "axis")


def test_the_gm_can_end_it_early_and_name_another_winner(fighting):
    assert "Battles are still open" in fighting.refused("end", "--why", "Enough")
    fighting("advance", "--force")
    fighting("end", "--why", "Enough")
    assert (fighting.json("status")["winner"], fighting.points()) == (
        "soviet",
        {"Ann": 5, "Di": 10},
    )
    fighting("end", "--winner", "axis", "--why", "On appeal")
    assert fighting.points() == {"Ann": 10, "Di": 5}
    assert "over" in fighting.refused("advance")


@pytest.mark.parametrize(
    "tampering",
    [
        "UPDATE step SET events = CAST(replace(events, 'Tata', 'Buda') AS BLOB)",
        "DELETE FROM step WHERE number = 2",
        "UPDATE revision SET sender = 'Mallory'",
        "DELETE FROM revision WHERE subject = 'Guards'",
        "UPDATE upload SET content = x'00'",
        "UPDATE ledger SET points = 30",
    ],
)
def test_verify_finds_tampering(fighting, tampering):
    fighting(*VICTORY)
    fighting("advance")
    assert "history is whole" in fighting("verify")
    with closing(sqlite3.connect(fighting.home / "konrad.db")) as database, database:
        database.execute(tampering)
    assert fighting.refused("verify")


def test_a_side_checks_its_dice_with_no_home(fighting):
    fighting("reports", "-o", fighting.folder / "early")
    fighting(*VICTORY)
    fighting("advance")
    fighting("reports", "-o", fighting.folder / "late")
    early, late = (fighting.folder / when / "soviet/dice.json" for when in ("early", "late"))
    assert json.loads(early.read_text())["keys"] == {}
    proof = json.loads(late.read_text())
    assert list(proof["keys"]) == ["day 4 public", "day 4 soviet"]
    fighting.home = fighting.folder / "nowhere"
    assert "match their keys: 3" in fighting("verify", late, "--against", early)
    roll = next(roll for roll in proof["rolls"] if roll["label"] == "morale Gd217")
    roll["value"] = roll["value"] % 10 + 1
    assert "morale Gd217" in fighting.refused(
        "verify", fighting.file("bad.json", json.dumps(proof))
    )


def test_phrases_change_the_dice_until_day_one(mustered):
    def hashes(console):
        console("reports", "-o", console.folder)
        return json.loads((console.folder / "public/dice.json").read_text())["hashes"]

    assert hashes(mustered) == {}
    plain = type(mustered)(mustered.folder / "plain")
    plain("new", mustered.folder / "small.toml")
    mustered("phrase", "axis", "snow")
    for console in (plain, mustered):
        console("advance")
    assert hashes(plain).keys() == hashes(mustered).keys()
    assert hashes(plain) != hashes(mustered)
    assert "K11.1" in mustered.refused("phrase", "soviet", "ice")


def test_a_correction_changes_only_what_it_names(fighting):
    def correct(*arguments):
        return fighting("result", "C2", *arguments, "--day", 4, "--why", "A test")

    fighting(*VICTORY, "--loss", "Gd217.infantry=30")
    fighting("advance")
    assert "it is a minor victory, not played out" in correct(
        "--unplayed", "--loss", "Germania.infantry=0"
    )
    rsus = fighting.json("status")["rsus"]
    assert (rsus["Germania"]["infantry"], rsus["Gd217"]["infantry"]) == (100, 60)
    correct("--forfeit", "soviet")
    correct("--stand-in", "Wiking=Cy")
    assert fighting.points() == {"Cy": 25, "Ann": 0, "Di": 0}


def test_a_kept_result_does_not_pass_to_another_battle(fighting):
    fighting(*VICTORY)
    fighting("undo", "--why", "A test")
    fighting.orders(ATTACK + "Notes: Night attack")
    assert "No longer fits (result, C2)" in fighting("advance")
    assert fighting.points()["Ann"] == 0


def test_an_undo_says_what_it_cannot_keep_and_restores_the_dismissed(fighting):
    fighting("dismiss", "Wiking")
    fighting("advance", "--force", "--roll", "weather=2")
    fighting("end", "--why", "By mistake")
    told = fighting("undo", "--to", 3, "--why", "A test")
    for words in ("foresee every roll", "give them again: weather=2", "Ann commands Wiking again"):
        assert words in told
    fighting(*VICTORY)
    assert fighting.points()["Ann"] == 25
