"""Two divisions against one, from the kit to settled platoons. The GM only clicks."""

import zipfile

from playwright.sync_api import expect

from tests.browser.clicking import follow, press, sees
from tests.served import serving
from tests.two_divisions import platoons, to_battle

END_SCREEN = {"name": "end.png", "mimeType": "image/png", "buffer": b"a picture"}


def kit_of(page):
    with page.expect_download() as download:
        follow(page, "Download the kit")
    with zipfile.ZipFile(download.value.path()) as kit:
        return {name.rpartition("/")[2]: kit.read(name) for name in kit.namelist()}


def open_form(browser, link, outcome):
    page = browser.open(link, width=390)
    follow(page, "Open the set-up and result form")
    page.get_by_label("For your side it was a").select_option(label=outcome)
    return page


def fill(page, figures):
    for label, points in figures.items():
        page.get_by_label(f"{label} lost", exact=True).fill(str(points))


def nothing_is_cut_off(page):
    """Each box lies on the screen, and no scrolling frame hides a part of the form."""
    boxes = page.locator(".losses input:visible")
    edges = boxes.evaluate_all("all => all.map(box => box.getBoundingClientRect().right)")
    assert edges and max(edges) <= page.viewport_size["width"]


def test_a_battle_from_kit_to_platoons(browser, console):
    to_battle(console)
    console("template", "add", "lgeneral")
    with serving(console.home):
        links = console.json("links")
        seats = links["seats"]
        gm = browser.open(links["gm"])
        follow(gm, "C2 Tata")
        kit = kit_of(gm)
        assert {"build-list.pdf", "build-list.xlsx"} <= kit.keys()
        whole = kit["battle.json"].decode()
        assert all(word in whole for word in ("Panther", "StuG", "ZiS3"))
        press(gm, "Attach the scenario for the players")

        ann = open_form(browser, seats["Wiking"], "minor victory")
        expect(ann.get_by_text("Scenario:").first).to_be_visible()
        assert b"Gd217" not in kit_of(ann)["battle.json"]
        press(ann, "Send the report")
        sees(ann, "Every loss of Wiking is blank")
        ann.get_by_label("Platoons of Pz5: Panther G").click()
        fill(ann, {"Pz5 Panther G": 7, "Pz5 platoon 1a": 5, "Germania Grenadiers": 4})
        ann.get_by_label("The enemy's total").fill("10")
        ann.get_by_label("The end screen").set_input_files(END_SCREEN)
        nothing_is_cut_off(ann)
        browser.audit(ann)
        cy = open_form(browser, seats["Pape"], "minor victory")
        ann.get_by_role("button", name="Send the report").dblclick()
        sees(ann, "Pz5 lost 7 Panther G (5 in 1a)")

        di = open_form(browser, seats["Guards"], "minor loss")
        fill(di, {"Gd217 Rifles": 9, "Gd217 76 mm ZiS-3": 1})
        press(di, "Send the report")
        sees(di, "Missing: Cy")

        # This page was opened before either of the others had reported.
        cy.get_by_label("SPs left").check()
        cy.get_by_role("spinbutton", name="Pz10 StuG III").fill("9")
        press(cy, "Send the report")
        sees(cy, "the result is entered")
        di.reload()
        sees(di, "The Axis side lost 14 SPs")

        follow(gm, "Today")
        press(gm, "Settle the battles")
        sees(gm, "Day 5: orders")
    # Chromium logs the refusal of the blank form as an error.
    browser.errors = [error for error in browser.errors if "status of 422" not in error]
    assert platoons(console, "Pz5") == {"1a": 0, "1b": 4, "1c": 4, "2a": 5, "2b": 5, "2c": 5}
    assert platoons(console, "Pz10") == {"1a": 3, "1b": 3, "1c": 3}
    assert sum(platoons(console, "Gd217").values()) == 62 - 10
    assert console.points() == {"Ann": 25, "Cy": 25, "Di": 15, "Bo": 0}


def test_the_form_shows_a_folded_fault_and_keeps_the_meaning_of_its_figures(browser, console):
    to_battle(console)
    with serving(console.home):
        ann = open_form(browser, console.json("links")["seats"]["Wiking"], "draw")
        fold = ann.get_by_label("Platoons of Pz5: Panther G")
        fold.click()
        fill(ann, {"Pz5 platoon 1a": 50, "Germania Grenadiers": 4})
        fold.click()
        press(ann, "Send the report")
        expect(ann.get_by_label("Pz5 platoon 1a lost")).to_be_focused()
        fill(ann, {"Pz5 platoon 1a": 5})
        sees(ann, "In all, you lost 9 SPs.")
        press(ann, "Send the report")
        ann.get_by_text("Change your return").click()
        ann.get_by_label("SPs left").check()
        expect(ann.get_by_label("Germania Grenadiers left")).to_have_value("20")
        ann.get_by_label("Pz5 Panther G left").fill("8")
        sees(ann, "In all, you lost 11 SPs.")
        press(ann, "Send the report")
        sees(ann, "Pz5 lost 7 Panther G (5 in 1a); Germania lost 4 Grenadiers.")
