import re

from playwright.sync_api import expect

from tests.browser.clicking import follow, press, sees
from tests.console import DEFEND, SMALL
from tests.served import serving


def tap_orders(page, **orders):
    for rsu, order in orders.items():
        page.get_by_role("group", name=rsu).get_by_label(order).check()


def report(page, outcome, loss, points):
    follow(page, "Today")
    follow(page, "Open the set-up and result form")
    page.get_by_label("For your side it was a").select_option(label=outcome)
    page.get_by_label(loss).fill(points)
    press(page, "Send the report")


def muster(browser, console):
    gm = browser.open(console.json("links")["gm"])
    follow(gm, "Seats")
    for seat, name in (("axis", "Sample Bo"), ("Wiking", "Sample Ann")):
        gm.get_by_label("Seat (a side is its OAC)").select_option(seat)
        gm.get_by_label("Name", exact=True).fill(name)
        press(gm, "Seat the player")
    di = browser.open(gm.get_by_label("The link of sign-up").input_value())
    browser.audit(di)
    di.get_by_label("Name").fill("Sample Di")
    press(di, "Sign up")
    gm.reload()
    gm.get_by_label("Offer the empty seat").select_option("Guards")
    press(gm, "Make the offer")
    di.reload()
    browser.audit(di)
    di.get_by_role("button", name="Accept").click()
    follow(di, "Open your seat")
    bo = browser.open(gm.get_by_label("The link of axis").input_value())
    ann = browser.open(gm.get_by_label("The link of Wiking").input_value(), width=360)
    bo.get_by_label("Phrase").fill("snow")
    press(bo, "Stir it in")
    follow(gm, "Today")
    follow(gm, "Preview, or roll by hand")
    gm.get_by_label("Rolls by hand").fill("weather=1")
    press(gm, "Preview with these rolls")
    browser.audit(gm)
    press(gm, "Go on as shown")
    return gm, bo, ann, di


def first_day(browser, gm, bo, ann, di):
    sees(gm, "The day waits for 2 commanders' orders")
    ann.reload()
    tap_orders(ann, Pz5="MOB", Germania="MOB", Westland="RES")
    ann.locator('form [data-sector="C2"]').tap()
    sees(ann, "Germania will be fatigued")
    browser.audit(ann)
    press(ann, "Send orders")
    sees(ann, "Revision 1")
    follow(di, "Forms")
    di.get_by_label("Orders as text").fill(DEFEND)
    press(di, "Send")
    sees(di, "Guards: accepted")
    bo.reload()
    bo.get_by_role("spinbutton", name="Wiking").fill("2")
    press(bo, "Assign the strikes")
    bo.get_by_label("Tiger503").select_option("Wiking")
    press(bo, "Assign the attachments")
    browser.audit(bo)
    gm.reload()
    browser.audit(gm)
    press(gm, "Close the orders and move")
    follow(gm, "C2 Tata")
    scenario = {"name": "tata.scn", "mimeType": "text/plain", "buffer": b"a scenario"}
    gm.get_by_label("The scenario file").set_input_files(scenario)
    press(gm, "Attach the file")
    report(ann, "minor victory", "Germania infantry lost", "12")
    sees(ann, "tata.scn")
    browser.audit(ann)
    report(di, "minor loss", "Gd217 infantry lost", "30")
    sees(di, "Both sides agree")
    follow(gm, "Today")
    press(gm, "Settle the battles")


def second_day(browser, gm, bo, ann, di):
    sees(gm, "Day 5: orders")
    follow(ann, "Today")
    sees(ann, "88/100")
    tap_orders(ann, Pz5="MOB", Germania="RES", Westland="DEF rear")
    ann.get_by_label("Attack D2").check()
    ann.get_by_label("Attack by night").check()
    press(ann, "Send orders")
    follow(di, "Today")
    tap_orders(di, Gd217="RES", Gd230="DEF forward")
    press(di, "Send orders")
    bo.reload()
    follow(bo, "Give orders for Pape")
    tap_orders(bo, Pz10="MOB", KG271="RES")
    bo.get_by_label("Attack C1").check()
    press(bo, "Send orders")
    gm.reload()
    press(gm, "Close the orders and move")
    sees(gm, "Day 5: night battles")
    report(ann, "major victory", "Pz5 armour lost", "1")
    report(di, "draw", "Gd230 infantry lost", "2")
    gm.reload()
    sees(gm, "reports differ")
    follow(gm, "D2")
    browser.audit(gm)
    gm.get_by_label("For the Axis attack").select_option("draw")
    gm.get_by_label("Reason").fill("The bridge was not held.")
    press(gm, "Enter the result")
    ann.reload()
    sees(ann, "The bridge was not held.")
    follow(gm, "Today")
    press(gm, "Settle the battles")
    sees(gm, "Day 6: orders")


def test_two_whole_days(browser, console):
    console(
        "new",
        console.file(
            "small.toml", SMALL.replace("[map]", '[sides.soviet]\nsupply = ["D2"]\n[map]')
        ),
    )
    with serving(console.home):
        pages = muster(browser, console)
        first_day(browser, *pages)
        second_day(browser, *pages)
        gm, _, ann, _ = pages
        assert console.points() == {"Sample Ann": 45, "Sample Di": 35, "Sample Bo": 0}
        follow(gm, "Reports")
        gm.get_by_role("slider").fill("4")
        expect(gm).to_have_url(re.compile("day=4"))
        sees(gm, "C2 Tata fell")
        links = console.json("links")
        for page in (gm, ann, browser.open(links["public"], 360), browser.open(links["organiser"])):
            browser.audit(page)
            for name in page.get_by_role("navigation").get_by_role("link").all_inner_texts():
                follow(page, name)
                browser.audit(page)
