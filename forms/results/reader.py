"""Reading a result sheet back."""

from collections import defaultdict

from msgspec import Struct

from campaign.kernel.refusal import Fault, Refusal, raise_any, refuse
from campaign.kernel.words import listing, shortened
from campaign.results import tidy_losses
from campaign.units import Strength
from campaign.view import BattleView, View
from forms.results.fields import DAY, RESULT, SECTOR, Field, LossTable, fields, loss_table
from forms.results.losses import Losses
from forms.results.outcome import read_outcome
from forms.sheets.reader import Sheet, read_sheets
from forms.text.names import SectorNames, name_hints
from forms.text.tokens import Phrase, key_of

_NEW_SHEET = "Fill in the result sheet that was made for this battle"


class ResultSheet(Struct, frozen=True):
    """`outcome` is from the attacker's side. `sides` are those whose units the sheet lists."""

    day: int
    sector: str
    outcome: str
    losses: dict[str, Strength]
    sides: tuple[str, ...]


def read_result_sheet(content: bytes, name: str, view: View) -> ResultSheet:
    """A workbook or CSV file as a result, or a refusal that names every fault by its cell."""
    sheet, tables = _the_sheet(read_sheets(content, name, name_hints(view)))
    stated = _stated(sheet, tables)
    battle = _battle(view, sheet, stated)
    losses = Losses(battle, sheet)
    for table, end in zip(tables, [*(t.row for t in tables[1:]), len(sheet.rows)], strict=True):
        losses.read(table, end)
    sides = tuple(side for side in view.setting.sides if side in losses.sides)
    result = stated.get(RESULT)
    try:
        outcome = read_outcome(
            result.value if result else "",
            result.label if result else "",
            battle,
            view.setting.sides,
            writer=sides[0] if len(sides) == 1 else "",
            place=sheet.place(*result.cell) if result else name,
        )
    except Refusal as refusal:
        raise Refusal(*refusal.faults, *losses.faults) from None
    raise_any(losses.faults)
    lost = tidy_losses(battle.forces, losses.by_unit)
    return ResultSheet(battle.day, battle.sector, outcome, lost, sides)


def _the_sheet(sheets: list[Sheet]) -> tuple[Sheet, list[LossTable]]:
    found = [
        (sheet, tables)
        for sheet in sheets
        if (
            tables := [table for row in range(len(sheet.rows)) if (table := loss_table(sheet, row))]
        )
    ]
    found = [each for each in found if not each[0].hidden] or found
    if len(found) == 1:
        return found[0]
    file = sheets[0].file if sheets else ""
    if found:
        text = f"The sheets {listing(sheet.name for sheet, _ in found)} each hold a result"
        raise refuse(text, place=file, fix="Send one battle in each file")
    text = "There is no table of losses, with headings such as Unit and Infantry lost"
    raise refuse(text, place=file, fix=_NEW_SHEET)


def _stated(sheet: Sheet, tables: list[LossTable]) -> dict[str, Field]:
    """The day, the sector and the result, each of which may be stated only in one way."""
    found: defaultdict[str, dict[str, Field]] = defaultdict(dict)
    for kind, field in fields(sheet, tables):
        found[kind].setdefault(key_of(field.value), field)
    faults = []
    stated = {}
    for kind, ways in found.items():
        first, *others = [field for key, field in ways.items() if key] or [*ways.values()]
        stated[kind] = first
        if fault := sheet.fault(*first.cell):
            faults.append(fault)
        for other in others[:1]:
            both = f"“{shortened(first.value)}” and as “{shortened(other.value)}”"
            text = f"The {kind} is given as {both}"
            faults.append(Fault(text, place=sheet.place(*other.cell), fix="Keep only one of them"))
    raise_any(faults)
    return stated


def _battle(view: View, sheet: Sheet, stated: dict[str, Field]) -> BattleView:
    day, sector = stated.get(DAY), stated.get(SECTOR)
    if day and day.value and Phrase(day.value).words not in _spellings(view.day):
        text = f"This sheet is for day {shortened(day.value)}, but it is day {view.day}"
        raise refuse(text, "K7.2", place=sheet.place(*day.cell), fix=_NEW_SHEET)
    if not sector or not sector.value:
        fix = "Add a row with “Sector” in one cell and the sector in the next"
        raise refuse("The sheet does not say which battle it is for", place=sheet.file, fix=fix)
    spot = SectorNames(view.setting.board).at(Phrase(sector.value), 0)
    battle = view.battles.get(spot.sector) if spot else None
    if battle is None or not battle.forces:
        fought = listing(each.sector for each in view.battles.values() if each.forces)
        text = f"There is no battle at {shortened(sector.value)} on day {view.day}"
        fix = f"The battles are at {fought}" if fought else _NEW_SHEET
        raise refuse(text, "K7.2", place=sheet.place(*sector.cell), fix=fix)
    return battle


def _spellings(day: int) -> list[list[str]]:
    return [[f"{day}"], [f"{day:02}"], [f"{day}", "0"], [f"{day}", "00"], ["day", f"{day}"]]
