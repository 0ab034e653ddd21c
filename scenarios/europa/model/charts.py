"""The charts: every number that the rules use. `data/core/charts.toml` explains each."""

from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta, field

from scenarios.europa.model.basics import Count, Exact, Positive, Record, exact
from scenarios.europa.model.house_charts import HouseCharts

Result = Literal["AE", "AH", "AR", "AS", "EX", "HX", "DR", "DH", "DE"]
Rating = Literal["full", "half", "neutral", "none"]
Ability = Literal["aeca", "aecd", "atec"]
Odds = Annotated[
    str, Meta(pattern=r"^[1-9]\d?(\.\d)?:[1-9]\d?$", description='odds such as "3:1" or "1.5:1"')
]
Faces = Annotated[
    str, Meta(pattern="^[CMFSN]{6}$", description="one of C, M, F, S and N for each of six faces")
]
# Rows of (at least this much, what it gives).
Ladder = tuple[tuple[Exact, int], ...]


class CombatTable(Record, frozen=True):
    """`words` is for a title whose results mean something else than the core's."""

    columns: tuple[Odds, ...]
    lowest_roll: int
    rows: tuple[tuple[Result, ...], ...]
    words: dict[Result, str] = field(default_factory=dict)


class Terrain(Record, frozen=True):
    """`mp` goes by gait, and the hex is closed to a gait that it lacks."""

    mp: dict[str, Positive] = field(default_factory=dict)
    die: int = 0
    armour: bool = True
    attack: Exact = "1"
    only: tuple[str, ...] = ()
    spares: tuple[str, ...] = ()
    supply: Literal[1, 2] = 1
    freezes: bool = False
    stacking: str = "regular"


class Crossing(Record, frozen=True):
    mp: Count = 0
    attack: Exact = "1"
    closed: bool = False
    zoc: bool = True
    ferry: bool = False
    freezes: bool = False


class Weather(Record, frozen=True):
    overland: Count
    arctic_overland: Count
    road: Count
    mp: dict[str, Count] = field(default_factory=dict)
    die: int = 0
    poor: bool = False
    cold: bool = False
    freezing: bool = False


class Ice(Record, frozen=True):
    forms: Literal["snow", "opening snow", "second cold turn"]
    zones: tuple[str, ...]


class Arctic(Record, frozen=True):
    mp_times: Positive
    zoc_sizes: tuple[str, ...]
    exploitation: bool
    rule: str


class Stacking(Record, frozen=True):
    any_size: Count
    non_divisional: Count
    artillery: Count
    by_re: bool = False
    rule: str = "E8"


class ArmourRatings(Record, frozen=True):
    aeca: Rating
    aecd: Rating
    atec: Rating


class UnitType(Record, frozen=True):
    traits: tuple[str, ...] = ()
    armour: str = "none"


class Movement(Record, frozen=True):
    leave_zoc: tuple[Count, Count]
    leave_zoc_nimbly: tuple[Count, Count]
    leave_reduced_zoc: Count
    nimble_nations: tuple[str, ...]
    overrun: Ladder
    rail_hexes: Positive
    rail_boarding: Count


class Modifiers(Record, frozen=True):
    aeca: Ladder
    aecd: Ladder
    atec: Ladder
    winterization: Ladder
    engineers: Ladder
    fort: int
    surprise: int


class Success(Record, frozen=True):
    destroyed: int
    succeeds: int


class Starvation(Record, frozen=True):
    from_turn: Positive
    lost: int
    home_city: int
    snow: int


class Engineering(Record, frozen=True):
    demolish_mp: Count
    repair_mp: Count


class Air(Record, frozen=True):
    capacity: dict[str, Count]
    transfer_range: Positive
    most_difference: Count
    killed: int
    aborted: int
    returned: int
    antiaircraft: Ladder
    antiaircraft_kills: Count
    airbase_antiaircraft: Count
    bombing: Ladder
    harassment: Ladder
    defensive_share: Exact
    load: Exact
    repair: int
    escape: int
    drop_lost: int
    drop_disrupted: int
    extended_range: Positive = 1
    extended_share: Exact = "1/3"


class Sea(Record, frozen=True):
    mp: Count
    landing_attack: Exact
    surf: int
    reaction_range: Count
    supplies_per_re: Positive


class Charts(Record, frozen=True):
    note: str
    combat: CombatTable
    terrain: dict[str, Terrain]
    hexsides: dict[str, Crossing]
    weather: dict[str, Weather]
    ice: Ice
    arctic: Arctic
    climate: dict[str, dict[str, Faces]]
    stacking: dict[str, Stacking]
    sizes: dict[str, Exact]
    types: dict[str, UnitType]
    armour: dict[str, ArmourRatings]
    movement: Movement
    modifiers: Modifiers
    success: Success
    starvation: Starvation
    engineering: Engineering
    air: Air
    sea: Sea
    house: HouseCharts


def climb(ladder: Ladder, amount: Fraction | int) -> int | None:
    """What the highest rung that the amount reaches gives."""
    reached = [(exact(least), gives) for least, gives in ladder if amount >= exact(least)]
    return max(reached)[1] if reached else None
