"""The embedded DejaVu faces, which have Hungarian and Cyrillic, and text measured in them."""

from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from unicodedata import bidirectional

from anyascii import anyascii
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

from reports.drawing.fitting import Measure, cut, longest_start
from reports.drawing.shapes import Face, Type
from reports.plain_text import one_line

FONT_NAMES: dict[Face, str] = {
    "plain": "DejaVuSansCondensed",
    "bold": "DejaVuSansCondensed-Bold",
    "title": "DejaVuSerifCondensed-Bold",
}


@cache
def registered(face: Face) -> TTFont:
    name = FONT_NAMES[face]
    data = (files("reports") / "fonts" / f"{name}.ttf").read_bytes()
    # Without `asciiReadable` a PDF embeds only the letters that it uses.
    font = TTFont(name, BytesIO(data), asciiReadable=False)
    registerFont(font)
    return font


@cache
def _letters(face: Face) -> frozenset[str]:
    """DejaVu has Hebrew and Arabic, but reportlab would set them backwards."""
    letters = map(chr, registered(face).face.charToGlyph)
    return frozenset(c for c in letters if bidirectional(c) not in ("R", "AL", "AN"))


def printable(text: str, face: Face = "plain") -> str:
    """The text with each letter that cannot be printed spelt in Latin ones."""
    if text.isascii():
        return text
    letters = _letters(face)
    return "".join(c if c in letters else anyascii(c) for c in text) or "?"


@cache
def measure_of(face: Face) -> Measure:
    """Gives the width of a text in this face at size 1."""
    font = registered(face)
    return lru_cache(maxsize=8192)(lambda text: font.stringWidth(printable(text, face), 1))


def width_of(text: str, type: Type) -> float:
    return measure_of(type.face)(text) * type.size


def wrapped(text: str, type: Type, width: float, most: int | None = None) -> list[str]:
    """The text as lines of this width; beyond `most` of them it is cut."""
    measure, room = measure_of(type.face), width / type.size
    if len(text) < 40 and text.isprintable() and measure(text) <= room:
        return [text]
    lines = [line for part in text.splitlines() for line in _broken(part, room, measure)]
    if most is not None and len(lines) > most:
        lines[most - 1 :] = [cut(lines[most - 1], room, measure)]
    return lines or [""]


def _broken(text: str, room: float, measure: Measure) -> list[str]:
    lines: list[list[str]] = []
    space, left = measure(" "), 0.0
    for word in filter(None, one_line(text).split(" ")):
        for piece in (word,) if measure(word) <= room else _pieces(word, room, measure):
            width = measure(piece)
            if lines and space + width <= left:
                lines[-1].append(piece)
                left -= space + width
            else:
                lines.append([piece])
                left = room - width
    return [" ".join(words) for words in lines]


def _pieces(word: str, room: float, measure: Measure) -> list[str]:
    """A word that is longer than a line, in lengths that fit."""
    pieces = []
    while word:
        count = max(1, longest_start(word, room, measure))
        pieces.append(word[:count])
        word = word[count:]
    return pieces
