"""Telling whose mail it is, by its reply key and its address."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import func, select

from campaign.kernel.events import GM
from campaign.phases import OVER
from forms.replies.headers import Headers, address_key
from gm_console.desk.core.actors import COMMANDER, OAC, RESERVE, Actor
from gm_console.desk.core.mailbox import find_mailbox
from gm_console.desk.core.open_game import OpenGame, open_game
from gm_console.desk.core.reply_keys import IS_IT_YOURS, ReplyKey, keys_in
from gm_console.store.home import Home
from gm_console.store.schema import IncomingMail, Link, Person, Seat, StoredStep

_MOST_KEYS = 25


class Sender(NamedTuple):
    """The player whose mail it may be. `key` may be of a day gone by; it may be `about` the mail
    with that digest."""

    slug: str
    person_id: int
    address: str
    from_address: bool
    key: ReplyKey | None = None
    is_live: bool = False
    about: str = ""
    # False for an address that has a seat in several games of the mailbox.
    game_is_known: bool = True


class _Player(NamedTuple):
    token: str
    person_id: int
    address: str
    is_seated: bool


class Players:
    """Those of one game who may write, as they stand now."""

    def __init__(self, home: Home, slug: str) -> None:
        self.slug, self._home = slug, home
        with open_game(home, Actor(GM, slug), GM) as game:
            self.name, self.is_over = game.row.name, game.moment[1] == OVER
            self.own_address = address_key(game.options.mail_from)
            self.since = mailbox.since if (mailbox := find_mailbox(game)) else game.now
            query = (
                select(Link.token, Person.id, Person.email, Seat.id.is_not(None))
                .outerjoin(Seat, Seat.id == Link.seat_id)
                .join(Person, Person.id == func.coalesce(Seat.person_id, Link.person_id))
                .where(Link.game_id == game.row.id, Link.revoked_at.is_(None))
                .where(Seat.left_day.is_(None))
            )
            self._players = [_Player(*row) for row in game.session.execute(query.order_by(Link.id))]
        self._seated = {
            address_key(p.address): p for p in self._players if p.is_seated and p.address
        }

    def by_key(self, key: ReplyKey, address: str, received: datetime) -> Sender | None:
        questions = self._questions() if key.topic == IS_IT_YOURS else []
        for player in self._players:
            asked = [digest for person_id, digest in questions if person_id == player.person_id]
            for about in asked if key.topic == IS_IT_YOURS else [""]:
                if key.fits(player.token, about):
                    is_theirs = bool(address) and address_key(player.address) == address
                    is_live = key.day >= self._day_at(received)
                    return Sender(
                        self.slug, player.person_id, player.address, is_theirs, key, is_live, about
                    )
        return None

    def by_address(self, address: str, received: datetime) -> Sender | None:
        """Anyone may sign up as a reserve under any address, so only a seat's counts."""
        player = self._seated.get(address)
        # A server keeps whole seconds.
        if player and received >= self.since.replace(microsecond=0) and not self.is_over:
            return Sender(self.slug, player.person_id, player.address, from_address=True)
        return None

    def _questions(self) -> list[tuple[int, str]]:
        with open_game(self._home, Actor(GM, self.slug), GM) as game:
            query = select(IncomingMail.person_id, IncomingMail.digest)
            rows = game.session.execute(query.filter_by(game_id=game.row.id))
            return [(row.person_id, row.digest) for row in rows]

    def _day_at(self, moment: datetime) -> int:
        with open_game(self._home, Actor(GM, self.slug), GM) as game:
            query = select(StoredStep.day).filter_by(game_id=game.row.id)
            query = query.where(StoredStep.at <= moment).order_by(StoredStep.number.desc())
            return game.session.scalar(query.limit(1)) or 0


def identify(games: Sequence[Players], headers: Headers, received: datetime) -> Sender | None:
    """Among the games that share a mailbox. None for a mail that is not Konrad's."""
    address = address_key(headers.sender)
    is_own = headers.is_automatic and any(address == game.own_address for game in games)
    if is_own or headers.message_id.startswith("<konrad."):
        return None
    keys = keys_in(" ".join([headers.subject, *reversed(headers.answers)]))
    keyed = _by_keys(games, keys, address, received)
    for wanted in ((True, True), (True, False), (False, True)):
        if fitting := [each for each in keyed if (each.is_live, each.from_address) == wanted]:
            return fitting[0]
    if headers.is_automatic:
        return None
    seats = [(g.name, found) for g in games if (found := g.by_address(address, received))]
    named = [each for each in seats if each[0] in headers.subject] or seats
    return named[-1][1]._replace(game_is_known=len(named) == 1) if named else None


def bounced(games: Sequence[Players], content: bytes, received: datetime) -> Sender | None:
    """The reader of the mail that came back, if it went to the address that they still have."""
    text = content.decode("latin-1")
    for found in _by_keys(games, keys_in(text), "", received):
        if found.address and address_key(found.address) in text.casefold():
            return found
    return None


def actor_of(game: OpenGame, person: Person, received: datetime) -> Actor:
    """One who holds several seats writes as the OAC, if they are that."""
    held = [row for row in game.holders.values() if row.person_id == person.id]
    row = min(held, key=lambda row: row.seat != row.side, default=None)
    return Actor(
        RESERVE if row is None else OAC if row.seat == row.side else COMMANDER,
        game.row.slug,
        person.name,
        row.seat if row else "",
        row.side if row else "",
        person.time_zone,
        kind=game.row.kind,
        tenure=row.id if row else None,
        person=person.id,
        received=received,
    )


def _by_keys(
    games: Iterable[Players], keys: Sequence[ReplyKey], address: str, received: datetime
) -> list[Sender]:
    tried = (game.by_key(key, address, received) for key in keys[:_MOST_KEYS] for game in games)
    return [sender for sender in tried if sender]
