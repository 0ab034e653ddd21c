"""The GM revises a running campaign in the browser, and each role hears only its own part."""

from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.browser.clicking import follow, press, sees
from tests.console import SMALL
from tests.served import serving

YES = "Yes, revise the campaign"


def card(page, heading):
    return page.locator("section", has=page.get_by_role("heading", name=heading))


def test_the_usual_revisions_and_a_workbook(browser, console):
    console("new", console.file("small.toml", SMALL))
    console("seat", "Ann", "--dsu", "Wiking")
    console("seat", "Bo", "--side", "axis")
    console("seat", "Di", "--dsu", "Guards")
    console("advance")
    with serving(console.home):
        links = console.json("links")
        gm = browser.open(links["gm"])
        follow(gm, "Rulings")
        follow(gm, "Revise the campaign")
        browser.audit(gm)
        with gm.expect_download() as export:
            follow(gm, "workbook")

        form = card(gm, "Add a reinforcement")
        form.locator("[name=dsu]").fill("Brig")
        form.get_by_label("Arrives in").select_option("A1")
        form.get_by_label("Its id").first.fill("Pz9")
        form.get_by_label("A fresh copy of").first.select_option("Pz5")
        form.get_by_label("Reason").fill("Blue motive")
        press(gm, "Add the reinforcement")
        sees(gm, "Told to the Axis side: The GM added Pz9 to Brig")
        press(gm, "No, go back")
        assert "Brig" not in console.json("status")["dsus"]
        press(gm, "Add the reinforcement")
        gm.get_by_role("button", name=YES).dblclick()
        sees(gm, "Brig has no commander yet")

        form = card(gm, "Transfer a regiment")
        form.locator("[name=regiment]").select_option("Westland")
        form.get_by_label("Goes to").select_option("Brig")
        form.get_by_label("Reason").fill("Blue motive")
        press(gm, "Transfer the regiment")
        press(gm, YES)
        form = card(gm, "Change an objective")
        form.get_by_label("Sector").select_option("C1")
        form.get_by_label("Points").fill("8")
        form.get_by_label("Reason").fill("For balance")
        press(gm, "Change the objective")
        press(gm, YES)
        card(gm, "Add a day").get_by_label("Reason").fill("For balance")
        press(gm, "Add the days")
        press(gm, YES)
        sees(gm, "the last day is 7")

        # The workbook is older than all four, and undoes none of them.
        export.value.save_as(path := console.folder / "now.xlsx")
        book = load_workbook(path)
        cells = {cell.value: cell for row in book["Sectors"].rows for cell in row}
        cells["Tata"].offset(column=1).value = "city"
        book.save(path)
        gm.get_by_label("The edited file").set_input_files(path)
        press(gm, "Only show what would change")
        sees(gm, "the terrain of C2 Tata from open to city")
        browser.audit(gm)
        card(gm, "Anything, from a file").get_by_label("Reason").fill("It is built up")
        press(gm, "Revise from the file")
        press(gm, YES)
        sees(gm, "the last day is 7")
        assert [step["kind"] for step in console.json("log")["steps"]].count("revise") == 5

        seats = links["seats"]
        for link in (seats["Wiking"], seats["axis"], seats["Guards"], links["public"]):
            page = browser.open(link, width=390)
            sees(page, "Day 4 of 7")
            follow(page, "Day by day" if link == links["public"] else "Reports")
            sees(page, "the objective points of C1 Dunaalmás from 5 to 8")
            if link in (seats["Wiking"], seats["axis"]):
                sees(page, "moved Westland from Wiking to Brig")
            else:
                expect(page.locator("body")).not_to_contain_text("Brig")
                expect(page.locator("body")).not_to_contain_text("Blue motive")

        follow(gm, "can be undone")
        card(gm, "Undo").get_by_label("Reason").fill("It is not")
        press(gm, "Undo")
        press(gm, "Yes, undo")
        sees(gm, "Taken back: The GM changed the terrain of C2 Tata")
        phone = browser.open(links["gm"], width=390)
        phone.goto(gm.url.replace("rulings", "revise"))
        browser.audit(phone)
    console("verify")
