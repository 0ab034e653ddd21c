"""Orders as CSV files and workbooks, however they were laid out or saved."""

from io import BytesIO

import pytest
from openpyxl import load_workbook

from tests.forms.position import (
    HEADINGS,
    INFANTRY,
    ROWS,
    WIKING,
    accepted,
    judged,
    read,
    refused,
    saved,
    workbook,
)

CSV = "DSU,RSU,Order,Plot,Notes\nWiking,Pz5,MOB,C2,\n,Germania,DEF REAR,,\n,Westland,RES,,\n"
STALE = [["Wiking", "Pz5", "RES"], [None, "Germania", "DEF"], [None, "Westland", "DEF"]]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1250"]
)
def test_separators_and_encodings(separator, encoding):
    text = CSV.replace("C2,", "C2,Retreat to Ősi").replace(",", separator).replace("\n", "\r\n")
    (draft,) = read(text.encode(encoding)).drafts
    assert (draft.retreat, draft.notes, draft.faults) == ("A2", "Retreat to Ősi", ())
    assert [line.order for line in draft.lines] == ["MOB", "DEF REAR", "RES"]


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\n" + CSV.replace(",", ";"),
        "Konrad, day 4\nExported 2027-01-03, by Ann\n\n" + CSV,
        CSV.replace(",", " , "),
        CSV.replace("\n", ",,,\n,,,,\n"),
        CSV.replace(",,", ",-,n/a"),
        CSV.replace("MOB,C2", "MOB C2,"),
        CSV.replace("MOB,C2", "MOB C2,Tata"),
        CSV.replace("DEF REAR,", "DEF,rear"),
        CSV.replace("\n,", "\nWiking,"),
        CSV.replace("\n,", '\n"""",'),
        CSV.replace("Wiking", "Wiking (5th SS Panzer Division)"),
        CSV.replace("Wiking,Pz5", "Wiking,,,,\n,Pz5"),
        CSV.replace("\n,Westland", "\nDSU,RSU,Order,Plot,Notes\n,Westland"),
        CSV.replace("DSU,RSU,Order,Plot", "Division,Regiment,Order (MOB/DEF/RES),Target"),
        CSV + "Total,3,,,\n",
        CSV + "\nThanks, Ann\n",
        "Plot,Strength,ORDER,rcu\nC2,44,MOB,Pz5\n,100,DEF REAR,Germania\n,100,RES,Westland",
        "RSU,Order,Posture,Plot\nPz5,MOB,,C2\nGermania,DEF,Rear,\nWestland,RES,,",
    ],
)
def test_csv_layouts(text):
    assert accepted(text.encode()) == {"Wiking": WIKING}


@pytest.mark.parametrize(
    "text",
    [
        CSV.replace("C2,", "C2,Dig in, night attack"),
        CSV.replace("C2,", 'C2,"Dig in\nNight attack"'),
        CSV.replace("C2,", "C2 night attack,"),
        CSV + ",,,,Night attack\n",
        CSV + "Notes:,Night attack\n",
        CSV + "Night attack\n",
        CSV.replace("Notes", "Night attack?").replace("C2,", "C2,x"),
        CSV.replace("Notes", "Special instructions").replace("C2,", "C2,Night attack"),
        CSV.replace(",Notes", "").replace("C2,", "C2,Night attack"),
    ],
)
def test_a_note_is_found_wherever_it_was_put(text):
    assert accepted(text.encode()) == {"Wiking": f"{WIKING}; night attack"}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (CSV.replace("MOB,C2", "MOB C1,C2"), "cell D2: Pz5's order is “MOB C1”"),
        (CSV.replace("MOB,C2", ",C2"), "cell C2: Pz5 has a plot, but no order"),
        (CSV.replace("MOB,C2", "MOV,C2"), "cell C2: “Pz5: MOV C2” may be an order for Pz5"),
        (CSV.replace("MOB,C2", "MOB,C2 or C1"), "cell D2: The order for Pz5"),
        (CSV.replace("C2,", "C2,D2,"), "cell E2: “D2” may be an order"),
        (CSV.replace("RES,,", ",,"), "cell C4: Westland has no order"),
        (CSV.replace("RES,,", "RES,C2,"), "has the plot C2"),
        (CSV.replace("Germania", "Germnaia"), "cell B3: Wiking has no regiment “Germnaia”"),
        (CSV.replace("Wiking", "Viking"), "cell A2: There is no DSU “Viking”"),
        (CSV + ",Norge,hold,,", "no regiment “Norge”"),
        (CSV + ",Pz5,DEF,,", "Pz5 has two orders"),
        (CSV + ",,DEF,,", "no regiment beside it"),
        (CSV.replace("C2,", 'C2,"Night'), "line 2: A cell opens a quotation mark"),
        (CSV.replace("Notes", "Day").replace("C2,", "C2,3"), "for day 3"),
        (CSV.replace("Notes", "Order"), "two Order columns"),
        ("Day,3\n" + CSV, "for day 3"),
    ],
)
def test_csv_faults_name_their_cell(text, words):
    assert words in refused(text.encode())


