"""Each title, played by clicking."""

from contextlib import ExitStack

import pytest

from tests.browser.clicking import Map, follow, sees
from tests.served import serving


@pytest.fixture
def table(browser, console):
    """Makes a game, and gives the Axis and the Allied player's maps."""
    with ExitStack() as server:

        def lay(title, *options):
            console("hex", "new", title, "--seed", "browser", *options)
            console("hex", "seat", "Sample Ann", "--side", "axis")
            console("hex", "seat", "Sample Bo", "--side", "allied")
            server.enter_context(serving(console.home))
            links = console.json("links")["seats"]
            return Map(browser.open(links["axis"])), Map(browser.open(links["allied"]))

        yield lay


def pass_the_set_up(axis, allied):
    allied.end("set-up")
    axis.page.reload()
    axis.end("set-up")


def test_the_invasion_of_holland_and_the_reaction(browser, console, table):
    axis, allied = table("fortress-holland")
    pass_the_set_up(axis, allied)
    axis.end("initial")
    axis.pick("0815", "1st Cavalry")
    assert "0716" in axis.marked("reach")
    axis.tap("0716")
    axis.shows("moves from 0815 to 0716")
    axis.press("Take back")
    assert console.json("hex", "status")["units"]["de1cav"]["hex"] == "0815"
    axis.follow("Axis supply")
    assert "0815" in axis.marked("supplied")
    axis.follow("Axis supply")
    axis.end("movement")
    axis.end("air")
    axis.tap("1121")
    axis.shows("Defender eliminated")
    browser.audit(axis.page)
    axis.press("Attack at")
    axis.shows("a roll of")
    axis.end("combat")

    follow(allied.page, "Replay")
    sees(allied.page, "Invasion turn")
    follow(allied.page, "Map")
    allied.shows("Allied reaction")
    allied.pick("0623", "Dutch 1st Division")
    allied.tap(next(at for at in allied.marked("reach") if at == "0723"))
    allied.end("movement")
    status = console.json("hex", "status")
    assert (status["turn"]["date"], status["units"]["nl1"]["hex"]) == ("May I 40", "0723")


def test_the_surprise_turn_with_a_landing_and_a_drop(browser, console, table):
    axis, allied = table("weseruebung", "--option", "historical-start")
    pass_the_set_up(axis, allied)
    axis.pick("13A:1322", "307th Regiment")
    axis.aim("Plan a landing", "10A:4309")
    allied.page.reload()
    assert "to land at" not in allied.page.content() and "is planned" not in allied.page.content()
    axis.end("initial")
    axis.pick("13A:1322", "307th Regiment")
    axis.offer("Land", "Fredrikstad")
    axis.shows("Fredrikstad (10A:4309) falls to the Axis")
    axis.end("movement")
    axis.pick("13A:1322", "1st Parachute Battalion")
    axis.aim("Drop 1st Parachute Battalion", "10A:5116")
    axis.end("air")
    axis.end("combat")
    units = console.json("hex", "status")["units"]
    assert (units["r307"]["hex"], units["para1"]["hex"]) == ("10A:4309", "10A:5116")
    allied.page.reload()
    allied.shows("Send the Norwegian government by rail")


def test_an_arctic_landing_and_its_secrets(browser, console, table):
    axis, allied = table("arctic-thunderbolt", "--option", "limited-intelligence")
    allied.pick("Britain", "Norwegian Brigade")
    allied.aim("Plan a landing", "6B:0819")
    allied.end("set-up")
    axis.page.reload()
    axis.aim(r"Lay mines \(6 left\)", "6B:0724")
    axis.follow("Britain")
    known = axis.page.content()
    assert "minefield" in axis.page.locator(".pieces").inner_html()
    assert not any(word in known for word in ("Norwegian Brigade", "Convoy 4", "to land at"))
    axis.end("set-up")
    allied.page.reload()
    allied.tap("6B:0724")
    assert (
        "mine"
        not in allied.page.locator(".pieces").inner_html() + allied.panel.inner_text().lower()
    )
    allied.end("set-up")
    axis.page.reload()
    axis.end("turn")

    allied.page.reload()
    allied.end("initial")
    for ship in ("Convoy 4", "Landing Craft 1"):
        allied.pick("Britain", ship)
        allied.aim("Sail", "6B:0818")
    allied.pick("6B:0818", "Norwegian Brigade")
    allied.offer("Land", "Vardø")
    allied.shows("Vardø (6B:0819) falls to the Allies")
    browser.audit(allied.page)
    axis.page.reload()
    axis.tap("6B:0819")
    axis.shows("Norwegian Brigade")
    assert "British 78th" not in axis.page.content()


def test_a_drop_on_enemy_units(console, table):
    _, allied = table("training", "--option", "airborne-capture")
    for _ in range(2):
        console("hex", "advance")
    console("hex", "orders", "-", "--side", "axis", text="instruct interception: never")
    allied.page.reload()
    allied.end("initial")
    allied.end("movement")
    allied.pick("0510", "7th Parachute")
    allied.aim("Drop 7th Parachute Brigade", "0507")
    allied.end("air")
    allied.shows("Down among the enemy")
    allied.tap("0507")
    allied.shows("holding the hex")
    allied.press("Attack at")
    allied.shows("a roll of")
