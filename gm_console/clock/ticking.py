"""One beat of the clock. Any number of processes may beat at once: each thing that is due is
claimed in the same transaction that does it, so it is done exactly once."""

import logging
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from campaign.kernel.events import GM
from campaign.kernel.refusal import Refusal
from gm_console.clock.campaign_duties import CampaignDuties
from gm_console.clock.hex_duties import HexDuties
from gm_console.desk.actors import Actor
from gm_console.desk.deadlines import deadlines_of, local_time, pause_clock
from gm_console.desk.games import any_game
from gm_console.desk.hexes.sitting import HexSitting
from gm_console.desk.notices import tell_gm
from gm_console.desk.options import Options
from gm_console.desk.sitting import Sitting
from gm_console.desk.table import Table, at_table
from gm_console.store.home import Home, fact, set_fact
from gm_console.store.schema import Deadline, Game
from gm_console.store.snapshots import decode

CLOCK = "The clock"
# A shorter silence is a restart, not downtime.
DOWNTIME = timedelta(minutes=10)
_HEARTBEAT = "heartbeat"
_log = logging.getLogger(__name__)


def tick(home: Home) -> None:
    with home.writing() as session:
        _notice_downtime(home, session)
        slugs = _games_to_look_at(session, home.now())
    for slug in slugs:
        clock = Actor(GM, slug, CLOCK)
        try:
            _beat(home, clock)
        except Refusal as refusal:
            _log.warning("The clock could not act on %s: %s", slug, refusal)
            with at_table(home, clock, GM, write=True) as table:
                pause_clock(table, "The clock could not go on.")
                tell_gm(table, "the clock has stopped", str(refusal))
        except Exception:
            # One game's trouble must not stop the others' deadlines.
            _log.exception("The clock failed on %s", slug)


def _beat(home: Home, clock: Actor) -> None:
    with any_game(home, clock, GM, write=True) as table:
        if table.game.paused_at:
            return
        duties = _duties(table)
        for deadline in deadlines_of(table).values():
            if deadline.fired_at is None and deadline.due_at <= table.now:
                deadline.fired_at = table.now
                duties.time_is_up(deadline.sector)
            elif _reminder_due(deadline, table.options, table.now):
                deadline.reminded_at = table.now
                duties.remind(deadline)
        duties.go_on_if_wished()


def _duties(table: Table) -> CampaignDuties | HexDuties:
    if isinstance(table, HexSitting):
        return HexDuties(table)
    assert isinstance(table, Sitting)
    return CampaignDuties(table)


def _reminder_due(deadline: Deadline, options: Options, now: datetime) -> bool:
    """So many hours before; but with a short deadline, not before half of it has run."""
    notice = min(timedelta(hours=options.remind_hours), (deadline.due_at - deadline.set_at) / 2)
    return not (deadline.reminded_at or deadline.fired_at) and now >= deadline.due_at - notice


def _games_to_look_at(session: Session, now: datetime) -> list[str]:
    running: dict[int, list[Deadline]] = {}
    for deadline in session.scalars(select(Deadline)):
        running.setdefault(deadline.game_id, []).append(deadline)
    slugs = []
    for game in session.execute(select(Game.id, Game.slug, Game.options).filter_by(paused_at=None)):
        options = decode(game.options, Options)
        if options.go_on_when_all_in or any(
            options.go_on_at_deadline
            if row.fired_at
            else row.due_at <= now or _reminder_due(row, options, now)
            for row in running.get(game.id, ())
        ):
            slugs.append(game.slug)
    return slugs


def _notice_downtime(home: Home, session: Session) -> None:
    """Pauses each game whose players lost half or more of the time that they had left."""
    now, last = home.now(), fact(session, _HEARTBEAT)
    set_fact(session, _HEARTBEAT, now.isoformat())
    query = select(Deadline, Game).join(Game).where(Deadline.fired_at.is_(None))
    for deadline, game in session.execute(query.where(Game.paused_at.is_(None))).all():
        since = max(deadline.set_at, datetime.fromisoformat(last)) if last else deadline.set_at
        if not game.paused_at and now - since > max(DOWNTIME, (deadline.due_at - since) / 2):
            table = Table(home, session, Actor(GM, game.slug, CLOCK), game)
            reason = f"The console was down from {local_time(since, table.options.time_zone)}."
            pause_clock(table, reason, since)
            advice = "Resume the clock to give the players the lost time back."
            tell_gm(table, "the clock waits for you", f"{reason} {advice}")
