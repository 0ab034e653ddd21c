import shutil
import subprocess
from datetime import date
from io import BytesIO

import pytest
from openpyxl import load_workbook
from openpyxl.styles import PatternFill

from campaign.kernel.refusal import Refusal
from campaign.units import Strength
from forms.design.files import ENDINGS, Design, read_campaign, read_design, write_design
from forms.design.workbook.colours import SIDE_TINTS
from forms.design.workbook.plan import MEANINGS
from forms.design.workbook.values import KINDS
from forms.roster import RosterLine
from scenarios.bundled import bundled_campaigns, standard
from tests.console import SMALL
from tests.play import bundled
from tests.positions import campaign_of

CAMPAIGN = campaign_of(SMALL)
WORKBOOK = write_design(Design(CAMPAIGN), "xlsx")


@pytest.fixture
def book():
    return load_workbook(BytesIO(WORKBOOK))


def read(book):
    out = BytesIO()
    book.save(out)
    return read_design(out.getvalue(), "my.xlsx")


def faults(book):
    with pytest.raises(Refusal) as refusal:
        read(book)
    return [str(fault).removeprefix("my.xlsx, sheet ") for fault in refusal.value.faults]


def retype(book, title, *rows):
    del book[title]
    sheet = book.create_sheet(title)
    for row in rows:
        sheet.append(row)
    return sheet


def fill(cell, colour):
    cell.fill = PatternFill("solid", fgColor=colour)


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("name", bundled_campaigns())
def test_a_bundled_campaign_goes_out_and_back_unchanged(name, ending):
    campaign = bundled(name)
    design = read_design(write_design(Design(campaign), ending), "copy")
    assert design == Design(campaign)
    assert list(design.campaign.opening.dsus) == list(campaign.opening.dsus)


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice (soffice) is not installed")
@pytest.mark.parametrize("ending", ["xlsx", "xls", "ods"])
def test_it_is_unchanged_after_libreoffice_has_saved_it(tmp_path, tmp_path_factory, ending):
    (tmp_path / "k.xlsx").write_bytes(write_design(Design(bundled()), "xlsx"))
    profile = (tmp_path_factory.getbasetemp() / "office").as_uri()
    command = ["soffice", f"-env:UserInstallation={profile}", "--headless", "--convert-to", ending]
    subprocess.run([*command, "--outdir", "saved", "k.xlsx"], cwd=tmp_path, check=True)
    assert read_design((tmp_path / f"saved/k.{ending}").read_bytes(), "k") == Design(bundled())


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("text", ["=1+1", "<b>", "007", "1/2", "TRUE", 'Győr \\"x\\"'])
def test_awkward_text_stays_text(text, ending):
    campaign = campaign_of(SMALL.replace("Bridge at Tát", text).replace("Tata", text))
    content = write_design(Design(campaign, (RosterLine("", text),), remarks=(text,)), ending)
    assert read_campaign(content, "copy") == campaign
    if ending == "xlsx":
        cells = (cell for sheet in load_workbook(BytesIO(content)) for row in sheet for cell in row)
        assert "f" not in {cell.data_type for cell in cells}


def test_every_rule_number_is_explained():
    numbers = {key: set(table) for key, table in standard()["rules"].items() if type(table) is dict}
    assert {key: set(table) for key, table in MEANINGS.items()} == numbers


def test_every_fault_is_named_at_once_by_sheet_and_cell(book):
    book["Campaign"]["B5"] = "01/02/1945"
    book["Map"]["E4"] = "Q"
    book["Units"]["J4"] = "armor"
    book["Units"]["K5"] = "90/80"
    book["Units"]["D6"] = "A1"
    book["Units"]["C7"] = None
    book["Units"]["K8"] = "=K5*2"
    book["Rules"]["C4"] = 99
    book["Rules"]["B5"] = "moral"
    book["Weather"]["E5"] = "4-7"
    book["Sectors"]["A5"] = "c1"
    book["Special days"]["F5"] = "minus three"
    found = faults(book)
    wanted = {
        "Campaign, cell B5": "“Date of day 1” cannot be “01/02/1945”. Give a date that can be",
        "Map, cell E4": "D1 has the mark “Q” (K1.1). Use A or S",
        "Units, cell J4": "Did you mean armour?",
        "Units, cell K5": "“Infantry” cannot be “90/80”",
        "Units, cell D6": "“Sector” is “A1” here, but “B2” in row 4",
        "Units, cell C7": "“Side” is missing",
        "Units, cell K8": "no value was saved",
        "Rules, cell C4": "from 1 to 10",
        "Rules, cell B5": "Did you mean morale?",
        "Weather, cell E5": "Start them at 3",
        "Sectors, cell A5": "already in row 4",
        "Special days, cell F5": "a side and a number",
    }
    for place, words in wanted.items():
        assert [fault for fault in found if fault.startswith(f"{place}:") and words in fault]
    assert {fault.partition(":")[0] for fault in found} == set(wanted)


