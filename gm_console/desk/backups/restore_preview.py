"""What a restore would take back: steps, and everything for which someone has had a receipt."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from sqlalchemy import select
from sqlalchemy.orm import Session

from gm_console.desk.core.log_entries import DEADLINES, SETTINGS
from gm_console.desk.core.open_game import HEX_GAME
from gm_console.desk.core.settings import Settings
from gm_console.desk.core.submissions import REFUSED
from gm_console.store.rows import family_of
from gm_console.store.schema import Game, LogEntry, Post, Reserve, Revision, Seat, StoredStep
from gm_console.store.snapshots import decode


class RestorePreview(Struct, frozen=True):
    """Of one game and its battles. A game that is `gone` is not in the backup at all.

    `changes` are the seats, reserves, deadlines and settings that go back.
    """

    slug: str
    name: str
    gone: bool
    steps: int
    receipts: list[str]
    changes: list[str]


def losses(live: Session, backup: Session, games: Sequence[Game]) -> list[RestorePreview]:
    made = {old.created_at: old for old in backup.scalars(select(Game).filter_by(parent_id=None))}
    steps = set(backup.scalars(select(StoredStep.digest)))
    revisions = set(backup.scalars(select(Revision.digest)))
    found = []
    for game in games:
        family = family_of(live.connection(), game.id)
        step = StoredStep
        query = select(step.digest, step.game_id, step.summary, step.by, step.at, Game.kind)
        query = query.add_columns(Game.name).join(Game).where(Game.id.in_(family))
        lost = [row for row in live.execute(query.order_by(step.id)) if row.digest not in steps]
        receipts = [*_lost_revisions(live, game, revisions), *_lost_posts(live, game, backup)]
        # In a hex game, each order is a step.
        receipts += (
            f"{row.name}: {row.summary.rstrip('.')} ({row.by}, {row.at:%d %b %H:%M} UTC)"
            for row in lost
            if row.kind == HEX_GAME
        )
        own = sum(row.game_id == game.id for row in lost)
        old = made.get(game.created_at)
        changes = (
            [*_lost_seats(live, game, backup, old), *_lost_entries(live, game, backup, old)]
            if old
            else []
        )
        found.append(RestorePreview(game.slug, game.name, not old, own, receipts, changes))
    return found


def _lost_revisions(live: Session, game: Game, kept: set[str]) -> Iterator[str]:
    query = select(Revision).where(Revision.game_id == game.id, Revision.status != REFUSED)
    for r in live.scalars(query.order_by(Revision.id)):
        if r.digest not in kept:
            what = f"{r.kind}, {r.subject}, revision {r.number}"
            yield f"Day {r.day}: {what} ({r.sender}, {r.at:%d %b %H:%M} UTC)"


def _lost_posts(live: Session, game: Game, backup: Session) -> Iterator[str]:
    kept = set(backup.scalars(select(Post.key)))
    query = select(Post.key, Post.day, Post.kind, Post.author, Post.at).order_by(Post.id)
    for post in live.execute(query.filter_by(game_id=game.id, removed_at=None)):
        if post.key not in kept:
            yield f"Day {post.day}: a post, {post.kind} ({post.author}, {post.at:%d %b %H:%M} UTC)"


def _lost_seats(live: Session, game: Game, backup: Session, old: Game) -> Iterator[str]:
    now, then = _holders(live, game), _holders(backup, old)
    for seat in now | then:
        if (holder := now.get(seat, "nobody")) != (earlier := then.get(seat, "nobody")):
            yield f"The seat of {seat} goes from {holder} back to {earlier}."
    waiting = _reserves(backup, old)
    for name in _reserves(live, game):
        if name not in waiting:
            yield f"{name} is a reserve no more."


def _holders(session: Session, game: Game) -> dict[str, str]:
    held = dict.fromkeys(decode(game.options, Settings).computer_seats, "the computer")
    rows = session.scalars(select(Seat).filter_by(game_id=game.id, left_day=None).order_by(Seat.id))
    return held | {row.seat: row.person.name + " (dismissed)" * row.dismissed for row in rows}


def _reserves(session: Session, game: Game) -> list[str]:
    return [row.person.name for row in session.scalars(select(Reserve).filter_by(game_id=game.id))]


def _lost_entries(live: Session, game: Game, backup: Session, old: Game) -> Iterator[str]:
    query = select(LogEntry.at, LogEntry.summary, LogEntry.by).order_by(LogEntry.id)
    query = query.where(LogEntry.kind.in_((DEADLINES, SETTINGS)))
    kept = set(backup.execute(query.filter_by(game_id=old.id)))
    for row in live.execute(query.filter_by(game_id=game.id)):
        if row not in kept:
            yield f"Dropped: {row.summary.rstrip('.')} ({row.by}, {row.at:%d %b %H:%M} UTC)"
