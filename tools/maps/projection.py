"""From latitude and longitude to hex units."""

from typing import Any, TypeAlias

import numpy
import shapely
from numpy.typing import ArrayLike, NDArray

from tools.maps.grid import Point, centre
from tools.maps.recipe import Fit, Position

Shape = Any  # a shapely geometry
Array: TypeAlias = NDArray[Any]  # one point to a row

EARTH_RADIUS_KM = 6371
ANCHOR_REACH = 3  # hexes
ANCHOR_SMOOTHING = 0.1


class Projection:
    """Azimuthal equidistant, scaled, turned and shifted, then bent towards any anchors."""

    def __init__(self, fit: Fit) -> None:
        self._fit = fit
        self._anchors = self._rigid(numpy.array([a.at for a in fit.anchors]).reshape(-1, 2))
        errors = numpy.array([centre(a.hex) for a in fit.anchors]).reshape(-1, 2) - self._anchors
        kernel = self._nearness(self._anchors) + ANCHOR_SMOOTHING * numpy.eye(len(errors))
        self._pulls: Array = numpy.linalg.solve(kernel, errors)

    def point(self, position: Position) -> Point:
        x, y = self.points([position])[0].tolist()
        return x, y

    def points(self, positions: ArrayLike) -> Array:
        rigid = self._rigid(numpy.asarray(positions, dtype=float).reshape(-1, 2))
        return numpy.asarray(rigid + self._nearness(rigid) @ self._pulls)

    def line(self, path: list[Position]) -> Shape:
        return shapely.LineString([self.point(position) for position in path])

    def polygon(self, outline: list[Position]) -> Shape:
        return shapely.Polygon([self.point(position) for position in outline])

    def shape(self, in_degrees: Shape) -> Shape:
        """Shapefiles give the longitude first."""
        projected = shapely.transform(in_degrees, lambda points: self.points(points[:, ::-1]))
        return mended(projected)

    def _nearness(self, points: Array) -> Array:
        distances = numpy.linalg.norm(points[:, None] - self._anchors[None], axis=2)
        return numpy.asarray(numpy.exp(-((distances / ANCHOR_REACH) ** 2)))

    def _rigid(self, positions: Array) -> Array:
        fit, sin, cos = self._fit, numpy.sin, numpy.cos
        origin, latitude = numpy.radians(fit.centre[0]), numpy.radians(positions[:, 0])
        longitude = numpy.radians(positions[:, 1] - fit.centre[1])
        along_meridian = cos(latitude) * cos(longitude)
        east = cos(latitude) * sin(longitude)
        north = cos(origin) * sin(latitude) - sin(origin) * along_meridian
        up = sin(origin) * sin(latitude) + cos(origin) * along_meridian
        distance = EARTH_RADIUS_KM * numpy.arctan2(numpy.hypot(east, north), up) / fit.km_per_hex
        bearing = numpy.arctan2(east, north) + numpy.radians(fit.turn)
        turned = numpy.column_stack([distance * sin(bearing), distance * cos(bearing)])
        return numpy.asarray(turned + fit.shift)


def mended(shape: Shape) -> Shape:
    """The default way of making a shape valid takes minutes on a coast like Norway's."""
    if shape.is_valid:
        return shape
    return shapely.make_valid(shape, method="structure", keep_collapsed=False)
