"""Reading a result sheet back, or a return that was typed as text."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from campaign.kernel.refusal import Fault, Refusal, raise_any, refuse
from campaign.kernel.words import listing, shortened
from campaign.losses import Losses
from campaign.view import BattleView, View
from forms.files.mail import is_mail, open_mail
from forms.files.quoted_mail import Clues
from forms.files.unpack import Text, unpack
from forms.limits import check_size
from forms.results.fields import DAY, ENEMY, RESULT, SECTOR, Field, fields
from forms.results.figures import Figures, points_in
from forms.results.outcome import read_outcome
from forms.results.table import LossTable, loss_table, read_table
from forms.results.text import ReturnText
from forms.sheets.reader import Sheet, is_workbook, read_sheets
from forms.text.names import SectorNames
from forms.text.tokens import Phrase, key_of

_NEW_SHEET = "Fill in the result sheet that was made for this battle"
_MOST_UNREAD = 5


class ResultSheet(Struct, frozen=True):
    """`outcome` is from the attacker's side. `dsus` are those that it lists, or lists units of.

    `unread` says what was passed over.
    """

    day: int
    sector: str
    outcome: str
    losses: Losses
    dsus: tuple[str, ...]
    enemy_lost: int | None = None
    unread: tuple[str, ...] = ()


def read_result_sheet(content: bytes, name: str, view: View, sector: str = "") -> ResultSheet:
    """A workbook, CSV file, text or mail as a result, or a refusal that names every fault's place.

    With a `sector`, it need not name its battle, and may name no other.
    """
    check_size(len(content), name)
    if is_mail(content):
        content, name = _out_of_mail(content, name)
    tables = _tables(read_sheets(content, name))
    text = None if tables else _text(content, name)
    in_cells = (field for sheet, each in tables for field in fields(sheet, each))
    stated = _stated(text.fields if text else in_cells)
    battle = _battle(view, name, stated, sector)
    figures = Figures(view.setting, battle)
    if text:
        text.read_losses(battle, figures)
    for sheet, each in tables:
        for table, end in zip(each, [*(t.row for t in each[1:]), len(sheet.rows)], strict=True):
            read_table(sheet, table, end, figures)
    losses, enemy_lost = figures.losses(), _enemy_lost(stated.get(ENEMY), figures)
    listed = [force for force in battle.forces if force.dsu in figures.dsus]
    sides = {force.side for force in listed or battle.forces}
    label, typed, place, _ = stated.get(RESULT, Field("", "", name))
    writer = min(sides) if len(sides) == 1 else ""
    try:
        outcome = read_outcome(typed, label, battle, view.setting.sides, writer, place)
    except Refusal as refusal:
        raise Refusal(*refusal.faults, *figures.faults) from None
    raise_any(figures.faults)
    unread = [f"Not read: {what}." for what in figures.unread[:_MOST_UNREAD]]
    if figures.unread[_MOST_UNREAD:]:
        unread.append(f"Not read: {len(figures.unread) - _MOST_UNREAD} more.")
    dsus = tuple(force.dsu for force in listed)
    return ResultSheet(battle.day, battle.sector, outcome, losses, dsus, enemy_lost, tuple(unread))


def is_return(content: bytes, name: str, needs_result: bool = True) -> bool:
    """Whether it has a table of losses or states a result; or else, whether it tells of losses."""
    try:
        check_size(len(content), name)
        if _tables(read_sheets(content, name)):
            return True
        text = _text(content, name)
    except Refusal:
        return False
    return not needs_result or any(kind == RESULT for kind, _ in text.fields)


def _out_of_mail(content: bytes, name: str) -> tuple[bytes, str]:
    """The sheet that is attached, or else the mail's own words."""
    mail = open_mail(content, name)
    sheets = [file for file in mail.attachments if file.may_be_form]
    if len(sheets) > 1:
        text = f"The mail holds several forms: {listing(file.name for file in sheets)}"
        raise refuse(text, place=name, fix="Save them, and take in the right one")
    if sheets:
        return sheets[0].content, f"{name}, {sheets[0].name}"
    return mail.text.encode(), name


