"""The GM's backups of their own game. The whole home's are for the command line alone."""

import io

from flask import render_template
from werkzeug import Response

from campaign.kernel.events import GM
from campaign.kernel.refusal import refuse
from gm_console.desk import clock_settings
from gm_console.desk.backups import carry_over_outbox, restore
from gm_console.desk.backups.create import backups_of, pack_game
from gm_console.desk.views import seen
from gm_console.store.archive import ENDING
from gm_console.web import fields
from gm_console.web.routing import action, desk, download, page


@page("/backups", GM)
def backups() -> str:
    chosen = fields.text("backup")
    clock = clock_settings.clock_face(*desk())
    return render_template(
        "backups.html",
        clock=clock,
        shelf=backups_of(*desk()),
        held=carry_over_outbox.held_notices(*desk()),
        chosen=chosen,
        preview=restore.preview_own(*desk(), chosen) if chosen else None,
    )


@page("/backups/<any(backup, handover):purpose>.konrad", GM)
def backup_file(purpose: str) -> Response:
    file = io.BytesIO()
    label = pack_game(*desk(), file, hand_over=purpose == "handover")
    name = f"{label.games[0].slug}-{purpose}-{label.made_at:%Y-%m-%d}{ENDING}"
    return download(name, file.getvalue(), "application/octet-stream")


@action(
    "/backups/restore",
    GM,
    back=backups,
    sees=(seen.last_step, seen.orders, seen.battles, seen.seats),
)
def restore_backup() -> list[str]:
    if not fields.ticked("sure"):
        raise refuse("Nothing was restored", fix="Tick the box if you mean to replace the game")
    done = restore.restore_own(*desk(), fields.text("backup"), fields.needed("step"))
    return [
        "It is restored, and the clock is paused. What it replaced is in the list below.",
        "A note in your outbox lists all that was dropped.",
        *done.notes,
    ]


@action("/backups/held", GM, back=backups, sees=())
def settle_held() -> list[str]:
    return carry_over_outbox.settle_held(*desk(), release=fields.ticked("release"))
