"""What an after-action report is about, and how it goes into the history."""

from campaign.definition import Setting
from campaign.view import View
from gm_console.desk.campaign.battle_players import playing_side
from gm_console.desk.campaign.game import OpenCampaign, reading
from gm_console.desk.campaign.history import History
from gm_console.desk.campaign.posts import (
    AFTER_ACTION,
    READERS,
    ShownPost,
    find_post,
    picture_of,
    posts_where,
)
from gm_console.desk.core.actors import ANYONE, IN_THE_GAME, Actor
from gm_console.store.home import Home
from gm_console.store.schema import Post
from reports.after_action import AfterActionReport
from reports.drawing.shapes import Bitmap

_DAYS_OFFERED = 7


def recent_battles(
    home: Home, actor: Actor, also_day: int | None = None, own_only: bool = False
) -> list[tuple[int, str]]:
    """As (day, sector): the actor's own first, and then the newest."""
    with reading(home, actor, *IN_THE_GAME) as game:
        history = History(game)
        days = {*history.days[-_DAYS_OFFERED:], *(d for d in history.days if d == also_day)}
        battles = [b for day in sorted(days)[::-1] for b in history.state_on(day).battles.values()]
        own = [battle for battle in battles if playing_side(game, battle)]
        battles = own if own_only else own + [battle for battle in battles if battle not in own]
        return [(battle.day, battle.sector) for battle in battles]


def post_view(home: Home, actor: Actor, key: str) -> View:
    with reading(home, actor, *READERS) as game:
        return view_behind(game, find_post(game, key))


def view_behind(game: OpenCampaign, post: ShownPost) -> View:
    """A report's day as its author's side knew it. Any other post goes with today's map."""
    if post.kind != AFTER_ACTION:
        return game.view()
    return History(game).view_on(min(post.day, game.base.day), post.side)


def byline(setting: Setting, post: ShownPost) -> str:
    where = setting.board.label.get(post.sector, post.sector)
    about = f"the battle for {where}, day {post.day}" if where else f"day {post.day}"
    side = setting.sides[post.side].name
    return f"An after-action report on {about}, by {post.author} of the {side} side."


def after_action_reports(home: Home, actor: Actor) -> list[AfterActionReport]:
    """All that the actor may read, the oldest first."""
    with reading(home, actor, *ANYONE) as game:
        posts = posts_where(game, Post.kind == AFTER_ACTION)
        return [_for_paper(game, post) for post in reversed(posts)]


def _for_paper(game: OpenCampaign, post: ShownPost) -> AfterActionReport:
    pictures = [
        Bitmap(0, 0, each.width, each.height, picture_of(game, post, each.number).content)
        for each in post.pictures
    ]
    return AfterActionReport(post.day, post.title, byline(game.setting, post), post.text, pictures)
