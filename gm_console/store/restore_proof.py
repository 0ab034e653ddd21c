"""What no restore may take back: links that have died, and export numbers that were given out.

They are noted in a file beside the backups, so they are known even when the database is lost.
"""

import hashlib
import logging
import os
import re
from pathlib import Path

from msgspec import Struct
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from gm_console.store.schema import Export, Link, Seat

_FILE = "_never-again.txt"
_log = logging.getLogger(__name__)


class Remembered(Struct, frozen=True):
    """`dead_links` holds the tokens' marks."""

    dead_links: frozenset[str] = frozenset()
    last_export: int = 0


def link_mark(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def recall(backups: Path) -> Remembered:
    try:
        text = (backups / _FILE).read_text("ascii", "replace")
    except OSError:
        return Remembered()
    exports = map(int, re.findall(r"^export ([0-9]{1,9})$", text, re.MULTILINE))
    links = re.findall(r"^link ([0-9a-f]{64})$", text, re.MULTILINE)
    return Remembered(frozenset(links), max(exports, default=0))


def remember(backups: Path, session: Session) -> Remembered:
    """Adds what the database knows to the file, and gives all that either knows."""
    known = recall(backups)
    query = select(Link.token).outerjoin(Seat, Seat.id == Link.seat_id)
    tokens = session.scalars(query.where(Link.revoked_at.is_not(None) | Seat.left_day.is_not(None)))
    dead = set(map(link_mark, tokens)) - known.dead_links
    last = session.scalar(select(func.max(Export.id))) or 0
    lines = [f"link {mark}" for mark in dead] + [f"export {last}"] * (last > known.last_export)
    if lines:
        _append(backups / _FILE, lines)
    return Remembered(known.dead_links | dead, max(last, known.last_export))


def _append(path: Path, lines: list[str]) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="ascii") as file:
            # The first line break closes a line that a crash may have cut short.
            file.write("\n" + "\n".join(lines) + "\n")
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        _log.warning("%s could not be written: %s.", path, error.strerror)
