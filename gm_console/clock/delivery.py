"""Emptying the outbox. A mail is claimed in one transaction, sent outside any, and marked in
another. If its sender dies in between, it goes again under the same Message-ID."""

import logging
import socket
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from functools import cache, partial
from typing import NamedTuple

from filelock import FileLock, Timeout
from sqlalchemy import select, true

from gm_console.clock import compose
from gm_console.clock.failures import Failure
from gm_console.clock.message import Mail
from gm_console.clock.queue import Destination, destinations, next_notices
from gm_console.clock.smtp import ANSWER_SECONDS, Mailer
from gm_console.clock.webhooks import post_webhook
from gm_console.desk.core.actors import Missing
from gm_console.desk.core.calls import wait_for_calls
from gm_console.desk.core.open_game import OpenGame, locked_game
from gm_console.desk.core.outbox import DROPPED, FAILED, QUEUED, SENT, new_token
from gm_console.store.errors import Trouble
from gm_console.store.home import Home
from gm_console.store.request_files import RequestFiles
from gm_console.store.schema import Game, Notice
from gm_console.store.snapshots import digest_of

TRIED_FOR = timedelta(days=2)
_LONGEST_PAUSE_MINUTES = 60
# For how long other computers on the same database leave a claimed notice alone.
_CLAIM = timedelta(seconds=2 * ANSWER_SECONDS)
_log = logging.getLogger(__name__)


class _Claim(NamedTuple):
    token: str
    send: Callable[[], None]


def deliver(home: Home, slug: str = "", at_once: bool = False) -> int:
    """Sends what is due in one game, or in all, and gives the number of mails and posts that went.

    A passing failure is tried again after 1, 2, 4 … 60 minutes; with `at_once`, a mail is now.
    """
    sender, sent = digest_of(socket.gethostname(), str(home.folder.resolve()))[:16], 0
    try:
        with home.reading() as session:
            due = (Notice.next_try <= home.now()) | (Notice.claimed_by == sender)
            games = select(Notice.game_id).where(
                Notice.status == QUEUED, true() if at_once else due
            )
            query = select(Game.slug).where(Game.id.in_(games), Game.archived_at.is_(None))
            slugs = session.scalars(query.filter_by(slug=slug) if slug else query).all()
        for each in slugs:
            # The system frees this lock when a process dies. So a claim that its holder finds in
            # this computer's name is a dead one's.
            lock = FileLock(RequestFiles(home.folder).path("lock", "outbox", each), timeout=0)
            with suppress(Timeout, Missing), lock:
                sent += _Round(home, each, sender, at_once).run()
    except (Trouble, OSError) as trouble:
        _log.warning("The outbox waits for its database. %s", trouble)
    return sent


class _Round:
    """One pass over one game's outbox."""

    def __init__(self, home: Home, slug: str, sender: str, at_once: bool) -> None:
        self._home, self._slug, self._sender, self._at_once = home, slug, sender, at_once
        with locked_game(home, slug) as game:
            wait_for_calls(game)
            self._options = game.options
            self._destinations = destinations(game.session, game.row.id)
            self._draw = cache(partial(compose.draw, home, slug, game.row.kind))
        self._mailer = Mailer(self._options)

    def run(self) -> int:
        sent = 0
        with self._mailer:
            for to in self._destinations:
                while claim := self._claim(to):
                    failure = _attempt(claim.send)
                    self._mark(claim.token, failure)
                    sent += failure is None
                    if failure and not failure.lasting:
                        break
        return sent

    def _claim(self, to: Destination) -> _Claim | None:
        with locked_game(self._home, self._slug) as game:
            # Settings that have changed are for the next round.
            while game.options == self._options and (
                notices := next_notices(game, to, self._sender, self._at_once)
            ):
                if notices := [each for each in notices if self._still_has_reader(game, to, each)]:
                    return self._take(game, to, notices)
        return None

    def _still_has_reader(self, game: OpenGame, to: Destination, notice: Notice) -> bool:
        if to.hook:
            found = to.hook in self._options.webhooks
        else:
            found = bool(self._options.smtp_host and compose.address_of(game, notice))
        if not found:
            notice.status, notice.claimed_by = DROPPED, ""
            notice.error = "Its reader has left, or has no address any more."
        return found

    def _take(self, game: OpenGame, to: Destination, notices: list[Notice]) -> _Claim:
        token = notices[-1].token or new_token()
        for notice in notices:
            notice.token, notice.claimed_by = token, self._sender
            notice.first_try = notice.first_try or game.now
            notice.tries, notice.next_try = notice.tries + 1, game.now + _CLAIM
        if to.hook:
            text = compose.post_text(game, notices[0])
            return _Claim(token, partial(post_webhook, self._options.webhooks[to.hook], text))
        return _Claim(token, partial(self._mail, *compose.compose(game, notices)))

    def _mail(self, mail: Mail, attachments: list[compose.Attachment]) -> None:
        # Nothing is drawn for a server that cannot be reached.
        self._mailer.connect()
        self._mailer.send(compose.with_files(mail, [self._draw(each) for each in attachments]))

    def _mark(self, token: str, failure: Failure | None) -> None:
        with locked_game(self._home, self._slug) as game:
            query = select(Notice).filter_by(game_id=game.row.id, token=token, status=QUEUED)
            for notice in game.session.scalars(query):
                notice.claimed_by, notice.error = "", str(failure or "")
                if failure is None:
                    notice.status = SENT
                elif failure.lasting:
                    notice.status = FAILED
                elif game.now - (notice.first_try or game.now) >= TRIED_FOR:
                    notice.status, notice.error = FAILED, f"It was tried for two days. {failure}"
                else:
                    notice.next_try = _next_try(game.now, notice.tries, failure)


def _attempt(send: Callable[[], None]) -> Failure | None:
    try:
        send()
    except Failure as failure:
        return failure
    except Trouble as trouble:
        return Failure(str(trouble).removesuffix("."))
    except Exception as error:
        # One paper that cannot be drawn must not stop everyone's mail.
        _log.exception("A notice could not be made")
        return Failure(f"Konrad met a fault of its own: {error!r}", lasting=True)
    return None


def _next_try(now: datetime, tries: int, failure: Failure) -> datetime:
    if isinstance(failure.wait, datetime):
        return failure.wait
    return now + (failure.wait or timedelta(minutes=min(2 ** (tries - 1), _LONGEST_PAUSE_MINUTES)))
