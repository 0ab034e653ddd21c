"""Kits, templates and battlefields, by command and by page."""

import io
import json
import zipfile
from textwrap import dedent

import pytest
from PIL import Image

from tests.console import ATTACK, DEFEND, pdf_text
from tests.test_manual import ROOT, follow
from tests.two_divisions import ORDERS, to_battle
from tests.web import upload, words

BATTLE = "days/4/battles/C2"
USUAL = {"setup.pdf", "build-list.pdf", "build-list.xlsx", "battlefield.svg"}
USUAL |= {"battle.json", "battle.schema.json"}


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}


def kit(console, *options):
    console("kit", "c2", "-o", console.folder / "kit.zip", *options)
    return unzipped((console.folder / "kit.zip").read_bytes())


def battle(console, *options):
    return json.loads(kit(console, *options)["battle.json"])


def picture():
    content = io.BytesIO()
    Image.new("RGB", (4, 4)).save(content, "PNG")
    return content.getvalue()


def test_a_templates_files_are_the_gms_until_a_side_asks(fighting):
    fighting("template", "add", "lgeneral")
    fighting("kit", "C2", "-o", fighting.folder / "kit")
    assert {path.name for path in (fighting.folder / "kit").iterdir()} == USUAL | {"Day4-C2"}
    assert b"Gd217" in kit(fighting)["Day4-C2"]
    assert set(kit(fighting, "--as", "axis")) == USUAL
    own = kit(fighting, "--as", "axis", "--template", "lgeneral")
    assert b"Germania" in own["Day4-C2"]
    assert not any(b"Gd217" in content for content in own.values())


def test_what_has_no_kit_is_refused_and_nothing_is_written(fighting):
    out = fighting.folder / "out"
    assert "no battle in “C1”" in fighting.refused("kit", "C1", "-o", out)
    assert "K10.1" in fighting.refused("kit", "C2", "-o", out, "--as", "public")
    assert "lgeneral" in fighting.refused("kit", "C2", "-o", out, "--template", "lgenral")
    assert not out.exists()


def test_a_faulty_template_is_not_stored_and_a_later_fault_spares_the_kit(fighting):
    bad = fighting.file("bad.jinja", "one\n{{ tunrs }}")
    assert "bad, line 2" in fighting.refused("template", "add", bad)
    assert "of yours: none" in fighting("template")
    picky = '{{ fail("Not here") if sector.id == "C2" else "fine" }}'
    fighting("template", "add", fighting.file("My Game.txt.j2", picky))
    assert b"my-game, line 1" in kit(fighting)["notes.txt"]
    fighting("template", "remove", "my-game")
    assert set(kit(fighting)) == USUAL


def test_a_template_never_overwrites_the_kits_own_files(fighting):
    source = fighting.file("mine.j2", '{% call file("Battle.json") %}x{% endcall %}')
    assert set(kit(fighting, "--template", source)) == USUAL | {"template-mine/Battle.json"}


def test_the_manuals_template_and_commands(fighting, monkeypatch):
    monkeypatch.chdir(fighting.folder)
    follow(fighting, "kits.md")
    follow(fighting, "battlefields.md")
    guide = (ROOT / "docs/kits.md").read_text("utf-8")
    source = dedent(guide.partition("```jinja\n")[2].partition("```")[0])
    fighting("template", "try", fighting.file("mygame.jinja", source), "-o", "t")
    assert b"turns 20\r\nobjective " in (fighting.folder / "t/C1.scn").read_bytes()
    assert Image.open("c1.png").width == 1600


def test_one_click_gives_the_scenario_to_the_players(site, fighting):
    gm, ann = site("gm"), site("Wiking")
    gm.do("templates", bundled="forum")
    assert "both sides may have" in words(gm.post(f"{BATTLE}/kit"))
    gm.do("templates", file=upload("game.jinja", "{{ defender.divisions[0].units[0].id }}"))
    assert "is ready: game.txt." in gm.do(f"{BATTLE}/kit")
    assert ann.get(f"{BATTLE}/files/scenario").data == b"Gd217"
    assert set(unzipped(ann.get(f"{BATTLE}/kit.zip").data)) == USUAL
    assert ann.get(f"{BATTLE}/kit.zip?as=soviet").status_code == 403


