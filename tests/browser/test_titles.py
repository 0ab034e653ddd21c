"""Each title, played by clicking."""

from tests.browser.clicking import follow, sees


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
