"""The shape of the rule tables. Their usual values are data: `standard-rules.toml`."""

from msgspec import Struct


class UnitRules(Struct, frozen=True):
    stacking: int
    morale: int
    remo: int
    reserves: int
    transport_per_sp: int


class FatigueRules(Struct, frozen=True):
    per_mob: int
    fatigued_at: int
    penalty: int
    floor: int

    def is_fatigued(self, fatigue: int) -> bool:
        """K5.2."""
        return fatigue >= self.fatigued_at


class DiggingRules(Struct, frozen=True):
    improved: int
    trenches: int


class InitiativeRules(Struct, frozen=True):
    die: int
    on_foot: int
    several_mob: int
    shattered: int
    out_of_supply: int
    two_dsus: int


class MoraleRules(Struct, frozen=True):
    die: int
    major_result: int


class StrategicRules(Struct, frozen=True):
    motorized: int
    foot: int


class RecoveryRules(Struct, frozen=True):
    """Percentages of what is missing."""

    infantry: int
    armour: int


class BattleRules(Struct, frozen=True):
    """What a set-up tells the builder of the scenario (K7.5)."""

    hexes: int
    no_mans_land: int
    day_turns: int
    night_turns: int
    ammunition: int
    ammunition_out_of_supply: int
    objectives: int
    objective_points: int
    major_victory: int
    minor_victory: int
    minor_loss: int
    major_loss: int
    lopsided_odds: int


class LadderRules(Struct, frozen=True):
    major_victory: int
    minor_victory: int
    draw: int
    minor_loss: int
    major_loss: int
    winning_day: int
    losing_day: int
    drawn_day: int


class Conditions(Struct, frozen=True):
    """A line of a forecast's table. `rolls` is its lowest and highest roll."""

    rolls: tuple[int, int]
    name: str
    ground: str
    visibility: int
    night_visibility: int


class Forecast(Struct, frozen=True):
    rolls: tuple[int, int]
    name: str
    flying: bool
    conditions: tuple[Conditions, ...]


class Aircraft(Struct, frozen=True):
    rolls: tuple[int, int]
    name: str


class SpecialDays(Struct, frozen=True):
    """What differs on some days. `hold` lists the sides that may not MOB."""

    days: tuple[int, ...]
    forecast: str = ""
    conditions: str = ""
    hold: tuple[str, ...] = ()
    initiative: str = ""
    modifiers: dict[str, int] = {}


class Rules(Struct, frozen=True):
    units: UnitRules
    fatigue: FatigueRules
    digging: DiggingRules
    initiative: InitiativeRules
    morale: MoraleRules
    strategic: StrategicRules
    recovery: RecoveryRules
    battle: BattleRules
    ladder: LadderRules
    weather: tuple[Forecast, ...]
    aircraft: tuple[Aircraft, ...]
    special_days: tuple[SpecialDays, ...]

    def forecast(self, name: str) -> Forecast:
        return next(forecast for forecast in self.weather if forecast.name == name)

    def special(self, day: int) -> SpecialDays:
        """All that is special about one day; a later entry wins where two disagree."""
        merged = SpecialDays((day,))
        for entry in self.special_days:
            if day in entry.days:
                merged = SpecialDays(
                    (day,),
                    entry.forecast or merged.forecast,
                    entry.conditions or merged.conditions,
                    merged.hold + entry.hold,
                    entry.initiative or merged.initiative,
                    merged.modifiers | entry.modifiers,
                )
        return merged
