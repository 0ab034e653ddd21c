"""A sector's battlefield as a map of the Europa core, at 500 m a hex (K15.1).

The core's hexes stand in rows and the battlefield's in columns, so one is laid over the other.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import ceil, dist, sqrt
from typing import NamedTuple

from msgspec.structs import replace

from campaign.units import FORW, REAR
from scenarios.battlefield import field as f
from scenarios.battlefield.grid import Hex, Point, centre, hex_at, neighbours, square
from scenarios.battlefield.setup import FieldSetup
from scenarios.europa.model.hexes import HexGrid, hexside
from scenarios.europa.model.hexmap import City, Map, RoadsAndRails
from scenarios.sector_battle.battlefield import entry_zone
from scenarios.sector_battle.full.tables import tables
from scenarios.zones import Area

OUT_OF_PLAY = "out_of_play"
_NO_GROUND = (f.RIVER, f.LAKE, OUT_OF_PLAY)
# A hex takes the first of these that covers at least so much of it.
_COVERS = (
    *((f.OUT_OF_PLAY, 0.6), (f.LAKE, 0.6), (f.RIVER, 0.6), (f.TOWN, 0.3), (f.VILLAGE, 0.2)),
    *((f.WOODS, 0.5), (f.MARSH, 0.5), (f.ROUGH, 0.5)),
)


class BattleMap(NamedTuple):
    """`fieldworks` gives each one's kind, hex and side of the campaign."""

    map: Map
    objectives: tuple[str, ...]
    forts: tuple[str, ...]
    fieldworks: tuple[tuple[str, str, str], ...]


class Overlay:
    """The core's hexes over a battlefield of some size. Points are in the battlefield's hexes."""

    def __init__(self, size: int, columns: int) -> None:
        self.grid, self.columns, self.rows = HexGrid(), columns, round(columns * 2 / sqrt(3))
        self._across, self._down = size / columns, size / self.rows
        self.points = {
            self.grid.name(row, column): (
                (self._east(row) - column) * self._across,
                (row - 0.5) * self._down,
            )
            for row in range(1, self.rows + 1)
            for column in range(1, columns + 1)
        }
        self.middles = {
            at: (min(size, max(1, hex_at(point)[0])), min(size, max(1, hex_at(point)[1])))
            for at, point in self.points.items()
        }
        self.beneath = {at: {middle: None} for at, middle in self.middles.items()}
        for fine in square(1, size):
            self.beneath[self.over(centre(fine))][fine] = None

    def over(self, point: Point) -> str:
        row = min(self.rows, max(1, int(point[1] / self._down) + 1))
        column = round(self._east(row) - point[0] / self._across)
        return self.grid.name(row, min(self.columns, max(1, column)))

    def along(self, start: Point, end: Point) -> list[str]:
        steps = ceil(3 * dist(start, end) / self._down)
        (x, y), (far_x, far_y) = start, end
        shares = (step / steps for step in range(steps + 1))
        return [
            *dict.fromkeys(self.over((x + (far_x - x) * s, y + (far_y - y) * s)) for s in shares)
        ]

    def _east(self, row: int) -> float:
        """The core counts its columns from the east."""
        return self.columns + (0.75 if row % 2 else 0.25)


def battle_map(setup: FieldSetup) -> BattleMap:
    field = setup.field
    overlay, ground = _ground(replace(field, objectives=(), fieldworks=()), tables().hexes)
    terrain, named = ground.terrain_at, {}
    for site in setup.sites:
        free = (at for at in terrain if at not in named and terrain[at] not in _NO_GROUND[1:])
        if at := min(free, key=lambda at: dist(overlay.points[at], centre(site.at)), default=""):
            named[at] = site.name
    others = [place for place in ground.places if place.name not in named.values()]
    objectives = [City(name, at, "dot") for at, name in named.items()]
    hexmap = replace(
        ground,
        name=setup.sector.label,
        regions=ground.regions | _zones(setup, overlay, ground, tuple(named)),
        places=(*objectives, *others),
    )
    forts = (overlay.over(centre(at)) for at in field.where[f.FORTIFICATION] if field.holds(at))
    works = ((work.kind, overlay.over(centre(work.at)), work.side) for work in field.fieldworks)
    return BattleMap(hexmap, tuple(named), (*dict.fromkeys(forts),), (*dict.fromkeys(works),))


