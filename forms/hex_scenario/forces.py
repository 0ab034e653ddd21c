"""An order of battle."""

from collections import Counter as Tally
from typing import Annotated, NamedTuple

from msgspec import Meta

from campaign.kernel.refusal import Refusal, raise_any
from forms.hex_scenario.maps import check_known, tests_for
from forms.hex_scenario.shapes import read_as
from forms.toml_table import Path, Table
from scenarios.europa.model.basics import Count, Date, Record, Side
from scenarios.europa.model.charts import Charts
from scenarios.europa.model.hexes import Hex
from scenarios.europa.model.hexmap import Area, Map
from scenarios.europa.model.scenario import Posting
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
    zone: tuple[Area, ...] = ()
    arrives: Date | None = None
    leaves: Date | None = None
    cost: Count | None = None


class _GroundEntry(_Entry, frozen=True):
    cadre: str = ""
    parts: tuple[str, ...] = ()
    aa: Count = 0
    winterized: bool = False


class _File(Record, frozen=True):
    note: str = ""
    unit: tuple[_GroundEntry, ...] = ()
    air: tuple[_Entry, ...] = ()


class Forces(NamedTuple):
    units: tuple[Unit, ...]
    air: tuple[AirUnit, ...]
    schedule: dict[str, Posting]
    note: str


def read_forces(top: Table, hexmap: Map, charts: Charts) -> Forces:
    file = read_as(_File, top, tests_for(hexmap))
    two_formed = {name for entry in file.unit if entry.parts for name in (entry.id, *entry.parts)}
    ids = Tally(entry.id for entry in (*file.unit, *file.air))
    units, air, schedule = [], [], {}
    for key, entries in (("unit", file.unit), ("air", file.air)):
        for index, entry in enumerate(entries):
            path = (key, index)
            if ids[entry.id] > 1:
                top.fault(path, f"The id “{entry.id}” is used twice")
            status = _status(top, path, entry, entry.id in two_formed)
            schedule[entry.id] = Posting(
                entry.zone, entry.arrives or "", entry.leaves or "", entry.cost
            )
            try:
                if isinstance(entry, _GroundEntry):
                    units.append(_ground_unit(entry, status, charts))
                else:
                    air.append(_air_unit(entry, status))
            except Refusal as refusal:
                note_refusal(top, path, refusal)
    for index, division in enumerate(file.unit):
        others = [e.id for e in file.unit if e.side == division.side and not e.parts]
        for name in division.parts:
            check_known(top, ("unit", index, "parts"), name, others, "part of that side")
    raise_any(top.faults)
    return Forces(tuple(units), tuple(air), schedule, file.note)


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
        cadre=cadre_of(counter, entry.cadre, charts),
        parts=entry.parts,
        aa=entry.aa,
        winterized=entry.winterized,
    )


def _air_unit(entry: _Entry, status: Status) -> AirUnit:
    name, counter = entry.name or entry.id, parse_air_counter(entry.counter)
    return AirUnit(entry.id, name, entry.side, entry.nation, counter, entry.hex or "", status)


def cadre_of(counter: Counter, ratings: str, charts: Charts) -> Counter | None:
    return parse_counter(f"{ratings} {counter.type} Cadre", charts.types) if ratings else None


def note_refusal(top: Table, path: Path, refusal: Refusal) -> None:
    for fault in refusal.faults:
        top.fault(path, fault.text, fault.fix, fault.rule)


def _status(top: Table, path: Path, entry: _Entry, has_other_form: bool) -> Status:
    comes_later = entry.arrives is not None or entry.cost is not None
    if entry.hex and comes_later:
        top.fault(path, "A unit that comes later has no “hex”", "Say where it arrives in “zone”")
    elif comes_later and not entry.zone:
        top.fault(path, "“zone” is missing", "Say where it arrives")
    elif not (entry.hex or comes_later or has_other_form):
        top.fault(path, f"{entry.id} never comes into play", "Give it “hex”, “arrives” or “cost”")
    return "on map" if entry.hex else "waiting" if comes_later else "dormant"
