"""What the console remembers of recent requests: their answers, and files that wait for a resend.

These are files beside the database, so they outlast a restart and a restore and are in no backup.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from campaign.kernel.refusal import Fault
from gm_console.store.errors import ROOM, Trouble
from gm_console.store.snapshots import digest_of

KEPT_SECONDS = 7 * 24 * 3600
_SWEEP_SECONDS = 3600
_WAIT_SECONDS = 120


class RequestFiles:
    def __init__(self, home_folder: Path) -> None:
        self.folder = home_folder / "requests"
        self._swept_at = 0.0

    def path(self, kind: str, *name: str) -> Path:
        """Any text may be part of a name. Only whoever knows all the parts finds the file."""
        # Answers hold private links.
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._sweep()
        return self.folder / f"{digest_of(*name)[:32]}.{kind}"

    @contextmanager
    def turn(self, *name: str) -> Iterator[None]:
        """Requests of one name take turns, across threads and processes."""
        try:
            lock = FileLock(self.path("lock", *name), timeout=_WAIT_SECONDS)
            lock.acquire(poll_interval=0.01)
        except Timeout:
            text = "What you sent before this is still being done"
            raise Trouble(Fault(text, fix="Look at the page again in a minute")) from None
        except OSError as error:
            text = f"This folder cannot be written to ({error.strerror}), so nothing was done"
            raise Trouble(Fault(text, place=str(self.folder), fix=ROOM)) from error
        try:
            yield
        finally:
            lock.release()

    def _sweep(self) -> None:
        now = time.time()
        if now - self._swept_at > _SWEEP_SECONDS:
            self._swept_at = now
            for path in self.folder.iterdir():
                with suppress(OSError):
                    if now - path.stat().st_mtime > KEPT_SECONDS:
                        path.unlink()
