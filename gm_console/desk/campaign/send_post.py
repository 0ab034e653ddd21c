"""Writing, editing and removing posts. Pictures are re-encoded before the transaction opens."""

import re
import secrets
from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import select, update

from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault, Refusal, raise_any, refuse
from campaign.kernel.words import fold, pick, shortened
from campaign.phases import OVER
from forms.pictures import Picture, read_picture, thumbnail
from gm_console.desk.campaign.game import OpenCampaign, writing
from gm_console.desk.campaign.history import History
from gm_console.desk.campaign.post_mail import announce_post
from gm_console.desk.campaign.posts import (
    AFTER_ACTION,
    BRIEFING,
    NEWS,
    TALK,
    find_post,
    may_change,
    own_side,
    posts_where,
)
from gm_console.desk.core.actors import IN_THE_GAME, SIGN_UP, Actor, Forbidden
from gm_console.desk.core.confirmation import confirm
from gm_console.desk.core.links import holder_of
from gm_console.desk.core.log_entries import note
from gm_console.desk.core.outbox import mail_seats
from gm_console.desk.core.submissions import UploadedFile
from gm_console.store.home import Home
from gm_console.store.schema import Post, PostPicture, Seat

LONGEST_TEXT = {TALK: 5000, NEWS: 5000, AFTER_ACTION: 30_000, BRIEFING: 30_000}
LONGEST_TITLE = 100
MOST_PICTURES = 8
_LOGGED_AS = "post"
_LINK = re.compile(r"(?:https?://[^\s()<>]{1,200}?)?/l/([\w-]{20,})")


class Draft(NamedTuple):
    """`text` is Markdown. Only an after-action report has a `title`."""

    text: str
    files: Sequence[UploadedFile] = ()
    title: str = ""


class _Checked(NamedTuple):
    text: str
    pictures: list[tuple[Picture, bytes]]
    title: str


def say_in_room(home: Home, actor: Actor, draft: Draft, side: str = "", seat: str = "") -> str:
    """The GM names the `side`, or the `seat` whose holder's words these are."""
    actor.need(*IN_THE_GAME)
    checked = _checked(home, draft)
    with writing(home, actor, *IN_THE_GAME) as game:
        author = _author(game, seat)
        side = own_side(game, side or (author.side if author else ""))
        if author and author.side != side:
            raise refuse(f"{author.person.name} is not of the {game.sides[side]} side", "K10")
        _add(game, TALK, side, author, checked)
        return f"It is posted in the {game.sides[side]} room."


def post_news(home: Home, actor: Actor, draft: Draft, side: str = "") -> str:
    actor.need(GM)
    checked = _checked(home, draft)
    with writing(home, actor, GM) as game:
        side = side and own_side(game, side)
        _refuse_lone_side(game, checked)
        _add(game, NEWS, side, None, checked)
        return f"The news is posted for {_readers(game, side)}."


def set_briefing(home: Home, actor: Actor, draft: Draft, side: str = "") -> str:
    """The GM's own words in the briefing, in place of any that these readers had."""
    actor.need(GM)
    checked = _checked(home, draft)
    with writing(home, actor, GM) as game:
        side = side and own_side(game, side)
        _refuse_lone_side(game, checked)
        for old in posts_where(game, Post.kind == BRIEFING, Post.side == side):
            effect = f"These words for {_readers(game, side)} go: “{shortened(old.text)}”"
            confirm(actor, "Replace the briefing", [effect])
            _row(game, old.key).removed_at = game.now
        _add(game, BRIEFING, side, None, checked)
        return f"Your words stand in the briefing for {_readers(game, side)}."


def write_report(
    home: Home, actor: Actor, draft: Draft, day: int | None = None, sector: str = "", seat: str = ""
) -> str:
    """An after-action report on a day, by default today, or on that day's battle at `sector`."""
    actor.need(*IN_THE_GAME)
    checked = _checked(home, draft)
    with writing(home, actor, *IN_THE_GAME) as game:
        if (author := _author(game, seat)) is None:
            raise refuse("An after-action report is a player's", fix="Name their seat")
        state = History(game).state_on(day or game.base.day)
        if sector and not state.battles:
            raise refuse(f"There was no battle on day {state.day}", fix="Name the battle's day")
        sector = sector and pick(sector, state.battles, f"battle of day {state.day}")
        _add(game, AFTER_ACTION, author.side, author, checked, state.day, sector)
        if game.base.phase == OVER:
            return "The report is posted. Everybody can read it."
        readers = _readers(game, author.side)
        return f"The report is posted for {readers}. Everybody reads it when the campaign is over."


def edit_post(
    home: Home, actor: Actor, key: str, draft: Draft, dropped: Collection[int] = (), saw: str = ""
) -> str:
    """The draft's pictures join those that are not `dropped`. The old words stay stored.

    `saw` is the `edition` of the post that the draft was made from.
    """
    actor.need(*IN_THE_GAME)
    checked = _checked(home, draft)
    with writing(home, actor, *IN_THE_GAME) as game:
        post = find_post(game, key)
        if not may_change(actor, post):
            raise Forbidden(Fault("Only its author may edit a post"))
        if saw and saw != post.edition:
            effect = f"The post has been edited since you opened it, and now reads: {post.text}"
            confirm(actor, "Replace it", [effect])
        _check_whole(post.kind, checked, sum(p.number not in dropped for p in post.pictures))
        row = _row(game, key)
        game.keep(f"post-{key}.md", f"{post.title}\n\n{post.text}".strip().encode())
        row.text, row.edited_at = checked.text, game.now
        row.title = checked.title if post.kind == AFTER_ACTION else ""
        own = update(PostPicture).filter_by(post_id=row.id, removed_at=None)
        game.session.execute(own.where(PostPicture.number.in_(dropped)).values(removed_at=game.now))
        _add_pictures(game, row, checked)
        return "The post is changed."


