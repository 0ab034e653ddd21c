"""A round over a large mailbox against one over a small one, with a real Dovecot on loopback.

Each round is what `konrad mail` does, in this process: it finds one reply, takes its orders and
sends the receipt. The time is the clock's, so that the server's work counts too. The two mailboxes
take turns, so that a busy machine slows both.
"""

import os
import statistics
import time
from datetime import UTC, datetime, timedelta
from email.utils import make_msgid
from functools import partial
from unittest.mock import patch

from tests.benchmarks.figures import Figure, seconds
from tests.console import HOLD, SMALL, Console
from tests.mail_servers import (
    Authority,
    Provider,
    as_arguments,
    dovecot_program,
    running_dovecot,
    running_postbox,
)

SIZES, ROUNDS, GAMES = (50, 5000), 5, 3
ANN = "ann@example.org"


def measure(folder):
    if not dovecot_program():
        print("Dovecot 2.3 is not installed, so no mailbox is measured.")
        return
    authority = Authority(folder)
    with (
        patch.dict(os.environ, SSL_CERT_FILE=str(authority.file)),
        running_dovecot(authority) as imap,
        running_postbox(authority) as smtp,
    ):
        provider = Provider(smtp, imap)
        for size in SIZES:
            _fill(provider, size, Console(folder / f"warm-{size}"))
        first, later, idle = ({size: [] for size in SIZES} for _ in range(3))
        for number in range(GAMES):
            games = {
                size: _game(provider, size, Console(folder / f"{size}-{number}")) for size in SIZES
            }
            for turn in range(ROUNDS):
                for size, (console, call) in games.items():
                    (later if turn else first)[size].append(_round(provider, size, console, call))
                    idle[size].append(seconds(partial(console, "mail"), 1))
    kinds = {"a round": later, "a game's first round": first, "a round that finds nothing": idle}
    for name, taken in kinds.items():
        small, large = (1000 * statistics.median(taken[size]) for size in SIZES)
        yield Figure(f"{name} over 50 old mails", small, "ms")
        yield Figure(f"{name} over 5,000 old mails", large, "ms")
        yield Figure(f"{name}, 5,000 against 50", large / small, "times", at_most=2)


def _account(size):
    return f"gm{size}@example.org"


def _fill(provider, size, console):
    """A tenth of it is from a player. One round lets Dovecot index it, as it would have done."""
    for number in range(size):
        sender = f"friend{number}@example.org" if number % 10 else ANN
        mail = f"From: {sender}\nSubject: News {number}\n\n{'word ' * 400}"
        received = datetime.now(UTC) - timedelta(days=3, hours=size - number)
        provider.imap.put(_account(size), mail.encode(), received)
    _round(provider, size, *_game(provider, size, console))


def _game(provider, size, console):
    """Its call has gone out, and its mailbox has not been read yet."""
    console("new", console.file("small.toml", SMALL))
    console("advance")
    console("settings", *as_arguments(provider.settings() | {"imap_user": _account(size)}))
    console("seat", "Ann", "--dsu", "Wiking", "--email", ANN)
    console("outbox", "--again")
    return console, provider.smtp.mails[-1]


def _round(provider, size, console, call):
    ids = f"In-Reply-To: {call['Message-ID']}\nMessage-ID: {make_msgid(domain='example.org')}"
    reply = f"From: {ANN}\n{ids}\n\n{HOLD}"
    provider.imap.put(_account(size), reply.encode())
    start = time.perf_counter()
    said = console("mail")
    taken = time.perf_counter() - start
    assert said.count("The orders of Wiking are in") == 1, said
    return taken