def _tables(sheets: list[Sheet]) -> list[tuple[Sheet, list[LossTable]]]:
    """The sheets that hold losses. Only one of them may name the battle."""
    each = [(s, [t for row in range(len(s.rows)) if (t := loss_table(s, row))]) for s in sheets]
    found = [(sheet, tables) for sheet, tables in each if tables]
    headed = [sheet for sheet, tables in found if SECTOR in dict(fields(sheet, tables))]
    shown = [sheet for sheet in headed if not sheet.hidden] or headed
    if len(shown) > 1:
        text = f"The sheets {listing(sheet.name for sheet in shown)} each hold a result"
        raise refuse(text, place=shown[0].file, fix="Send one battle in each file")
    return [(sheet, tables) for sheet, tables in found if sheet in shown or sheet not in headed]


def _is_return(line: str) -> bool:
    text = ReturnText(line, "")
    return text.is_return or bool(text.fields)


def _text(content: bytes, name: str) -> ReturnText:
    parts = () if is_workbook(content) else unpack(content, name, Clues(is_read=_is_return))
    own = next(("\n".join(part.lines) for part in parts if isinstance(part, Text)), "")
    if (text := ReturnText(own, name)).is_return:
        return text
    raise refuse(
        "There is no table of losses, with headings such as Unit and Infantry lost, "
        "and no line such as “REGIMENT lost 7 infantry”",
        place=name,
        fix=_NEW_SHEET,
    )


def _stated(given: Iterable[tuple[str, Field]]) -> dict[str, Field]:
    """The fields by kind. Each may be stated in only one way."""
    found: defaultdict[str, dict[str, Field]] = defaultdict(dict)
    for kind, field in given:
        found[kind].setdefault(key_of(field.value), field)
    faults = []
    stated = {}
    for kind, ways in found.items():
        first, *others = [field for key, field in ways.items() if key] or [*ways.values()]
        stated[kind] = first
        if first.fault:
            faults.append(first.fault)
        for other in others[:1]:
            both = f"“{shortened(first.value)}” and as “{shortened(other.value)}”"
            text = f"The {kind} is given as {both}"
            faults.append(Fault(text, place=other.place, fix="Keep only one of them"))
    raise_any(faults)
    return stated


def _battle(view: View, name: str, stated: dict[str, Field], expected: str) -> BattleView:
    day, sector = stated.get(DAY), stated.get(SECTOR)
    if day and day.value and Phrase(day.value).words not in _spellings(view.day):
        text = f"This sheet is for day {shortened(day.value)}, not for day {view.day}"
        raise refuse(text, "K7.2", place=day.place, fix=_NEW_SHEET)
    if not sector or not sector.value:
        if expected:
            return view.battles[expected]
        fix = "Add a line such as “Sector: C2”"
        raise refuse("The sheet does not say which battle it is for", place=name, fix=fix)
    spot = SectorNames(view.setting.board).at(Phrase(sector.value), 0)
    if expected and spot and spot.sector != expected:
        text = f"This is the sheet for {spot.sector}, not for {expected}"
        raise refuse(text, "K7.2", place=sector.place, fix=_NEW_SHEET)
    battle = view.battles.get(spot.sector) if spot else None
    if battle is None or not battle.forces:
        fought = listing(each.sector for each in view.battles.values() if each.forces)
        text = f"There is no battle at {shortened(sector.value)} on day {view.day}"
        fix = f"The battles are at {fought}" if fought else _NEW_SHEET
        raise refuse(text, "K7.2", place=sector.place, fix=fix)
    return battle


def _enemy_lost(field: Field | None, figures: Figures) -> int | None:
    points = points_in(field.value) if field else None
    if field and field.value and points is None:
        text = f"“{shortened(field.value)}” is not the enemy's total of SPs"
        figures.faults.append(Fault(text, "K13.8", field.place, "Give one whole number, or none"))
    return points


def _spellings(day: int) -> list[list[str]]:
    return [[f"{day}"], [f"{day:02}"], [f"{day}", "0"], [f"{day}", "00"], ["day", f"{day}"]]
