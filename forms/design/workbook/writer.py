"""From a design to a workbook."""

from collections.abc import Sequence
from io import BytesIO

from msgspec.structs import asdict, replace
from openpyxl import Workbook

from forms.design.build import standard
from forms.design.design import Design
from forms.design.document import Document, document_of
from forms.design.rule_tables import bounds
from forms.design.workbook import plan
from forms.design.workbook.map_writer import paint_map
from forms.design.workbook.page import Page, Value
from forms.design.workbook.plan import INNER, Column, Plan

_SPARE_ROWS = 4
_STEPS = (
    ("Design", "Change the sheets below. Select a cell for a hint. Only Map and Units are needed."),
    ("Check", "Run  konrad check FILE  to see the map, or every fault with its sheet and cell."),
    ("Play", "Run  konrad new FILE,  or upload the file in the console."),
    ("Your own notes", "Add rows, or a column or a sheet called Notes. Columns may be moved."),
    ("Keep it secret", "This file shows both sides' forces, and the players' addresses."),
)


def write_workbook(design: Design) -> bytes:
    book = Workbook()
    book.remove(book.worksheets[0])
    book.properties.creator = "Konrad"
    document = document_of(design.campaign)
    rules = document["rules"]

    def page(sheet: Plan) -> Page:
        return Page(book, sheet.title, sheet.title, sheet.advice)

    _guide(Page(book, plan.GUIDE.title, document["name"], "A campaign for Konrad."), design.remarks)
    _particulars(page(plan.CAMPAIGN), document)
    _list(page(plan.SIDES), plan.SIDES, _with_ids(document["sides"]), spare=0)
    paint_map(page(plan.MAP), document["map"]["rows"])
    _list(page(plan.SECTOR_LIST), plan.SECTOR_LIST, _with_ids(document["sectors"]))
    _list(page(plan.UNITS), plan.UNITS, document["dsu"])
    _list(page(plan.ATTACHMENTS), plan.ATTACHMENTS, document["attachment"])
    _list(page(plan.EQUIPMENT), plan.EQUIPMENT, _with_ids(document.get("equipment", {})))
    _list(page(plan.ESTABLISHMENTS), plan.ESTABLISHMENTS, document.get("establishment", []))
    _list(page(plan.PLATOONS), plan.PLATOONS, _platoon_rows(document))
    _list(page(plan.FEATURES), plan.FEATURES, document["map"].get("features", []))
    _list(page(plan.PLACES), plan.PLACES, document["map"].get("places", []))
    _rule_numbers(page(plan.RULES), rules)
    _list(page(plan.WEATHER), plan.WEATHER, rules["weather"])
    _list(page(plan.AIRCRAFT), plan.AIRCRAFT, rules["aircraft"])
    _list(page(plan.SPECIAL_DAYS), plan.SPECIAL_DAYS, rules["special_days"])
    _roster(page(plan.ROSTER), design)
    out = BytesIO()
    book.save(out)
    return out.getvalue()


def _guide(page: Page, remarks: Sequence[str]) -> None:
    page.headings((Column("", "How to use it", width=20), Column("", "", width=108)))
    sheets = [(sheet.title, sheet.advice) for sheet in plan.PLANS if sheet.advice]
    about = [("", remark) for remark in remarks]
    for title, lines in (("", _STEPS), ("About this copy", about), ("The sheets", sheets)):
        if title and lines:
            page.row += 2
            page.label(page.row, 1, title)
            page.label(page.row, 2, "")
        for line in lines:
            page.line(line, fixed=(1,))
    page.sheet.freeze_panes = None


def _particulars(page: Page, document: Document) -> None:
    corner = zip(("latitude", "longitude"), document["map"].get("origin", ()), strict=False)
    given = document | document["map"] | dict(corner)
    page.headings(plan.CAMPAIGN.columns)
    for item in plan.PARTICULARS:
        page.line((item.title, *_cells([item], given), item.hint), fixed=(1, 3))
        page.sheet.cell(page.row, 2).number_format = item.holds.number_format


def _rule_numbers(page: Page, rules: Document) -> None:
    page.headings(plan.RULES.columns)
    for group, meanings in plan.MEANINGS.items():
        usual = standard()["rules"][group]
        for index, (key, value) in enumerate(rules[group].items()):
            line = (group, key.replace("_", " "), value, usual[key], meanings[key])
            page.line(line, begins=index == 0, fixed=(1, 2, 4, 5))
            page.limit(3, *bounds(group, key))


def _roster(page: Page, design: Design) -> None:
    """With no players yet, the seats are listed for their names to be filled in."""
    setting, dsus = design.campaign.setting, design.campaign.opening.dsus
    seats = [{"seat": "OAC", "side": side} for side in setting.sides]
    seats += ({"seat": dsu.id, "side": dsu.side} for dsu in dsus.values() if not dsu.dormant)
    roles = any(line.role for line in design.roster)
    columns = tuple(column for column in plan.ROSTER.columns if roles or column.key != "role")
    _list(page, replace(plan.ROSTER, columns=columns), list(map(asdict, design.roster)) or seats)


def _list(page: Page, sheet: Plan, tables: Sequence[Document], spare: int = _SPARE_ROWS) -> None:
    page.headings(sheet.headings)
    for table in tables:
        outer = _cells(sheet.columns, table)
        if not sheet.inner:
            page.line(outer)
            continue
        # The id stands on every row, so that the list can be sorted.
        repeated = [outer[0], *[""] * (len(outer) - 1)]
        for index, inner in enumerate(table[sheet.key]):
            line = [*(repeated if index else outer), *_cells(sheet.inner, inner)]
            page.line(line, begins=index == 0)
    for _ in range(spare):
        page.line([""] * len(sheet.headings))


def _cells(columns: Sequence[Column], table: Document) -> list[Value]:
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
