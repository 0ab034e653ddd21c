"""A full battle fought to its end by clicking, on a phone."""

import re

from tests.browser.clicking import Map, follow, sees
from tests.console import ATTACK, DEFEND, SMALL
from tests.served import serving


def chance_of_attack(board):
    found = re.search(r"(\d+)% to drive them out", board.panel.inner_text())
    return int(found[1]) if found else 0


def offered(board, title):
    return board.panel.locator(".offers", has_text=title).get_by_role("button").all_inner_texts()


def assault(board, enemy):
    """Brings up battalions and shells until the odds are good. Says whether it attacked."""
    board.follow(enemy)
    while chance_of_attack(board) < 67 and (battalions := offered(board, "Bring up")):
        board.offer("Bring up", battalions[0])
    if 0 < chance_of_attack(board) < 67 and (fire := offered(board, "Fire on it")):
        board.offer("Fire on it", fire[0])
    if is_good := chance_of_attack(board) >= 50:
        board.press("Attack at")
    return is_good


def advance(board, goal):
    """With every battalion that has not acted, but for the guns."""
    for name in board.panel.locator("[data-fold=battalions] li:not(.done)").all_inner_texts():
        if "Art," not in name:
            board.follow(re.split(r" [0-9]+ × ", name)[0], exact=True)
            board.tap(goal)
            if board.panel.get_by_role("button", name="as near as possible").count():
                board.press("as near as possible")


def enemies(board):
    return board.panel.locator(".pills", has_text="Enemy in sight").locator("a").all_inner_texts()


def play_a_turn(board, goal):
    tried, attacks = set(), 0
    for advances in (True, False):
        while left := [enemy for enemy in enemies(board) if enemy not in tried]:
            tried.add(left[0])
            attacks += assault(board, left[0])
        if advances:
            advance(board, goal)
    board.end("turn")
    return attacks


def test_a_newcomer_fights_a_full_battle_on_a_phone(browser, console):
    console("new", console.file("small.toml", SMALL))
    console("seat", "Sample Ann", "--dsu", "Wiking")
    console("settings", "battles=hex", "battle_size=full")
    console("advance")
    console.orders(ATTACK + DEFEND)
    console("advance")
    console("field", "C2", "--set", "turns=2")
    goal = next(iter(console.json("hex", "--battle", "C2", "status")["owners"]))
    with serving(console.home):
        ann = browser.open(console.json("links")["seats"]["Wiking"], width=390)
        follow(ann, "Fight it on the map")
        board = Map(ann)
        board.shows("You attack.")
        board.follow("Next battalion")
        board.tap(board.marked("reach")[0])
        board.shows("sets up in")
        board.end("set-up")
        browser.audit(ann)
        attacks = play_a_turn(board, goal)
        follow(ann, "Watch the")
        sees(ann, "Replay: Hour 1 of 2, Soviet turn")
        follow(ann, "Back to the game")
        attacks += play_a_turn(board, goal)
        board.shows("The game is over")
    assert attacks > 0
    assert console.json("battle")["battles"]["C2"]["losses"]["soviet"]["infantry"] > 0
