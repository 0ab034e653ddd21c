"""OpenDocument spreadsheets.

They are read from their XML, because calamine gives neither their merged cells nor a bound on
what a repeated row costs.
"""

from collections.abc import Iterator
from itertools import product
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from forms.limits import MOST_CELLS, too_many_cells
from forms.sheets.sheet import Cell, Grid, cell_text

MIME_TYPE = b"application/vnd.oasis.opendocument.spreadsheet"

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{space}:1.0}}"
    for space in ("office", "style", "table", "text")
)
_CALC_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_MOST_STYLED_COLUMNS = 100
_BLANKS = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}


def read_grids(markup: bytes, name: str) -> list[Grid]:
    if markup.count(b"<table:table-cell") > MOST_CELLS:
        raise too_many_cells(name)
    document = fromstring(markup)
    hidden_styles = {
        style.get(f"{_STYLE}name")
        for style in document.iter(f"{_STYLE}style")
        if any(rule.get(f"{_TABLE}display") == "false" for rule in style)
    }
    struck = {
        style.get(f"{_STYLE}name", "")
        for style in document.iter(f"{_STYLE}style")
        if any(rule.get(f"{_STYLE}text-line-through-style", "none") != "none" for rule in style)
    }
    for span in document.iter(f"{_TEXT}span"):
        if span.get(f"{_TEXT}style-name") in struck:
            span.text, span[:] = f"~~{_text(span)}~~", []
    grids = []
    room = MOST_CELLS
    for table in document.iterfind(f"{_OFFICE}body/{_OFFICE}spreadsheet/{_TABLE}table"):
        hidden = table.get(f"{_TABLE}style-name") in hidden_styles
        grid = Grid(table.get(f"{_TABLE}name", ""), hidden)
        defaults = _column_styles(table)
        for rows, columns, cell in _runs(table):
            if text := _value(cell):
                room -= len(rows) * len(columns)
                if room < 0:
                    raise too_many_cells(name)
                for at in product(rows, columns):
                    style = cell.get(f"{_TABLE}style-name") or defaults.get(at[1])
                    grid.put(at, text, struck=style in struck)
                    _note_shape(grid, at, cell)
        grids.append(grid)
    return grids


def _runs(table: Element) -> Iterator[tuple[range, range, Element]]:
    """Each cell, with the rows and columns that it is repeated over."""
    rows = range(0)
    for row in table.iter(f"{_TABLE}table-row"):
        rows = range(rows.stop, rows.stop + _count(row, "rows-repeated"))
        columns = range(0)
        for cell in row:
            columns = range(columns.stop, columns.stop + _count(cell, "columns-repeated"))
            yield rows, columns, cell


def _column_styles(table: Element) -> dict[int, str | None]:
    """The style of the cells that have none of their own, for the first columns."""
    styles = (
        column.get(f"{_TABLE}default-cell-style-name")
        for column in table.iter(f"{_TABLE}table-column")
        for _ in range(_count(column, "columns-repeated"))
    )
    return dict(zip(range(_MOST_STYLED_COLUMNS), styles, strict=False))


def _note_shape(grid: Grid, at: Cell, cell: Element) -> None:
    if cell.get(_CALC_TYPE) == "error" or _unsaved_formula(cell):
        grid.valueless.add(at)
    last = (at[0] + _count(cell, "rows-spanned") - 1, at[1] + _count(cell, "columns-spanned") - 1)
    if last != at:
        grid.ranges.append((at, last))


def _value(cell: Element) -> str:
    if formula := _unsaved_formula(cell):
        return "=" + formula.partition("=")[2]
    match cell.get(f"{_OFFICE}value-type"):
        case "float" | "percentage" | "currency":
            return cell_text(float(cell.attrib[f"{_OFFICE}value"]))
        case "date":
            return cell.attrib[f"{_OFFICE}date-value"].removesuffix("T00:00:00")
        case "boolean":
            return cell.attrib[f"{_OFFICE}boolean-value"].upper()
    return cell_text("\n".join(map(_text, cell.iterfind(f"{_TEXT}p"))))


def _unsaved_formula(cell: Element) -> str:
    saved = len(cell) or cell.get(f"{_OFFICE}value-type")
    return "" if saved else cell.get(f"{_TABLE}formula", "")


def _text(element: Element) -> str:
    inner = "".join(_text(child) + (child.tail or "") for child in element)
    return _BLANKS.get(element.tag, "") + (element.text or "") + inner


def _count(element: Element, what: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{what}", "1")))
