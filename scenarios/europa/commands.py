"""All that a player can order. Units go by their ids; `str` gives the words of an order form."""

from typing import Literal

from msgspec import Struct

from scenarios.europa.model.basics import Phase
from scenarios.europa.model.units import Mode

Errand = Literal[
    "transfer",
    "escort",
    "patrol",
    "ground support",
    "harassment",
    "bomb air units",
    "bomb airbase",
    "bomb ships",
    "bomb port",
    "bomb rail depot",
    "bomb city",
]
Installation = Literal["port", "airbase", "bridge"]
Arrival = Literal["land", "rail", "sea"]
Policy = Literal["usual", "ask", "always", "never"]

_TRAVELS = ("move", "sail", "send", "ship", "fly", "ferry", "evacuate", "return")


class _Command(
    Struct,
    frozen=True,
    omit_defaults=True,
    forbid_unknown_fields=True,
    tag_field="do",
    tag=str.lower,
):
    pass


class Deploy(_Command, frozen=True):
    """Put a ground or air unit somewhere else in its set-up zone."""

    unit: str
    hex: str

    def __str__(self) -> str:
        return f"deploy {self.unit} at {self.hex}"


class Move(_Command, frozen=True):
    """Each unit takes its cheapest route, through the hexes of `via` if there are any."""

    units: tuple[str, ...]
    to: str
    mode: Mode = "ordinary"
    via: tuple[str, ...] = ()

    def __str__(self) -> str:
        how = {"ordinary": "", "administrative": " administratively", "rail": " by rail"}[self.mode]
        return f"move {_list(self.units)} to {self.to}{_clause('via', self.via)}{how}"


class Overrun(_Command, frozen=True):
    units: tuple[str, ...]
    hex: str

    def __str__(self) -> str:
        return f"overrun {self.hex} with {_list(self.units)}"


class Attack(_Command, frozen=True):
    """`surprise` names a commando among the attackers. `advance` names who takes the hex if it
    is emptied; left out, the standing instructions decide."""

    units: tuple[str, ...]
    hex: str
    surprise: str = ""
    advance: tuple[str, ...] | None = None

    def __str__(self) -> str:
        surprise = f" surprise by {self.surprise}" if self.surprise else ""
        advance = "" if self.advance is None else f" advance {_list(self.advance) or 'none'}"
        return f"attack {self.hex} with {_list(self.units)}{surprise}{advance}"


class Fly(_Command, frozen=True):
    """Missions are flown together when the air phase ends. A transfer's `hex` may also name a
    holding box or a carrier."""

    air: tuple[str, ...]
    mission: Errand
    hex: str

    def __str__(self) -> str:
        return f"fly {_list(self.air)} to {self.hex} {self.mission}"


class Airlift(_Command, frozen=True):
    """Carry units, or REs of supplies, to an airbase."""

    air: tuple[str, ...]
    hex: str
    units: tuple[str, ...] = ()
    supplies: int = 0

    def __str__(self) -> str:
        return f"airlift {_cargo(self.units, self.supplies)} to {self.hex} with {_list(self.air)}"


class Drop(_Command, frozen=True):
    """Drop airborne units, or REs of supplies, by parachute."""

    air: tuple[str, ...]
    hex: str
    units: tuple[str, ...] = ()
    supplies: int = 0

    def __str__(self) -> str:
        return f"drop {_cargo(self.units, self.supplies)} at {self.hex} with {_list(self.air)}"


class Sail(_Command, frozen=True):
    """Send ground units to a port, or ships to any water. `to` may also name a holding box."""

    units: tuple[str, ...]
    to: str

    def __str__(self) -> str:
        return f"sail {_list(self.units)} to {self.to}"


class ShipSupplies(_Command, frozen=True):
    supplies: int
    to: str

    def __str__(self) -> str:
        return f"ship {self.supplies} supplies to {self.to}"


class Embark(_Command, frozen=True):
    """Put units, or REs of supplies, aboard a ship: in port, or from another ship at sea."""

    ship: str
    units: tuple[str, ...] = ()
    supplies: int = 0

    def __str__(self) -> str:
        return f"embark {_cargo(self.units, self.supplies)} on {self.ship}"


class Unload(_Command, frozen=True):
    """Put ashore all that some ships carry, in the port where they lie."""

    ships: tuple[str, ...]

    def __str__(self) -> str:
        return f"unload {_list(self.ships)}"


