import csv
import json

from tests.console import SMALL


def finish(console):
    while console.json("status")["phase"] != "over":
        console("advance", "--force")


def test_a_replacement_gets_the_battle_and_the_leaver_keeps_finished_days(fighting):
    fighting("seat", "Cy", "--dsu", "Wiking")
    fighting("result", "C2", "draw")
    fighting("seat", "Ed", "--dsu", "Wiking")
    fighting("result", "C2", "major victory")
    assert fighting.points() == {"Cy": 30, "Di": 10, "Ann": 0, "Ed": 0}
    fighting("advance")
    fighting("unseat", "Ed")
    finish(fighting)
    assert fighting.points() == {"Cy": 30, "Di": 25, "Ed": 10, "Ann": 0}


def test_a_departure_can_be_backdated(opened):
    opened("advance", "--force")
    opened("advance", "--force")
    opened("unseat", "--dsu", "Guards", "--day", 5)
    finish(opened)
    assert opened.points() == {"Ann": 15, "Di": 10}


def test_a_dismissal_takes_effect_at_the_close(opened):
    opened("dismiss", "Wiking")
    assert "Wiking (Ann)" in opened.refused("advance")
    assert "Ann leaves" in opened("advance", "--force")
    finish(opened)
    assert opened.points()["Ann"] == 5


def test_stand_ins_forfeits_and_unplayed_battles(fighting):
    assert "cannot play on both" in fighting.refused(
        "result", "C2", "draw", "--stand-in", "Wiking=Di"
    )
    fighting("result", "C2", "draw", "--stand-in", "axis=Cy")
    assert fighting.points() == {"Cy": 20, "Di": 20, "Ann": 0}
    fighting("result", "C2", "--forfeit", "axis")
    assert fighting.points() == {"Di": 25, "Ann": 0, "Cy": 0}
    fighting("result", "C2", "major victory", "--unplayed")
    assert set(fighting.points().values()) == {0}


def test_exports_are_numbered_and_nothing_is_paid_twice(fighting):
    def export(*since):
        fighting(
            "ladder", "-o", fighting.folder / "l.json", "-o", fighting.folder / "l.csv", *since
        )
        data = json.loads((fighting.folder / "l.json").read_text())
        return data["export"], {row["handle"]: row["points"] for row in data["players"]}

    fighting("result", "C2", "minor victory")
    assert export() == (1, {})
    fighting("advance")
    assert export("--since", 1) == (2, {"Ann": 25, "di45": 15})
    cells = [
        cell
        for row in csv.reader((fighting.folder / "l.csv").read_text().splitlines())
        for cell in row
    ]
    assert not {"Wiking", "C2"} & set(cells)
    assert export("--since", 2) == (3, {})
    fighting("result", "C2", "major victory", "--day", 4, "--why", "Recounted")
    assert export("--since", 3) == (4, {"Ann": 5, "di45": -5})
    assert "no export number 9" in fighting.refused("ladder", "--since", 9)


def test_a_roster_seats_everyone_or_nobody(console):
    console("new", console.file("small.toml", SMALL))
    bad = "Player;DSU;Email\nAnn;Wiking;\nBo;Wikng;\nCy;Wiking;\nDi;Guards;not mail\n"
    message = console.refused("roster", console.file("bad.csv", bad))
    for words in ("line 3", "Did you mean Wiking?", "Ann and Cy", "not a mail address"):
        assert words in message
    assert console.points() == {}
    good = "Our club\n\nName,Side,DSU\nAnn,Axis,wiking\nBo,Axis,OAC\nCy,,soviet\nEd,Soviet,\n"
    told = console("roster", console.file("good.csv", good))
    for words in (
        "Ann takes the seat of Wiking",
        "Bo takes the seat of the Axis OAC",
        "Ed is a reserve",
    ):
        assert words in told


def test_a_roster_seats_the_commander_of_a_reserve_division(console):
    design = SMALL.replace('id = "Pape"', 'id = "Pape"\nname = "1st Reserve Division"')
    console("new", console.file("small.toml", design))
    roster = "Player,DSU\nAnn,1st Reserve Division\nBo,Wiking reserve\n"
    told = console("roster", console.file("roster.csv", roster))
    assert "Ann takes the seat of Pape" in told and "Bo is a reserve" in told


def test_a_player_sits_on_one_side(mustered):
    assert "cannot play on both" in mustered.refused("seat", "ANN", "--side", "soviet")
    assert mustered.run("seat", "Bo").exit_code == 2


def test_a_stand_in_cannot_take_a_seat_on_the_other_side(fighting):
    fighting("result", "C2", "--stand-in", "Wiking=Cy")
    assert "cannot play on both" in fighting.refused("seat", "Cy", "--side", "soviet")
