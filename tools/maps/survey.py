"""Reads hexes and hexsides off the landscape, before any correction."""

from statistics import fmean

import shapely

from tools.maps.grid import (
    Hex,
    Hexside,
    Point,
    centre,
    corners,
    hex_under,
    hexsides_between,
    sheet_hexes,
)
from tools.maps.hex_map import HexMap
from tools.maps.landscape import Landscape, polygons
from tools.maps.projection import Shape
from tools.maps.recipe import Recipe, RecipeError, Relief

TOUCHING = 1e-6


def survey(recipe: Recipe, landscape: Landscape) -> HexMap:
    cells = {h: shapely.Polygon(corners(h)) for h in sheet_hexes(recipe.rows, recipe.columns)}
    dry = {h: cell.intersection(landscape.dry) for h, cell in cells.items()}
    sides = hexsides_between(cells)
    return HexMap(
        terrain={
            h: _cover(h, landscape)
            if dry[h].area >= recipe.least_dry_share * cell.area
            else _water(cell, landscape)
            for h, cell in cells.items()
        },
        countries={h: _country(cell, landscape) for h, cell in cells.items()},
        towns={name: _hex_of(name, point, cells) for name, point in landscape.towns.items()},
        river_hexsides={
            name: {side for side in sides if _divides(course, side)}
            for name, course in landscape.rivers.items()
        },
        hexsides={
            side: _water(_link(side).buffer(0.25), landscape)
            for side in sides
            if not _joined(*(dry[h] for h in side.split("/")))
        },
    )


def _cover(hex_: Hex, landscape: Landscape) -> str:
    """The last area listed wins."""
    middle = shapely.Point(centre(hex_))
    heights = landscape.heights.get(hex_, [0.0])
    for cover, area in reversed(landscape.cover):
        if area.contains(middle) and (cover.relief is None or _rises(heights, cover.relief)):
            return cover.terrain
    return "clear"


def _rises(heights: list[float], relief: Relief) -> bool:
    return fmean(heights) >= relief.mean or max(heights) - min(heights) >= relief.range


def _water(area: Shape, landscape: Landscape) -> str:
    fresh = area.intersection(landscape.lakes).area
    return "lake" if 2 * fresh > area.difference(landscape.dry).area else "sea"


def _country(cell: Shape, landscape: Landscape) -> str:
    """The country with most of the hex; for an islet that no country's shape has, the nearest."""
    shapes = landscape.countries
    return max(shapes, key=lambda n: (cell.intersection(shapes[n]).area, -cell.distance(shapes[n])))


def _hex_of(town: str, point: Point, cells: dict[Hex, Shape]) -> Hex:
    hex_ = hex_under(point)
    if hex_ is None or hex_ not in cells:
        raise RecipeError(f"{town} is off the sheet")
    return hex_


def _link(side: Hexside) -> Shape:
    return shapely.LineString([centre(h) for h in side.split("/")])


def _divides(river: Shape, side: Hexside) -> bool:
    crossings = river.intersection(_link(side))
    return not crossings.is_empty and len(shapely.get_parts(crossings)) % 2 == 1


def _joined(one: Shape, other: Shape) -> bool:
    """Only the largest piece of each hex counts, or an islet would bridge a fjord."""
    if not (polygons(one) and polygons(other)):
        return False
    first, second = (max(polygons(dry), key=lambda piece: piece.area) for dry in (one, other))
    return bool(first.distance(second) < TOUCHING)
