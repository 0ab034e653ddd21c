import re
from contextlib import closing
from random import Random

import pytest
from msgspec.structs import replace

from campaign.phases import ORDERS
from forms.design.files import Design, read_design, write_design
from forms.design.from_live_game import resumed
from forms.roster import RosterLine
from forms.sheets.reader import read_sheets
from gm_console.desk.campaign.design_files import export_campaign
from gm_console.desk.core.actors import OAC, Actor, Forbidden
from gm_console.desk.home import open_home
from scenarios.bundled import bundled_campaign
from tests.console import ATTACK, DEFEND, SMALL, Console, pdf_text
from tests.gm_console.test_whole_campaigns import hand_in
from tests.play import bundled, random_steps
from tests.positions import campaign_of

OF_1945 = re.compile(r"\b(axis|soviet|snow|danube|buda|1945)", re.IGNORECASE)


def workbook(console, *players):
    roster = tuple(RosterLine("", *player) for player in players)
    return console.file("my.xlsx", write_design(Design(campaign_of(SMALL), roster), "xlsx"))


def exported(console, *options, name="out.xlsx"):
    said = console("export", "-o", console.folder / name, *options)
    return read_design((console.folder / name).read_bytes(), name), said


def seats(design):
    return [(line.player, line.seat, line.side) for line in design.roster]


def text_of(path):
    content = path.read_bytes()
    if path.suffix == ".pdf":
        return pdf_text(content)
    if path.suffix == ".xlsx":
        return str([sheet.rows for sheet in read_sheets(content, path.name)])
    return content.decode()


def test_new_seats_the_roster_of_a_workbook(console):
    players = [("Ann", "Wiking", "axis"), ("Bo", "OAC", "soviet"), ("Cy", "reserve", "")]
    console("new", workbook(console, *players))
    assert "OAC: Bo" in console("status")
    assert seats(exported(console)[0]) == players


@pytest.mark.parametrize("command", ["new", "check"])
def test_a_faulty_roster_is_refused_before_a_home_is_made(console, command):
    file = workbook(console, ("Ann", "Viking"), ("Bo", "Pape", "", "", "no address"))
    first, second = console.refused(command, file).splitlines()
    assert "sheet Roster, cell B4" in first and "Did you mean Wiking?" in first
    assert "sheet Roster, cell D5" in second and "not a mail address" in second
    assert not console.home.exists()


def test_check_shows_the_map_and_what_is_odd(console):
    file = console.file("odd.toml", SMALL.replace("arrives = 6", "arrives = 9"))
    said = console("check", file, "-o", console.folder / "map.pdf")
    assert "2 A   A*  S*  S" in said
    assert "Latecomer arrives on day 9, after the last day" in said
    assert "Next: `konrad new" in said
    assert "Tata" in text_of(console.folder / "map.pdf")
    assert not console.home.exists()


def test_a_file_is_converted_with_no_home(console):
    assert exported(console, "konrad-1945")[0].campaign == bundled()
    assert exported(console, console.folder / "out.xlsx", name="k.toml")[0].campaign == bundled()
    assert not console.home.exists()
    same = console.folder / "k.toml"
    assert "overwrite" in console.refused("export", same, "-o", same)


@pytest.mark.parametrize("name", ["out.xlsx", "out.toml"])
def test_the_start_is_exported_without_its_seed(fighting, name):
    design, _ = exported(fighting, "--start", name=name)
    assert design.campaign == replace(campaign_of(SMALL), seed=None)
    assert "tests" not in text_of(fighting.folder / name)


def test_only_the_gm_exports(opened):
    with closing(open_home(opened.home)) as home, pytest.raises(Forbidden):
        export_campaign(home, Actor(OAC, side="axis"), "xlsx", as_it_stands=True)


def test_a_day_with_open_battles_is_exported_as_its_morning(opened):
    opened("attach", "Tiger503", "Wiking")
    morning, _ = exported(opened)
    opened.orders(ATTACK + DEFEND)
    opened("advance")
    design, said = exported(opened)
    assert design.campaign == morning.campaign
    assert design.campaign.opening.attachments["Tiger503"].dsu == "Wiking"
    assert "this is its morning" in said
    assert "this is its morning" in text_of(opened.folder / "out.xlsx")


