"""The GM simulates a design on the real server, whose threads start the processes."""

from tests.served import serving


def test_a_simulation_is_started_watched_and_read(browser, console):
    console("new", "crusader-1941")
    with serving(console.home):
        page = browser.open(console.json("links")["gm"], width=390)
        page.goto(page.url + "simulation")
        page.get_by_label("Runs").fill("40")
        page.get_by_role("button", name="Simulate").click()
        page.get_by_role("progressbar").wait_for()
        # Nothing is pressed: the page renews itself.
        page.get_by_role("link", name="Report (PDF)").wait_for(timeout=120_000)
        assert "40 runs, seed 1" in page.inner_text("main")
        assert page.locator(".map .sector").count() == 28
        browser.audit(page)
