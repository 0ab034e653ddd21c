"""Paints pages of shapes into a PDF. The same pages always give the same bytes."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from io import BytesIO
from itertools import groupby
from threading import Lock
from typing import Final, Literal

from reportlab import rl_config
from reportlab.lib.pagesizes import A4
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from reports.drawing.fitting import fitted
from reports.drawing.fonts import measure_of, printable, registered
from reports.drawing.shapes import Bitmap, Box, Group, Label, Lines, Oval, Pen, Point, Shape
from reports.plain_text import one_line

PAGE_WIDTH, PAGE_HEIGHT = A4

_SHARE_BEFORE_ANCHOR = {"start": 0.0, "middle": 0.5, "end": 1.0}
# PDF's text rendering modes.
_FILLED: Final = 0
_OUTLINED: Final = 1
_QUARTERS = (((1, 0), (0, 1)), ((0, 1), (-1, 0)), ((-1, 0), (0, -1)), ((0, -1), (1, 0)))
_KAPPA = 0.5523  # how far a Bézier's handles reach to draw a quarter of a circle

# A font reads its file through one shared cursor while it is being embedded.
_EMBEDDING = Lock()

# Base 85 only makes the file larger, and takes longer than all the drawing.
rl_config.useA85 = 0


def to_pdf(pages: Iterable[Sequence[Shape]], title: str) -> bytes:
    data = BytesIO()
    with _EMBEDDING:
        # Left to itself a canvas starts in Helvetica, which is not embedded. Its stub is wrong.
        first_font = registered("plain").fontName
        canvas = Canvas(data, A4, invariant=True, initialFontName=first_font, lang="en")  # type: ignore[arg-type]
        canvas.setTitle(one_line(title))
        canvas.setAuthor("Konrad")
        canvas.setCreator("Konrad")
        canvas.setSubject("")
        for page in pages:
            canvas.setLineCap(1)
            canvas.setLineJoin(1)
            _Painter(canvas, 0, PAGE_HEIGHT, 1).paint(page)
            canvas.showPage()
        canvas.save()
    return data.getvalue()


class _Painter:
    """Paints shapes whose origin is at (left, top) of the page, where the y axis points up.

    Paths are written as PDF operators, which is several times faster than reportlab's path objects.
    """

    def __init__(self, canvas: Canvas, left: float, top: float, scale: float) -> None:
        self._canvas, self._left, self._top, self._scale = canvas, left, top, scale

    def paint(self, shapes: Sequence[Shape]) -> None:
        for is_text, run in groupby(shapes, key=lambda shape: isinstance(shape, Label)):
            if is_text:
                self._write([shape for shape in run if isinstance(shape, Label)])
            else:
                for shape in run:
                    self._draw(shape)

    def _place(self, x: float, y: float) -> tuple[float, float]:
        return self._left + x * self._scale, self._top - y * self._scale

    def _at(self, x: float, y: float) -> str:
        return f"{self._left + x * self._scale:.2f} {self._top - y * self._scale:.2f}"

    def _draw(self, shape: Shape) -> None:
        at, scale = self._at, self._scale
        match shape:
            case Box(x, y, width, height, pen):
                self._trace(f"{at(x, y)} {width * scale:.2f} {-height * scale:.2f} re", pen)
            case Lines(runs, pen, closed) if runs:
                self._trace(_path(tuple(runs), closed, self._left, self._top, scale), pen)
            case Oval(x, y, across, down, pen):
                path = f"{at(x + across, y)} m"
                for (a, b), (c, d) in _QUARTERS:
                    handles = ((a + c * _KAPPA, b + d * _KAPPA), (c + a * _KAPPA, d + b * _KAPPA))
                    points = (at(x + u * across, y + v * down) for u, v in (*handles, (c, d)))
                    path += f" {' '.join(points)} c"
                self._trace(path, pen)
            case Bitmap(x, y, width, height, content):
                image, corner = ImageReader(BytesIO(content)), self._place(x, y + height)
                self._canvas.drawImage(image, *corner, width * scale, height * scale)
            case Group(x, y, shapes, own_scale):
                _Painter(self._canvas, *self._place(x, y), scale * own_scale).paint(shapes)

    def _trace(self, path: str, pen: Pen) -> None:
        finish = "B" if pen.fill and pen.stroke else "f" if pen.fill else "S"
        if pen.opacity < 1:
            self._canvas.setFillAlpha(pen.opacity)
        self._canvas.addLiteral(f"{_settings(pen, self._scale)} {path} {finish}")
        if pen.opacity < 1:
            self._canvas.setFillAlpha(1)

    def _write(self, labels: list[Label]) -> None:
        for type, alike in groupby(labels, key=lambda label: label.type):
            run = list(alike)
            if type.halo:
                self._set(run, Pen(stroke=type.halo, width=type.size / 4), _OUTLINED)
            self._set(run, Pen(fill=type.colour), _FILLED)

    def _set(self, labels: list[Label], pen: Pen, mode: Literal[0, 1]) -> None:
        """Sets labels of one type."""
        face, size_in_use = labels[0].type.face, 0.0
        measure = measure_of(face)
        block = self._canvas.beginText()
        if mode != _FILLED:
            block.setTextRenderMode(mode)
        for label in labels:
            text = printable(one_line(label.text), face)
            text, size = fitted(text, label.type.size, label.room, measure)
            if size != size_in_use:
                block.setFont(registered(face).fontName, size * self._scale)
                size_in_use = size
            share = _SHARE_BEFORE_ANCHOR[label.align]
            x = label.x - share * measure(text) * size if share else label.x
            block.setTextOrigin(*self._place(x, label.y))
            block.textLine(text)
        if mode != _FILLED:
            block.setTextRenderMode(_FILLED)
        self._canvas.addLiteral(_settings(pen, self._scale))
        self._canvas.drawText(block)


@lru_cache(maxsize=128)
def _path(
    runs: tuple[tuple[Point, ...], ...], closed: bool, left: float, top: float, scale: float
) -> str:
    """Kept because each audience's paper has the same ground."""
    end = " l h" if closed else " l"
    placed = ([f"{left + x * scale:.2f} {top - y * scale:.2f}" for x, y in run] for run in runs)
    return " ".join(f"{first} m {' l '.join(rest)}{end}" for first, *rest in placed)


@lru_cache(maxsize=512)
def _settings(pen: Pen, scale: float) -> str:
    operators = [f"{_rgb(pen.fill)} rg"] if pen.fill else []
    if pen.stroke:
        dash = " ".join(f"{length * scale:.2f}" for length in pen.dash)
        operators.append(f"{_rgb(pen.stroke)} RG {pen.width * scale:.2f} w [{dash}] 0 d")
    return " ".join(operators)


def _rgb(colour: str) -> str:
    return " ".join(f"{part / 255:.3f}" for part in bytes.fromhex(colour[1:]))