def test_rows_may_be_sorted_across_dsus():
    rows = [["96Inf", 283, "MOB", "C1"], ["Wiking", "Pz5", "MOB", "C2"], ["96Inf", 284.0, "DEF"]]
    rows += [
        ["Wiking", "Germania", "DEF REAR"],
        ["96Inf", 287, "RES"],
        ["Wiking", "Westland", "RES"],
    ]
    assert accepted(workbook([HEADINGS, *rows])) == {"96Inf": INFANTRY, "Wiking": WIKING}


def test_merged_cells_hold_for_all_their_rows():
    rows = [["96Inf", 283, "MOB", "C1", "Night attack"], [None, 284], [None, 287, "RES"]]
    content = workbook([HEADINGS, *rows], merged=["A2:A4", "C2:C3", "D2:D4", "E2:E4"])
    assert accepted(content) == {"96Inf": "283 MOB C1, 284 MOB C1, 287 RES; night attack"}
    assert read(content).drafts[0].notes == "Night attack"


def test_a_title_and_other_sheets_are_not_orders():
    title = [["Day", 4], ["Give each regiment MOB, DEF or RES, as in Pz5: MOB C1"], []]
    content = workbook(
        [*title, HEADINGS, *ROWS, [], ["Orders are MOB, DEF or RES."]],
        Help=[["Pz5", "RES"]],
        Example=[HEADINGS, *STALE],
        **{"Day 3": [HEADINGS, *STALE]},
    )
    assert accepted(content) == {"Wiking": WIKING}
    assert len(read(content).warnings) == 3


def test_a_hidden_sheet_is_left_out():
    book = load_workbook(BytesIO(workbook([HEADINGS, *ROWS], Draft=[HEADINGS, *STALE])))
    book["Draft"].sheet_state = "hidden"
    assert accepted(saved(book)) == {"Wiking": WIKING}


def test_a_workbook_needs_no_headings():
    assert accepted(workbook(ROWS)) == {"Wiking": WIKING}


def test_a_sheet_named_for_another_day_is_stale():
    assert "for day 3" in refused(workbook([HEADINGS, *ROWS], title="Day 3"))


def test_a_formula_without_a_value_matters_only_in_a_column_that_is_read():
    rows = [[*HEADINGS, "Strength"], [*ROWS[0], None, "=40+4"], *ROWS[1:]]
    assert accepted(workbook(rows)) == {"Wiking": WIKING}
    rows[1][4] = '="Night attack"'
    assert "form, sheet Orders, cell E2: The cell holds the formula" in refused(workbook(rows))


def test_an_unfilled_dsu_gives_a_warning_or_only_its_air_strikes():
    idle = "96Inf,283,,,\n,284,,,\n,287,,,\n"
    assert judged((CSV + idle).encode())[1] == ""
    assert read(CSV + idle).warnings == ("form: No orders are filled in for 96Inf.",)
    draft = read(CSV + idle.replace("283,,,", "283,,,2 air strikes")).drafts[1]
    assert (draft.dsu, draft.lines, draft.air, draft.faults) == ("96Inf", (), 2, ())
