"""Trying mail, webhooks and the public address for real, while the GM waits for the answer."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from http.client import HTTPException
from typing import NamedTuple
from urllib.parse import urlsplit

from campaign.kernel.events import GM
from gm_console.clock.failures import Failure, quoted, unreachable
from gm_console.clock.message import Mail
from gm_console.clock.network import CONNECT_SECONDS, web_connection
from gm_console.clock.smtp import Mailer
from gm_console.clock.webhooks import post_webhook
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.links import home_id
from gm_console.desk.core.open_game import open_game
from gm_console.desk.core.outbox import new_token
from gm_console.desk.core.settings import Settings
from gm_console.store.home import Home

_PATIENCE_SECONDS = 45


class Outcome(NamedTuple):
    worked: bool
    text: str


def send_test(home: Home, actor: Actor) -> list[Outcome]:
    """A mail to the GM and a post to each webhook, past the outbox."""
    with open_game(home, actor, GM) as game:
        name, options = game.row.name, game.options
    mail = Outcome(False, "No mail was sent, as no mail server is set.")
    if options.smtp_host:
        mail = try_sending(name, options, home.now())
    return [mail, *try_webhooks(name, options)]


def try_sending(name: str, options: Settings, now: datetime) -> Outcome:
    to = options.gm_email or options.mail_from
    test = Mail(to, f"{name}: a test", "Konrad can reach you.", new_token(), now)
    took = f"{options.smtp_host} took a test mail for {to}. Look for it there, in the spam too."
    return outcome_of(partial(send_one, options, test), took, "The test mail was not sent.")


def reach_console(home: Home, address: str) -> None:
    """Raises a `Failure` unless this very home answers at the address."""
    try:
        with web_connection(urlsplit(address), CONNECT_SECONDS) as connection:
            connection.request("GET", "/home-id")
            answer = connection.getresponse()
            said = answer.read(100).decode(errors="replace")
    except (OSError, HTTPException, ValueError) as error:
        raise unreachable(address, error) from error
    if answer.status != 200:
        text = f"{address} answers {quoted(answer.status, answer.reason)}"
        raise Failure(text, "See that the console is running, and that the proxy leads to it")
    if said != home_id(home):
        raise Failure(f"{address} leads to another site, or to another home's console")


def try_webhooks(name: str, options: Settings) -> list[Outcome]:
    return [
        outcome_of(
            partial(post_webhook, hook, f"{name}: a test\nKonrad can reach this channel."),
            f"The {side} webhook took a test post.",
            f"The {side} webhook took no post.",
        )
        for side, hook in options.webhooks.items()
    ]


def send_one(options: Settings, mail: Mail) -> None:
    with Mailer(options, _PATIENCE_SECONDS) as mailer:
        mailer.send(mail)


def outcome_of(attempt: Callable[[], None], worked: str, failed: str) -> Outcome:
    try:
        attempt()
    except Failure as failure:
        return Outcome(False, f"{failed} {failure}")
    return Outcome(True, worked)
