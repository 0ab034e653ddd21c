"""The GM's log and rulings."""

from flask import render_template
from werkzeug import Response

from campaign.amendments import DSU_FIELDS, RSU_FIELDS, Change
from campaign.kernel.events import GM
from forms.files.mail import is_mail
from gm_console.desk.campaign import left_to_amend, rulings
from gm_console.desk.campaign import undo as campaign_undo
from gm_console.desk.campaign.advance import StepResult
from gm_console.desk.campaign.status import status
from gm_console.desk.views import log as desk_log
from gm_console.desk.views import seen
from gm_console.web import fields
from gm_console.web.pages.home import front
from gm_console.web.routing import action, desk, download, page

_ID = "int(min=1, max=2000000000)"


@page("/rulings", GM)
def log() -> str:
    return render_template(
        "rulings.html",
        now=status(*desk()),
        log=desk_log.whole_log(*desk()),
        dsu_fields=DSU_FIELDS,
        rsu_fields=RSU_FIELDS,
    )


@page(f"/steps/<{_ID}:number>", GM, in_battle=True)
def step(number: int) -> str:
    return render_template("step.html", number=number, events=desk_log.step_events(*desk(), number))


@page(f"/originals/<{_ID}:number>", GM)
def original(number: int) -> Response:
    name, content = desk_log.original(*desk(), number)
    ending = "" if "." in name else ".eml" if is_mail(content) else ".txt"
    return download(name + ending, content, "application/octet-stream")


@action("/rulings/amend", GM, back=log, sees=(seen.last_step,))
def amend() -> list[str]:
    changes = [Change.parse(line) for line in fields.text("more").splitlines() if line.strip()]
    if fields.text("target") or fields.text("value"):
        changes.insert(0, Change(*map(fields.text, ("target", "field", "value"))))
    return _told(rulings.amend(*desk(), changes, fields.text("why"), fields.needed("step")))


@action("/rulings/amended", GM, back=front, sees=())
def tick_off() -> list[str]:
    return left_to_amend.tick_off(*desk(), [fields.text("item")])


@action("/rulings/undo", GM, back=log, sees=(seen.last_step,))
def undo() -> list[str]:
    to, spare, step = fields.number("to"), fields.ticked("spare"), fields.needed("step")
    return _told(
        campaign_undo.undo(*desk(), fields.text("why"), to=to, expect=step, spare_dice=spare)
    )


@action("/rulings/end", GM, back=log, sees=(seen.last_step,))
def end() -> list[str]:
    winner = fields.text("winner") or None
    return _told(rulings.end(*desk(), winner, fields.text("why"), fields.needed("step")))


def _told(turn: StepResult) -> list[str]:
    return [*map(str, turn.view.events), *turn.notes]
