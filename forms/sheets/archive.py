"""Measuring a zipped workbook before any of it is parsed."""

import re
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from campaign.kernel.refusal import refuse
from forms.limits import (
    MEGABYTE,
    MOST_CELLS,
    MOST_SHEETS,
    MOST_UNZIPPED_BYTES,
    SEND_LESS,
    too_many_cells,
)

_MOST_PARTS = 10 * MOST_SHEETS
# A cell takes up to six tags, and its row or its shared text a few more.
_MOST_TAGS = 9 * MOST_CELLS
_PREFIXED_CELL = re.compile(rb":c[ >]")


def unpack(content: bytes, name: str) -> dict[str, bytes]:
    """The parts of a zip file by name, if they are within the limits."""
    with ZipFile(BytesIO(content)) as archive:
        members = archive.infolist()
        if sum(member.file_size for member in members) > MOST_UNZIPPED_BYTES:
            most = MOST_UNZIPPED_BYTES // MEGABYTE
            text = f"Unzipped, the file is larger than the limit of {most} MB"
            raise refuse(text, place=name, fix=SEND_LESS)
        if len(members) > _MOST_PARTS:
            raise refuse("The file has too many sheets or pictures", place=name, fix=SEND_LESS)
        parts = {}
        for member in members:
            if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadZipFile("No spreadsheet compresses in this way")
            with archive.open(member) as part:
                # Asking for the stated size keeps a part that lies about it from filling memory.
                parts[member.filename] = part.read(member.file_size + 1)
    markup = [part for part in parts.values() if b"<" in part[:8]]
    if (
        sum(part.count(b"<") for part in markup) > _MOST_TAGS
        or sum(map(_cells_in, markup)) > MOST_CELLS
    ):
        raise too_many_cells(name)
    return parts


def _cells_in(part: bytes) -> int:
    # With a prefix, as in <x:c>, a closing tag matches as well as an opening one.
    prefixed = len(_PREFIXED_CELL.findall(part)) // 2
    return part.count(b"<c ") + part.count(b"<c>") + prefixed
