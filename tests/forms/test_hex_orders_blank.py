"""Blank forms of a hex game: what they show, and that they read back once filled in."""

import shutil
import subprocess
from io import BytesIO

import pytest
from msgspec.structs import replace
from openpyxl import load_workbook

from campaign.kernel.refusal import Refusal
from forms.hex_orders.blank import ENDINGS, turn_form
from forms.sheets.reader import read_sheets
from scenarios.europa import commands as c
from scenarios.europa.model.state import Choice, Option
from scenarios.europa.referee import play_turn, start, view_for
from tests.forms.test_hex_orders import dice_for, faults, read, scenario, view_on

ORDERS = (c.Move(("ss-df",), "1019"), c.Attack(("de254", "de256"), "1121"))
ROWS = {"movement": ("move", "ss-df", "1019"), "combat": ("attack", "de254, de256", "Gennep")}


def filled_in(view, ending):
    blank = turn_form(view, ending)
    if ending == "xlsx":
        book, rows = load_workbook(BytesIO(blank)), dict(ROWS)
        for phase, *cells in book["Orders"].iter_rows():
            for cell, text in zip(cells, rows.pop(phase.value, ()), strict=False):
                cell.value = text
        book.save(saved := BytesIO())
        return saved.getvalue()
    text = blank.decode()
    for (phase, row), order in zip(ROWS.items(), ORDERS, strict=True):
        text = text.replace(f"{phase.title()} phase:\n", f"{phase.title()} phase:\n{order}\n")
        text = text.replace(f"{phase},,,", '{},{},"{}",{}'.format(phase, *row), 1)
    return text.encode()


def shown(view, ending):
    blank = turn_form(view, ending)
    if ending != "xlsx":
        return blank.decode()
    return " ".join(cell for sheet in read_sheets(blank, "") for row in sheet.rows for cell in row)


def asked_to_retreat():
    options = (Option("0821", "Amersfoort (0821)"), Option("0822", "Utrecht (0822)"))
    choice = Choice("allied", "retreat", "Move nl2 to 0821?", options, 1, 1, ("0822",), "E9")
    return view_for("allied", scenario(), replace(view_on().game.state, choice=choice))


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_form_reads_back_once_filled_in_and_can_be_played(ending):
    view = view_on(3)
    form = read(filled_in(view, ending), view)
    assert (form.side, form.day, form.commands) == ("axis", 3, ORDERS)
    assert play_turn(scenario(), view.game.state, "axis", form.commands, dice_for(0)).state.day == 4


@pytest.mark.parametrize("ending", ENDINGS)
def test_an_old_form_states_its_own_turn(ending):
    assert read(filled_in(view_on(3), ending), view_on(5)).day == 3


@pytest.mark.parametrize("ending", ENDINGS)
def test_nothing_printed_is_read_as_an_order(ending):
    for view in (view_on(1, "allied"), view_on(1), view_on(5), asked_to_retreat()):
        [fault] = faults(turn_form(view, ending), view)
        assert fault.text == "The form holds no orders"


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_form_shows_its_sides_position(ending):
    text = shown(asked_to_retreat(), ending)
    for expected in (
        *("Allied orders, turn 5: May I 40, Axis turn", "Peel Division", "2-4 Static XX"),
        *("Helmond (1122)", "in supply", "Dutch D.XXI", "British 42nd Division", "2 VP"),
        *("Move nl2 to 0821?", "Utrecht (0822)", "interception", "overrun HEX with UNITS"),
    ):
        assert expected in text
    assert "9pz" not in text


def test_an_answer_may_name_its_option_as_the_form_does():
    view = asked_to_retreat()
    for typed in ("answer Utrecht (0822)", "Answer: 822", "answer utrecht"):
        assert read(typed, view).commands == (c.Answer(("0822",)),)


def test_only_a_side_has_a_form():
    with pytest.raises(Refusal, match="Only a side"):
        turn_form(view_on(1, "gm"), "txt")


def test_the_workbook_is_ready_to_fill_in():
    sheet = load_workbook(BytesIO(turn_form(view_on(), "xlsx")))["Orders"]
    rows = list(sheet.iter_rows(min_row=sheet[sheet.freeze_panes].row))
    phases = dict.fromkeys(row[0].value for row in rows)
    assert list(phases) == [None, "initial", "movement", "air", "combat", "exploitation"]
    assert {row[3].number_format for row in rows} == {"@"}
    lists = sheet.data_validations.dataValidation
    assert all(any(row[1].coordinate in each for each in lists) for row in rows)


def test_names_never_become_formulas_or_orders():
    first, *others = scenario().units
    units = (replace(first, name="=1+1\nend turn"), *others)
    odd = replace(scenario(), units=units, terms=replace(scenario().terms, name="=2\nend turn"))
    view = view_for("allied", odd, start(odd)[0])
    book = load_workbook(BytesIO(turn_form(view, "xlsx")))
    assert not any(cell.data_type == "f" for sheet in book for row in sheet for cell in row)
    assert "'=1+1" in turn_form(view, "csv").decode()
    for ending in ENDINGS:
        assert "no orders" in faults(turn_form(view, ending), view)[0].text


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice (soffice) is not installed")
@pytest.mark.parametrize(
    ("ending", "saved_as"), [("xlsx", "xlsx"), ("xlsx", "csv"), ("csv", "ods")]
)
def test_a_form_reads_back_after_libreoffice_has_saved_it(tmp_path, ending, saved_as):
    view = view_on(3)
    (sent := tmp_path / f"turn.{ending}").write_bytes(filled_in(view, ending))
    profile = (tmp_path / "profile").as_uri()
    command = [
        "soffice",
        f"-env:UserInstallation={profile}",
        "--headless",
        "--convert-to",
        saved_as,
    ]
    subprocess.run([*command, "--outdir", tmp_path / "out", sent], check=True, capture_output=True)
    form = read((tmp_path / "out" / f"turn.{saved_as}").read_bytes(), view)
    assert (form.side, form.day, form.commands) == ("axis", 3, ORDERS)
