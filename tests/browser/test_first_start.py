import os
import subprocess
import sys

from tests.browser.clicking import follow, press, sees
from tests.mail_servers import GM_ADDRESS, PASSWORD

# It stands for the GM's browser, and prints the link that it is given.
PRINTER = f"{sys.executable} -c print(__import__('sys').argv[1]) %s".replace("'", r"\'")


def test_from_an_empty_folder_to_an_invited_player(browser, console, provider):
    command = [sys.executable, "-m", "gm_console", "--home", console.home, "open", "--port", "0"]
    env = os.environ | {"BROWSER": PRINTER}
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=env) as server:
        try:
            link = next(line for line in server.stdout if line.startswith("http"))
            follow_the_guide(browser, browser.open(link.strip()), provider)
        finally:
            server.terminate()
    (invitation,) = provider.smtp.to("ann@example.org")
    assert "you have a seat" in invitation["Subject"] and "http" not in invitation.get_content()
    assert len(console.json("games")["games"]) == 1


def follow_the_guide(browser, page, provider):
    browser.audit(page)
    page.get_by_label("Campaign", exact=False).first.select_option("crusader-1941")
    page.get_by_role("button", name="Go on").dblclick()
    page.get_by_label("Mail address").fill(GM_ADDRESS)
    page.get_by_label("Password or app password").fill(PASSWORD)
    page.get_by_text("My provider is not listed").click()
    for name in ("smtp_host", "smtp_port", "imap_host", "imap_port"):
        page.locator(f"[name='set:{name}']").fill(str(provider.settings()[name]))
    browser.audit(page)
    with page.expect_navigation(timeout=90_000):
        press(page, "Connect and test")
    sees(page, "arrived, and Konrad found it")
    division = page.get_by_role("group", name="7th Armoured Division")
    division.get_by_label("Name").fill("Ann Sample")
    division.get_by_label("Mail").fill("ann@example.org")
    page.get_by_role("button", name="Seat and invite them").last.dblclick()
    sees(page, "Mail is on its way to 1 player")
    for _ in range(60):
        if not page.get_by_text("See whether the invitations have gone").count():
            break
        page.wait_for_timeout(1000)
        follow(page, "See whether the invitations have gone")
    sees(page, "7th Armoured Division invited")
    browser.audit(page)
    follow(page, "Go to Today")
    follow(page, "Clock")
    follow(page, "the doctor")
    with page.expect_navigation(timeout=90_000):
        press(page, "Check everything")
    sees(page, "arrived, and Konrad found it")
    browser.audit(page)
