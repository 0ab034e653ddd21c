"""Putting a backup into a home, in one transaction, so that a running console simply goes on."""

import secrets
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from msgspec import Struct
from sqlalchemy import select, true
from sqlalchemy.orm import Session

from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault, refuse
from campaign.kernel.words import counted, shortened
from gm_console.desk.backups.automatic import RESTORED
from gm_console.desk.backups.carry_over import mend, what_lasts
from gm_console.desk.backups.carry_over_exports import place_exports
from gm_console.desk.backups.carry_over_links import unshare_links
from gm_console.desk.backups.carry_over_outbox import leave_note
from gm_console.desk.backups.create import backups_of, save
from gm_console.desk.backups.import_people import place_people
from gm_console.desk.backups.restore_preview import RestorePreview, losses
from gm_console.desk.backups.retention import WHOLE_HOME, replaced_path
from gm_console.desk.core.actors import Actor, Missing
from gm_console.desk.core.create_game import game_id
from gm_console.desk.core.open_game import OpenGame, find_game
from gm_console.desk.verify import history_faults
from gm_console.store.archive import Label, spoilt
from gm_console.store.copy_game import copy_game_rows, copy_games, copy_home
from gm_console.store.home import Home, set_fact
from gm_console.store.rows import held_games
from gm_console.store.schema import Game, Person
from gm_console.store.tournament_schema import Tournament
from gm_console.store.unpack import unpacked

_ROOTS = select(Game).filter_by(parent_id=None).order_by(Game.id)


class Backup(Struct, frozen=True):
    """One that is unpacked and checked. `slug` is the id that a single game is to have."""

    label: Label
    rows: Home
    slug: str
    warnings: list[str]


class Restored(Struct, frozen=True):
    """`saved` is the backup of what was replaced. One that is not `done` tells what would be."""

    label: Label
    done: bool
    losses: list[RestorePreview]
    notes: list[str]
    saved: Path | None = None


@contextmanager
def opened_backup(path: Path, slug: str = "") -> Iterator[Backup]:
    with unpacked(path) as (label, rows):
        with rows.reading() as session:
            games = session.scalars(select(Game).order_by(Game.id)).all()
            one = games and all(game.parent_id == games[0].id for game in games[1:])
            held = held_games(session.connection(), true())
            if label.kind == "part" or held != label.games or not (one or label.kind == "home"):
                raise spoilt(path)
            warnings = [
                f"Warning: in this backup, {game.name} does not pass `konrad verify`. {fault}"
                for game in games
                for fault in history_faults(OpenGame(rows, session, Actor(GM), game))[:1]
            ]
            # An id names a folder, so none is taken on trust.
            slugs = [game_id(game.slug, "") for game in held]
        if label.kind == "home" and slug:
            raise refuse("This holds a whole home, so it takes no id", place=str(path))
        slug = "" if label.kind == "home" else game_id(slug or slugs[0], "")
        yield Backup(label, rows, slug, warnings)


def restore(home: Home, backup: Backup, *, replace: bool) -> Restored:
    """Without `replace`, goes through only if nothing stands in the backup's place."""
    with home.writing() as session:
        return _restore(home, session, backup, replace)


def preview_own(home: Home, actor: Actor, name: str) -> Restored:
    with _own_backup(home, actor, name) as backup, home.reading() as session:
        return _restore(home, session, backup, replace=False)


def restore_own(home: Home, actor: Actor, name: str, expect: int) -> Restored:
    """A GM's own game, from one of its backups in the home."""
    with _own_backup(home, actor, name) as backup, home.writing() as session:
        OpenGame(home, session, actor, find_game(session, actor.game, "")).expect_step(expect)
        return _restore(home, session, backup, replace=True)


def lost_lines(lost: RestorePreview) -> list[str]:
    if lost.gone:
        return [f"{lost.name} ({lost.slug}) is not in the backup at all."]
    lines = [*lost.receipts, *lost.changes]
    counts = f"{counted(lost.steps, 'step')} and {counted(len(lost.receipts), 'receipt')}"
    head = f"{lost.name} ({lost.slug}) loses {counts}{':' if lines else '.'}"
    return [head, *(f"  {line}" for line in lines)]


def _own_backup(home: Home, actor: Actor, name: str) -> AbstractContextManager[Backup]:
    for each in backups_of(home, actor):
        if each.path.name == name:
            return opened_backup(each.path, each.path.parent.name)
    raise Missing(Fault(f"There is no backup “{shortened(name)}”", fix="Choose one from the list"))


def _restore(home: Home, session: Session, backup: Backup, replace: bool) -> Restored:
    label, slug = backup.label, backup.slug
    standing = session.scalars(_ROOTS.filter_by(slug=slug) if slug else _ROOTS).all()
    game = standing[0] if slug and standing else None
    if game and game.created_at != label.games[0].created_at:
        text = f"Another game has the id “{slug}” here, so nothing was changed"
        raise refuse(text, fix="Give this one an id of its own with --id")
    others = (session.scalar(select(row.id).limit(1)) for row in (Person, Tournament))
    occupied = bool(standing) or (not slug and any(others))
    with backup.rows.reading() as source:
        lost = losses(session, source, standing)
        if occupied and not replace:
            return Restored(label, False, lost, backup.warnings)
        now, notes = home.now(), list(backup.warnings)
        saved = replaced_path(home.backups / (slug or WHOLE_HOME), now) if occupied else None
        if saved:
            # Inside the transaction, so that no receipt falls between this and the restore.
            save(session, game, saved, now)
        lasting = what_lasts(home, session, slug)
        if slug:
            _bring_in(source, session, backup)
        else:
            copy_home(source.connection(), session.connection())
    session.expunge_all()
    set_fact(session, f"{RESTORED} {slug}".strip(), secrets.token_hex(8))
    games = list(session.scalars(_ROOTS.filter_by(slug=slug) if slug else _ROOTS))
    told = mend(home, session, games, label, lasting)
    for each in games:
        lines = [line for one in lost if one.slug == each.slug for line in lost_lines(one)]
        first = f"It is as it was on {label.made_at:%d %b %Y, %H:%M} UTC, and its clock is paused."
        body = "\n".join([first, *lines, *told[each.slug]])
        leave_note(session, each, now, "restored from a backup", body)
        notes += (f"{each.slug}: {n}" if len(games) > 1 else n for n in told[each.slug])
    return Restored(label, True, lost, notes + told[""], saved)


def _bring_in(source: Session, session: Session, backup: Backup) -> None:
    unshare_links(source, session, backup.slug)
    games = copy_games(source.connection(), session.connection(), backup.slug)
    new_ids = {
        "game": games,
        "person": place_people(source, session, next(iter(games.values()))),
        "export": place_exports(source, session, foreign=backup.label.kind == "hand-over"),
    }
    copy_game_rows(source.connection(), session.connection(), new_ids)
