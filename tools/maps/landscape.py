"""The country in hex units, put back as it was in the scenario's year."""

from dataclasses import dataclass

import shapely

from tools.maps.geodata import Geodata
from tools.maps.grid import Hex, Point, hex_under
from tools.maps.projection import Projection, Shape, mended
from tools.maps.recipe import Cover, Recipe, River

DIKE_HALF_WIDTH = 0.025  # far wider than life, so that a dike survives simplifying
NOTHING = shapely.Polygon()


@dataclass(frozen=True)
class Landscape:
    dry: Shape
    lakes: Shape
    ice: Shape
    countries: dict[str, Shape]
    rivers: dict[str, Shape]
    cover: list[tuple[Cover, Shape]]
    heights: dict[Hex, list[float]]
    towns: dict[str, Point]


def lay_out(recipe: Recipe, geodata: Geodata) -> Landscape:
    projection = Projection(recipe.fit)
    dry = projection.shape(geodata.land()).difference(projection.shape(geodata.lakes()))
    for area in recipe.flooded:
        dry = dry.difference(projection.polygon(area.outline))
    for area in recipe.drained:
        dry = dry.union(projection.polygon(area.outline))
    for dike in recipe.dikes:
        dry = dry.union(projection.line(dike.path).buffer(DIKE_HALF_WIDTH))
    # Any water that land surrounds is a lake, which is how a dike makes one.
    holes = [shapely.Polygon(ring) for piece in polygons(dry) for ring in piece.interiors]
    hilly = any(cover.relief or cover.below for cover in recipe.cover)
    return Landscape(
        dry=dry,
        lakes=mended(shapely.multipolygons(holes)),
        ice=projection.shape(geodata.ice()) if any(c.ice for c in recipe.cover) else NOTHING,
        countries=_countries(recipe, geodata, projection),
        rivers={river.name: _course(river, geodata, projection) for river in recipe.rivers},
        cover=[(area, projection.polygon(area.outline)) for area in recipe.cover],
        heights=_heights(geodata, projection) if hilly else {},
        towns={town.name: projection.point(geodata.town(town)) for town in recipe.towns},
    )


def polygons(shape: Shape) -> list[Shape]:
    parts = shapely.get_parts(shape)
    return [part for part in parts if part.geom_type == "Polygon" and not part.is_empty]


def _countries(recipe: Recipe, geodata: Geodata, projection: Projection) -> dict[str, Shape]:
    countries = {
        name: projection.shape(shapely.union_all([geodata.country(c) for c in codes.split()]))
        for name, codes in recipe.countries.items()
    }
    for territory in recipe.territories:
        area = projection.polygon(territory.outline)
        countries = {
            name: shape.union(area) if name == territory.country else shape.difference(area)
            for name, shape in countries.items()
        }
    return countries


def _heights(geodata: Geodata, projection: Projection) -> dict[Hex, list[float]]:
    heights: dict[Hex, list[float]] = {}
    positions, metres = zip(*geodata.heights(), strict=True)
    for point, height in zip(projection.points(positions).tolist(), metres, strict=True):
        if hex_ := hex_under(point):
            heights.setdefault(hex_, []).append(height)
    return heights


def _course(river: River, geodata: Geodata, projection: Projection) -> Shape:
    reaches = [projection.shape(geodata.river(part)) for part in river.parts]
    if river.path:
        reaches.append(projection.line(river.path))
    return shapely.line_merge(shapely.union_all(reaches))
