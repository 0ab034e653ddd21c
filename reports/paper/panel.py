"""A picture with captioned facts beside it."""

from collections.abc import Iterable

from reports.drawing.fonts import wrapped
from reports.drawing.shapes import Group, Label, Picture, Shape, Type
from reports.paper.document import CAPTION, WIDTH, Document

_TYPE = Type(8.6)
_GUTTER, _LINE = 14, 11.2


def write_beside(
    document: Document, picture: Picture, width: float, facts: Iterable[tuple[str, str]]
) -> None:
    """`width` is the picture's. The whole stays on one page."""
    scale, left = width / picture.width, width + _GUTTER
    shapes: list[Shape] = [Group(0, 0, picture.shapes, scale)]
    y = 0.0
    for caption, text in facts:
        y += 8
        shapes.append(Label(left, y, caption.upper(), CAPTION, room=WIDTH - left))
        for words in wrapped(text, _TYPE, WIDTH - left, most=12):
            y += _LINE
            shapes.append(Label(left, y, words, _TYPE))
        y += 7
    document.place(max(y, picture.height * scale) + 7, shapes)
