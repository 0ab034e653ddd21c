"""Decoding, rows of text from every kind of file, and the limits."""

import re
from datetime import date
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
import xlwt
from openpyxl import Workbook

from campaign.kernel.refusal import Refusal
from forms.limits import MOST_BYTES, MOST_CELLS, MOST_UNZIPPED_BYTES
from forms.sheets.reader import read_sheets
from forms.sheets.writing import csv_bytes, put_text
from forms.text.decoding import decode, decode_text
from tests.forms.position import refused, saved, workbook

SHEET = "xl/worksheets/sheet1.xml"
RISKY = ["=1+1", "<b>", "+49", "-x", "@a", "#N/A", "007"]


def zipped(parts):
    out = BytesIO()
    with ZipFile(out, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


def with_sheet_data(markup, after=""):
    with ZipFile(BytesIO(workbook([["x"]]))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    data = f"<sheetData>{markup}</sheetData>{after}"
    parts[SHEET] = re.sub("<sheetData>.*</sheetData>", lambda _: data, parts[SHEET].decode())
    return zipped(parts)


def ods(rows):
    spaces = " ".join(
        f'xmlns:{space}="urn:oasis:names:tc:opendocument:xmlns:{space}:1.0"'
        for space in ("office", "table", "text")
    )
    content = (
        f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="S">{rows}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    mime = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": mime, "content.xml": content})


def xls(cells):
    book = xlwt.Workbook()
    sheet = book.add_sheet("S")
    for (row, column), value in cells.items():
        sheet.write(row, column, value)
    return saved(book)


@pytest.mark.parametrize(
    ("text", "encoding", "guessed"),
    [
        ("Győr\nTát", "cp1250", True),
        ("Player,DSU\nJiří Dvořák,Wiking", "cp1250", True),
        ("Player,DSU\nJürgen Müller,Wiking\nFrançois Lefèvre,96Inf", "cp1252", True),
        ("Толбухин", "cp1251", True),
        ("Győr 1", "utf-16-be", False),
        ("Győr", "utf-32", False),
        ("Pz5 ⚔️ ☐ ☑ → “Ősi” ~~ ½", "utf-8", False),
    ],
)
def test_decoding(text, encoding, guessed):
    decoded = decode(text.replace("\n", "\r\n").encode(encoding), "f")
    assert decoded.text == text
    assert (f"read as Windows-{encoding[2:]}" in str(decoded.guess)) is guessed


@pytest.mark.parametrize("content", [b"%PDF-1.4", bytes(range(256)), b"{\\rtf1"])
def test_what_is_not_text_is_refused(content):
    with pytest.raises(Refusal, match=r"^f: The file is"):
        decode_text(content, "f")


def test_values_become_the_text_that_a_person_sees():
    (sheet,) = read_sheets(
        workbook([[], [283.0, date(1945, 1, 4), True, " a\xa0", 0.1 + 0.2]]), "f"
    )
    assert sheet.rows == [[""] * 5, ["283", "1945-01-04", "TRUE", "a", "0.3"]]
    assert sheet.place(3, 2) == "f, sheet Orders, cell C4"


def test_formulas():
    cells = (
        '<c r="A1"><f>1+1</f><v>2</v></c><c r="B1" t="str"><f>""</f><v></v></c>'
        '<c r="C1"><f>2+2</f></c><c r="D1" t="e"><f>Z1</f><v>#REF!</v></c>'
    )
    (sheet,) = read_sheets(with_sheet_data(f'<row r="1">{cells}</row>'), "f")
    assert sheet.rows == [["2", "", "=2+2", "#REF!"]]
    assert sheet.fault(0, 0) is sheet.fault(0, 1) is None
    assert "no value was saved" in sheet.fault(0, 2).text
    assert "#REF!" in sheet.fault(0, 3).text


def test_a_huge_merged_range_is_cut_to_the_cells_in_use():
    row = '<row r="1"><c r="A1"><v>1</v></c><c r="B1"><v>2</v></c></row>'
    merge = '<mergeCells><mergeCell ref="A1:XFD1048576"/></mergeCells>'
    (sheet,) = read_sheets(with_sheet_data(row, merge), "f")
    assert (sheet.rows, sheet.once(0)) == ([["1", "1"]], ["1", ""])


def test_old_excel_files():
    assert read_sheets(xls({(1, 1): 283, (1, 2): "Ősi"}), "f")[0].rows[1] == ["", "283", "Ősi"]


def test_a_million_empty_rows_of_an_ods_file_cost_nothing():
    rows = (
        '<table:table-row><table:table-cell table:number-columns-repeated="2">'
        "<text:p>a<text:s/>b</text:p></table:table-cell></table:table-row>"
        '<table:table-row table:number-rows-repeated="1048575">'
        '<table:table-cell table:number-columns-repeated="16384"/></table:table-row>'
    )
    assert read_sheets(ods(rows), "f")[0].rows == [["a b", "a b"]]


@pytest.mark.parametrize("separator", ",;\t|")
def test_the_separator_is_found_despite_a_title_and_commas(separator):
    rows = [["Name", "Note"], ["Ann", '"a, b; c"'], ["Bo", "d"]]
    text = "Roster, day 4\n" + "\n".join(map(separator.join, rows))
    assert read_sheets(text.encode(), "f")[0].rows[2] == ["Ann", "a, b; c"]


def test_text_stays_text_in_a_workbook_and_in_csv():
    book = Workbook()
    for column, text in enumerate(RISKY, 1):
        put_text(book.active, 1, column, text)
    (sheet,) = read_sheets(saved(book), "f")
    assert (sheet.rows, sheet.valueless) == ([RISKY], frozenset())
    assert csv_bytes([RISKY]).startswith(b"\xef\xbb\xbf'=1+1,<b>,'+49")
    assert read_sheets(csv_bytes([RISKY]), "f")[0].rows == [RISKY]


REPEATED = (
    '<table:table-row table:number-rows-repeated="999999">'
    "<table:table-cell><text:p>x</text:p></table:table-cell></table:table-row>"
)
TOO_LARGE = {
    "bytes": (lambda: b"x" * (MOST_BYTES + 1), "5 MB"),
    "unzipped": (lambda: zipped({SHEET: b" " * (MOST_UNZIPPED_BYTES + 1)}), "50 MB"),
    "xlsx": (lambda: with_sheet_data("<row><c><v>1</v></c></row>" * (MOST_CELLS + 1)), "200,000"),
    "csv": (lambda: b"a,b,c,d\n" * (MOST_CELLS // 4 + 1), "200,000"),
    "ods": (lambda: ods(REPEATED), "200,000"),
    "far xls": (lambda: xls({(0, 0): 1, (65535, 255): 1}), "200,000"),
    "far xlsx": (
        lambda: with_sheet_data('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'),
        "cell XFD1048576",
    ),
}


@pytest.mark.parametrize("kind", TOO_LARGE)
def test_limits(kind):
    make, words = TOO_LARGE[kind]
    content = make()
    with pytest.raises(Refusal, match=words):
        read_sheets(content, "f")
    assert words in refused(content)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (workbook([["x"]])[:900], "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "damaged"),
        (zipped({"word/document.xml": "<a/>"}), "not a workbook"),
    ],
    ids=["cut short", "not a compound file", "a letter"],
)
def test_broken_files(content, words):
    with pytest.raises(Refusal, match=words):
        read_sheets(content, "f")
