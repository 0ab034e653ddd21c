"""A side's room, the GM's news, after-action reports, and each post's own page."""

from flask import make_response, render_template, request
from werkzeug import Response

from campaign.kernel.events import GM
from campaign.kernel.refusal import refuse
from gm_console.desk.campaign import after_action as stories
from gm_console.desk.campaign import posts, send_post
from gm_console.desk.campaign.posts import AFTER_ACTION, BRIEFING, NEWS, READERS, TALK
from gm_console.desk.core.actors import IN_THE_GAME, SEATED
from gm_console.desk.views.briefing import present_view
from gm_console.web import fields
from gm_console.web.pages.briefing import briefing, typed_draft
from gm_console.web.read_marks import mark_read
from gm_console.web.routing import action, actor, desk, go_to, page, show_picture

_POST = "/posts/<post>"


@page("/room", *IN_THE_GAME)
def room() -> Response:
    before = fields.text("before")
    thread = posts.room(*desk(), fields.text("side"), before)
    view = present_view(*desk(), thread.side)
    response = make_response(render_template("room.html", thread=thread, view=view))
    if thread.posts and not before:
        mark_read(response, thread.side, thread.posts[0].key)
    return response


@action("/room", *IN_THE_GAME, back=room, sees=())
def say_in_room() -> list[str]:
    return [send_post.say_in_room(*desk(), typed_draft(), fields.text("side"), fields.text("seat"))]


@page("/news", *READERS)
def news() -> str:
    thread = posts.of_kind(*desk(), NEWS, fields.text("before"))
    return render_template("news.html", thread=thread, view=present_view(*desk()))


@action("/news", GM, back=news, sees=())
def post_news() -> list[str]:
    # No choice is made for the GM, who could otherwise tell everyone one side's secret.
    if not (readers := fields.text("to")):
        raise refuse("Nobody is chosen to read the news", fix="Choose everyone, or one side")
    return [send_post.post_news(*desk(), typed_draft(), "" if readers == "*" else readers)]


@page("/after-action", *READERS)
def after_action() -> str:
    thread = posts.of_kind(*desk(), AFTER_ACTION, fields.text("before"))
    writes = actor().role in IN_THE_GAME
    battles = stories.recent_battles(*desk(), fields.number("day")) if writes else []
    view = present_view(*desk())
    return render_template("after_action.html", thread=thread, view=view, battles=battles)


@action("/after-action", GM, *SEATED, back=after_action, sees=())
def write_report() -> list[str]:
    day, _, sector = fields.text("battle").partition(" ")
    about = int(day) if fields.is_number(day) else None, sector
    return [send_post.write_report(*desk(), typed_draft(), *about, fields.text("seat"))]


@page(_POST, *READERS)
def one_post(post: str) -> str:
    thread, view = posts.one_post(*desk(), post), stories.post_view(*desk(), post)
    may_edit = posts.may_change(actor(), thread.posts[0])
    return render_template("post.html", thread=thread, view=view, may_edit=may_edit)


@page(f"{_POST}/pictures/<int(min=1, max=100000):number>", *READERS)
def post_picture(post: str, number: int) -> Response:
    return show_picture(*posts.picture(*desk(), post, number, fields.ticked("small")))


@action(f"{_POST}/edit", *IN_THE_GAME, back=one_post, sees=())
def edit_post(post: str) -> list[str]:
    dropped = [int(each) for each in request.form.getlist("drop") if fields.is_number(each)]
    return [send_post.edit_post(*desk(), post, typed_draft(), dropped, fields.text("edition"))]


@action(f"{_POST}/remove", *IN_THE_GAME, back=one_post, sees=())
def remove_post(post: str) -> Response:
    (gone,) = posts.one_post(*desk(), post).posts
    stood_on = {TALK: room, NEWS: news, AFTER_ACTION: after_action, BRIEFING: briefing}[gone.kind]
    side = gone.side if gone.kind == TALK else None
    return go_to(stood_on, [send_post.remove_post(*desk(), post)], side=side)
