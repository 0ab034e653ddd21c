import csv
import json
from io import BytesIO, StringIO

import pytest
from openpyxl import load_workbook

from campaign.kernel.refusal import Refusal
from campaign.standings import Entry, Ladder, Standing
from reports.ladder import ENDINGS, ladder_data, ladder_file
from tests.reports.papers import text_of

LINES = (
    Entry(30, "konrad", 1, "Major victory", 2, "C2", "Wiking"),
    Entry(-30, "konrad", 1, "Corrected", 3, "C2", "Wiking"),
    Entry(25, "konrad", 1, "Minor victory", 3, "C2", "Wiking"),
)
LADDER = Ladder(
    "Winter ladder",
    (
        Standing("Győr Anna", "anna45", 25, LINES, 3, (15, 30)),
        Standing("=1+1", "<b>", 20, (Entry(20, "konrad", 2, "Draw", 3),)),
        Standing("Толбухин", "", 0, (), 1, (5, 10)),
    ),
    export=3,
    since=1,
)


def csv_rows():
    return list(csv.DictReader(StringIO(ladder_file(LADDER, "csv").decode("utf-8-sig"))))


def test_the_json_is_the_data():
    data = json.loads(ladder_file(LADDER, "json"))
    assert data == ladder_data(LADDER)
    assert (data["export"], data["since"]) == (3, 1)
    first = data["players"][0]
    assert [entry["points"] for entry in first.pop("entries")] == [30, -30, 25]
    assert first == {
        "player": "Győr Anna",
        "handle": "anna45",
        "points": 25,
        "days_pending": 3,
        "to_come": [15, 30],
    }


@pytest.mark.parametrize(
    ("column", "total"),
    [("Points", 45), ("Total", 45), ("Days pending", 4), ("To come at most", 40)],
)
def test_no_column_of_the_csv_counts_anything_twice(column, total):
    assert sum(int(row[column] or 0) for row in csv_rows()) == total


def test_the_csv_keeps_names_as_text_and_corrections_as_numbers():
    rows = csv_rows()
    assert [row["Handle"] for row in rows] == ["anna45"] * 3 + ["<b>", "Толбухин"]
    assert (rows[3]["Player"], rows[1]["Points"]) == ("'=1+1", "-30")
    assert {row["Export"] for row in rows} == {"3"}


def test_the_workbook_has_totals_and_lines_and_no_formula():
    book = load_workbook(BytesIO(ladder_file(LADDER, "xlsx")))
    totals, lines = list(book["Totals"].values), list(book["Lines"].values)
    assert totals[1:3] == [
        ("anna45", "Győr Anna", 25, 3, 15, 30, 3),
        ("<b>", "=1+1", 20, 0, 0, 0, 3),
    ]
    assert [line[2] for line in lines[1:]] == [30, -30, 25, 20]
    assert "f" not in {cell.data_type for sheet in book for row in sheet for cell in row}


def test_the_pdf_has_it_all():
    text = text_of(ladder_file(LADDER, "pdf"))
    assert "Export 3: only the lines after export 1" in text
    assert "1 anna45 Győr Anna 25 3 15 to 30 2 <b> =1+1 20" in text
    assert "anna45 -30 Corrected konrad 1 C2, Wiking 3" in text


@pytest.mark.parametrize("ending", ENDINGS)
def test_an_empty_ladder_and_control_codes_can_be_written(ending):
    odd = Ladder("A\x00B", (Standing("Bell\x07", "", 0, ()),))
    assert ladder_file(odd, ending) != ladder_file(Ladder("", ()), ending) != b""


def test_an_unknown_ending_is_refused_with_the_choices():
    with pytest.raises(Refusal, match="csv, xlsx, pdf or json"):
        ladder_file(LADDER, "doc")
