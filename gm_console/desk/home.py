"""Opening the user's home, with the work that follows its writes.

That work is imported when it is first needed, so a command that only reads starts quickly.
"""

import logging
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from sqlalchemy.orm import Session

from campaign.kernel.refusal import Refusal
from gm_console.store.home import Home, Hooks, database_url, utc_now
from gm_console.store.schema import Game, StoredStep

_log = logging.getLogger(__name__)


def open_home(folder: Path, *, create: bool = False, now: Callable[[], datetime] = utc_now) -> Home:
    """The environment may name its database. A scratch home is a plain `Home`."""
    home = Home(folder, create=create, now=now, url=database_url(folder))
    home.hooks = Hooks(_back_up, _run_computer_work)
    return home


def _back_up(session: Session, game: Game, step: StoredStep) -> None:
    from gm_console.desk.backups.automatic import note_step

    note_step(session, game, step)


def _run_computer_work(home: Home, slug: str) -> None:
    """What came before is stored, so a failure here is not the asker's. The clock tries again."""
    from gm_console.desk.computer_work import run_computer_work

    try:
        run_computer_work(home, slug)
    except Refusal as refusal:
        _log.warning("The computer could not play %s: %s", slug, refusal)
