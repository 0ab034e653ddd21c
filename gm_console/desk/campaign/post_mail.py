"""Posts by mail. A notice only names its posts, so that one which is edited or removed before the
mail leaves goes as it then stands."""

from collections.abc import Iterable, Sequence
from textwrap import indent

from sqlalchemy import select

from campaign.kernel.words import counted, listing
from gm_console.desk.campaign.posts import (
    AFTER_ACTION,
    BRIEFING,
    NEWS,
    ShownPost,
    find_post,
    picture_of,
    posts_where,
)
from gm_console.desk.core import outbox
from gm_console.desk.core.actors import IN_THE_GAME, Actor
from gm_console.desk.core.deadlines import short_time
from gm_console.desk.core.open_game import LoadedGame, OpenGame, open_game
from gm_console.store.home import Home
from gm_console.store.schema import Notice, Person, Post, Seat
from reports.markdown.writers import excerpt

# Stands among a notice's attachments, as in `post 3fa9c2d41b07`.
POST = "post"
MOST_IN_A_MAIL, _MOST_WITH_PICTURES = 500, 20


def announce_post(game: LoadedGame, post: Post) -> None:
    """News is a notice like any other. Talk gathers in one notice for each reader."""
    if post.kind == BRIEFING:
        return
    for side in [post.side] if post.side else game.sides:
        seats = [r for r in game.holders.values() if r.side == side]
        seats = [row for row in seats if row.person_id != post.person_id]
        if post.kind != NEWS:
            _gather(game, seats, post.key, f"the {game.sides[side]} room")
            continue
        outbox.mail_seats(game, seats, "news from the GM", "", attachments=named([post.key]))
        if not post.side and post.text:
            outbox.post(game, side, "news from the GM", "", attachments=named([post.key]))


def named(keys: Iterable[str]) -> list[str]:
    return [f"{POST} {key}" for key in keys]


def take_unsent(game: OpenGame, person_id: int | None) -> list[str]:
    """The keys of the posts that wait for this person, who gets them in a receipt instead."""
    notices = [notice for person, notice in _gathering(game).items() if person == person_id]
    for notice in notices:
        notice.status = outbox.DONE
    return [key for notice in notices for key in _keys_of(notice)]


def posts_of(game: OpenGame, notice: Notice) -> list[ShownPost]:
    """The newest first."""
    keys = _keys_of(notice)[-MOST_IN_A_MAIL:]
    return posts_where(game, Post.key.in_(keys)) if keys else []


def is_emptied(game: OpenGame, notice: Notice) -> bool:
    """Whether it held nothing but posts, and all have been removed."""
    return bool(_keys_of(notice)) and not notice.body and not posts_of(game, notice)


def letter(game: OpenGame, notice: Notice) -> tuple[str, list[str]]:
    """Its posts as text, the oldest first, and the keys of those whose pictures go with it."""
    posts = posts_of(game, notice)
    if not posts:
        return "", []
    person_id = game.session.scalar(select(Seat.person_id).filter_by(id=notice.seat_id))
    zone = game.session.scalar(select(Person.time_zone).filter_by(id=person_id))
    pictured = [post.key for post in posts if post.pictures][:_MOST_WITH_PICTURES]
    parts = [_quoted(post, zone or game.options.time_zone, pictured) for post in reversed(posts)]
    if (more := len(_keys_of(notice)) - MOST_IN_A_MAIL) > 0:
        parts.insert(0, f"Too many for a mail, and left out: {counted(more, 'earlier post')}.")
    return "\n\n".join(parts), pictured


def for_a_chat(game: OpenGame, notice: Notice) -> list[str]:
    return [excerpt(post.text, 1500) for post in posts_of(game, notice)]


def pictures_of(home: Home, reader: Actor, key: str) -> dict[str, bytes]:
    with open_game(home, reader, *IN_THE_GAME) as game:
        post = find_post(game, key)
        files = (picture_of(game, post, each.number) for each in post.pictures)
        return {file.name: file.content for file in files}


def _quoted(post: ShownPost, time_zone: str, pictured: Sequence[str]) -> str:
    """Marked as a quotation, so that in a reply a comrade's words are never read as orders."""
    lines = [f"After-action report: {post.title}"] if post.kind == AFTER_ACTION else []
    lines += [post.text] if post.text else []
    if post.key in pictured:
        lines.append(f"(See {listing(map(post.picture_name, post.pictures))}.)")
    elif post.pictures:
        lines.append(f"({counted(len(post.pictures), 'picture')}, not in this mail.)")
    head = f"{post.author}, day {post.day}, {short_time(post.at, time_zone)}"
    return indent("\n".join([head, *lines]), "> ", lambda _: True)


def _gather(game: OpenGame, seats: Sequence[Seat], key: str, subject: str) -> None:
    waiting = _gathering(game)
    for person_id in {row.person_id for row in seats} & set(waiting):
        waiting[person_id].attachments += f"\n{POST} {key}"
    others = [row for row in seats if row.person_id not in waiting]
    outbox.mail_seats(game, others, subject, "", kind=outbox.ROOM, attachments=named([key]))


def _gathering(game: OpenGame) -> dict[int, Notice]:
    """The room's notices that have not been tried yet, by the ids of their readers."""
    query = select(Seat.person_id, Notice).join(Notice, Notice.seat_id == Seat.id)
    query = query.where(Notice.game_id == game.row.id, Notice.status == outbox.QUEUED)
    query = query.where(
        Notice.kind == outbox.ROOM, Notice.first_try.is_(None), Seat.left_day.is_(None)
    )
    return {row[0]: row[1] for row in game.session.execute(query)}


def _keys_of(notice: Notice) -> list[str]:
    lines = (line.partition(" ") for line in notice.attachments.splitlines())
    return [key for what, _, key in lines if what == POST]
