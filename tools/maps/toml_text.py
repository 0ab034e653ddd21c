"""Writes a finished map as TOML, in a fixed order so that a rebuild gives a small diff."""

import json
import textwrap
from collections.abc import Mapping, Sequence

from tools.maps.hex_map import HexMap
from tools.maps.recipe import Recipe

WIDTH = 100
INDENT = "  "
HEADER = "# A reconstruction, written by tools/maps. Change its recipe or corrections and rebuild."


def map_text(recipe: Recipe, hex_map: HexMap) -> str:
    heading = {
        "name": recipe.name,
        "note": recipe.note,
        "sheet": recipe.sheet,
        "rows": recipe.rows,
        "columns": recipe.columns,
        "north": recipe.fit.turn,
    }
    terrain = {h: kind for h, kind in hex_map.terrain.items() if kind != "clear"}
    drawing = hex_map.drawing
    tables = [
        _table(HEADER, heading),
        _table("[terrain]", _grouped(terrain)),
        _table("[hexsides]", _grouped(hex_map.hexsides)),
        _table("[lines]", hex_map.lines),
        _table("[countries]", _grouped(hex_map.countries)),
        _table("[regions]", {name: sorted(hexes) for name, hexes in recipe.regions.items()}),
        _table("[named_hexsides]", hex_map.named_hexsides),
        *(
            _table(
                "[[place]]",
                {"name": t.name, "hex": hex_map.towns[t.name], "kind": t.kind, "port": t.port},
            )
            for t in recipe.towns
        ),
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
