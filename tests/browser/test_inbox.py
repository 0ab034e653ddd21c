"""The running console reads the mailbox by itself, and the GM sees to what waits."""

from datetime import UTC, datetime

from playwright.sync_api import expect

from gm_console.store.home import utc_now
from tests.by_mail import Club, address, text_of
from tests.console import ATTACK, DEFEND, SMALL
from tests.mail_servers import free_port
from tests.served import serving


def test_the_gm_takes_a_mail_from_another_address(browser, console, provider, monkeypatch):
    monkeypatch.setattr(Club, "now", lambda _: utc_now())
    club = Club(console, provider, monkeypatch)
    club.time = datetime.now(UTC)
    console("new", console.file("small.toml", SMALL))
    for name, seat in (("Ann", "--dsu=Wiking"), ("Bo", "--side=axis"), ("Di", "--dsu=Guards")):
        console("seat", name, seat, "--email", address(name))
    console("advance")
    club.connect()
    console("invite")
    club.reply("Ann", ATTACK, From="ann@work.example.org")
    club.reply("Di", DEFEND)
    club.bounce(club.last("Bo"))
    with serving(console.home, free_port()):
        page = browser.open(console.json("links")["gm"], 390)
        while "bounces" not in page.content() and (utc_now() - club.time).total_seconds() < 120:
            page.wait_for_timeout(500)
            page.reload()
        page.get_by_role("link", name="Open the inbox").first.click()
        expect(page.get_by_text("The orders of Guards are in")).to_be_visible()
        browser.audit(page)
        page.get_by_role("button", name="Take it as Ann's").click()
        page.get_by_role("button", name="Yes, take the mail").click()
        expect(page.get_by_text("No mail waits for you")).to_be_visible()
    console("mail")
    assert "Pz5 MOB C2" in text_of(club.last("Ann")) and "are in" in text_of(club.last("Di"))
