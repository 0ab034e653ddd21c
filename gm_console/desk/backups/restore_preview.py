"""What a restore would take back: steps, and everything for which someone has had a receipt."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from sqlalchemy import select
from sqlalchemy.orm import Session

from gm_console.desk.core.open_game import HEX_GAME
from gm_console.desk.core.submissions import REFUSED
from gm_console.store.rows import family_of
from gm_console.store.schema import Game, Revision, StoredStep


class RestorePreview(Struct, frozen=True):
    """Of one game and its battles. A game that is `gone` is not in the backup at all."""

    slug: str
    name: str
    gone: bool
    steps: int
    receipts: list[str]


def losses(live: Session, backup: Session, games: Sequence[Game]) -> list[RestorePreview]:
    made = set(backup.scalars(select(Game.created_at)))
    steps = set(backup.scalars(select(StoredStep.digest)))
    revisions = set(backup.scalars(select(Revision.digest)))
    found = []
    for game in games:
        family = family_of(live.connection(), game.id)
        step = StoredStep
        query = select(step.digest, step.game_id, step.summary, step.by, step.at, Game.kind)
        query = query.add_columns(Game.name).join(Game).where(Game.id.in_(family))
        lost = [row for row in live.execute(query.order_by(step.id)) if row.digest not in steps]
        receipts = [*_lost_revisions(live, game, revisions)]
        # In a hex game, each order is a step.
        receipts += (
            f"{row.name}: {row.summary.rstrip('.')} ({row.by}, {row.at:%d %b %H:%M} UTC)"
            for row in lost
            if row.kind == HEX_GAME
        )
        own = sum(row.game_id == game.id for row in lost)
        found.append(
            RestorePreview(game.slug, game.name, game.created_at not in made, own, receipts)
        )
    return found


def _lost_revisions(live: Session, game: Game, kept: set[str]) -> Iterator[str]:
    query = select(Revision).where(Revision.game_id == game.id, Revision.status != REFUSED)
    for r in live.scalars(query.order_by(Revision.id)):
        if r.digest not in kept:
            what = f"{r.kind}, {r.subject}, revision {r.number}"
            yield f"Day {r.day}: {what} ({r.sender}, {r.at:%d %b %H:%M} UTC)"
