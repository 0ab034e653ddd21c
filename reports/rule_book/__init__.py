"""The Konrad rules as Markdown, with one campaign's own numbers in them."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

from msgspec.structs import asdict

from campaign.definition import Setting
from campaign.kernel.words import counted, day_list, listing
from campaign.tables import Aircraft, Conditions, Forecast
from reports.markdown.parser import escaped
from reports.plain_text import capitalised

if TYPE_CHECKING:
    from jinja2 import Template

Table = Sequence[Aircraft | Conditions | Forecast]

_SOURCE = files(__package__) / "rules.md.jinja"
_LINK_TO_THE_MANUAL = re.compile(r"\[([^\]\\]+)\]\([\w/.#-]+\)")
_NUMBERED = re.compile(r"^(?:## (K\d+)|(\d+)\.) ", re.MULTILINE)


def rule_book(setting: Setting, manual: bool = False) -> str:
    """The `manual`'s page has a title, and leaves out what holds for one campaign alone."""
    rules, sides = setting.rules, setting.sides
    book = _template().render(
        **asdict(rules) | {"special_days": list(special_days(setting))},
        setting=setting,
        manual=manual,
        stack=counted(rules.units.stacking, "DSU"),
        reserves=counted(rules.units.reserves, "RSU"),
        closed=listing("-".join(edge) for edge in setting.board.closed),
        air=", ".join(f"{side.name} {side.air[0]} to {side.air[1]}" for side in sides.values()),
        grounded=listing((each.name for each in rules.weather if not each.flying), "or"),
        conditions_dice=listing(dict.fromkeys(_die(f.conditions) for f in rules.weather), "or"),
        modifiers=[
            (modifier, f"{sides[side].name}, on {day_list(entry.days)}")
            for entry in rules.special_days
            for side, modifier in entry.modifiers.items()
        ],
    )
    return book if manual else without_manual_links(book)


def without_manual_links(text: str) -> str:
    return _LINK_TO_THE_MANUAL.sub(r"\1", text)


@cache
def rule_numbers() -> frozenset[str]:
    """Such as K3 and K3.2."""
    numbers, section = set(), ""
    for heading, item in _NUMBERED.findall(_SOURCE.read_text(encoding="utf-8")):
        section = heading or section
        numbers.add(heading or f"{section}.{item}")
    return frozenset(numbers)


def special_days(setting: Setting, from_day: int = 0) -> Iterator[str]:
    """A sentence for each kind of special day (K2.2)."""
    name = {side.id: side.name for side in setting.sides.values()}
    for entry in setting.rules.special_days:
        effects = [
            entry.forecast and f"the forecast is {entry.forecast}, with no roll",
            entry.conditions and f"every battle's conditions are {entry.conditions}, with no roll",
            *(f"{name[side]} RSUs may only DEF or RES" for side in entry.hold),
            entry.initiative and f"the {name[entry.initiative]} side moves first, with no roll",
            *(f"{name[side]} initiative rolls get {n:+}" for side, n in entry.modifiers.items()),
        ]
        told = "; ".join(filter(None, effects))
        if told and any(day >= from_day for day in entry.days):
            yield capitalised(f"on {day_list(entry.days)}, {told}.")


@cache
def _template() -> "Template":
    from jinja2 import Environment, StrictUndefined

    environment = Environment(
        trim_blocks=True, keep_trailing_newline=True, undefined=StrictUndefined, finalize=_as_text
    )
    environment.globals |= {"counted": counted, "signed": "{:+}".format}
    environment.globals |= {"die": _die, "span": _span, "results": _results}
    return environment.from_string(_SOURCE.read_text(encoding="utf-8"))


def _as_text(value: object) -> object:
    """A campaign's names are never read as Markdown."""
    is_words = isinstance(value, str) and not re.fullmatch(r"[+-]\d+", value)
    return escaped(str(value)) if is_words else value


def _die(table: Table) -> str:
    return f"d{max(line.rolls[1] for line in table)}"


def _span(rolls: tuple[int, int]) -> str:
    return "-".join(map(str, dict.fromkeys(rolls)))


def _results(table: Table) -> str:
    return ", ".join(f"{_span(line.rolls)} {line.name}" for line in table)
