"""Double clicks, Back and two tabs, in a real browser."""

import re

from playwright.sync_api import expect

from tests.browser.clicking import Map, follow, press, sees
from tests.browser.test_two_days import tap_orders
from tests.console import DEFEND, SMALL
from tests.served import serving

STALE = "has changed since you opened the page"


def click_again(page, button):
    """The second half of a double click, when the first has been answered already."""
    button.hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)


def send_twice(page, name):
    """Two clicks on a slow line: both requests arrive, and the first answer is thrown away."""
    page.get_by_role("button", name=name, exact=True).evaluate(
        """async (button) => {
          const body = new FormData(button.form, button);
          await fetch(button.form.action, { method: "POST", body, redirect: "manual" });
          setTimeout(() => button.click());
        }"""
    )


def second_tab(page):
    other = page.context.new_page()
    other.goto(page.url)
    return other


def changes(console, kind):
    return [change for change in console.json("log")["changes"] if change["kind"] == kind]


def test_a_careless_day(browser, console):
    console("new", console.file("small.toml", SMALL))
    console("seat", "Sample Ann", "--dsu", "Wiking")
    console("advance", "--roll", "weather=1")
    with serving(console.home):
        links = console.json("links")
        gm, ann = browser.open(links["gm"]), browser.open(links["seats"]["Wiking"], width=390)
        extend_the_deadline(console, gm)
        go_back_to_a_night_attack(console, ann)
        preview_too_early(console, gm, ann)
        answer_a_question(browser, gm)
        check_and_make(browser, console, gm)
        ray = browser.open(links["sign_up"], width=390)
        ray.get_by_label("Name").fill("Sample Ray")
        send_twice(ray, "Sign up")
        expect(ray).to_have_url(re.compile("/reserve-"))
    # Chromium logs each answer to a stale page as an error.
    browser.errors = [error for error in browser.errors if "status of 409" not in error]


def extend_the_deadline(console, gm):
    follow(gm, "Clock")
    other = second_tab(gm)
    send_twice(gm, "Add 24 hours")
    sees(gm, "It was done only once")
    click_again(gm, gm.get_by_role("button", name="Add 24 hours"))
    press(other, "Add 24 hours")
    sees(other, STALE)
    assert len(changes(console, "deadline")) == 1
    gm.get_by_role("button", name="Add 24 hours").dblclick()
    expect(gm.locator("main")).not_to_contain_text("only once")
    assert len(changes(console, "deadline")) == 2


def go_back_to_a_night_attack(console, ann):
    tap_orders(ann, Pz5="MOB", Germania="MOB", Westland="RES")
    ann.get_by_label("Attack C2").check()
    night = ann.get_by_label("Attack by night")
    night.check()
    for leave in (lambda: follow(ann, "Ladder"), lambda: press(ann, "Check first")):
        with ann.expect_navigation():
            leave()
        ann.go_back()
        expect(night).to_be_checked()
        expect(night).to_be_enabled()
    press(ann, "Send orders")
    sees(ann, "Received for day 4")
    ann.go_back()
    expect(night).to_be_checked()
    expect(night).to_be_enabled()
    assert "night C2" in console("status")


def preview_too_early(console, gm, ann):
    console.orders(DEFEND)
    follow(gm, "Today")
    follow(gm, "Preview, or roll by hand")
    sees(gm, "night battles")
    ann.get_by_label("Attack by night").uncheck()
    ann.get_by_role("button", name=re.compile("^Send.*orders")).click()
    sees(ann, "Received for day 4")
    press(gm, "Go on as shown")
    sees(gm, "Sample Ann sent orders for Wiking")
    gm.get_by_role("button", name="Go on as shown").dblclick()
    sees(gm, "It is now day 4: day battles")


def answer_a_question(browser, gm):
    press(gm, "Let the computer fight it")
    sees(gm, "Nothing has been done yet")
    browser.audit(gm)
    click_again(gm, gm.get_by_role("button", name="Yes, let the computer fight"))
    press(gm, "No, go back")
    sees(gm, "The day waits for 1 result")
    gm.go_back()
    sees(gm, "The day waits for 1 result")


def check_and_make(browser, console, gm):
    follow(gm, "Files")
    mine = console.file("mine.toml", SMALL.replace("Bridge at Tát", "My own"))
    gm.get_by_label("Or your own workbook").set_input_files(mine)
    press(gm, "Only check it, and show the map")
    expect(gm.get_by_label("Use mine.toml, as sent")).to_be_checked()
    browser.audit(gm)
    send_twice(gm, "Make the campaign")
    expect(gm).to_have_title(re.compile("My own"))


def test_a_double_click_ends_one_phase(browser, console):
    console("hex", "new", "training")
    console("hex", "advance")
    console("hex", "advance")
    with serving(console.home):
        page = browser.open(console.json("links")["gm"])
        follow(page, "Open the map")
        board = Map(page)
        board.end("initial phase")
        other = second_tab(page)
        steps = len(console.json("log")["steps"])
        board.end("movement phase")
        click_again(page, board.panel.get_by_role("button", name=re.compile("^End the .* phase")))
        press(other, "End the movement phase")
        sees(other, "The game has moved on")
        assert len(console.json("log")["steps"]) == steps + 1