def test_units_as_a_person_keeps_them(book):
    sheet = retype(
        book,
        "Units",
        ["Order of battle"],
        [],
        ["RSU", "TYPE", "Division", "Notes", "Sector", "Side", "Armor", "Armor (full)", "Dormant"],
        ["The attackers"],
        [283, "Armour", 96, "late", "b2", "Axis", 44, 80, "x"],
        [],
        [284.0, "armour", None, None, None, None, "12", "-"],
        ["T1", "armour", "Guards", None, "C2", "SOVIET", "8 / 12", None, False],
        [None, None, "Total:", None, None, None, "=SUM(G5:G8)"],
    )
    for cells in ("A4:I4", "E5:E7"):
        sheet.merge_cells(cells)
    design = read(book)
    first, second = design.campaign.opening.dsus.values()
    assert (first.id, first.side, first.sector, first.dormant) == ("96", "axis", "B2", True)
    assert [(rsu.id, rsu.now.armour, rsu.full.armour) for rsu in first.rsus] == [
        ("283", 44, 80),
        ("284", 12, 12),
    ]
    assert (second.dormant, second.rsus[0].full) == (False, Strength(armour=12))
    assert not [warning for warning in design.warnings if warning.place]


def test_a_strength_that_became_a_date_is_refused(book):
    book["Units"]["L4"] = date(2026, 8, 12)
    assert "in a cell formatted as text" in faults(book)[0]


def test_only_the_map_and_the_units_are_needed(book):
    for title in set(book.sheetnames) - {"Map", "Units"}:
        del book[title]
    campaign = read(book).campaign
    assert campaign.setting.rules == CAMPAIGN.setting.rules
    assert list(campaign.opening.dsus) == list(CAMPAIGN.opening.dsus)
    del book["Map"]
    assert "There is no sheet Map" in faults(book)[0]


def test_a_misspelt_name_is_a_fault(book):
    book["Attachments"].title = "Atachments"
    book["Units"]["Q3"] = "Fatige"
    sheet, heading = faults(book)
    assert sheet.startswith("Atachments:") and sheet.endswith("Did you mean Attachments?")
    assert heading.startswith("Units, cell Q3:") and heading.endswith("Did you mean Fatigue?")


def test_whatever_is_not_read_is_warned_of(book):
    book["Attachments"].title = "Heavies"
    book["Units"]["Q3"] = "Weariness"
    book["Sides"]["H4"] = "stray"
    book.create_sheet("Notes")["A1"] = "Mine"
    assert {warning.place for warning in read(book).warnings if warning.place} == {
        "my.xlsx, sheet Heavies",
        "my.xlsx, sheet Units, cell Q3",
        "my.xlsx, sheet Sides, cell H4",
    }


def test_the_map_may_be_moved_or_bare(book):
    book["Map"].insert_rows(1, 3)
    book["Map"].insert_cols(1, 2)
    assert read(book).campaign == CAMPAIGN
    retype(book, "Map", ["a", "A", "Soviet", "s"], ["Axis", "A", "S", "S"])
    assert read(book).campaign == CAMPAIGN


def test_a_mark_outside_the_frame_is_refused(book):
    book["Map"]["B30"] = "A"
    assert faults(book)[0].startswith("Map, cell B30: This lies outside")


def test_a_map_that_has_lost_its_numbers_is_refused(book):
    book["Map"]["A4"] = None
    (fault,) = faults(book)
    assert fault.startswith("Map, row 3: The map has column letters, but no row numbers")


def test_a_filled_cell_is_read_by_its_colour(book):
    sheet = book["Map"]
    fill(sheet["B6"], SIDE_TINTS[0])
    fill(sheet["E5"], "FF0000")
    fill(sheet["E6"], "FF0000")
    for background in ("B4", "D4", "H9"):
        fill(sheet[background], "EEEEDD")
    assert read(book).campaign.opening.owners == CAMPAIGN.opening.owners | {
        "A3": "axis",
        "D3": "soviet",
    }
    fill(sheet["C6"], "00FF00")
    assert faults(book)[0].startswith("Map, cell C6: B3 has no mark, and its colour is no side's")


def test_a_side_may_be_called_by_its_name(book):
    book["Sides"]["B5"] = "Red Army"
    book["Units"]["C9"] = book["Special days"]["D4"] = "red army"
    book["Special days"]["F5"] = "Red Army: −3"
    campaign = read(book).campaign
    assert (campaign.opening, campaign.setting.rules) == (CAMPAIGN.opening, CAMPAIGN.setting.rules)


@pytest.mark.parametrize(
    ("kind", "typed", "value"),
    [
        *(
            ("date", typed, date(1941, 11, 18))
            for typed in ("18 Nov 1941", "November 18th, 1941", "11/18/1941", "1941.11.18.")
        ),
        ("date", "1/1/1945", date(1945, 1, 1)),
        ("whole", "1 000", 1000),
        ("whole", "80%", 80),
        ("span", "2–6", [2, 6]),
        ("days", "1, 3 to 5 and 9", [1, 3, 4, 5, 9]),
        ("sectors", "B1 - C1; B2–C2 A1", ["B1-C1", "B2-C2", "A1"]),
        ("course", "a1 B1; (12.5, 4)", [[5, 5], [15, 5], [12.5, 4]]),
        ("decimal", "47,8", 47.8),
    ],
)
def test_a_value_as_it_is_typed(kind, typed, value):
    assert KINDS[kind].read(typed) == value


@pytest.mark.parametrize(
    ("kind", "typed"),
    [
        *(("date", typed) for typed in ("01/02/1945", "1.2.1945", "18 Nov 41", "16438")),
        *(("whole", typed) for typed in ("1,000", "1.000", "2.5")),
        ("flag", "maybe"),
        ("course", "5,5 6,1; 7,5 8"),
        ("modifiers", "red -3, red -2"),
    ],
)
def test_what_is_ambiguous_is_not_guessed(kind, typed):
    assert KINDS[kind].read(typed) == typed
