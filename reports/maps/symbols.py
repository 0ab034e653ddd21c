"""The map's small signs, each drawn about a point. The legend draws the same ones."""

from reports.drawing.palette import GOLD, INK, WHITE, SideColours
from reports.drawing.shapes import Box, Lines, Oval, Pen, Shape, Type, centred, polygon, star

RIVER = Pen(stroke="#78add2", width=5)
ROAD = Pen(stroke="#b99f72", width=1.8)
FRONT = Pen(stroke=INK, width=4.5)
CLOSED_EDGE = (Pen(stroke=INK, width=8), Pen(stroke=WHITE, width=4.5, dash=(3, 9)))

SHATTERED, OUT_OF_SUPPLY, DORMANT = "×", "Ø", "z"
HEADINGS = {"west": "←", "north": "↑", "east": "→", "south": "↓"}


def sector_tag(x: float, y: float, text: str, livery: SideColours) -> list[Shape]:
    """A sector's id, in the livery of its owner."""
    return [
        Box(x - 12, y - 7.5, 24, 15, Pen(livery.fill, livery.colour, 0.9)),
        centred(x, y, text, Type(12, livery.lettering, "bold"), 22),
    ]


def objective(x: float, y: float, points: int) -> list[Shape]:
    return [
        Oval(x, y, 8.5, 8.5, Pen(GOLD, INK, 0.8)),
        centred(x, y, str(points), Type(10.5, face="bold"), 15),
    ]


def supply_source(x: float, y: float, livery: SideColours) -> list[Shape]:
    pen = Pen(livery.fill, livery.colour, 1.1)
    return [
        polygon(
            pen, (x - 8.5, y - 7.5), (x + 8.5, y - 7.5), (x + 6, y + 3), (x, y + 9), (x - 6, y + 3)
        ),
        centred(x, y - 1, "S", Type(10, livery.lettering, "bold")),
    ]


def sudden_death(x: float, y: float, livery: SideColours) -> list[Shape]:
    return [star(x, y + 0.5, 10, 4.2, 5, Pen(livery.fill, livery.colour, 1.2))]


def battle(x: float, y: float, night: bool) -> list[Shape]:
    """Crossed swords on a burst, which is dark for a battle by night."""
    burst, blades = (INK, WHITE) if night else (GOLD, INK)
    swords = [
        stroke
        for lean in (-1, 1)
        for stroke in (
            ((x - 5 * lean, y + 5), (x + 5 * lean, y - 5)),
            ((x - 5 * lean, y + 1), (x - lean, y + 5)),
        )
    ]
    return [
        star(x, y, 12.5, 9, 10, Pen(burst, INK, 0.9)),
        Lines(swords, Pen(stroke=blades, width=1.4)),
    ]


def collision(x: float, y: float) -> list[Shape]:
    return [
        polygon(Pen(GOLD, INK, 1.1), (x, y - 9), (x + 9, y), (x, y + 9), (x - 9, y)),
        centred(x, y, "!", Type(12, face="bold")),
    ]


def counter_mark(x: float, y: float, mark: str) -> list[Shape]:
    return [Oval(x, y, 5.5, 5.5, Pen(WHITE, INK, 1)), centred(x, y, mark, Type(10, face="bold"))]
