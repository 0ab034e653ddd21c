"""A unit's losses as people give and read them: a row for each kind of equipment, or each arm."""

from collections.abc import Mapping

from msgspec import Struct

from campaign.battle import Fighter
from campaign.definition import Setting
from campaign.establishments import Platoon
from campaign.kernel.words import counted
from campaign.losses import losses_by_platoon
from campaign.platoons import platoons_of, strength_of
from campaign.units import ARMS, Strength


class LossRow(Struct, frozen=True):
    """`id` is a kind of equipment's, or an arm if some of that arm is in no platoon."""

    id: str
    label: str
    sp: int
    platoons: tuple[Platoon, ...] = ()


def loss_rows(setting: Setting, unit: Fighter) -> list[LossRow]:
    """All that the unit can lose, by arm and then as listed."""
    platoons = [platoon for platoon in platoons_of(setting, unit) if platoon.sp]
    listed, rows = strength_of(platoons), []
    for arm in ARMS:
        for kind in dict.fromkeys(p.equipment for p in platoons if p.arm == arm):
            own = tuple(platoon for platoon in platoons if platoon.equipment == kind)
            rows.append(LossRow(kind, setting.equipment[kind].name, sum(p.sp for p in own), own))
        if unit.strength.of(arm) > listed.of(arm):
            label = f"{arm} of all kinds" if listed.of(arm) else arm
            rows.append(LossRow(arm, label, unit.strength.of(arm)))
    return rows


def filled_rows(
    setting: Setting, unit: Fighter, lost: Strength, named: Mapping[str, int]
) -> dict[str, int]:
    """A stored loss as the figures of a form, by the id of a row or of a platoon."""
    filled = {}
    for row, points in _row_losses(setting, unit, lost, named):
        narrower = {p.id: named[p.id] for p in row.platoons if p.id in named}
        if row.id in named or points > sum(narrower.values()):
            filled[row.id] = points
        filled |= narrower
    return filled


def loss_in_words(setting: Setting, unit: Fighter, lost: Strength, named: Mapping[str, int]) -> str:
    """`7 Panther (2 in 1/1), 3 transport`."""
    parts = []
    for row, points in _row_losses(setting, unit, lost, named):
        narrower = ", ".join(f"{named[p.id]} in {p.id}" for p in row.platoons if named.get(p.id))
        if points:
            # Two figures would run together in “1 7.5 cm PaK”.
            figure = f"{counted(points, 'SP')} of" if row.label[:1].isdigit() else points
            parts.append(f"{figure} {row.label}" + (f" ({narrower})" if narrower else ""))
    return ", ".join(parts) or "nothing"


def _row_losses(
    setting: Setting, unit: Fighter, lost: Strength, named: Mapping[str, int]
) -> list[tuple[LossRow, int]]:
    by_platoon = losses_by_platoon(setting, unit, lost, named)
    return [
        (row, sum(by_platoon[p.id] for p in row.platoons) if row.platoons else lost.of(row.id))
        for row in loss_rows(setting, unit)
    ]
