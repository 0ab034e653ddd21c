"""A hex game's state: units, owners, markers and the combat under way."""

from copy import copy

from msgspec import Struct

from scenarios.europa.commands import Command, Policy
from scenarios.europa.model.basics import Exact, Phase, Record, Side
from scenarios.europa.model.ships import Ship
from scenarios.europa.model.units import AirUnit, Unit


class Option(Record, frozen=True):
    id: str
    label: str


class Choice(Record, frozen=True):
    """A question to one side: pick from `fewest` to `most` options. `hex` is where it arose."""

    side: Side
    kind: str
    prompt: str
    options: tuple[Option, ...]
    fewest: int
    most: int
    default: tuple[str, ...]
    rule: str
    hex: str = ""


class Task(Record, frozen=True):
    """A step of the rules that is still to be run, and the unit or hex that it concerns."""

    step: str
    subject: str = ""


class LossesOwed(Record, frozen=True):
    """Strength that some units must still lose, `required_owed` of it from `required` (E9.8)."""

    units: tuple[str, ...]
    owed: Exact
    required: tuple[str, ...] = ()
    required_owed: Exact = "0"


class Combat(Record, frozen=True):
    """The attack that is being settled."""

    hex: str
    attackers: tuple[str, ...]
    surprise: str = ""
    advance: tuple[str, ...] | None = None
    debt: LossesOwed | None = None
    retreating: tuple[str, ...] = ()


class Mission(Record, frozen=True):
    """Air units on one errand. One that has `arrived` stays over its hex to do its work.
    `base` is the box or carrier that a transfer is bound for."""

    side: Side
    kind: str
    hex: str
    air: tuple[str, ...]
    cargo: tuple[str, ...] = ()
    supplies: int = 0
    arrived: bool = False
    base: str = ""


class LandingPlan(Record, frozen=True):
    hex: str
    day: int


class Verdict(Record, frozen=True):
    """`net` is the points of the scenario's `victory.side` less its enemy's."""

    level: str
    winner: Side | None
    net: Exact


class HexState(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """Its containers hold only values that never change, so a shallow copy of each is enough."""

    format: int
    day: int
    phase: Phase
    units: dict[str, Unit]
    air: dict[str, AirUnit]
    owners: dict[str, Side]
    weather: dict[str, str]
    points: dict[Side, Exact]
    ships: dict[str, Ship] = {}
    replacements: dict[str, Exact] = {}
    combats: int = 0
    verdict: Verdict | None = None

    # Marks on the map. `hits` goes by names such as "port 0724".
    forts: list[str] = []
    built_airfields: list[str] = []
    building: dict[str, str] = {}
    hits: dict[str, int] = {}
    broken_bridges: list[str] = []
    supplies: dict[str, Exact] = {}
    captured_cities: list[str] = []
    missions: list[Mission] = []
    ships_in: list[str] = []
    ships_sunk: dict[str, int] = {}
    """NTPs lost, by their nation, or by their side if they have none."""
    found_mines: list[str] = []
    notes: dict[str, tuple[str, ...]] = {}
    """A title's own bookkeeping."""

    # What lasts for a player turn; `taken`, the hexes that changed hands, lasts for a phase.
    altered_terrain: dict[str, str] = {}
    seized_bridges: list[str] = []
    attacked_hexes: list[str] = []
    used: dict[str, Exact] = {}
    rolled: dict[str, int] = {}
    taken: list[str] = []
    beach_supplies: dict[str, int] = {}

    # What is under way.
    agenda: list[Task] = []
    battle: Combat | None = None
    choice: Choice | None = None

    # Secrets. `form` is the rest of the phasing side's orders, held up by a choice.
    instructions: dict[Side, dict[str, Policy]] = {}
    plans: dict[str, LandingPlan] = {}
    mines: dict[Side, tuple[str, ...]] = {}
    secrets: dict[Side, tuple[str, ...]] = {}
    """What a title has a side write down."""
    seen: list[str] = []
    """Where a title hides units: the ids of those that their enemy sees."""
    form: list[Command] = []

    def fork(self) -> "HexState":
        """A copy that can be changed without touching this one."""
        twin = copy(self)
        for name in self.__struct_fields__:
            if type(value := getattr(self, name)) in (dict, list):
                setattr(twin, name, value.copy())
        return twin
