"""One beat of the clock. Any number of processes may beat at once: each thing that is due is
claimed in the same transaction that does it, so it is done exactly once."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import select
from sqlalchemy.orm import Session

from campaign.kernel.events import GM
from campaign.kernel.refusal import Refusal
from gm_console.clock.campaign_duties import CampaignDuties
from gm_console.clock.hex_duties import HexDuties
from gm_console.desk.campaign.game import OpenCampaign
from gm_console.desk.computer_work import run_computer_work
from gm_console.desk.core.actors import Actor, Missing
from gm_console.desk.core.deadlines import deadlines_of, local_time, pause_clock
from gm_console.desk.core.open_game import OpenGame, open_game
from gm_console.desk.core.outbox import tell_gm
from gm_console.desk.core.settings import Settings
from gm_console.desk.dispatch import any_game
from gm_console.desk.hex.game import OpenHexGame
from gm_console.store.errors import Trouble
from gm_console.store.home import HEARTBEAT, Home, fact, set_fact
from gm_console.store.schema import Deadline, Game
from gm_console.store.snapshots import decode

CLOCK = "The clock"
# A shorter silence is a restart, not downtime.
DOWNTIME = timedelta(minutes=10)
_log = logging.getLogger(__name__)


def tick(home: Home) -> None:
    try:
        _notice_downtime(home)
        with home.reading() as session:
            slugs = _games_to_look_at(session, home.now())
        for slug in slugs:
            _guarded(home, slug, _beat)
        with home.reading() as session:
            slugs = list(session.scalars(select(Game.slug).filter_by(chores_due=True)))
        for slug in slugs:
            _guarded(home, slug, run_computer_work)
    except Trouble as trouble:
        _log.warning("The clock waits for its database. %s", trouble)


def _guarded(home: Home, slug: str, act: Callable[[Home, str], None]) -> None:
    """One game's trouble must not stop the others' deadlines."""
    try:
        act(home, slug)
    except (Trouble, Missing) as passing:
        # The disk may be full, or a restore may have taken the game away.
        _log.warning("The clock could not act on %s: %s", slug, passing)
    except Refusal as refusal:
        _stop(home, slug, refusal)
    except Exception:
        _log.exception("The clock failed on %s", slug)


def _stop(home: Home, slug: str, refusal: Refusal) -> None:
    with open_game(home, Actor(GM, slug, CLOCK), GM, write=True) as current:
        game = current.root
        # Chores are tried while the clock is paused too, and once is enough to tell of them.
        if not game.paused_at:
            _log.warning("The clock could not act on %s: %s", slug, refusal)
            stopped = OpenGame(home, current.session, current.actor, game)
            pause_clock(stopped, "The clock could not go on.")
            tell_gm(stopped, "the clock has stopped", str(refusal))


def _beat(home: Home, slug: str) -> None:
    with any_game(home, Actor(GM, slug, CLOCK), GM, write=True) as game:
        if game.row.paused_at:
            return
        duties = _duties(game)
        for deadline in deadlines_of(game).values():
            if deadline.fired_at is None and deadline.due_at <= game.now:
                deadline.fired_at = game.now
                duties.time_is_up(deadline.sector)
            elif _reminder_due(deadline, game.options, game.now):
                deadline.reminded_at = game.now
                duties.remind(deadline)
        duties.go_on_if_wished()


def _duties(game: OpenGame) -> CampaignDuties | HexDuties:
    if isinstance(game, OpenHexGame):
        return HexDuties(game)
    assert isinstance(game, OpenCampaign)
    return CampaignDuties(game)


def _reminder_due(deadline: Deadline, options: Settings, now: datetime) -> bool:
    """So many hours before; but with a short deadline, not before half of it has run."""
    notice = min(timedelta(hours=options.remind_hours), (deadline.due_at - deadline.set_at) / 2)
    return not (deadline.reminded_at or deadline.fired_at) and now >= deadline.due_at - notice


def _games_to_look_at(session: Session, now: datetime) -> list[str]:
    running: dict[int, list[Deadline]] = {}
    for deadline in session.scalars(select(Deadline)):
        running.setdefault(deadline.game_id, []).append(deadline)
    slugs = []
    for game in session.execute(select(Game.id, Game.slug, Game.options).filter_by(paused_at=None)):
        options = decode(game.options, Settings)
        if options.go_on_when_all_in or any(
            options.go_on_at_deadline
            if row.fired_at
            else row.due_at <= now or _reminder_due(row, options, now)
            for row in running.get(game.id, ())
        ):
            slugs.append(game.slug)
    return slugs


def _notice_downtime(home: Home) -> None:
    """Pauses each game whose players lost half or more of the time that they had left. The
    heartbeat is noted last, so that another console cannot fire a deadline before the pause."""
    with home.reading() as session:
        now, last = home.now(), fact(session, HEARTBEAT)
        query = select(Deadline, Game.slug).join(Game).where(Game.paused_at.is_(None))
        slugs = {slug for row, slug in session.execute(query) if _down_since(row, last, now)}
    for slug in sorted(slugs):
        _guarded(home, slug, partial(_wait_for_gm, last=last))
    with home.writing_game() as session:
        set_fact(session, HEARTBEAT, now.isoformat())


def _wait_for_gm(home: Home, slug: str, last: str) -> None:
    with open_game(home, Actor(GM, slug, CLOCK), GM, write=True) as game:
        for deadline in deadlines_of(game).values():
            if not game.row.paused_at and (since := _down_since(deadline, last, game.now)):
                reason = f"The console was down from {local_time(since, game.options.time_zone)}."
                pause_clock(game, reason, since)
                advice = "Resume the clock to give the players the lost time back."
                tell_gm(game, "the clock waits for you", f"{reason} {advice}")


def _down_since(deadline: Deadline, last: str, now: datetime) -> datetime | None:
    since = max(deadline.set_at, datetime.fromisoformat(last)) if last else deadline.set_at
    lost = now - since > max(DOWNTIME, (deadline.due_at - since) / 2)
    return since if lost and not deadline.fired_at else None
