from playwright.sync_api import expect

from tests.browser.clicking import press, sees
from tests.browser.test_two_days import tap_orders
from tests.console import SMALL
from tests.served import serving


def test_a_strategic_move_is_plotted_on_the_map_of_a_phone(browser, console):
    design = SMALL.replace('sector = "B2"', 'sector = "A2"').replace(", fatigue = 2", "")
    console("new", console.file("small.toml", design))
    console("seat", "Sample Ann", "--dsu", "Wiking")
    console("advance")
    with serving(console.home):
        ann = browser.open(console.json("links")["seats"]["Wiking"], width=390)
        route = ann.locator("p.route")
        tap_orders(ann, Pz5="MOB", Germania="MOB", Westland="RES")
        press(ann, "Plot it on the map")
        press(ann, "First B2")
        ann.locator('form [data-sector="C1"]').tap()
        expect(route).to_have_text("A2 → B2 → B1 → C1 Dunaalmás")
        ann.locator('form [data-sector="B1"]').tap()
        sees(ann, "Ready to send: Pz5 MOB B2 B1, Germania MOB B2 B1, Westland RES; strategic move")
        browser.audit(ann)
        press(ann, "Send orders")
        expect(route).to_have_text("A2 → B2 → B1")
        press(ann, "No strategic move")
        ann.locator('form [data-sector="A1"]').tap()
        sees(ann, "Ready to send: Pz5 MOB A1, Germania MOB A1, Westland RES.")
        ann.locator("label", has_text="Stay").click()
        sees(ann, "No sector is chosen for Pz5 and Germania to move to")
        ann.locator(".forecast").get_by_role("link", name="K3.3").click()
        expect(ann.locator('[id="K3.3"]')).to_be_in_viewport()
