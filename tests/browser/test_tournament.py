from tests.browser.clicking import follow, press, sees
from tests.served import serving


def test_the_organiser_runs_a_round(browser, console):
    console("new", "konrad-1945")
    with serving(console.home):
        page = browser.open(console.json("links")["organiser"])
        follow(page, "Tournaments")
        page.get_by_label("A new one's name").fill("Sample Cup")
        press(page, "Make the tournament")
        for name in ("Sample Ann", "Sample Bo", "Sample Cy"):
            page.get_by_label("Name", exact=True).fill(name)
            press(page, "Enter")
        press(page, "Add the game")
        page.get_by_label("Title").select_option("fortress-holland")
        press(page, "Pair the round")
        press(page, "Start the round")
        page.get_by_text("Decide a game").click()
        page.locator("select[name=game]").first.select_option(index=1)
        page.locator("select[name=decision]").select_option("allied forfeits")
        page.get_by_label("Reason for the decision").fill("No orders came")
        press(page, "End the game so")
        press(page, "Yes, end the game")
        sees(page, "25 : 0")
        browser.audit(page)
        public = browser.open(page.get_by_role("link", name="/t/sample-cup").inner_text(), 360)
        sees(public, "Axis victory by forfeit")
        browser.audit(public)
