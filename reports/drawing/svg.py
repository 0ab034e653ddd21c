"""Paints a picture as inline SVG that a strict content security policy allows: presentation
attributes only, and no ids, so that any number may share a page."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape
from itertools import pairwise

from reports.drawing.fitting import fitted, guessed_width
from reports.drawing.shapes import (
    Bitmap,
    Box,
    Group,
    Hotspot,
    Label,
    Lines,
    Oval,
    Pen,
    Picture,
    Point,
    Shape,
)
from reports.plain_text import one_line

# All about as wide as `guessed_width` takes them to be.
_FONTS = "Helvetica, Arial, Roboto, 'Liberation Sans', 'DejaVu Sans Condensed', sans-serif"
_MANNER = f'font-family="{_FONTS}" stroke-linejoin="round" stroke-linecap="round"'
_BOLD_IS_WIDER = 1.08


def to_svg(picture: Picture, *, width: int = 0) -> str:
    """With no `width` in pixels, it fills the room it has."""
    size = f'width="{width}" ' if width else ""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size}'
        f'viewBox="0 0 {picture.width:g} {picture.height:g}" role="img" '
        f'aria-label="{escaped(picture.description)}" {_MANNER}>{markup(picture.shapes)}</svg>'
    )


def layer(name: str, width: float, height: float, inside: str = "") -> str:
    """A clear sheet to lay over a picture of this size."""
    box = f'viewBox="0 0 {width:g} {height:g}"'
    return f'<svg class="{name}" {box} aria-hidden="true" {_MANNER}>{inside}</svg>'


def markup(shapes: Iterable[Shape]) -> str:
    return "".join(map(_element, shapes))


def escaped(text: str) -> str:
    return escape(one_line(text))


def _element(shape: Shape) -> str:
    match shape:
        case Label():
            return _text(shape)
        case Box(x, y, width, height, pen):
            return f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}"{_paint(pen)}/>'
        case Lines(runs, pen, closed):
            path = _path(tuple(runs), closed)
            return f'<path d="{path}"{_paint(pen)}/>' if path else ""
        case Oval(x, y, across, down, pen):
            return f'<ellipse cx="{x:g}" cy="{y:g}" rx="{across:g}" ry="{down:g}"{_paint(pen)}/>'
        case Group(x, y, shapes, scale):
            inside = markup(shapes)
            return f'<g transform="translate({x:g} {y:g}) scale({scale:g})">{inside}</g>'
        case Bitmap(x, y, width, height, _, address):
            return (
                f'<image href="{escaped(address)}" x="{x:g}" y="{y:g}" width="{width:g}" '
                f'height="{height:g}" preserveAspectRatio="none"/>'
            )
        case Hotspot(x, y, size, sector, title, anchor):
            named = anchor and f' id="{escaped(anchor)}"'
            return (
                f'<rect class="sector" data-sector="{escaped(sector)}" x="{x:g}" y="{y:g}" '
                f'width="{size:g}" height="{size:g}" fill="transparent"{named}>'
                f"<title>{escaped(title)}</title></rect>"
            )


# Most of a map is the same each time that it is asked for, so its parts are remembered.
@lru_cache(maxsize=2048)
def _path(runs: tuple[tuple[Point, ...], ...], closed: bool) -> str:
    """Each point is a step from the last, so that repeated signs read alike and compress well.
    The steps are between rounded points, so no error adds up."""
    parts, pen = [], (0, 0)
    for run in filter(None, runs):
        points = [(round(x * 100), round(y * 100)) for x, y in run]
        steps = (
            f"{(x - a) / 100:.7g} {(y - b) / 100:.7g}"
            for (a, b), (x, y) in pairwise([pen, *points])
        )
        parts.append(f"m{' '.join(steps)}{'z' if closed else ''}")
        pen = points[0 if closed else -1]
    return "".join(parts)


@lru_cache(maxsize=256)
def _paint(pen: Pen) -> str:
    attributes = f' fill="{pen.fill or "none"}"'
    if pen.opacity < 1:
        attributes += f' fill-opacity="{pen.opacity:g}"'
    if pen.stroke:
        attributes += f' stroke="{pen.stroke}" stroke-width="{pen.width:g}"'
    if pen.dash:
        attributes += f' stroke-dasharray="{" ".join(f"{length:g}" for length in pen.dash)}"'
    return attributes


@lru_cache(maxsize=4096)
def _text(label: Label) -> str:
    type, bold = label.type, label.type.face != "plain"
    room = label.room / _BOLD_IS_WIDER if bold else label.room
    text, size = fitted(label.text, type.size, room, guessed_width)
    attributes = f'x="{label.x:g}" y="{label.y:g}" font-size="{size:.3g}" fill="{type.colour}"'
    if bold:
        attributes += ' font-weight="bold"'
    if label.align != "start":
        attributes += f' text-anchor="{label.align}"'
    if type.halo:
        attributes += f' stroke="{type.halo}" stroke-width="{size / 4:.2g}" paint-order="stroke"'
    return f"<text {attributes}>{escaped(text)}</text>"
