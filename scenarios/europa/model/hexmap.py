"""A map, as its file gives it."""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, field

from scenarios.europa.model.basics import Count, Record
from scenarios.europa.model.hexes import Hex, Hexside, hex_name

Line = Annotated[int, Meta(ge=0, le=99, description="a whole number from 0 to 99")]
Area = Annotated[str, Meta(description='a hex, a country, a region or a row such as "row 15"')]
Border = Annotated[str, Meta(description="a hexside, or the name of some in the map")]
Outline = tuple[tuple[float, float], ...]


class Place(Record, frozen=True):
    """A city. `port` is its port's capacity in REs."""

    name: str
    hex: Hex
    kind: Literal["major", "dot", "point"] = "point"
    port: Count = 0


class Lines(Record, frozen=True):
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
    """`north` is in degrees clockwise from the top of the sheet. Unlisted hexes are clear."""

    name: str
    rows: tuple[Line, Line]
    columns: tuple[Line, Line]
    note: str = ""
    sheet: str = ""
    north: float = 0.0
    terrain: dict[str, tuple[Hex, ...]] = field(default_factory=dict)
    hexsides: dict[str, tuple[Hexside, ...]] = field(default_factory=dict)
    lines: Lines = Lines()
    countries: dict[str, tuple[Hex, ...]] = field(default_factory=dict)
    regions: dict[str, tuple[Hex, ...]] = field(default_factory=dict)
    named_hexsides: dict[str, tuple[Hexside, ...]] = field(default_factory=dict)
    places: tuple[Place, ...] = ()
    drawing: Drawing = Drawing()

    @cached_property
    def terrain_at(self) -> dict[str, str]:
        """Every hex of the map, with the name of its terrain."""
        rows = range(self.rows[0], self.rows[1] + 1)
        columns = range(self.columns[0], self.columns[1] + 1)
        clear = {hex_name(row, column): "clear" for row in rows for column in columns}
        return clear | {at: name for name, hexes in self.terrain.items() for at in hexes}

    @cached_property
    def place_at(self) -> dict[str, Place]:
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
        columns = range(self.columns[0], self.columns[1] + 1)
        for row in range(self.rows[0], self.rows[1] + 1):
            named[f"row {row}"] = frozenset(hex_name(row, column) for column in columns)
        return named

    def hexes_of(self, areas: Iterable[str]) -> list[str]:
        """The hexes of some areas, in the order that the areas are given."""
        found = (at for area in areas for at in sorted(self.areas.get(area, (area,))))
        return list(dict.fromkeys(found))

    def label(self, at: str) -> str:
        """`Utrecht (0822)`, or the bare number."""
        return f"{self.place_at[at].name} ({at})" if at in self.place_at else at
