"""The settings of the mail server and the mailbox, and where their passwords may go."""

import re
from contextlib import closing
from datetime import UTC, datetime

import pytest

from gm_console.clock.failures import Failure
from gm_console.clock.imap import open_mailbox
from gm_console.desk import clock_settings
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.settings import Settings
from gm_console.desk.home import open_home
from tests.console import Console
from tests.mail_servers import GM_ADDRESS, HOST, WIDE_PASSWORD, as_arguments, free_port
from tests.web import words

SECRET = "sample-mailbox-secret"
ACCOUNT = {"mail_from": GM_ADDRESS, "smtp_host": "smtp.example.org", "smtp_user": "gm"}
ACCOUNT |= {"imap_host": "imap.example.org", "smtp_password": SECRET, "imap_password": SECRET}


def options_of(console):
    with closing(open_home(console.home)) as home:
        return clock_settings.options(home, Actor("gm"))


@pytest.mark.parametrize("security", ["ssl", "starttls"])
def test_the_mailbox_opens_with_any_password(provider, security):
    received = datetime(2027, 1, 8, 19, 59, tzinfo=UTC)
    provider.imap.put(GM_ADDRESS, b"Subject: Hello\r\n\r\nText\r\n", received)
    chosen = {"imap_security": security, "imap_port": getattr(provider.imap, f"{security}_port")}
    chosen |= {"imap_password": WIDE_PASSWORD} if security == "ssl" else {}
    with open_mailbox(Settings(**provider.settings() | chosen)) as mailbox:
        mailbox.select_folder("INBOX", readonly=True)
        (found,) = mailbox.fetch(mailbox.search(), ["INTERNALDATE"]).values()
    assert found[b"INTERNALDATE"] == received


def test_a_mailbox_that_does_not_open_says_why(provider, monkeypatch):
    def failure(**changes):
        options = Settings(**provider.settings() | changes)
        with pytest.raises(Failure) as caught, open_mailbox(options):
            pass
        return caught.value

    wrong, closed = failure(imap_password="wrong"), failure(imap_port=free_port())
    assert wrong.lasting and "“[AUTHENTICATIONFAILED] Authentication failed.”" in str(wrong)
    assert not closed.lasting and "could not be reached" in str(closed)
    assert "port and the kind of security" in str(failure(imap_port=provider.imap.starttls_port))
    monkeypatch.delenv("SSL_CERT_FILE")
    assert "does not trust" in str(failure())


def test_a_password_is_never_shown_and_does_not_follow_to_another_host(mustered):
    shown = mustered("settings", *as_arguments(ACCOUNT)) + mustered("log")
    assert SECRET not in shown and "imap.example.org" in shown
    told = mustered("settings", "imap_host=other.example.org", "smtp_host=SMTP.example.org")
    assert "other.example.org has no password" in told
    assert (options_of(mustered).imap_password, options_of(mustered).smtp_password) == ("", SECRET)
    assert "the name alone" in mustered.refused("settings", "imap_host=imaps://a.example.org:993")


@pytest.mark.parametrize(
    ("typed", "server", "port", "security"),
    [
        ({"smtp_port": "465", "smtp_security": "starttls"}, "smtp", 465, "ssl"),
        ({"smtp_security": "ssl"}, "smtp", 465, "ssl"),
        ({"smtp_port": "2525", "smtp_security": "none"}, "smtp", 2525, "none"),
        ({"imap_port": "143"}, "imap", 143, "starttls"),
        ({"imap_security": "none"}, "imap", 143, "none"),
    ],
)
def test_a_usual_port_and_its_security_go_together(typed, server, port, security):
    new = clock_settings.changed_options(Settings(), typed)
    assert (getattr(new, f"{server}_port"), getattr(new, f"{server}_security")) == (port, security)


def test_a_refused_form_keeps_its_passwords_out_of_the_page(site):
    gm = site("gm")
    form = {"_form": f"{gm.root}clock/settings-mail", "set:imap_host": "imap.example.org"}
    page = gm.post("clock/settings", form | {"set:gm_email": "nonsense"}, imap_password=SECRET)
    assert "is not a mail address" in words(page) and SECRET not in page.text
    gm.do("clock/settings", form | dict(re.findall(r'name="(_kept_\w+)" value="(.+?)"', page.text)))
    assert options_of(site.console).imap_password == SECRET
    assert SECRET not in gm.get("clock").text


def test_no_backup_holds_the_mailboxs_password_and_a_restore_says_so(opened, provider, tmp_path):
    # A step reads the mailbox, so this one must be the tests' own. It refuses the password.
    own = {"imap_host": HOST, "imap_port": provider.imap.ssl_port}
    opened("settings", *as_arguments(ACCOUNT | own))
    opened("advance", "--force", "--without-mail")
    opened("backup", tmp_path / "home.konrad")
    opened("backup", tmp_path / "over.konrad", "--hand-over")
    assert "no password" not in opened("restore", tmp_path / "home.konrad", "--replace")
    assert options_of(opened).imap_password == options_of(opened).smtp_password == SECRET
    backups = list(tmp_path.rglob("*.konrad"))
    assert len(backups) >= 4
    for number, path in enumerate(backups):
        elsewhere = Console(tmp_path / str(number))
        told = elsewhere("restore", path)
        assert options_of(elsewhere).imap_password == options_of(elsewhere).smtp_password == ""
        assert (f"{HOST} has no password" in told) == (path.name != "over.konrad")
