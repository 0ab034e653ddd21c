"""A mark of all that the public can see of a game, which is cheap to read."""

from collections.abc import Hashable

from campaign.kernel.events import PUBLIC
from gm_console.desk.campaign.posts import newest_news
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.deadlines import deadlines_of
from gm_console.desk.core.open_game import open_game
from gm_console.desk.core.submissions import BACKDROP, newest_of_kind
from gm_console.store.home import Home


def public_version(home: Home, actor: Actor) -> Hashable:
    """It changes with every step, deadline, pause, setting, seat, piece of news and map picture."""
    with open_game(home, actor, PUBLIC) as game:
        due = tuple((sector, row.due_at) for sector, row in deadlines_of(game).items())
        seats = tuple((row.id, row.first_day, row.left_day) for row in game.seat_rows)
        news = [(post.key, post.text) for post in newest_news(game)]
        pictures = [r.id for r in newest_of_kind(game.session, game.row.id, BACKDROP).values()]
        row = game.row
        return row.head_digest, row.pause_reason, row.options, due, seats, *news, *pictures
