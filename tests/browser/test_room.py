"""The room, news, the briefing, the rule book, a report and its copy, as each role."""

from playwright.sync_api import expect

from tests.console import ATTACK, DEFEND, SMALL
from tests.pictures import picture
from tests.served import serving

SHOT = {"name": "screen.png", "mimeType": "image/png", "buffer": picture("teal", (1600, 900))}


def go(page, *names):
    for name in names:
        page.get_by_role("link", name=name, exact=True).first.click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def shows_its_picture(page):
    image = page.locator(".pictures img").first
    image.scroll_into_view_if_needed()
    expect(image).not_to_have_js_property("naturalWidth", 0)


def test_everyone_talks_reads_and_copies(browser, console):
    console("new", console.file("small.toml", SMALL))
    for name, seat in (("Ann", "--dsu=Wiking"), ("Bo", "--side=axis"), ("Di", "--dsu=Guards")):
        console("seat", f"Sample {name}", seat)
    console("advance")
    console.orders(ATTACK + DEFEND)
    console("advance")
    console("advance", "--force")
    with serving(console.home):
        links = console.json("links")
        ann, di = (browser.open(links["seats"][seat], 360) for seat in ("Wiking", "Guards"))
        bo, gm, public = map(browser.open, (links["seats"]["axis"], links["gm"], links["public"]))
        talk(browser, ann, bo, di, gm)
        tell_news(browser, gm, ann, di, public)
        read_the_rules(browser, gm, ann, public)
        report(browser, ann, bo, di, gm)
        console("end", "--why", "A sample")
        go(public, "News", "After-action reports", "Into Tata")
        shows_its_picture(public)
        go(public, "Day by day", "Copy for a forum")
        expect(public.get_by_label("Markdown")).to_contain_text("# Bridge at Tát: Bulletin")
        shows_its_picture(public)


def talk(browser, ann, bo, di, gm):
    go(ann, "Room")
    ann.get_by_label("Say something").fill("Shall I try **C2** again?")
    ann.get_by_label("Pictures").set_input_files(SHOT)
    ann.get_by_role("button", name="Post it").dblclick()
    expect(ann.locator("article")).to_have_count(1)
    shows_its_picture(ann)
    browser.audit(ann)
    ann.get_by_label("Say something").fill("Half written")
    ann.locator("article").get_by_role("link", name="C2").click()
    expect(ann.locator("[data-sector=C2]:target")).to_be_in_viewport()
    expect(ann.get_by_label("Say something")).to_have_value("Half written")
    for page, menu in ((bo, "Room"), (gm, "Rooms")):
        go(page, menu)
        page.get_by_label("Say something").fill("Yes.")
        press(page, "Post it")
    go(ann, "Today")
    expect(ann.locator(".latest")).to_contain_text("Axis room 2 new")
    expect(gm.locator("article strong").first).to_have_text("The GM")
    gm.locator("article header a").nth(1).click()
    press(gm, "Remove it")
    press(gm, "Yes, remove the post")
    expect(gm.locator("article")).to_have_count(2)
    go(di, "Room")
    expect(di.get_by_text("Nobody has written here yet.")).to_be_visible()


def tell_news(browser, gm, ann, di, public):
    go(gm, "News")
    for text, to in (("No deadline at Easter.", "*"), ("Tanks near B2.", "soviet")):
        gm.get_by_label("The news").fill(text)
        gm.get_by_label("Who reads it").select_option(to)
        press(gm, "Post the news")
    browser.audit(gm)
    for page, front, news in (
        (ann, "Today", "Easter"),
        (di, "Today", "Tanks near B2"),
        (public, "The front", "Easter"),
    ):
        go(page, front)
        expect(page.locator(".latest")).to_contain_text(news)
    browser.audit(di)


def read_the_rules(browser, gm, ann, public):
    go(gm, "Briefing")
    gm.get_by_text("Readers: The Axis side alone").click()
    gm.locator("details[open] textarea").fill("Reach the river.")
    press(gm, "Add them")
    for page, count in ((ann, 1), (public, 0)):
        go(page, "Briefing")
        expect(page.get_by_text("Reach the river.")).to_have_count(count)
        browser.audit(page)
        go(page, "K3.8")
        expect(page.locator(":target")).to_contain_text("gets standing orders")
        expect(page.locator(":target")).to_be_in_viewport()
        browser.audit(page)


def report(browser, ann, bo, di, gm):
    go(ann, "Reports", "← Day 4", "C2 Tata", "Write an after-action report")
    ann.get_by_label("Title").fill("Into Tata")
    ann.get_by_label("What happened").fill("We came from *B2*.")
    ann.get_by_label("Pictures").set_input_files(SHOT)
    browser.audit(ann)
    press(ann, "Post the report")
    go(bo, "Room", "Into Tata")
    expect(bo.locator(".lead")).to_contain_text("the battle for C2 Tata, day 4")
    browser.audit(bo)
    go(bo, "Copy for a forum")
    expect(bo.get_by_label("BBCode")).to_contain_text("We came from [i]B2[/i].")
    press(bo, "Copy")
    expect(bo.get_by_role("button", name="Copied")).to_be_visible()
    browser.audit(bo)
    for page, menu, count in ((di, "Room", 0), (gm, "Rooms", 1)):
        go(page, menu, "After-action reports")
        expect(page.locator("article")).to_have_count(count)


def test_a_wide_table_scrolls_on_a_phone_and_breaks_no_number(browser, console):
    console("new", console.file("small.toml", SMALL))
    console("seat", "Sample Ann", "--dsu=Wiking")
    console("room", "axis", "\n".join(f"|{cell}" * 12 + "|" for cell in ("Armour", "-", "144")))
    with serving(console.home):
        ann = browser.open(console.json("links")["seats"]["Wiking"], 360)
        go(ann, "Room")
        assert ann.locator(".words td").first.bounding_box()["height"] < 45
        browser.audit(ann)
