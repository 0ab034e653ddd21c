"""Reading posts: a side's room, the GM's news, the briefing and after-action reports.

`_may_read` alone says who reads a post, or a picture in one.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, select, true

from campaign.kernel.events import GM, PUBLIC
from campaign.kernel.refusal import Fault
from campaign.kernel.words import pick
from campaign.phases import OVER
from gm_console.desk.campaign.game import OpenCampaign, reading
from gm_console.desk.core.actors import IN_THE_GAME, RESERVE, SIGN_UP, Actor, Missing
from gm_console.desk.core.open_game import OpenGame
from gm_console.desk.core.submissions import UploadedFile
from gm_console.store.home import Home
from gm_console.store.schema import Post, PostPicture, Upload
from gm_console.store.snapshots import digest_of

# Kinds.
TALK, NEWS, AFTER_ACTION, BRIEFING = "talk", "news", "after-action", "briefing"
READERS = (*IN_THE_GAME, RESERVE, SIGN_UP, PUBLIC)
PAGE_LENGTH = 15
_NEWS_IN_FRONT = 3


class ShownPicture(NamedTuple):
    number: int
    width: int
    height: int
    ending: str


class ShownPost(NamedTuple):
    """`side` is empty if it is for everyone. An after-action report's `day` is its battle's."""

    key: str
    kind: str
    side: str
    person_id: int | None
    author: str
    via: str
    day: int
    sector: str
    title: str
    text: str
    at: datetime
    edited_at: datetime | None
    pictures: Sequence[ShownPicture] = ()

    @property
    def edition(self) -> str:
        return digest_of(self.title, self.text)[:8]

    def picture_name(self, picture: ShownPicture) -> str:
        return f"picture-{self.key}-{picture.number}.{picture.ending}"


class Thread(NamedTuple):
    """The newest first. `older` is the `before` of the next page, if there is one. `side` is a
    room's."""

    posts: list[ShownPost]
    older: str
    time_zone: str
    side: str = ""


class Latest(NamedTuple):
    """`unread` counts, for each room, up to one post more than a page holds."""

    posts: list[ShownPost]
    time_zone: str
    unread: dict[str, int]


_POSTS = (
    select(Post.id, *(getattr(Post, name) for name in ShownPost._fields[:-1]))
    .where(Post.removed_at.is_(None))
    .order_by(Post.id.desc())
)
_PICTURES = (
    select(PostPicture.post_id, *(getattr(PostPicture, name) for name in ShownPicture._fields))
    .where(PostPicture.removed_at.is_(None))
    .order_by(PostPicture.post_id, PostPicture.number)
)


def room(
    home: Home, actor: Actor, side: str = "", before: str = "", most: int = PAGE_LENGTH
) -> Thread:
    with reading(home, actor, *IN_THE_GAME) as game:
        side = own_side(game, side)
        return _thread(game, in_room(side), before, most)._replace(side=side)


def of_kind(
    home: Home, actor: Actor, kind: str, before: str = "", most: int = PAGE_LENGTH
) -> Thread:
    with reading(home, actor, *READERS) as game:
        return _thread(game, Post.kind == kind, before, most)


def one_post(home: Home, actor: Actor, key: str) -> Thread:
    with reading(home, actor, *READERS) as game:
        return Thread([find_post(game, key)], "", _time_zone(game))


def on_battle(home: Home, actor: Actor, day: int, sector: str) -> list[ShownPost]:
    with reading(home, actor, *READERS) as game:
        return posts_where(game, Post.kind == AFTER_ACTION, Post.day == day, Post.sector == sector)


def latest(home: Home, actor: Actor, read_to: Mapping[str, str]) -> Latest:
    """For a front page: the newest news if it is fresh, and the last word in each room.

    `read_to` has, by side, the key of the newest post that the actor has seen in its room.
    """
    with reading(home, actor, *READERS) as game:
        found, unread = [post for post in newest_news(game) if post.day >= game.base.day - 1], {}
        for side in (side for side in game.sides if actor.audience in (GM, side)):
            said = in_room(side) & (Post.kind != NEWS)
            if last := posts_where(game, said, most=1):
                found += last
                unread[side] = _unread(game, said, read_to.get(side, ""))
        return Latest(found, _time_zone(game), unread)


