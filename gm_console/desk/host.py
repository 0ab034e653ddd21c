"""What the host of a home does: oversee its games, archive them, and keep its own two links."""

from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import select, true

from campaign.kernel.events import GM
from gm_console.desk.backups.carry_over_outbox import hold_outbox
from gm_console.desk.core.actors import HOST, ORGANISER, Actor
from gm_console.desk.core.confirmation import confirm
from gm_console.desk.core.links import (
    address,
    note_address,
    public_address,
    public_url,
    renew,
    token_for,
    url,
)
from gm_console.desk.core.open_game import HEX_GAME, find_game
from gm_console.desk.views.seen import Seen
from gm_console.store.home import Home
from gm_console.store.rows import family_of, held_games
from gm_console.store.schema import Game, Link

# Whoever has the command line has the home's folder, and so is its host.
AT_THE_COMMAND_LINE = Actor(HOST, name="Host")
_ARCHIVED = (
    "Its clock stops, and it takes no orders, sends no mail and leaves the public list.",
    "Its links can still read it, its points stay on the ladder, and you can bring it back.",
)


class HostedGame(NamedTuple):
    id: str
    name: str
    kind: str
    day: int
    phase: str
    archived: bool
    gm: str
    public: str

    @property
    def moment(self) -> str:
        return f"{'Turn' if self.kind == HEX_GAME else 'Day'} {self.day}, {self.phase}"


class HomeLinks(NamedTuple):
    host: str
    organiser: str


def hosted_games(home: Home, actor: Actor) -> list[HostedGame]:
    actor.need(HOST)
    with home.reading() as session:
        base = address(session)
        query = select(Game.slug, Game.archived_at, Link.token).join(Link)
        rows = {row.slug: row for row in session.execute(query.filter_by(role=GM, revoked_at=None))}
        return [
            HostedGame(
                *(game.slug, game.name, game.kind, game.day, game.phase),
                archived=rows[game.slug].archived_at is not None,
                gm=url(base, rows[game.slug].token),
                public=public_url(base, game.slug),
            )
            for game in held_games(session.connection(), true())
        ]


def home_links(home: Home, actor: Actor) -> HomeLinks:
    """Each is made when it is first asked for."""
    actor.need(HOST)
    with home.reading() as session:
        query = select(Link.role, Link.token).filter_by(game_id=None, revoked_at=None)
        base, tokens = address(session), {row.role: row.token for row in session.execute(query)}
    if not {HOST, ORGANISER} <= tokens.keys():
        with home.writing() as session:
            tokens = {role: token_for(session, role) for role in (HOST, ORGANISER)}
    return HomeLinks(url(base, tokens[HOST]), url(base, tokens[ORGANISER]))


def links_seen(home: Home, actor: Actor) -> Iterator[Seen]:
    own = home_links(home, actor)._asdict()
    for which, link in (own | {f"{GM} {g.id}": g.gm for g in hosted_games(home, actor)}).items():
        yield Seen("That link has been revoked already, and this is a new one.", which, link)


def revoke(home: Home, actor: Actor, role: str, slug: str = "") -> str:
    """Kills the host's or the organiser's link, or a game's GM's. Gives the new one's token."""
    actor.need(HOST)
    whose = f"the GM of {slug}" if role == GM else f"the {role}"
    confirm(actor, "Revoke the link", [f"The link of {whose} stops working. A new one is made."])
    with home.writing() as session:
        if role in (HOST, ORGANISER):
            return renew(session, home.now(), role)
        return renew(session, home.now(), GM, find_game(session, slug, kind="").id)


def set_public_address(home: Home, actor: Actor, new: str) -> None:
    """For every game of the home. An empty one takes the links out of their mail."""
    actor.need(HOST)
    if (old := public_address(home)) not in ("", new):
        then = f"leads to {new}" if new else "holds no link"
        effect = f"Players reach this home at {old}. From now on, the mail of all its games {then}."
        confirm(actor, "Change the public address", [effect])
    note_address(home, public=new)


def archive(home: Home, actor: Actor, slug: str, archived: bool = True) -> list[str]:
    """An archived game can still be read by its links, and its points stay on the ladder."""
    actor.need(HOST)
    with home.writing() as session:
        game, now = find_game(session, slug.replace("~", "-"), kind=""), home.now()
        title = f"{game.name} ({game.slug})"
        if archived == (game.archived_at is not None):
            return [f"{title} is {'archived already' if archived else 'not archived'}."]
        if archived:
            confirm(actor, f"Archive {title}", _ARCHIVED)
        game.archived_at = now if archived else None
        for game_id in family_of(session.connection(), game.id):
            each = session.get_one(Game, game_id)
            each.paused_at = each.paused_at or now
            each.pause_reason = "The game is archived." if archived else "The game was archived."
        if not archived:
            return [f"{title} is back. Its clock is paused until its GM resumes it."]
        hold_outbox(session, game)
        return [f"{title} is archived. It can be read, but takes no orders and sends no mail."]
