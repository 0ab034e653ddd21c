"""Result sheets, written and read back."""

from functools import cache
from io import BytesIO

import pytest
from openpyxl import load_workbook

from campaign.battle import OUTCOMES, Result
from campaign.day import advance
from campaign.fog import view_for
from campaign.inputs import Inbox
from campaign.kernel.dice import Dice, seeded_secret
from campaign.kernel.refusal import Refusal
from campaign.losses import Losses
from campaign.units import Strength
from forms.results import ResultSheet, read_result_sheet, result_sheet
from forms.sheets.reader import read_sheets
from tests.forms.position import CLEAN, read, sample_game, saved

CSV = "Day,4\nSector,C2\nResult,minor victory\n\nUnit,Infantry,Armor\nPz5,-,7\nGd217,12,\n"
LOSSES = {"Pz5": Strength(armour=7), "Gd217": Strength(infantry=12)}


@cache
def battle():
    inbox = Inbox(*sample_game())
    inbox.give_orders(read(CLEAN).drafts[0])
    return inbox.setting, advance(inbox.setting, inbox.state, Dice(seeded_secret("x"))).state


def view(audience="gm"):
    return view_for(audience, *battle())


def filled(audience="gm", **cells):
    book = load_workbook(BytesIO(result_sheet(view(audience), "C2")))
    for cell, value in cells.items():
        book.active[cell] = value
    return saved(book)


def faults(content, audience="gm"):
    with pytest.raises(Refusal) as refusal:
        read_result_sheet(content, "r", view(audience))
    return str(refusal.value)


def test_the_gms_sheet():
    content = filled(B7="Axis minor victory", C10=7, B11=12.0)
    expected = ResultSheet(4, "C2", "minor victory", Losses(LOSSES, {}), ("Wiking", "80GRD"))
    assert read_result_sheet(content, "r", view()) == expected


@pytest.mark.parametrize("outcome", OUTCOMES)
def test_a_result_already_entered_comes_back(outcome):
    inbox = Inbox(*battle())
    inbox.enter_result("C2", Result(outcome, LOSSES))
    entered = view_for("gm", inbox.setting, inbox.state)
    sheet = read_result_sheet(result_sheet(entered, "C2"), "r", entered)
    assert (sheet.outcome, sheet.losses.by_arm) == (outcome, LOSSES)


@pytest.mark.parametrize(
    ("audience", "typed", "outcome"),
    [
        ("axis", "MINOR-VICTORY", "minor victory"),
        ("soviet", "minor victory", "minor loss"),
        ("soviet", "Axis major victory", "major victory"),
        ("soviet", "major defeat", "major victory"),
        ("gm", "Minor win for the Soviets", "minor loss"),
        ("gm", "defender major victory", "major loss"),
        ("soviet", "a draw", "draw"),
    ],
)
def test_whose_result_it_is(audience, typed, outcome):
    for reader in (audience, "gm"):
        assert read_result_sheet(filled(audience, B7=typed), "r", view(reader)).outcome == outcome


def test_a_sides_sheet_holds_only_its_own_units():
    content = filled("soviet", B7="draw")
    assert "Pz5" not in str(read_sheets(content, "r")[0].rows)
    assert read_result_sheet(content, "r", view()).dsus == ("80GRD",)
    assert "Pz5" not in faults(CSV.replace("Pz5", "Pz6").encode(), "soviet")


def test_every_fault_is_named_by_its_cell():
    lines = faults(filled(B7="victory", C10=45, B11="a few", D11=-1)).splitlines()
    cells = [line.split(": ")[0].removeprefix("r, sheet Result, cell ") for line in lines]
    assert cells == ["B7", "C10", "B11", "D11"]


@pytest.mark.parametrize(
    "text",
    [
        CSV,
        CSV.replace(",", ";").replace("7\n", "7,0\n").upper(),
        CSV.replace("Day,4\nSector,C2\nResult,", "Day 4\nSector: Tata\nOutcome: "),
        CSV.replace("Day,", "Day,checked,"),
        CSV + "Westland,0,0\nTotal,12,7\n",
        "Day,Sector,Result,RSU,Infantry,Infantry lost,Armour lost\n"
        "4,C2,minor victory,Pz5,0,,7\n4,C2,,217,90,12,",
    ],
)
def test_csv(text):
    sheet = read_result_sheet(text.encode(), "r", view())
    assert (sheet.outcome, sheet.losses.by_arm) == ("minor victory", LOSSES)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (CSV.replace("Day,4", "Day,3"), "for day 3"),
        (CSV.replace("C2", "C1"), "no battle at C1"),
        (CSV.replace("Sector,C2\n", ""), "which battle"),
        (CSV.replace("minor victory", ""), "result is missing"),
        (CSV.replace("Pz5,-,7\n", ""), "not clear whose"),
        (CSV + "Result,draw", "is given as"),
        (CSV + "Pz5,,1", "listed twice"),
        (CSV + "Gd,1,", "fits more than one"),
        (CSV + "Westland,3,", "did not fight"),
        (CSV + ",3,", "no unit beside"),
        (CSV.replace("Armor", "Armuor lost"), "Armuor"),
        (CSV.replace("12", "1.5"), "not a number"),
        (CLEAN, "no table of losses"),
    ],
)
def test_refusals(text, words):
    assert words in faults(text.encode())
