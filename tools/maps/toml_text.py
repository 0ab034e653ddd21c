"""Writes a finished map as TOML, in a fixed order so that a rebuild gives a small diff."""

import json
import textwrap
from collections.abc import Mapping, Sequence

from msgspec.structs import asdict

from tools.maps.hex_map import HexMap
from tools.maps.numbering import Numbering
from tools.maps.recipe import Frame, Recipe

WIDTH = 100
INDENT = "  "
HEADER = "# A reconstruction, written by tools/maps. Change its recipe or corrections and rebuild."


def map_text(recipe: Recipe, frame: Frame, hex_map: HexMap) -> str:
    numbering = Numbering(frame.sheets)
    hex_, side = numbering.printed, numbering.printed_hexside
    heading = {
        "name": frame.name,
        "note": frame.note,
        "sheet": frame.sheet or None,
        "rows": frame.rows,
        "columns": frame.columns,
        "north": recipe.fit.turn,
    }
    terrain = {hex_(h): kind for h, kind in hex_map.terrain.items() if kind != "clear"}
    lines = {kind: [list(map(hex_, c)) for c in chains] for kind, chains in hex_map.lines.items()}
    named = {name: list(map(side, sides)) for name, sides in hex_map.named_hexsides.items()}
    if hex_map.waterways:
        named["waterways"] = sorted(map(side, hex_map.waterways))
    places = [
        {"name": t.name, "hex": hex_(hex_map.towns[t.name]), "kind": t.kind, "port": t.port}
        for t in recipe.towns
        if t.name in hex_map.towns
    ]
    drawing = hex_map.drawing
    tables = [
        _table(HEADER, heading),
        *(_table("[[sheets]]", asdict(sheet)) for sheet in frame.sheets),
        _table("[terrain]", _grouped(terrain)),
        _table("[hexsides]", _grouped({side(s): kind for s, kind in hex_map.hexsides.items()})),
        _table("[lines]", lines),
        _table("[countries]", _grouped({hex_(h): name for h, name in hex_map.countries.items()})),
        _table("[regions]", {name: sorted(map(hex_, hs)) for name, hs in hex_map.regions.items()}),
        _table("[named_hexsides]", named),
        *(_table("[[place]]", place) for place in places),
        _table("[drawing]", {"land": drawing.land, "lakes": drawing.lakes}),
        *(_table("[[drawing.rivers]]", {"name": n, "path": path}) for n, path in drawing.rivers),
    ]
    return "\n\n".join(tables) + "\n"


def _grouped(kinds: Mapping[str, str]) -> dict[str, list[str]]:
    return {
        kind: sorted(key for key in kinds if kinds[key] == kind)
        for kind in sorted(set(kinds.values()))
    }


def _table(header: str, entries: Mapping[str, object]) -> str:
    lines = [_entry(key, value) for key, value in entries.items() if value is not None]
    return "\n".join([header, *lines])


def _entry(key: str, value: object) -> str:
    line = f"{key} = {json.dumps(value, ensure_ascii=False)}"
    if len(line) <= WIDTH or not isinstance(value, list):
        return line
    if isinstance(value[0], list):
        rows = [_wrapped(f"[{_items(row)}],") for row in value]
    else:
        rows = [_wrapped(f"{_items(value)},")]
    return "\n".join([f"{key} = [", *rows, "]"])


def _items(values: Sequence[object]) -> str:
    """A point has no space inside it, so that no line breaks there."""
    return ", ".join(json.dumps(value, separators=(",", ":")) for value in values)


def _wrapped(text: str) -> str:
    return textwrap.fill(
        text, WIDTH, initial_indent=INDENT, subsequent_indent=INDENT, break_on_hyphens=False
    )
