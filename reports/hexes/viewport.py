"""Where the hexes of a map, or of a part of it, lie in a picture."""

from collections.abc import Iterable
from math import sqrt

from reports.drawing.shapes import Point
from scenarios.europa.model.hexes import HexGrid
from scenarios.europa.model.hexmap import Outline
from scenarios.europa.model.scenario import Scenario

HEX_WIDTH = 100
MARGIN = 40

_HALF, _RADIUS = HEX_WIDTH / 2, HEX_WIDTH / sqrt(3)
_CORNERS = (
    (0, -_RADIUS),
    (_HALF, -_RADIUS / 2),
    (_HALF, _RADIUS / 2),
    (0, _RADIUS),
    (-_HALF, _RADIUS / 2),
    (-_HALF, -_RADIUS / 2),
)

Run = tuple[Point, ...]
Span = tuple[int, int]


class HexViewport:
    """Some rows and columns of a map, first and last, inside a margin."""

    def __init__(self, grid: HexGrid, rows: Span, columns: Span) -> None:
        self.grid, self.rows, self.columns = grid, rows, columns
        middles = {
            at: grid.centre(at)
            for row in range(rows[0], rows[1] + 1)
            for column in range(columns[0], columns[1] + 1)
            if (at := grid.name(row, column))
        }
        self.is_rectangle = len(middles) == (rows[1] - rows[0] + 1) * (columns[1] - columns[0] + 1)
        across, up = zip(*middles.values(), strict=True)
        self._left = min(across) * HEX_WIDTH - _HALF - MARGIN
        self._top = max(up) * HEX_WIDTH + _RADIUS + MARGIN
        self.centres = {at: self._placed(middle) for at, middle in middles.items()}
        right, bottom = self._placed((max(across), min(up)))
        self.width = round(right + _HALF + MARGIN)
        self.height = round(bottom + _RADIUS + MARGIN)

    def __contains__(self, at: str) -> bool:
        return at in self.centres

    def centre(self, at: str) -> Point:
        """The middle of any hex, on this sheet or off it."""
        return self.centres.get(at) or self._placed(self.grid.centre(at))

    def hexagons(self, hexes: Iterable[str]) -> list[Run]:
        return [hexagon(*self.centres[at]) for at in hexes if at in self]

    def hexside(self, here: str, there: str) -> Run:
        return side_between(self.centre(here), self.centre(there))

    def traced(self, outline: Outline) -> Run:
        """A line of the map's drawing, held within the margin."""
        right, bottom = self.width - MARGIN, self.height - MARGIN
        held = [
            (min(max(x, MARGIN), right), min(max(y, MARGIN), bottom))
            for x, y in map(self._placed, outline)
        ]
        # Of a stretch that is pressed against one edge, only the ends are needed.
        edges = [
            (x == MARGIN) | (x == right) << 1 | (y == MARGIN) << 2 | (y == bottom) << 3
            for x, y in held
        ]
        kept = zip(held, [0, *edges], edges, [*edges[1:], 0], strict=False)
        return tuple(
            point for point, before, own, after in kept if not own or not before == own == after
        )

    def _placed(self, point: Point) -> Point:
        x, y = point
        return round(x * HEX_WIDTH - self._left, 1), round(self._top - y * HEX_WIDTH, 1)


def whole_map(scenario: Scenario) -> HexViewport:
    return scenario.board.table(
        HexViewport, lambda: HexViewport(scenario.map.grid, scenario.map.rows, scenario.map.columns)
    )


def hexagon(x: float, y: float, scale: float = 1) -> Run:
    """The corners, clockwise from the top."""
    return tuple((x + east * scale, y + south * scale) for east, south in _CORNERS)


def between(start: Point, end: Point, share: float = 0.5) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def side_between(here: Point, there: Point) -> Run:
    """The ends of the hexside between the middles of two neighbours."""
    x, y = between(here, there)
    reach = _RADIUS / 2 / HEX_WIDTH
    east, south = (here[1] - there[1]) * reach, (there[0] - here[0]) * reach
    return (x - east, y - south), (x + east, y + south)