def test_a_campaign_as_it_stands_plays_on(fighting, tmp_path):
    losses = ("Gd217.infantry=90", "Germania.infantry=12")
    fighting("result", "C2", "minor victory", *(f"--loss={loss}" for loss in losses))
    fighting("advance")
    _, said = exported(fighting)
    assert "Destroyed regiments are left out: Gd217" in said
    other = Console(tmp_path / "other")
    other("new", fighting.folder / "out.xlsx")
    other("advance")
    before, after = fighting.json("status"), other.json("status")
    del before["rsus"]["Gd217"]
    assert after["day"] == 5
    assert after["rsus"]["Germania"]["infantry"] == 88
    assert after["ladder"] == {"Ann": 0, "Di": 0}
    for part in ("map", "dsus", "rsus"):
        assert after[part] == before[part]


def test_a_finished_campaign_with_a_side_wiped_out(console):
    late = SMALL[SMALL.index('[[dsu]]\nid = "Latecomer"') : SMALL.index("[[attachment]]")]
    console("new", console.file("s.toml", SMALL.replace(late, "").replace("days = 6", "days = 4")))
    console("seat", "Di", "--dsu", "Guards")
    console("advance")
    console("amend", "Guards.sector=eliminated", "--why", "Surrendered")
    console("advance", "--force")
    design, said = exported(console)
    setting = design.campaign.setting
    assert (setting.first_day, setting.last_day) == (5, 5)
    assert seats(design) == [("Di", "reserve", "soviet")]
    assert "Eliminated DSUs are left out: Guards" in said
    assert "The Soviet side has no DSU left" in said


@pytest.mark.parametrize("name", ["konrad-1945", "crusader-1941"])
def test_every_morning_of_a_random_campaign_can_be_resumed(name):
    def position(state):
        return state.owners, [
            (dsu.id, dsu.sector, dsu.dormant, rsu.now, rsu.fatigue, rsu.dug_in, rsu.shattered)
            for dsu in state.dsus.values()
            for rsu in dsu.live
        ]

    campaign = bundled(name)
    mornings = [state for state, _ in random_steps(campaign, 3) if state.phase == ORDERS]
    assert len(mornings) > 3
    for state in mornings:
        content = write_design(resumed(campaign.setting, state, state.day), "toml")
        assert position(read_design(content, name).campaign.opening) == position(state)


def test_another_front_shows_nothing_of_1945(console):
    out, chance = console.folder / "out", Random(2)
    seeded = console.file("desert.toml", b'seed = "sand"\n' + bundled_campaign("crusader-1941"))
    said = [console("check", "crusader-1941"), console("new", seeded)]
    said.append(console("seat", "Ann", "--dsu", "7Armd"))
    said.append(console("advance"))
    console("export", "-o", out / "campaign.xlsx")
    for ending in ("xlsx", "csv", "txt", "pdf"):
        console("form", "afrika", "-o", out / f"form.{ending}")
    while (record := console.json("status"))["phase"] != "over":
        if record["phase"] == "day battles" and not (out / "gm").exists():
            console("reports", "-o", out)
        hand_in(console, chance)
        said += [console("status"), console("advance")]
    said += [console("reports", "-o", out), console("ladder", "-o", out / "ladder.pdf")]
    assert record["day"] == 6
    files = [path for path in out.rglob("*.*") if path.suffix != ".json"]
    texts = {path.name: text_of(path) for path in files} | {"said": " ".join(said)}
    assert "November 1941" in texts["history.pdf"]
    assert any("showers" in text for name, text in texts.items() if name.endswith(".pdf"))
    assert {name: found for name, text in texts.items() if (found := OF_1945.findall(text))} == {}


def test_a_rosters_fault_names_its_own_cell(mustered):
    rows = ["Side,Player,Seat,Email,Time zone", ",Ed,Pape,ed@,Mars", ",Fi,Nope,,", "blue,Gus,,,"]
    file = mustered.file("r.csv", "\n".join(rows))

    def cells(*command):
        return re.findall(r"cell (\w+):", mustered.refused(*command, file))

    assert cells("roster") == ["D2", "E2", "C3", "A4"]
    mustered("tournament", "new", "Cup")
    assert cells("tournament", "enter", "--roster") == ["D2", "E2"]