@lru_cache(maxsize=64)
def _ground(field: f.Field, columns: int) -> tuple[Overlay, Map]:
    overlay = _overlay(field.size, columns)
    terrain: dict[str, list[str]] = {}
    levels: dict[str, list[str]] = {}
    for at, beneath in overlay.beneath.items():
        counts = Counter(field.words(fine)[0] for fine in beneath)
        covers = (cover for cover, share in _COVERS if counts[cover] >= share * len(beneath))
        if cover := next(covers, ""):
            terrain.setdefault(cover.replace(" ", "_"), []).append(at)
        if level := round(sum(map(field.level, beneath)) / len(beneath)):
            levels.setdefault(f.LEVELS[level - 1], []).append(at)
    wet = {at for name in _NO_GROUND for at in terrain.get(name, ())}
    rivers = _crossed(overlay, _links(field.where[f.RIVER]), wet)
    streams = _crossed(overlay, _links(field.where[f.STREAM]), wet) - rivers
    closed = wet.difference(terrain.get(f.RIVER, ()))
    places = (City(place.name, overlay.over(centre(place.at))) for place in field.places)
    return overlay, Map(
        name=field.sector,
        rows=(1, overlay.rows),
        columns=(1, overlay.columns),
        note=f"A hex is 500 m across. {f.INVENTED}",
        terrain={name: tuple(hexes) for name, hexes in terrain.items()},
        hexsides={f.STREAM: tuple(sorted(streams)), f.RIVER: tuple(sorted(rivers))},
        lines=RoadsAndRails(road=_roads(overlay, field, closed)),
        regions={name: tuple(hexes) for name, hexes in levels.items()},
        places=tuple(places),
    )


_overlay = lru_cache(maxsize=4)(Overlay)


def _links(hexes: Sequence[Hex]) -> Iterator[tuple[Point, Point]]:
    """The lines between the middles of those that touch."""
    among = set(hexes)
    for at in hexes:
        yield from ((centre(at), centre(on)) for on in neighbours(at)[:3] if on in among)


def _roads(overlay: Overlay, field: f.Field, closed: set[str]) -> tuple[tuple[str, str], ...]:
    """Less the third side of every triangle."""
    joined: dict[str, set[str]] = {at: set() for at in overlay.points}
    for link in _links([*field.where[f.ROAD], *field.where[f.TRACK]]):
        for here, there in pairwise(overlay.along(*link)):
            touch = overlay.grid.distance(here, there) == 1 and closed.isdisjoint((here, there))
            if touch and joined[here].isdisjoint(joined[there]):
                joined[here].add(there)
                joined[there].add(here)
    return tuple(sorted((at, on) for at, others in joined.items() for on in others if at < on))


def _crossed(overlay: Overlay, links: Iterable[tuple[Point, Point]], wet: set[str]) -> set[str]:
    """The hexsides at which a step over dry land would cross a watercourse."""
    points, found = overlay.points, set()
    for start, end in links:
        for here in set(overlay.along(start, end)) - wet:
            ring = [at for at in overlay.grid.neighbours(here) if at in points and at not in wet]
            steps = [(here, at) for at in ring]
            steps += ((a, b) for a in ring for b in overlay.grid.neighbours(a) if b in ring)
            found |= {hexside(a, b) for a, b in steps if _meet(start, end, points[a], points[b])}
    return found


def _meet(a: Point, b: Point, c: Point, d: Point) -> bool:
    def left_of(start: Point, end: Point, point: Point) -> bool:
        east, south = end[0] - start[0], end[1] - start[1]
        return east * (point[1] - start[1]) > south * (point[0] - start[0])

    return left_of(a, b, c) != left_of(a, b, d) and left_of(c, d, a) != left_of(c, d, b)


def _zones(
    setup: FieldSetup, overlay: Overlay, ground: Map, objectives: tuple[str, ...]
) -> dict[str, tuple[str, ...]]:
    """Those of K7.5. An objective is in the zone of the place that it stands for."""
    middles = {
        at: middle
        for at, middle in overlay.middles.items()
        if ground.terrain_at[at] not in _NO_GROUND
    }
    middles |= {at: site.at for at, site in zip(objectives, setup.sites, strict=False)}

    def inside(*areas: Area) -> tuple[str, ...]:
        return tuple(
            at
            for at, (column, row) in middles.items()
            if any(a.west <= column <= a.east and a.north <= row <= a.south for a in areas)
        )

    zones = setup.zones
    entries = {entry_zone(edge): inside(area) for edge, area in zones.entries.items()}
    return {FORW: inside(*zones.forward), REAR: inside(zones.rear), **entries}
