"""What a scenario declares for the house rules that need it. With its rule off, none has effect."""

from msgspec import field

from scenarios.europa.model.basics import Count, Date, Record, Side
from scenarios.europa.model.hexes import Hex
from scenarios.europa.model.hexmap import Area


class Denmark(Record, frozen=True):
    """With no `area`, it is the map's "denmark"; with no `town`, the place called Odense."""

    area: tuple[Area, ...] = ()
    garrison: tuple[str, ...] = ()
    town: Hex | None = None
    baltic_ports: tuple[Hex, ...] = ()


class Garrison(Record, frozen=True):
    """It is released when the enemy stands in its district, or on the date `released`."""

    name: str
    side: Side
    district: tuple[Area, ...]
    units: tuple[str, ...]
    released: Date | None = None


class StrategicAirWar(Record, frozen=True):
    """`units` are the box's regular air units, and it is weakened with fewer than `needed`."""

    units: tuple[str, ...] = ()
    needed: Count = 0


class HouseTerms(Record, frozen=True):
    """`districts` are the Wehrkreise, which together make up Greater Germany."""

    denmark: Denmark = Denmark()
    garrisons: tuple[Garrison, ...] = ()
    districts: dict[str, tuple[Area, ...]] = field(default_factory=dict)
    mainland_italy: tuple[Area, ...] = ()
    strategic_air: StrategicAirWar | None = None