def newest_news(game: OpenGame) -> list[ShownPost]:
    return posts_where(game, Post.kind == NEWS, most=_NEWS_IN_FRONT)


def picture(home: Home, actor: Actor, key: str, number: int, small: bool = False) -> UploadedFile:
    with reading(home, actor, *READERS) as game:
        return picture_of(game, find_post(game, key), number, small)


def picture_of(game: OpenGame, post: ShownPost, number: int, small: bool = False) -> UploadedFile:
    shown = next((each for each in post.pictures if each.number == number), None)
    if shown is None:
        raise Missing(Fault("That post has no such picture"))
    query = select(PostPicture.thumbnail if small else Upload.content).select_from(PostPicture)
    query = query.join(Post, Post.id == PostPicture.post_id)
    query = query.join(Upload, Upload.id == PostPicture.upload_id).where(
        Post.game_id == game.row.id, Post.key == post.key, PostPicture.number == number
    )
    name = "thumbnail.jpg" if small else post.picture_name(shown)
    return UploadedFile(name, game.session.scalars(query).one())


def find_post(game: OpenGame, key: str) -> ShownPost:
    """The answer is the same for the other side's post as for one that never was."""
    if found := posts_where(game, Post.key == key):
        return found[0]
    raise Missing(Fault("There is no such post", fix="It may have been removed"))


def posts_where(
    game: OpenGame, *which: ColumnElement[bool], most: int | None = None
) -> list[ShownPost]:
    """Those that the actor may read, the newest first."""
    query = _POSTS.where(Post.game_id == game.row.id, _may_read(game), *which).limit(most)
    rows = game.session.execute(query).all()
    pictures: dict[int, list[ShownPicture]] = {row.id: [] for row in rows}
    found = game.session.execute(_PICTURES.where(PostPicture.post_id.in_(pictures))) if rows else ()
    for post_id, *shown in found:
        pictures[post_id].append(ShownPicture(*shown))
    return [ShownPost._make([*row[1:], pictures[row.id]]) for row in rows]


def in_room(side: str) -> ColumnElement[bool]:
    return (Post.side == side) & (Post.kind != BRIEFING)


def own_side(game: OpenCampaign, typed: str) -> str:
    """The actor's, or the one that the GM names."""
    side = pick(typed, game.sides, "side") if typed else game.actor.side or next(iter(game.sides))
    game.actor.need_side(side)
    return side


def may_change(actor: Actor, post: ShownPost) -> bool:
    """Only its author edits a post. The GM may remove any."""
    if actor.role == GM:
        return post.person_id is None
    return actor.audience == post.side and actor.person == post.person_id


def _may_read(game: OpenGame) -> ColumnElement[bool]:
    audience = game.actor.audience
    if audience == GM:
        return true()
    # Unlike `IN`, this leaves the database the index that gives the posts in order.
    own = (Post.side + "").in_(("", audience))
    return own | (Post.kind == AFTER_ACTION) if game.moment[1] == OVER else own


def _thread(game: OpenGame, which: ColumnElement[bool], before: str, most: int) -> Thread:
    if before:
        which &= Post.id < _place_of(game, before)
    posts = posts_where(game, which, most=most + 1)
    return Thread(posts[:most], posts[most - 1].key if posts[most:] else "", _time_zone(game))


def _unread(game: OpenGame, which: ColumnElement[bool], read_to: str) -> int:
    query = select(Post.id).filter_by(game_id=game.row.id, removed_at=None).where(which)
    query = query.where(Post.id > _place_of(game, read_to))
    query = query.where(Post.person_id.is_distinct_from(game.actor.person))
    return len(game.session.scalars(query.limit(PAGE_LENGTH + 1)).all())


def _place_of(game: OpenGame, key: str) -> int:
    """A removed post keeps its place. One that the actor may not read has none."""
    query = select(Post.id).filter_by(game_id=game.row.id, key=key).where(_may_read(game))
    return game.session.scalar(query) or 0


def _time_zone(game: OpenGame) -> str:
    return game.actor.time_zone or game.options.time_zone
