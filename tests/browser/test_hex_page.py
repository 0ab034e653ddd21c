"""The hex page on a phone, and on a bad connection."""

from playwright.sync_api import expect

from tests.browser.clicking import press


def test_a_lost_connection_says_whether_the_order_was_taken(browser, console, table):
    _, allied = table("training")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    for lose, told, awaited in (
        (lambda route: route.abort(), "Your order was not taken", "allied"),
        (lose_the_answer, "Your order was taken", "axis"),
    ):
        allied.page.route("**/hex/order*", lose, times=1)
        press(allied.page, "End the set-up phase")
        allied.shows(told)
        assert console.json("hex", "status")["awaited"] == awaited
    browser.errors[:] = [error for error in browser.errors if "ERR_FAILED" not in error]


def test_a_question_and_the_verdict_stay_in_view_on_a_phone(browser, console, table):
    axis, allied = table("training", widths=(390, 390))
    console("hex", "advance")
    console("hex", "advance")
    console("hex", "orders", "-", "--side", "allied", text="instruct advance: ask")
    allied.page.reload()
    for phase in ("initial", "movement", "air"):
        allied.end(phase)
    allied.tap("0507")
    allied.shows("How it is worked out")
    expect(allied.panel.get_by_role("button", name="Attack at")).to_be_in_viewport()
    allied.press("Attack at")
    allied.shows("Answer")
    allied.page.get_by_text("The map's legend").scroll_into_view_if_needed()
    expect(allied.panel.get_by_role("button", name="Answer")).to_be_in_viewport()
    expect(allied.panel.locator(".news li").first).to_be_in_viewport()
    browser.audit(allied.page)

    while not (verdict := console.json("hex", "status")["verdict"]):
        console("hex", "advance")
    axis.shows("The game is over")
    axis.page.locator("summary", has_text="Terrain costs").click()
    axis.page.get_by_text("The map's legend").scroll_into_view_if_needed()
    expect(axis.panel.get_by_role("heading", name=verdict["level"])).to_be_in_viewport()


def test_a_cited_rule_opens_in_the_rule_book(browser, console, table):
    axis, _ = table("fortress-holland", widths=(390, 390))
    console("hex", "advance")
    console("hex", "advance")
    axis.page.reload()
    link = axis.panel.locator(".to-rule:visible").first
    rule = link.get_attribute("href").partition("#")[2]
    link.click()
    expect(axis.page.locator(f'[id="{rule}"]').locator("..")).to_be_in_viewport()
    browser.audit(axis.page)