def test_the_next_kit_says_what_changed_and_the_last_keeps_its_ground(fighting):
    before = battle(fighting)
    fighting("result", "C2", "draw", "--loss", "Pz5.armour=4")
    fighting("advance")
    fighting("field", "C2", "--paint", "fortification=30,30")
    fighting.orders(ATTACK + DEFEND)
    fighting("advance")
    now = battle(fighting)
    pz5 = now["sides"][0]["divisions"][0]["units"][0]
    assert pz5["last_battle"] == "C2 on day 4"
    assert pz5["changes"] == [{"what": "armour", "platoon": "", "was": 44, "now": 40}]
    assert "Armour 44 → 40" in " ".join(pdf_text(kit(fighting)["build-list.pdf"]).split())
    assert "fortification" in now["field"]["hexes"][29][29]
    assert battle(fighting, "--day", "4") == before


def test_platoons_that_changed_alike_share_a_line_after_a_quiet_day(console):
    to_battle(console)
    console("result", "C2", "draw", "--loss", "Pz5.Panther=3")
    console("advance")
    console("advance", "--force")
    console.orders(ORDERS)
    console("advance")
    text = " ".join(pdf_text(kit(console, "--as", "axis")["build-list.pdf"]).split())
    assert "Pz5 C2 on day 4 Panther G 5 → 4 1a, 1b, 1c" in text
    assert "Pz10 C2 on day 4 No change" in text


def test_a_sides_kit_is_not_put_among_the_gms_files(fighting):
    out = fighting.folder / "out"
    fighting("kit", "C2", "-o", out)
    fighting("kit", "C2", "-o", out, "--as", "axis")
    fighting("kit", "C2", "-o", out, "--template", "lgeneral")
    assert "Day4-C2 would stay" in fighting.refused("kit", "C2", "-o", out, "--as", "axis")


def test_game_ids_are_entered_in_a_campaign_that_has_begun(console):
    to_battle(console)
    assert "cannot be an id" in console.refused("template", "ids", "cs", "StuG=1", "PzIV=a;b")
    assert "Panther" in console.refused("template", "ids", "cs", "Pantehr=1")
    console("template", "ids", "CS", "panther=P01034", "PzIV=P01021")
    console("template", "ids", "Cs", "PzIV=")
    units = [u for d in battle(console)["sides"][0]["divisions"] for u in d["units"]]
    ids = {p["equipment"]: p["game_ids"] for u in units for p in u["platoons"] if p["game_ids"]}
    assert ids == {"Panther": {"cs": "P01034"}}
    assert "P01034" in pdf_text(kit(console, "--as", "axis")["build-list.pdf"])
    assert "cs P01034" in console("template", "ids")
    console("export", "-o", console.folder / "again.toml")
    assert "P01034" in (console.folder / "again.toml").read_text("utf-8")


def test_a_battlefield_is_never_redrawn(mustered, monkeypatch):
    first = mustered.json("field", "C2")
    assert first["places"][0].keys() == {"name", "column", "row"}
    monkeypatch.setattr("gm_console.desk.campaign.battlefields.generate", None)
    assert mustered.json("field", "C2") == first


def test_painting_is_whole_or_nothing_and_can_be_taken_back(mustered):
    first = mustered.json("field", "C2")
    assert "off the battlefield" in mustered.refused(
        "field", "C2", "--paint", "lake=1,1", "--paint", "woods=41,1"
    )
    assert mustered.json("field", "C2") == first
    strokes = ("--paint", "river=(3, 2)-(3, 5)", "--paint", "road=3,4", "--paint", "axis wire=9,9")
    painted = mustered.json("field", "C2", *strokes)
    assert [row[2][0] for row in painted["hexes"][1:5]] == ["river"] * 4
    assert "bridge" in painted["hexes"][3][2]
    seen = [len(mustered.json("field", "C2", "--as", a)["fieldworks"]) for a in ("axis", "soviet")]
    assert seen == [1, 0]
    assert mustered.json("field", "C2", "--paint", "original=1,1-40,40") == first


