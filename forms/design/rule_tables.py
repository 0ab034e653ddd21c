"""The `[rules]` of a campaign file, laid over the standard ones."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import fields

from campaign.tables import Aircraft, Conditions, Forecast, Rules, SpecialDays
from forms.toml.reader import TomlSection, is_whole

_LISTS = ("weather", "aircraft", "special_days")
_LARGEST_DIE = 1000
_SIGNED = (-100_000, 100_000)
_USUAL = (0, 100_000)
_UNREAD = (0, 0)
# By a number's group and name, or by its group alone.
_BOUNDS = {
    "units.stacking": (1, 10),
    "units.morale": (1, 100),
    "units.remo": (1, 100),
    "units.reserves": (0, 3),
    "fatigue.fatigued_at": (1, 100),
    "digging": (1, 1000),
    "initiative": (-100, 100),
    "initiative.die": (2, _LARGEST_DIE),
    "morale.die": (1, _LARGEST_DIE),
    "strategic": (1, 8),
    "recovery": (0, 100),
    "battle.hexes": (10, 200),
    "battle.no_mans_land": (0, 50),
    "battle.objectives": (0, 20),
    "battle.ammunition": (0, 100),
    "battle.ammunition_out_of_supply": (0, 100),
    "battle.major_victory": _SIGNED,
    "battle.minor_victory": _SIGNED,
    "battle.minor_loss": _SIGNED,
    "battle.major_loss": _SIGNED,
    "battle.lopsided_odds": (1, 100),
}


def read_rules(given: TomlSection, standard: dict[str, Any], sides: list[str]) -> Rules:
    usual = standard["rules"]
    groups = {field.name: field.type for field in fields(Rules) if field.name not in _LISTS}
    given.allow(*groups, *_LISTS)
    numbers = {
        group: shape(**_numbers(given.table(group), group, usual[group]))
        for group, shape in groups.items()
    }
    lists = given.over({key: usual[key] for key in _LISTS})
    weather = tuple(_forecast(line) for line in lists.tables("weather"))
    aircraft = tuple(Aircraft(*_line(line)) for line in lists.tables("aircraft"))
    _check_die(lists, "weather", weather)
    _check_die(lists, "aircraft", aircraft)
    names = [forecast.name for forecast in weather]
    for index, name in enumerate(names):
        if name in names[:index]:
            lists.fault(("weather", index), f"There are two forecasts called {name}", "Rename one")
    if "special_days" in given:
        special = tuple(_special(entry, sides, weather) for entry in given.tables("special_days"))
    elif set(sides) == set(standard["sides"]):
        # Weather that this campaign's own tables lack is left to the dice.
        quiet = TomlSection(usual, lambda path: "")
        special = tuple(_special(entry, sides, weather) for entry in quiet.tables("special_days"))
    else:
        special = ()
    return Rules(**numbers, weather=weather, aircraft=aircraft, special_days=special)


def standard_weather(standard: dict[str, Any]) -> tuple[Forecast, ...]:
    return tuple(map(_forecast, TomlSection(standard["rules"], lambda path: "").tables("weather")))


def bounds(group: str, key: str) -> tuple[int, int]:
    """The lowest and the highest value that a rule number may have."""
    return _BOUNDS.get(f"{group}.{key}", _BOUNDS.get(group, _USUAL))


def _numbers(table: TomlSection, group: str, usual: dict[str, int]) -> dict[str, int]:
    table.allow(*usual)
    return {key: table.number(key, value, *bounds(group, key)) for key, value in usual.items()}


def _line(table: TomlSection, *other_keys: str) -> tuple[tuple[int, int], str]:
    table.allow("rolls", "name", *other_keys).require("rolls", "name")
    if "name" in table and not table.text("name"):
        table.wrong("name", "a name")
    return table.span("rolls", _UNREAD, 1, _LARGEST_DIE), table.text("name")


def _forecast(table: TomlSection) -> Forecast:
    rolls, name = _line(table, "flying", "conditions")
    conditions = []
    for line in table.tables("conditions"):
        line.require("visibility")
        conditions.append(
            Conditions(
                *_line(line, "ground", "visibility", "night_visibility"),
                line.text("ground") or "normal",
                line.number("visibility", 1),
                line.number("night_visibility", 1),
            )
        )
    _check_die(table, "conditions", conditions)
    return Forecast(rolls, name, table.flag("flying", True), tuple(conditions))


def _check_die(
    table: TomlSection, key: str, lines: Sequence[Forecast | Conditions | Aircraft]
) -> None:
    if not lines:
        table.fault(key, f"The table of {key} is empty", "Give it at least one line")
    if any(line.rolls == _UNREAD for line in lines):
        return  # That has its own fault, and a gap would only follow from it.
    expected = 1
    for index, line in enumerate(lines):
        if line.rolls[0] != expected:
            text = f"The rolls for {line.name} start at {line.rolls[0]}"
            fix = f"Start them at {expected}, so that each roll has exactly one line"
            table.fault((key, index, "rolls"), text, fix)
        expected = line.rolls[1] + 1


def _special(table: TomlSection, sides: list[str], weather: tuple[Forecast, ...]) -> SpecialDays:
    table.allow(*SpecialDays.__struct_fields__).require("days")
    days = table.items("days")
    if not all(is_whole(day) and day >= 1 for day in days):
        table.wrong("days", table.wording.days)
        days = []
    forecast = table.choice("forecast", [line.name for line in weather], "forecast")
    possible = [
        conditions.name
        for line in weather
        if forecast in ("", line.name)
        for conditions in line.conditions
    ]
    modifiers = table.table("modifiers", table.wording.modifiers)
    return SpecialDays(
        tuple(days),
        forecast,
        table.choice("conditions", possible, "such line of conditions as"),
        table.choices("hold", sides, "side"),
        table.choice("initiative", sides, "side"),
        {
            side: modifiers.number(key, 0, -100, 100)
            for key in modifiers
            if (side := modifiers.match((key,), key, sides, "side"))
        },
    )
