"""The table of losses on a result sheet."""

import re

from campaign.kernel.refusal import Fault
from campaign.kernel.words import shortened, suggestion
from campaign.results import loss_faults
from campaign.units import Strength
from campaign.view import BattleView
from forms.results.fields import LossTable
from forms.sheets.sheet import Sheet
from forms.text.names import UnitNames
from forms.text.tokens import Phrase, says_nothing

_POINTS = re.compile(r"(\d{1,9})(?:[.,]0{1,2})? *(?:sps?)?", re.IGNORECASE)
_MOST_FAULTS = 100


class Losses:
    """Gathers each unit's losses, the sides whose units are listed, and every fault."""

    def __init__(self, battle: BattleView, sheet: Sheet) -> None:
        self.by_unit: dict[str, Strength] = {}
        self.sides: set[str] = set()
        self.faults: list[Fault] = []
        self._battle, self._sheet = battle, sheet
        forces = battle.forces
        self._side_of = {unit.id: force.side for force in forces for unit in force.units}
        fighting = [(unit.id, unit.name) for force in forces for unit in force.units]
        resting = [(rsu, "") for force in forces for rsu in force.off_map]
        self._names = UnitNames([*fighting, *resting])

    def read(self, table: LossTable, end: int) -> None:
        """Reads the rows between a table's headings and `end`."""
        for arm, (_, *extra) in table.arms.items():
            for column in extra:
                text, fix = f"There are two columns of {arm} losses", "Delete one of them"
                self.faults.append(Fault(text, "", self._sheet.place(table.row, column), fix))
        for column in table.strange:
            text = f"The heading “{shortened(self._sheet.rows[table.row][column])}” is not known"
            fix = "Write Infantry lost, Armour lost, Guns lost or Transport lost"
            self.faults.append(Fault(text, "", self._sheet.place(table.row, column), fix))
        for row in range(table.row + 1, end):
            if len(self.faults) < _MOST_FAULTS:
                self._read_row(table, row)

    def _read_row(self, table: LossTable, row: int) -> None:
        cells, place = self._sheet.once(row), self._sheet.place(row, table.unit)
        typed = cells[table.unit]
        words = Phrase(typed.partition("(")[0].removesuffix(".0")).words
        match = self._names.find(words)
        given = {arm: at[0] for arm, at in table.arms.items() if not says_nothing(cells[at[0]])}
        if not match.exact and _is_total_or_field(cells):
            return
        if not match.only:
            if any(cells[column] != "0" for column in given.values()):
                self.faults.append(self._name_fault(typed, match.ids, place))
            return
        unit = match.only
        if unit in self.by_unit:
            text, fix = f"{unit} is listed twice", "Give its losses in one row"
            self.faults.append(Fault(text, "K7.2", place, fix))
        if unit in self._side_of:
            self.sides.add(self._side_of[unit])
        lost = {arm: self._points(unit, arm, row, column) for arm, column in given.items()}
        self.by_unit[unit] = Strength(**lost)

    def _points(self, unit: str, arm: str, row: int, column: int) -> int:
        typed, place = self._sheet.rows[row][column], self._sheet.place(row, column)
        if fault := self._sheet.fault(row, column):
            self.faults.append(fault)
            return 0
        number = _POINTS.fullmatch(typed)
        if number is None:
            text = f"“{shortened(typed)}” is not a number of {arm} points that {unit} lost"
            self.faults.append(Fault(text, "K7.2", place, "Give a whole number, such as 12"))
            return 0
        if points := int(number[1]):
            battle = self._battle
            faults = loss_faults(battle.sector, battle.forces, {unit: Strength(**{arm: points})})
            self.faults += [Fault(fault.text, fault.rule, place, fault.fix) for fault in faults]
        return points

    def _name_fault(self, typed: str, fitting: tuple[str, ...], place: str) -> Fault:
        if not typed:
            return Fault("These losses have no unit beside them", "K7.2", place, "Name the unit")
        if fitting:
            text = f"“{shortened(typed)}” fits more than one unit"
            return Fault(text, "K7.2", place, f"Write it in full: {' or '.join(fitting)}")
        text = (
            f"“{shortened(typed)}” is not a unit that this sheet for {self._battle.sector} can list"
        )
        return Fault(text, "K7.2", place, suggestion(typed, self._side_of, 20))


def _is_total_or_field(cells: list[str]) -> bool:
    first = next(filter(None, cells), "")
    words = Phrase(first[:60]).words
    labels = ("day", "sector", "result", "outcome", "notes", "note", "remarks", "comments", "sum")
    return bool(words) and (words[0] in labels or not {"total", "totals"}.isdisjoint(words))
