"""What a scenario lays down about the sea and about places off the map: its `[sea]` table."""

from typing import Literal

from msgspec import field

from scenarios.europa.model.basics import Count, Exact, Record, Side
from scenarios.europa.model.charts import Ladder
from scenarios.europa.model.hexes import Hex
from scenarios.europa.model.hexmap import Area

Vessel = Literal["NTP", "carrier", "task force", "transport", "landing craft"]


class HoldingBox(Record, frozen=True):
    """A holding box: a place off the map where a side's units wait.

    A `port` has no limit, and its ships leave the map by the hexes of `edge`. An `airbase` has
    that capacity, and lies the given `distances` beyond some hexes of the map.
    """

    name: str
    side: Side
    port: bool = False
    edge: tuple[Area, ...] = ()
    airbase: Count = 0
    distances: dict[Hex, Count] = field(default_factory=dict)


class Fleet(Record, frozen=True):
    """A nation's naval transport points. Any unit of its side may use them."""

    side: Side
    nation: str
    points: Count


class SeaZone(Record, frozen=True):
    """`interdiction` goes from the hexes crossed in the zone to the lowest two dice that harm."""

    name: str
    hexes: tuple[Area, ...]
    interdiction: dict[Side, Ladder] = field(default_factory=dict)


class DangerZone(Record, frozen=True):
    """Water that is dangerous to `side` for as long as its enemy owns `hex`."""

    side: Side
    hex: Hex
    radius: Count


class SeaTerms(Record, frozen=True):
    """`mines` lie there from the start, and `minefields` is how many more a side may lay.
    `loss` is what a sunk vessel is worth to the enemy. The last three are least rolls."""

    boxes: tuple[HoldingBox, ...] = ()
    fleets: tuple[Fleet, ...] = ()
    zones: tuple[SeaZone, ...] = ()
    safe_ports: tuple[Hex, ...] = ()
    danger_zones: tuple[DangerZone, ...] = ()
    mines: dict[Side, tuple[Hex, ...]] = field(default_factory=dict)
    minefields: dict[Side, Count] = field(default_factory=dict)
    naval_bases: tuple[str, ...] = ()
    naval_patrol: bool = False
    closed_beaches: tuple[str, ...] = ()
    light_antiaircraft: tuple[Hex, ...] = ()
    carrier_cost: Exact = "0"
    loss: dict[Vessel, Exact] = field(default_factory=dict)
    contact_roll: Count = 4
    mine_roll: Count = 5
    danger_roll: Count = 11
