"""Overrules the survey where the texts, or play, need something else."""

from collections.abc import Container, Iterable

from tools.maps.grid import Hexside, hexside, hexsides_between, neighbours
from tools.maps.hex_map import HexMap
from tools.maps.recipe import Corrections, Recipe, RecipeError

NO_OBSTACLE = "none"


def correct(hex_map: HexMap, recipe: Recipe, corrections: Corrections) -> None:
    _correct_hexes(hex_map, recipe, corrections)
    _move_rivers(hex_map, corrections)
    _correct_hexsides(hex_map, recipe, corrections)
    if recipe.shipping:
        _correct_shipping(hex_map, recipe, corrections)


def _correct_hexes(hex_map: HexMap, recipe: Recipe, corrections: Corrections) -> None:
    _require(corrections.towns, hex_map.towns, "a town of the recipe")
    _require(corrections.countries, recipe.countries, "a country of the recipe")
    hex_map.towns.update(corrections.towns)
    majors = [hex_map.towns[town.name] for town in recipe.towns if town.kind == "major"]
    ports = [hex_map.towns[town.name] for town in recipe.towns if town.port]
    # The mean height of a fjord's hex says nothing of the shore on which its port stands.
    shores = [h for h in ports if hex_map.terrain[h] in ("mountain", "glacier", "sea")]
    for values, changes in (
        (hex_map.terrain, {"rough": shores}),
        (hex_map.terrain, {"major_city": majors}),
        (hex_map.terrain, corrections.terrain),
        (hex_map.countries, corrections.countries),
    ):
        for value, hexes in changes.items():
            _require(hexes, values, "a hex of the sheet")
            values.update(dict.fromkeys(hexes, value))
    land = set(filter(hex_map.is_land, hex_map.terrain))
    hex_map.countries = {h: name for h, name in hex_map.countries.items() if h in land}
    for town, hex_ in hex_map.towns.items():
        _require([hex_], land, f"land, but {town} is in it")


def _move_rivers(hex_map: HexMap, corrections: Corrections) -> None:
    """Flipping all six sides of a hex takes the river round its far side and leaves no gap."""
    _require(corrections.other_bank, hex_map.river_hexsides, "a river of the recipe")
    for river, hexes in corrections.other_bank.items():
        _require(hexes, hex_map.terrain, "a hex of the sheet")
        for hex_ in hexes:
            hex_map.river_hexsides[river] ^= {hexside(hex_, other) for other in neighbours(hex_)}


def _correct_hexsides(hex_map: HexMap, recipe: Recipe, corrections: Corrections) -> None:
    kinds = {
        side: river.kind
        for river in recipe.rivers
        if river.kind
        for side in hex_map.river_hexsides[river.name]
    }
    kinds |= hex_map.hexsides
    inland = set(hexsides_between(filter(hex_map.is_land, hex_map.terrain)))
    named = {name: _tidy(entry.hexsides) for name, entry in corrections.named_hexsides.items()}
    changes = [(kind, _tidy(sides)) for kind, sides in corrections.hexsides.items()]
    changes += [(entry.kind, named[name]) for name, entry in corrections.named_hexsides.items()]
    for kind, sides in changes:
        _require(sides, inland, "a hexside between land hexes")
        kinds |= dict.fromkeys(sides, kind)
    hex_map.hexsides = {s: kind for s, kind in kinds.items() if s in inland and kind != NO_OBSTACLE}
    hex_map.named_hexsides = named


def _correct_shipping(hex_map: HexMap, recipe: Recipe, corrections: Corrections) -> None:
    dredged = _tidy(corrections.waterways)
    hex_map.coast |= {hex_map.towns[town.name] for town in recipe.towns if town.port}
    hex_map.coast |= {h for side in dredged for h in side.split("/")}
    hex_map.coast = set(filter(hex_map.is_land, hex_map.coast))
    coastal = set(hexsides_between(hex_map.coast))
    _require(dredged, coastal, "a hexside between land hexes")
    hex_map.waterways = (hex_map.waterways & coastal).union(dredged)
    hex_map.waterways -= set(_tidy(corrections.no_waterways))


def _tidy(sides: Iterable[Hexside]) -> list[Hexside]:
    return [hexside(*side.split("/")) for side in sides]


def _require(names: Iterable[str], known: Container[str], what: str) -> None:
    for name in names:
        if name not in known:
            raise RecipeError(f"{name} is not {what}")
