"""What an OAC does. The GM can do the same for either side."""

from flask import render_template

from campaign.kernel.events import GM
from gm_console.desk.campaign import oac, seats
from gm_console.desk.core.actors import OAC
from gm_console.desk.views import seen
from gm_console.desk.views.front_page import briefing
from gm_console.web import fields
from gm_console.web.routing import action, actor, desk, page


@page("/command", GM, OAC)
def command() -> str:
    side = fields.text("side") if actor().role == GM else ""
    found = briefing(*desk(), side)
    if found.view.audience not in found.view.setting.sides:
        found = briefing(*desk(), next(iter(found.view.setting.sides)))
    return render_template("oac.html", b=found)


@action("/command/air", GM, OAC, back=command, sees=(seen.moment, seen.air), about="side")
def assign_air() -> list[str]:
    strikes = {dsu: fields.number(f"air:{dsu}", dsu) or 0 for dsu in fields.prefixed("air")}
    return oac.assign_air(*desk(), strikes, fields.needed("day"))


@action(
    "/command/attachments",
    GM,
    OAC,
    back=command,
    sees=(seen.moment, seen.attachments),
    about="side",
)
def attach() -> list[str]:
    told = oac.attach(*desk(), fields.prefixed("attach"), fields.needed("day"))
    return told or ["The attachments stay as they are."]


@action("/command/ready", OAC, back=command)
def say_ready() -> list[str]:
    oac.say_ready(*desk(), fields.needed("day"), not fields.ticked("cancel"))
    return []


@action("/command/directive", GM, OAC, back=command, sees=(seen.directives,), about="to")
def send_directive() -> list[str]:
    return [oac.send_directive(*desk(), fields.text("to"), fields.text("text"))]


@action(
    "/command/dismiss", GM, OAC, back=command, sees=(seen.moment, seen.seats), about="commander"
)
def dismiss() -> list[str]:
    return [seats.dismiss(*desk(), fields.text("commander"), not fields.ticked("cancel"))]


@action("/command/phrase", GM, OAC, back=command, sees=())
def give_phrase() -> list[str]:
    return [oac.give_phrase(*desk(), fields.text("side"), fields.text("phrase"))]
