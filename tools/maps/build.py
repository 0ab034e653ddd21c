"""The steps from geodata to a finished map, in order."""

from tools.maps.corrections import correct
from tools.maps.drawing import draw
from tools.maps.geodata import Geodata
from tools.maps.hex_map import HexMap
from tools.maps.landscape import lay_out
from tools.maps.recipe import Corrections, Recipe
from tools.maps.routes import route
from tools.maps.survey import survey


def build_map(recipe: Recipe, corrections: Corrections, geodata: Geodata) -> HexMap:
    landscape = lay_out(recipe, geodata)
    hex_map = survey(recipe, landscape)
    correct(hex_map, recipe, corrections)
    # Lines follow the corrected map, so that they meet moved towns and keep off closed water.
    hex_map.lines = {
        kind: [route(hex_map, stops) for stops in lines] for kind, lines in recipe.lines.items()
    }
    hex_map.drawing = draw(recipe, landscape)
    return hex_map
