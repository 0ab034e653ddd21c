"""A map while it is being built."""

from dataclasses import dataclass, field

from tools.maps.grid import Hex, Hexside, Point

WATER = ("sea", "lake")


@dataclass(frozen=True)
class Drawing:
    land: list[list[Point]] = field(default_factory=list)
    lakes: list[list[Point]] = field(default_factory=list)
    rivers: list[tuple[str, list[Point]]] = field(default_factory=list)


@dataclass
class HexMap:
    terrain: dict[Hex, str]
    countries: dict[Hex, str]
    towns: dict[str, Hex]
    river_hexsides: dict[str, set[Hexside]]
    hexsides: dict[Hexside, str]
    named_hexsides: dict[str, list[Hexside]] = field(default_factory=dict)
    lines: dict[str, list[list[Hex]]] = field(default_factory=dict)
    coast: set[Hex] = field(default_factory=set)
    waterways: set[Hexside] = field(default_factory=set)
    regions: dict[str, list[Hex]] = field(default_factory=dict)
    drawing: Drawing = field(default_factory=Drawing)

    def is_land(self, hex_: Hex) -> bool:
        return hex_ in self.terrain and self.terrain[hex_] not in WATER
