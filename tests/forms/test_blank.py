"""Blank order forms: what they offer, and that they read back once filled in."""

import shutil
import subprocess
from io import BytesIO
from random import Random

import pytest
from msgspec.structs import replace
from openpyxl import load_workbook

from campaign.fog import view_for
from campaign.inputs import Inbox
from campaign.kernel.refusal import Refusal
from campaign.phases import ORDERS
from forms.campaign_orders.blank import ENDINGS, order_form
from tests.forms.position import (
    CLEAN,
    WIKING,
    accepted,
    judged,
    read,
    refused,
    sample_game,
    sample_view,
    saved,
)
from tests.play import bundled, random_steps


def filled_workbook():
    book = load_workbook(BytesIO(order_form(sample_view("axis"), "axis", "xlsx")))
    typed = {
        "Pz5": ("MOB", "C2", "Retreat to Ősi"),
        "Germania": ("DEF REAR",),
        "Westland": ("RES",),
    }
    for row in book.active.iter_rows():
        for cell, text in zip(row[2:], typed.get(row[1].value, ()), strict=False):
            cell.value = text
    return book


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("subject", ["Wiking", "axis"])
def test_an_untouched_form_is_blank(subject, ending):
    assert "The form is blank" in refused(order_form(sample_view("axis"), subject, ending))


def test_a_workbook_filled_in_for_one_dsu():
    content = saved(filled_workbook())
    assert accepted(content) == {"Wiking": f"{WIKING}; retreat to A2"}
    assert read(content).warnings == ("form: No orders are filled in for 96Inf.",)


def test_a_text_form_filled_in():
    text = order_form(sample_view("axis"), "axis", "txt").decode()
    for line in CLEAN.splitlines()[1:]:
        text = text.replace(f"\n{line.split()[0]} ", f"\n{line}")
    assert accepted(text) == {"Wiking": WIKING}


@pytest.mark.parametrize("ending", ENDINGS)
def test_accepted_orders_are_filled_in_and_read_back(ending):
    campaign = bundled()
    states = [state for state, _ in random_steps(campaign, 3) if state.phase == ORDERS]
    for state in Random(1).sample(states, 3):
        for side in campaign.setting.sides:
            view = view_for(side, campaign.setting, state)
            content = order_form(view, side, ending)
            orders, faults = judged(content, view)
            assert faults == ""
            assert {dsu: replace(each, notes="") for dsu, each in orders.items()} == {
                dsu.id: dsu.orders for dsu in view.dsus.values() if dsu.orders
            }
            assert f"is for day {view.day}" in refused(content, replace(view, day=view.day + 1))


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("note", ["=1+1", "<b>", "-2", "Night attack\nGermania as tank riders"])
def test_notes_come_back_as_typed(note, ending):
    inbox = Inbox(*sample_game())
    inbox.give_orders(read(f"{CLEAN}Notes: {note}").drafts[0])
    content = order_form(view_for("axis", inbox.setting, inbox.state), "Wiking", ending)
    (draft,) = read(content).drafts
    assert (draft.notes, draft.faults) == (note, ())
    assert ending != "csv" or b",=" not in content


def test_drop_downs_offer_what_is_legal_and_allow_typing():
    sheet = filled_workbook().active
    offers = {str(each.sqref): each for each in sheet.data_validations.dataValidation}
    assert offers["C6"].formula1 == '"MOB,DEF FORW,DEF REAR,RES"'
    assert offers["D6"].formula1 == '"A2,B1,C2"'
    assert not offers["D6"].showErrorMessage
    assert sheet.freeze_panes == "A6"


def test_there_is_no_form_for_the_enemy():
    for subject in ("80GRD", "soviet"):
        with pytest.raises(Refusal):
            order_form(sample_view("axis"), subject, "txt")


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice (soffice) is not installed")
@pytest.mark.parametrize("ending", ["xlsx", "xls", "ods"])
def test_a_form_that_libreoffice_saved(ending, tmp_path, tmp_path_factory):
    book = filled_workbook()
    for cell, text in {"C9": "DEF", "C11": "RES", "B9": "=280+3", "B10": 284}.items():
        book.active[cell] = text
    book.active.merge_cells("C9:C10")
    book.save(tmp_path / "form.xlsx")
    profile = (tmp_path_factory.getbasetemp() / "libreoffice").as_uri()
    command = ["soffice", f"-env:UserInstallation={profile}", "--headless", "--convert-to", ending]
    command += ["--outdir", tmp_path / "saved", tmp_path / "form.xlsx"]
    subprocess.run(command, check=True, capture_output=True, timeout=180)
    content = (tmp_path / "saved" / f"form.{ending}").read_bytes()
    assert accepted(content) == {
        "Wiking": f"{WIKING}; retreat to A2",
        "96Inf": "283 DEF FORW, 284 DEF FORW, 287 RES",
    }
    assert read(content).drafts[0].day == 4
