"""Finding the day, the sector, the result and the enemy's total, wherever a sheet has them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from campaign.kernel.refusal import Fault
from forms.results.table import LossTable
from forms.sheets.sheet import Sheet
from forms.text.tokens import Phrase, says_nothing

DAY, SECTOR, RESULT, ENEMY = "day", "sector", "result", "enemy's total"

_LABELS = {"day": DAY, "turn": DAY, "sector": SECTOR, "result": RESULT, "outcome": RESULT}
_LABELS |= {"enemy": ENEMY}
# What follows the first word of a longer label, as in "Result for Axis".
_SECOND_WORDS = {
    RESULT: ("for", "from", "attacker", "defender"),
    ENEMY: ("total", "lost", "losses", "sps"),
}
# What each value looks like, so that it is found even beyond a column that was put in.
_VALUES = {
    DAY: re.compile(r"\d"),
    ENEMY: re.compile(r"\d"),
    SECTOR: re.compile(r"^[a-z]{1,2}-?\d", re.IGNORECASE),
    RESULT: re.compile(r"major|minor|draw", re.IGNORECASE),
}
_FARTHEST_VALUE = 3
_LONGEST_LABEL = 120


class Field(NamedTuple):
    """`fault` says why its cell cannot be used, if it cannot."""

    label: str
    value: str
    place: str
    fault: Fault | None = None


def fields(sheet: Sheet, tables: list[LossTable]) -> Iterator[tuple[str, Field]]:
    """Each stands after a colon, beside its label, or under its heading."""
    headings = {table.row for table in tables}
    for row in range(len(sheet.rows)):
        cells = sheet.once(row)
        filled = [column for column, cell in enumerate(cells) if cell]
        for index, column in enumerate(filled):
            label, colon, value = cells[column].partition(":")
            words = Phrase(label[:_LONGEST_LABEL]).words
            kind = _LABELS.get(words[0]) if words else None
            if kind is None or (words[1:] and words[1] not in _SECOND_WORDS.get(kind, words)):
                continue
            if row in headings:
                if row == tables[0].row:
                    yield from ((kind, field) for field in _below(sheet, row, column, label))
            elif kind not in _SECOND_WORDS and len(words) > 1:  # "Day 4"
                if len(words) == 2 and not colon:
                    yield kind, _field(sheet, label, words[1], row, column)
            elif value.strip():
                yield kind, _field(sheet, label, value.strip(), row, column)
            else:
                others = filled[index + 1 : index + 1 + _FARTHEST_VALUE]
                likely = [other for other in others if _VALUES[kind].search(cells[other])]
                beside = (likely or others or [column + 1])[0]
                value = cells[beside] if beside < len(cells) else ""
                yield kind, _field(sheet, label, "" if says_nothing(value) else value, row, beside)


def _field(sheet: Sheet, label: str, value: str, row: int, column: int) -> Field:
    return Field(label, value, sheet.place(row, column), sheet.fault(row, column))


def _below(sheet: Sheet, row: int, column: int, label: str) -> Iterator[Field]:
    for below in range(row + 1, len(sheet.rows)):
        value = sheet.rows[below][column]
        if not says_nothing(value) and value != label:
            yield _field(sheet, label, value, below, column)
