"""Simplified outlines to draw under the hexes. They have no effect on play."""

import shapely

from tools.maps.grid import Point, corners, sheet_hexes
from tools.maps.hex_map import Drawing
from tools.maps.landscape import Landscape, polygons
from tools.maps.projection import Shape
from tools.maps.recipe import Recipe

TOLERANCE = 0.012
SMALLEST_AREA = 0.015


def draw(recipe: Recipe, landscape: Landscape) -> Drawing:
    hexes = sheet_hexes(recipe.rows, recipe.columns)
    sheet = shapely.MultiPoint([corner for h in hexes for corner in corners(h)]).envelope
    return Drawing(
        land=_outlines(landscape.dry.union(landscape.lakes).intersection(sheet)),
        lakes=_outlines(landscape.lakes.intersection(sheet)),
        rivers=[
            (name, _points(reach))
            for name, course in landscape.rivers.items()
            for reach in shapely.get_parts(course.intersection(sheet))
            if reach.length > TOLERANCE
        ],
    )


def _outlines(shape: Shape) -> list[list[Point]]:
    pieces = sorted(polygons(shape), key=lambda piece: -piece.area)
    return [_points(piece.exterior)[:-1] for piece in pieces if piece.area >= SMALLEST_AREA]


def _points(line: Shape) -> list[Point]:
    return [(round(x, 2), round(y, 2)) for x, y in line.simplify(TOLERANCE).coords]
