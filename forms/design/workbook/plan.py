"""The sheets of the workbook and their columns. The reader and the writer both follow this."""

import tomllib
from importlib.resources import files
from typing import Any

from msgspec import convert

from forms.design.workbook.values import KINDS, Kind
from forms.sheets.headed_table import Heading

INNER = "inner."
"""Begins the key of each inner column, since a DSU and its regiments both have an `id`."""


class ColumnPlan(Heading, frozen=True, forbid_unknown_fields=True):
    """A column, or an item of the Campaign sheet. Its `key` is that of the TOML file.

    Its drop-down offers `choices`, or else the first column of the sheet named by `choices_on`.
    """

    kind: str = "text"
    width: int = 12
    hint: str = ""
    choices: tuple[str, ...] = ()
    choices_on: str = ""

    @property
    def holds(self) -> Kind:
        return KINDS[self.kind]


class SheetPlan(Heading, frozen=True, forbid_unknown_fields=True):
    """A sheet. With `inner` columns, several rows make one entry, and are listed as its `key`."""

    advice: str = ""
    columns: tuple[ColumnPlan, ...] = ()
    inner: tuple[ColumnPlan, ...] = ()

    @property
    def headings(self) -> tuple[ColumnPlan, ...]:
        return (*self.columns, *self.inner)


def _plan(table: dict[str, Any]) -> SheetPlan:
    inner = [column | {"key": INNER + column["key"]} for column in table.get("inner", ())]
    return convert(table | {"inner": inner}, SheetPlan)


_DATA = tomllib.loads((files(__package__) / "plan.toml").read_text(encoding="utf-8"))

PARTICULARS = convert(_DATA["particulars"], tuple[ColumnPlan, ...])
MEANINGS: dict[str, dict[str, str]] = _DATA["meanings"]
PLANS = tuple(map(_plan, _DATA["sheets"]))
GUIDE, CAMPAIGN, SIDES, MAP, SECTOR_LIST, UNITS, ATTACHMENTS = PLANS[:7]
EQUIPMENT, ESTABLISHMENTS, PLATOONS = PLANS[7:10]
FEATURES, PLACES, RULES, WEATHER, AIRCRAFT, SPECIAL_DAYS, ROSTER = PLANS[10:]
