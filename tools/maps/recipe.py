"""What a recipe and its corrections may say. Positions are [latitude, longitude] in degrees."""

from pathlib import Path
from typing import Literal, TypeVar

import msgspec

from scenarios.europa.model.hexes import MapSheet
from tools.maps.grid import Hex, Hexside, Point
from tools.maps.numbering import Numbering

Position = tuple[float, float]
Stop = str | Position  # a town, a hex, or a spot that a line passes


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
    """It may be kept to hexes with some `relief`, a mean height `below` so many metres, or so
    large a share of `ice`."""

    terrain: str
    relief: Relief | None = None
    below: float | None = None
    ice: float | None = None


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
    at: Position | None = None  # for a place that GeoNames lacks


class Zone(Table):
    """The hexes whose centres lie on or inside an outline, less those of the zones `outside`."""

    name: str
    outline: list[Hex] = []  # without one, the whole map
    outside: list[str] = []
    only: Literal["all", "land", "sea", "coast", "sea and coast"] = "all"
    country: str | None = None


class Frame(Table, kw_only=True):
    """The part of the grid that a map shows, and the names that it has there."""

    name: str
    note: str
    sheet: str = ""
    sheets: list[MapSheet] = []
    rows: tuple[int, int]
    columns: tuple[int, int]
    lines: dict[str, list[list[Stop]]] = {}
    regions: dict[str, list[Hex]] = {}
    zones: list[Zone] = []


class Cut(Frame, kw_only=True):
    """A map that is part of another recipe's. Its `lines` are added to that map's."""

    cut_from: str


class Recipe(Frame, kw_only=True):
    corrections: str
    bounds: tuple[Position, Position]
    least_dry_share: float
    fit: Fit
    countries: dict[str, str]  # the ISO codes of today's countries, with spaces between
    towns: list[Town]
    shipping: bool = False  # whether to survey the coast and the waterways
    tolerance: float = 0.012  # of the drawing, in hexes
    smallest_area: float = 0.015  # of a drawn island or lake
    rivers: list[River] = []
    flooded: list[Area] = []
    drained: list[Area] = []
    dikes: list[Course] = []
    territories: list[Territory] = []
    cover: list[Cover] = []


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
    waterways: list[Hexside] = []
    no_waterways: list[Hexside] = []


Read = TypeVar("Read")


def read_recipe(path: Path) -> tuple[Recipe, Corrections, Frame]:
    """The recipe to survey, its corrections, and the frame of the map to write."""
    if "cut_from" in _read(path, dict):
        cut = _read(path, Cut, _numbering(path))
        recipe, corrections, _ = read_recipe(path.parent / cut.cut_from)
        return recipe, corrections, cut
    numbering = _numbering(path)
    recipe = _read(path, Recipe, numbering)
    return recipe, _read(path.parent / recipe.corrections, Corrections, numbering), recipe


class _Sheets(msgspec.Struct):
    sheets: list[MapSheet] = []


def _numbering(path: Path) -> Numbering:
    return Numbering(_read(path, _Sheets).sheets)


def _read(path: Path, shape: type[Read], numbering: Numbering | None = None) -> Read:
    text = path.read_text(encoding="utf-8")
    try:
        return msgspec.toml.decode(numbering.joined(text) if numbering else text, type=shape)
    except (msgspec.DecodeError, ValueError) as error:
        raise RecipeError(f"{path}: {error}") from error
