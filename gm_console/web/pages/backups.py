"""Backups: a GM's of their own game, and the host's of the whole home."""

import os
from typing import BinaryIO

from flask import g, make_response, redirect, render_template, request, send_file, url_for
from werkzeug import Response

from campaign.kernel.events import GM
from campaign.kernel.refusal import Refusal, refuse
from gm_console.desk import clock_settings
from gm_console.desk.backups import carry_over_outbox, uploads
from gm_console.desk.backups.create import backups_of, pack_game, pack_home
from gm_console.desk.backups.restore import IdTaken
from gm_console.desk.core.actors import HOST, Actor
from gm_console.desk.core.links import gm_token
from gm_console.store.archive import ENDING
from gm_console.store.files import spooled
from gm_console.web import fields
from gm_console.web.access import home
from gm_console.web.errors import status_of
from gm_console.web.routing import action, actor, desk, go_to, page, tell


@page("/backups", GM, HOST)
def backups() -> Response:
    chosen, preview, status = fields.text("backup"), None, 200
    id_taken = False
    try:
        preview = uploads.preview_chosen(*desk(), chosen, fields.text("id")) if chosen else None
    except Refusal as refusal:
        g.faults, status = g.get("faults") or list(map(str, refusal.faults)), status_of(refusal)
        id_taken = isinstance(refusal, IdTaken)
    is_gm = actor().role == GM
    shown = render_template(
        "backups.html",
        clock=clock_settings.clock_face(*desk()) if is_gm else None,
        held=carry_over_outbox.held_notices(*desk()) if is_gm else [],
        shelf=backups_of(*desk()),
        chosen=chosen,
        preview=preview,
        id_taken=id_taken,
    )
    return make_response(shown, status)


@page("/backups/<any(backup, handover):purpose>.konrad", GM)
def backup_file(purpose: str) -> Response:
    hand_over = purpose == "handover"
    file, label = spooled(home().backups, lambda to: pack_game(*desk(), to, hand_over=hand_over))
    return _sent(file, f"{label.games[0].slug}-{purpose}-{label.made_at:%Y-%m-%d}")


@page("/backups/home.konrad", HOST)
def home_file() -> Response:
    file, label = spooled(home().backups, lambda to: pack_home(*desk(), to))
    return _sent(file, f"konrad-home-{label.made_at:%Y-%m-%d}")


@action("/backups/upload", GM, HOST, back=backups, sees=())
def upload_backup() -> Response:
    if not (sent := request.files.get("file")):
        raise refuse("No file was chosen", fix="Choose one, and send it again")
    name = uploads.receive(*desk(), sent.filename or "", sent.stream)
    return go_to(backups, [], backup=name, id=fields.text("id") or None)


# The preview's mark says what its page showed.
@action("/backups/restore", GM, HOST, back=backups, sees=())
def restore_backup() -> list[str] | Response:
    if not fields.ticked("sure"):
        raise refuse("Nothing was restored", fix="Tick the box if you mean to replace the game")
    name, slug, mark = map(fields.text, ("backup", "id", "mark"))
    step = None if mark or actor().role == HOST else fields.needed("step")
    done = uploads.restore_chosen(*desk(), name, slug, step, mark)
    told = ["It is restored, and the clock is paused."]
    if done.saved:
        told.append("What it replaced is backed up. A note in the outbox lists what was dropped.")
    if done.label.kind == "hand-over":
        told.append("Send everyone their link, set up mail under Clock, and then resume the clock.")
    if actor().role == GM and done.slug == actor().game:
        return told + done.notes
    tell(told + done.notes)
    if actor().role == HOST:
        return redirect(url_for(".front"), 303)
    return redirect(url_for("gate.enter", token=gm_token(home(), Actor(GM, done.slug))), 303)


@action("/backups/held", GM, back=backups, sees=())
def settle_held() -> list[str]:
    return carry_over_outbox.settle_held(*desk(), release=fields.ticked("release"))


def _sent(file: BinaryIO, name: str) -> Response:
    """From the disk, a piece at a time."""
    response = send_file(file, "application/octet-stream", True, name + ENDING)
    response.content_length = os.fstat(file.fileno()).st_size
    return response
