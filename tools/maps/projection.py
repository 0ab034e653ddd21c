"""From latitude and longitude to hex units."""

import math
from typing import Any

import numpy
import shapely

from tools.maps.grid import Point, centre
from tools.maps.recipe import Fit, Position

Shape = Any  # a shapely geometry

EARTH_RADIUS_KM = 6371
ANCHOR_REACH = 3  # hexes
ANCHOR_SMOOTHING = 0.1


class Projection:
    """Azimuthal equidistant, scaled, turned and shifted, then bent towards any anchors."""

    def __init__(self, fit: Fit) -> None:
        self._fit = fit
        self._anchors = [self._rigid(anchor.at) for anchor in fit.anchors]
        self._pulls: list[list[float]] = []
        if fit.anchors:
            errors = numpy.array([centre(anchor.hex) for anchor in fit.anchors]) - self._anchors
            kernel = numpy.array([self._nearness(anchor) for anchor in self._anchors])
            smoothed = kernel + ANCHOR_SMOOTHING * numpy.eye(len(fit.anchors))
            self._pulls = numpy.linalg.solve(smoothed, errors).tolist()

    def point(self, position: Position) -> Point:
        x, y = self._rigid(position)
        for nearness, (pull_x, pull_y) in zip(self._nearness((x, y)), self._pulls, strict=True):
            x, y = x + nearness * pull_x, y + nearness * pull_y
        return x, y

    def line(self, path: list[Position]) -> Shape:
        return shapely.LineString([self.point(position) for position in path])

    def polygon(self, outline: list[Position]) -> Shape:
        return shapely.Polygon([self.point(position) for position in outline])

    def shape(self, in_degrees: Shape) -> Shape:
        """Shapefiles give the longitude first."""
        projected = shapely.transform(
            in_degrees, lambda points: numpy.array([self.point((y, x)) for x, y in points])
        )
        return shapely.make_valid(projected)

    def _nearness(self, point: Point) -> list[float]:
        return [math.exp(-((math.dist(point, at) / ANCHOR_REACH) ** 2)) for at in self._anchors]

    def _rigid(self, position: Position) -> Point:
        fit = self._fit
        origin, latitude = math.radians(fit.centre[0]), math.radians(position[0])
        longitude = math.radians(position[1] - fit.centre[1])
        along_meridian = math.cos(latitude) * math.cos(longitude)
        east = math.cos(latitude) * math.sin(longitude)
        north = math.cos(origin) * math.sin(latitude) - math.sin(origin) * along_meridian
        up = math.sin(origin) * math.sin(latitude) + math.cos(origin) * along_meridian
        distance = EARTH_RADIUS_KM * math.atan2(math.hypot(east, north), up) / fit.km_per_hex
        bearing = math.atan2(east, north) + math.radians(fit.turn)
        return (
            fit.shift[0] + distance * math.sin(bearing),
            fit.shift[1] + distance * math.cos(bearing),
        )
