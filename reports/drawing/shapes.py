"""The few shapes that every picture and page is made of. The y axis points down."""

from collections.abc import Sequence
from math import cos, pi, sin
from typing import Literal, TypeAlias

from msgspec import Struct

from reports.drawing.palette import INK

Point: TypeAlias = tuple[float, float]
Align: TypeAlias = Literal["start", "middle", "end"]
Face: TypeAlias = Literal["plain", "bold", "title"]


class Pen(Struct, frozen=True):
    """How a shape is filled and outlined. An empty colour is no paint; `opacity` is the fill's."""

    fill: str = ""
    stroke: str = ""
    width: float = 1
    dash: tuple[float, ...] = ()
    opacity: float = 1


class Type(Struct, frozen=True):
    """How text is set. `halo` is a colour laid around the letters, to lift them off a map."""

    size: float
    colour: str = INK
    face: Face = "plain"
    halo: str = ""


class Box(Struct, frozen=True):
    x: float
    y: float
    width: float
    height: float
    pen: Pen


class Oval(Struct, frozen=True):
    """An ellipse, by its centre and radii."""

    x: float
    y: float
    across: float
    down: float
    pen: Pen


class Lines(Struct, frozen=True):
    """Any number of polylines, or polygons if `closed`, drawn with one pen."""

    runs: Sequence[tuple[Point, ...]]
    pen: Pen
    closed: bool = False


class Label(Struct, frozen=True):
    """One line of text on the baseline `y`. Wider than `room`, it is shrunk and then cut."""

    x: float
    y: float
    text: str
    type: Type
    align: Align = "start"
    room: float = 0


class Group(Struct, frozen=True):
    """Shapes scaled about their own origin, which is then put at (x, y)."""

    x: float
    y: float
    shapes: Sequence["Shape"]
    scale: float = 1


class Hotspot(Struct, frozen=True):
    """The square that a web page makes tappable for a sector. Paper leaves it out.

    A link can lead to one that has an `anchor`.
    """

    x: float
    y: float
    size: float
    sector: str
    title: str
    anchor: str = ""


class Bitmap(Struct, frozen=True):
    """A PNG or JPEG file, stretched over a box. A web page fetches it from `address`."""

    x: float
    y: float
    width: float
    height: float
    content: bytes
    address: str = ""


Shape: TypeAlias = Box | Oval | Lines | Label | Group | Hotspot | Bitmap


class Picture(Struct, frozen=True):
    """`description` is read to those who cannot see it."""

    width: float
    height: float
    shapes: Sequence[Shape]
    description: str = ""


def line(pen: Pen, *points: Point) -> Lines:
    return Lines((points,), pen)


def polygon(pen: Pen, *points: Point) -> Lines:
    return Lines((points,), pen, closed=True)


def star(x: float, y: float, outer: float, inner: float, tips: int, pen: Pen) -> Lines:
    spokes = ((inner if step % 2 else outer, step * pi / tips) for step in range(2 * tips))
    return polygon(pen, *((x + reach * sin(turn), y - reach * cos(turn)) for reach, turn in spokes))


def centred(x: float, y: float, text: str, type: Type, room: float = 0) -> Label:
    """A label with the middle of its capitals at (x, y)."""
    return Label(x, y + 0.36 * type.size, text, type, "middle", room)
