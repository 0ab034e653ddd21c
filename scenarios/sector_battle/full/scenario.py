"""The hex scenario of a full battle."""

from collections.abc import Iterator

from msgspec.structs import replace

from campaign.battle import NIGHT, OUTCOMES
from campaign.definition import Setting
from campaign.kernel.refusal import refuse
from campaign.units import FORW, REAR
from scenarios.battlefield.setup import FieldSetup
from scenarios.europa.model.basics import Side, enemy
from scenarios.europa.model.charts import Charts
from scenarios.europa.model.hexmap import Map
from scenarios.europa.model.scenario import FULL_BATTLE, Scenario, ScheduleEntry
from scenarios.europa.model.terms import Level, Objective, SpecialTurn, Terms, Victory
from scenarios.europa.model.units import Unit
from scenarios.europa.titles.full_battle import figures
from scenarios.europa.titles.sector_battle.figures import WORKS
from scenarios.sector_battle.battlefield import entry_zone
from scenarios.sector_battle.conversion import Conversion, standard_conversion
from scenarios.sector_battle.full.battle_map import BattleMap, battle_map
from scenarios.sector_battle.full.counters import Muster, Piece
from scenarios.sector_battle.full.deployment import Deployment
from scenarios.sector_battle.full.special_rules import note, special_rules
from scenarios.sector_battle.full.tables import tables
from scenarios.sector_battle.scenario import ANY_TURN, hex_sides
from scenarios.sector_battle.worth import rolls_to_hit
from scenarios.setup import Party

_FORCES_NOTE = "Each counter is a company or battery of the campaign's order of battle."


def turns_of(time: str, chosen: int | None = None) -> int:
    """`chosen` is the GM's figure for one battle."""
    table = tables()
    return min(
        table.most_turns, chosen or (table.night_turns if time == NIGHT else table.day_turns)
    )


def full_scenario(
    setup: FieldSetup,
    setting: Setting,
    conversion: Conversion | None = None,
    turns: int | None = None,
) -> Scenario:
    """The hex game of a battle, from the GM's set-up."""
    if not (setup.attacker.known and setup.defender.known):
        raise refuse("A battle's hex game is made from the GM's set-up, not a side's", "K10.3")
    conversion = conversion or standard_conversion()
    sides = hex_sides(setup.attacker.side, setup.defender.side)
    parties = {sides[party.side]: party for party in (setup.attacker, setup.defender)}
    attacker, field = sides[setup.attacker.side], battle_map(setup)
    zones = {attacker: tuple(map(entry_zone, setup.zones.entries)), enemy(attacker): (FORW, REAR)}
    if not all(field.map.hexes_of(own) for own in zones.values()):
        text = f"The battlefield of {setup.sector.label} has no land for a side to set up on"
        raise refuse(text, "K15.1", fix="Repaint it, or make this a short battle")

    muster, pieces = Muster(setting, setup.visibility, conversion), list[Piece]()
    placed: dict[str, tuple[Unit, ScheduleEntry]] = {}
    for side, party in parties.items():
        own = [
            p for each in party.contingents for p in muster.pieces(each, side, party.name.lower())
        ]
        deployment = Deployment(field, zones[side], zones[enemy(side)])
        placed |= {unit.id: (unit, entry) for unit, entry in deployment.place(own)}
        pieces += own

    weather, hours = conversion.weather_of(setup.ground), turns_of(setup.time, turns)
    numbers = dict(_figures(setup, conversion))
    terms = Terms(
        name=f"{setup.sector.label}, {'night of ' * (setup.time == NIGHT)}day {setup.day}",
        first_turn=ANY_TURN,
        last_turn=ANY_TURN,
        when=setup.date,
        rules=FULL_BATTLE,
        note=note(setup),
        side_names={side: party.name for side, party in parties.items()},
        deploys_first=enemy(attacker),
        special_turns=tuple(
            SpecialTurn(
                f"{side} {n}", f"Hour {n} of {hours}, {party.name} turn", side, ("movement",)
            )
            for n in range(1, hours + 1)
            for side, party in parties.items()
        ),
        climate=weather,
        forts=field.forts,
        victory=_victory(setup, attacker, field),
        figures=numbers,
        special_rules=special_rules(setup, hours, numbers, conversion),
    )
    return Scenario(
        terms,
        field.map,
        _charts(conversion, field.map, weather),
        units=tuple(placed[piece.unit.id][0] for piece in pieces),
        schedule={piece.unit.id: placed[piece.unit.id][1] for piece in pieces},
        forces_note=_FORCES_NOTE,
        companies={piece.unit.id: piece.company for piece in pieces},
        secrets={
            side: tuple(_secrets(setup, party, side, field, conversion))
            for side, party in parties.items()
        },
    )


def _victory(setup: FieldSetup, attacker: Side, field: BattleMap) -> Victory:
    """The set-up's own objectives and thresholds."""
    ours, theirs, defender = setup.attacker.name, setup.defender.name, enemy(attacker)
    winners: tuple[Side | None, ...] = (attacker, attacker, None, defender, defender)
    names = (*(f"{ours} {OUTCOMES[n]}" for n in (0, 1)), "Draw")
    names += tuple(f"{theirs} {OUTCOMES[n]}" for n in (1, 0))
    places = ((OUTCOMES.index(band.outcome), band.least) for band in setup.thresholds)
    levels = tuple(Level(names[place], winners[place], least) for place, least in places)
    objectives = tuple(Objective(at) for at in field.objectives)
    return Victory(attacker, "0", levels=levels, objectives=objectives)


def _figures(setup: FieldSetup, conversion: Conversion) -> Iterator[tuple[str, int]]:
    """All that the rules need, so that a stored game outlives its tables."""
    table, short = tables(), conversion.battle
    yield from table.figures.items()
    yield from zip(WORKS, (short.improved_positions, short.trenches), strict=True)
    yield figures.SIGHT, max(1, min(table.longest_sight, 2 * setup.visibility // 5))
    yield figures.WORTH_A_POINT, table.worth_a_point
    yield figures.SURPRISE, short.night_surprise
    yield figures.SURPRISE_TURNS, table.surprise_turns * (setup.time == NIGHT)
    yield figures.OBJECTIVE_POINTS, setup.objective_points
    all_objectives = max(1, setup.objectives) * setup.objective_points
    yield figures.LOSS_POINTS, all_objectives * table.loss_points // 100
    for result, shares in table.losses.items():
        for role, share in zip(("attacker", "defender"), shares, strict=True):
            yield figures.loss_figure(result, role), share


def _secrets(
    setup: FieldSetup, party: Party, side: Side, field: BattleMap, conversion: Conversion
) -> Iterator[str]:
    aircraft = (name for name, count in party.strikes.items() for _ in range(count))
    for need in rolls_to_hit(aircraft, setup.visibility, conversion):
        yield f"{figures.STRIKE} {need}"
    yield from (f"{kind} {at} {side}" for kind, at, own in field.fieldworks if own == party.side)


def _charts(conversion: Conversion, hexmap: Map, weather: str) -> Charts:
    """Without the terrain and the weather that this battle lacks."""
    charts = tables().charts
    return replace(
        charts,
        terrain={name: charts.terrain[name] for name in ("clear", *hexmap.terrain)},
        weather={name: conversion.charts.weather[name] for name in ("clear", weather)},
    )
