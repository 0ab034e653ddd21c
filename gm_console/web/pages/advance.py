"""The GM's one button, and what it would do."""

from flask import render_template
from werkzeug import Response

from campaign.kernel.events import GM
from campaign.kernel.refusal import Refusal
from gm_console.clock.inbox import read_before_a_step
from gm_console.desk.campaign import advance as campaign_advance
from gm_console.desk.campaign import late_submissions
from gm_console.desk.campaign.status import status
from gm_console.desk.views import seen
from gm_console.web import fields
from gm_console.web.pages.home import front
from gm_console.web.routing import action, desk, go_to, page

_BEFORE_A_STEP = (seen.last_step, seen.orders, seen.battles, seen.air, seen.attachments, seen.seats)


@action("/advance", GM, back=front, sees=_BEFORE_A_STEP)
def advance() -> list[str]:
    return _take_step()


@page("/preview", GM)
def preview() -> str:
    now = status(*desk())
    try:
        turn, faults = (
            campaign_advance.preview(*desk(), force=True, rolls=_rolls(), expect=now.step),
            [],
        )
    except Refusal as refusal:
        turn, faults = None, list(map(str, refusal.faults))
    return render_template(
        "advance.html", now=now, turn=turn, faults=faults, typed_rolls=fields.text("rolls")
    )


@action("/preview", GM, back=preview, sees=_BEFORE_A_STEP)
def advance_as_shown() -> Response:
    """If anything has changed, the answer is a new preview."""
    return go_to(front, _take_step())


@action("/late", GM, back=front, sees=(seen.moment, seen.orders, seen.battles))
def answer_late() -> list[str]:
    return late_submissions.answer_held(
        *desk(), fields.needed("revision"), not fields.ticked("discard")
    )


def _take_step() -> list[str]:
    read_before_a_step(*desk())
    turn = campaign_advance.advance(
        *desk(),
        force=fields.ticked("force"),
        rolls=_rolls(),
        expect=fields.needed("step"),
        as_shown=fields.text("shown"),
    )
    now = status(*desk()).view
    return [f"It is now day {now.day}: {now.phase}.", *turn.notes]


def _rolls() -> campaign_advance.HandRolls:
    return campaign_advance.hand_rolls(fields.text("rolls").splitlines())
