"""Reading what a page's form sent."""

import re

from flask import g, request

from campaign.kernel.refusal import refuse
from campaign.kernel.words import shortened
from gm_console.desk.core.submissions import UploadedFile

_NUMBER = re.compile(r"-?[0-9]{1,9}")
_DECIMAL = re.compile(r"-?[0-9]{1,9}([.,][0-9]+)?")


def text(name: str) -> str:
    return request.values.get(name, "").strip()


def ticked(name: str) -> bool:
    return bool(text(name))


def is_number(typed: str) -> bool:
    return bool(_NUMBER.fullmatch(typed))


def number(name: str, label: str = "") -> int | None:
    typed = text(name)
    if typed and not is_number(typed):
        raise refuse(
            f"“{shortened(typed)}” is not a whole number", place=label or name.capitalize()
        )
    return int(typed) if typed else None


def decimal(name: str, label: str) -> float:
    if not _DECIMAL.fullmatch(typed := text(name)):
        raise refuse(f"“{shortened(typed)}” is not a number", place=label)
    return float(typed.replace(",", "."))


def needed(name: str) -> int:
    """A number that the page itself put in the form, such as the step that it expects."""
    found = number(name)
    if found is None:
        raise refuse(f"The form lacks its {name}", fix="Open the page again")
    return found


def prefixed(prefix: str) -> dict[str, str]:
    """The fields named `prefix:KEY`, by key."""
    start = f"{prefix}:"
    return {
        k.removeprefix(start): v.strip() for k, v in request.form.items() if k.startswith(start)
    }


def files(name: str = "file") -> list[UploadedFile]:
    sent = (file for file in request.files.getlist(name) if file.filename)
    return [
        UploadedFile(re.split(r"[/\\]", file.filename or "")[-1][-200:], file.read())
        for file in sent
    ]


def one_file(name: str = "file") -> UploadedFile:
    if not (sent := files(name)):
        raise refuse("No file was chosen", fix="Choose one, and send it again")
    return sent[0]


def file_or_text(text_name: str) -> UploadedFile:
    """The file that was chosen, or else what was typed into the field `text`."""
    typed = request.form.get("text", "")
    if not (sent := files()) and not typed.strip():
        raise refuse("Nothing was sent", fix="Type it in, or choose a file")
    if g.get("kept") and typed.strip():
        text = f"There is both typed text and the file {sent[0].name}"
        raise refuse(text, fix="Untick the file, or empty the box")
    return sent[0] if sent else UploadedFile(text_name, typed.encode())
