"""The settlements, tracks and streams in and around a sector, in km from the map's corner.

Each depends only on the sectors that it touches, so two battlefields agree about what they share.
"""

from collections.abc import Iterator
from itertools import combinations, pairwise
from math import dist
from typing import NamedTuple

from campaign.board import SECTOR_KM, Board, Place, Sector, sector_id
from scenarios.battlefield.grid import Point
from scenarios.battlefield.landscape import chance, landscape_of

Course = list[Point]

_LONGEST_TRACK_KM = 8
_FARMS_APART_KM = 2.6
_MOST_LINKED = 12  # of one sector's settlements


class Sketch(NamedTuple):
    """A farm is a place with no name."""

    places: list[Place]
    tracks: list[Course]
    streams: list[Course]


def sketch(board: Board, sector: Sector) -> Sketch:
    around = [(sector.column + i, sector.row + j) for i in (-1, 0, 1) for j in (-1, 0, 1)]
    settled = [_settlements(board, *square) for square in around]
    linked = [place.at for places in settled for place in places[:_MOST_LINKED]]
    return Sketch(
        [place for places in settled for place in places],
        list(_tracks(board, linked)),
        [stream for square in around for stream in _streams(board, *square)],
    )


def sector_at(board: Board, column: int, row: int) -> Sector | None:
    return board.sectors.get(sector_id(column, row)) if column >= 0 else None


def _spot(column: int, row: int, key: object, low: Point, span: float) -> Point:
    """Somewhere in a square within a sector, whose corner and side are shares of the sector's."""
    return (
        SECTOR_KM * (column + low[0] + span * chance(key, "east", column, row)),
        SECTOR_KM * (row + low[1] + span * chance(key, "south", column, row)),
    )


def _settlements(board: Board, column: int, row: int) -> list[Place]:
    """Largest first. A sector with no place of its own gets one, and farms fill the gaps."""
    places = sorted(board.places_in.get((column, row), ()), key=lambda place: -place.population)
    if not (sector := sector_at(board, column, row)):
        return places
    if not places:
        population = int(landscape_of(sector.terrain).population)
        places.append(Place(sector.name, _spot(column, row, "", (0.4, 0.4), 0.2), population))
    for corner in ((0.1, 0.1), (0.6, 0.1), (0.1, 0.6), (0.6, 0.6)):
        at = _spot(column, row, corner, corner, 0.3)
        if all(dist(at, place.at) > _FARMS_APART_KM for place in places):
            places.append(Place("", at, 0))
    return places


def _tracks(board: Board, stops: list[Point]) -> Iterator[Course]:
    """Between two stops, unless a third is nearer to both, a road serves or a river divides."""
    rivers, roads = (
        [leg for line in board.features if line.kind == kind for leg in pairwise(line.path)]
        for kind in ("river", "road")
    )
    for a, b in combinations(sorted(stops), 2):
        length = dist(a, b)
        if not 0 < length < _LONGEST_TRACK_KM:
            continue
        if any(dist(a, c) < length and dist(b, c) < length for c in stops):
            continue
        served = all(any(offset(end, *leg)[0] < 1.2 for leg in roads) for end in (a, b))
        if not served and not any(_cross(a, b, *leg) for leg in rivers):
            yield _winding(a, b, 0.2, 2)


def _streams(board: Board, column: int, row: int) -> Iterator[Course]:
    """From each edge that has one to where they meet."""
    meeting = _spot(column, row, "springs", (0.25, 0.25), 0.5)
    for x, y, east in ((0, 0, 0), (0, 1, 0), (0, 0, 1), (1, 0, 1)):
        x, y = column + x, row + y
        banks = (sector_at(board, x, y), sector_at(board, x - east, y - 1 + east))
        wet = min((landscape_of(bank.terrain).streams for bank in banks if bank), default=0)
        if chance("stream", x, y, east) < wet:
            along = 0.2 + 0.6 * chance("ford", x, y, east)
            edge = (x, y + along) if east else (x + along, y)
            yield _winding((SECTOR_KM * edge[0], SECTOR_KM * edge[1]), meeting, 0.42, 3)


def _winding(a: Point, b: Point, sway: float, halvings: int) -> Course:
    if not halvings:
        return [a, b]
    aside = sway * (chance(a, b) - 0.5)
    middle = (a[0] + b[0]) / 2 - aside * (b[1] - a[1]), (a[1] + b[1]) / 2 + aside * (b[0] - a[0])
    return _winding(a, middle, sway, halvings - 1)[:-1] + _winding(middle, b, sway, halvings - 1)


def offset(point: Point, a: Point, b: Point) -> tuple[float, bool]:
    """How far the point is from the leg a to b, and whether it lies to its left."""
    east, south = b[0] - a[0], b[1] - a[1]
    x, y = point[0] - a[0], point[1] - a[1]
    share = min(1, max(0, (x * east + y * south) / (east * east + south * south or 1)))
    return dist((x, y), (share * east, share * south)), x * south > y * east


def _cross(a: Point, b: Point, c: Point, d: Point) -> bool:
    return offset(a, c, d)[1] != offset(b, c, d)[1] and offset(c, a, b)[1] != offset(d, a, b)[1]
