"""Revising a running campaign, from its export and without one."""

import tomllib
from zipfile import ZipFile

import pytest
import tomlkit
from openpyxl import load_workbook

from gm_console.web import throttle
from tests import two_divisions
from tests.console import ATTACK, DEFEND, HOLD, SMALL, pdf_text
from tests.gm_console.test_web_routes import addresses
from tests.tabs import Tab
from tests.web import upload

NOTHING = "That changes nothing"
BRIGADE = ("--reinforce", "Brig", "--sector", "A1", "--regiment", "Pz9: like=Pz5")
PLATOONS = """Regiment,Company,Platoon,Equipment,Arm,SPs
Pz5,1,1a,Panther,armour,22
Pz5,1,1b,Panther,armour,22
"""


class Export:
    """An exported TOML file, to edit as data."""

    def __init__(self, console, *options):
        self.console, self.path = console, console.folder / "export.toml"
        console("export", "-o", self.path, *options)
        self.data = tomllib.loads(self.path.read_text("utf-8"))

    def __getitem__(self, key):
        rsus = [rsu for dsu in self.data["dsu"] for rsu in dsu["rsus"]]
        units = (*self.data["dsu"], *rsus, *self.data.get("attachment", ()))
        return next((unit for unit in units if unit["id"] == key), None) or self.data[key]

    def file(self):
        return self.console.file("edited.toml", tomlkit.dumps(self.data))

    def apply(self, *more):
        return self.console("revise", self.file(), "--why", "A test", *more)

    def refused(self):
        before = self.console.json("log")
        said = self.console.refused("revise", self.file(), "--why", "A test")
        assert self.console.json("log") == before
        return said


def revise(console, *options):
    return console("revise", *options, "--why", "A test")


def refused(console, *options):
    return console.refused("revise", *options, "--why", "A test")


def next_day(console):
    day = console.json("status")["day"]
    while (now := console.json("status"))["day"] == day and now["phase"] != "over":
        console("advance", "--force")


def position(console):
    console("export", "-o", console.folder / "now.toml")
    data = tomllib.loads((console.folder / "now.toml").read_text("utf-8"))
    del data["step"]
    return data, console.json("status"), console.json("forces")


@pytest.mark.parametrize("ending", ["xlsx", "toml"])
def test_an_unedited_export_changes_nothing_whatever_has_happened_since(mustered, ending):
    files = []

    def export(*options):
        files.append(mustered.folder / f"{len(files)}.{ending}")
        mustered("export", "-o", files[-1], *options)

    export()
    mustered("advance")
    export()
    mustered("attach", "Tiger503", "Wiking")
    export()
    mustered("attach", "Tiger503", "Pape")
    mustered.orders(ATTACK + DEFEND)
    mustered("advance")
    export()
    mustered("result", "C2", "major victory", "--loss", "Gd217.infantry=90")
    next_day(mustered)
    revise(mustered, *BRIGADE, "--add-days", 2)
    export()
    export("--start")
    mustered("undo", "--why", "A test")
    log = mustered.json("log")
    for file in (*files, mustered.file("first.toml", SMALL)):
        assert NOTHING in revise(mustered, file), file
    assert mustered.json("log") == log


