"""The GM's pages for the clock, mail and webhooks, and the outbox."""

from flask import flash, render_template

from campaign.kernel.events import GM
from gm_console.clock import checks
from gm_console.desk import clock_settings
from gm_console.desk.core import outbox as core_outbox
from gm_console.desk.core.mail_account import PASSWORDS
from gm_console.desk.views import seen
from gm_console.web import fields
from gm_console.web.kept_passwords import typed_passwords
from gm_console.web.routing import action, desk, page


@page("/clock", GM)
def clock() -> str:
    return render_template("clock.html", clock=clock_settings.clock_face(*desk()))


@action("/clock/settings", GM, back=clock, sees=(seen.settings,))
def save_settings() -> list[str]:
    typed = fields.prefixed("set")
    # A box that is not ticked is not sent, and a password field is never filled in.
    typed |= {name: "yes" if fields.ticked(name) else "no" for name in fields.text("boxes").split()}
    return clock_settings.change_options(*desk(), typed | typed_passwords(*PASSWORDS))


@action("/clock/deadline", GM, back=clock, sees=(seen.moment, seen.deadlines))
def order_deadline() -> list[str]:
    when = fields.text("change") or fields.text("when")
    return clock_settings.set_deadline(*desk(), "", when, fields.needed("step"))


@action("/clock/pause", GM, back=clock, sees=(seen.pause,))
def pause() -> list[str]:
    if fields.ticked("resume"):
        return clock_settings.resume(*desk())
    return clock_settings.pause(*desk(), fields.text("why"))


@page("/outbox", GM)
def outbox() -> str:
    return render_template("outbox.html", notices=core_outbox.outbox(*desk()))


@action("/outbox/done", GM, back=outbox, sees=())
def put_away() -> list[str]:
    core_outbox.mark_done(*desk(), fields.needed("notice"), only=not fields.ticked("all"))
    return []


@action("/outbox/again", GM, back=outbox, sees=())
def send_again() -> list[str]:
    core_outbox.try_again(*desk())
    return ["They will be tried again in a moment."]


@action("/outbox/test", GM, back=outbox, sees=())
def send_test() -> list[str]:
    for worked, text in checks.send_test(*desk()):
        flash(text, "message" if worked else "failure")
    return []
