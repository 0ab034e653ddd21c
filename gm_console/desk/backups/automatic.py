"""The backup of a game at the close of each of its days.

It holds that game alone, and writes each step once: what has been added since the last backup goes
into a new part, and only the few rows that can change are written anew. So it takes no longer as
the game or the home grows.
"""

import logging
import secrets
from contextlib import suppress
from functools import partial
from pathlib import Path

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from campaign.kernel.events import Event
from campaign.kernel.refusal import Refusal
from campaign.phases import OVER
from gm_console.desk.backups.carry_over_outbox import UNFINISHED, leave_note
from gm_console.desk.backups.create import with_settings
from gm_console.desk.backups.retention import in_series, label_of, next_in_series, thin_out
from gm_console.desk.core.open_game import HEX_GAME
from gm_console.store.archive import PARTS, Label, is_sound, write_archive
from gm_console.store.files import whole_file
from gm_console.store.home import Home, afterwards, fact
from gm_console.store.locks import lock_game
from gm_console.store.migrate import SCHEMA
from gm_console.store.rows import TABLES, Choice, batches, family_of, held_games, one_game
from gm_console.store.schema import Export, Game, LedgerLine, Notice, StoredStep
from gm_console.store.snapshots import decode, digest_of

# A restore changes this fact, or the one that adds a game's id to it, as it renumbers rows.
RESTORED = "restored"
_GROWING = ("game", "step", "upload", "revision", "ledger", "log_entry")
_MOST_NOTICES = 100
_log = logging.getLogger(__name__)


def note_step(session: Session, game: Game, step: StoredStep) -> None:
    """A battle that is fought out on a hex map is backed up with its campaign."""
    if game.parent_id is None and step.restores is None and (occasion := _occasion(game, step)):
        afterwards(session, (__name__, game.id), partial(_back_up, game.id, occasion))


def back_up_game(home: Home, game_id: int, occasion: str) -> Path:
    with home.reading() as session:
        game, connection = session.get_one(Game, game_id), session.connection()
        folder, family = home.backups / game.slug, family_of(connection, game_id)
        number, path = next_in_series(folder, occasion)
        choice = one_game(family)
        last = _last_backup(session, game, choice, folder)
        since, parts = (last.marks, dict(last.parts)) if last else ({}, {})
        added: Choice = {
            name: choice[name] & (TABLES[name].c.id > since.get(name, 0)) for name in _GROWING
        }
        added["ledger"] |= choice["ledger"] & (LedgerLine.export_id > since.get("export", 0))
        part = folder / PARTS / f"{number:04}-{secrets.token_hex(6)}.part"
        with whole_file(part, private=True) as file:
            write_archive(file, Label("part", home.now()), batches(connection, added))
        parts[part.name] = part.stat().st_size
        marks = _marks(session, choice)
        games, seal = held_games(connection, choice["game"]), _seal(session, game, choice, marks)
        label = Label("game", home.now(), games, parts, marks, seal)
        with whole_file(path, private=True) as file:
            rows = batches(connection, _changing(choice), {"game": "setting"})
            write_archive(file, label, with_settings(rows))
    thin_out(folder)
    return path


def _occasion(game: Game, step: StoredStep) -> str:
    if game.kind != HEX_GAME:
        closed = step.closing and f"close of day {step.day - 1}"
        return "the end" if step.phase == OVER else closed or ""
    if any(event.kind == "verdict" for event in decode(step.events, list[Event])):
        return "the end"
    return f"close of turn {step.day - 1}" if step.first_day < step.day else ""


def _back_up(game_id: int, occasion: str, home: Home) -> None:
    """The step is stored by now, so nothing that goes wrong here may pass for its failure."""
    try:
        back_up_game(home, game_id, occasion)
    except Exception as error:
        text = f"The step is stored, but its automatic backup could not be made. {error}"
        _log.warning("%s", text)
        with suppress(Refusal), home.writing_game() as session:
            if game := session.get(Game, game_id):
                lock_game(session, game)
                leave_note(session, game, home.now(), "a backup failed", text)


def _last_backup(session: Session, game: Game, choice: Choice, folder: Path) -> Label | None:
    """The newest, if the game has only grown since and its parts can still be relied on."""
    series = in_series(folder)
    label = label_of(series[-1][1]) if series else None
    if not (label and label.parts and label.seal == _seal(session, game, choice, label.marks)):
        return None
    try:
        if any((folder / PARTS / name).stat().st_size != n for name, n in label.parts.items()):
            return None
    except OSError:
        return None
    # One part is read through each time, so that rot does not stay in every later backup.
    return label if is_sound(folder / PARTS / secrets.choice(list(label.parts))) else None


def _marks(session: Session, choice: Choice) -> dict[str, int]:
    newest = {name: select(func.max(TABLES[name].c.id)).where(choice[name]) for name in _GROWING}
    newest["export"] = select(func.max(Export.id))
    return {name: session.scalar(query) or 0 for name, query in newest.items()}


def _seal(session: Session, game: Game, choice: Choice, marks: dict[str, int]) -> str:
    """Changes if the rows up to these marks are no longer the same ones."""
    restores = fact(session, RESTORED), fact(session, f"{RESTORED} {game.slug}")
    step = session.scalar(select(StoredStep.digest).filter_by(id=marks.get("step", 0)))
    counts = [
        tuple(
            session.execute(select(func.count(ids), func.sum(ids)).where(choice[name], old)).one()
        )
        for name in _GROWING
        for ids in [TABLES[name].c.id]
        for old in [ids <= marks.get(name, 0)]
    ]
    return digest_of(SCHEMA, game.created_at, restores, step, counts)


def _changing(choice: Choice) -> Choice:
    unfinished = select(Notice.id).where(choice["notice"], Notice.status.in_(UNFINISHED))
    newest = Notice.id.in_(unfinished.order_by(Notice.id.desc()).limit(_MOST_NOTICES))
    small = {name: which for name, which in choice.items() if name not in _GROWING}
    return small | {"game": choice["game"], "notice": newest}