def test_every_kind_of_edit_is_one_ruling_that_can_be_undone(opened):
    before, edit = position(opened), Export(opened)
    new = {"id": "Pz9", "type": "armour", "platoons": [{"equipment": "Tiger", "count": 2}]}
    edit.data["equipment"] = {"Tiger": {"arm": "armour", "sp": 4}}
    edit["dsu"].append({"id": "Brig", "side": "axis", "sector": "A1", "arrives": 5, "rsus": [new]})
    edit["Guards"]["rsus"].append({"id": "Gd9", "type": "foot", "infantry": 50})
    edit["Pape"]["rsus"].append(edit["Wiking"]["rsus"].pop())
    edit["attachment"].append({"id": "Werfer", "side": "axis", "guns": 9, "dsu": "Pape"})
    edit["Latecomer"].update(arrives=5, sector="D2")
    edit["sectors"]["C1"].update(points=7, terrain="marsh")
    edit["rules"]["fatigue"]["per_mob"] = 2
    edit.data.update(days=8, name="Tát again")
    checked = opened("revise", edit.file(), "--check")
    assert position(opened) == before
    for line in (
        "The GM added the DSU Brig, due on day 5 in A1",
        "The GM moved Westland from Wiking to Pape",
        "Latecomer is now due on day 5 in D2; it was due on day 6 in D1",
        "the objective points of C1 Dunaalmás from 5 to 7",
        "“fatigue: per mob” from 1 to 2",
        "the last day from day 6 to day 8",
    ):
        assert line in checked
    steps = len(opened.json("log")["steps"])
    edit.apply()
    assert len(opened.json("log")["steps"]) == steps + 1
    after = position(opened)
    assert after[0]["days"] == 8
    assert after[0]["sectors"]["C1"] == {"name": "Dunaalmás", "terrain": "marsh", "points": 7}
    assert [rsu["id"] for rsu in after[0]["dsu"][1]["rsus"]] == ["Pz10", "KG271", "Westland"]
    assert "Tát again" in opened("games")
    assert NOTHING in edit.apply()
    opened("verify")
    opened("undo", "--why", "A test")
    assert position(opened) == before
    assert "Tát again" not in opened("games")
    opened("verify")
    opened("undo", "--to", steps + 1, "--why", "A test")
    assert position(opened) == after
    opened.orders("DSU: Wiking\nPz5: MOB A2\nGermania: RES\n")
    next_day(opened)
    now = opened.json("status")
    assert (now["dsus"]["Brig"]["sector"], now["dsus"]["Latecomer"]["sector"]) == ("A1", "D2")
    assert (now["rsus"]["Pz9"]["armour"], now["rsus"]["Pz5"]["fatigue"]) == (8, 2)
    opened("verify")


def test_a_workbook_is_edited_as_a_gm_would(opened):
    path = opened.folder / "now.xlsx"
    opened("export", "-o", path)
    book = load_workbook(path)
    cells = {cell.value: cell for sheet in book for row in sheet.rows for cell in row}
    cells["Last day"].offset(column=1).value = 9
    cells["Westland"].parent.cell(cells["Westland"].row, 1).value = "Pape"
    cells["Ann"].value = "Zed"
    book.save(path)
    said = revise(opened, path)
    assert "from day 6 to day 9" in said
    assert "moved Westland from Wiking to Pape" in said
    assert "differs from today's for Ann and Zed" in said


def test_an_old_export_keeps_what_play_has_done_since(opened):
    edit = Export(opened)
    opened.orders(ATTACK + DEFEND)
    opened("advance")
    opened("result", "C2", "major victory", "--loss", "Germania.infantry=30")
    next_day(opened)
    before = opened.json("status")
    edit["Germania"]["guns"] = 12
    edit.apply()
    before["rsus"]["Germania"]["guns"] = 12
    assert opened.json("status") == before
    edit["Germania"]["infantry"] = 110
    edit["Wiking"]["sector"] = "A2"
    edit["dsu"].append(
        {
            "id": "Brig",
            "side": "axis",
            "sector": "A1",
            "arrives": 3,
            "rsus": [edit["Pz10"] | {"id": "X"}],
        }
    )
    said = edit.refused()
    assert "Germania's infantry, which has changed since the export: it was 100/100" in said
    assert "the place of Wiking, which has changed since the export: it was in B2" in said
    assert "Brig cannot arrive on day 3, which has closed" in said


def test_what_cannot_change_is_refused_by_name(fighting):
    edit = Export(fighting)
    edit["Pz5"]["armour"] = 50
    edit["sectors"]["C2"]["terrain"] = "city"
    edit["rules"]["battle"]["day_turns"] = 12
    edit["rules"]["special_days"] = [{"days": [3, 4], "hold": ["axis"]}]
    edit["Pape"]["rsus"].append(edit["Wiking"]["rsus"].pop())
    edit["Latecomer"]["side"] = "axis"
    edit.data["start"] = "1950-01-01"
    said = edit.refused()
    for line in (
        "Pz5 cannot change while the battle at C2 is open",
        "The terrain of C2 Tata cannot change while the battle at C2 is open",
        "“battle: day turns” cannot change while the battle at C2 is open",
        "Day 3 has closed",
        "Day 4 has begun",
        "Westland cannot leave Wiking while the battle at C2 is open",
        "Latecomer cannot change sides",
        "The date of day 1 cannot change",
    ):
        assert line in said
    edit = Export(fighting)
    del edit["dsu"][1]
    assert "The file lacks Pape, which has been on the map" in edit.refused()
    edit["map"]["rows"] = ["A A S S S"] * 2
    assert "as E1 and E2 would" in edit.refused()


