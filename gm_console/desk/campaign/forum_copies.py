"""Bulletins, reports and after-action reports for a forum."""

from functools import partial

from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault
from campaign.phases import OVER
from gm_console.desk.campaign.after_action import byline, view_behind
from gm_console.desk.campaign.game import OpenCampaign, reading
from gm_console.desk.campaign.history import History
from gm_console.desk.campaign.posts import AFTER_ACTION, READERS, find_post, picture
from gm_console.desk.core.actors import Actor, Missing
from gm_console.desk.core.links import public_url
from gm_console.store.home import PUBLIC_ADDRESS, Home, fact
from reports.forum_copy import CopiedPicture, ForumCopy, day_text, day_title, map_png
from reports.markdown.parser import escaped
from reports.markdown.writers import FORUM_WRITERS


def day_copy(home: Home, actor: Actor, day: int | None = None, audience: str = "") -> ForumCopy:
    with reading(home, actor, *READERS) as game:
        view = History(game).view_on(day or game.base.day, game.audience(audience))
        eyes, pages = _eyes(game, view.audience), _public_pages(game)
    name = f"day-{view.day}-{view.audience}"
    the_map = CopiedPicture(f"{name}-map.png", f"days/{view.day}/map.png", partial(map_png, view))
    return ForumCopy(name, day_title(view), day_text(view), [the_map], eyes, pages)


def report_copy(home: Home, actor: Actor, key: str) -> ForumCopy:
    with reading(home, actor, *READERS) as game:
        post = find_post(game, key)
        if post.kind != AFTER_ACTION:
            raise Missing(Fault("That post is no after-action report"))
        view, pages = view_behind(game, post), _public_pages(game)
        eyes = "" if game.base.phase == OVER else _eyes(game, post.side)

    def content(number: int) -> bytes:
        return picture(home, actor, key, number).content

    name, path = f"day-{post.day}-after-action-{key}", f"posts/{key}"
    pictures = [
        CopiedPicture(f"{name}-map.png", f"{path}/map.png", partial(map_png, view, post.sector))
    ]
    pictures += (
        CopiedPicture(
            post.picture_name(p), f"{path}/pictures/{p.number}", partial(content, p.number)
        )
        for p in post.pictures
    )
    text = f"{escaped(byline(view.setting, post))}\n\n{post.text}"
    return ForumCopy(name, post.title, text, pictures, eyes, pages)


def files_of(copy: ForumCopy) -> dict[str, bytes]:
    texts = {f"{copy.name}.{w.ending}": copy.written_by(w).encode() for w in FORUM_WRITERS}
    return texts | {each.name: each.draw() for each in copy.pictures}


def _eyes(game: OpenCampaign, audience: str) -> str:
    return "the GM's" if audience == GM else game.sides.get(audience, "")


def _public_pages(game: OpenCampaign) -> str:
    base = fact(game.session, PUBLIC_ADDRESS)
    return base and public_url(base, game.row.slug)
