"""The reader of forces.toml: the orders of battle."""

from collections import Counter as Tally
from collections.abc import Collection
from typing import Annotated, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from campaign.kernel.refusal import Refusal, raise_any
from forms.hex_scenario.maps import check_known, tests_for
from forms.toml.reader import Path, TomlSection
from forms.toml.validate import read_as
from scenarios.europa.model.basics import Count, Date, Positive, Record, Side
from scenarios.europa.model.charts import Charts
from scenarios.europa.model.hexes import Hex
from scenarios.europa.model.hexmap import Area, Map
from scenarios.europa.model.scenario import ScheduleEntry
from scenarios.europa.model.ships import Ship, ShipKind
from scenarios.europa.model.units import (
    AirUnit,
    Counter,
    Status,
    Unit,
    parse_air_counter,
    parse_counter,
)

Id = Annotated[str, Meta(pattern=r"^[\w.-]{1,30}$", description="a short id with no spaces")]
Nation = Annotated[
    str, Meta(pattern="^[a-z][a-z -]{0,29}$", description='a lower-case word such as "french"')
]


class _Entry(Record, frozen=True):
    id: Id
    side: Side
    nation: Nation
    counter: str
    name: str = ""
    hex: Hex | None = None
    box: str = ""
    aboard: str = ""
    zone: tuple[str, ...] = ()
    arrives: Date | None = None
    leaves: Date | None = None
    cost: Count | None = None
    option: str = ""


class _GroundEntry(_Entry, frozen=True):
    cadre: str = ""
    parts: tuple[str, ...] = ()
    aa: Count = 0
    winterized: bool = False


class _ShipEntry(Record, frozen=True):
    """One that `arrives` later does so in its hex or box."""

    id: Id
    side: Side
    nation: Nation
    kind: ShipKind
    strength: Positive
    name: str = ""
    capacity: Count = 0
    gunnery: Count = 0
    aa: Count = 0
    supplies: Count = 0
    hex: Hex | None = None
    box: str = ""
    arrives: Date | None = None
    option: str = ""


class ForcesFile(Record, frozen=True):
    note: str = ""
    unit: tuple[_GroundEntry, ...] = ()
    air: tuple[_Entry, ...] = ()
    ship: tuple[_ShipEntry, ...] = ()


class Forces(NamedTuple):
    units: tuple[Unit, ...]
    air: tuple[AirUnit, ...]
    schedule: dict[str, ScheduleEntry]
    note: str
    ships: tuple[Ship, ...] = ()


def read_forces(
    top: TomlSection, hexmap: Map, charts: Charts, boxes: Collection[str] | None = None
) -> Forces:
    """`boxes` are the scenario's holding boxes; if they are not known, any name passes."""
    file = read_as(ForcesFile, top, tests_for(hexmap))
    fleet = {entry.id: entry for entry in file.ship}
    two_formed = {name for entry in file.unit if entry.parts for name in (entry.id, *entry.parts)}
    ids = Tally([*(entry.id for entry in (*file.unit, *file.air)), *(s.id for s in file.ship)])
    units, air, schedule = [], [], {}
    for key, entries in (("unit", file.unit), ("air", file.air)):
        for index, entry in enumerate(entries):
            path = (key, index)
            if ids[entry.id] > 1:
                top.fault(path, f"The id “{entry.id}” is used twice")
            _check_places(top, path, entry, hexmap, boxes, fleet)
            status = _status(top, path, entry, entry.id in two_formed)
            schedule[entry.id] = ScheduleEntry(
                entry.zone, entry.arrives or "", entry.leaves or "", entry.cost, entry.option
            )
            try:
                if isinstance(entry, _GroundEntry):
                    units.append(_ground_unit(entry, status, charts))
                else:
                    air.append(_air_unit(entry, status, fleet.get(entry.aboard)))
            except Refusal as refusal:
                note_refusal(top, path, refusal)
    for index, division in enumerate(file.unit):
        others = [e.id for e in file.unit if e.side == division.side and not e.parts]
        for name in division.parts:
            check_known(top, ("unit", index, "parts"), name, others, "part of that side")
    ships = []
    for index, vessel in enumerate(file.ship):
        if ids[vessel.id] > 1:
            top.fault(("ship", index), f"The id “{vessel.id}” is used twice")
        if bool(vessel.hex) == bool(vessel.box):
            top.fault(("ship", index), f"{vessel.id} must have either “hex” or “box”")
        elif vessel.box and boxes is not None:
            check_known(top, ("ship", index, "box"), vessel.box, boxes, "holding box")
        ships.append(_ship(vessel))
        zone = (vessel.hex or vessel.box,)
        schedule[vessel.id] = ScheduleEntry(zone, vessel.arrives or "", option=vessel.option)
    raise_any(top.faults)
    return Forces(tuple(units), tuple(air), schedule, file.note, tuple(ships))


