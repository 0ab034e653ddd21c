"""The GM repaints a battlefield with the mouse, and takes a template from trial to players."""

import zipfile

from reports.battlefield.ground import SIDE
from reports.battlefield.picture import MARGIN
from scenarios.battlefield.grid import centre
from tests.browser.clicking import follow, press, sees
from tests.console import ATTACK, DEFEND, SMALL
from tests.served import serving
from tests.two_divisions import to_battle


def point_at(page, at):
    figure = page.locator("[data-hexes] > svg")
    figure.scroll_into_view_if_needed()
    x, y = (MARGIN + along * SIDE / 40 for along in centre(at))
    place = "(svg, [x, y]) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()).toJSON()"
    found = figure.evaluate(place, [x, y])
    return found["x"], found["y"]


def test_repainting_and_a_template(browser, console):
    console("new", console.file("small.toml", SMALL))
    console("advance")
    console.orders(ATTACK + DEFEND)
    console("advance")
    with serving(console.home):
        gm = browser.open(console.json("links")["gm"])
        follow(gm, "Battlefields")
        browser.audit(gm)
        follow(gm, "C2 Tata")
        browser.audit(gm)
        gm.get_by_role("radio", name="Lake").check()
        gm.mouse.move(*point_at(gm, (6, 10)))
        gm.mouse.down()
        gm.mouse.move(*point_at(gm, (6, 13)), steps=8)
        gm.mouse.up()
        gm.mouse.click(*point_at(gm, (6, 11)))
        press(gm, "Paint")
        sees(gm, "3 hexes painted lake")
        rows = console.json("field", "C2")["hexes"][9:13]
        assert [row[5] == ["lake"] for row in rows] == [True, False, True, True]

        gm.get_by_role("radio", name="Objective 1").check()
        gm.mouse.click(*point_at(gm, (34, 9)))
        gm.mouse.click(*point_at(gm, (35, 9)))
        press(gm, "Paint")
        sees(gm, "an objective stands at 35,9")

        follow(gm, "Today's battle here")
        follow(gm, "Templates")
        browser.audit(gm)
        gm.get_by_label("The template").set_input_files(console.file("mine.jinja", "{{ turns }}"))
        with gm.expect_download() as trial:
            gm.get_by_role("button", name="Only try it").click()
        assert zipfile.ZipFile(trial.value.path()).read("trial-mine/mine.txt") == b"20"
        press(gm, "Add it")
        sees(gm, "The template mine is added")


def test_an_older_tab_takes_no_game_id_away(browser, console):
    to_battle(console)("template", "ids", "cs", "Truck=1")
    with serving(console.home):
        tabs = [browser.open(console.json("links")["gm"]) for _ in range(2)]
        for tab in tabs:
            follow(tab, "C2 Tata")
            follow(tab, "Game ids")
        browser.audit(tabs[0])
        for tab, equipment in zip(tabs, ("Panther G", "StuG III"), strict=True):
            tab.get_by_label(equipment).fill("P7")
            press(tab, "Save the ids")
            sees(tab, "Changed 1 id for cs")
    assert console("template", "ids").count("cs P7") == 2
