"""Regions that are drawn as an outline through hexes: weather zones, sea zones, map edges."""

from collections.abc import Callable, Sequence

import shapely

from tools.maps.grid import Hex, centre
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
        # Two hexes make a line, and the repeats give it the four corners that shapely asks for.
        outline = shapely.Polygon([centre(h) for h in (*zone.outline, *zone.outline[:1] * 2)])
        found[zone.name] = [
            h
            for h in filter(tests[zone.only], hex_map.terrain)
            if h not in taken
            and zone.country in (None, hex_map.countries.get(h))
            and (outline.is_empty or outline.distance(shapely.Point(centre(h))) <= ON_THE_LINE)
        ]
    return found
