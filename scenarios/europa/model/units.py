"""Ground and air units, and the notation of their counters (E3, E16)."""

import re
from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from campaign.kernel.refusal import refuse
from campaign.kernel.words import pick, shortened
from scenarios.europa.model.basics import Exact, Record, Side
from scenarios.europa.model.charts import UnitType

# "dormant" is a division that is broken down, or a part of one that is not. A unit that is
# "off map" is in the holding box that its `box` names, or `aboard` a ship.
Status = Literal["on map", "off map", "waiting", "eliminated", "withdrawn", "dormant"]
Mode = Literal["ordinary", "administrative", "rail"]

_COUNTER = re.compile(r"(\d\d?(?:-\d\d?){0,2})(\*?) (.+?) (II|III|X|XX|XX HQ|Cadre)")
_AIR_COUNTER = re.compile(
    r"(.+?) (\d\d?)([A-Z]{1,3})(\d\d?)(?: ([A-Z]+))? (\d\d?)(?:-(\d\d?))?/(\d\d?)"
)


class Counter(Struct, frozen=True, array_like=True):
    """`traits` and `armour` are those of its type in the charts."""

    text: str
    attack: int
    defence: int
    movement: int
    type: str
    size: str
    self_supported: bool
    traits: tuple[str, ...]
    armour: str

    def __str__(self) -> str:
        return self.text


class Unit(Record, frozen=True):
    """`dry_spell` counts the player turns running in which it had no full supply."""

    id: str
    name: str
    side: Side
    nation: str
    counter: Counter
    hex: str = ""
    status: Status = "on map"
    box: str = ""
    aboard: str = ""
    cadre: Counter | None = None
    full_strength: Counter | None = None
    parts: tuple[str, ...] = ()
    aa: int = 0
    winterized: bool = False
    dry_spell: int = 0
    fed: bool = False
    isolated: bool = False
    spent: Exact = "0"
    moved_by: str = ""
    attacked: bool = False
    retreated: bool = False
    disrupted: bool = False
    landing_at: str = ""
    sailed_from: str = ""
    seasick: bool = False
    # It has dropped on enemy units, and is no part of their stack.
    amid_enemy: bool = False

    # A company of a full battle: its platoons' SPs, its shells, and what it has dug.
    equipment: str = ""
    sps: tuple[int, ...] = ()
    rounds: int = 0
    works: str = ""

    def __str__(self) -> str:
        return self.name

    def has(self, trait: str) -> bool:
        return trait in self.counter.traits

    @property
    def is_division(self) -> bool:
        return self.counter.size == "XX"

    @property
    def turns_out_of_supply(self) -> int:
        """Which turn out of supply it feels; none while it draws on lesser sources (E12.2)."""
        return 0 if self.fed else (self.dry_spell + 1) // 2


class AirCounter(Struct, frozen=True, array_like=True):
    text: str
    attack: int
    type: str
    defence: int
    codes: str
    tactical: int
    strategic: int
    range: int

    def __str__(self) -> str:
        return self.text


class AirUnit(Record, frozen=True):
    """`hex` is its base, or where the carrier is that it is `aboard`."""

    id: str
    name: str
    side: Side
    nation: str
    counter: AirCounter
    hex: str = ""
    status: Status = "on map"
    box: str = ""
    aboard: str = ""
    operative: bool = True
    flown: bool = False

    def __str__(self) -> str:
        return self.name

    @property
    def is_fighter(self) -> bool:
        return "F" in self.counter.type

    @property
    def is_transport(self) -> bool:
        return "T" in self.counter.type

    @property
    def is_floatplane(self) -> bool:
        return "F" in self.counter.codes

    @property
    def base(self) -> str:
        """A hex, a box or a carrier's id; empty if it is not in play."""
        return self.aboard or self.box or self.hex


def parse_counter(text: str, types: Mapping[str, UnitType]) -> Counter:
    """`2-6 Inf III`, `3-2-8* Mtn X`, or `6 Inf XX HQ`, which has no strength."""
    text = " ".join(text.split())
    if not (found := _COUNTER.fullmatch(text)):
        fix = "Write it like “2-6 Inf III” or “3-2-8* Mtn X”"
        raise refuse(f"“{shortened(text)}” is not a counter", "E3.1", fix=fix)
    *strengths, movement = map(int, found[1].split("-"))
    attack, defence = (strengths[0], strengths[-1]) if strengths else (0, 0)
    name = pick(found[3], types, "unit type")
    kind = types[name]
    return Counter(
        text, attack, defence, movement, name, found[4], bool(found[2]), kind.traits, kind.armour
    )


def parse_air_counter(text: str) -> AirCounter:
    text = " ".join(text.split())
    if not (found := _AIR_COUNTER.fullmatch(text)):
        fix = "Write it like “Ju88A 4B5 3-5/26” or “Me109E 7F5 1/7”"
        raise refuse(f"“{shortened(text)}” is not an air counter", "E16.1", fix=fix)
    _, attack, kind, defence, codes, tactical, strategic, reach = found.groups("")
    return AirCounter(
        text, int(attack), kind, int(defence), codes, int(tactical), int(strategic or 0), int(reach)
    )
