"""The tables of the house rules. `data/options/charts.toml` explains each."""

from scenarios.europa.model.basics import Count, Date, Exact, Positive, Record

_Row = tuple[int, int, int]


class TerrainCapability(Record, frozen=True):
    levels: tuple[Exact, Exact]
    chart: tuple[_Row, _Row, _Row]
    woodsmen: tuple[str, ...]
    woodsmen_types: tuple[str, ...]


class Commandos(Record, frozen=True):
    unique: tuple[str, ...]
    spoiling: int


class Airborne(Record, frozen=True):
    reaction_mp: Count
    weather: dict[str, int]
    glider: int
    commando: int
    enemy_units: int
    fort: int


class Doctrine(Record, frozen=True):
    since: Date
    modifier: int


class Overstack(Record, frozen=True):
    strength: Exact
    artillery_strength: Exact
    lost_control: int
    weather: dict[str, int]
    western: tuple[Doctrine, ...]
    soviet: tuple[Doctrine, ...]
    soviet_in_poor_weather: int
    mixed_western: int
    mixed_axis: int


class Werewolf(Record, frozen=True):
    guarded: int


class StrategicAir(Record, frozen=True):
    since: Date
    types: tuple[str, ...]
    units_for_one: Positive
    weakened: int
    points: tuple[tuple[Exact, int], ...]


class Sizes(Record, frozen=True):
    panzer_grenadiers: Exact
    not_army: tuple[str, ...]
    german_brigade: Exact
    italian_division: Exact
    full_sized_italians: tuple[str, ...]
    toward_surrender: Exact


class Armour(Record, frozen=True):
    size: Exact
    heavy_tanks: tuple[str, ...]
    jagdpanzers: tuple[str, ...]


class Demolition(Record, frozen=True):
    motorized_hits: Positive


class Mining(Record, frozen=True):
    points: Exact
    port: Exact
    homeland: Exact
    front: Exact
    danger_zone: Exact


class HouseCharts(Record, frozen=True):
    terrain_capability: TerrainCapability
    commandos: Commandos
    airborne: Airborne
    overstack: Overstack
    werewolf: Werewolf
    strategic_air: StrategicAir
    sizes: Sizes
    armour: Armour
    demolition: Demolition
    mining: Mining
