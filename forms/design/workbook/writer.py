"""From a design to a workbook."""

from collections.abc import Sequence

from msgspec.structs import asdict, replace

from forms.design.design import Design
from forms.design.document import Document, document_of
from forms.design.rule_tables import bounds
from forms.design.workbook import plan
from forms.design.workbook.design_book import DesignBook
from forms.design.workbook.map_writer import paint_map
from forms.design.workbook.plan import INNER, ColumnPlan, SheetPlan
from forms.sheets.style import Value
from scenarios.bundled import standard

_SPARE_ROWS = 4
_STEPS = (
    ("Design", "Change the sheets below. Select a cell for a hint. Only Map and Units are needed."),
    ("Check", "Run  konrad check FILE  to see the map, or every fault with its sheet and cell."),
    ("Play", "Run  konrad new FILE,  or upload the file in the console."),
    ("Revise", "To change a running campaign, edit its export and run  konrad revise FILE."),
    ("Move a regiment", "Change its DSU, but keep the old DSU's side and sector with that DSU."),
    ("Your own notes", "Add rows, or a column or a sheet called Notes. Columns may be moved."),
    ("Keep it secret", "This file shows both sides' forces, and the players' addresses."),
)


def write_workbook(design: Design) -> bytes:
    book = DesignBook()
    document = document_of(design.campaign)
    rules = document["rules"]
    _guide(book, document["name"], design.remarks)
    _particulars(book, document | {"step": design.step})
    _list(book, plan.SIDES, _with_ids(document["sides"]), spare=0)
    paint_map(book, document["map"]["rows"])
    _list(book, plan.SECTOR_LIST, _with_ids(document["sectors"]))
    _list(book, plan.UNITS, document["dsu"])
    _list(book, plan.ATTACHMENTS, document["attachment"])
    _list(book, plan.EQUIPMENT, _with_ids(document.get("equipment", {})))
    _list(book, plan.ESTABLISHMENTS, document.get("establishment", []))
    _list(book, plan.PLATOONS, _platoon_rows(document))
    _list(book, plan.FEATURES, document["map"].get("features", []))
    _list(book, plan.PLACES, document["map"].get("places", []))
    _rule_numbers(book, rules)
    _list(book, plan.WEATHER, rules["weather"])
    _list(book, plan.AIRCRAFT, rules["aircraft"])
    _list(book, plan.SPECIAL_DAYS, rules["special_days"])
    _roster(book, design)
    return book.content()


def _guide(book: DesignBook, name: str, remarks: Sequence[str]) -> None:
    columns = (ColumnPlan("", "How to use it", width=20), ColumnPlan("", "", width=108))
    book.begin(plan.GUIDE.title, "A campaign for Konrad.", columns, name)
    sheets = [(sheet.title, sheet.advice) for sheet in plan.PLANS if sheet.advice]
    about = [("", remark) for remark in remarks]
    for title, lines in (("", _STEPS), ("About this copy", about), ("The sheets", sheets)):
        if title and lines:
            book.row += 2
            book.label(book.row, 1, title)
            book.label(book.row, 2, "")
        for line in lines:
            book.line(line, fixed=(1,))
    book.sheet.freeze_panes = None


def _particulars(book: DesignBook, document: Document) -> None:
    corner = zip(("latitude", "longitude"), document["map"].get("origin", ()), strict=False)
    given = document | document["map"] | dict(corner)
    book.begin(plan.CAMPAIGN.title, plan.CAMPAIGN.advice, plan.CAMPAIGN.columns)
    for item in plan.PARTICULARS:
        book.line((item.title, *_cells([item], given), item.hint), fixed=(1, 3))
        book.sheet.cell(book.row, 2).number_format = item.holds.number_format


def _rule_numbers(book: DesignBook, rules: Document) -> None:
    book.begin(plan.RULES.title, plan.RULES.advice, plan.RULES.columns)
    for group, meanings in plan.MEANINGS.items():
        usual = standard()["rules"][group]
        for index, (key, value) in enumerate(rules[group].items()):
            line = (group, key.replace("_", " "), value, usual[key], meanings[key])
            book.line(line, first=index == 0, fixed=(1, 2, 4, 5))
            least, most = bounds(group, key)
            book.limit(3, most, least)


def _roster(book: DesignBook, design: Design) -> None:
    """With no players yet, the seats are listed for their names to be filled in."""
    setting, dsus = design.campaign.setting, design.campaign.opening.dsus
    seats = [{"seat": "OAC", "side": side} for side in setting.sides]
    seats += ({"seat": dsu.id, "side": dsu.side} for dsu in dsus.values() if not dsu.dormant)
    roles = any(line.role for line in design.roster)
    columns = tuple(column for column in plan.ROSTER.columns if roles or column.key != "role")
    _list(book, replace(plan.ROSTER, columns=columns), list(map(asdict, design.roster)) or seats)


def _list(
    book: DesignBook, sheet: SheetPlan, tables: Sequence[Document], spare: int = _SPARE_ROWS
) -> None:
    book.begin(sheet.title, sheet.advice, sheet.headings)
    for table in tables:
        outer = _cells(sheet.columns, table)
        if not sheet.inner:
            book.line(outer)
            continue
        # The id stands on every row, so that the list can be sorted.
        repeated = [outer[0], *[""] * (len(outer) - 1)]
        for index, inner in enumerate(table[sheet.key]):
            line = [*(repeated if index else outer), *_cells(sheet.inner, inner)]
            book.line(line, first=index == 0)
    for _ in range(spare):
        book.line([""] * len(sheet.headings))


def _cells(columns: Sequence[ColumnPlan], table: Document) -> list[Value]:
    keys = (column.key.removeprefix(INNER) for column in columns)
    return [
        column.holds.write(table[key]) if key in table else ""
        for column, key in zip(columns, keys, strict=True)
    ]


def _platoon_rows(document: Document) -> list[Document]:
    units = [*(rsu for dsu in document["dsu"] for rsu in dsu["rsus"]), *document["attachment"]]
    return [{"unit": unit["id"], **row} for unit in units for row in unit.get("platoons", ())]


def _with_ids(tables: Document) -> list[Document]:
    return [{"id": key, **table} for key, table in tables.items()]