class Bombard(_Command, frozen=True):
    """Lay the guns of task forces on a coastal hex, to support its attack or its defence."""

    ships: tuple[str, ...]
    hex: str

    def __str__(self) -> str:
        return f"bombard {self.hex} with {_list(self.ships)}"


class LayMines(_Command, frozen=True):
    hex: str

    def __str__(self) -> str:
        return f"lay mines at {self.hex}"


class PlanLanding(_Command, frozen=True):
    units: tuple[str, ...]
    hex: str

    def __str__(self) -> str:
        return f"plan landing of {_list(self.units)} at {self.hex}"


class Land(_Command, frozen=True):
    """Make the landing that was planned for some units, with any REs of supplies."""

    units: tuple[str, ...]
    supplies: int = 0

    def __str__(self) -> str:
        return f"land {_cargo(self.units, self.supplies)}"


class Build(_Command, frozen=True):
    unit: str
    what: Literal["fort", "airfield"]

    def __str__(self) -> str:
        return f"build {self.what} with {self.unit}"


class Demolish(_Command, frozen=True):
    """`toward` is the hex at the far end of a bridge."""

    unit: str
    what: Installation
    toward: str = ""

    def __str__(self) -> str:
        return f"demolish {self.what}{self.toward and ' to ' + self.toward} with {self.unit}"


class Repair(_Command, frozen=True):
    unit: str
    what: Installation
    toward: str = ""

    def __str__(self) -> str:
        return f"repair {self.what}{self.toward and ' to ' + self.toward} with {self.unit}"


class SeizeBridge(_Command, frozen=True):
    unit: str
    toward: str

    def __str__(self) -> str:
        return f"seize bridge to {self.toward} with {self.unit}"


class BreakDown(_Command, frozen=True):
    unit: str

    def __str__(self) -> str:
        return f"break down {self.unit}"


class Assemble(_Command, frozen=True):
    """`unit` is the division."""

    unit: str

    def __str__(self) -> str:
        return f"assemble {self.unit}"


class Reinforce(_Command, frozen=True):
    """Bring on a ground or air unit that is due, or one from the pool."""

    unit: str
    hex: str
    by: Arrival = "land"

    def __str__(self) -> str:
        return f"reinforce {self.unit} at {self.hex}{'' if self.by == 'land' else ' by ' + self.by}"


class Replace(_Command, frozen=True):
    """Rebuild an eliminated unit, or a cadre where it stands."""

    unit: str
    hex: str

    def __str__(self) -> str:
        return f"replace {self.unit} at {self.hex}"


class Special(_Command, frozen=True):
    """An order that a title or an option adds, by its verb. `hex` may also name a holding box."""

    verb: str
    units: tuple[str, ...] = ()
    hex: str = ""
    amount: int = 0

    def __str__(self) -> str:
        joint = "to" if self.verb.split(" ")[0] in _TRAVELS else "at"
        parts = (self.verb, self.amount, _list(self.units), self.hex and f"{joint} {self.hex}")
        return " ".join(str(part) for part in parts if part)


class Answer(_Command, frozen=True):
    """The ids of the options picked in the awaited choice."""

    picks: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"answer {_list(self.picks) or 'none'}"


class Instruct(_Command, frozen=True):
    """Set how one kind of choice is settled from now on. Either side may, at any time."""

    kind: str
    policy: Policy

    def __str__(self) -> str:
        return f"instruct {self.kind}: {self.policy}"


class EndPhase(_Command, frozen=True):
    """Naming the phase guards against ending the wrong one, and lets a form skip ahead."""

    phase: Phase | None = None

    def __str__(self) -> str:
        return f"end {self.phase} phase" if self.phase else "end phase"


class EndTurn(_Command, frozen=True):
    def __str__(self) -> str:
        return "end turn"


Command = (
    Deploy
    | Move
    | Overrun
    | Attack
    | Fly
    | Airlift
    | Drop
    | Sail
    | ShipSupplies
    | Embark
    | Unload
    | Bombard
    | LayMines
    | PlanLanding
    | Land
    | Build
    | Demolish
    | Repair
    | SeizeBridge
    | BreakDown
    | Assemble
    | Reinforce
    | Replace
    | Special
    | Answer
    | Instruct
    | EndPhase
    | EndTurn
)


def _list(names: tuple[str, ...]) -> str:
    return ", ".join(names)


def _clause(word: str, names: tuple[str, ...]) -> str:
    return f" {word} {_list(names)}" if names else ""


def _cargo(units: tuple[str, ...], supplies: int) -> str:
    return _list((*units, f"{supplies} supplies") if supplies else units)
