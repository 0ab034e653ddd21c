"""Private links: making them, knowing who holds one, and revoking them."""

import secrets
from datetime import datetime
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import bindparam, func, select, update
from sqlalchemy.orm import Session

from campaign.kernel.events import GM, PUBLIC
from campaign.kernel.refusal import Fault, refuse
from gm_console.desk.core.actors import (
    COMMANDER,
    HOST,
    OAC,
    ORGANISER,
    RESERVE,
    SIGN_UP,
    Actor,
    Forbidden,
    Missing,
)
from gm_console.desk.core.open_game import CAMPAIGN, OpenGame, find_game, open_game
from gm_console.store.home import COOKIE_KEY, PUBLIC_ADDRESS, SERVED_ADDRESS, Home, fact, set_fact
from gm_console.store.schema import Game, Link, Person, Reserve, Seat
from gm_console.store.snapshots import digest_of

SEAT = "seat"
DEFAULT_PORT = 8000


_HOLDER = (
    select(Link.role, Game.slug, Seat.id, Seat.seat, Seat.side, Seat.left_day)
    .add_columns(Person.id, Person.name, Person.time_zone, Game.name, Game.kind, Game.archived_at)
    .select_from(Link)
    .outerjoin(Game, Game.id == Link.game_id)
    .outerjoin(Seat, Seat.id == Link.seat_id)
    .outerjoin(Person, Person.id == func.coalesce(Seat.person_id, Link.person_id))
    .where(Link.token == bindparam("token"), Link.revoked_at.is_(None))
)


class Links(Struct, frozen=True):
    """`seats` goes by DSU or side, `reserves` by name."""

    gm: str
    public: str
    sign_up: str
    seats: dict[str, str]
    reserves: dict[str, str]


def links(home: Home, actor: Actor) -> Links:
    with open_game(home, actor, GM) as current:
        session, game = current.session, current.row
        rows = session.scalars(select(Link).filter_by(game_id=game.id, revoked_at=None))
        base = address(session)
        urls = {(row.role, row.seat_id or row.person_id): url(base, row.token) for row in rows}
        reserves = session.scalars(select(Reserve).filter_by(game_id=game.id).order_by(Reserve.id))
        return Links(
            gm=urls[GM, None],
            public=public_url(base, game.slug),
            sign_up=urls.get((SIGN_UP, None), ""),
            seats={seat: urls[SEAT, row.id] for seat, row in current.holders.items()},
            reserves={row.person.name: urls[RESERVE, row.person_id] for row in reserves},
        )


def revoke(home: Home, actor: Actor, whose: str) -> str:
    """Kills the link of a role, a seat or a reserve, in an archived game too. Gives the new one."""
    actor.need(GM)
    with home.writing() as session:
        game = OpenGame(home, session, actor, find_game(session, actor.game, kind=""))
        role, ids = _owner(game, whose)
        if role == SEAT:
            # A reserve's page leads on to their seat, so that way in must close too.
            person_id = session.get_one(Seat, ids["seat_id"]).person_id
            kill(session, game.now, role=RESERVE, person_id=person_id)
        return url(address(session), renew(session, game.now, role, game.row.id, **ids))


def renew(
    session: Session, now: datetime, role: str, game_id: int | None = None, **ids: int
) -> str:
    """Gives the token of a link that takes the living one's place."""
    kill(session, now, role=role, game_id=game_id, **ids)
    return token_for(session, role, game_id, **ids)


def kill(session: Session, now: datetime, **owner: object) -> None:
    session.execute(update(Link).filter_by(**owner, revoked_at=None).values(revoked_at=now))


def holder_of(home: Home, token: str) -> Actor | None:
    """Whose link this is, if it is alive."""
    if not token.isascii() or not token.isprintable():
        return None
    with home.reading() as session:
        row = session.connection().execute(_HOLDER, {"token": token}).first()
    if row is None:
        return None
    role, slug, tenure, seat, side, left_day, person, name, time_zone, title, kind, archived = row
    if left_day is not None:
        return None
    if role == SEAT:
        role = OAC if seat == side else COMMANDER
    name = name or {GM: "GM", ORGANISER: "Organiser", HOST: "Host"}.get(role, role)
    texts: list[Any] = [text or "" for text in (slug, name, seat, side, time_zone, title, kind)]
    return replace(Actor(role, *texts), tenure=tenure, person=person, archived=bool(archived))


