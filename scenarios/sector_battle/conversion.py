"""The shape of the conversion from a sector battle to a hex game. `conversion.toml` explains it."""

import re
import tomllib
from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from campaign.kernel.words import fold
from scenarios.europa.bundled import bundled_file
from scenarios.europa.model.basics import Positive, Record
from scenarios.europa.model.charts import Charts


def _between(low: int, high: int) -> Meta:
    return Meta(ge=low, le=high, description=f"a whole number from {low} to {high}")


Percent = Annotated[int, _between(0, 100)]
Remnant = Annotated[int, _between(1, 100)]
Bonus = Annotated[int, _between(100, 400)]
Points = Annotated[int, _between(-999, 999)]
Few = Annotated[int, _between(1, 10)]
Face = Annotated[int, _between(1, 6)]
Shift = Annotated[int, _between(0, 5)]
Name = Annotated[
    str, Meta(min_length=1, max_length=30, description="text in quotes, of 1 to 30 characters")
]

# The core has many terrains, weathers and types. A battle has those of its own file alone.
_OWN_CHARTS = ("terrain", "hexsides", "weather", "stacking", "sizes", "types")
_DENIED = re.compile(r"\b(?:no|not) \w+")


class Worth(Record, frozen=True):
    infantry: Positive
    armour: Positive
    guns: Positive
    morale: Percent
    shattered: Remnant
    out_of_supply: Remnant
    poor_sight: Remnant
    poor_visibility: Percent


class Counters(Record, frozen=True):
    points: Annotated[int, _between(20, 99)]
    number: Annotated[int, _between(2, 20)]
    fewest: Few
    most: Few
    foot: Positive
    motorized: Positive


class BattleSize(Record, frozen=True):
    hexes: Annotated[int, _between(7, 15)]
    day: tuple[Name, ...]
    night: tuple[Name, ...]
    night_surprise: Shift
    improved_positions: Bonus
    trenches: Bonus


class AirTable(Record, frozen=True):
    most: Percent
    hits: Face
    poor_sight: Shift
    types: dict[str, Face]


class VictoryTable(Record, frozen=True):
    objective: Positive
    step: Percent
    major_victory: Points
    minor_victory: Points
    draw: Points
    minor_loss: Points


class LossTable(Record, frozen=True):
    present: Percent
    combat: Percent
    reduced: Percent
    eliminated: Percent
    rout_odds: Positive


class TerrainMix(Record, frozen=True):
    words: tuple[Name, ...]
    cover: dict[str, Percent]
    places: tuple[Name, ...]
    stream: Percent = 0


class Ground(Record, frozen=True):
    words: tuple[Name, ...]
    weather: str


class Conversion(Record, frozen=True, dict=True):
    """It round-trips through JSON, so a campaign can keep its own."""

    worth: Worth
    counters: Counters
    battle: BattleSize
    air: AirTable
    victory: VictoryTable
    losses: LossTable
    landscape: tuple[TerrainMix, ...]
    ground: tuple[Ground, ...]
    charts: Charts

    @cached_property
    def landscape_of(self) -> Callable[[str], TerrainMix]:
        """For a sector's terrain, in a campaign's own words."""

        def find(terrain: str) -> TerrainMix:
            fitting = (each for each in self.landscape if _mentions(terrain, each.words))
            return next(fitting, self.landscape[-1])

        return lru_cache(find)

    @cached_property
    def weather_of(self) -> Callable[[str], str]:
        """The line of the weather chart for a battle's ground, in a campaign's own words."""

        def find(ground: str) -> str:
            return next((g.weather for g in self.ground if _mentions(ground, g.words)), "clear")

        return lru_cache(find)


def _mentions(text: str, words: tuple[str, ...]) -> bool:
    plain = _DENIED.sub("", fold(text))
    return any(re.search(rf"\b{re.escape(fold(word))}", plain) for word in words)


def standard_text() -> str:
    """The bundled file, for a GM to copy."""
    return (files(__package__) / "conversion.toml").read_text(encoding="utf-8")


def standard_tables() -> dict[str, Any]:
    """The bundled file, with its charts made whole from the core's."""
    tables = tomllib.loads(standard_text())
    core: dict[str, Any] = {}
    for folder in ("core", "options"):
        core = overlaid(core, tomllib.loads((bundled_file(folder, "charts.toml") or b"").decode()))
    kept = {name: chart for name, chart in core.items() if name not in _OWN_CHARTS}
    # No supply is traced, so every weather may have the lines of clear weather.
    weather = dict.fromkeys(tables["charts"]["weather"], core["weather"]["clear"])
    return overlaid({"charts": kept | {"climate": {}, "weather": weather}}, tables)


@cache
def standard_conversion() -> Conversion:
    return msgspec.convert(standard_tables(), Conversion)


def overlaid(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    merged = under | over
    for key, value in over.items():
        if isinstance(value, dict) and isinstance(under.get(key), dict):
            merged[key] = overlaid(under[key], value)
    return merged
