"""Returns by equipment and by platoon, as sheets and as text."""

from functools import cache
from io import BytesIO
from random import Random

import pytest
from msgspec.structs import replace
from openpyxl import load_workbook

from campaign.kernel.refusal import Refusal
from campaign.losses import Losses
from campaign.units import Strength
from forms.results import read_result_sheet, result_sheet
from gm_console.desk.campaign.status import status
from gm_console.desk.core.actors import Actor
from tests.console import Console
from tests.forms.position import saved
from tests.two_divisions import to_battle
from tests.web import Site

HEAD = "Result: Axis minor victory\n"
TABLE = "Day,4\nSector,C2\nResult,draw\nUnit,Equipment,Lost,Left,Began with\n"
SEVEN = Losses({"Pz5": Strength(armour=7)}, {"Pz5": {"Panther": 7}})


@pytest.fixture(scope="module")
def view(tmp_path_factory):
    home = Site(to_battle(Console(tmp_path_factory.mktemp("two divisions")))).home
    yield cache(lambda audience="axis": status(home, Actor("gm"), audience).view)
    home.close()


@pytest.fixture
def read(view):
    def reading(form, audience="axis"):
        content = form.encode() if isinstance(form, str) else form
        return read_result_sheet(content, "r", view(audience), "C2")

    return reading


@pytest.mark.parametrize(
    "line",
    [
        "Pz5 lost 7 Panther",
        "- pz5 LOST 7 panthers.",
        "Pz5 has lost 7 SPs of Panther G",
        "Pz5: 7 Panther",
        "Pz5 losses: Panther 7",
        "Pz5.Panther = 7",
        "Pz5 - 7 Panther",
        "Pz5 7 Panther",
        "Pz5:\n- 7 Panther\nGermania: none",
        "Pz5\n8 Panther left\nGermania - 0",
        "Germania lost 0 and Pz5 lost 7 Panther",
        "Pz5 lost 7 Panther. Germania lost nothing.",
        "Pz5 has 8 Panther left",
        "Day 4; Sector: Tata; Pz5 lost 7 Panther; Germania lost nothing",
        "Pz5 lost 7 Panther\n\n> Pz5 lost 9 Panther",
    ],
)
def test_ways_to_write_a_loss(read, line):
    sheet = read(HEAD + line)
    assert (sheet.outcome, sheet.losses, sheet.dsus) == ("minor victory", SEVEN, ("Wiking",))


def test_a_whole_return_as_text(read):
    sheet = read(
        "Hello\nminor victory\nPz5 lost 9 tanks, 7 Panther and 2 in platoon 1a\n"
        "Germania lost 3 infantry, 2 Truck\nPz10 lost 4\nEnemy lost 40 SPs"
    )
    by_arm = {"Pz5": Strength(0, 9), "Germania": Strength(3, 0, 0, 2), "Pz10": Strength(0, 4)}
    named = {"Pz5": {"Panther": 7, "1a": 2}, "Germania": {"Truck": 2}}
    assert (sheet.losses, sheet.enemy_lost) == (Losses(by_arm, named), 40)
    assert (sheet.dsus, sheet.unread) == (("Wiking", "Pape"), ("Not read: r, line 1: “Hello”.",))


@pytest.mark.parametrize(
    "lines",
    [
        "Pz5 lost 7 Panther, 1 PzIV, Germania lost 2 Truck",
        "Pz5:\n7 Panther\n1 PzIV\n\nGermania:\n2 Truck",
        "Pz5:\n7 Panther, 1 PzIV\nGermania 2 Truck",
    ],
)
def test_each_figure_goes_to_its_own_regiment(read, lines):
    named = {"Pz5": {"Panther": 7, "PzIV": 1}, "Germania": {"Truck": 2}}
    assert read(HEAD + lines).losses.named == named


@pytest.mark.parametrize(("line", "dsus"), [("No losses", ()), ("Pape lost nothing", ("Pape",))])
def test_no_losses_is_said(read, line, dsus):
    sheet = read(HEAD + line)
    assert (sheet.losses.by_arm, sheet.dsus) == ({}, dsus)