def _check_places(
    top: TomlSection,
    path: Path,
    entry: _Entry,
    hexmap: Map,
    boxes: Collection[str] | None,
    fleet: dict[str, _ShipEntry],
) -> None:
    if sum(map(bool, (entry.hex, entry.box, entry.aboard))) > 1:
        top.fault(path, f"{entry.id} can have only one of “hex”, “box” and “aboard”")
    kinds = ("transport", "landing craft") if isinstance(entry, _GroundEntry) else ("carrier",)
    ships = [name for name, ship in fleet.items() if ship.kind in kinds and ship.side == entry.side]
    if entry.aboard:
        check_known(top, (*path, "aboard"), entry.aboard, ships, f"{kinds[0]} of that side")
    if boxes is not None:
        if entry.box:
            check_known(top, (*path, "box"), entry.box, boxes, "holding box")
        test_area = tests_for(hexmap).get(Area)
        for index, area in enumerate(entry.zone):
            if test_area and area not in (*boxes, *ships) and (wrong := test_area(area)):
                top.fault((*path, "zone", index), *wrong)


def _ship(entry: _ShipEntry) -> Ship:
    ship = Ship(
        entry.id,
        entry.name or entry.id,
        entry.side,
        entry.nation,
        entry.kind,
        entry.strength,
        capacity=entry.capacity,
        gunnery=entry.gunnery,
        aa=entry.aa,
        supplies=entry.supplies,
    )
    if entry.arrives:
        return replace(ship, status="waiting")
    return (
        replace(ship, hex=entry.hex)
        if entry.hex
        else replace(ship, status="off map", box=entry.box)
    )


def _ground_unit(entry: _GroundEntry, status: Status, charts: Charts) -> Unit:
    counter = parse_counter(entry.counter, charts.types)
    return Unit(
        entry.id,
        entry.name or entry.id,
        entry.side,
        entry.nation,
        counter,
        entry.hex or "",
        status,
        entry.box,
        entry.aboard,
        cadre=cadre_of(counter, entry.cadre, charts),
        parts=entry.parts,
        aa=entry.aa,
        winterized=entry.winterized,
    )


def _air_unit(entry: _Entry, status: Status, carrier: _ShipEntry | None) -> AirUnit:
    name, counter = entry.name or entry.id, parse_air_counter(entry.counter)
    at = entry.hex or ""
    if carrier and carrier.hex and not carrier.arrives:
        at, status = carrier.hex, "on map"
    return AirUnit(
        entry.id, name, entry.side, entry.nation, counter, at, status, entry.box, entry.aboard
    )


def cadre_of(counter: Counter, ratings: str, charts: Charts) -> Counter | None:
    return parse_counter(f"{ratings} {counter.type} Cadre", charts.types) if ratings else None


def note_refusal(top: TomlSection, path: Path, refusal: Refusal) -> None:
    for fault in refusal.faults:
        top.fault(path, fault.text, fault.fix, fault.rule)


def _status(top: TomlSection, path: Path, entry: _Entry, has_other_form: bool) -> Status:
    comes_later = entry.arrives is not None or entry.cost is not None
    away = entry.box or entry.aboard
    if (entry.hex or away) and comes_later:
        key = "hex" if entry.hex else "box" if entry.box else "aboard"
        top.fault(path, f"A unit that comes later has no “{key}”", "Say where it arrives in “zone”")
    elif comes_later and not entry.zone:
        top.fault(path, "“zone” is missing", "Say where it arrives")
    elif not (entry.hex or away or comes_later or has_other_form):
        top.fault(path, f"{entry.id} never comes into play", "Give it “hex”, “arrives” or “cost”")
    if entry.hex or away:
        return "on map" if entry.hex else "off map"
    return "waiting" if comes_later else "dormant"
