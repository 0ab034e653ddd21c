"""Platoons as one flat table: the Platoons sheet, or the same table pasted in by itself."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from campaign.kernel.refusal import Fault, Refusal, raise_any, refuse
from campaign.kernel.words import fold, shortened, suggestion
from campaign.state import Campaign
from campaign.units import ARMS
from forms.design.build import build_campaign
from forms.design.design import Design
from forms.design.document import Document, document_of
from forms.design.workbook.entries import Entries
from forms.design.workbook.origins import Origin, Origins
from forms.design.workbook.plan import PLATOONS
from forms.sheets.headed_table import Findings, Line, plain
from forms.sheets.reader import read_sheets
from forms.toml.reader import MOST_FAULTS, Path, TomlSection, is_pair, is_whole

_ROW_COLUMNS = [column for column in PLATOONS.columns if column.key not in ("unit", "arm")]


def with_platoon_table(design: Design, content: bytes, name: str) -> Design:
    """The design with a table's platoons in place of those of each unit that the table names."""
    sheets = [sheet for sheet in read_sheets(content, name) if sheet.rows]
    titled = [sheet for sheet in sheets if plain(sheet.name) in PLATOONS.spellings] or sheets
    if len(titled) != 1:
        text = "It has several sheets, and none is called Platoons" if titled else "It is empty"
        raise refuse(text, place=name, fix="Give one table, with a row for each platoon")
    findings, origins = Findings(), Origins(name)
    document = document_of(design.campaign)
    entries = Entries({PLATOONS: titled[0]}, origins, findings)
    named = add_platoons(document, entries, origins)
    if not named and not findings.faults:
        raise refuse("The table has no platoons", place=name, fix="Put them under its headings")
    for table in named:
        for key in ("establishment", *ARMS):
            table.pop(key, None)
    campaign = checked(TomlSection(document, origins.place, wording=origins), findings.faults)
    warnings = (*design.warnings, *findings.warnings, *_changes(design.campaign, campaign, name))
    return replace(design, campaign=campaign, warnings=warnings)


def checked(top: TomlSection, faults: list[Fault]) -> Campaign:
    """A cell that was faulted as it was read is not faulted again for what follows from that."""
    try:
        campaign = build_campaign(top)
    except Refusal as refusal:
        named = {fault.place for fault in faults}
        faults = [*faults, *(fault for fault in refusal.faults if fault.place not in named)]
    raise_any(faults[:MOST_FAULTS])
    return campaign


def add_platoons(document: Document, entries: Entries, origins: Origins) -> list[Document]:
    """Puts each row under its regiment or attachment, and gives those units' tables."""
    units = {fold(table.get("name", "")): (path, table) for path, table in _units(document)}
    units |= {fold(table.get("id", "")): (path, table) for path, table in _units(document)}
    ids = [table["id"] for _, table in units.values() if "id" in table]
    equipment = _Equipment(document.setdefault("equipment", {}), entries, origins)
    named: dict[Path, Document] = {}
    unknown: set[str] = set()
    for line in _with_ditto(entries.lines(PLATOONS)):
        unit = line.cells.get("unit", "")
        if unit and fold(unit) in units:
            path, table = units[fold(unit)]
            if path not in named:
                named[path], table["platoons"] = table, []
                origins[path] = origins.of(path) or Origin(line.place("unit"))
            at = (*path, "platoons", len(table["platoons"]))
            table["platoons"].append(entries.table([line], _ROW_COLUMNS, at))
            equipment.note(line, table["platoons"][-1])
        elif unit not in unknown and len(unknown) < MOST_FAULTS:
            unknown.add(unit)
            text = f"There is no regiment or attachment “{shortened(unit)}”"
            fault = (text, suggestion(unit, ids)) if unit else ("“Regiment” is missing", "Add it")
            entries.fault(line.place("unit"), *fault)
    return list(named.values())


class _Equipment:
    """A row that gives an arm brings in equipment which the campaign does not list."""

    def __init__(self, tables: Document, entries: Entries, origins: Origins) -> None:
        self._tables, self._entries, self._origins = tables, entries, origins
        self._known = {fold(table.get("name", key)): key for key, table in tables.items()}
        self._known |= {fold(key): key for key in tables}
        self._new: set[str] = set()

    def note(self, line: Line, row: Document) -> None:
        name, arm = row.get("equipment", ""), line.cells.get("arm", "")
        if name and arm and fold(name) not in self._known:
            key = self._known[fold(name)] = self._new_id(name)
            self._new.add(key)
            self._tables[key] = {"name": name, "arm": _arm(arm)}
            self._origins["equipment", key] = Origin(line.place("equipment"))
            self._origins["equipment", key, "arm"] = Origin(line.place("arm"), "Arm", arm)
            self._origins["equipment", key, "sp"] = Origin(line.place("sp"), "SPs")
        table = self._tables.get(key := self._known.get(fold(name), ""))
        if table and arm and _arm(arm) != _arm(table.get("arm", arm)):
            text = f"{shortened(name)} is {table['arm']} elsewhere, and {shortened(arm)} here"
            self._entries.fault(line.place("arm"), text, "Make them agree, or leave this empty")
        if table and key in self._new:
            # A full platoon is as strong as the strongest that is listed.
            sps: Any = row.get("full", row.get("sp"))
            if is_pair(sps) or is_whole(sps):
                table["sp"] = max(table.get("sp", 1), max(sps) if is_pair(sps) else sps)

    def _new_id(self, name: str) -> str:
        stem = re.sub(r"[^\w/-]", "", name)[:36].strip("/-") or "Equipment"
        taken = {*ARMS, *self._known}
        ids = (f"{stem}-{n}" if n > 1 else stem for n in range(1, len(taken) + 2))
        key = next(key for key in ids if fold(key) not in taken)
        self._known[fold(key)] = key
        return key


def _arm(typed: str) -> str:
    return fold(typed).replace("armor", "armour")


def _with_ditto(lines: list[Line]) -> Iterator[Line]:
    """Empty cells at the start of a row repeat the regiment, battalion and company above."""
    above: dict[str, str] = {}
    for line in lines:
        cells = dict(line.cells)
        for key in ("unit", "battalion", "company"):
            if key in cells:
                break
            if key in above:
                cells[key] = above[key]
        above = cells
        # A row with nothing else only heads those below it.
        if cells.keys() - {"unit", "battalion", "company"}:
            yield replace(line, cells=cells)


def _units(document: Document) -> Iterator[tuple[Path, Document]]:
    for at, dsu in enumerate(document["dsu"]):
        yield from ((("dsu", at, "rsus", n), rsu) for n, rsu in enumerate(dsu["rsus"]))
    yield from ((("attachment", n), unit) for n, unit in enumerate(document["attachment"]))


def _changes(before: Campaign, after: Campaign, name: str) -> Iterator[Fault]:
    for was, now in zip(before.opening.units(), after.opening.units(), strict=True):
        if was.now != now.now:
            text = f"With these platoons {now.id} has {now.now}; it had {was.now}"
            yield Fault(text, "K13.3", name)
