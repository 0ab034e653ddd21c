"""Paints a picture as a PNG."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from importlib.resources import files
from io import BytesIO
from itertools import cycle, pairwise
from math import ceil, dist

from PIL import Image, ImageDraw, ImageFont

from reports.drawing.fitting import fitted
from reports.drawing.fonts import FONT_NAMES, measure_of, printable
from reports.drawing.shapes import (
    Bitmap,
    Box,
    Face,
    Group,
    Label,
    Lines,
    Oval,
    Pen,
    Picture,
    Point,
    Shape,
)
from reports.plain_text import one_line

_FINER = 2  # Pillow draws hard edges, so the picture is drawn larger and then reduced.
_ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}


def to_png(picture: Picture, width: int = 1600) -> bytes:
    scale = _FINER * width / picture.width
    image = Image.new("RGB", (_FINER * width, round(picture.height * scale)), "white")
    _paint(image, picture.shapes, 0, 0, scale)
    data = BytesIO()
    image.reduce(_FINER).save(data, "PNG")
    return data.getvalue()


def _paint(image: Image.Image, shapes: Iterable[Shape], x: float, y: float, scale: float) -> None:
    def placed(run: Iterable[Point]) -> list[Point]:
        return [(x + east * scale, y + south * scale) for east, south in run]

    for shape in shapes:
        match shape:
            case Group():
                _paint(image, shape.shapes, *placed([(shape.x, shape.y)])[0], scale * shape.scale)
            case Box(left, top, width, height, pen):
                right, foot = left + width, top + height
                corners = (left, top), (right, top), (right, foot), (left, foot)
                _trace(image, [placed(corners)], pen, scale, closed=True)
            case Lines(runs, pen, closed):
                _trace(image, [placed(run) for run in runs], pen, scale, closed)
            case Oval(a, b, across, down, pen):
                box = placed([(a - across, b - down), (a + across, b + down)])
                edge = round(pen.width * scale)
                ImageDraw.Draw(image).ellipse(box, pen.fill or None, pen.stroke or None, edge)
            case Bitmap(left, top, width, height, content):
                ((a, b),), dots = placed([(left, top)]), (ceil(width * scale), ceil(height * scale))
                image.paste(Image.open(BytesIO(content)).resize(dots), (round(a), round(b)))
            case Label(a, b, text, type, align, room):
                text = printable(one_line(text), type.face)
                text, size = fitted(text, type.size, room, measure_of(type.face))
                ImageDraw.Draw(image).text(
                    placed([(a, b)])[0],
                    text,
                    type.colour,
                    _font(type.face, size * scale),
                    _ANCHORS[align],
                    stroke_width=round(size * scale / 8) if type.halo else 0,
                    stroke_fill=type.halo or None,
                )


def _trace(
    image: Image.Image, runs: list[list[Point]], pen: Pen, scale: float, closed: bool
) -> None:
    if pen.fill and runs:
        # Pasting through one bit is many times quicker than blending.
        mask = Image.new("1" if pen.opacity == 1 else "L", image.size)
        stencil = ImageDraw.Draw(mask)
        # A run that goes the other way round from the largest is a hole.
        by_size = sorted(((_area(run), run) for run in runs), key=lambda pair: -abs(pair[0]))
        for area, run in by_size:
            stencil.polygon(run, round(255 * pen.opacity) if area * by_size[0][0] >= 0 else 0)
        if box := mask.getbbox():
            image.paste(pen.fill, box, mask.crop(box))
    if pen.stroke:
        draw, width = ImageDraw.Draw(image), max(1, round(pen.width * scale))
        for run in runs:
            whole = [*run, run[0]] if closed else run
            for piece in _dashes(whole, [scale * d for d in pen.dash]) if pen.dash else [whole]:
                draw.line(piece, pen.stroke, width, joint="curve")


def _area(run: list[Point]) -> float:
    return sum(a * d - b * c for (a, b), (c, d) in pairwise([*run, run[0]]))


def _dashes(run: list[Point], pattern: list[float]) -> Iterator[list[Point]]:
    lengths, drawn = cycle(pattern), True
    left = next(lengths)
    for here, end in pairwise(run):
        while (rest := dist(here, end)) > left:
            share = left / rest
            there = here[0] + share * (end[0] - here[0]), here[1] + share * (end[1] - here[1])
            if drawn:
                yield [here, there]
            here, left, drawn = there, next(lengths), not drawn
        left -= rest
        if drawn:
            yield [here, end]


@lru_cache(maxsize=32)
def _font(face: Face, size: float) -> ImageFont.FreeTypeFont:
    data = (files("reports") / "fonts" / f"{FONT_NAMES[face]}.ttf").read_bytes()
    return ImageFont.truetype(BytesIO(data), size)
