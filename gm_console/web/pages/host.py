"""The host's actions. Their page is their front page."""

from flask import redirect, url_for
from werkzeug import Response

from campaign.kernel.events import GM
from campaign.kernel.words import pick
from gm_console.desk import host
from gm_console.desk.core.actors import HOST, ORGANISER
from gm_console.web import fields
from gm_console.web.pages.home import front
from gm_console.web.routing import action, desk, tell


@action("/games/archive", HOST, back=front, sees=())
def archive_game() -> list[str]:
    return host.archive(*desk(), fields.text("game"), archived=not fields.ticked("undo"))


@action("/games/revoke", HOST, back=front, sees=(host.links_seen,), about="link")
def revoke_as_host() -> list[str] | Response:
    role, _, slug = fields.text("link").partition(" ")
    role = pick(role, (HOST, ORGANISER, GM), "link")
    token = host.revoke(*desk(), role, slug)
    if role != HOST:
        return ["The old link is dead. Hand out the new one."]
    tell(["Your old link is dead. Keep the new one, which is under Links."])
    return redirect(url_for("gate.enter", token=token), 303)
