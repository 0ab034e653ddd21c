"""From bytes to text, whichever program saved them."""

import re
import unicodedata
from contextlib import suppress
from typing import NamedTuple

from campaign.kernel.refusal import Fault, refuse

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1250", "cp1251", "cp1252"]
_OTHER_FORMATS = {
    b"%PDF": "a PDF",
    b"{\\rtf": "a Rich Text document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
}
_CONTROLS = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_LINE_END = re.compile("\r{0,2}\n|[\r\x0b\x0c\x85\u2028\u2029]")
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]{0,20}m")
# Composing a long run of accents takes quadratic time, and no word has such a run.
_RUN_OF_SIGNS = re.compile(r"([^\w\x00-\x7f]{100})[^\w\x00-\x7f]+")
_INVISIBLE = re.compile("[\x1a\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")


class Decoded(NamedTuple):
    """`guess` is the warning for a file that is not Unicode, whose code page cannot be certain."""

    text: str
    guess: Fault | None


def decode(content: bytes, name: str) -> Decoded:
    """The text of a file, with `\\n` for every line end; a refusal if it is not text."""
    fix = "Save it as plain text, as CSV or as a workbook (.xlsx), and send that"
    for start, kind in _OTHER_FORMATS.items():
        if content.startswith(start):
            raise refuse(f"The file is {kind}, which cannot be read", place=name, fix=fix)
    text, encoding = _text_and_encoding(content)
    if not encoding or _CONTROLS.search(text := text.rstrip("\0")):
        raise refuse("The file is not text, or it is damaged", place=name, fix=fix)
    if encoding.startswith("utf"):
        return Decoded(tidy_text(text), None)
    taken = f"The file is not Unicode, and was read as Windows-{encoding.removeprefix('cp')}"
    fix = "If a name looks wrong, save the file as UTF-8 and send it again"
    return Decoded(tidy_text(text), Fault(taken, place=name, fix=fix))


def decode_text(content: bytes, name: str) -> str:
    return decode(content, name).text


def _text_and_encoding(content: bytes) -> tuple[str, str]:
    # Valid UTF-8 needs no guess, and the library can take a short one for a code page.
    with suppress(UnicodeDecodeError):
        if b"\0" not in content.rstrip(b"\0"):
            return content.decode(), "utf_8"
    from charset_normalizer import from_bytes

    # Forms are full of signs and codes, so no reading is thrown out for looking untidy.
    best = from_bytes(content, cp_isolation=_ENCODINGS, threshold=10).best()
    return (str(best), best.encoding) if best else ("", "")


def tidy_text(text: str) -> str:
    """Text with one kind of line end, plain spaces, composed accents and nothing invisible."""
    text = _INVISIBLE.sub("", _COLOUR_CODE.sub("", _LINE_END.sub("\n", text))).replace("\xa0", " ")
    return text if text.isascii() else unicodedata.normalize("NFC", _RUN_OF_SIGNS.sub(r"\1", text))
