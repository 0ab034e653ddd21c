"""E4: the sequence of play."""

from scenarios.europa.rules import naval_phase
from scenarios.europa.rules.agenda import Step
from scenarios.europa.rules.air_phase import air_phase_tasks
from scenarios.europa.rules.airbases import repair_aircraft
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.engineering import finish_building
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.landings import end_landings, reaction_tasks
from scenarios.europa.rules.ownership import claim_zones, walk
from scenarios.europa.rules.reinforcements import place_those_due, withdraw
from scenarios.europa.rules.replacements import grant_replacements
from scenarios.europa.rules.scoring import end_game
from scenarios.europa.rules.supply import judge_isolation, judge_supply
from scenarios.europa.rules.weather import roll_weather


@Step
def end_phase(game: Game, _: str) -> None:
    game.then(next_phase())
    close_phase(game)


@Step
def end_turn(game: Game, day: str) -> None:
    """End phases until that day is over."""
    if day == str(game.state.day):
        game.then(end_phase(), end_turn(day))


@Step
def next_phase(game: Game, _: str) -> None:
    state, phases = game.state, game.turn.phases
    if state.phase != "set-up":
        claim_zones(game)
    state.taken.clear()
    if state.phase != phases[-1]:
        state.phase = phases[phases.index(state.phase) + 1]
        open_phase(game)
        return
    close_turn(game)
    game.final = True
    if state.day == len(game.scenario.turns):
        end_game(game, "The last turn is over")
    elif not state.verdict:
        state.day += 1
        state.phase = game.turn.phases[0]
        open_turn(game)
        open_phase(game)


@rule
def open_turn(game: Game) -> None:
    state, turn = game.state, game.turn
    game.tell("turn", "E4", f"{turn.name} begins")
    if turn.special == "set-up":
        return
    # Patrols and harassment last until their owner's next turn, and so do ships in port.
    state.missions = [mission for mission in state.missions if mission.side != turn.side]
    state.ships_in = [at for at in state.ships_in if not game.owns(turn.side, at)]
    aloft = {name for mission in state.missions for name in mission.air}
    for air in list(state.air.values()):
        if air.flown and air.id not in aloft:
            game.change(air, flown=False)
    for unit in game.troops(turn.side):
        if unit.disrupted:
            walk(game, unit, [unit.hex], disrupted=False)
    if weather_is_due(game):
        roll_weather(game)


@rule
def weather_is_due(game: Game) -> bool:
    before = game.scenario.turns[game.state.day - 2]
    return before.special == "set-up" or before.date != game.turn.date


@rule
def open_phase(game: Game) -> None:
    naval_phase.open_sea(game)
    match game.state.phase:
        case "initial":
            judge_supply(game)
            withdraw(game)
            grant_replacements(game)
            repair_aircraft(game)
            finish_building(game)
        case "combat":
            judge_isolation(game)
        case "exploitation":
            for unit in game.troops(game.side):
                if unit.has("c/m"):
                    game.change(unit, spent="0", moved_by="")


@rule
def close_phase(game: Game) -> None:
    naval_phase.close_sea(game)
    match game.state.phase:
        case "initial":
            place_those_due(game)
        case "movement":
            game.then(*reaction_tasks(game))
        case "air":
            game.then(*air_phase_tasks(game))
        case "combat":
            end_landings(game)


@rule
def close_turn(game: Game) -> None:
    state, could_attack = game.state, "combat" in game.turn.phases
    end_landings(game)
    for unit in game.troops(game.side):
        game.change(
            unit,
            spent="0",
            moved_by="",
            attacked=False,
            retreated=unit.retreated and not could_attack,
            landing_at="",
            sailed_from="",
            seasick=False,
        )
    state.missions = [mission for mission in state.missions if "support" not in mission.kind]
    for depot in game.terms.depots:
        if depot.side == game.side:
            state.hits.pop(f"rail depot {depot.hex}", None)
    for marks in (state.altered_terrain, state.used, state.rolled):
        marks.clear()
    state.seized_bridges.clear()
    state.attacked_hexes.clear()
    game.changed()
