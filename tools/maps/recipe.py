"""What a recipe and its corrections may say. Positions are [latitude, longitude] in degrees."""

from pathlib import Path
from typing import Literal, TypeVar

import msgspec

from tools.maps.grid import Hex, Hexside, Point

Position = tuple[float, float]


class RecipeError(Exception):
    """The recipe or its corrections cannot make a map."""


class Table(msgspec.Struct, forbid_unknown_fields=True):
    """A TOML table in which a misspelt key is an error."""


class Anchor(Table):
    hex: Hex
    at: Position


class Fit(Table):
    """How the globe is laid on the sheet."""

    centre: Position
    km_per_hex: float
    turn: float
    shift: Point
    anchors: list[Anchor] = []


class Course(Table):
    name: str
    path: list[Position]


class Area(Table):
    name: str
    outline: list[Position]


class Relief(Table):
    """In metres. A hex qualifies by its mean height or by its range of heights."""

    mean: float
    range: float


class Cover(Area):
    terrain: str
    relief: Relief | None = None


class Territory(Area):
    country: str


class River(Table):
    """Its course is Natural Earth's rivers named in `parts`, and `path` where those fall short."""

    name: str
    kind: str | None = None  # without one, it is only drawn
    parts: list[str] = []
    path: list[Position] = []


class Town(Table):
    name: str
    country: str
    kind: Literal["major", "dot", "point"] = "point"
    port: int | None = None
    geonames: str | None = None


class Recipe(Table):
    name: str
    note: str
    sheet: str
    rows: tuple[int, int]
    columns: tuple[int, int]
    corrections: str
    bounds: tuple[Position, Position]
    least_dry_share: float
    fit: Fit
    countries: dict[str, str]
    towns: list[Town]
    lines: dict[str, list[list[str]]]
    rivers: list[River] = []
    flooded: list[Area] = []
    dikes: list[Course] = []
    territories: list[Territory] = []
    cover: list[Cover] = []
    regions: dict[str, list[Hex]] = {}


class NamedHexsides(Table):
    kind: str
    hexsides: list[Hexside]


class Corrections(Table):
    terrain: dict[str, list[Hex]] = {}
    countries: dict[str, list[Hex]] = {}
    towns: dict[str, Hex] = {}
    other_bank: dict[str, list[Hex]] = {}
    hexsides: dict[str, list[Hexside]] = {}
    named_hexsides: dict[str, NamedHexsides] = {}


AnyTable = TypeVar("AnyTable", bound=Table)


def read_recipe(path: Path) -> tuple[Recipe, Corrections]:
    recipe = _read(path, Recipe)
    return recipe, _read(path.parent / recipe.corrections, Corrections)


def _read(path: Path, shape: type[AnyTable]) -> AnyTable:
    try:
        return msgspec.toml.decode(path.read_bytes(), type=shape)
    except msgspec.DecodeError as error:
        raise RecipeError(f"{path}: {error}") from error
