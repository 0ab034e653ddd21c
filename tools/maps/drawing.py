"""Simplified outlines to draw under the hexes. They have no effect on play."""

from collections.abc import Iterable

import shapely

from tools.maps.grid import Hex, Point, corners
from tools.maps.hex_map import Drawing
from tools.maps.landscape import Landscape, polygons
from tools.maps.projection import Shape
from tools.maps.recipe import Recipe

OVERLAP = 1e-6  # closes the cracks that rounding leaves between hexes


def draw(recipe: Recipe, landscape: Landscape, hexes: Iterable[Hex]) -> Drawing:
    cells = [
        shapely.Polygon(corners(h)).envelope.buffer(OVERLAP, join_style="mitre") for h in hexes
    ]
    paper = shapely.union_all(cells)
    if not recipe.sheets:
        paper = paper.envelope

    def points(line: Shape) -> list[Point]:
        return [(round(x, 2), round(y, 2)) for x, y in line.simplify(recipe.tolerance).coords]

    def outlines(shape: Shape) -> list[list[Point]]:
        pieces = sorted(polygons(shape.intersection(paper)), key=lambda piece: -piece.area)
        return [points(p.exterior)[:-1] for p in pieces if p.area >= recipe.smallest_area]

    return Drawing(
        land=outlines(landscape.dry.union(landscape.lakes)),
        lakes=outlines(landscape.lakes),
        rivers=[
            (name, points(reach))
            for name, course in landscape.rivers.items()
            for reach in shapely.get_parts(course.intersection(paper))
            if reach.length > recipe.tolerance
        ],
    )
