"""A sector's small map. Its terrain never changes; zones and objectives follow the attack."""

from collections.abc import Collection, Iterator
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from campaign.board import Sector
from campaign.units import FORW, REAR
from scenarios.europa.model.hexes import HexGrid, hexside
from scenarios.europa.model.hexmap import City, Map, RoadsAndRails
from scenarios.sector_battle.conversion import Conversion, TerrainMix
from scenarios.zones import EAST, NORTH, SOUTH, WEST

OBJECTIVES = 3
_GRID = HexGrid()
_CLUMP = 4  # hexes of one terrain that lie together, as a rule
_NOTE = "A sketch from the sector's kind of terrain, not a survey of the real ground."


class BattleMap(NamedTuple):
    """`depth` is each hex's distance from the nearest entry edge. `objectives` run front to rear.
    The map's regions are the set-up zones: FORW, REAR and one for each entry edge."""

    map: Map
    depth: dict[str, int]
    objectives: tuple[str, ...]


def entry_zone(edge: str) -> str:
    return f"the {edge} entry zone"


def battlefield(sector: Sector, edges: Collection[str], conversion: Conversion) -> BattleMap:
    landscape, size = conversion.landscape_of(sector.terrain), conversion.battle.hexes
    chance = Random(f"{sector.label} {sector.terrain}")
    ground = _ground(sector, landscape, size, chance)
    inward = {edge: {at: _from_edge(at, edge, size) for at in ground.terrain_at} for edge in edges}
    depth = {at: min(steps[at] for steps in inward.values()) for at in ground.terrain_at}

    deepest = max(depth.values())
    gap = (deepest + 1) // 3  # no man's land, one hex wide
    rear = (gap + deepest) // 2 + 1
    objectives = _objectives(ground, depth, (gap + 1, rear - 1, rear), chance)
    regions = {
        entry_zone(edge): tuple(at for at in steps if steps[at] < gap)
        for edge, steps in inward.items()
    }
    regions[FORW] = tuple(at for at in depth if gap < depth[at] < rear)
    # The middle objective is in both zones, so that either posture can hold two of the three.
    regions[REAR] = tuple(at for at in depth if depth[at] >= rear or at == objectives[1])
    names = chance.sample(landscape.places, OBJECTIVES)
    names[1] = sector.name or names[1]
    places = tuple(City(name, at) for name, at in zip(names, objectives, strict=True))
    return BattleMap(replace(ground, regions=regions, places=places), depth, objectives)


def _from_edge(at: str, edge: str, size: int) -> int:
    row, column = _GRID.position(at)
    # Columns grow westward.
    return {NORTH: row - 1, SOUTH: size - row, EAST: column - 1, WEST: size - column}[edge]


def _ground(sector: Sector, landscape: TerrainMix, size: int, chance: Random) -> Map:
    blank = Map(sector.label, (1, size), (1, size), _NOTE)
    hexes = list(blank.terrain_at)
    terrain = _cover(hexes, landscape, _GRID.name(size // 2 + 1, size // 2 + 1), chance)
    down = [_GRID.name(row, column) for row, column in enumerate(_wander(size, chance), 1)]
    across = [_GRID.name(row, column) for column, row in enumerate(_wander(size, chance), 1)]
    roads = (tuple(_joined(down, hexes)), tuple(_joined(across, hexes)))
    wet = 100 * chance.random() < landscape.stream
    hexsides = {"river": _stream(hexes, size, chance)} if wet else {}
    return replace(blank, terrain=terrain, hexsides=hexsides, lines=RoadsAndRails(road=roads))


def _cover(
    hexes: list[str], landscape: TerrainMix, middle: str, chance: Random
) -> dict[str, tuple[str, ...]]:
    """Each terrain grows in clumps, but a town in one piece from the middle."""
    free, terrain = list(hexes), {}
    for name, percent in landscape.cover.items():
        grown: list[str] = []
        for count in range(min(len(free), round(len(hexes) * percent / 100))):
            clump = grown if name == "town" else grown[count - count % _CLUMP :]
            beside = [at for here in clump for at in _GRID.neighbours(here) if at in free]
            central = name == "town" and middle in free
            grown.append(middle if central else chance.choice(beside or free))
            free.remove(grown[-1])
        if grown:
            terrain[name] = tuple(sorted(grown))
    return terrain


def _wander(size: int, chance: Random) -> Iterator[int]:
    """A line number for each step across the map, drifting, and off the edges."""
    line = chance.randint(3, size - 2)
    for _ in range(size):
        yield line
        line = min(size - 1, max(2, line + chance.choice((-1, 0, 0, 0, 1))))


def _joined(stops: list[str], hexes: list[str]) -> Iterator[str]:
    here = stops[0]
    yield here
    for stop in stops[1:]:
        while here != stop:
            steps = (at for at in _GRID.neighbours(here) if at in hexes)
            here = min((_GRID.distance(at, stop), at) for at in steps)[1]
            yield here


def _stream(hexes: list[str], size: int, chance: Random) -> tuple[str, ...]:
    """The hexsides between one bank and the other."""
    course, way = list(_wander(size, chance)), chance.choice((1, -1))
    places = {at: _GRID.position(at)[::way] for at in hexes}
    bank = {at for at, (along, across) in places.items() if across <= course[along - 1]}
    pairs = ((at, there) for at in bank for there in _GRID.neighbours(at))
    return tuple(sorted(hexside(a, b) for a, b in pairs if b in places and b not in bank))


def _objectives(
    ground: Map, depth: dict[str, int], lines: tuple[int, int, int], chance: Random
) -> tuple[str, ...]:
    """One on each line: apart, off the map's edges, and by choice in cover or on a road."""
    roads = {at for road in ground.lines.road for at in road}
    chosen: dict[int, str] = {}

    def appeal(at: str) -> float:
        inland = all(there in depth for there in _GRID.neighbours(at))
        apart = min([3, *(_GRID.distance(at, other) for other in chosen.values())])
        town, cover = ground.terrain_at[at] == "town", ground.terrain_at[at] != "clear"
        return 9 * inland + 3 * (apart + town) + cover / 2 + (at in roads) + 2 * chance.random()

    for index in (1, 2, 0):
        line = (at for at in depth if depth[at] == lines[index] and at not in chosen.values())
        chosen[index] = max(line, key=appeal)
    return tuple(chosen[index] for index in range(OBJECTIVES))
