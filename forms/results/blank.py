"""A battle's result sheet, ready to be filled in."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from campaign.battle import DRAW, MAJOR_VICTORY, MINOR_VICTORY, Fighter, Force
from campaign.kernel.refusal import refuse
from campaign.kernel.words import pick
from campaign.loss_rows import filled_rows, loss_rows
from campaign.units import ARMS, Strength
from campaign.view import BattleView, View

if TYPE_CHECKING:
    from forms.sheets.style import FormSheet

_BY_ARM = (34, 22, 15, 15, 15, 40, 14, 12)
_BY_EQUIPMENT = (34, 30, 10, 10, 13, 16, 12)
_BY_PLATOON = (20, 18, 10, 10, 13, 28, 22, 22)
_VALUE_COLUMN = 2
_LOST_AND_LEFT = {3: "0", 4: "0"}


def result_sheet(view: View, sector: str, dsus: Collection[str] = ()) -> bytes:
    """A workbook with the units of these DSUs, or else with all that the view holds."""
    from forms.sheets.style import FormSheet

    battle = view.battles[pick(sector, view.battles, "battle today at")]
    forces = [force for force in battle.forces if not dsus or force.dsu in dsus]
    if not forces:
        raise refuse("Only the GM and the two sides have result sheets", "K10.3")
    has_platoons = any(unit.platoons for force in forces for unit in force.units)
    form = FormSheet("Result", _BY_EQUIPMENT if has_platoons else _BY_ARM)
    _head(form, view, battle, forces, has_platoons)
    (_by_equipment if has_platoons else _by_arm)(form, view, battle, forces)
    if len({force.side for force in forces}) == 1:
        form.remark("")
        form.entry(["Enemy's total SPs lost (optional)", ""], {_VALUE_COLUMN: "0"})
    if has_platoons:
        _by_platoon(form, view, battle, forces)
    return form.content()


def _head(
    form: "FormSheet", view: View, battle: BattleView, forces: Sequence[Force], has_platoons: bool
) -> None:
    sides = view.setting.sides
    attacker, defender = sides[battle.attacker].name, sides[battle.defender].name
    # Each choice names the winner, so that it means the same on every sheet.
    choices = {
        MAJOR_VICTORY: f"{attacker} {MAJOR_VICTORY}",
        MINOR_VICTORY: f"{attacker} {MINOR_VICTORY}",
        DRAW: DRAW.capitalize(),
        battle.outcome_for(battle.defender, MINOR_VICTORY): f"{defender} {MINOR_VICTORY}",
        battle.outcome_for(battle.defender, MAJOR_VICTORY): f"{defender} {MAJOR_VICTORY}",
    }
    attacks = any(force.side == battle.attacker for force in forces)
    whose = f"{attacker} (attacker)" if attacks else f"{defender} (defender)"
    form.title(f"The {battle.time} battle at {view.setting.board.label[battle.sector]}")
    when = f"{view.setting.name}, {view.setting.date_of(battle.day)}"
    form.remark(f"{when}. {attacker} attacks, {defender} defends.")
    if has_platoons:
        form.remark("Fill in the yellow cells: who won, and the SPs lost or else the SPs left.")
        form.remark("An empty row means no loss. The next sheet is for single platoons.")
    else:
        form.remark("Fill in the yellow cells: who won, and the SPs that each unit lost.")
        form.remark("An empty cell means no loss.")
    form.entry(["Day", battle.day], {})
    form.entry(["Sector", battle.sector], {})
    form.entry([f"Result for {whose}", choices.get(battle.outcome, "")], {_VALUE_COLUMN: "@"})
    form.offer(_VALUE_COLUMN, list(choices.values()), "Pick the winner and the size of the win.")
    form.remark("")


def _by_arm(form: "FormSheet", view: View, battle: BattleView, forces: Sequence[Force]) -> None:
    lost_headings = (f"{arm.capitalize()} lost" for arm in ARMS)
    form.headings(["Unit", *lost_headings, "Began with", "DSU", "Side"])
    for force in forces:
        for unit in force.units:
            lost = battle.losses.get(unit.id, Strength())
            has = {column: unit.strength.of(arm) for column, arm in enumerate(ARMS, _VALUE_COLUMN)}
            facts = [str(unit.strength), force.dsu, view.setting.sides[force.side].name]
            form.entry(
                [unit.id, *(lost.of(arm) or "" for arm in ARMS), *facts],
                {column: "0" for column, points in has.items() if points},
                first=unit is force.units[0],
            )
            for column, points in has.items():
                form.limit(column, points)


def _by_equipment(
    form: "FormSheet", view: View, battle: BattleView, forces: Sequence[Force]
) -> None:
    form.headings(["Unit", "Equipment", "Lost", "Left", "Began with", "DSU", "Side"])
    for force in forces:
        whose = force.dsu, view.setting.sides[force.side].name
        for unit in force.units:
            filled, rows = _filled(view, battle, unit), loss_rows(view.setting, unit)
            labels = [row.label for row in rows]
            for row in rows:
                name = row.label if row.platoons and labels.count(row.label) == 1 else row.id
                lost = filled.get(row.id, "")
                _entry(form, unit, name, lost, row.sp, whose, first=row is rows[0])


def _by_platoon(form: "FormSheet", view: View, battle: BattleView, forces: Sequence[Force]) -> None:
    form.add_sheet("Platoons", _BY_PLATOON)
    form.title("Single platoons (optional)")
    form.remark("A figure on the first sheet includes what you give here. The rest is shared out.")
    form.headings(
        ["Unit", "Platoon", "Lost", "Left", "Began with", "Equipment", "Battalion", "Company"]
    )
    for unit in (unit for force in forces for unit in force.units):
        filled = _filled(view, battle, unit)
        listed = [(row, p) for row in loss_rows(view.setting, unit) for p in row.platoons]
        for place, (row, platoon) in enumerate(listed):
            facts, lost = (
                (row.label, platoon.battalion, platoon.company),
                filled.get(platoon.id, ""),
            )
            _entry(form, unit, platoon.id, lost, platoon.sp, facts, first=not place)


def _entry(
    form: "FormSheet",
    unit: Fighter,
    name: str,
    lost: int | str,
    has: int,
    facts: Sequence[str],
    first: bool,
) -> None:
    form.entry([unit.id, name, lost, "", has, *facts], _LOST_AND_LEFT, first=first)
    for column in _LOST_AND_LEFT:
        form.limit(column, has)


def _filled(view: View, battle: BattleView, unit: Fighter) -> dict[str, int]:
    lost, named = battle.losses.get(unit.id, Strength()), battle.named_losses.get(unit.id, {})
    return filled_rows(view.setting, unit, lost, named)
