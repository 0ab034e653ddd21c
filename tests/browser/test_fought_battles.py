"""A sector battle fought by hand, and one person's whole campaign against the computer."""

import re

from scenarios.europa.model.hexes import HexGrid
from tests.browser.clicking import Map, follow, press, sees
from tests.console import ATTACK, DEFEND, SMALL, pdf_text
from tests.served import serving


def fight_a_turn(board, console):
    """Closes with the nearest enemy, and makes every attack that it can."""
    units = console.json("hex", "--battle", "C2", "status")["units"].values()
    foes = {unit["hex"] for unit in units if unit["side"] != "axis" and unit["hex"]}
    for unit in (unit for unit in units if unit["side"] == "axis" and unit["hex"]):
        board.pick(unit["hex"], unit["name"])
        taken = {
            u["hex"] for u in console.json("hex", "--battle", "C2", "status")["units"].values()
        }
        if stops := [at for at in board.marked("reach") if at not in taken]:
            board.tap(min(stops, key=lambda at: min(HexGrid().distance(at, foe) for foe in foes)))
    board.end("movement")
    for at in sorted(foes):
        board.tap(at)
        if board.panel.get_by_role("button", name="Attack at").count():
            board.press("Attack at")
    if board.panel.get_by_role("button", name="End the combat").count():
        board.end("combat")


def test_a_battle_by_hand_and_its_losses_in_the_next_report(browser, console):
    console("new", console.file("small.toml", SMALL))
    console("seat", "Sample Ann", "--dsu", "Wiking")
    console("settings", "battles=hex")
    console("advance")
    console.orders(ATTACK + DEFEND)
    console("advance")
    with serving(console.home):
        links = console.json("links")
        ann = browser.open(links["seats"]["Wiking"])
        follow(ann, "Fight it on the map")
        board = Map(ann)
        board.end("set-up")
        while not console.json("hex", "--battle", "C2", "status")["verdict"]:
            fight_a_turn(board, console)
        follow(ann, "Back to the campaign")
        follow(ann, "Read how it went")
        lost = int(re.search(r"Germania lost (\d+)", ann.locator("main").inner_text())[1])
        press(browser.open(links["gm"]), "Settle the battles")
        follow(ann, "Today")
        sees(ann, "Your orders for day 5")
        report = ann.request.get(ann.url + "days/4/report.pdf").body()
    assert lost > 0 and f"Germania lost {lost}" in pdf_text(report)
    assert console.json("status")["rsus"]["Germania"]["infantry"] == 100 - lost
    assert console.points()["Sample Ann"] > 0


def test_one_person_plays_konrad_1945_to_its_end(browser, console):
    console("new", "konrad-1945")
    console("seat", "Sample Ann", "--side", "axis")
    console("seat", "--computer")
    console("settings", "battles=computer", "go_on_when_all_in=yes")
    console("advance")
    with serving(console.home):
        ann = browser.open(console.json("links")["seats"]["axis"])
        browser.audit(ann)
        days = 0
        while ann.get_by_role("button", name="Ready: let the day go on").count():
            press(ann, "Ready: let the day go on")
            sees(ann, "command:")
            days += 1
        sees(ann, "command: over")
    assert days == console.json("status")["day"] > 5
    assert "history is whole" in console("verify")
