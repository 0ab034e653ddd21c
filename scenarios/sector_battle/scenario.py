"""The hex scenario of a sector battle."""

from collections.abc import Iterator

from msgspec.structs import asdict, replace

from campaign.battle import NIGHT, OUTCOMES
from campaign.kernel.refusal import refuse
from campaign.tables import Rules
from campaign.units import FORW, REAR
from scenarios.europa.model.basics import SIDES, Side, enemy
from scenarios.europa.model.charts import Charts
from scenarios.europa.model.scenario import Scenario, ScheduleEntry
from scenarios.europa.model.terms import Level, Objective, Source, SpecialTurn, Terms, Victory
from scenarios.europa.model.units import Unit
from scenarios.europa.titles.sector_battle import figures
from scenarios.sector_battle.battlefield import BattleMap, battlefield, entry_zone
from scenarios.sector_battle.conversion import Conversion, standard_conversion
from scenarios.sector_battle.counters import counters_of, troops_of
from scenarios.sector_battle.deployment import deploy
from scenarios.sector_battle.special_rules import GUIDE, special_rules
from scenarios.sector_battle.worth import rolls_to_hit, rout_factor
from scenarios.setup import Party, Setup

# The core wants a half-month, though no rule of a battle reads it.
ANY_TURN = "Jan I 40"
_FORCES_NOTE = "Strengths are shares of this battle alone, and say nothing of a regiment's SPs."


def hex_sides(one: str, other: str) -> dict[str, Side]:
    """The core's side for each of a campaign's two, by id, and the same in all its battles.
    One called `axis` or `allied` keeps its name. Otherwise the first in the alphabet is `axis`."""
    ranked = sorted((one, other), key=lambda side: (side != "axis", side == "allied", side))
    return dict(zip(ranked, SIDES, strict=True))


def scenario_of(setup: Setup, rules: Rules, conversion: Conversion | None = None) -> Scenario:
    """The hex game of a battle, from the GM's set-up and the campaign's tables."""
    if not (setup.attacker.known and setup.defender.known):
        raise refuse("A battle's hex game is made from the GM's set-up, not a side's", "K10.3")
    conversion = conversion or standard_conversion()
    sides = hex_sides(setup.attacker.side, setup.defender.side)
    parties = {sides[party.side]: party for party in (setup.attacker, setup.defender)}
    attacker = sides[setup.attacker.side]
    field = battlefield(setup.sector, setup.zones.entries, conversion)
    troops = {
        side: troops_of([c.force for c in party.contingents], setup.visibility, rules, conversion)
        for side, party in parties.items()
    }
    worth = {side: sum(troop.worth for troop in troops[side]) for side in SIDES}
    units: list[tuple[Unit, ScheduleEntry]] = []
    for side, party in parties.items():
        share = worth[side] / (sum(worth.values()) or 1)
        nation, prefix = party.name.lower(), "att" if side == attacker else "def"
        counters = counters_of(troops[side], share, side, nation, prefix, rules, conversion)
        units += deploy(counters, field, conversion.charts)
    units.sort(key=lambda pair: (pair[0].side, len(pair[0].id), pair[0].id))

    entries = tuple(map(entry_zone, setup.zones.entries))
    weather = conversion.weather_of(setup.ground)
    terms = Terms(
        name=f"{setup.sector.label}, {'night of ' * (setup.time == NIGHT)}day {setup.day}",
        first_turn=ANY_TURN,
        last_turn=ANY_TURN,
        when=setup.date,
        rules=figures.TITLE,
        note=_note(setup),
        side_names={side: party.name for side, party in parties.items()},
        deploys_first=enemy(attacker),
        special_turns=tuple(_turns(setup, parties, conversion)),
        climate=weather,
        owners={attacker: entries, enemy(attacker): (FORW, REAR)},
        # No supply is judged, but retreats make for these.
        sources=(Source("Entry", attacker, entries), Source("Rear", enemy(attacker), (REAR,))),
        victory=_victory(parties, attacker, field, conversion),
        figures=dict(_figures(setup, parties, worth, conversion)),
        special_rules=special_rules(setup, rules, conversion),
        guide=GUIDE,
    )
    return Scenario(
        terms,
        field.map,
        _charts(conversion.charts, field, weather),
        units=tuple(unit for unit, _ in units),
        schedule={unit.id: posting for unit, posting in units},
        forces_note=_FORCES_NOTE,
    )


def _note(setup: Setup) -> str:
    return (
        f"The {setup.attacker.name} side attacks {setup.sector.label} by {setup.time}. It takes "
        "the sector with a victory, for which it usually needs two of the three objectives."
    )


def _turns(
    setup: Setup, parties: dict[Side, Party], conversion: Conversion
) -> Iterator[SpecialTurn]:
    """`parties` has the attacker first."""
    hours = conversion.battle.night if setup.time == NIGHT else conversion.battle.day
    for number, hour in enumerate(hours, 1):
        for side, party in parties.items():
            name = f"{hour}, {party.name} turn"
            yield SpecialTurn(f"{side} {number}", name, side, ("movement", "combat"))


def _victory(
    parties: dict[Side, Party], attacker: Side, field: BattleMap, conversion: Conversion
) -> Victory:
    """Its levels are the campaign's five results, in their order."""
    table, defender = conversion.victory, enemy(attacker)
    ours, theirs = parties[attacker].name, parties[defender].name
    levels = (
        Level(f"{ours} {OUTCOMES[0]}", attacker, table.major_victory),
        Level(f"{ours} {OUTCOMES[1]}", attacker, table.minor_victory),
        Level("Draw", None, table.draw),
        Level(f"{theirs} {OUTCOMES[1]}", defender, table.minor_loss),
        Level(f"{theirs} {OUTCOMES[0]}", defender),
    )
    objectives = tuple(Objective(at, table.objective) for at in field.objectives)
    return Victory(attacker, str(2 * table.step), levels=levels, objectives=objectives)


def _figures(
    setup: Setup, parties: dict[Side, Party], worth: dict[Side, float], conversion: Conversion
) -> Iterator[tuple[str, int]]:
    """All that the rules and the result need, so that a stored game outlives its conversion."""
    table = conversion.battle
    yield from zip(figures.WORKS, (table.improved_positions, table.trenches), strict=True)
    yield figures.SURPRISE, table.night_surprise if setup.time == NIGHT else 0
    for side, party in parties.items():
        aircraft = (name for name, count in party.strikes.items() for _ in range(count))
        for number, need in enumerate(rolls_to_hit(aircraft, setup.visibility, conversion), 1):
            yield figures.strike_figure(side, number), need
        rout, rates = rout_factor(worth[side], worth[enemy(side)], conversion), conversion.losses
        for cause in ("present", "combat", "reduced", "eliminated"):
            rate = min(1.0, asdict(rates)[cause] / 100 * rout)
            yield figures.loss_figure(side, cause), round(rate * figures.MILLION)


def _charts(charts: Charts, field: BattleMap, weather: str) -> Charts:
    """Without the terrain and the weather that this battle lacks."""
    return replace(
        charts,
        terrain={name: charts.terrain[name] for name in ("clear", *field.map.terrain)},
        weather={name: charts.weather[name] for name in ("clear", weather)},
    )
