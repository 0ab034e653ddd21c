"""A script: a workbook on standard input, its sheets as JSON on standard output.

It prints `null` if they span more cells than its argument allows. It imports nothing of Konrad,
so that it starts quickly.
"""

import json
import sys
from contextlib import suppress
from io import BytesIO

_MOST_MEMORY = 512 * 1024 * 1024


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # macOS refuses this limit.
            resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _sheets(content: bytes, room: int) -> list[dict[str, object]] | None:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(BytesIO(content))
    sheets: list[dict[str, object]] = []
    for about in book.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = book.get_sheet_by_name(about.name)
        bottom, right = sheet.end or (0, 0)
        room -= (bottom + 1) * (right + 1)
        if room < 0:
            return None
        sheets.append(
            {
                "name": about.name,
                "hidden": about.visible != SheetVisibleEnum.Visible,
                "ranges": sheet.merged_cell_ranges or [],
                "rows": sheet.to_python(skip_empty_area=False),
            }
        )
    return sheets


def _date_text(value: object) -> str:
    return str(value).replace(" ", "T").removesuffix("T00:00:00")


if __name__ == "__main__":
    _limit_memory()
    print(json.dumps(_sheets(sys.stdin.buffer.read(), int(sys.argv[1])), default=_date_text))
