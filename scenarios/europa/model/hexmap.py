"""A map, as its file gives it."""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, field

from scenarios.europa.model.basics import Count, Record
from scenarios.europa.model.hexes import Hex, HexGrid, Hexside, Line, MapSheet

Area = Annotated[str, Meta(description='a hex, a country, a region or a row such as "row 15"')]
Border = Annotated[str, Meta(description="a hexside, or the name of some in the map")]
Outline = tuple[tuple[float, float], ...]


class City(Record, frozen=True):
    """A city. `port` is its port's capacity in REs."""

    name: str
    hex: Hex
    kind: Literal["major", "dot", "point"] = "point"
    port: Count = 0


class RoadsAndRails(Record, frozen=True):
    road: tuple[tuple[Hex, ...], ...] = ()
    rail: tuple[tuple[Hex, ...], ...] = ()


class River(Record, frozen=True):
    name: str
    path: Outline


class Drawing(Record, frozen=True):
    """The real coast and rivers, in the units of `hexes.centre`. No rule reads them."""

    land: tuple[Outline, ...] = ()
    lakes: tuple[Outline, ...] = ()
    rivers: tuple[River, ...] = ()


class Map(Record, frozen=True, dict=True, rename={"places": "place"}):
    """`north` is in degrees clockwise from the top of the sheet. Unlisted hexes are clear.
    A map that is joined from `sheets` counts its `rows` and `columns` across them all."""

    name: str
    rows: tuple[Line, Line]
    columns: tuple[Line, Line]
    note: str = ""
    sheet: str = ""
    sheets: tuple[MapSheet, ...] = ()
    north: float = 0.0
    terrain: dict[str, tuple[Hex, ...]] = field(default_factory=dict)
    hexsides: dict[str, tuple[Hexside, ...]] = field(default_factory=dict)
    lines: RoadsAndRails = RoadsAndRails()
    countries: dict[str, tuple[Hex, ...]] = field(default_factory=dict)
    regions: dict[str, tuple[Hex, ...]] = field(default_factory=dict)
    named_hexsides: dict[str, tuple[Hexside, ...]] = field(default_factory=dict)
    places: tuple[City, ...] = ()
    drawing: Drawing = Drawing()

    @cached_property
    def grid(self) -> HexGrid:
        return HexGrid(self.sheets)

    @cached_property
    def terrain_at(self) -> dict[str, str]:
        """Every hex of the map, with the name of its terrain."""
        rows = range(self.rows[0], self.rows[1] + 1)
        clear = {at: "clear" for row in rows for at in self._row(row)}
        return clear | {at: name for name, hexes in self.terrain.items() for at in hexes}

    @cached_property
    def place_at(self) -> dict[str, City]:
        """The chief place of each hex that has any."""
        rank = ("major", "dot", "point")
        ranked = sorted(self.places, key=lambda place: rank.index(place.kind))
        return {place.hex: place for place in reversed(ranked)}

    @cached_property
    def ports(self) -> dict[str, int]:
        ranked = sorted(self.places, key=lambda place: place.port)
        return {place.hex: place.port for place in ranked if place.port}

    @cached_property
    def areas(self) -> dict[str, frozenset[str]]:
        named = {name: frozenset(hexes) for name, hexes in (self.countries | self.regions).items()}
        for row in range(self.rows[0], self.rows[1] + 1):
            named[f"row {row}"] = frozenset(self._row(row))
        return named

    def hexes_of(self, areas: Iterable[str]) -> list[str]:
        """The hexes of some areas, in the order that the areas are given."""
        found = (at for area in areas for at in sorted(self.areas.get(area, (area,))))
        return list(dict.fromkeys(found))

    def label(self, at: str) -> str:
        """`Utrecht (0822)`, or the bare number."""
        return f"{self.place_at[at].name} ({at})" if at in self.place_at else at

    def hexes_called(self, typed: str) -> list[str]:
        """The hexes that a number may mean: one on each sheet, if it names no sheet."""
        sheet, _, number = typed.upper().replace(" ", "").rpartition(":")
        sheets = [each.name for each in self.sheets if sheet in ("", each.name)]
        names = [f"{name}:{number.zfill(4)}" for name in sheets]
        if not self.sheets and sheet in ("", self.sheet.upper()):
            names = [number.zfill(4)]
        proper = dict.fromkeys(map(self.grid.proper_name, names))
        return [at for at in proper if at in self.terrain_at]

    def _row(self, row: int) -> Iterable[str]:
        columns = range(self.columns[0], self.columns[1] + 1)
        return filter(None, (self.grid.name(row, column) for column in columns))
