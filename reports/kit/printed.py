"""The build list as a PDF, to tick off beside a scenario editor."""

from collections.abc import Iterator
from itertools import groupby

from campaign.view import View
from reports.drawing.palette import MUTED
from reports.drawing.shapes import Box, Pen, Picture, Type
from reports.kit import build_list
from reports.paper.document import Document
from reports.paper.table import Column, Row, Table
from reports.plain_text import capitalised, unbroken
from reports.sections.forces import DETAIL
from reports.sections.opening import start_paper
from scenarios.kit.model import Battle, Division, Platoon, Side, Unit

_TICK = Picture(7, 7, [Box(0, 0, 7, 7, Pen(stroke=MUTED, width=0.6))])
_UNIT = Type(8.8, face="bold")
_STEPS = (Column("", 3), Column("Set", 22), Column("To", 75))
_GAME_ID = Column("Game id", 11)
_COLUMNS = (
    *(Column("", 3), Column("Battalion", 16), Column("Company", 15), Column("Equipment", 24)),
    *(_GAME_ID, Column("Platoons", 8, "middle"), Column("SPs", 34)),
)
_CHANGES = (
    *(Column("Unit", 12), Column("Last fought", 13), Column("", 3), Column("What", 26)),
    *(Column("Change", 22), Column("Platoons", 28)),
)
_IDS_IN_A_CELL = 20
_HOW_TO_READ = (
    "Below, “1b: 4/5” says that platoon 1b has 4 of its 5 SPs. A lone figure is full strength. "
    "The workbook has one row for each platoon, with a starting hex."
)


def build_list_pdf(view: View, battle: Battle) -> bytes:
    subtitle = f"Build list · day {battle.day}, {battle.date_text}"
    document = start_paper(view, f"Building {build_list.title(battle)}", subtitle)
    document.heading("1. The scenario")
    Table(document, _STEPS).write((_TICK, *step) for step in build_list.steps(battle))
    document.paragraph(_HOW_TO_READ, DETAIL)
    known = [side for side in battle.sides if side.known]
    for number, side in enumerate(known, 2):
        _write_side(document, f"{number}. {side.name}, the {side.role}", side)
    units = [unit for side in known for division in side.divisions for unit in division.units]
    if any(unit.last_battle for unit in units):
        document.heading("If you kept last time's file")
        Table(document, _CHANGES).write(row for unit in units for row in _changes(unit))
    return document.pdf()


def _write_side(document: Document, heading: str, side: Side) -> None:
    document.heading(heading, keep=130)
    document.paragraph(f"Air strikes: {build_list.air(side)}.", DETAIL)
    for division in side.divisions:
        document.keep(120)
        document.subheading(_named(division))
        document.paragraph(build_list.division_facts(division), DETAIL)
        for unit in division.units:
            _write_unit(document, division, unit)


def _write_unit(document: Document, division: Division, unit: Unit) -> None:
    facts = (
        f"morale {unit.morale}",
        build_list.zone_of(division, unit),
        unit.entrenchment,
        build_list.remarks(unit),
    )
    platoons = build_list.platoons(unit)
    alike = groupby(platoons, lambda p: (p.battalion, p.company, p.equipment_name))
    companies = [list(company) for _, company in alike]
    document.keep(min(300, 36 + 14 * len(companies)))
    document.paragraph(" · ".join(filter(None, (_named(unit), *facts))), _UNIT)
    rows = list(_rows(companies))
    shown = [
        n for n, column in enumerate(_COLUMNS) if column != _GAME_ID or any(r[n] for r in rows)
    ]
    Table(document, [_COLUMNS[n] for n in shown]).write([row[n] for n in shown] for row in rows)


def _rows(companies: list[list[Platoon]]) -> Iterator[Row]:
    above = ""
    for platoons in companies:
        first = platoons[0]
        runs = (list(run) for _, run in groupby(platoons, lambda p: (p.sp, p.full, p.lender)))
        yield (
            *(_TICK, "" if first.battalion == above else first.battalion, first.company),
            *(first.equipment_name, build_list.game_id(first), len(platoons) if first.id else ""),
            " · ".join(map(_run, runs)) if first.id else first.sp,
        )
        above = first.battalion


def _run(platoons: list[Platoon]) -> str:
    """Platoons of one strength that stand together in the list."""
    first, last = platoons[0], platoons[-1]
    sps = f"{first.sp}/{first.full}" if first.sp < first.full else first.sp
    if len(platoons) == 1:
        return unbroken(f"{first.id}: {sps}")
    return unbroken(f"{first.id}{', ' if len(platoons) == 2 else '–'}{last.id}: {sps} each")


def _changes(unit: Unit) -> Iterator[Row]:
    """Platoons that changed alike share a line."""
    alike: dict[tuple[str, str], list[str]] = {}
    for change in unit.changes:
        key = capitalised(change.what), f"{change.was} → {change.now}"
        alike.setdefault(key, []).append(change.platoon)
    lines = [
        (_TICK, what, change, ", ".join(platoons[start : start + _IDS_IN_A_CELL]))
        for (what, change), platoons in alike.items()
        for start in range(0, len(platoons), _IDS_IN_A_CELL)
    ]
    unchanged = ("", "No change", "", "") if unit.last_battle else (_TICK, "Add it whole", "", "")
    for index, line in enumerate(lines or [unchanged]):
        yield *(("", "") if index else (unit.id, unit.last_battle or "Never")), *line


def _named(unit: Division | Unit) -> str:
    return unit.id if unit.name == unit.id else f"{unit.id}: {unit.name}"
