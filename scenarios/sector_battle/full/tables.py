"""The shape of `battle.toml`, which explains each number."""

import tomllib
from functools import cache
from importlib.resources import files

import msgspec

from scenarios.europa.model.basics import Record
from scenarios.europa.model.charts import Charts, Result
from scenarios.sector_battle.conversion import overlaid, standard_tables

_OWN_CHARTS = ("terrain", "hexsides", "sizes", "types")


class Tables(Record, frozen=True):
    hexes: int
    day_turns: int
    night_turns: int
    most_turns: int
    foot: int
    motorized: int
    worth_a_point: int
    most_counters: int
    ammunition_a_round: int
    range_km: int
    longest_sight: int
    surprise_turns: int
    loss_points: int
    company_sps: dict[str, int]
    fewest_counters: int
    kinds: dict[str, tuple[int, int]]
    figures: dict[str, int]
    losses: dict[Result, tuple[int, int]]
    charts: Charts


@cache
def tables() -> Tables:
    own = tomllib.loads((files(__package__) / "battle.toml").read_text(encoding="utf-8"))
    short = standard_tables()["charts"]
    shared = {name: chart for name, chart in short.items() if name not in _OWN_CHARTS}
    return msgspec.convert(overlaid({"charts": shared}, own), Tables)
