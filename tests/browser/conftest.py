import os
import shutil
from contextlib import ExitStack

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

from tests.browser.clicking import Map
from tests.console import Console
from tests.served import serving

_NAMES = ("chromium", "chromium-browser", "google-chrome")


class Browser:
    """Opens links, each in a browser profile of its own, and watches every page for faults."""

    def __init__(self, chromium):
        self._chromium = chromium
        self.errors = []

    def open(self, link, width=1280):
        phone = width < 500
        profile = self._chromium.new_context(
            viewport={"width": width, "height": 800}, has_touch=phone
        )
        page = profile.new_page()
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.goto(link)
        return page

    def audit(self, page):
        """No serious accessibility fault, and nothing wider than the screen."""
        found = Axe().run(page, options={"resultTypes": ["violations"], "preload": False}).response
        serious = [v for v in found["violations"] if v["impact"] in ("serious", "critical")]
        assert [(v["id"], v["nodes"][0]["html"]) for v in serious] == [], page.url
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url


def chromium_program():
    return os.environ.get("KONRAD_CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)


@pytest.fixture
def browser():
    if not (program := chromium_program()):
        pytest.skip("BROWSER TESTS NOT RUN: install Chromium, or name it in KONRAD_CHROMIUM")
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        watched = Browser(playwright.chromium.launch(executable_path=program, args=quiet))
        yield watched
    assert watched.errors == []


@pytest.fixture
def console(tmp_path):
    return Console(tmp_path)


@pytest.fixture
def table(browser, console):
    """Makes a game, and gives the Axis and the Allied player's maps."""
    with ExitStack() as server:

        def lay(title, *options, widths=(1280, 1280)):
            console("hex", "new", title, "--seed", "browser", *options)
            console("hex", "seat", "Sample Ann", "--side", "axis")
            console("hex", "seat", "Sample Bo", "--side", "allied")
            server.enter_context(serving(console.home))
            links = console.json("links")["seats"]
            sides = zip(("axis", "allied"), widths, strict=True)
            return [Map(browser.open(links[side], width)) for side, width in sides]

        yield lay
