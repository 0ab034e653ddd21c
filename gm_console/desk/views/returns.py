"""A battle's returns and losses, cut to what the GM or one side may know."""

from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct

from campaign.battle import Battle, Fighter, Force, Result
from campaign.definition import Setting
from campaign.kernel.events import GM
from campaign.kernel.words import counted
from campaign.loss_rows import LossRow, filled_rows, loss_rows
from campaign.units import Strength
from gm_console.desk.campaign.battle_players import own_forces
from gm_console.desk.campaign.game import OpenCampaign
from gm_console.desk.campaign.returns import (
    UNFIT,
    Return,
    Returns,
    losses_in_words,
    returns_of,
    total_checks,
    total_of,
    who_owes,
)


class ShownReturn(Struct, frozen=True):
    """`outcome` is from the attacker's side. It counts unless it is `late` or in `doubt`."""

    dsu: str
    side: str
    sender: str
    at: datetime
    outcome: str
    losses: list[str]
    enemy_lost: int | None
    doubt: str
    late: bool


class UnitForm(Struct, frozen=True):
    """`filled` gives the figures that its boxes start with, by the id of a row or a platoon."""

    unit: Fighter
    rows: list[LossRow]
    filled: dict[str, int]


class ForceForm(Struct, frozen=True):
    force: Force
    units: list[UnitForm]
    unharmed: bool


class ReturnsView(Struct, frozen=True):
    """`sent` holds the reader's own side's returns; of the enemy's there is only `enemy_says`.

    `losses` are the reader's own as entered, and `totals` each side's sum, in words, once it is
    known. `forms` are for the forces whose losses the reader may give, and start from `draft`.
    """

    sent: list[ShownReturn] = []
    enemy_says: list[str] = []
    missing: list[str] = []
    disputed: bool = False
    agreed: str = ""
    losses: list[str] = []
    estimated: list[str] = []
    estimated_sides: list[str] = []
    totals: dict[str, str] = {}
    checks: list[str] = []
    forms: list[ForceForm] = []
    draft: ShownReturn | None = None
    is_owed: bool = False


def returns_view(game: OpenCampaign, battle: Battle, reader: str) -> ReturnsView:
    """`reader` is the GM or a side."""
    returns, result, setting = returns_of(game, battle), battle.result, game.setting
    known = [force for force in battle.forces if reader in (GM, force.side)]
    sent = [
        _shown(setting, each, late=group is returns.late)
        for force in known
        for group in (returns.sent, returns.late)
        if (each := group.get(force.dsu))
    ]
    own = own_forces(game, battle)
    owed = result.estimated if result else [force.dsu for force in returns.missing]
    drafts = [each for each in sent if each.dsu in {force.dsu for force in own}]
    return ReturnsView(
        sent=sent,
        enemy_says=list({r.result.outcome: 0 for r in returns.counted if r.force not in known}),
        missing=[] if result else who_owes(game, returns, reader),
        disputed=returns.disputed,
        agreed=returns.agreed,
        losses=losses_in_words(setting, known, result) if result else [],
        estimated=[force.dsu for force in known if result and force.dsu in result.estimated],
        estimated_sides=list(filter(battle.is_estimated, game.sides)),
        totals=_totals(returns, reader),
        checks=total_checks(game, returns, reader),
        forms=_gm_forms(setting, returns) if reader == GM else _own_forms(setting, returns, own),
        draft=drafts[-1] if drafts else None,
        is_owed=any(force.dsu in owed and force.dsu not in returns.late for force in own),
    )


def _shown(setting: Setting, sent: Return, late: bool) -> ShownReturn:
    force, revision = sent.force, sent.revision
    # A return that no longer fits is held without its losses, which is not to say that it had none.
    unfit = ["Its losses are set aside"] * (sent.doubt == UNFIT)
    return ShownReturn(
        *(force.dsu, force.side, revision.sender, revision.at, sent.result.outcome),
        unfit or losses_in_words(setting, [force], sent.result),
        *(sent.enemy_lost, sent.doubt, late),
    )


def _totals(returns: Returns, reader: str) -> dict[str, str]:
    battle, totals = returns.battle, {}
    for side in (battle.attacker, battle.defender):
        lost = sum(battle.losses_of(side).values(), Strength())
        if not battle.result:
            if any(force.side == side for force in returns.missing):
                continue
            lost = returns.lost_by(side)
        totals[side] = f"{counted(total_of(lost), 'SP')} ({lost})" if lost else "nothing"
        if battle.is_estimated(side):
            is_known = reader in (GM, side)
            totals[side] = f"{totals[side]}, by estimate" if is_known else "an estimated amount"
    return totals


def _gm_forms(setting: Setting, returns: Returns) -> list[ForceForm]:
    result = returns.battle.result or returns.as_returned("")
    return [_form(setting, force, result) for force in returns.battle.forces if force.units]


def _own_forms(setting: Setting, returns: Returns, forces: Sequence[Force]) -> list[ForceForm]:
    sent = returns.sent | returns.late
    usable = {dsu: each.result for dsu, each in sent.items() if each.doubt != UNFIT}
    return [_form(setting, force, usable.get(force.dsu)) for force in forces]


def _form(setting: Setting, force: Force, result: Result | None) -> ForceForm:
    units = []
    for unit in force.units:
        filled = {}
        if result and (lost := result.losses.get(unit.id)):
            filled = filled_rows(setting, unit, lost, result.named_losses.get(unit.id, {}))
        units.append(UnitForm(unit, loss_rows(setting, unit), filled))
    return ForceForm(force, units, result is not None and not result.losses)
