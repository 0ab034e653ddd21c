"""What is due in a game at a beat of the clock: reminders, deadlines, and going on by itself.

Each thing is claimed in the same transaction that does it, so it is done exactly once however
many processes beat.
"""

from datetime import datetime, timedelta

from sqlalchemy import select

from campaign.kernel.events import GM
from campaign.kernel.refusal import Refusal
from gm_console.desk.campaign.clock_duties import CampaignDuties
from gm_console.desk.campaign.game import OpenCampaign
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.calls import wait_for_calls
from gm_console.desk.core.deadlines import deadlines_of, local_time, pause_clock
from gm_console.desk.core.mailbox import has_mailbox, known_until
from gm_console.desk.core.open_game import OpenGame, open_game
from gm_console.desk.core.outbox import tell_gm
from gm_console.desk.core.settings import Settings
from gm_console.desk.dispatch import any_game
from gm_console.desk.hex.clock_duties import HexDuties
from gm_console.desk.hex.game import OpenHexGame
from gm_console.desk.sector_battles.stalls import games_that_may_stall, remind_stalled
from gm_console.store.home import Home
from gm_console.store.schema import Deadline, Game
from gm_console.store.snapshots import decode

CLOCK = "The clock"
# A shorter silence is a restart, not downtime.
DOWNTIME = timedelta(minutes=10)


def games_with_work(home: Home) -> list[str]:
    """The games in which something may be due, found without opening any."""
    with home.reading() as session:
        now, slugs = home.now(), []
        running: dict[int, list[Deadline]] = {}
        for deadline in session.scalars(select(Deadline)):
            running.setdefault(deadline.game_id, []).append(deadline)
        query = select(Game.id, Game.slug, Game.options).filter_by(paused_at=None)
        for game in session.execute(query):
            options = decode(game.options, Settings)
            if options.go_on_when_all_in or any(
                options.go_on_at_deadline
                if row.fired_at
                else row.due_at <= now or _reminder_due(row, options, now)
                for row in running.get(game.id, ())
            ):
                slugs.append(game.slug)
        return list(dict.fromkeys([*slugs, *games_that_may_stall(session, now)]))


def do_what_is_due(home: Home, slug: str) -> None:
    with any_game(home, Actor(GM, slug, CLOCK), GM, write=True) as game:
        wait_for_calls(game)
        if game.row.paused_at or not (now := known_until(game)):
            return
        duties = _duties(game)
        for deadline in deadlines_of(game).values():
            if deadline.fired_at is None and deadline.due_at <= now:
                deadline.fired_at = game.now
                duties.time_is_up(deadline.sector)
            elif _reminder_due(deadline, game.options, now):
                deadline.reminded_at = game.now
                duties.remind(deadline)
        duties.go_on_if_wished()
        if isinstance(game, OpenCampaign):
            remind_stalled(game)


def stop_clock(home: Home, slug: str, refusal: Refusal) -> bool:
    """Pauses a game that refused what was due, and tells its GM. False if it was paused before."""
    with open_game(home, Actor(GM, slug, CLOCK), GM, write=True) as current:
        if current.root.paused_at:
            return False
        stopped = OpenGame(home, current.session, current.actor, current.root)
        pause_clock(stopped, "The clock could not go on.")
        tell_gm(stopped, "the clock has stopped", str(refusal))
        return True


def games_hit_by_downtime(home: Home, last_beat: str) -> list[str]:
    """Those whose players lost half or more of the time that they had left. A mailbox takes mail
    while the console is down, so its players lose none."""
    with home.reading() as session:
        now = home.now()
        rows = session.execute(select(Deadline, Game).join(Game).filter_by(paused_at=None))
        hit = {game for row, game in rows if _down_since(row, last_beat, now)}
        return sorted(g.slug for g in hit if not has_mailbox(OpenGame(home, session, Actor(GM), g)))


def pause_after_downtime(home: Home, slug: str, last_beat: str) -> None:
    with open_game(home, Actor(GM, slug, CLOCK), GM, write=True) as game:
        for deadline in deadlines_of(game).values():
            if not game.row.paused_at and (since := _down_since(deadline, last_beat, game.now)):
                reason = f"The console was down from {local_time(since, game.options.time_zone)}."
                pause_clock(game, reason, since)
                advice = "Resume the clock to give the players the lost time back."
                tell_gm(game, "the clock waits for you", f"{reason} {advice}")


def _duties(game: OpenGame) -> CampaignDuties | HexDuties:
    if isinstance(game, OpenHexGame):
        return HexDuties(game)
    assert isinstance(game, OpenCampaign)
    return CampaignDuties(game)


def _reminder_due(deadline: Deadline, options: Settings, now: datetime) -> bool:
    """So many hours before; but with a short deadline, not before half of it has run."""
    notice = min(timedelta(hours=options.remind_hours), (deadline.due_at - deadline.set_at) / 2)
    return not (deadline.reminded_at or deadline.fired_at) and now >= deadline.due_at - notice


def _down_since(deadline: Deadline, last_beat: str, now: datetime) -> datetime | None:
    since = deadline.set_at
    if last_beat:
        since = max(since, datetime.fromisoformat(last_beat))
    lost = now - since > max(DOWNTIME, (deadline.due_at - since) / 2)
    return since if lost and not deadline.fired_at else None
