"""Emptying the outbox. A notice is claimed in one transaction, sent outside any, and marked in
another; one whose sender dies is tried again when its claim runs out."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import cache, partial
from http.client import HTTPException

from sqlalchemy import select
from sqlalchemy.orm import Session

from campaign.kernel.events import GM
from campaign.kernel.refusal import Refusal
from gm_console.clock.senders import Mail, post_webhook, send_mail
from gm_console.desk.campaign import reports
from gm_console.desk.core.actors import OAC, RESERVE, Actor
from gm_console.desk.core.links import SEAT, address, public_url, token_for, url
from gm_console.desk.core.open_game import HEX_GAME
from gm_console.desk.core.outbox import DROPPED, FAILED, QUEUED, SENT, WEBHOOK
from gm_console.desk.core.settings import Settings
from gm_console.desk.hex.reports import turn_report
from gm_console.store.errors import Trouble
from gm_console.store.home import Home
from gm_console.store.locks import lock_game
from gm_console.store.schema import Game, Notice, Person, Seat
from gm_console.store.snapshots import decode

MOST_TRIES = 8
_CLAIM = timedelta(minutes=5)
_TOO_OLD = timedelta(days=3)
_log = logging.getLogger(__name__)

Report = Callable[[str, str, str, int], bytes | None]


def deliver(home: Home) -> None:
    """Sends all that is due. A failure is tried again after 1, 2, 4 … minutes."""
    try:
        with home.reading() as session:
            query = select(Notice).where(Notice.status == QUEUED, Notice.next_try <= home.now())
            due = session.scalars(query.order_by(Notice.id)).all()
        report = cache(partial(_report, home))
        for seen in due:
            with _locked(home, seen) as (session, notice):
                send = notice and _claim(home, session, notice, report)
            if send:
                _mark(home, seen, _attempt(send))
    except Trouble as trouble:
        _log.warning("The outbox waits for its database. %s", trouble)


@contextmanager
def _locked(home: Home, seen: Notice) -> Iterator[tuple[Session, Notice | None]]:
    """The notice as it is now, unless a restore has removed it or given its id to another."""
    with home.writing_game() as session:
        if game := session.get(Game, seen.game_id):
            lock_game(session, game)
        same = {
            name: getattr(seen, name) for name in ("id", "game_id", "readers", "subject", "body")
        }
        yield session, session.scalar(select(Notice).filter_by(**same, status=QUEUED))


def _claim(
    home: Home, session: Session, notice: Notice, report: Report
) -> Callable[[], None] | None:
    now = home.now()
    if notice.next_try > now:
        return None
    if now - notice.at > _TOO_OLD:
        notice.status, notice.error = FAILED, "It waited for days while the console was down."
        return None
    send = _sender(session, notice, report)
    if send is None:
        notice.status, notice.error = DROPPED, "Its reader has left, or has no address any more."
    else:
        notice.tries, notice.next_try = notice.tries + 1, now + _CLAIM
    return send


def _sender(session: Session, notice: Notice, report: Report) -> Callable[[], None] | None:
    """How to send a notice as things stand now, or None if it should no longer go."""
    game, base = session.get_one(Game, notice.game_id), address(session)
    options = decode(game.options, Settings)
    if notice.channel == WEBHOOK:
        hook = options.webhooks.get(notice.side)
        text = f"{notice.subject}\n{notice.body}\n{public_url(base, game.slug)}"
        return partial(post_webhook, hook, text) if hook else None
    if notice.seat_id:
        seat = session.get_one(Seat, notice.seat_id)
        to = seat.person.email if seat.left_day is None else ""
        token = token_for(session, SEAT, game.id, seat_id=seat.id)
    elif notice.person_id:
        to = session.get_one(Person, notice.person_id).email
        token = to and token_for(session, RESERVE, game.id, person_id=notice.person_id)
    else:
        to, token = options.gm_email, token_for(session, GM, game.id)
    if not (to and options.smtp_host):
        return None
    body = f"{notice.body}\n\nYour private link (do not pass it on):\n{url(base, token)}\n"
    subject, slug, side, day = notice.subject, game.slug, notice.side, notice.report_day

    kind = game.kind

    def send() -> None:
        pdf = report(kind, slug, side, day) if day else None
        send_mail(options, Mail(to, subject, body, {f"day-{day}-report.pdf": pdf} if pdf else {}))

    return send


def _report(home: Home, kind: str, slug: str, side: str, day: int) -> bytes | None:
    draw = turn_report if kind == HEX_GAME else reports.day_report
    try:
        return draw(home, Actor(OAC, slug, side=side), day)
    except Refusal:
        # The day has been undone since.
        return None


def _attempt(send: Callable[[], None]) -> str:
    try:
        send()
    except (OSError, HTTPException, ValueError) as error:
        return f"{type(error).__name__}: {error}"[:300]
    return ""


def _mark(home: Home, seen: Notice, error: str) -> None:
    with _locked(home, seen) as (_, notice):
        if notice is None:
            return
        notice.error = error
        notice.status = SENT if not error else QUEUED if notice.tries < MOST_TRIES else FAILED
        notice.next_try = home.now() + timedelta(minutes=2 ** max(0, notice.tries - 1))
