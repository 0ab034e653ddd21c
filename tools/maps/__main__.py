"""The command: python -m tools.maps RECIPE GEODATA OUTPUT."""

import argparse
from pathlib import Path

from tools.maps.build import build_map
from tools.maps.geodata import Geodata
from tools.maps.numbering import Numbering
from tools.maps.recipe import RecipeError, read_recipe
from tools.maps.toml_text import map_text


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m tools.maps", description="Reconstruct a hex map from open geodata."
    )
    parser.add_argument("recipe", type=Path, help="the map's recipe file")
    parser.add_argument("geodata", type=Path, help="the folder with gshhs/ and natural_earth/")
    parser.add_argument("output", type=Path, help="the map file to write")
    arguments = parser.parse_args()
    try:
        arguments.output.write_text(_built(arguments.recipe, arguments.geodata), encoding="utf-8")
    except (RecipeError, OSError) as error:
        parser.exit(1, f"{error}\n")


def _built(path: Path, geodata: Path) -> str:
    recipe, corrections, frame = read_recipe(path)
    try:
        hex_map = build_map(recipe, corrections, frame, Geodata(geodata, recipe.bounds))
    except RecipeError as error:
        raise RecipeError(f"{path}: {Numbering(recipe.sheets).reworded(str(error))}") from error
    return map_text(recipe, frame, hex_map)


if __name__ == "__main__":
    main()