def passer_by(home: Home, slug: str) -> Actor:
    """Anyone at all, looking at a game's public pages."""
    with home.reading() as session:
        # A sector battle's game has a ~ in its id, and is reached only through its campaign.
        game = find_game(session, slug.replace("~", "-"), kind="")
        archived = game.archived_at is not None
        return Actor(PUBLIC, game.slug, PUBLIC, title=game.name, kind=game.kind, archived=archived)


def token_for(
    session: Session,
    role: str,
    game_id: int | None = None,
    seat_id: int | None = None,
    person_id: int | None = None,
) -> str:
    """The living link's token; in a write transaction, a new one if there is none."""
    owner = {"role": role, "game_id": game_id, "seat_id": seat_id, "person_id": person_id}
    token = session.scalar(select(Link.token).filter_by(**owner, revoked_at=None))
    if token is None:
        token = secrets.token_urlsafe(32)
        session.add(Link(token=token, **owner))
    return token


def has_reserve_link(session: Session, person: Person) -> bool:
    living = select(Link.id).filter_by(game_id=person.game_id, role=RESERVE, revoked_at=None)
    return session.scalar(living.filter_by(person_id=person.id)) is not None


def issue_game_links(session: Session, game: Game) -> None:
    token_for(session, GM, game.id)
    if game.kind == CAMPAIGN:
        token_for(session, SIGN_UP, game.id)
    token_for(session, ORGANISER)


def cookie_key(home: Home) -> str:
    """The home's own key for signing cookies, so that they outlive a restart."""
    with home.writing() as session:
        key = fact(session, COOKIE_KEY) or secrets.token_hex(32)
        set_fact(session, COOKIE_KEY, key)
        return key


def home_id(home: Home) -> str:
    """Tells this home's console from any other, and gives nothing away."""
    with home.reading() as session:
        return digest_of("home id", fact(session, COOKIE_KEY))[:32]


def gm_token(home: Home, actor: Actor) -> str:
    with open_game(home, actor, GM) as game:
        return token_for(game.session, GM, game.row.id)


def address(session: Session) -> str:
    served = fact(session, SERVED_ADDRESS) or f"http://127.0.0.1:{DEFAULT_PORT}"
    return fact(session, PUBLIC_ADDRESS) or served


def public_address(home: Home) -> str:
    """Empty if players cannot reach the console."""
    with home.reading() as session:
        return fact(session, PUBLIC_ADDRESS)


def check_address(public: str) -> None:
    if public and not public.startswith(("http://", "https://")):
        raise refuse(
            f"“{public}” is not a web address", fix="Give one like https://club.example.org"
        )
    if public and "/" in public.rstrip("/").partition("://")[2]:
        raise refuse("The console cannot live under a path", fix="Give it a host name of its own")


def note_address(home: Home, served: str = "", public: str | None = None) -> str:
    """Remembers where the console listens, and where players reach it. Gives the one in use."""
    check_address(public or "")
    with home.writing() as session:
        if served:
            set_fact(session, SERVED_ADDRESS, served)
        if public is not None:
            set_fact(session, PUBLIC_ADDRESS, public.rstrip("/"))
        return address(session)


def url(base: str, token: str) -> str:
    return f"{base}/l/{token}"


def public_url(base: str, slug: str) -> str:
    return f"{base}/c/{slug}/public/"


def _owner(game: OpenGame, whose: str) -> tuple[str, dict[str, int]]:
    wanted = whose.casefold()
    if wanted in (ORGANISER, HOST):
        raise Forbidden(Fault(f"The {wanted}'s link is not a GM's", fix="Ask the home's host"))
    if wanted in (GM, SIGN_UP):
        return wanted, {}
    for seat, row in game.holders.items():
        if wanted == seat.casefold():
            return SEAT, {"seat_id": row.id}
    for reserve in game.session.scalars(select(Reserve).filter_by(game_id=game.row.id)):
        if wanted == reserve.person.key:
            return RESERVE, {"person_id": reserve.person_id}
    fix = "Name gm, sign-up, a seat that is held, or a reserve"
    raise Missing(Fault(f"There is no link for “{whose}”", fix=fix))
