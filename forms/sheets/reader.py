"""The one way from a CSV file or a workbook to rows of text."""

from msgspec.structs import replace

from campaign.kernel.refusal import Refusal, refuse
from forms.limits import check_size
from forms.sheets.delimited import read_delimited
from forms.sheets.sheet import Grid, Sheet, lay_out
from forms.text.decoding import decode

__all__ = ["Sheet", "is_workbook", "read_sheets"]

_ZIP = b"PK\x03\x04"
_OLE = b"\xd0\xcf\x11\xe0"
_OUTLOOK_STREAM = "__substg1.0_".encode("utf-16-le")


def read_sheets(content: bytes, name: str) -> list[Sheet]:
    """The sheets of a CSV, .xlsx, .xls or .ods file, told apart by content; or a refusal."""
    check_size(len(content), name)
    if not is_workbook(content):
        text, guess = decode(content, name)
        return [replace(read_delimited(text, name), guess=guess)]
    if content.startswith(_OLE) and _OUTLOOK_STREAM in content:
        fix = "Paste its text, or save it as .eml or as text, and send that"
        raise refuse(
            "The file is an Outlook message (.msg), which cannot be read", place=name, fix=fix
        )
    try:
        grids = _grids(content, name)
    except Refusal:
        raise
    except Exception as error:  # The libraries answer a damaged file with errors of every kind.
        raise refuse(
            "The file is damaged, protected by a password, or not a workbook",
            place=name,
            fix="Open it, save it again as .xlsx or CSV with no password, and send that",
        ) from error
    return lay_out(grids, name)


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLE))


def _grids(content: bytes, name: str) -> list[Grid]:
    # Imported here, so that reading text never waits for them.
    from forms.sheets import archive, ods, xls

    if content.startswith(_OLE):
        return xls.read_grids(content, name)
    parts = archive.unpack(content, name)
    if parts.get("mimetype", b"").startswith(ods.MIME_TYPE):
        return ods.read_grids(parts["content.xml"], name)
    if not any(part.startswith("xl/") for part in parts):
        text = "The file is a document or an archive, not a workbook"
        raise refuse(text, place=name, fix="Send the form itself, as .xlsx, CSV or plain text")

    from forms.sheets import xlsx

    try:
        grids = xlsx.read_grids(content, parts, name)
    except (KeyError, OSError, TypeError, ValueError):
        grids = []
    # openpyxl gives up on strict and binary workbooks, and on some programs' styles.
    return grids or xls.read_grids(content, name)
