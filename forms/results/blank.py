"""A battle's result sheet, ready to be filled in."""

from campaign.battle import DRAW, MAJOR_VICTORY, MINOR_VICTORY
from campaign.kernel.refusal import refuse
from campaign.kernel.words import pick
from campaign.units import ARMS, Strength
from campaign.view import View

_WIDTHS = (34, 22, 15, 15, 15, 40, 14, 12)
_VALUE_COLUMN = 2


def result_sheet(view: View, sector: str) -> bytes:
    """A workbook with the units that the view holds: all for the GM, its own for a side."""
    from forms.sheets.style import FormSheet

    battle = view.battles[pick(sector, view.battles, "battle today at")]
    sides = view.setting.sides
    if not battle.forces:
        raise refuse("Only the GM and the two sides have result sheets", "K10.3")
    attacker, defender = sides[battle.attacker].name, sides[battle.defender].name
    # Each choice names the winner, so that it means the same on every sheet.
    choices = {
        MAJOR_VICTORY: f"{attacker} {MAJOR_VICTORY}",
        MINOR_VICTORY: f"{attacker} {MINOR_VICTORY}",
        DRAW: DRAW.capitalize(),
        battle.outcome_for(battle.defender, MINOR_VICTORY): f"{defender} {MINOR_VICTORY}",
        battle.outcome_for(battle.defender, MAJOR_VICTORY): f"{defender} {MAJOR_VICTORY}",
    }
    whose = f"{attacker} (attacker)"
    if not battle.forces_of(battle.attacker):
        whose = f"{defender} (defender)"

    form = FormSheet("Result", _WIDTHS)
    form.title(f"The {battle.time} battle at {view.setting.board.label[battle.sector]}")
    when = f"{view.setting.name}, {view.setting.date_of(battle.day)}"
    form.remark(f"{when}. {attacker} attacks, {defender} defends.")
    form.remark("Fill in the yellow cells: who won, and the strength points that each unit lost.")
    form.remark("An empty cell means no loss.")
    form.entry(["Day", battle.day], {})
    form.entry(["Sector", battle.sector], {})
    form.entry([f"Result for {whose}", choices.get(battle.outcome, "")], {_VALUE_COLUMN: "@"})
    form.offer(_VALUE_COLUMN, list(choices.values()), "Pick the winner and the size of the win.")
    form.remark("")
    lost_headings = (f"{arm.capitalize()} lost" for arm in ARMS)
    form.headings(["Unit", *lost_headings, "Began with", "DSU", "Side"])
    for force in battle.forces:
        for unit in force.units:
            lost = battle.losses.get(unit.id, Strength())
            has = {column: unit.strength.of(arm) for column, arm in enumerate(ARMS, _VALUE_COLUMN)}
            facts = [str(unit.strength), force.dsu, sides[force.side].name]
            form.entry(
                [unit.id, *(lost.of(arm) or "" for arm in ARMS), *facts],
                {column: "0" for column, points in has.items() if points},
                first=unit is force.units[0],
            )
            for column, points in has.items():
                form.limit(column, points)
    return form.content()
