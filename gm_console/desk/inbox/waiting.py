"""The GM's inbox: what came by mail, and the GM's word on what waits."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import func, select

from campaign.kernel.events import GM
from campaign.kernel.refusal import refuse
from gm_console.desk.core.actors import Actor, Missing
from gm_console.desk.core.confirmation import confirm
from gm_console.desk.core.mailbox import (
    ASKED,
    BEFORE_THE_GM,
    DISMISSED,
    NOT_TAKEN_YET,
    TAKEN,
    TO_READ,
    WAITING,
    bounces,
    find_mailbox,
    has_mailbox,
    mailbox_troubles,
)
from gm_console.desk.core.open_game import OpenGame, open_game
from gm_console.desk.inbox.take import NO_LONGER_WAITS, stored_mail, take
from gm_console.store.home import Home
from gm_console.store.one_transaction import one_transaction
from gm_console.store.schema import IncomingMail, Person

_SHOWN = 100


class Entry(NamedTuple):
    number: int
    player: str
    sender: str
    subject: str
    words: str
    received_at: datetime
    status: str
    outcome: str
    size: int

    @property
    def may_be_taken(self) -> bool:
        return self.status in (ASKED, WAITING) and self.size > 0


class Inbox(NamedTuple):
    """`waiting` has the oldest first, and `others` the newest."""

    has_mailbox: bool
    read_at: datetime | None
    error: str
    time_zone: str
    waiting: list[Entry]
    others: list[Entry]
    bounces: dict[str, str]


def inbox(home: Home, actor: Actor) -> Inbox:
    with open_game(home, actor, GM) as game:
        mailbox = find_mailbox(game)
        return Inbox(
            has_mailbox(game),
            mailbox.read_at if mailbox else None,
            mailbox.error if mailbox else "",
            game.options.time_zone,
            _entries(game, waiting=True)[::-1],
            _entries(game, waiting=False),
            bounces(game),
        )


def troubles(home: Home, actor: Actor) -> list[str]:
    with open_game(home, actor, GM) as game:
        return mailbox_troubles(game)


def take_waiting(home: Home, actor: Actor, number: int) -> list[str]:
    """The GM vouches for a mail, which then counts as its player's, from when it was received."""
    with open_game(home, actor, GM) as game:
        slug, mail = game.row.slug, stored_mail(game, id=number)
        if mail is None or mail.status not in (ASKED, WAITING):
            raise Missing(NO_LONGER_WAITS)
        player = game.session.get_one(Person, mail.person_id)
    if not mail.content:
        fix = "Find it in your mailbox, and take in its form or file yourself"
        raise refuse("That mail was too large, or one of too many, to be kept", fix=fix)
    effect = f"The mail from {mail.sender} counts as {player.name}'s, who gets the receipt."
    confirm(actor, "Take the mail", [effect])
    with one_transaction(home) as joined:
        answer = take(joined, slug, mail)
    home.hooks.computer_work(home, slug)
    return [answer.gist]


def dismiss(home: Home, actor: Actor, number: int) -> list[str]:
    """Takes a mail off the list. It stays in the mailbox, and nobody is told."""
    with open_game(home, actor, GM, write=True) as game:
        mail = stored_mail(game, id=number)
        if mail is None or mail.status not in BEFORE_THE_GM:
            raise Missing(NO_LONGER_WAITS)
        if mail.status in NOT_TAKEN_YET:
            mail.outcome = "The GM dismissed it."
        mail.status, mail.content = TAKEN if mail.status == TO_READ else DISMISSED, b""
        return ["The mail is off the list."]


def _entries(game: OpenGame, waiting: bool) -> list[Entry]:
    row = IncomingMail
    query = select(row.id, Person.name, row.sender, row.subject, row.words, row.received_at)
    query = query.add_columns(row.status, row.outcome, func.length(row.content))
    query = query.join(Person, Person.id == row.person_id).where(row.game_id == game.row.id)
    waits = row.status.in_(BEFORE_THE_GM)
    query = query.where(waits if waiting else ~waits).order_by(row.id.desc()).limit(_SHOWN)
    return [Entry._make(found) for found in game.session.execute(query)]
