"""APScheduler only beats the time. What is due is asked of our own tables at every beat."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC

from apscheduler.schedulers.background import BackgroundScheduler

from gm_console.clock.delivery import deliver
from gm_console.clock.inbox import read_when_due
from gm_console.clock.tick import tick
from gm_console.desk.backups.create import back_up_daily
from gm_console.store.home import Home, utc_now

BEAT_SECONDS = 3


@contextmanager
def running_clock(home: Home) -> Iterator[None]:
    # A beat that is skipped because a slow mail server still holds the last one is no news.
    logging.getLogger("apscheduler").setLevel(logging.ERROR)
    scheduler = BackgroundScheduler(timezone=UTC)
    for job in (read_when_due, tick, deliver):
        scheduler.add_job(
            job,
            "interval",
            args=[home],
            seconds=BEAT_SECONDS,
            next_run_time=utc_now(),
            coalesce=True,
            misfire_grace_time=None,
        )
    # First after a few minutes, so that a console which runs only now and then makes one too.
    scheduler.add_job(back_up_daily, "interval", args=[home], minutes=5, misfire_grace_time=None)
    scheduler.start()
    try:
        yield
    finally:
        scheduler.shutdown()
