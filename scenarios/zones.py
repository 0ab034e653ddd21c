"""Where each side sets up on a battle's square map (K7.5).

The defender's rear is the ground farthest from the entry edges: the far edge, the far corner, or
the middle when attacks come from opposite sides. The zones are rectangles nested around it.
"""

from collections.abc import Collection

from msgspec import Struct

WEST, NORTH, EAST, SOUTH = EDGES = ("west", "north", "east", "south")
_NARROWEST = 6  # hexes of ground that hold the zones of an attack from both sides
_OPPOSITE = {WEST: EAST, EAST: WEST, NORTH: SOUTH, SOUTH: NORTH}


class Area(Struct, frozen=True):
    """A rectangle of hexes, its bounds included. Column 1 is the west edge, and row 1 the north."""

    west: int
    north: int
    east: int
    south: int

    @property
    def columns(self) -> range:
        return range(self.west, self.east + 1)

    @property
    def rows(self) -> range:
        return range(self.north, self.south + 1)

    def __str__(self) -> str:
        return f"{_numbered('column', self.columns)}, {_numbered('row', self.rows)}"


class Zones(Struct, frozen=True):
    """`entries` gives the attacker's strip along each entry edge. Two of those share the corner
    where they meet; nothing else overlaps, and together the zones cover the map."""

    hexes: int
    entries: dict[str, Area]
    no_mans_land: tuple[Area, ...]
    forward: tuple[Area, ...]
    rear: Area


def lay_out(
    hexes: int, no_mans_land: int, edges: Collection[str], ground: Area | None = None
) -> Zones:
    """`ground` is the part of the map that has room to fight in, if it is not all of it."""
    ground = ground or Area(1, 1, hexes, hexes)
    margins = (ground.west - 1, ground.north - 1, hexes - ground.east, hexes - ground.south)
    depths = {}
    for edge, margin in zip(EDGES, margins, strict=True):
        if edge in edges:
            across = len(ground.columns if edge in (WEST, EAST) else ground.rows)
            if across < _NARROWEST:
                across, margin = hexes, 0
            reach = across // 2 if _OPPOSITE[edge] in edges else across
            depths[edge] = [margin + depth for depth in _depths(reach, no_mans_land)]
    beyond_attacker, defended, rear = (
        _inset(hexes, {edge: lines[index] for edge, lines in depths.items()}) for index in range(3)
    )
    entries = {
        edge: _inset(hexes, {_OPPOSITE[edge]: hexes - lines[0]}) for edge, lines in depths.items()
    }
    return Zones(
        hexes, entries, _between(beyond_attacker, defended), _between(defended, rear), rear
    )


def _depths(reach: int, no_mans_land: int) -> tuple[int, int, int]:
    """How far from an edge the attacker's zone, no man's land and FORW each end.

    `reach` is the way from the edge to the defender's rear. No man's land narrows if it must, to
    leave the attacker one hex and the defender two.
    """
    gap = max(0, min(no_mans_land, reach - 3))
    attacker = (reach - gap) // 2
    defender = reach - gap - attacker
    return attacker, attacker + gap, attacker + gap + defender // 2


def _inset(hexes: int, by: dict[str, int]) -> Area:
    west, north, east, south = (by.get(edge, 0) for edge in EDGES)
    return Area(1 + west, 1 + north, hexes - east, hexes - south)


def _between(outer: Area, inner: Area) -> tuple[Area, ...]:
    strips = (
        Area(outer.west, outer.north, inner.west - 1, outer.south),
        Area(inner.west, outer.north, inner.east, inner.north - 1),
        Area(inner.east + 1, outer.north, outer.east, outer.south),
        Area(inner.west, inner.south + 1, inner.east, outer.south),
    )
    return tuple(strip for strip in strips if strip.columns and strip.rows)


def _numbered(noun: str, span: range) -> str:
    return f"{noun} {span[0]}" if len(span) == 1 else f"{noun}s {span[0]}–{span[-1]}"