def remove_post(home: Home, actor: Actor, key: str) -> str:
    with writing(home, actor, *IN_THE_GAME) as game:
        post = find_post(game, key)
        if actor.role != GM and not may_change(actor, post):
            raise Forbidden(Fault("Only its author or the GM may remove a post"))
        gist = f"“{shortened(post.title or post.text) or 'A picture'}”"
        effects = [f"{gist} leaves every page.", "Mail that has gone out cannot be called back."]
        confirm(actor, "Remove the post", effects)
        _row(game, key).removed_at = game.now
        note(game, _LOGGED_AS, f"A post by {post.author} is removed: {gist}")
        if actor.role == GM:
            authors = [row for row in game.holders.values() if row.person_id == post.person_id]
            mail_seats(game, authors, "a post was removed", f"The GM removed your post {gist}.")
        return "The post is removed."


def without_private_links(home: Home, text: str) -> str:
    """One that is unknown here goes too: it may be another home's, or have lost a letter.

    The sign-up link is for passing on.
    """

    def shown(link: re.Match[str]) -> str:
        holder = holder_of(home, link[1])
        return link[0] if holder and holder.role == SIGN_UP else "(a private link, left out)"

    # A longer text is refused.
    return text if len(text) > max(LONGEST_TEXT.values()) else _LINK.sub(shown, text)


def _checked(home: Home, draft: Draft) -> _Checked:
    _check_picture_count(len(draft.files))
    pictures, faults = [], list[Fault]()
    for file in draft.files:
        try:
            picture = read_picture(*file)
        except Refusal as refusal:
            faults += refusal.faults
        else:
            pictures.append((picture, thumbnail(picture)))
    raise_any(faults)
    text, title = "\n".join(draft.text.strip().splitlines()), " ".join(draft.title.split())
    return _Checked(without_private_links(home, text), pictures, without_private_links(home, title))


def _refuse_lone_side(game: OpenCampaign, checked: _Checked) -> None:
    """`konrad room axis` reads a room, so `konrad news axis` is an easy slip."""
    for side, name in game.sides.items():
        if fold(checked.text) in (fold(side), fold(name)) and not checked.pictures:
            text = f"“{checked.text}” is only a side's name, so it was not posted"
            raise refuse(text, fix=f"For that side's, give `--to {side}`")


def _check_whole(kind: str, checked: _Checked, pictures_kept: int = 0) -> None:
    pictures, longest = pictures_kept + len(checked.pictures), LONGEST_TEXT[kind]
    _check_picture_count(pictures)
    if not (checked.text or pictures):
        raise refuse("There is nothing to post", fix="Write something, or choose a picture")
    if len(checked.text) > longest:
        text = f"The text has {len(checked.text):,} characters, and the limit is {longest:,}"
        raise refuse(text, fix="Shorten it, or post it in parts")
    if kind == AFTER_ACTION and not 0 < len(checked.title) <= LONGEST_TITLE:
        raise refuse(f"A report needs a title, of at most {LONGEST_TITLE} characters")


def _check_picture_count(count: int) -> None:
    if count > MOST_PICTURES:
        text = f"A post may have {MOST_PICTURES} pictures, and this would have {count}"
        raise refuse(text, fix="Put the others in a second post")


def _author(game: OpenCampaign, seat: str) -> Seat | None:
    """None for the GM's own words."""
    if game.actor.role != GM:
        return game.holders[game.actor.seat]
    return game.holders[pick(seat, game.holders, "seat with a player")] if seat else None


def _add(
    game: OpenCampaign,
    kind: str,
    side: str,
    author: Seat | None,
    checked: _Checked,
    day: int | None = None,
    sector: str = "",
) -> None:
    _check_whole(kind, checked)
    row = Post(game_id=game.row.id, key=secrets.token_hex(6), kind=kind, side=side, at=game.now)
    row.day, row.sector, row.title, row.text = (
        day or game.base.day,
        sector,
        checked.title,
        checked.text,
    )
    row.author, row.via = "The GM", ""
    if author:
        row.person_id = author.person_id
        row.author = f"{author.person.name} ({'OAC' if author.seat == side else author.seat})"
        by_mail = "by mail" if game.actor.received else ""
        row.via = "entered by the GM" if game.actor.role == GM else by_mail
    game.session.add(row)
    game.session.flush()
    _add_pictures(game, row, checked)
    announce_post(game, row)


def _add_pictures(game: OpenCampaign, post: Post, checked: _Checked) -> None:
    taken = game.session.scalars(select(PostPicture.number).filter_by(post_id=post.id))
    for number, (picture, small) in enumerate(checked.pictures, max(taken, default=0) + 1):
        row = PostPicture(game_id=game.row.id, post_id=post.id, number=number, thumbnail=small)
        row.width, row.height = picture.width, picture.height
        row.ending = "png" if picture.media_type == "image/png" else "jpg"
        row.upload_id = game.keep(f"post-{post.key}-{number}.{row.ending}", picture.content)
        game.session.add(row)


def _row(game: OpenCampaign, key: str) -> Post:
    return game.session.scalars(select(Post).filter_by(game_id=game.row.id, key=key)).one()


def _readers(game: OpenCampaign, side: str) -> str:
    return f"the {game.sides[side]} side" if side else "everyone"
