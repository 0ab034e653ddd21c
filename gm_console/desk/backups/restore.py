"""Putting a backup into a home, in one transaction, so that a running console simply goes on."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct, structs
from sqlalchemy import select, true
from sqlalchemy.orm import Session

from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault, Refusal, refuse
from campaign.kernel.words import counted
from gm_console.desk.backups.automatic import RESTORED
from gm_console.desk.backups.carry_over import mend, what_lasts
from gm_console.desk.backups.carry_over_exports import place_exports
from gm_console.desk.backups.carry_over_links import unshare_links
from gm_console.desk.backups.carry_over_outbox import leave_note
from gm_console.desk.backups.create import save
from gm_console.desk.backups.import_people import place_people
from gm_console.desk.backups.restore_preview import RestorePreview, losses
from gm_console.desk.backups.retention import WHOLE_HOME, replaced_path
from gm_console.desk.core.actors import Actor, Stale
from gm_console.desk.core.create_game import game_id
from gm_console.desk.core.open_game import OpenGame
from gm_console.desk.verify import history_faults
from gm_console.store.archive import Label, spoilt
from gm_console.store.copy_game import NewIds, copy_game_rows, copy_games, copy_home
from gm_console.store.home import Home, set_fact
from gm_console.store.rows import held_games
from gm_console.store.schema import Game, Person
from gm_console.store.snapshots import digest_of, encode
from gm_console.store.tournament_schema import Tournament
from gm_console.store.unpack import unpacked

_ROOTS = select(Game).filter_by(parent_id=None).order_by(Game.id)


class IdTaken(Refusal):
    """The backup's game cannot come in under this id."""


class Backup(Struct, frozen=True):
    """One that is unpacked and checked. `slug` is the id that a single game is to have.

    One that `is_strangers` was brought by a GM whose game it is not, and so may replace nothing.
    """

    label: Label
    rows: Home
    slug: str
    warnings: list[str]
    is_strangers: bool = False


class Restored(Struct, frozen=True):
    """`saved` is the backup of what was replaced. One that is not `done` tells what would be."""

    label: Label
    slug: str
    replaces: bool
    losses: list[RestorePreview]
    notes: list[str]
    done: bool = False
    saved: Path | None = None

    @property
    def mark(self) -> str:
        """Changes with what would be dropped."""
        return digest_of(self.replaces, encode(self.losses))[:16]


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


def restore(home: Home, backup: Backup, *, replace: bool, mark: str = "") -> Restored:
    """Without `replace`, goes through only if nothing stands in the backup's place. With the
    `mark` of a preview, only if no more would be dropped than that showed."""
    with home.writing() as session:
        planned = _preview(session, backup)
        if mark and mark != planned.mark:
            text = "More has happened since you looked, so nothing was restored"
            raise Stale(Fault(text, fix="See what would be dropped, and decide again"))
        if planned.replaces and not replace:
            return planned
        return _restore(home, session, backup, planned)


def preview(home: Home, backup: Backup) -> Restored:
    with home.reading() as session:
        return _preview(session, backup)


def lost_lines(lost: RestorePreview) -> list[str]:
    if lost.gone:
        return [f"{lost.name} ({lost.slug}) is not in the backup at all."]
    lines = [*lost.receipts, *lost.changes]
    counts = f"{counted(lost.steps, 'step')} and {counted(len(lost.receipts), 'receipt')}"
    head = f"{lost.name} ({lost.slug}) loses {counts}{':' if lines else '.'}"
    return [head, *(f"  {line}" for line in lines)]


def _standing(session: Session, slug: str) -> list[Game]:
    return list(session.scalars(_ROOTS.filter_by(slug=slug) if slug else _ROOTS))


def _preview(session: Session, backup: Backup) -> Restored:
    label, slug = backup.label, backup.slug
    standing = _standing(session, slug)
    game = standing[0] if slug and standing else None
    if game and (backup.is_strangers or game.created_at != label.games[0].created_at):
        text = f"Another game has the id “{slug}” here, so nothing was changed"
        raise IdTaken(Fault(text, fix="Give this one a new id, which the command takes as --id"))
    others = (session.scalar(select(row.id).limit(1)) for row in (Person, Tournament))
    replaces = bool(standing) or (not slug and any(others))
    with backup.rows.reading() as source:
        return Restored(label, slug, replaces, losses(session, source, standing), backup.warnings)


def _restore(home: Home, session: Session, backup: Backup, planned: Restored) -> Restored:
    label, slug, lost = backup.label, backup.slug, planned.losses
    game = next(iter(_standing(session, slug)), None) if slug else None
    archived_at = game.archived_at if game else None
    with backup.rows.reading() as source:
        now, notes = home.now(), list(backup.warnings)
        folder = home.backups / (slug or WHOLE_HOME)
        saved = replaced_path(folder, now) if planned.replaces else None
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
    games = _standing(session, slug)
    if slug:
        games[0].archived_at = archived_at
    told = mend(home, session, games, label, lasting)
    for each in games:
        lines = [line for one in lost if one.slug == each.slug for line in lost_lines(one)]
        first = f"It is as it was on {label.made_at:%d %b %Y, %H:%M} UTC, and its clock is paused."
        body = "\n".join([first, *lines, *told[each.slug]])
        leave_note(session, each, now, "restored from a backup", body)
        notes += (f"{each.slug}: {n}" if len(games) > 1 else n for n in told[each.slug])
    return structs.replace(planned, notes=notes + told[""], done=True, saved=saved)


def _bring_in(source: Session, session: Session, backup: Backup) -> None:
    foreign = backup.is_strangers or backup.label.kind == "hand-over"
    unshare_links(source, session, backup.slug)
    games = copy_games(source.connection(), session.connection(), backup.slug)
    new_ids: NewIds = {
        "game": games,
        "person": place_people(source, session, next(iter(games.values()))),
        "export": place_exports(source, session, foreign),
    }
    copy_game_rows(source.connection(), session.connection(), new_ids)
