"""With a mailbox, no deadline runs before the mails that call for it have gone out."""

import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import select

from gm_console.desk.core.deadlines import deadlines_of, local_time, put_deadline, what_is_due
from gm_console.desk.core.mailbox import has_mailbox
from gm_console.desk.core.open_game import OpenGame
from gm_console.desk.core.outbox import (
    CALL,
    FAILED,
    HELD,
    MAIL,
    QUEUED,
    ROOM,
    SENT,
    URGENT,
    post,
    tell_seats,
)
from gm_console.store.schema import Deadline, Notice

_UNSENT = (QUEUED, HELD, FAILED)


def wait_for_calls(game: OpenGame) -> None:
    """Moves each deadline whose call is still in the outbox, so that it keeps its length."""
    if not has_mailbox(game) or game.row.paused_at:
        return
    for deadline in deadlines_of(game).values():
        due_at = _postponed(deadline, game.now, ZoneInfo(game.options.time_zone))
        if deadline.fired_at is None and due_at != deadline.due_at:
            notices = _notices_about(game, deadline)
            calls = [n for n in notices if n.kind in (CALL, URGENT) and n.at <= deadline.set_at]
            # One address that is refused for good holds up nobody else.
            fates = {call.status for call in calls}
            if QUEUED in fates or (SENT not in fates and not fates.isdisjoint(_UNSENT)):
                _move(game, deadline, due_at, notices)


def _postponed(deadline: Deadline, now: datetime, zone: ZoneInfo) -> datetime:
    """By whole days, so that it keeps its hour: as many as have passed, or one more if otherwise
    half of its length would be gone."""
    days = max(now.astimezone(zone).date() - deadline.set_at.astimezone(zone).date(), timedelta(0))
    due_at = deadline.due_at.astimezone(zone) + days
    if due_at - now <= (deadline.due_at - deadline.set_at) / 2:
        due_at += timedelta(days=1)
    return due_at.astimezone(UTC)


def _notices_about(game: OpenGame, deadline: Deadline) -> list[Notice]:
    day, phase = game.moment
    query = select(Notice).filter_by(game_id=game.row.id, channel=MAIL, day=day, phase=phase)
    query = query.where(Notice.kind != ROOM)
    names_it = re.compile(rf"\b{re.escape(deadline.sector)}\b" * bool(deadline.sector)).search
    # A call's first lines say what its reader has to do; the news below may name other sectors.
    return [n for n in game.session.scalars(query) if names_it(n.body.partition("\n\n")[0])]


def _move(game: OpenGame, deadline: Deadline, due_at: datetime, notices: list[Notice]) -> None:
    """Mail that has not gone gives the new time. Whoever was given the old one is told."""
    seats, usual = {row.id: row for row in game.holders.values()}, game.options.time_zone
    for zone in {usual, *(row.person.time_zone or usual for row in seats.values())}:
        old, new = local_time(deadline.due_at, zone), local_time(due_at, zone)
        for notice in notices:
            if notice.status in _UNSENT:
                notice.body = notice.body.replace(old, new)
    put_deadline(game, deadline.sector, due_at)
    text = f"{what_is_due(deadline.sector)} are due {local_time(due_at, usual)}."
    told = {notice.seat_id for notice in notices if notice.status == SENT}
    for side in {notice.side for notice in notices}:
        post(game, side, "a new deadline", text)
        readers = [row for row in seats.values() if row.id in told and row.side == side]
        tell_seats(game, readers, "a new deadline", text)
