"""The steps from geodata to a finished map, in order."""

from tools.maps.corrections import correct
from tools.maps.drawing import draw
from tools.maps.framing import framed
from tools.maps.geodata import Geodata
from tools.maps.grid import hex_under
from tools.maps.hex_map import HexMap
from tools.maps.landscape import lay_out
from tools.maps.projection import Projection
from tools.maps.recipe import Corrections, Frame, Recipe, Stop
from tools.maps.routes import route
from tools.maps.survey import survey


def build_map(recipe: Recipe, corrections: Corrections, frame: Frame, geodata: Geodata) -> HexMap:
    landscape = lay_out(recipe, geodata)
    whole = survey(recipe, landscape)
    correct(whole, recipe, corrections)
    # Lines follow the corrected map, so that they meet moved towns and keep off closed water.
    projection = Projection(recipe.fit)
    for each in [recipe] if frame is recipe else [recipe, frame]:
        for kind, lines in each.lines.items():
            for stops in lines:
                chain = route(whole, [_named(stop, projection) for stop in stops])
                whole.lines.setdefault(kind, []).append(chain)
    hex_map = framed(whole, frame)
    hex_map.drawing = draw(recipe, landscape, hex_map.terrain)
    return hex_map


def _named(stop: Stop, projection: Projection) -> str:
    return stop if isinstance(stop, str) else hex_under(projection.point(stop)) or str(stop)