def test_fieldworks_stand_only_on_land(mustered):
    mustered("field", "C2", "--paint", "clear=3,1-3,4", "--paint", "lake=3,2")
    assert "only on land" in mustered.refused("field", "C2", "--paint", "axis wire=3,2")
    assert "3 hexes painted" in mustered("field", "C2", "--paint", "axis wire=3,1-3,4")
    works = mustered.json("field", "C2", "--paint", "lake=3,3")["fieldworks"]
    assert [work["row"] for work in works] == [1, 4]


def test_a_set_up_names_its_own_sides_equipment(console):
    text = " ".join(pdf_text(kit(to_battle(console), "--as", "axis")["setup.pdf"]).split())
    assert "Pz5, in SPs: Panther G (15), Panzer IV H (15)." in text
    assert "ZiS" not in text


def test_the_gm_moves_an_objective_and_sets_a_battles_terms(site, fighting):
    gm, before = site("gm"), battle(fighting)["objectives"]
    assert "defender's zones" in words(gm.post("fields/C2/paint", brush="objective 2", hexes="2,2"))
    gm.do("fields/C2/paint", brush="objective 2", hexes="38,3")
    assert "out of order" in words(gm.post("fields/C2/terms", {"term:minor_victory": "900"}))
    gm.do("fields/C2/terms", {"term:turns": "14", "term:major_loss": "-300"})
    after = battle(fighting, "--as", "soviet")
    columns = [goal["column"] for goal in after["objectives"]]
    assert columns == [before[0]["column"], 38, before[2]["column"]]
    assert (after["turns"], after["thresholds"][-1]["most"]) == (14, -301)
    assert "14 turns" in site("Wiking").text(BATTLE)
    assert "(38,3)" in pdf_text(site("Wiking").get(f"{BATTLE}/setup.pdf").data)
    gm.do("fields/C2/objectives")
    assert battle(fighting)["objectives"] == before


@pytest.mark.parametrize("reader", ["Wiking", "public"])
def test_a_sectors_files_are_the_gms_unless_public(site, fighting, reader):
    gm, other = site("gm"), site(reader)
    gm.do("fields/C2/files", file=[upload("tata.map", "secret"), upload("page.png", "<script>")])
    gm.do("fields/C2/files", file=upload("tata.png", picture()), public="yes")
    assert "tata.map" not in other.text("fields/C2")
    assert other.get("fields/C2/file?name=tata.map").status_code == 404
    assert other.get("fields/C2/file?name=tata.png").mimetype == "image/png"
    assert gm.get("fields/C2/file?name=page.png").mimetype == "application/octet-stream"
    assert set(kit(fighting, "--as", "axis")) == USUAL | {"files/tata.png"}
    assert kit(fighting)["files/tata.map"] == b"secret"


def test_a_backup_carries_templates_paint_and_files(database, fighting):
    fighting("template", "add", "forum")
    fighting("field", "C2", "--paint", "lake=5,5", "--keep", fighting.file("a.map", "m"))
    before = kit(fighting)
    fighting("backup", fighting.folder / "copy.konrad")
    fighting("template", "remove", "forum")
    fighting("field", "C2", "--paint", "woods=5,5", "--remove", "a.map")
    fighting("restore", fighting.folder / "copy.konrad", "--replace")
    after = kit(fighting)
    dated = dict.fromkeys(("build-list.xlsx", "setup.pdf"))
    assert after | dated == before | dated


def test_a_sector_is_known_by_its_name(fighting):
    assert fighting.json("field", "tata") == fighting.json("field", "C2")
    fighting("kit", "Tata", "-o", fighting.folder / "kit.zip")
    assert fighting("returns", "Tata") == fighting("returns", "C2")


def test_an_unknown_brush_is_answered_with_the_choices(mustered):
    assert "woods" in mustered.refused("field", "C2", "--paint", "forest=1,1")
    said = mustered.refused("field", "C2", "--paint", "trench=1,1")
    assert "Use axis trench or soviet trench." in said


def test_the_gm_is_told_when_water_takes_an_objective(mustered):
    mustered("field", "C2", "--paint", "clear=30,9", "--paint", "objective 1=30,9")
    assert "objective at 30,9 is off the land" in mustered("field", "C2", "--paint", "lake=30,9")
    assert mustered.json("field", "C2")["objectives"] == []