def test_a_file_of_another_campaign_is_refused(opened):
    edit = Export(opened)
    for step, words in (
        ("2/00000000/0/0", "another campaign"),
        ("x", "not the step"),
        (99, "another"),
    ):
        edit.data["step"] = step
        assert words in edit.refused()
    del edit.data["step"]
    edit.data["day"] = 5
    assert "begins on day 5, which this campaign has not had" in edit.refused()


def test_an_edit_that_todays_attachment_would_hide_is_refused(opened):
    opened("attach", "Tiger503", "Wiking")
    edit = Export(opened)
    edit["Tiger503"]["dsu"] = "Pape"
    assert "Tiger503 has been given its DSU today" in edit.refused()


def test_an_open_battle_stays_as_it_is_while_the_rest_changes(fighting):
    battle = fighting.json("status")["battles"]
    revise(fighting, *BRIGADE, "--transfer", "KG271=Brig", "--objective", "Tata=3", "--add-days", 1)
    assert fighting.json("status")["battles"] == battle
    assert "cannot join Wiking while" in refused(fighting, "--transfer", "KG271=Wiking")
    next_day(fighting)
    assert fighting.json("status")["dsus"]["Brig"]["sector"] == "A1"
    fighting("verify")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("--transfer", "Pz5=Guards"), "on the other side"),
        (("--transfer", "Late1=Guards"), "Latecomer would have 0 regiments"),
        (("--transfer", "Pz6=Pape"), "Did you mean Pz5?"),
        (("--objective", "Z9=1"), "There is no sector in play"),
        (("--objective", "C1=-1"), "not a number of points"),
        (("--add-days", 999), "Add from 1 to 994"),
        ((*BRIGADE, "--arrives", 2), "day 2, which has closed"),
        ((*BRIGADE, "--side", "soviet"), "would stand in the enemy's A1"),
        ((*BRIGADE, "--regiment", "pz5: like=Pz5"), "already has Pz5"),
        ((*BRIGADE, "--regiment", "Brig: like=Pz5"), "already that of a DSU"),
        ((*BRIGADE, "--regiment", "G: infantry=9"), "G: “type” is missing"),
        ((*BRIGADE, "--regiment", "G: type=foot, infantry=many"), "G: “infantry” cannot be"),
        ((*BRIGADE, "--regiment", "G"), "is not a regiment"),
        (("--reinforce", "Pape", *BRIGADE[2:]), "To add regiments to it"),
        (("--reinforce", "Papa", *BRIGADE[4:]), "needs an id, and the sector"),
    ],
)
def test_a_usual_revision_that_is_wrong_says_why(opened, options, words):
    assert words in refused(opened, *options)


def test_added_days_have_hashes_before_they_are_used_and_keep_them(site, opened):
    def dice_file(name):
        return opened.file(name, site("public").get("dice.json").data)

    first = dice_file("first.json")
    assert "dice keys of day 7 are published now" in revise(opened, "--add-days", 1)
    second = dice_file("second.json")
    assert "day 7 public" not in first.read_text()
    assert "day 7 soviet spare" in second.read_text()
    opened("undo", "--why", "A test")
    opened("verify", dice_file("undone.json"), "--against", second)
    assert "dice keys" not in revise(opened, "--add-days", 1)
    for _ in range(4):
        next_day(opened)
    assert (opened.json("status")["day"], opened.json("status")["phase"]) == (7, "over")
    for saved in (first, second):
        opened("verify", dice_file("last.json"), "--against", saved)
    opened("verify")
    assert "The campaign is over" in refused(opened, "--add-days", 1)


