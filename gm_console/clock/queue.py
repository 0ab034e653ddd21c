"""Which notices go out next, and which of them share a mail.

Each destination gets its notices in order. All that waits for one person goes in one mail, but for
receipts and for the turns of different battles. Notices that have been tried together stay
together, under one token.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import case, func, select
from sqlalchemy.orm import Session

from campaign.phases import MUSTER, ORDERS
from gm_console.desk.campaign.post_mail import is_emptied
from gm_console.desk.core.deadlines import deadlines_of
from gm_console.desk.core.open_game import CAMPAIGN, OpenGame
from gm_console.desk.core.outbox import (
    DONE,
    DROPPED,
    MAIL,
    NEWS,
    QUEUED,
    RECEIPT,
    REMINDER,
    ROOM,
    SENT,
    URGENT,
    WEBHOOK,
    turns_among,
)
from gm_console.desk.core.submissions import ACCEPTED, DSU_ORDERS
from gm_console.store.schema import Notice, Revision, Seat

MAILS_A_DAY = 3
_DAY = timedelta(hours=24)
_WAITS = "It goes with their next mail, or within 24 hours: a player gets at most three a day."

_PERSON = func.coalesce(Notice.person_id, Seat.person_id, 0)
_HOOK = case((Notice.channel == WEBHOOK, Notice.side), else_="")
_NOTICES = select(Notice).outerjoin(Seat, Seat.id == Notice.seat_id).order_by(Notice.id)


class Destination(NamedTuple):
    """A person's id, or the side of a webhook; with neither, the GM."""

    person: int
    hook: str


def destinations(session: Session, game_id: int) -> list[Destination]:
    query = _NOTICES.with_only_columns(_PERSON, _HOOK)
    rows = session.execute(query.where(Notice.game_id == game_id, Notice.status == QUEUED))
    return list(dict.fromkeys(Destination(*row) for row in rows))


def next_notices(game: OpenGame, to: Destination, sender: str, at_once: bool) -> list[Notice]:
    """Those of the next mail or post, if it may go now. `at_once` cuts a mail's pause short.

    A claim in the name of this `sender` was left by a process that died.
    """
    theirs = _NOTICES.where(Notice.game_id == game.row.id)
    theirs = theirs.where(_PERSON.in_([to.person]), _HOOK.in_([to.hook]))
    queued = _still_of_use(game, list(game.session.scalars(theirs.where(Notice.status == QUEUED))))
    if tried := next((notice for notice in queued if notice.first_try), None):
        early = tried.claimed_by == sender or (at_once and not tried.claimed_by and not to.hook)
        if early or tried.next_try <= game.now:
            return [notice for notice in queued if notice.token == tried.token]
        for notice in queued:
            notice.next_try = tried.next_try
        return []
    alone = [notice for notice in queued if notice.kind == RECEIPT or notice.channel != MAIL]
    shared = _of_one_battle([notice for notice in queued if notice not in alone])
    if alone and not (shared and shared[-1].id < alone[0].id):
        return alone[:1]
    recent = theirs.where(Notice.status == SENT, Notice.first_try > game.now - _DAY)
    if shared and (free_at := _free_at(game, shared, list(game.session.scalars(recent)))):
        for notice in shared:
            # That talk waits is no trouble for the GM to see to.
            notice.next_try, notice.error = free_at, _WAITS * (notice.kind != ROOM)
        return alone[:1]
    return shared


def is_current(notice: Notice, moment: tuple[int, str]) -> bool:
    return (notice.day, notice.phase) == moment


def _of_one_battle(notices: list[Notice]) -> list[Notice]:
    """A mail has one reply key, which can stand for the turn of only one battle."""
    sectors = {notice: turns_among(notice.attachments.splitlines()) for notice in notices}
    first = next(filter(None, sectors.values()), [])
    return [notice for notice in notices if sectors[notice] in ([], first)]


def _still_of_use(game: OpenGame, queued: list[Notice]) -> list[Notice]:
    for notice in queued:
        is_reminder = notice.kind == REMINDER and not notice.first_try
        if is_reminder and not is_current(notice, game.moment):
            notice.status, notice.error = DROPPED, "The game went on before it could be sent."
        elif not notice.first_try and is_emptied(game, notice):
            notice.status = DONE
        elif notice.kind == ROOM and not notice.first_try:
            # It counts for the day on which it goes.
            notice.day, notice.phase = game.moment
    return [notice for notice in queued if notice.status == QUEUED]


def _free_at(game: OpenGame, waiting: list[Notice], recent: list[Notice]) -> datetime | None:
    """When a player may have another mail, unless that is now. The count begins anew with each
    day of the campaign, and forgets mails that are more than 24 hours old."""
    kinds = {notice.kind for notice in waiting}
    if game.row.kind != CAMPAIGN or URGENT in kinds or not any(n.side for n in waiting):
        return None
    day, phase = game.moment
    times = {
        notice.token: notice.first_try
        for notice in recent
        if notice.first_try and notice.kind not in (RECEIPT, URGENT)
        if notice.day == day and (notice.phase == MUSTER) == (phase == MUSTER)
    }
    # While the orders are open, mere news leaves one mail for the day's battle.
    allowed = MAILS_A_DAY - (phase == ORDERS and kinds <= {NEWS, ROOM})
    if kinds == {ROOM}:
        # Talk never takes the mail that a battle or a reminder may need.
        allowed = MAILS_A_DAY - 1 - _may_be_reminded(game, waiting[0])
    return sorted(times.values())[-allowed] + _DAY if len(times) >= allowed else None


def _may_be_reminded(game: OpenGame, notice: Notice) -> bool:
    """Whether a reminder of the day's orders may yet go to this notice's reader."""
    deadline = deadlines_of(game).get("")
    if deadline is None or deadline.reminded_at:
        return False
    seat = game.session.get_one(Seat, notice.seat_id)
    given = select(Revision.id).filter_by(game_id=game.row.id, day=deadline.day, kind=DSU_ORDERS)
    return game.session.scalar(given.filter_by(subject=seat.seat, status=ACCEPTED).limit(1)) is None
