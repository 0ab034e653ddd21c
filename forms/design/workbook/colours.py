"""The colours of the map's cells, and reading those that a person has filled by hand."""

from contextlib import closing, suppress
from io import BytesIO
from typing import Any

from forms.sheets.sheet import Cell

SIDE_TINTS = ("B4C7E0", "F2C2B3")
OUT_OF_PLAY_TINT = "E3E3E3"

_FARTHEST = 300
_WHITE = ("FFFFFF", "theme 0 +0.00", "indexed 1", "indexed 9", "indexed 64", "indexed 65")


def read_fills(content: bytes, sheet_name: str) -> dict[Cell, str]:
    """The colour of each filled cell of a sheet that has been read, and so is within the limits.

    Only .xlsx tells its colours: any other workbook gives none.
    """
    from openpyxl import load_workbook

    fills = {}
    # openpyxl answers other formats, and styles that it does not know, with errors of every kind.
    with suppress(Exception), closing(load_workbook(BytesIO(content), read_only=True)) as book:
        rows = book[sheet_name].iter_rows(max_row=_FARTHEST, max_col=_FARTHEST)
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                if cell.fill is not None and (colour := _colour(cell.fill)) not in ("", *_WHITE):
                    fills[row, column] = colour
    return fills


def _colour(fill: Any) -> str:
    if fill.fill_type is None:
        return ""
    colour = getattr(fill, "fgColor", None)
    if colour is None:
        return "gradient"
    if colour.type == "theme":
        return f"theme {colour.theme} {colour.tint:+.2f}"
    return str(colour.rgb[-6:].upper() if colour.type == "rgb" else f"indexed {colour.value}")
