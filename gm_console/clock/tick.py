"""One beat of the clock: it asks the desk what is due, and keeps each game's trouble apart."""

import logging
from collections.abc import Callable
from functools import partial

from sqlalchemy import select

from campaign.kernel.refusal import Refusal
from gm_console.desk import clock_work
from gm_console.desk.computer_work import run_computer_work
from gm_console.desk.core.actors import Missing
from gm_console.store.errors import Trouble
from gm_console.store.home import HEARTBEAT, Home, fact, set_fact
from gm_console.store.schema import Game

_log = logging.getLogger(__name__)


def tick(home: Home, only: str = "") -> None:
    """For every game, or for the one with this id."""
    try:
        _notice_downtime(home)
        # A battle's last turn may have come by mail, in time for a deadline that has passed since.
        _let_the_computer_work(home, only)
        for slug in clock_work.games_with_work(home):
            if only in ("", slug):
                _guarded(home, slug, clock_work.do_what_is_due)
        _let_the_computer_work(home, only)
    except Trouble as trouble:
        _log.warning("The clock waits for its database. %s", trouble)


def _let_the_computer_work(home: Home, only: str) -> None:
    with home.reading() as session:
        owed = select(Game.slug).filter_by(chores_due=True, archived_at=None)
        slugs = list(session.scalars(owed.filter_by(slug=only) if only else owed))
    for slug in slugs:
        _guarded(home, slug, run_computer_work)


def _guarded(home: Home, slug: str, act: Callable[[Home, str], None]) -> None:
    """One game's trouble must not stop the others' deadlines."""
    try:
        act(home, slug)
    except (Trouble, Missing) as passing:
        # The disk may be full, or a restore may have taken the game away.
        _log.warning("The clock could not act on %s: %s", slug, passing)
    except Refusal as refusal:
        # The computer's work is tried while the clock is paused too; once is enough to tell of it.
        if clock_work.stop_clock(home, slug, refusal):
            _log.warning("The clock could not act on %s: %s", slug, refusal)
    except Exception:
        _log.exception("The clock failed on %s", slug)


def _notice_downtime(home: Home) -> None:
    """The beat is noted last, so that another console cannot fire a deadline before the pause."""
    with home.reading() as session:
        now, last_beat = home.now(), fact(session, HEARTBEAT)
    for slug in clock_work.games_hit_by_downtime(home, last_beat):
        _guarded(home, slug, partial(clock_work.pause_after_downtime, last_beat=last_beat))
    with home.writing_game() as session:
        set_fact(session, HEARTBEAT, now.isoformat())
