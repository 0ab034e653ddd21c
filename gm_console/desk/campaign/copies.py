"""A running campaign as a design, at any step, and the stamp by which its file finds that step."""

import re
from typing import NamedTuple

from msgspec.structs import replace
from sqlalchemy import select

from campaign.inputs import Inbox
from campaign.kernel.refusal import refuse
from campaign.kernel.words import shortened
from campaign.phases import BATTLE_PHASES, MUSTER, ORDERS
from forms.design.design import Design
from forms.design.from_live_game import resumed
from gm_console.desk.campaign.game import OpenCampaign
from gm_console.desk.campaign.game_ids import ids_entered, with_game_ids
from gm_console.desk.campaign.history import History
from gm_console.desk.core.submissions import ATTACH, Submission, lay_on, revisions_of_day
from gm_console.store.schema import StoredStep

_STAMP = re.compile(r"([0-9]{1,9})(?:/(\w{8})/([0-9]{1,9})/([0-9]{1,9}))?")
_EXPORT_AGAIN = "Export this campaign again, and make your edits there"


class Stamp(NamedTuple):
    """Attachments and game ids change between steps, so it counts those handed in so far."""

    step: int
    digest: str
    attachments: int
    game_ids: int

    def __str__(self) -> str:
        return "/".join(map(str, self))


def stamp_now(game: OpenCampaign) -> Stamp:
    return stamp_at(game, game.row.head)


def stamp_at(game: OpenCampaign, number: int, attachments: int | None = None) -> Stamp:
    query = select(StoredStep.digest, StoredStep.day).filter_by(game_id=game.row.id, number=number)
    digest, day = game.session.execute(query).one()
    attachments = len(_attached(game, day)) if attachments is None else attachments
    return Stamp(number, digest[:8], attachments, len(ids_entered(game)))


def stamp_of(game: OpenCampaign, history: History, design: Design, name: str) -> Stamp:
    """A file with no stamp is taken to show the start of its first day."""
    if not design.step:
        day = design.campaign.setting.first_day
        if not (steps := [mark.number for mark in history.standing if mark.day == day]):
            text = f"It names no step, and begins on day {day}, which this campaign has not had"
            raise refuse(text, place=name, fix=_EXPORT_AGAIN)
        return stamp_at(game, steps[0], attachments=0)
    found = _STAMP.fullmatch(design.step)
    if not found:
        text = f"“{shortened(design.step)}” is not the step of an export"
        raise refuse(text, place=name, fix="Put back what the export had there")
    number = int(found[1])
    stamp = stamp_at(game, number) if number in history.marks else None
    if stamp is None or found[2] not in (None, stamp.digest):
        text = f"It was exported from another campaign than {game.setting.name}"
        raise refuse(
            f"{text}, or from a step that a restore dropped", place=name, fix=_EXPORT_AGAIN
        )
    return Stamp(number, stamp.digest, int(found[3]), int(found[4])) if found[2] else stamp


def copy_at(game: OpenCampaign, history: History, stamp: Stamp) -> Design:
    """The campaign as it stood, without its players."""
    state = history.state_after(stamp.step)
    setting = with_game_ids(game, game.setting_of(state), stamp.game_ids)
    day = state.ending.closed_day + 1 if state.ending else state.day
    remarks = [f"The campaign had ended: {state.ending.reason}."] if state.ending else []
    today = [mark for mark in history.line_to(stamp.step) if mark.day == day]
    if any(mark.phase in BATTLE_PHASES for mark in today):
        state = history.state_after(max(m.number for m in today if m.phase in (MUSTER, ORDERS)))
        remarks.append(
            f"Day {day} had battles open, so this is its morning: its moves and results, and "
            "changes to the forces made since orders closed, are left out."
        )
    inbox = Inbox(setting, state)
    lay_on(inbox, _attached(game, state.day)[: stamp.attachments])
    design = resumed(setting, inbox.state, day)
    return replace(design, remarks=(*design.remarks, *remarks), step=str(stamp))


def _attached(game: OpenCampaign, day: int) -> list[Submission]:
    return [r for r in revisions_of_day(game.session, game.row.id, day) if r.kind == ATTACH]
