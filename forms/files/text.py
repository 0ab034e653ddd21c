"""From bytes to text, whichever program saved them."""

import codecs
import re
import unicodedata
from collections.abc import Iterable

from campaign.kernel.refusal import refuse

# UTF-32 comes first, because one of its marks begins with one of UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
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
# Hungarian ő and ű, and Slavic letters whose bytes are signs or nothing in the western code page.
_CENTRAL_LETTER = re.compile(rb"[\xf5\xfb\xd5\xdb\x8d\x8f\x9d\x9f]|[A-Za-z][\xb3\xb9\xbe][a-z]")
_SAMPLE = 65_536


def decode_text(content: bytes, name: str, hints: Iterable[str] = ()) -> str:
    """The text of a file, with `\\n` for every line end; a refusal if it is not text.

    `hints` are names that the text may hold. They settle which Windows code page it is in.
    """
    fix = "Save it as plain text, as CSV or as a workbook (.xlsx), and send that"
    for start, kind in _OTHER_FORMATS.items():
        if content.startswith(start):
            raise refuse(f"The file is {kind}, which cannot be read", place=name, fix=fix)
    try:
        text = content.decode(_unicode_encoding(content))
    except UnicodeDecodeError:
        if content.startswith(tuple(_MARKS)):
            raise refuse("The file is damaged or cut short", place=name, fix=fix) from None
        text = content.decode(_code_page(content[:_SAMPLE], hints), errors="replace")
    text = text.rstrip("\0")
    if _CONTROLS.search(text):
        raise refuse("The file is not text, or it is damaged", place=name, fix=fix)
    return tidy_text(text)


def tidy_text(text: str) -> str:
    """Text with one kind of line end, plain spaces, composed accents and nothing invisible."""
    text = _INVISIBLE.sub("", _COLOUR_CODE.sub("", _LINE_END.sub("\n", text))).replace("\xa0", " ")
    return text if text.isascii() else unicodedata.normalize("NFC", _RUN_OF_SIGNS.sub(r"\1", text))


def _unicode_encoding(content: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return encoding
    # In UTF-16 every digit, space and Latin letter has a zero for its high byte.
    sample = content[:_SAMPLE]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if abs(even - odd) > len(sample) // 8:
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"


def _code_page(sample: bytes, hints: Iterable[str]) -> str:
    words = {word for hint in hints for word in hint.casefold().split() if not word.isascii()}

    def names_found(code_page: str) -> int:
        text = sample.decode(code_page, errors="replace").casefold()
        return sum(word in text for word in words)

    likeliest = "cp1250" if _CENTRAL_LETTER.search(sample) else "cp1252"
    return max((likeliest, "cp1252", "cp1250", "cp1251"), key=names_found)
