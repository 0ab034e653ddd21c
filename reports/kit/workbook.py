"""The build list as a workbook, with one row for each platoon."""

from collections.abc import Iterator

from msgspec.structs import astuple

from reports.kit import build_list
from reports.workbook import Cells, workbook
from scenarios.kit.model import Battle, Side

_PLATOON_HEADINGS = (
    *("Division", "Unit", "Battalion", "Company", "Platoon", "Equipment", "Game id", "SPs", "Full"),
    *("Morale", "Set-up", "Digging in", "Column", "Row"),
)


def build_list_workbook(battle: Battle) -> bytes:
    known = [side for side in battle.sides if side.known]
    scenario: list[Cells] = [("Set", "To"), ("Battle", build_list.title(battle))]
    scenario += build_list.steps(battle)
    for side in known:
        scenario.append((f"{side.name} air strikes", build_list.air(side)))
        for division in side.divisions:
            scenario.append((division.id, build_list.division_facts(division)))
            scenario += ((u.id, said) for u in division.units if (said := build_list.remarks(u)))
    sheets = {"Scenario": scenario}
    for side in known:
        sheets[side.role.capitalize()] = [_PLATOON_HEADINGS, *_platoons(side)]
    sheets["Changes"] = [("Unit", "Last fought", "What", "Platoon", "Was", "Now")]
    for unit in (unit for side in known for division in side.divisions for unit in division.units):
        said = "No change" if unit.last_battle else "This is its first battle"
        changes: list[Cells] = [astuple(c) for c in unit.changes] or [(said, "", "", "")]
        sheets["Changes"] += ((unit.id, unit.last_battle, *change) for change in changes)
    return workbook(sheets)


def _platoons(side: Side) -> Iterator[Cells]:
    for division in side.divisions:
        for unit in division.units:
            state = unit.morale, build_list.zone_of(division, unit), unit.entrenchment
            for p in build_list.platoons(unit):
                yield (
                    *(division.id, unit.id, p.battalion, p.company, p.id, p.equipment_name),
                    *(build_list.game_id(p), p.sp, p.full, *state, p.column or "", p.row or ""),
                )
