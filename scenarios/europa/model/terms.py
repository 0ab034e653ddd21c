"""The contents of scenario.toml: turns, ground, supply, transport and victory."""

from msgspec import field

from scenarios.europa.model.basics import Count, Date, Exact, Phase, Record, Side, side_name
from scenarios.europa.model.hexes import Hex
from scenarios.europa.model.hexmap import Area, Border
from scenarios.europa.model.house_terms import HouseTerms
from scenarios.europa.model.sea_terms import SeaTerms


class SpecialTurn(Record, frozen=True):
    """A surprise or reaction turn, played before the first game turn and in its weather. One
    whose id and only phase are "set-up" is a further turn of the set-up."""

    id: str
    name: str
    side: Side
    phases: tuple[Phase, ...]


class Source(Record, frozen=True):
    """A supply source: for every nation of its side unless some are named, and full unless it
    has a `limit` in REs. A `port` serves only while it works, and each hit on it takes `per_hit`
    from the limit. A `stockpile` is gone for good once its hex has been captured."""

    name: str
    side: Side
    hexes: tuple[Area, ...]
    nations: tuple[str, ...] = ()
    limit: Count = 0
    port: bool = False
    per_hit: Count = 0
    stockpile: bool = False


class Barrier(Record, frozen=True):
    """Hexes and hexsides that the ground and air units of some sides may not use."""

    rule: str
    sides: tuple[Side, ...]
    hexes: tuple[Area, ...] = ()
    hexsides: tuple[Border, ...] = ()


class Depot(Record, frozen=True):
    """The depots of each `nation` make up a rail capacity of their own."""

    side: Side
    hex: Hex
    capacity: Count
    nation: str = ""


class Shipping(Record, frozen=True):
    """A side's naval transport points, and what else it may do by sea."""

    points: Count = 0
    since: Date | None = None
    landings: bool = False
    supply_lines: bool = False


class Grant(Record, frozen=True):
    """Replacement points, which come only if the nation's side owns `hex`, where one is named."""

    date: Date
    side: Side
    nation: str
    points: Count
    hex: Hex | None = None


class Level(Record, frozen=True):
    """A level of victory. The lowest has no `at_least`, and a draw no `winner`."""

    name: str
    winner: Side | None = None
    at_least: int | None = None


class Objective(Record, frozen=True):
    """A hex worth `points` to its owner at the end. Computer players go for it in any case."""

    hex: Hex
    points: Count = 0


class Victory(Record, frozen=True):
    """Net points are those of `side` less its enemy's. `loss` is what an enemy RE or air unit is
    worth, unless its nation has a value of its own."""

    side: Side = "axis"
    loss: Exact = "1"
    loss_by_nation: dict[str, Exact] = field(default_factory=dict)
    levels: tuple[Level, ...] = (
        Level("Axis victory", "axis", 1),
        Level("Draw", None, 0),
        Level("Allied victory", "allied"),
    )
    objectives: tuple[Objective, ...] = ()


class SpecialRule(Record, frozen=True):
    """One of the title's rules in a sentence or two, for the players' papers."""

    rule: str
    text: str


class GuideStep(Record, frozen=True):
    """One step of the guide to a first turn. It is for both sides and every phase unless it names
    one, and its `hexes` are pointed out on the map."""

    text: str
    side: Side | None = None
    phase: Phase | None = None
    hexes: tuple[Hex, ...] = ()


class Terms(Record, frozen=True):
    """`figures` holds the numbers that a title's own rules use. `climate` is the weather zone of
    every hex that `zones` leaves out."""

    name: str
    first_turn: Date
    last_turn: Date
    rules: str = "core"
    options: tuple[str, ...] = ()
    note: str = ""
    deploys_first: Side = "allied"
    special_turns: tuple[SpecialTurn, ...] = ()
    climate: str = "D"
    zones: dict[str, tuple[Area, ...]] = field(default_factory=dict)
    owners: dict[Side, tuple[Area, ...]] = field(default_factory=dict)
    homelands: dict[str, tuple[Area, ...]] = field(default_factory=dict)
    sources: tuple[Source, ...] = ()
    barriers: tuple[Barrier, ...] = ()
    depots: tuple[Depot, ...] = ()
    forts: tuple[Hex, ...] = ()
    airfields: tuple[Hex, ...] = ()
    antiaircraft: dict[Hex, Count] = field(default_factory=dict)
    port_approaches: dict[Hex, tuple[Hex, ...]] = field(default_factory=dict)
    shipping: dict[Side, Shipping] = field(default_factory=dict)
    sea: SeaTerms = SeaTerms()
    house: HouseTerms = HouseTerms()
    replacements: tuple[Grant, ...] = ()
    victory: Victory = Victory()
    figures: dict[str, int] = field(default_factory=dict)
    special_rules: tuple[SpecialRule, ...] = ()
    guide: tuple[GuideStep, ...] = ()
    side_names: dict[Side, str] = field(default_factory=dict)
    when: str = ""
    """A game with a `when`, such as "4 January 1945", is its special turns alone, on that date."""

    def side_label(self, side: Side) -> str:
        """`Allied`, or the scenario's own name for the side."""
        return self.side_names.get(side) or side.title()

    def side_phrase(self, side: Side) -> str:
        """`the Allies`, or `the Soviet side`."""
        return f"the {self.side_names[side]} side" if side in self.side_names else side_name(side)
