"""The GM lines the grid up by dragging, and every role's map then has the picture under it."""

import pytest
from playwright.sync_api import expect

from tests.browser.clicking import follow, press, sees
from tests.console import SMALL
from tests.gm_console.test_map_picture import scan
from tests.served import serving

IS_LOADED = """async image => {
  const picture = Object.assign(new Image(), { src: image.getAttribute("href") });
  await picture.decode();
  return picture.naturalWidth > 0;
}"""


def drag(page, start, end):
    """Between two pixels of the picture, which is 500 wide."""
    box = page.locator(".line-up").bounding_box()
    start, end = (
        (box["x"] + x * box["width"] / 500, box["y"] + y * box["width"] / 500)
        for x, y in (start, end)
    )
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end)
    page.mouse.up()


def test_the_gm_lines_up_a_picture_and_everyone_sees_it(browser, console):
    console("new", console.file("small.toml", SMALL))
    console("roster", console.file("roster.csv", "Player,DSU\nAnn,Wiking\nBo,axis\n"))
    console("advance")
    with serving(console.home):
        links = console.json("links")
        gm = browser.open(links["gm"])
        follow(gm, "Put your own map under it")
        file = {"name": "scan.png", "mimeType": "image/png", "buffer": scan()}
        gm.get_by_label("The picture", exact=True).set_input_files(file)
        press(gm, "Put it under the map")
        expect(gm.locator(".line-up circle[r]")).to_have_count(2)
        drag(gm, (0, 0), (90, 40))
        drag(gm, (500, 250), (410, 160))
        drag(gm, (200, 90), (210, 100))
        labels = ("From the left", "From the top", "Sector width", "Sector height")
        figures = [float(gm.get_by_label(label).input_value()) for label in labels]
        assert figures == pytest.approx([100, 50, 80, 60], abs=1.5)
        press(gm, "Save the grid")
        sees(gm, f"a sector is {figures[2]:g} x {figures[3]:g}")
        browser.audit(gm)
        follow(gm, "Today")
        others = (*links["seats"].values(), links["public"])
        for page in (gm, *(browser.open(link, 390) for link in others)):
            maps = page.locator(".map svg")
            expect(maps.first).to_be_visible()
            assert all(each.locator("image").evaluate(IS_LOADED) for each in maps.all())
