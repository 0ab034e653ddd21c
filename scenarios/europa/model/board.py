"""The map, arranged for searching.

Each hex has a number, chosen so that a step in one direction always adds the same amount. A set
of hexes is then one integer with a bit for each, and a whole front advances in six shifts.
"""

from collections.abc import Callable, Hashable, Iterable
from itertools import compress, pairwise
from typing import Any, TypeVar

from scenarios.europa.model.basics import SIDES, Side
from scenarios.europa.model.charts import Charts
from scenarios.europa.model.hexes import DIRECTIONS, hexside
from scenarios.europa.model.hexmap import Map
from scenarios.europa.model.terms import Terms

T = TypeVar("T")

# For each direction: how far it shifts a bit, and the hexes that may be left that way.
Links = tuple[tuple[int, int], ...]

_MOST_TABLES = 400
_BITS = bytes.maketrans(b"01", b"\0\1")


class HexBoard:
    def __init__(self, hexmap: Map, charts: Charts, terms: Terms) -> None:
        self._stride = hexmap.columns[1] - hexmap.columns[0] + 2
        self._tables: dict[Hashable, Any] = {}
        self._neighbours, slanted = hexmap.grid.neighbours, hexmap.grid.slanted
        raw = {at: slanted(at)[0] * self._stride + slanted(at)[1] for at in hexmap.terrain_at}
        lowest = min(raw.values())
        self.number = {at: number - lowest for at, number in raw.items()}
        self.names = [""] * (max(self.number.values()) + 1)
        for at, number in self.number.items():
            self.names[number] = at
        self.land = frozenset(
            at for at, name in hexmap.terrain_at.items() if charts.terrain[name].mp
        )
        self.crossings = {
            _tidy(edge): name for name, edges in hexmap.hexsides.items() for edge in edges
        }
        ferries = {edge for edge, name in self.crossings.items() if charts.hexsides[name].ferry}
        self.rails = _joins(hexmap.lines.rail) | ferries
        self.roads = (_joins(hexmap.lines.road) | self.rails) - ferries
        self.road_hexes = frozenset(at for e in self.roads | self.rails for at in e.split("/"))
        self.arctic = hexmap.areas.get("arctic", frozenset())
        self.zone_at = {
            at: zone for zone, areas in terms.zones.items() for at in hexmap.hexes_of(areas)
        }
        self.barred: dict[Side, dict[str, str]] = {side: {} for side in SIDES}
        """For each side, the rule that closes a hex or a hexside to it."""
        for barrier in terms.barriers:
            edges = (
                e for name in barrier.hexsides for e in hexmap.named_hexsides.get(name, [name])
            )
            closed = [*hexmap.hexes_of(barrier.hexes), *map(_tidy, edges)]
            for side in barrier.sides:
                self.barred[side] |= dict.fromkeys(closed, barrier.rule)

    def around(self, at: str) -> list[str]:
        return [there for there in self._neighbours(at) if there in self.number]

    def barring_rule(self, side: Side, here: str, there: str) -> str:
        barred = self.barred[side]
        return barred.get(there) or barred.get(hexside(here, there), "")

    def table(self, key: Hashable, build: Callable[[], T]) -> T:
        """A table that depends only on the scenario and its key, built once."""
        table: T | None = self._tables.get(key)
        if table is None:
            if len(self._tables) >= _MOST_TABLES:
                self._tables.clear()
            table = self._tables[key] = build()
        return table

    def mask(self, hexes: Iterable[str]) -> int:
        return self._mask(map(self.number.__getitem__, hexes))

    def bit(self, at: str) -> int:
        """The mask of one hex."""
        return 1 << self.number[at]

    def holds(self, mask: int, at: str) -> bool:
        return bool(mask >> self.number[at] & 1)

    def hexes(self, mask: int) -> frozenset[str]:
        return frozenset(compress(self.names, f"{mask:b}".encode()[::-1].translate(_BITS)))

    def links(self, steps: Iterable[tuple[str, str]]) -> Links:
        starts: dict[int, list[int]] = {down * self._stride + left: [] for down, left in DIRECTIONS}
        for here, there in steps:
            starts[self.number[there] - self.number[here]].append(self.number[here])
        return tuple((shift, self._mask(numbers)) for shift, numbers in starts.items())

    def _mask(self, numbers: Iterable[int]) -> int:
        digits = bytearray(b"0") * len(self.names)
        for number in numbers:
            digits[~number] = ord("1")
        return int(digits, 2)


def spread(front: int, links: Links) -> int:
    """The hexes one step on from these."""
    reached = 0
    for shift, starts in links:
        reached |= (front & starts) << shift if shift > 0 else (front & starts) >> -shift
    return reached


def flood(start: int, links: Links, within: int) -> int:
    """All the hexes that are joined to these."""
    reached = front = start & within
    while front:
        front = spread(front, links) & within & ~reached
        reached |= front
    return reached


def _joins(chains: Iterable[tuple[str, ...]]) -> frozenset[str]:
    return frozenset(hexside(*pair) for chain in chains for pair in pairwise(chain))


def _tidy(edge: str) -> str:
    return hexside(*edge.split("/"))
