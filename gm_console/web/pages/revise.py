"""Changing a campaign that is running."""

from flask import make_response, render_template, request
from werkzeug import Response

from campaign.kernel.events import GM
from campaign.units import ARMS, RSU_TYPES
from forms.design.usual_revisions import REGIMENT_KEYS, Reinforcement, UsualEdits
from gm_console.desk.campaign.revise import Changes, revise_as_usual, revise_from_file
from gm_console.desk.campaign.status import status
from gm_console.desk.core.submissions import UploadedFile
from gm_console.desk.views import seen
from gm_console.web import fields
from gm_console.web.routing import action, desk, page

_ROWS = range(1, 7)
_NO_CHANGE = "That changes nothing, so nothing was done."


@page("/revise", GM)
def revise(checked: Changes | None = None) -> str:
    view = status(*desk()).view
    dsus = [dsu for dsu in view.dsus.values() if dsu.live]
    side_of = {dsu.id: view.setting.sides[dsu.side].name for dsu in dsus}
    return render_template(
        "revise.html",
        view=view,
        checked=checked,
        no_change=_NO_CHANGE,
        rows=_ROWS,
        arms=ARMS,
        types=RSU_TYPES,
        dsus=[(key, f"{key} ({side})") for key, side in side_of.items()],
        regiments=[(r.id, f"{r.id} ({d.id}, {side_of[d.id]})") for d in dsus for r in d.live],
        sides=[(side.id, side.name) for side in view.setting.sides.values()],
        sectors=list(view.setting.board.label.items()),
        objectives=[sector for sector in view.setting.board.sectors.values() if sector.points],
    )


# The file says itself which step it rests on, and the question is put again if anything changes.
@action("/revise/file", GM, back=revise, sees=())
def revise_by_file() -> list[str] | Response:
    pasted, check = request.form.get("platoons", ""), fields.ticked("check")
    platoons = UploadedFile("The pasted platoons", pasted.encode()) if pasted.strip() else None
    file, why = fields.one_file(), fields.text("why")
    changes = revise_from_file(*desk(), file, why, platoons=platoons, check=check)
    return make_response(revise(changes)) if check else _told(changes)


@action("/revise/reinforcement", GM, back=revise, sees=(seen.last_step,))
def add_reinforcement() -> list[str]:
    rows = ({key: fields.text(f"{key}{row}") for key in REGIMENT_KEYS} for row in _ROWS)
    regiments = tuple(row for row in rows if any(row.values()))
    dsu, name, side, sector = map(fields.text, ("dsu", "name", "side", "sector"))
    new = Reinforcement(dsu, regiments, name, side, sector, fields.number("arrives", "Day"))
    return _usual(UsualEdits(reinforcement=new))


@action("/revise/transfer", GM, back=revise, sees=(seen.last_step,))
def transfer_regiment() -> list[str]:
    return _usual(UsualEdits(transfers=((fields.text("regiment"), fields.text("to")),)))


@action("/revise/objective", GM, back=revise, sees=(seen.last_step,))
def change_objective() -> list[str]:
    return _usual(UsualEdits(objectives=((fields.text("sector"), fields.text("points")),)))


@action("/revise/days", GM, back=revise, sees=(seen.last_step,))
def add_days() -> list[str]:
    return _usual(UsualEdits(more_days=fields.number("days", "Days to add") or 0))


def _usual(edits: UsualEdits) -> list[str]:
    return _told(revise_as_usual(*desk(), edits, fields.text("why")))


def _told(changes: Changes) -> list[str]:
    done = "The campaign is revised. Undo, under Rulings, takes it all back."
    lines = (line for lines in changes.told.values() for line in lines)
    return [done if changes.told else _NO_CHANGE, *changes.notes, *lines]
