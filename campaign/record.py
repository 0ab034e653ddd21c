"""A day as plain data: what `konrad try --json` and `konrad status --json` print."""

from collections.abc import Mapping
from typing import Any, TypedDict

from campaign.board import sector_id
from campaign.definition import Setting
from campaign.units import ARMS, Dsu, Rsu
from campaign.view import BattleView, View


class DayRecord(TypedDict):
    day: int
    weather: str
    air: dict[str, int]
    refused: list[str]
    initiative: dict[str, list[int]]
    collisions: int
    fought: list[str]
    battles: dict[str, dict[str, Any]]
    dsus: dict[str, dict[str, Any]]
    rsus: dict[str, dict[str, Any]]
    map: list[str]
    winner: str
    ladder: dict[str, int]


def day_record(view: View, ladder: Mapping[str, int]) -> DayRecord:
    fought = sorted(view.battles, key=view.setting.board.rank.__getitem__)
    return {
        "day": view.day,
        "weather": view.forecast,
        "air": dict(view.air),
        "refused": list(view.refused),
        "initiative": dict(view.initiative),
        "collisions": len(view.initiative),
        "fought": fought,
        "battles": {sector: _battle(view.battles[sector]) for sector in fought},
        "dsus": {dsu.id: _dsu(dsu) for dsu in view.dsus.values()},
        "rsus": {rsu.id: _rsu(view, dsu, rsu) for dsu in view.dsus.values() for rsu in dsu.rsus},
        "map": map_rows(view.setting, view.owners),
        "winner": view.ending.winner if view.ending else "",
        "ladder": dict(ladder),
    }


def map_rows(setting: Setting, owners: Mapping[str, str]) -> list[str]:
    """The map as a campaign file writes it."""
    marks = {sector: setting.sides[owner].mark for sector, owner in owners.items()}
    return [
        " ".join(marks.get(sector_id(column, row), ".") for column in range(setting.board.columns))
        for row in range(setting.board.rows)
    ]


def _battle(battle: BattleView) -> dict[str, Any]:
    return {
        "time": battle.time,
        "attackers": [force.dsu for force in battle.forces_of(battle.attacker)],
        "defenders": [force.dsu for force in battle.forces_of(battle.defender)],
        "fighting": [fighter.id for force in battle.forces for fighter in force.fighters],
        "conditions": battle.conditions,
        "visibility": battle.visibility,
        "air": {side: len(strikes) for side, strikes in battle.strikes.items()},
    }


def _dsu(dsu: Dsu) -> dict[str, Any]:
    if not dsu.on_map:
        return {"sector": dsu.sector}
    return {
        "sector": dsu.sector,
        "motorized": dsu.motorized,
        "isolated": dsu.isolated,
        "supplied": dsu.supplied,
    }


def _rsu(view: View, dsu: Dsu, rsu: Rsu) -> dict[str, Any]:
    record: dict[str, Any] = {arm: rsu.now.of(arm) for arm in ARMS} | {"destroyed": rsu.destroyed}
    if dsu.on_map and not rsu.destroyed:
        rules = view.setting.rules
        record |= {
            "order": dsu.orders.by_rsu[rsu.id].split()[0] if dsu.orders else "",
            "fatigue": rsu.fatigue,
            "morale": rsu.morale(rules),
            "remo": rsu.remo(rules),
            "shattered": rsu.shattered,
            "motorized": rsu.motorized,
            "dug_in": rsu.dug_in,
        }
    return record
