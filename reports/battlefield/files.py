"""A battlefield as a file, or as text for a terminal."""

from collections.abc import Iterator
from functools import lru_cache

from campaign.view import View
from reports.battlefield.picture import field_picture
from reports.drawing.svg import to_svg
from scenarios.battlefield import field as f
from scenarios.battlefield.field import Field

ENDINGS = ("svg", "png", "pdf")

# A hex shows the first of these that it has.
_LETTERS = {
    **{f.BRIDGE: "B", f.FORTIFICATION: "F", f.RIVER: "~", f.LAKE: "o", f.OUT_OF_PLAY: "x"},
    **{f.TOWN: "#", f.VILLAGE: "v", f.ROAD: "=", f.STREAM: "s", f.TRACK: "-", f.WOODS: "W"},
    **{f.MARSH: "m", f.ROUGH: "r", f.SUMMIT: "3", f.HEIGHTS: "2", f.HILL: "1", f.CLEAR: "."},
}


def field_file(view: View, field: Field, ending: str) -> bytes:
    label = view.setting.board.label[field.sector]
    if ending == "png":
        return _png(field, label)
    picture = field_picture(field, label)
    if ending == "svg":
        return to_svg(picture).encode()
    from reports.sections.opening import start_paper

    reader = "" if field.fieldworks else "public"
    document = start_paper(view, f"The battlefield of {label}", view.setting.name, reader=reader)
    document.picture(picture)
    return document.pdf()


@lru_cache(maxsize=8)
def _png(field: Field, label: str) -> bytes:
    from reports.drawing.png import to_png

    return to_png(field_picture(field, label))


def field_lines(field: Field) -> Iterator[str]:
    yield "     " + "".join(f"{column:<10}" for column in range(1, field.size + 1, 5)).rstrip()
    for number, row in enumerate(field.hexes, 1):
        letters = (next(sign for w, sign in _LETTERS.items() if w in words) for words in row)
        yield f"{number:>3}  {' '.join(letters)}"
    yield ""
    yield ", ".join(f"{sign} {word}" for word, sign in _LETTERS.items() if field.where[word])
