"""A commander's after-action report, and its pages in the campaign's history."""

from collections.abc import Sequence

from msgspec import Struct

from reports.drawing.shapes import Bitmap, Picture
from reports.markdown.writers import PlainWriter
from reports.paper.document import SMALL, WIDTH, Document

_TALLEST_PICTURE = 320
# A small picture is not blown up past the size that it has on a screen.
_POINTS_A_PIXEL = 0.75


class AfterActionReport(Struct, frozen=True):
    """`text` is Markdown, and `pictures` are sized in pixels."""

    day: int
    title: str
    byline: str
    text: str
    pictures: Sequence[Bitmap] = ()


def write_after_action(document: Document, report: AfterActionReport) -> None:
    document.heading(report.title)
    document.paragraph(report.byline, SMALL)
    for paragraph in PlainWriter().write(report.text).split("\n\n"):
        document.paragraph(paragraph)
    for bitmap in report.pictures:
        scale = min(_POINTS_A_PIXEL, WIDTH / bitmap.width)
        picture = Picture(bitmap.width, bitmap.height, [bitmap])
        document.picture(picture, min(_TALLEST_PICTURE, scale * bitmap.height))
