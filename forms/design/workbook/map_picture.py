"""Noticing a picture on the Map sheet, which no cell tells of."""

import posixpath
from collections.abc import Iterator
from contextlib import suppress

from defusedxml.ElementTree import ParseError, fromstring

from campaign.kernel.refusal import Fault
from forms.sheets.archive import unpack
from forms.sheets.sheet import Sheet

_PNG, _JPEG = b"\x89PNG\r\n", b"\xff\xd8\xff\xe0\x00\x10JFIF"


def picture_warnings(content: bytes, sheet: Sheet) -> list[Fault]:
    """For a workbook that has been read, and so is within the limits."""
    fix = (
        "Only the marks in the cells are. Once the campaign is made, send the picture with "
        "`konrad map PICTURE`, or by the link under the map on Today"
    )
    if not content.startswith(b"PK"):
        # The old format keeps all its sheets' pictures together.
        fault = Fault("A picture in the workbook is not read", place=sheet.file, fix=fix)
        return [fault] if _PNG in content or _JPEG in content else []
    parts, place = unpack(content, sheet.file), f"{sheet.file}, sheet {sheet.name}"
    with suppress(KeyError, ParseError, ValueError):
        if (_in_ods if "content.xml" in parts else _in_xlsx)(parts, sheet.name):
            return [Fault("The picture on this sheet is not read", place=place, fix=fix)]
    return []


def _in_ods(parts: dict[str, bytes], name: str) -> bool:
    tables = fromstring(parts["content.xml"]).iterfind(".//{*}table")
    return any(
        table.find(".//{*}image") is not None for table in tables if name in table.attrib.values()
    )


def _in_xlsx(parts: dict[str, bytes], name: str) -> bool:
    """A picture is the sheet's background, or a part of its drawing."""
    book = "xl/workbook.xml"
    (entry,) = (s for s in fromstring(parts[book]).iterfind(".//{*}sheet") if s.get("name") == name)
    (own,) = (value for key, value in entry.attrib.items() if key.endswith("}id"))
    (sheet,) = (target for key, _, target in _links(parts, book) if key == own)
    drawings = [target for _, kind, target in _links(parts, sheet) if kind == "drawing"]
    return any(kind == "image" for part in (sheet, *drawings) for _, kind, _ in _links(parts, part))


def _links(parts: dict[str, bytes], part: str) -> Iterator[tuple[str, str, str]]:
    """The id, kind and path of each part that this one refers to."""
    folder, name = posixpath.split(part)
    for link in fromstring(parts.get(f"{folder}/_rels/{name}.rels", b"<none/>")):
        target = posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")
        yield link.get("Id", ""), link.get("Type", "").rpartition("/")[2], target
