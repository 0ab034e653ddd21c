"""A sector's battlefield as the campaign's map gives it (K14.2).

All that is invented is a function of position on that map, which is why neighbours join up.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from math import dist
from statistics import NormalDist

from campaign.board import LEFT, SECTOR_KM, Board, Feature, Place, Sector
from campaign.definition import Setting
from scenarios.battlefield import field as f
from scenarios.battlefield.grid import (
    Hex,
    Point,
    centre,
    hex_at,
    neighbours,
    patches,
    square,
    trace,
)
from scenarios.battlefield.landscape import Landscape, landscape_of, noise
from scenarios.battlefield.sketch import offset, sector_at, sketch

_TOWN_POPULATION = 6000
_VALLEY = (0.25, 0.5, 0.75)  # what is left of the relief at a watercourse, and each hex from it
_BLEND = 0.16  # of a sector: how far its terrain fades into the next one's
_SPREAD = NormalDist(0.5, 0.165)  # of two layers of noise, mixed two to one

Leg = tuple[Point, Point]


def generate(setting: Setting, sector: str) -> f.Field:
    board, size = setting.board, setting.rules.battle.hexes
    window = _Window(board.sectors[sector], size)
    drawn = sketch(board, window.sector)
    rivers = {river: window.river(river) for river in board.features if river.kind == f.RIVER}
    water = set().union(*rivers.values())
    closed = {at for river, bed in rivers.items() for at in window.closed_bank(river, bed)}
    roads = window.along(line.path for line in board.features if line.kind == f.ROAD) - closed
    tracks = window.along(drawn.tracks) - water - closed - roads
    streams = window.along(drawn.streams) - water - closed

    words = dict(_country(board, window, water | streams))
    built = {at: cover for place in reversed(drawn.places) for at, cover in window.built(place)}
    laid = built | dict.fromkeys(closed, f.OUT_OF_PLAY) | dict.fromkeys(water, f.RIVER)
    for at in words.keys() & laid.keys():
        words[at] = [laid[at], *(words[at][1:] if at not in water and at not in closed else ())]
    for mark, hexes in ((f.STREAM, streams), (f.TRACK, tracks), (f.ROAD, roads)):
        for at in words.keys() & hexes:
            words[at].append(mark)

    span, in_order = range(size + 2), cache(f.in_order)
    ground = tuple(tuple(in_order(tuple(words[column, row])) for column in span) for row in span)
    named = (p for p in drawn.places if p.name and p.square == window.square)
    sites = (f.Site(place.name, *window.nearest(place.at)) for place in named)
    return f.Field(sector, ground, tuple(sites))


class _Window:
    """A sector's hexes and their ring, placed on the campaign's map."""

    def __init__(self, sector: Sector, size: int) -> None:
        self.sector, self.size = sector, size
        self.square = sector.column, sector.row
        self._km = SECTOR_KM / size
        self._middle = SECTOR_KM * (sector.column + 0.5), SECTOR_KM * (sector.row + 0.5)
        self._reach = 0.71 * SECTOR_KM + (2 + len(_VALLEY)) * self._km
        self.hexes = square(0, size + 1)
        self.points = [self.point(at) for at in self.hexes]

    def point(self, at: Hex) -> Point:
        x, y = centre(at)
        column, row = self.square
        return (x + column * self.size) * self._km, (y + row * self.size) * self._km

    def nearest(self, point: Point) -> Hex:
        column, row = hex_at(self._local(point))
        return min(self.size, max(1, column)), min(self.size, max(1, row))

    def along(self, courses: Iterable[Sequence[Point]]) -> set[Hex]:
        hexes: set[Hex] = set()
        for course in courses:
            for stretch in self._stretches(course):
                hexes.update(trace(map(self._local, stretch)))
        return hexes

    def river(self, river: Feature) -> set[Hex]:
        bed, half = self.along([river.path]), river.width / 2000
        if half > self._km / 2 and (legs := self._legs(river.path, half)):
            shore = bed
            while shore:
                beside = {there for at in shore for there in neighbours(at)} - bed
                shore = {
                    at
                    for at in beside
                    if dist(point := self.point(at), self._middle) < self._reach
                    and any(offset(point, *leg)[0] <= half for leg in legs)
                }
                bed |= shore
        return bed

    def closed_bank(self, river: Feature, bed: set[Hex]) -> Iterator[Hex]:
        """The land that the river cuts off on that side. A river that ends here cuts off none."""
        if not (river.closed_bank and bed):
            return
        legs, left = self._legs(river.path, river.width / 2000), river.closed_bank == LEFT
        shore = {there for at in bed for there in neighbours(at)}
        for patch in patches([at for at in self.hexes if at not in bed]):
            points = [self.point(at) for at in patch if at in shore]
            votes = [min(offset(point, *leg) for leg in legs)[1] == left for point in points]
            # A sector in play keeps some ground, even if it lies wholly on that bank.
            if sum(votes) > 0.8 * len(votes) and len(patch) < 0.85 * len(self.hexes):
                yield from patch

    def built(self, place: Place) -> Iterator[tuple[Hex, str]]:
        radius = min(2.4, 0.034 * place.population**0.35)
        if dist(place.at, self._middle) > self._reach + 1.5 * radius:
            return
        cover = f.TOWN if place.population >= _TOWN_POPULATION else f.VILLAGE
        own = place.square == self.square
        column, row = heart = hex_at(self._local(place.at))
        yield self.nearest(place.at) if own else heart, cover
        reach = int(1.5 * radius / self._km) + 1
        near = [(column + i, row + j) for i, j in square(-reach, reach)]
        points = [self.point(at) for at in near]
        for at, point, swell in zip(near, points, noise("built", 0.7, points), strict=True):
            if dist(point, place.at) < radius * (0.5 + swell):
                yield at, cover

    def _local(self, point: Point) -> Point:
        column, row = self.square
        # Rounded, so that a point on the line between two hexes is in the same one for all sectors.
        x, y = round(point[0] / self._km, 6), round(point[1] / self._km, 6)
        return x - column * self.size, y - row * self.size

    def _legs(self, course: Sequence[Point], wider: float = 0) -> list[Leg]:
        near = self._reach + wider
        return [leg for leg in pairwise(course) if offset(self._middle, *leg)[0] < near]

    def _stretches(self, course: Sequence[Point]) -> Iterator[list[Point]]:
        """The parts of a course that come near. Long legs are halved, to leave the rest out."""
        stretch: list[Point] = []
        legs = self._legs(course)[::-1]
        while legs:
            a, b = legs.pop()
            if dist(a, b) > 2 * SECTOR_KM:
                legs += self._legs([a, ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2), b])[::-1]
            elif stretch and stretch[-1] == a:
                stretch.append(b)
            else:
                yield stretch
                stretch = [a, b]
        yield stretch


def _country(board: Board, window: _Window, wet: set[Hex]) -> Iterator[tuple[Hex, list[str]]]:
    """Each hex's cover and level. Woods seek the heights, and marsh the low ground."""
    valley: dict[Hex, float] = {}
    for share in _VALLEY:
        valley = dict.fromkeys(wet, share) | valley
        wet = {there for at in wet for there in neighbours(at)}

    def layer(name: str, wavelength: float) -> list[float]:
        """Evenly spread from 0 to 1, so that a share of the ground lies above 1 less that share."""
        broad = noise(name, wavelength, window.points)
        fine = noise(f"fine {name}", wavelength / 2.7, window.points)
        return [_SPREAD.cdf((2 * a + b) / 3) for a, b in zip(broad, fine, strict=True)]

    @cache
    def blended(east: float, south: float) -> Landscape:
        return _blend(board, window.sector, east, south)

    fade = [_fade((line - 0.5) / window.size) for line in range(window.size + 2)]
    layers = layer("relief", 3.1), layer("woods", 1.7), layer("soil", 1.3)
    for at, rise, growth, soil in zip(window.hexes, *layers, strict=True):
        land = blended(fade[at[0]], fade[at[1]])
        rise *= valley.get(at, 1)
        level = min(len(f.LEVELS), int(rise * land.relief * (1 - land.marsh)))
        if soil > 1 - land.streets:
            cover = f.TOWN
        elif not level and soil < land.marsh * (1.5 - rise):
            cover = f.MARSH
        elif growth > 1 - land.woods * (0.6 + rise):
            cover = f.WOODS
        else:
            cover = f.ROUGH if growth < land.rough * (0.5 + rise) else f.CLEAR
        yield at, [cover, f.LEVELS[level - 1]] if level else [cover]


def _fade(share: float) -> float:
    """The nearer neighbour's weight at this share of the way across; negative for the first."""
    weight = max(0, 0.5 - min(share, 1 - share) / (2 * _BLEND))
    return weight if share > 0.5 else -weight


def _blend(board: Board, sector: Sector, east: float, south: float) -> Landscape:
    mix = [
        (across * down, landscape_of(there.terrain))
        for i, across in ((0, 1 - abs(east)), (1 if east > 0 else -1, abs(east)))
        for j, down in ((0, 1 - abs(south)), (1 if south > 0 else -1, abs(south)))
        if (there := sector_at(board, sector.column + i, sector.row + j))
    ]
    total = sum(weight for weight, _ in mix)
    weighted = ([weight / total * figure for figure in land] for weight, land in mix)
    return Landscape(*(round(sum(parts), 9) for parts in zip(*weighted, strict=True)))
