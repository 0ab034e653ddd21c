from tests.browser.clicking import follow, press, sees
from tests.console import ATTACK, DEFEND, SMALL, Console
from tests.served import serving


def test_a_host_takes_in_two_games_and_the_organiser_pays_each_line_once(browser, console):
    old = Console(console.folder / "old")
    old("new", old.file("small.toml", SMALL))
    old("seat", "Sample Sam", "--dsu", "Wiking")
    old("advance", "--roll", "weather=1")
    old.orders(ATTACK + DEFEND)
    for command in (("advance",), ("result", "C2", "draw"), ("advance",)):
        old(*command)
    old("backup", file := old.folder / "small.konrad", "--hand-over")
    with serving(console.home):
        page = browser.open(console.json("links")["host"])
        for new_id in ("", "trial"):
            page.get_by_label("A .konrad file").set_input_files(file)
            page.get_by_label("A new id for its game").fill(new_id)
            press(page, "Send the file")
            browser.audit(page)
            page.get_by_role("button", name="Take it in").dblclick()
            sees(page, "It is restored")
            follow(page, "Backups")
        follow(page, "Games")
        press(page, "Archive: trial")
        page.get_by_role("button", name="Yes").click()
        sees(page, "Bring it back")
        browser.audit(page)
        page.set_viewport_size({"width": 390, "height": 800})
        browser.audit(page)

        page = browser.open(console.json("links")["organiser"])
        sees(page, "Nothing but the name joins them")
        page.get_by_role("button", name="Make an export").dblclick()
        sees(page, "No line is unpaid")
        browser.audit(page)
        press(page, "Two people: Sample Sam (trial)")
        press(page, "It was never paid: export 1")
        page.get_by_role("button", name="Yes").click()
        sees(page, "Unpaid: 2 lines for 2 players")
        page.set_viewport_size({"width": 390, "height": 800})
        browser.audit(page)
    assert len(console.json("ladder", "--exports")["exports"]) == 1
