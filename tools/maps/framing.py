"""Cuts a map down to its frame, and gives it the frame's regions."""

from itertools import groupby

from tools.maps.grid import Hex, Hexside
from tools.maps.hex_map import HexMap
from tools.maps.numbering import Numbering
from tools.maps.recipe import Frame, RecipeError
from tools.maps.zones import zone_hexes


def framed(whole: HexMap, frame: Frame) -> HexMap:
    kept = set(Numbering(frame.sheets).hexes(frame.rows, frame.columns))
    if missing := kept - whole.terrain.keys():
        raise RecipeError(f"{min(missing)} is not on the map from which this one is cut")

    def within(side: Hexside) -> bool:
        return kept.issuperset(side.split("/"))

    def stretches(chain: list[Hex]) -> list[list[Hex]]:
        runs = [list(run) for inside, run in groupby(chain, kept.__contains__) if inside]
        return [run for run in runs if len(run) > 1]

    named = {name: list(filter(within, sides)) for name, sides in whole.named_hexsides.items()}
    part = HexMap(
        terrain={h: kind for h, kind in whole.terrain.items() if h in kept},
        countries={h: name for h, name in whole.countries.items() if h in kept},
        towns={name: h for name, h in whole.towns.items() if h in kept},
        river_hexsides={},
        hexsides={side: kind for side, kind in whole.hexsides.items() if within(side)},
        named_hexsides={name: sides for name, sides in named.items() if sides},
        lines={
            kind: [run for chain in chains for run in stretches(chain)]
            for kind, chains in whole.lines.items()
        },
        coast=whole.coast & kept,
        waterways=set(filter(within, whole.waterways)),
    )
    for name, hexes in frame.regions.items():
        if stray := [h for h in hexes if h not in kept]:
            raise RecipeError(f"{stray[0]} is off the map, but is listed in {name}")
    part.regions = frame.regions | zone_hexes(part, frame.zones)
    return part
