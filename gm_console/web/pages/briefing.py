"""The campaign's briefing."""

from flask import render_template, request

from campaign.kernel.events import GM
from gm_console.desk.campaign import send_post
from gm_console.desk.campaign.posts import READERS
from gm_console.desk.views import briefing as views
from gm_console.web import fields
from gm_console.web.routing import action, desk, page


@page("/briefing", *READERS)
def briefing() -> str:
    return render_template("briefing.html", briefing=views.briefing(*desk()))


@action("/briefing", GM, back=briefing, sees=())
def set_briefing() -> list[str]:
    return [send_post.set_briefing(*desk(), typed_draft(), fields.text("to"))]


def typed_draft() -> send_post.Draft:
    return send_post.Draft(request.form.get("text", ""), fields.files(), fields.text("title"))
