"""Regions that are drawn as an outline through hexes: weather zones, sea zones, map edges."""

from collections.abc import Callable, Sequence

from tools.maps.grid import Hex, Point, centre
from tools.maps.hex_map import HexMap
from tools.maps.recipe import RecipeError, Zone

ON_THE_LINE = 0.3  # takes in both kinds of row where an outline runs down a column


def zone_hexes(hex_map: HexMap, zones: Sequence[Zone]) -> dict[str, list[Hex]]:
    tests: dict[str, Callable[[Hex], bool]] = {
        "all": lambda _: True,
        "land": hex_map.is_land,
        "sea": lambda h: hex_map.terrain[h] == "sea",
        "coast": lambda h: h in hex_map.coast,
        "sea and coast": lambda h: hex_map.terrain[h] == "sea" or h in hex_map.coast,
    }
    found: dict[str, list[Hex]] = {}
    for zone in zones:
        if unknown := [name for name in zone.outside if name not in found]:
            raise RecipeError(f"{zone.name} lies outside {unknown[0]}, which must come before it")
        taken = {h for name in zone.outside for h in found[name]}
        outline = [centre(h) for h in zone.outline]
        found[zone.name] = [
            h
            for h in filter(tests[zone.only], hex_map.terrain)
            if h not in taken
            and zone.country in (None, hex_map.countries.get(h))
            and (not outline or _encloses(outline, centre(h)))
        ]
    return found


def _encloses(outline: list[Point], point: Point) -> bool:
    x, y = point
    inside = False
    for start, end in zip(outline, [*outline[1:], outline[0]], strict=True):
        if _distance(point, start, end) <= ON_THE_LINE:
            return True
        if (start[1] > y) != (end[1] > y):
            inside ^= x < start[0] + (y - start[1]) * (end[0] - start[0]) / (end[1] - start[1])
    return inside


def _distance(point: Point, start: Point, end: Point) -> float:
    at, first, last = (complex(*each) for each in (point, start, end))
    along = min(1.0, max(0.0, ((at - first) / (last - first)).real)) if first != last else 0.0
    return abs(at - first - along * (last - first))
