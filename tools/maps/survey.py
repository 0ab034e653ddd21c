"""Reads hexes and hexsides off the landscape, before any correction."""

from dataclasses import dataclass
from itertools import groupby
from statistics import fmean

import shapely

from tools.maps.grid import Hex, Hexside, Point, centre, corners, hex_under, hexsides_between
from tools.maps.hex_map import HexMap
from tools.maps.landscape import Landscape, polygons
from tools.maps.numbering import Numbering
from tools.maps.projection import Shape
from tools.maps.recipe import Cover, Recipe, RecipeError

TOUCHING = 1e-6
LEAST_SALT_SHARE = 0.01  # of a coastal hex


@dataclass(frozen=True)
class Plot:
    """A hex's part of the landscape."""

    cell: Shape
    dry: Shape
    fresh: Shape
    ice: Shape

    @property
    def salt(self) -> Shape:
        return self.cell.difference(self.dry).difference(self.fresh)


def survey(recipe: Recipe, landscape: Landscape) -> HexMap:
    hexes = Numbering(recipe.sheets).hexes(recipe.rows, recipe.columns)
    cells = {h: shapely.Polygon(corners(h)) for h in hexes}
    layers = [_parts(shape, cells) for shape in (landscape.dry, landscape.lakes, landscape.ice)]
    plots = {h: Plot(cell, *(layer[h] for layer in layers)) for h, cell in cells.items()}
    shares = {name: _parts(shape, cells) for name, shape in landscape.countries.items()}
    sides = hexsides_between(cells)
    links = shapely.STRtree([_link(side) for side in sides])
    hex_map = HexMap(
        terrain={
            h: _cover(h, plot, landscape)
            if plot.dry.area >= recipe.least_dry_share * plot.cell.area
            else _water(plot.cell, [plot])
            for h, plot in plots.items()
        },
        countries={h: _country(h, shares, landscape) for h in cells},
        towns={name: _hex_of(name, point, cells) for name, point in landscape.towns.items()},
        river_hexsides={
            name: {sides[i] for i in links.query(course, "intersects") if _parted(course, sides[i])}
            for name, course in landscape.rivers.items()
        },
        hexsides={},
    )
    for side in sides:
        one, other = (plots[h] for h in side.split("/"))
        if not _joined(one.dry, other.dry):
            hex_map.hexsides[side] = _water(_link(side).buffer(0.25), [one, other])
    if recipe.shipping:
        _sound(hex_map, plots)
    return hex_map


def _parts(shape: Shape, cells: dict[Hex, Shape]) -> dict[Hex, Shape]:
    """Cutting out a row at a time saves meeting the whole coast in every hex."""
    parts: dict[Hex, Shape] = {}
    for _, row in groupby(cells, key=lambda h: h[:2]):
        hexes = list(row)
        strip = shape.intersection(shapely.union_all([cells[h].envelope for h in hexes]).envelope)
        parts |= {h: cells[h].intersection(strip) for h in hexes}
    return parts


def _sound(hex_map: HexMap, plots: dict[Hex, Plot]) -> None:
    """Finds the hexes with salt water in them, and the hexsides that it crosses."""
    salt = {h: plot.salt for h, plot in plots.items()}
    hex_map.coast = {h for h in plots if salt[h].area > LEAST_SALT_SHARE * plots[h].cell.area}
    for side in hexsides_between(hex_map.coast):
        one, other = (salt[h].buffer(-TOUCHING) for h in side.split("/"))
        if one.distance(other) < 10 * TOUCHING:
            hex_map.waterways.add(side)


def _cover(hex_: Hex, plot: Plot, landscape: Landscape) -> str:
    """The last area listed wins."""
    middle = shapely.Point(centre(hex_))
    heights = landscape.heights.get(hex_, [0.0])
    for cover, area in reversed(landscape.cover):
        if area.contains(middle) and _suits(cover, heights, plot.ice.area / plot.cell.area):
            return cover.terrain
    return "clear"


def _suits(cover: Cover, heights: list[float], ice: float) -> bool:
    mean, relief = fmean(heights), cover.relief
    if relief and mean < relief.mean and max(heights) - min(heights) < relief.range:
        return False
    return (cover.below is None or mean < cover.below) and ice >= (cover.ice or 0)


def _water(area: Shape, plots: list[Plot]) -> str:
    fresh = sum(area.intersection(plot.fresh).area for plot in plots)
    wet = area.area - sum(area.intersection(plot.dry).area for plot in plots)
    return "lake" if 2 * fresh > wet else "sea"


def _country(hex_: Hex, shares: dict[str, dict[Hex, Shape]], landscape: Landscape) -> str:
    """The country with most of the hex; for an islet that no country's shape has, the nearest."""
    largest = max(shares, key=lambda name: shares[name][hex_].area)
    if shares[largest][hex_].area:
        return largest
    middle = shapely.Point(centre(hex_))
    return min(shares, key=lambda name: middle.distance(landscape.countries[name]))


def _hex_of(town: str, point: Point, cells: dict[Hex, Shape]) -> Hex:
    hex_ = hex_under(point)
    if hex_ is None or hex_ not in cells:
        raise RecipeError(f"{town} is off the sheet")
    return hex_


def _link(side: Hexside) -> Shape:
    return shapely.LineString([centre(h) for h in side.split("/")])


def _parted(river: Shape, side: Hexside) -> bool:
    return len(shapely.get_parts(river.intersection(_link(side)))) % 2 == 1


def _joined(one: Shape, other: Shape) -> bool:
    """Only the largest piece of each hex counts, or an islet would bridge a fjord."""
    if not (polygons(one) and polygons(other)):
        return False
    first, second = (max(polygons(dry), key=lambda piece: piece.area) for dry in (one, other))
    return bool(first.distance(second) < TOUCHING)
