"""Finding the parts of a result sheet, wherever they have been moved to."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from campaign.units import ARMS
from forms.sheets.sheet import Cell, Sheet
from forms.text.tokens import Phrase, says_nothing, word_set

DAY, SECTOR, RESULT = "day", "sector", "result"

_LABELS = {"day": DAY, "turn": DAY, "sector": SECTOR, "result": RESULT, "outcome": RESULT}
_UNIT_HEADINGS = word_set("unit units rsu rcu regiment")
_UNIT_HEADING = re.compile("|".join(sorted(_UNIT_HEADINGS)), re.IGNORECASE)
_LOST = word_set("lost loss losses casualties")
_FILLERS = word_set("sp sps points of id")
_ARMS = {arm: arm for arm in ARMS} | {"inf": "infantry", "armor": "armour", "tanks": "armour"}
_ARMS |= {"gun": "guns", "artillery": "guns", "trucks": "transport"}
# What each value looks like, so that it is found even beyond a column that was put in.
_VALUES = {
    DAY: re.compile(r"\d"),
    SECTOR: re.compile(r"^[a-z]{1,2}-?\d", re.IGNORECASE),
    RESULT: re.compile(r"major|minor|draw", re.IGNORECASE),
}
_FARTHEST_VALUE = 3
_LONGEST_LABEL = 120


class Field(NamedTuple):
    label: str
    value: str
    cell: Cell


class LossTable(NamedTuple):
    """The heading row, the column of the units, and the columns of each arm's losses.

    `strange` columns seem to hold losses, but of no known arm.
    """

    row: int
    unit: int
    arms: dict[str, list[int]]
    strange: list[int]


def loss_table(sheet: Sheet, row: int) -> LossTable | None:
    """The table that starts at a row, if the row holds its headings."""
    units, strange = [], []
    lost: dict[str, list[int]] = {}
    bare: dict[str, list[int]] = {}
    cells = sheet.once(row)
    if not any(_UNIT_HEADING.search(cell) for cell in cells):
        return None
    for column, cell in enumerate(cells):
        words = {*Phrase(cell[:_LONGEST_LABEL]).words} - _FILLERS if cell else set()
        if words and words <= _UNIT_HEADINGS:
            units.append(column)
        elif len(rest := words - _LOST) == 1 and (arm := _ARMS.get(min(rest))):
            (lost if words & _LOST else bare).setdefault(arm, []).append(column)
        elif "total" not in words and (words & _LOST or _is_like_arm(words)):
            strange.append(column)
    # Beside columns of losses, one that is headed only "Infantry" gives the strength.
    arms = lost or bare
    return LossTable(row, units[0], arms, strange) if units and arms else None


def _is_like_arm(words: set[str]) -> bool:
    return len(words) == 1 and bool(get_close_matches(min(words), ARMS, 1, 0.75))


def fields(sheet: Sheet, tables: list[LossTable]) -> Iterator[tuple[str, Field]]:
    """The day, sector and result: after a colon, beside their label, or under their heading."""
    headings = {table.row for table in tables}
    for row in range(len(sheet.rows)):
        cells = sheet.once(row)
        filled = [column for column, cell in enumerate(cells) if cell]
        for index, column in enumerate(filled):
            label, colon, value = cells[column].partition(":")
            words = Phrase(label[:_LONGEST_LABEL]).words
            kind = _LABELS.get(words[0]) if words else None
            if kind is None or not (len(words) == 1 or kind != RESULT or _is_result_label(words)):
                continue
            if row in headings:
                if row == tables[0].row:
                    yield from ((kind, field) for field in _below(sheet, row, column, label))
            elif kind != RESULT and len(words) > 1:  # "Day 4"
                if len(words) == 2 and not colon:
                    yield kind, Field(label, words[1], (row, column))
            elif value.strip():
                yield kind, Field(label, value.strip(), (row, column))
            else:
                others = filled[index + 1 : index + 1 + _FARTHEST_VALUE]
                likely = [other for other in others if _VALUES[kind].search(cells[other])]
                beside = (likely or others or [column + 1])[0]
                value = cells[beside] if beside < len(cells) else ""
                yield kind, Field(label, "" if says_nothing(value) else value, (row, beside))


def _is_result_label(words: list[str]) -> bool:
    return words[1] in ("for", "from", "attacker", "defender")


def _below(sheet: Sheet, row: int, column: int, label: str) -> Iterator[Field]:
    for below in range(row + 1, len(sheet.rows)):
        value = sheet.rows[below][column]
        if not says_nothing(value) and value != label:
            yield Field(label, value, (below, column))
