"""Sharing battles out and keeping them moving, as each role, and by clicks alone."""

from datetime import UTC, datetime, timedelta
from functools import partial

from playwright.sync_api import expect

from gm_console.desk.home import open_home
from tests.browser.clicking import follow, sees
from tests.console import ATTACK, DEFEND, SMALL
from tests.served import serving

ROSTER = "Player,DSU\nAnn,Wiking\nBo,axis\nCy,Pape\nDi,Guards\nRay,\n"


def click(page, name):
    page.get_by_role("button", name=name).first.click()


def to_battle(console):
    console("new", console.file("small.toml", SMALL))
    console("roster", console.file("roster.csv", ROSTER))
    console("advance")
    console.orders(ATTACK + DEFEND)
    console("advance", "--force")


def hand_to(page, choice):
    page.get_by_label("Wiking at C2").select_option(choice)
    click(page, "Hand it over")


def test_a_battle_is_handed_over_and_its_turns_are_marked(browser, console):
    to_battle(console)
    with serving(console.home):
        links = console.json("links")
        gm, bo = browser.open(links["gm"]), browser.open(links["seats"]["axis"], 390)
        cy = browser.open(links["seats"]["Pape"], 390)
        sees(bo, "none in 1 day")
        hand_to(bo, "Cy")
        sees(bo, "Asked, and yet to answer: Cy")
        browser.audit(bo)
        cy.reload()
        click(cy, "Accept")
        cy.get_by_role("button", name="I have played turn 1").dblclick()
        sees(cy, "Turn 1 of 20, waiting for the Soviet side")
        click(cy, "I will take any battle")
        sees(cy, "You will take another battle")
        browser.audit(cy)

        follow(gm, "Seats")
        click(gm, "Approve for Axis")
        sees(gm, "The Axis OAC may hand Ray a battle")
        bo.reload()
        hand_to(bo, "Ray")
        click(bo, "Yes, hand the battle over")
        sees(bo, "Ray stands in for Wiking")
        ray = browser.open(links["reserves"]["Ray"], 390)
        follow(ray, "Open your battle")
        click(ray, "I have played turn 2")
        browser.audit(ray)
        follow(gm, "Today")
        sees(gm, "Turn 2 of 20, waiting for the Soviet side")
        expect(browser.open(links["public"]).locator("main")).not_to_contain_text("Turn 2")


def test_the_gm_is_offered_a_way_out_of_a_stall(browser, console, monkeypatch):
    then = datetime.now(UTC) - timedelta(days=10)
    with monkeypatch.context() as patch:
        patch.setattr("gm_console.desk.home.open_home", partial(open_home, now=lambda: then))
        to_battle(console)
        console("battle", "C2", "--turn", 7, "--awaited", "axis")
    with serving(console.home):
        gm = browser.open(console.json("links")["gm"])
        sees(gm, "Turn 7 of 20, waiting ten days for the Axis side")
        browser.audit(gm)
        stall = gm.locator(".card", has_text="C2 Tata has stalled")
        expect(stall.get_by_role("button", name="Let the computer settle it")).to_be_visible()
        stall.get_by_label("Wiking at C2").select_option("Cy")
        click(stall, "Hand it over")
        sees(gm, "Cy is asked")
        click(gm, "Let the computer settle it")
        click(gm, "Yes, let the computer fight")
        expect(gm.locator("main")).not_to_contain_text("stalled", timeout=30_000)
