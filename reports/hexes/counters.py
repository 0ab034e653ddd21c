"""Counters, each drawn about the origin."""

import re
from functools import lru_cache

from reports.drawing.palette import GOLD, INK, WHITE
from reports.drawing.shapes import (
    Group,
    Lines,
    Oval,
    Pen,
    Point,
    Shape,
    Type,
    centred,
    line,
    polygon,
)
from reports.hexes.colours import counter_colours
from reports.hexes.unit_symbols import PLANE, type_note, type_symbol
from scenarios.europa.model.basics import Side
from scenarios.europa.model.ships import ShipKind
from scenarios.europa.model.units import parse_air_counter
from scenarios.europa.ship_view import ShipView
from scenarios.europa.view import AirView, Piece

HALF = 28
_CUT = HALF - 6
_OUTLINES = {
    "axis": ((-HALF, -HALF), (HALF, -HALF), (HALF, HALF), (-HALF, HALF)),
    "allied": (
        *((-_CUT, -HALF), (_CUT, -HALF), (HALF, -_CUT), (HALF, _CUT)),
        *((_CUT, HALF), (-_CUT, HALF), (-HALF, _CUT), (-HALF, -_CUT)),
    ),
}
HULLS: dict[ShipKind, tuple[Point, ...]] = {
    "carrier": ((-10, -1), (2, -1), (2, -4), (4, -4), (4, -1), (10, -1), (8, 3), (-8, 3)),
    "task force": (
        *((-10, 0), (-5, 0), (-5, -2), (-2, -2), (-1, -5), (1, -5), (2, -2), (5, -2), (5, 0)),
        *((10, 0), (7, 3), (-8, 3)),
    ),
    "transport": ((-10, -1), (-7, -1), (-7, -4), (-3, -4), (-3, -1), (10, -1), (8, 3), (-9, 3)),
    "landing craft": ((-8, -1), (6, -1), (9, -3), (7, 3), (-8, 3)),
}
_SIZE_WORDS = re.compile(r" (Division|Brigade|Regiment|Battalion|Garrison)\b")


def counter(piece: Piece) -> list[Shape]:
    if isinstance(piece, ShipView):
        return _ship_face(piece)
    if isinstance(piece, AirView):
        face = air_face(piece.side, piece.nation, piece.name, piece.counter)
        return [*face, *(() if piece.operative else grounded(-24, 12))]
    shapes = [*ground_face(piece.side, piece.nation, piece.name, piece.counter, piece.type)]
    if piece.out_of_supply:
        shapes += out_of_supply(-27, 24, piece.out_of_supply)
    if "disrupted" in piece.marks:
        shapes += disrupted(27, 24)
    return shapes


def blank(side: Side, nation: str) -> Lines:
    """The Axis has square corners and the Allies clipped ones."""
    return Lines(
        (_OUTLINES[side],), Pen(counter_colours(side, nation).fill, "#15171a", 1), closed=True
    )


@lru_cache(maxsize=2048)
def ground_face(side: Side, nation: str, name: str, text: str, type: str) -> tuple[Shape, ...]:
    """`text` is the counter's notation, such as `3-2-8* Mtn X`."""
    _, ink, initials = counter_colours(side, nation)
    strengths, size = text.split(f" {type} ")
    small = Type(7, ink)
    return (
        blank(side, nation),
        Group(0, -2, type_symbol(type)),
        centred(0, -21.8, short_name(name, nation), Type(8.6, ink, "bold"), 49),
        centred(0, -13.8, size, Type(6.4, ink, "bold")),
        centred(-21, -1.5, initials, small, 11),
        centred(21, -1.5, type_note(type), small, 11),
        centred(0, 18.8, strengths, Type(17 if len(strengths) < 8 else 12.5, ink, "bold"), 46),
    )


@lru_cache(maxsize=512)
def air_face(side: Side, nation: str, name: str, text: str) -> tuple[Shape, ...]:
    """Attack, type and defence over bombing and range, as in the notation."""
    _, ink, initials = counter_colours(side, nation)
    printed = parse_air_counter(text)
    fighting = f"{printed.attack}{printed.type}{printed.defence}"
    return (
        blank(side, nation),
        Group(0, -6, [polygon(Pen(ink), *PLANE)], 1.05),
        centred(0, -21.8, short_name(name, nation), Type(8.6, ink, "bold"), 49),
        centred(-21, -6, initials, Type(7, ink), 11),
        centred(21, -6, printed.codes, Type(7, ink), 11),
        centred(0, 11.5, fighting, Type(13, ink, "bold"), 40),
        centred(0, 22, text.split()[-1], Type(9.5, ink), 42),
    )


def _ship_face(ship: ShipView) -> list[Shape]:
    """What it holds or fires, over the hits that it can still take."""
    _, ink, _ = counter_colours(ship.side, ship.nation)
    rating = f"guns {ship.gunnery}" if ship.gunnery else f"holds {ship.capacity}"
    return [
        blank(ship.side, ship.nation),
        Group(0, -6, [polygon(Pen(ink), *HULLS[ship.kind])], 1.9),
        centred(0, -21.8, ship.name, Type(8.6, ink, "bold"), 49),
        centred(0, 11, rating, Type(11, ink, "bold"), 46),
        centred(0, 22, f"{ship.strength - ship.hits} of {ship.strength}", Type(9.5, ink), 42),
    ]


def short_name(name: str, nation: str) -> str:
    """Without what the counter shows otherwise: `Dutch 1st Division` is `1st`."""
    own = name.removeprefix(f"{nation.title()} ")
    short = _SIZE_WORDS.sub("", own)
    return re.sub(r"^(\d+)(?:st|nd|rd|th) ", r"\1 ", short)


def out_of_supply(x: float, y: float, turn: int) -> list[Shape]:
    """A warning triangle, with which turn out of supply it is."""
    return [
        polygon(Pen("#c22a20", WHITE, 1.2), (x, y - 12), (x + 10, y + 6), (x - 10, y + 6)),
        centred(x, y, str(turn), Type(10.5, WHITE, "bold"), 11),
    ]


def disrupted(x: float, y: float) -> list[Shape]:
    return [Oval(x, y, 7, 7, Pen(GOLD, INK, 1)), centred(x, y, "D", Type(10, face="bold"))]


def grounded(x: float, y: float) -> list[Shape]:
    pen = Pen(stroke=INK, width=1.8)
    return [
        Oval(x, y, 7, 7, Pen(GOLD, INK, 1)),
        *(line(pen, (x - 3, y - lean), (x + 3, y + lean)) for lean in (-3, 3)),
    ]


def stack_count(x: float, y: float, count: int) -> list[Shape]:
    return [
        Oval(x, y, 7.5, 7.5, Pen(WHITE, INK, 1.2)),
        centred(x, y, str(count), Type(11, face="bold"), 12),
    ]
