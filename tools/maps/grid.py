"""Europa's hex numbering and its geometry. Neighbouring centres are 1 apart, and y points up."""

import math
from collections.abc import Iterable

Hex = str  # "RRCC"
Hexside = str  # "0404/0405", the lower number first
Point = tuple[float, float]

ROW_HEIGHT = math.sqrt(3) / 2
CORNER_DISTANCE = 1 / math.sqrt(3)


def hex_at(row: int, column: int) -> Hex:
    return f"{row:02}{column:02}"


def row_and_column(hex_: Hex) -> tuple[int, int]:
    return int(hex_[:2]), int(hex_[2:])


def sheet_hexes(rows: tuple[int, int], columns: tuple[int, int]) -> list[Hex]:
    return [
        hex_at(row, column)
        for row in range(rows[0], rows[1] + 1)
        for column in range(columns[0], columns[1] + 1)
    ]


def neighbours(hex_: Hex) -> list[Hex]:
    row, column = row_and_column(hex_)
    right = column - row % 2
    cells = [(row, column - 1), (row, column + 1)]
    cells += [(row + down, right + left) for down in (-1, 1) for left in (0, 1)]
    return [hex_at(*cell) for cell in cells if min(cell) >= 0]


def hexside(one: Hex, other: Hex) -> Hexside:
    return "/".join(sorted((one, other)))


def hexsides_between(hexes: Iterable[Hex]) -> list[Hexside]:
    among = set(hexes)
    return sorted({hexside(a, b) for a in among for b in neighbours(a) if b in among})


def centre(hex_: Hex) -> Point:
    row, column = row_and_column(hex_)
    return -column - (0 if row % 2 else 0.5), -row * ROW_HEIGHT


def hex_under(point: Point) -> Hex | None:
    """None beyond the rows and columns that two digits can number."""
    row, column = round(-point[1] / ROW_HEIGHT), round(-point[0])
    near = [(row + down, column + left) for down in (-1, 0, 1) for left in (-1, 0, 1)]
    if not (0 < row < 99 and 0 < column < 99):
        return None
    return min((hex_at(*cell) for cell in near), key=lambda h: math.dist(centre(h), point))


def corners(hex_: Hex) -> list[Point]:
    x, y = centre(hex_)
    angles = (step * math.pi / 3 for step in range(6))
    return [(x + CORNER_DISTANCE * math.sin(a), y + CORNER_DISTANCE * math.cos(a)) for a in angles]
