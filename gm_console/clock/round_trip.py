"""Connecting a mailbox, and proving it: Konrad mails itself, and waits to find that mail."""

import time
from collections.abc import Iterator, Mapping
from datetime import datetime
from functools import partial

from imapclient import IMAPClient
from imapclient.imapclient import JUNK

from campaign.kernel.refusal import raise_any, refuse
from campaign.kernel.words import pick
from gm_console.clock.checks import Outcome, outcome_of, send_one
from gm_console.clock.failures import Failure
from gm_console.clock.imap import open_mailbox
from gm_console.clock.message import Mail
from gm_console.desk import clock_settings
from gm_console.desk.core import mail_providers
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.mail_account import PASSWORDS, SERVERS, account_of, settings_of
from gm_console.desk.core.outbox import new_token
from gm_console.desk.core.people import mail_faults
from gm_console.desk.core.settings import Settings
from gm_console.store.home import Home

WAIT_SECONDS = 30
# Only so many of the newest mails are searched, however many the mailbox holds.
_NEWEST = 50
_TEXT = "Konrad sent this to see that it can send your mail and read it. You may delete it."


def connect_mailbox(
    home: Home,
    actor: Actor,
    address: str,
    password: str,
    provider: str = "",
    servers: Mapping[str, str] = {},
) -> list[Outcome]:
    """Nothing is saved unless both servers take the password. `servers` holds settings that were
    typed, for a provider that Konrad does not know."""
    old = clock_settings.options(home, actor)
    new = _account(old, address, password, provider, servers)
    test = _test_mail(new, home.now())
    send_one(new, test)
    arrival = _arrival(new, test)
    saved = clock_settings.change_options(
        home, actor, {name: str(value) for name, value in account_of(new).items()}
    )
    return [Outcome(True, " ".join(saved)), arrival]


def round_trip(options: Settings, now: datetime) -> Iterator[Outcome]:
    """How the sending went, and then the reading."""
    test, took = _test_mail(options, now), f"{options.smtp_host} took a test mail."
    yield (sent := outcome_of(partial(send_one, options, test), took, "No mail can be sent."))
    try:
        yield _arrival(options, test) if sent.worked else try_reading(options)
    except Failure as failure:
        yield Outcome(False, f"No mail can be read. {failure}")


def try_reading(options: Settings) -> Outcome:
    def look() -> None:
        with open_mailbox(options) as client:
            client.select_folder("INBOX", readonly=True)

    return outcome_of(look, f"The mailbox at {options.imap_host} opens.", "No mail can be read.")


def _account(
    old: Settings, address: str, password: str, provider: str, servers: Mapping[str, str]
) -> Settings:
    raise_any(mail_faults(address))
    if not (address and password):
        raise refuse("The address or the password is missing", fix="Give both")
    typed = {f"{server}_user": address for server in SERVERS}
    if not any(servers.get(f"{server}_host") for server in SERVERS):
        typed |= _known_servers(old, address, provider)
    elif not all(servers.get(f"{server}_host") for server in SERVERS):
        raise refuse("Only one server is named", fix="Name the one that sends and the mailbox's")
    typed |= {name: value for name, value in servers.items() if value}
    if typed["smtp_host"] == mail_providers.GMAIL.smtp_host:
        # Google shows an app password in groups of four.
        password = "".join(password.split())
    own = address if old.gm_email in ("", old.mail_from) else old.gm_email
    typed = {"gm_email": own} | typed | {"mail_from": address} | dict.fromkeys(PASSWORDS, password)
    return clock_settings.changed_options(Settings(), typed)


def _known_servers(old: Settings, address: str, provider: str) -> dict[str, str]:
    by_name = {each.name: each for each in mail_providers.PROVIDERS}
    if not provider and address == old.mail_from and old.smtp_host and old.imap_host:
        held = settings_of(old, "smtp") | settings_of(old, "imap")
        return {name: str(value) for name, value in held.items()}
    domain = address.rpartition("@")[2]
    known = mail_providers.provider_of(domain)
    if provider:
        known = by_name[pick(provider, by_name, "provider")]
    if known is None:
        fix = "Choose its provider, or name its two servers, which the provider's help pages give"
        raise refuse(f"Konrad does not know the mail servers of {domain}", fix=fix)
    if not known.smtp_host:
        raise refuse(known.advice)
    wanted = ("smtp_host", "smtp_port", "imap_host", "imap_port")
    return {name: str(getattr(known, name)) for name in wanted}


def _test_mail(options: Settings, now: datetime) -> Mail:
    token = new_token()
    return Mail(options.mail_from, f"A test by Konrad, number {token}", _TEXT, token, now)


def _arrival(options: Settings, test: Mail) -> Outcome:
    give_up = time.monotonic() + WAIT_SECONDS
    with open_mailbox(options) as client:
        while not _holds(client, "INBOX", test):
            if time.monotonic() < give_up:
                time.sleep(1)
                continue
            junk = client.find_special_folder(JUNK)
            if junk and _holds(client, junk, test):
                text = f"The test mail landed in “{junk}”, where Konrad does not look."
                return Outcome(False, f"{text} Mark it as not spam, and test again.")
            return Outcome(
                False,
                f"The mailbox opens, but the test mail had not arrived after {WAIT_SECONDS} "
                f"seconds. See that mail to {test.to} stays in its inbox, and test again.",
            )
    return Outcome(True, f"The test mail to {test.to} arrived, and Konrad found it.")


def _holds(client: IMAPClient, folder: str, test: Mail) -> bool:
    first = client.select_folder(folder, readonly=True).get(b"UIDNEXT", 1) - _NEWEST
    return bool(client.search(["UID", f"{max(first, 1)}:*", "SUBJECT", test.token]))
