"""Revising a running campaign: what the GM edited in a copy of it is carried into the game."""

from msgspec import Struct

from campaign.amendments import give_reason, ruling
from campaign.consistency import mend
from campaign.day import Step
from campaign.definition import Setting
from campaign.kernel.events import PUBLIC
from campaign.kernel.refusal import raise_any, refuse
from campaign.phases import OVER
from campaign.revise.edits import Edits
from campaign.revise.forces import revise_forces
from campaign.revise.setting import revise_setting
from campaign.state import Campaign, State


class Revised(Struct, frozen=True):
    """The step has no events if nothing would change."""

    setting: Setting
    step: Step


def revise(setting: Setting, state: State, copy: Campaign, edited: Campaign, why: str) -> Revised:
    """Makes every change between `copy` and `edited`, or none.

    What the GM left alone stays as it is now, however old the copy is.
    """
    if state.phase == OVER:
        raise refuse("The campaign is over", "K12.1", fix="Undo its last step to revise it")
    edits = Edits(setting, state, copy, edited)
    revise_setting(edits)
    revise_forces(edits)
    raise_any(edits.faults)
    if not edits.events:
        return Revised(setting, Step(state, ()))
    umpire = ruling(edits.setting, edits.state)
    mend(umpire, state)
    # Nothing in an open battle was changed, and it keeps the figures that its players were sent.
    umpire.state.battles = state.battles.copy()
    readers = {reader for event in edits.events for reader in event.seen_by}
    give_reason(umpire, readers & setting.sides.keys(), why, PUBLIC in readers)
    return Revised(edits.setting, Step(umpire.state, (*edits.events, *umpire.events)))
