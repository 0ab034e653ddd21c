"""A map file, and the tests that other files' hexes must pass against it."""

from collections.abc import Collection
from itertools import pairwise

from campaign.kernel.refusal import raise_any
from campaign.kernel.words import shortened, suggestion
from forms.hex_scenario.shapes import Shapes, Tests, read_as
from forms.toml_table import Path, Table
from scenarios.europa.model.charts import Charts
from scenarios.europa.model.hexes import Hex, Hexside
from scenarios.europa.model.hexmap import Area, Border, Map


def read_map(top: Table, charts: Charts) -> Map:
    hexmap = read_as(Map, top)
    for key, (first, last) in (("rows", hexmap.rows), ("columns", hexmap.columns)):
        if first > last:
            top.fault(key, f"The {key} run backwards", "Give [first, last]")
    raise_any(top.faults)
    bare = Map(hexmap.name, hexmap.rows, hexmap.columns, sheets=hexmap.sheets)
    Shapes(top, tests_for(bare)).check((), top.data | {"drawing": {}}, Map)
    for name in hexmap.terrain:
        check_known(top, ("terrain", name), name, charts.terrain, "terrain")
    for name in hexmap.hexsides:
        check_known(top, ("hexsides", name), name, charts.hexsides, "kind of hexside")
    for kind, chains in (("road", hexmap.lines.road), ("rail", hexmap.lines.rail)):
        for index, chain in enumerate(chains):
            check_chain(top, ("lines", kind, index), chain, bare)
    raise_any(top.faults)
    return hexmap


def check_known(top: Table, path: Path, name: str, known: Collection[str], what: str) -> None:
    if name not in known:
        top.fault(path, f"There is no {what} “{shortened(name)}”", suggestion(name, known))


def check_chain(top: Table, path: Path, chain: tuple[str, ...], hexmap: Map) -> None:
    for here, there in pairwise(chain):
        if here in hexmap.terrain_at and there not in hexmap.grid.neighbours(here):
            top.fault(path, f"{here} and {there} are not neighbours", "List every hex on the way")


def tests_for(hexmap: Map) -> Tests:
    def test_hex(at: str) -> str:
        return "" if at in hexmap.terrain_at else f"There is no hex “{shortened(at)}” on the map"

    def test_hexside(edge: str) -> str:
        here, _, there = edge.partition("/")
        if test_hex(here) or test_hex(there) or hexmap.grid.distance(here, there) != 1:
            return f"There is no hexside “{shortened(edge)}” on the map"
        return ""

    def test_area(name: str) -> str:
        known = name in hexmap.areas or name in hexmap.terrain_at
        return "" if known else f"There is no hex, country or region “{shortened(name)}” on the map"

    def test_border(name: str) -> str:
        return "" if name in hexmap.named_hexsides else test_hexside(name)

    return {Hex: test_hex, Hexside: test_hexside, Area: test_area, Border: test_border}