def test_each_side_is_told_only_its_own_and_of_orders_that_no_longer_fit(site, opened):
    opened.orders(HOLD + DEFEND)
    pages = {whose: site(whose).text("days?day=4") for whose in ("Guards", "public")}
    opened("revise", "--transfer", "Westland=Pape", "--why", "Blue motive")
    told = site("Wiking").text("days?day=4")
    for line in ("moved Westland", "Blue motive", "orders for Wiking no longer fit"):
        assert line in told
    opened("undo", "--why", "Blue regret")
    assert "Taken back: The GM moved Westland" in site("Wiking").text("days?day=4")
    assert pages == {whose: site(whose).text("days?day=4") for whose in pages}
    assert opened.json("status")["rsus"]["Westland"]["order"] == "DEF"


def test_closed_days_and_their_points_stay_as_they_were(site, fighting):
    fighting("result", "C2", "minor victory", "--loss", "Pz5.armour=4")
    next_day(fighting)
    report = pdf_text(site("gm").get("days/4/report.pdf").data)
    points, edit = fighting.points(), Export(fighting)
    edit["rules"]["ladder"]["minor_victory"] += 100
    edit["sectors"]["C2"].update(name="Tatabánya", points=99)
    edit.data["days"] = 9
    edit.apply()
    assert pdf_text(site("gm").get("days/4/report.pdf").data) == report
    correction = ("--day", 4, "--loss", "Pz5.armour=5", "--why", "A test")
    fighting("result", "C2", "minor victory", *correction)
    assert fighting.points() == points


def test_a_campaign_gains_platoons_which_take_the_losses_since_the_export(opened):
    edit = Export(opened)
    opened.orders(ATTACK + DEFEND)
    opened("advance")
    opened("result", "C2", "draw", "--loss", "Pz5.armour=20")
    next_day(opened)
    left = opened.json("status")["rsus"]["Pz5"]["armour"]
    assert "it now has 2 platoons" in edit.apply("--platoons", opened.file("oob.csv", PLATOONS))
    assert sum(two_divisions.platoons(opened, "Pz5").values()) == left < 44
    opened("result", "C2", "draw", "--day", 4, "--loss", "Pz5.armour=22", "--why", "A test")
    assert sum(two_divisions.platoons(opened, "Pz5").values()) == left - 2
    before = two_divisions.platoons(opened, "Pz5")
    opened.orders(ATTACK.replace("Germania: MOB C2", "Germania: DEF") + DEFEND)
    opened("advance")
    opened("result", "C2", "draw", "--loss", "Pz5.1a=3")
    opened("advance")
    assert two_divisions.platoons(opened, "Pz5")["1a"] < before["1a"]
    opened("forces", "Wiking", "-o", opened.folder / "forces.pdf")
    opened("verify")


def test_a_platoon_is_added_beside_those_that_have_lost_since(console):
    two_divisions.to_battle(console)
    edit = Export(console)
    console("result", "C2", "draw", "--loss", "Pz5.1a=3")
    next_day(console)
    before = two_divisions.platoons(console, "Pz5")
    edit["Pz5"]["platoons"].append({"company": "3", "equipment": "StuG"})
    assert "added 3a (4/4 StuG)" in edit.apply()
    assert two_divisions.platoons(console, "Pz5") == before | {"3a": 4}
    edit = Export(console)
    console("amend", "Pz5.1b=1", "--why", "A test")
    del edit["Pz5"]["platoons"][:2]
    assert "the platoons of Pz5, which has changed" in edit.refused()


def test_a_kit_and_a_correction_reach_back_past_new_platoons(console):
    two_divisions.to_battle(console)
    console("result", "C2", "draw", "--loss", "Pz5.2c=3")
    next_day(console)
    edit = Export(console)
    edit["Pz5"]["platoons"] = [{"company": "9", "equipment": "StuG", "count": 2}]
    edit.apply()
    console("result", "C2", "draw", "--day", 4, "--loss", "Pz5.2c=5", "--why", "A test")
    assert two_divisions.platoons(console, "Pz5") == {"9a": 3, "9b": 3}
    console.orders(ATTACK + DEFEND)
    console("advance", "--force")
    for day in (4, 5):
        kit = console.folder / f"kit{day}.zip"
        console("kit", "C2", "--as", "axis", "--day", day, "-o", kit)
        with ZipFile(kit) as files:
            (name,) = (name for name in files.namelist() if name.endswith("battle.json"))
            assert ("Pz5.9a" in files.read(name).decode()) == (day == 5)