def test_a_saved_mail(read):
    mail = f"From: ann@example.org\nTo: gm@example.org\nSubject: C2\n\n{HEAD}Pz5 lost 7 Panther\n"
    assert read(mail).losses == SEVEN


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("", "gives no losses"),
        ("Pz5 lost 7 Tiger", "line 2: Pz5 has no arm, equipment or platoon “Tiger”"),
        ("Pz5 lost 7 Pan", "fits more than one"),
        ("Pz5 lost 16 Panther", "cannot lose 16"),
        ("Germania lost 7", "does not say what Germania lost"),
        ("Pz5 lost seven Panther", "not understood"),
        ("Pz5 lost 7 Panther?", "not understood"),
        ("Pz5 lost 7 or 8 Panther", "line 2"),
        ("Pz5 lost 7 Panther 2 PzIV", "line 2"),
        ("Pz5 lost 1,5 Panther", "not understood"),
        ("Pz5 lost -3 Panther", "not understood"),
        ("Pz5 never lost 7 Panther", "line 2"),
        ("Pz5 lost 7 Panther\n2 PzIV", "line 3"),
        ("Pz5:\n7 Panther\nGermnia:\n2 armour", "line 5"),
        ("Pz5:\nGermania lost 2 Truck", "line 2"),
        ("Pz5: none\nPz5 lost 7 Panther", "nothing was lost"),
        ("Pz5 lost 7 Panther\nand a Panther more", "line 3"),
        ("Pz5 lost 7 Panther\nGermania is gone", "line 3"),
        ("Pz5 lost 2 Panther\nPz5 lost 2 Panther", "listed twice"),
        ("Pz5 lost 2 Panther\nNo losses", "line 3: This says that nothing was lost"),
        ("Pz5 lost 2 Panther, 3 in 1a", "that includes 1a"),
        ("Westland lost 3 infantry", "did not fight"),
        ("Gd217 lost 3 infantry", "not a unit"),
        ("No losses\nEnemy lost 30 infantry, 2 guns", "not the enemy's total"),
        ("No losses\nDraw", "is given as"),
        ("No losses\nDay 3", "for day 3"),
    ],
)
def test_text_that_is_refused(read, line, words):
    with pytest.raises(Refusal, match=words):
        read(HEAD + line)


def test_word_salad_is_read_or_refused(read):
    salad = ["Pz5", "Pape", "lost", "has", "left", "7", "1a", "Panther", "and", "no losses"]
    salad += ["Enemy", "draw", *",;:.=\n٣²?"]
    chance = Random(3)
    for _ in range(400):
        try:
            assert read(HEAD + " ".join(chance.choices(salad, k=chance.randint(1, 9)))).day == 4
        except Refusal as refusal:
            assert all(fault.place.startswith("r") for fault in refusal.faults)


def test_the_workbook_takes_equipment_platoons_and_the_enemys_total(view, read):
    book = load_workbook(BytesIO(result_sheet(view(), "C2", ["Wiking"])))
    first, second = book["Result"], book["Platoons"]
    assert [cell.value for cell in first[10]][:5] == ["Pz5", "Panther G", None, None, 15]
    first["B7"], first["C10"], first["D12"], first["B15"] = "Draw", 7, 20, 33
    second["C4"], second["D7"] = 5, 4
    sheet = read(saved(book))
    assert sheet.losses.named == {
        "Pz5": {"Panther": 7, "1a": 5, "2a": 1},
        "Germania": {"Grenadiers": 4},
    }
    assert (sheet.losses.by_arm["Pz5"].armour, sheet.enemy_lost, sheet.unread) == (8, 33, ())
    second["C5"] = 3
    with pytest.raises(Refusal, match="sheet Result, cell C10: Pz5 is to lose 7 Panther"):
        read(saved(book))


def test_entered_losses_come_back_from_the_gms_workbook(view, read):
    named = {"Pz5": {"Panther": 7, "1b": 0, "2c": 2}}
    battle = replace(
        view("gm").battles["C2"], outcome="draw", losses={"Pz5": Strength(0, 9)}, named_losses=named
    )
    sheet = read(result_sheet(replace(view("gm"), battles={"C2": battle}), "C2"), "gm")
    assert sheet.losses == Losses(battle.losses, named)


@pytest.mark.parametrize(
    "text",
    [
        TABLE + "Pz5,Panther,7,,15\nPz5,PzIV,,,15\nTotal,,7,,30",
        TABLE + "Pz5,panther g,7.0,8,15",
        TABLE.replace("Lost,Left", "SPs remaining,Notes") + "Pz5,Panther,8,ouch,15",
    ],
)
def test_a_table_with_a_row_for_each_figure(read, text):
    assert read(text).losses == SEVEN


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (TABLE + "Pz5,Panther,7,7,15", "given twice, as 7 and as 8"),
        (TABLE + "Pz5,Panther,2,,15\nPz5,Panther,2,,15", "listed twice"),
        (TABLE + "Pz5,Panther,,none,15", "not a number"),
        (TABLE + "Pz5,Panther,2,,15\n,PzIV,,0,15", "no unit beside"),
        (TABLE.replace("Lost", "Panthers lost") + "Pz5,Panther,7,,15", "is not known"),
        (TABLE.replace("Lost", "Kaputt") + "Pz5,Panther,7,,15", "“Kaputt” is not known"),
    ],
)
def test_tables_that_are_refused(read, text, words):
    with pytest.raises(Refusal, match=words):
        read(text)


def test_arms_may_be_given_as_what_is_left(read):
    sheet = read("Result,draw\nUnit,Armour left,Infantry lost\nPz5,23,\nGermania,,2")
    assert sheet.losses.by_arm == {"Pz5": Strength(armour=7), "Germania": Strength(infantry=2)}
