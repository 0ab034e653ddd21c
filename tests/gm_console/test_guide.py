"""The guide and its commands. No test names a real provider's address to anything that connects."""

import pytest

from gm_console.clock import round_trip
from gm_console.clock.delivery import deliver
from gm_console.desk import clock_settings
from gm_console.desk.core import mail_providers
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.links import note_address, public_address
from gm_console.desk.core.mail_providers import Provider, password_advice, provider_of
from tests.console import SMALL
from tests.mail_servers import GM_ADDRESS, HOST, PASSWORD, WIDE_PASSWORD, as_arguments, free_port
from tests.tabs import Tab


@pytest.fixture
def known(provider, monkeypatch):
    """The only usable provider that Konrad knows is the tests' own."""
    ports = provider.smtp.port, provider.imap.ssl_port
    own = Provider("Sample", r"example\.org", "Sample needs nothing", HOST, HOST, *ports)
    monkeypatch.setattr(mail_providers, "PROVIDERS", (own, mail_providers.OUTLOOK))
    return provider


def options_of(site):
    return clock_settings.options(site.home, Actor("gm", "small"))


@pytest.mark.parametrize(
    ("domain", "name"),
    [
        ("GMail.com", "Gmail"),
        ("hotmail.co.uk", "Outlook.com"),
        ("yahoo.com.au", "Yahoo"),
        ("gmx.at", "GMX.net"),
        ("yahoo.co.jp", None),
        ("live.example.org", None),
        ("gmail.com.example.org", None),
    ],
)
def test_a_provider_is_known_by_its_domain(domain, name):
    assert getattr(provider_of(domain), "name", None) == name


def test_a_refused_password_gets_its_providers_advice():
    for each in (each for each in mail_providers.PROVIDERS if each.smtp_host):
        assert password_advice(each.smtp_host) == password_advice(each.imap_host) == each.advice
    assert password_advice("smtp.office365.com") == mail_providers.OUTLOOK.advice


def test_the_host_begins_a_campaign_and_is_led_on_as_its_gm(site):
    tab = Tab(site("host"), "guide")
    assert tab.field("campaign") == "own:small"
    assert tab.press("Go on").response.request.path == "/c/small/gm/guide"
    for slug in ("small-2", "small-3"):
        mailbox = Tab(site("host"), "guide").press("Go on", file=("small.toml", SMALL))
        assert mailbox.response.request.path == f"/c/{slug}/gm/guide"
    assert "The file has a seed" in mailbox.text
    assert "Gmail needs an app password" in mailbox.text
    assert "Outlook.com and Hotmail take no password" in mailbox.text


def test_an_address_must_lead_here_and_is_not_forgotten_unasked(site):
    host, nowhere = site("host"), f"http://{HOST}:{free_port()}"
    tab = Tab(host, "guide").press("Go on", campaign="crusader-1941", way="server", address=nowhere)
    assert "could not be reached" in tab.text and tab.field("way") == "server"
    assert "by mail has no address" in tab.press("Go on", way="mail").text
    assert public_address(site.home) == "" and "crusader" not in site.console("games")
    note_address(site.home, public=nowhere)
    question = Tab(host, "guide").press("Go on", way="mail")
    assert question.asks and public_address(site.home) == nowhere
    question.agree()
    assert public_address(site.home) == ""


def test_a_mailbox_is_saved_only_once_both_servers_take_its_password(site, known):
    tab = Tab(site("gm"), "guide")
    for address, password, why in (
        ("gm@outlook.com", PASSWORD, "That was not accepted. Outlook.com and Hotmail take no"),
        ("gm@example.net", PASSWORD, "does not know the mail servers of example.net"),
        (GM_ADDRESS, "wrong", "refused the user name or the password"),
    ):
        tab = tab.press("Connect and test", address=address, imap_password=password)
        assert why in tab.text and not options_of(site).smtp_host
    tab = tab.press("Connect and test", address="gm@example.net", imap_password=WIDE_PASSWORD)
    tab = tab.press("Connect and test", provider="Sample")
    assert "arrived, and Konrad found it" in tab.text and "Seat and invite them" in tab.text
    saved = options_of(site)
    assert (saved.imap_password, saved.smtp_user) == (WIDE_PASSWORD, "gm@example.net")
    assert saved.gm_email == saved.mail_from == "gm@example.net"


def test_a_test_that_does_not_come_back_is_no_proof(site, known, monkeypatch):
    monkeypatch.setattr(round_trip, "WAIT_SECONDS", 0)
    known.imap.put(GM_ADDRESS, b"Subject: A test by Konrad, number 1\r\n\r\nAn old one")
    known.smtp.on_mail = lambda *_: None
    said = site.console("connect", GM_ADDRESS, text=f"{PASSWORD}\n")
    assert "had not arrived" in said and options_of(site).imap_host == HOST

    def file_as_spam(_, content):
        known.imap.put("spam", content)
        known.imap.maildir("spam").rename(known.imap.maildir(GM_ADDRESS) / ".Junk")

    known.smtp.on_mail = file_as_spam
    assert "landed in “Junk”" in site.console("connect", GM_ADDRESS, text=PASSWORD)


def test_the_command_takes_any_providers_servers(mustered, provider):
    servers = {k: v for k, v in provider.settings().items() if k.endswith(("host", "port"))}
    assert "Only one server" in mustered.refused(
        "connect", GM_ADDRESS, f"smtp_host={HOST}", text="x"
    )
    assert "found it" in mustered("connect", GM_ADDRESS, *as_arguments(servers), text=PASSWORD)
    assert "found it" in mustered("connect", GM_ADDRESS, text=WIDE_PASSWORD)


def test_each_player_is_invited_once_and_again_at_a_corrected_address(site, postbox):
    site.console("settings", *as_arguments(postbox.settings()))
    postbox.refused["typo@example.org"] = "550 No such user"
    gm = site("gm")

    def invite(**typed):
        postbox.mails.clear()
        tab = Tab(gm, "guide").press("Seat and invite them", typed)
        deliver(site.home)
        return tab.text, sorted(mail["To"].partition("@")[0] for mail in postbox.mails)

    told, mailed = invite(**{"name:Pape": "Cy", "email:Pape": "typo@example.org"})
    assert mailed == ["ann", "bo"] and "not invited: Di" in told
    assert "No such user" in gm.text("guide")
    assert invite(**{"email:Pape": "cy@example.org", "email:Wiking": "a@example.org"})[1] == [
        "a",
        "cy",
    ]
    assert "When play begins" in postbox.mails[0].get_content()
    told, mailed = invite()
    assert mailed == [] and "Nobody is left to invite" in told
    assert "To empty a seat" in invite(**{"name:Pape": ""})[0]


def test_the_command_seats_and_invites_from_a_table(mustered, postbox):
    assert "nobody was invited" in mustered("invite")
    mustered("settings", *as_arguments(postbox.settings()))
    table = mustered.file("players.csv", "Player,DSU,Email\nCy,Pape,cy@example.org\n")
    assert "Sent: 2 messages" in mustered("invite", table)
    assert "Sent: 0 messages" in mustered("invite", table)