def test_a_reinforcement_is_called_off_and_its_commander_becomes_a_reserve(opened):
    opened("seat", "Eve", "--dsu", "Latecomer")
    edit = Export(opened)
    edit["dsu"].remove(edit["Latecomer"])
    edit["attachment"].remove(edit["Katyusha"])
    said = edit.apply()
    for line in ("took the DSU Latecomer out", "withdrew the attachment", "Eve is a reserve"):
        assert line in said
    assert "Eve" in opened.json("links")["reserves"]
    assert "Latecomer" not in opened.json("status")["dsus"]
    opened("undo", "--why", "A test")
    assert opened.json("status")["dsus"]["Latecomer"] == {"sector": "waiting"}
    assert "Latecomer" in opened.json("links")["seats"]


def test_terrain_redraws_the_battlefield_and_keeps_the_gms_painting(opened):
    opened("field", "C1", "--paint", "lake=3,3")
    before, edit = opened.json("field", "C1")["hexes"], Export(opened)
    edit["sectors"]["C1"]["terrain"] = "mountains"
    assert "drawn anew: C1" in edit.apply()
    after = opened.json("field", "C1")["hexes"]
    assert after != before
    assert after[2][2] == ["lake"]
    opened("undo", "--why", "A test")
    assert opened.json("field", "C1")["hexes"] == before


def test_undoing_a_division_that_is_in_use_leaves_every_page_working(site, opened, monkeypatch):
    monkeypatch.setattr(throttle, "_spend", lambda *_: None)
    step = len(opened.json("log")["steps"])
    revise(opened, *BRIGADE)
    opened("seat", "Eve", "--dsu", "Brig")
    opened.orders("DSU: Brig\nPz9: MOB A2\nNotes: fly the kite\n")
    site("Brig").do("orders?dsu=Brig&day=5", {"order:Pz9": "DEF FORW"}, later="yes")
    opened("attach", "Tiger503", "Brig")
    opened("air", "Brig", 1)
    opened("directive", "Brig", "Hurry.")
    eve = site("Brig")
    said = opened("undo", "--to", step, "--why", "A test")
    assert "Eve leaves the seat of Brig" in said
    assert eve.get().status_code in (403, 404)
    for _ in range(2):
        for visitor in map(site, ("gm", "axis", "Eve")):
            for endpoint, path in addresses(site, "GET"):
                if endpoint != "bundled_workbook" and not path.endswith(("pdf", "png", "zip")):
                    assert visitor.get(path).status_code < 500, path
        opened("status")
        next_day(opened)
    next_day(opened)
    assert not opened.points().get("Eve")
    opened("verify")


def test_the_page_checks_a_file_and_then_applies_it(site, opened):
    edit, gm = Export(opened), site("gm")
    edit.data["days"] = 7
    content = edit.file().read_bytes()
    assert "from day 6 to day 7" in gm.do(
        "revise/file", file=upload("a.toml", content), check="yes"
    )
    assert "Day 4 of 6" in gm.text()
    assert gm.post("revise/file", file=upload("a.toml", content)).status_code == 422
    gm.do("revise/file", file=upload("a.toml", content), why="A test")
    assert "Day 4 of 7" in gm.text()


def test_a_revised_campaign_survives_a_backup(opened, tmp_path):
    revise(opened, *BRIGADE, "--add-days", 3)
    edit, before = Export(opened), position(opened)
    opened("backup", tmp_path / "copy.zip")
    opened.home = tmp_path / "other"
    opened("restore", tmp_path / "copy.zip")
    assert position(opened) == before
    assert NOTHING in edit.apply()
    opened("verify")


def test_the_first_attachment_is_added_at_the_end_of_an_export(console):
    console("new", console.file("two.toml", two_divisions.CAMPAIGN))
    file = Export(console).path
    added = '[[attachment]]\nid = "Werfer17"\nside = "axis"\nguns = 24\n'
    file.write_text(file.read_text("utf-8") + added, "utf-8")
    assert "added the attachment Werfer17, with 24 guns" in revise(console, file)


def test_a_divisions_first_regiment_is_moved_in_a_workbook_as_the_manual_says(mustered):
    mustered("export", "-o", file := mustered.folder / "export.xlsx")
    book = load_workbook(file)
    book["Units"].move_range("B4:G4", rows=1)
    book["Units"]["A4"] = "Pape"
    book.save(file)
    assert "moved Pz5 from Wiking to Pape" in revise(mustered, file)


