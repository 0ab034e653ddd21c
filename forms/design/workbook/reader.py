"""From a workbook to a checked design."""

from typing import Any

from campaign.kernel.refusal import Refusal
from campaign.kernel.words import fold, shortened, suggestion
from forms.design.build import side_marks
from forms.design.design import Design
from forms.design.document import Document
from forms.design.workbook import plan
from forms.design.workbook.colours import read_fills
from forms.design.workbook.entries import Entries
from forms.design.workbook.map_picture import picture_warnings
from forms.design.workbook.origins import Origin, Origins
from forms.design.workbook.painted_map import read_painted_map
from forms.design.workbook.platoon_table import add_platoons, checked
from forms.design.workbook.tabs import find_sheets
from forms.design.workbook.values import read_whole
from forms.roster import names_players, roster_of
from forms.sheets.headed_table import Findings, Line, plain
from forms.sheets.reader import read_sheets
from forms.toml.reader import MOST_FAULTS, TomlSection
from scenarios.bundled import standard

_RULE_LISTS = {
    "weather": plan.WEATHER,
    "aircraft": plan.AIRCRAFT,
    "special_days": plan.SPECIAL_DAYS,
}


def read_workbook(content: bytes, name: str) -> Design:
    findings, origins = Findings(), Origins(name)
    sheets = find_sheets(read_sheets(content, name), name, findings)
    if plan.MAP not in sheets or plan.UNITS not in sheets:
        raise Refusal(*findings.faults)
    entries = Entries(sheets, origins, findings)
    document = _particulars(entries, origins)
    document["sides"] = entries.by_id(plan.SIDES)
    names = _side_names(document["sides"])
    marks = side_marks(TomlSection(document, origins.place))
    words = {fold(word): mark for side, mark in marks.items() for word in (side, mark)}
    words = {word: words.get(fold(side), "") for word, side in names.items()} | words
    painted = sheets[plan.MAP]
    fills = read_fills(content, painted.name)
    pictures = picture_warnings(content, painted)
    findings.warnings += pictures
    try:
        rows = read_painted_map(painted, fills, words, origins, findings)
    except Refusal as refusal:
        # A refusal shows no warnings, and the picture may be why the marks are missing.
        raise Refusal(*refusal.faults, *pictures) from None
    document["map"] |= {
        "rows": rows,
        "features": entries.listed(plan.FEATURES, "map", "features"),
        "places": entries.listed(plan.PLACES, "map", "places"),
    }
    document |= {
        "sectors": entries.by_id(plan.SECTOR_LIST),
        "equipment": entries.by_id(plan.EQUIPMENT),
        "establishment": entries.listed(plan.ESTABLISHMENTS, "establishment"),
        "dsu": entries.listed(plan.UNITS, "dsu"),
        "attachment": entries.listed(plan.ATTACHMENTS, "attachment"),
        "rules": _rule_numbers(entries, origins),
    }
    for key, listed in _RULE_LISTS.items():
        if listed in sheets:
            document["rules"][key] = entries.listed(listed, "rules", key)
    _name_sides_by_id(document, names)
    add_platoons(document, entries, origins)
    lines = entries.lines(plan.ROSTER)
    if lines and not names_players(lines[0]):
        entries.fault(lines[0].place("player"), "The roster has no column Player", "Add it")
    roster = tuple(roster_of(lines, findings))
    campaign = checked(TomlSection(document, origins.place, wording=origins), findings.faults)
    warnings = tuple(dict.fromkeys(findings.warnings))[:MOST_FAULTS]
    return Design(campaign, roster, warnings, step=str(document.get("step", "")).strip())


def _particulars(entries: Entries, origins: Origins) -> Document:
    """The top of the file, and the part of its map that is not painted."""
    known = {word: item for item in plan.PARTICULARS for word in item.spellings}
    top: Document = {"map": {}}
    corner: Document = {}
    lines = [line for line in entries.lines(plan.CAMPAIGN) if _gives_value(entries, line)]
    for line in entries.once_each(lines, plan.CAMPAIGN.columns[0]):
        label, typed = line.cells["item"], line.cells["value"]
        if not (item := known.get(plain(label))):
            fix = suggestion(label, [item.title for item in plan.PARTICULARS])
            entries.fault(line.place("item"), f"There is no item “{shortened(label)}”", fix)
            continue
        origin, value = Origin(line.place("value"), item.title, typed), item.holds.read(typed)
        if item.key in ("latitude", "longitude"):
            corner[item.key] = value
            top["map"]["origin"] = [corner.get("latitude", ""), corner.get("longitude", "")]
            shown = ", ".join(map(str, corner.values()))
            origins["map", "origin"] = Origin(origin.place, "Latitude and longitude", shown)
        elif item.key == "closed":
            top["map"]["closed"], origins["map", "closed"] = value, origin
        else:
            top[item.key], origins[item.key,] = value, origin
    return top


def _rule_numbers(entries: Entries, origins: Origins) -> Document:
    usual = {key: table for key, table in standard()["rules"].items() if isinstance(table, dict)}
    rules: Document = {}
    group = ""
    for line in entries.lines(plan.RULES, ("rules",)):
        group = _key(line.cells.get("table", group))
        label = line.cells.get("item", "")
        key = _key(label)
        if not _gives_value(entries, line):
            continue
        if group not in usual:
            text = f"There is no table “{shortened(group)}”"
            entries.fault(line.place("table"), text, suggestion(group, usual))
        elif key not in usual[group]:
            fix = suggestion(label, [known.replace("_", " ") for known in usual[group]], 20)
            text = f"The table {group} has no item “{shortened(label)}”"
            entries.fault(line.place("item"), text, fix)
        elif key in rules.setdefault(group, {}):
            entries.fault(line.place("item"), f"“{label}” is given twice", "Keep one of the rows")
        else:
            rules[group][key] = read_whole(line.cells["value"])
            origins["rules", group, key] = Origin(line.place("value"), label, line.cells["value"])
    return rules


def _gives_value(entries: Entries, line: Line) -> bool:
    if "value" not in line.columns:
        entries.fault(line.place("value"), "The sheet has no column Value", "Add it")
    return "value" in line.cells


def _key(label: str) -> str:
    return plain(label.replace("'", "").replace("’", "")).replace(" ", "_")


def _side_names(sides: Document) -> dict[str, str]:
    """Each side's id by its name. Where a name is also an id, the id wins."""
    names = {fold(table["name"]): side for side, table in sides.items() if "name" in table}
    return names | {fold(side): side for side in sides}


def _name_sides_by_id(document: Document, names: dict[str, str]) -> None:
    def by_id(typed: Any) -> Any:
        match typed:
            case list():
                return list(map(by_id, typed))
            case dict():
                return {by_id(side): value for side, value in typed.items()}
        return names.get(fold(typed), typed)

    special = document["rules"].get("special_days", ())
    for table in (*document["dsu"], *document["attachment"], *special):
        for key in table.keys() & {"side", "hold", "initiative", "modifiers"}:
            table[key] = by_id(table[key])
