"""Links through a restore: the dead stay dead, and whoever needs one has one."""

import secrets
from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import Session

from campaign.kernel.events import GM
from gm_console.desk.core.actors import HOST, RESERVE, SIGN_UP
from gm_console.desk.core.links import SEAT, issue_game_links, token_for
from gm_console.store.restore_proof import link_mark
from gm_console.store.schema import Game, Link, Person, Reserve, Seat


class Owner(NamedTuple):
    """Whose a link is, in words that mean the same in any database."""

    game: str | None
    role: str
    seat: str | None
    person: str | None


def living_links(session: Session) -> dict[Owner, str]:
    return {owner: link.token for owner, link in _living(session)}


def relink(
    session: Session,
    games: list[Game],
    before: dict[Owner, str],
    dead: frozenset[str],
    now: datetime,
) -> list[Owner]:
    """A dead or missing link gives way to the one that its owner had just before the restore.
    Gives the owners who had none, and so have a new one to be told of."""
    living = set(before.values())
    revoked = []
    # Whoever hosts this home goes on doing so, and nobody joins them from a backup.
    has_host = any(owner.role == HOST for owner in before)
    for _, link in list(_living(session)):
        is_ousted = has_host and link.role == HOST
        if (is_ousted or link_mark(link.token) in dead) and link.token not in living:
            link.revoked_at = now
            revoked.append(link)
    session.flush()
    restored = set(living_links(session))
    for link in revoked:
        if link.role != HOST:
            token_for(session, link.role, link.game_id, link.seat_id, link.person_id)
    if has_host:
        token_for(session, HOST)
    for game in games:
        _issue_all(session, game)
    taken = set(session.scalars(select(Link.token)))
    renewed = []
    for owner, link in _living(session):
        if owner not in restored:
            if owner in before and before[owner] not in taken:
                link.token = before[owner]
            else:
                renewed.append(owner)
    return renewed


def unshare_links(backup: Session, live: Session, slug: str) -> None:
    """A game that comes in beside a copy of itself cannot have the same links. Nor may its file
    bring one that opens more than that game."""
    backup.execute(delete(Link).where(Link.role.not_in((GM, SIGN_UP, SEAT, RESERVE))))
    own = select(Link.token).join(Game).where(Game.slug == slug)
    taken = set(live.scalars(select(Link.token).except_(own)))
    for number, token in backup.execute(select(Link.id, Link.token)).all():
        if token in taken:
            fresh = secrets.token_urlsafe(32)
            backup.execute(update(Link).filter_by(id=number).values(token=fresh))


def _issue_all(session: Session, game: Game) -> None:
    issue_game_links(session, game)
    for seat_id in session.scalars(select(Seat.id).filter_by(game_id=game.id, left_day=None)).all():
        token_for(session, SEAT, game.id, seat_id=seat_id)
    for person_id in session.scalars(select(Reserve.person_id).filter_by(game_id=game.id)).all():
        token_for(session, RESERVE, game.id, person_id=person_id)


def _living(session: Session) -> Iterator[tuple[Owner, Link]]:
    query: Any = select(Link, Game.slug, Seat.seat, Person.name).select_from(Link)
    query = (
        query.outerjoin(Game, Game.id == Link.game_id)
        .outerjoin(Seat, Seat.id == Link.seat_id)
        .outerjoin(Person, Person.id == func.coalesce(Seat.person_id, Link.person_id))
        .where(Link.revoked_at.is_(None), Seat.left_day.is_(None))
        .order_by(Link.id)
    )
    for link, slug, seat, name in session.execute(query).all():
        yield Owner(slug, link.role, seat, name), link
