"""A table of losses on a result sheet: a column for each arm, or a row for each figure."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from campaign.kernel.refusal import Fault
from campaign.kernel.words import shortened
from campaign.units import ARMS
from forms.results.figures import ARM_WORDS, MOST_FAULTS, Figures, points_in
from forms.sheets.sheet import Sheet
from forms.text.tokens import Phrase, says_nothing, word_set

_UNIT_HEADINGS = word_set("unit units rsu rcu regiment")
_UNIT_HEADING = re.compile("|".join(sorted(_UNIT_HEADINGS)), re.IGNORECASE)
_LOST = word_set("lost loss losses casualties destroyed")
_LEFT = word_set("left remaining remain survivors")
_FILLERS = word_set("sp sps points of id")
# Where a table has several of these columns, the narrowest that is filled names the row.
_NAME_HEADINGS = ("platoon", "platoons", "equipment", "kind", "arm")
_FACTS = word_set("began had start strength total dsu side day turn sector battalion company")
_NOT_UNITS = word_set("day sector result outcome notes note remarks comments sum enemy")
_LONGEST_HEADING = 120


class Column(NamedTuple):
    """A column of figures. With no `arm`, each row says what its figure is of."""

    at: int
    arm: str
    left: bool


class LossTable(NamedTuple):
    """The heading row, and its columns.

    `strange` columns seem to hold losses, but of no known arm. `others` may hold anything.
    """

    row: int
    unit: int
    names: list[int]
    figures: list[Column]
    strange: list[int]
    others: list[int]


def loss_table(sheet: Sheet, row: int) -> LossTable | None:
    """The table that starts at a row, if the row holds its headings."""
    cells = sheet.once(row)
    if not any(_UNIT_HEADING.search(cell) for cell in cells):
        return None
    said: list[Column] = []
    bare: list[Column] = []
    units, names, strange, others = [], [], [], []
    for column, cell in enumerate(cells):
        words = {*Phrase(cell[:_LONGEST_HEADING]).words} - _FILLERS if cell else set()
        rest = " ".join(sorted(words - (_LEFT if words & _LEFT else _LOST)))
        is_figure = bool(words & (_LOST | _LEFT))
        if words and words <= _UNIT_HEADINGS:
            units.append(column)
        elif rest in ARM_WORDS or (is_figure and not rest):
            figures = Column(column, ARM_WORDS.get(rest, ""), bool(words & _LEFT))
            (said if is_figure else bare).append(figures)
        elif rest in _NAME_HEADINGS and not is_figure:
            names.append((_NAME_HEADINGS.index(rest), column))
        elif "total" not in words and (is_figure or get_close_matches(rest, ARMS, 1, 0.75)):
            strange.append(column)
        elif not words & _FACTS:
            others.append(column)
    # Beside columns of losses, one that is headed only "Infantry" gives the strength.
    by_arm = [column for column in said if column.arm] or ([] if names and said else bare)
    if by_arm:
        strange += [column.at for column in said if not column.arm]
    if not units or not (by_arm or said):
        return None
    named = [] if by_arm else [column for _, column in sorted(names)]
    return LossTable(row, units[0], named, by_arm or said, sorted(strange), others)


def read_table(sheet: Sheet, table: LossTable, end: int, figures: Figures) -> None:
    """Reads the rows between a table's headings and `end`."""
    headings, kinds = sheet.rows[table.row], [column[1:] for column in table.figures]
    for index, column in enumerate(table.figures):
        if column[1:] in kinds[:index]:
            text = f"There are two columns headed “{shortened(headings[column.at])}”"
            place = sheet.place(table.row, column.at)
            figures.faults.append(Fault(text, "", place, "Delete one of them"))
    listed: set[str] = set()
    unread: dict[int, str] = {}
    given_before = len(figures.given)
    for row in range(table.row + 1, end):
        if len(figures.faults) < MOST_FAULTS and (unit := _read_row(sheet, table, row, figures)):
            if unit in listed and not table.names:
                place = sheet.place(row, table.unit)
                fix = "Give its losses in one row"
                figures.faults.append(Fault(f"{unit} is listed twice", "K7.2", place, fix))
            listed.add(unit)
            for at in table.others:
                if points_in(sheet.rows[row][at]):
                    unread.setdefault(at, sheet.place(row, at))
    # Numbers under an unknown heading may be the losses, if there are no others.
    doubtful = unread if len(figures.given) == given_before else {}
    for at in (*table.strange, *doubtful):
        text = f"The heading “{shortened(headings[at])}” is not known"
        fix = "Write Lost or Left" if table.names else "Write it like Infantry lost or Guns left"
        figures.faults.append(Fault(text, "", sheet.place(table.row, at), fix))
    figures.unread += (
        f"{place}: the numbers under “{shortened(headings[at])}”" for at, place in unread.items()
    )


def _read_row(sheet: Sheet, table: LossTable, row: int, figures: Figures) -> str:
    """Gives the unit that the row is about, if it is about one."""
    cells = sheet.once(row)
    match = figures.find_unit(cells[table.unit].removesuffix(".0"))
    given = [column for column in table.figures if not says_nothing(cells[column.at])]
    if not match.exact and _is_total_or_field(cells):
        return ""
    if not (unit := match.only):
        if any(cells[column.at] != "0" or column.left for column in given):
            figures.refuse_unit(cells[table.unit], match.ids, sheet.place(row, table.unit))
        return ""
    figures.note_unit(unit)
    named = next((cells[at] for at in table.names if cells[at]), "")
    for column in table.figures:
        typed, place, name = cells[column.at], sheet.place(row, column.at), column.arm or named
        # "None" lost is no loss, but "none" left could mean all or nothing.
        is_doubtful = column.left and typed.casefold() in ("none", "nil", "nothing")
        if column not in given and not is_doubtful:
            continue
        if fault := sheet.fault(row, column.at):
            figures.faults.append(fault)
        elif (points := points_in(typed)) is None:
            text = f"“{shortened(typed)}” is not a number of SPs for {unit} {shortened(name)}"
            figures.faults.append(Fault(text, "K7.2", place, "Give a whole number, such as 12"))
        else:
            figures.add(unit, name, points, column.left, place)
    return unit


def _is_total_or_field(cells: list[str]) -> bool:
    words = Phrase(next(filter(None, cells), "")[:60]).words
    return bool(words) and (words[0] in _NOT_UNITS or not {"total", "totals"}.isdisjoint(words))
