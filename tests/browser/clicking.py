"""What a player does with the mouse."""

import re

from playwright.sync_api import expect

ON_SCREEN = """at => {
  const hexes = JSON.parse(document.querySelector(".hex-map").dataset.hexes);
  const [, east, south] = hexes.find(hex => hex[0] === at);
  const layer = document.querySelector(".pieces"), box = layer.getBoundingClientRect();
  const scale = box.width / layer.viewBox.baseVal.width;
  return { x: box.x + east * scale, y: box.y + south * scale };
}"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def sees(page, text):
    expect(page.locator("main")).to_contain_text(text)


class Map:
    """The hex page. Each action waits until its answer has been drawn."""

    def __init__(self, page):
        self.page = page
        self.panel = page.locator("#panel")

    def tap(self, at):
        """Drags the map until the hex is in sight, and clicks it."""
        outer = self.page.locator(".hex-map").bounding_box()
        x, y = outer["x"] + outer["width"] / 2, outer["y"] + outer["height"] / 2
        for _ in range(40):
            middle = self.page.evaluate(ON_SCREEN, at)
            across, down = middle["x"] - x, middle["y"] - y
            if abs(across) < outer["width"] / 2 - 60 and abs(down) < outer["height"] / 2 - 15:
                break
            self.page.mouse.move(x, y)
            self.page.mouse.down()
            self.page.mouse.move(x - max(-x, min(x, across)), y - max(-y, min(y, down)))
            self.page.mouse.up()
        self._answered(lambda: self.page.mouse.click(x + across, y + down))

    def press(self, name):
        self._answered(self.panel.get_by_role("button", name=name).first.click)

    def follow(self, name, exact=False):
        self._answered(self.panel.get_by_role("link", name=name, exact=exact).first.click)

    def offer(self, title, label):
        group = self.panel.locator(".offers", has=self.page.get_by_text(title, exact=True))
        self._answered(group.get_by_role("button", name=label).first.click)

    def pick(self, at, name):
        """One piece of those in a hex or a holding box."""
        if self.panel.locator("[data-escape]").count():
            self.follow("close")
        self.follow(re.compile(f"^{at}")) if at.isalpha() else self.tap(at)
        self.unfold("Also here")
        if self.panel.get_by_role("link", name=f"Pick {name}", exact=True).count():
            self.follow(f"Pick {name}")
        expect(self.panel.locator(".picked").first).to_contain_text(name)

    def unfold(self, title):
        for fold in self.panel.locator("details:not([open]) > summary", has_text=title).all():
            fold.click()

    def aim(self, title, at):
        self.follow(re.compile(f"^{title}…"))
        self.tap(at)

    def end(self, phase):
        """And says yes, if the page asks first."""
        self.press(f"End the {phase}")
        if self.panel.get_by_role("button", name="Yes, end the").count():
            self.press("Yes, end the")

    def shows(self, text):
        """Without a reload, so a page that is waiting has time to update itself."""
        expect(self.panel).to_contain_text(text, timeout=30_000)

    def marked(self, kind):
        return self.page.locator(f".tint.{kind}").evaluate_all("all => all.map(t => t.dataset.at)")

    def _answered(self, act):
        with self.page.expect_response(lambda response: response.request.resource_type == "fetch"):
            act()
        expect(self.panel).to_have_attribute("aria-busy", "false")
        expect(self.panel.locator(".alert.bad")).to_have_count(0)