def test_a_transfer_to_a_dsu_that_is_yet_to_come_is_warned_of(opened):
    told = revise(opened, *BRIGADE, "--arrives", 6, "--transfer", "Westland=Brig", "--check")
    assert "Brig arrives on day 6, so until then the map loses Westland." in told


def test_an_undo_first_says_who_reads_its_reason_and_what_comes_back(site, opened):
    def question(**more):
        return Tab(site("gm"), "rulings").press("Undo", why="Too strong", **more).text

    before = len(opened.json("log")["steps"])
    revise(opened, *BRIGADE)
    assert "Your reason is told to the Axis side: “Too strong”" in question()
    next_day(opened)
    assert "Your reason is told to both sides" in question(to=str(before))
    opened("undo", "--to", before, "--why", "A test")
    back = question(to=str(before + 1))
    assert f"Step {before + 1} is in force again" in back
    assert "Brig is in the campaign again, with no commander" in back


def test_a_revision_is_warned_of_what_it_makes_odd_as_a_new_campaign_would_be(opened):
    edit = Export(opened)
    edit["sectors"]["C1"].update(terrain="forrest", name="東京")
    edit["sides"]["axis"]["sudden_death"] = ["B1"]
    edit["Latecomer"]["arrives"] = 9
    said = edit.apply()
    for words in ("Did you mean forest?", "already holds B1", "cannot print", "after the last day"):
        assert said.count(words) == 1
    said = revise(opened, "--reinforce", "C2", "--sector", "A1", "--regiment", "Res: like=Pz5")
    assert "The id C2 also names a sector" in said
    assert "The id Res also names an order" in said
    assert "forest" not in said


@pytest.mark.parametrize("moved_on", [False, True])
def test_a_redo_gives_a_commander_who_still_waits_the_seat_and_its_points(site, opened, moved_on):
    before = len(opened.json("log")["steps"])
    revise(opened, *BRIGADE)
    opened("seat", "Eve", "--dsu", "Brig")
    eve = site("Brig")
    opened.orders("DSU: Brig\nPz9: RES\n")
    for _ in range(3):
        next_day(opened)
    points, last = opened.points(), len(opened.json("log")["steps"])
    opened("undo", "--to", before, "--why", "A test")
    if moved_on:
        opened("seat", "Eve", "--dsu", "Latecomer")
    said = opened("undo", "--to", last, "--why", "A test")
    assert ("with no commander" if moved_on else "Eve commands it again") in said
    assert ("Brig" in opened.json("links")["seats"]) != moved_on
    assert not opened.json("links")["reserves"]
    if not moved_on:
        assert eve.get().status_code == 200
        assert opened.points() == points
        assert points["Eve"]
    opened("verify")


def test_a_file_that_is_older_than_a_revision_says_that_it_takes_none_back(opened):
    warning, edit = "does not take back or repeat", Export(opened)
    edit["sectors"]["C2"]["points"] = 15
    assert warning not in edit.apply()
    revised = Export(opened)
    edit["sectors"]["C2"]["points"] = 10
    edit.data["days"] = 7
    assert warning in edit.apply()
    opened("undo", "--why", "A test")
    assert warning not in revised.apply()
    opened("undo", "--why", "A test")
    assert warning in revised.apply()


@pytest.mark.parametrize(
    ("old", "new", "who"),
    [("Bo", "Zed", "Bo and Zed"), ("ann@example.org", "ann@example.com", "Ann"), ("Di", "Di", "")],
)
def test_any_edit_of_the_roster_is_said_to_be_unused(mustered, old, new, who):
    mustered("seat", "Bo", "--side", "axis", "--time-zone", "Europe/Budapest")
    mustered("export", "-o", file := mustered.folder / "export.xlsx")
    book = load_workbook(file)
    next(cell for row in book["Roster"].rows for cell in row if cell.value == old).value = new
    book.save(file)
    said = revise(mustered, file)
    assert f"differs from today's for {who}." in said if who else "Roster" not in said


def test_an_arrival_that_has_come_about_anyway_is_not_told_as_a_move(opened):
    edit = Export(opened)
    edit["Pape"]["arrives"] = 5
    next_day(opened)
    assert NOTHING in edit.apply()
