"""The reader of map.toml, and the tests that other files' hexes must pass against it."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import Any

import msgspec

from campaign.kernel.refusal import raise_any
from campaign.kernel.words import listing, shortened, suggestion
from forms.toml.reader import Path, TomlSection
from forms.toml.validate import Problem, Tests, check_shape, read_as
from scenarios.europa.model.charts import Charts
from scenarios.europa.model.hexes import HEX, Hex, HexGrid, Hexside, MapSheet
from scenarios.europa.model.hexmap import Area, Border, Map

# It stands in for a map that cannot be read, so that the other files can still be checked.
UNKNOWN_MAP = Map("", (0, 99), (0, 99))
_HEX_OR_HEXSIDE = re.compile(rf"{HEX}(/{HEX})?")


def sheets_of(top: TomlSection) -> tuple[MapSheet, ...]:
    """Before the map is read, which will name any fault in them."""
    try:
        return msgspec.convert(top.data.get("sheets", ()), tuple[MapSheet, ...])
    except msgspec.ValidationError:
        return ()


def with_proper_names(data: dict[str, Any], sheets: Sequence[MapSheet]) -> dict[str, Any]:
    """A file's data, with one name for each hex that lies on two sheets."""
    grid = HexGrid(sheets)

    def renamed(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(renamed, value))
        if isinstance(value, dict):
            return {renamed(key): renamed(item) for key, item in value.items()}
        if isinstance(value, str) and _HEX_OR_HEXSIDE.fullmatch(value):
            return "/".join(map(grid.proper_name, value.split("/")))
        return value

    if len(sheets) < 2:
        return data
    return {key: value if key == "drawing" else renamed(value) for key, value in data.items()}


def read_map(top: TomlSection, charts: Charts) -> Map:
    hexmap = read_as(Map, top)
    for key, (first, last) in (("rows", hexmap.rows), ("columns", hexmap.columns)):
        if first > last:
            top.fault(key, f"The {key} run backwards", "Give [first, last]")
    raise_any(top.faults)
    bare = Map(hexmap.name, hexmap.rows, hexmap.columns, sheets=hexmap.sheets)
    on_the_map = top.over({})
    on_the_map.data.pop("drawing", None)
    check_shape(on_the_map, Map, tests_for(bare))
    for name in hexmap.terrain:
        check_known(top, ("terrain", name), name, charts.terrain, "terrain")
    for name in hexmap.hexsides:
        check_known(top, ("hexsides", name), name, charts.hexsides, "kind of hexside")
    for kind, chains in (("road", hexmap.lines.road), ("rail", hexmap.lines.rail)):
        for index, chain in enumerate(chains):
            check_chain(top, ("lines", kind, index), chain, bare)
    raise_any(top.faults)
    return hexmap


def check_known(top: TomlSection, path: Path, name: str, known: Collection[str], what: str) -> None:
    if name not in known:
        fix = suggestion(name, known) or "Correct it, or leave it out"
        top.fault(path, f"There is no {what} “{shortened(name)}”", fix)


def check_chain(top: TomlSection, path: Path, chain: tuple[str, ...], hexmap: Map) -> None:
    for here, there in pairwise(chain):
        if here in hexmap.terrain_at and there not in hexmap.grid.neighbours(here):
            top.fault(path, f"{here} and {there} are not neighbours", "List every hex on the way")


def tests_for(hexmap: Map) -> Tests:
    def test_hex(at: str) -> Problem:
        if at in hexmap.terrain_at:
            return None
        return f"There is no hex “{shortened(at)}” on the map", _how_to_number(hexmap, at)

    def test_hexside(edge: str) -> Problem:
        here, _, there = edge.partition("/")
        if test_hex(here) or test_hex(there) or hexmap.grid.distance(here, there) != 1:
            fix = "Name two hexes that are neighbours"
            return f"There is no hexside “{shortened(edge)}” on the map", fix
        return None

    def test_area(name: str) -> Problem:
        if name in hexmap.terrain_at or name in hexmap.areas:
            return None
        if _HEX_OR_HEXSIDE.fullmatch(name):
            return test_hex(name)
        fix = suggestion(name, hexmap.countries | hexmap.regions) or "Add it to the map's regions"
        return f"There is no hex, country or region “{shortened(name)}” on the map", fix

    def test_border(name: str) -> Problem:
        return None if name in hexmap.named_hexsides else test_hexside(name)

    if hexmap is UNKNOWN_MAP:
        return {}
    return {Hex: test_hex, Hexside: test_hexside, Area: test_area, Border: test_border}


def _how_to_number(hexmap: Map, typed: str) -> str:
    if meant := hexmap.hexes_called(typed):
        return f"Did you mean {listing(meant, 'or')}?"
    if hexmap.sheets:
        return f"Give a hex of sheet {listing((sheet.name for sheet in hexmap.sheets), 'or')}"
    (top, bottom), (first, last) = hexmap.rows, hexmap.columns
    return f"Give a row from {top:02} to {bottom:02}, then a column from {first:02} to {last:02}"
