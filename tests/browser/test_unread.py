from tests.browser.clicking import press, sees
from tests.console import ATTACK, SMALL
from tests.served import serving


def test_a_question_is_confirmed_on_a_phone_and_the_gm_reads_the_rest(browser, console):
    console("new", console.file("small.toml", SMALL))
    console("seat", "Sample Ann", "--dsu", "Wiking")
    console("advance", "--roll", "weather=1")
    with serving(console.home):
        links = console.json("links")
        ann = browser.open(links["seats"]["Wiking"], width=390)
        ann.get_by_role("link", name="paste text").click()
        text = f"Hi Bob\n{ATTACK}Night attack if it snows.\n\nMines on the west road, please"
        ann.locator("textarea[name=text]").fill(text)
        ann.get_by_role("button", name="Send", exact=True).click()
        sees(ann, "to be confirmed")
        browser.audit(ann)
        gm = browser.open(links["gm"])
        sees(gm, "does not count until it is confirmed")
        ann.get_by_role("link", name="See the best reading").click()
        sees(ann, "These orders do not count yet")
        browser.audit(ann)
        press(ann, "Confirm these orders")
        sees(ann, "Pz5 MOB C2, Germania MOB C2, Westland RES")
        gm.reload()
        sees(gm, "Mines on the west road, please")
        browser.audit(gm)
        gm.get_by_role("button", name="I have read it").click()
        sees(gm, "ticked as read")
    browser.errors = [error for error in browser.errors if "status of 422" not in error]
