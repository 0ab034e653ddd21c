"""E20: orders that send air units on missions."""

from collections.abc import Iterator, Sequence

from campaign.kernel.refusal import Fault, raise_any, refuse
from campaign.kernel.words import counted, listing
from scenarios.europa.commands import Fly
from scenarios.europa.model.basics import enemy
from scenarios.europa.model.state import Mission
from scenarios.europa.model.units import AirUnit
from scenarios.europa.rules.air_strength import bombing_strength
from scenarios.europa.rules.airbases import (
    airbase_size,
    airbases,
    based_at,
    free_places,
    take_off_from_base,
    take_offs_left,
)
from scenarios.europa.rules.book import derived, rule
from scenarios.europa.rules.game import Game

UNARMED = ("transfer", "escort", "patrol")


@derived
def targets(game: Game, mission: str) -> frozenset[str]:
    """The hexes where the phasing side has any use for a mission."""
    side, foe, state = game.side, enemy(game.side), game.state
    theirs = {at for at, owner in state.owners.items() if owner == foe}
    match mission:
        case "transfer":
            found = set(airbases(game, side))
        case "escort":
            found = {m.hex for m in state.missions if m.side == side and m.kind not in UNARMED}
        case "ground support":
            found = {unit.hex for unit in game.troops(foe)}
        case "bomb air units":
            found = {air.hex for air in game.aircraft(foe)}
        case "bomb airbase":
            found = {at for at in theirs if airbase_size(game, at)}
        case "bomb ships":
            found = theirs.intersection(state.ships_in) | ships_at_large(game)
        case "bomb port":
            found = theirs.intersection(game.map.ports)
        case "bomb rail depot":
            found = theirs.intersection(depot.hex for depot in game.terms.depots)
        case "bomb city":
            found = {at for at, p in game.map.place_at.items() if p.kind != "point"} & theirs
        case _:
            found = set(game.board.land)
    return frozenset(found - game.board.barred[side].keys())


@rule
def ships_at_large(game: Game) -> set[str]:
    """Where a title has enemy vessels other than transports in port."""
    return set()


def flight_faults(
    game: Game, flight: Sequence[AirUnit], at: str, times: int = 1
) -> Iterator[Fault]:
    """What keeps these units from flying to a hex at so many times their range."""
    if number := game.board.barred[game.side].get(at):
        yield Fault(f"{game.map.label(at)} is closed to this side's air units", number)
    for air in flight:
        if not air.operative:
            yield Fault(f"{air} is inoperative", "E16")
        elif air.flown:
            yield Fault(f"{air} has already flown in this player turn", "E20")
        elif (far := game.distance(air.hex, at)) > air.counter.range * times:
            yield Fault(
                f"{at} is {far} hexes from {air}, which reaches {air.counter.range * times}", "E20"
            )
        elif sum(other.hex == air.hex for other in flight) > (
            left := take_offs_left(game, air.hex)
        ):
            text = f"{game.map.label(air.hex)} has {counted(max(left, 0), 'take-off')} left"
            yield Fault(text, "E17")


@rule
def check_fly(game: Game, order: Fly) -> list[AirUnit]:
    flight, at, mission = game.own_air(order.air), order.hex, order.mission
    game.check_hex(at)
    times = game.charts.air.transfer_range if mission == "transfer" else 1
    raise_any(flight_faults(game, flight, at, times))
    if at not in targets(game, mission):
        raise refuse(f"{game.map.label(at)} has no target for the mission “{mission}”", "E20")
    if mission == "transfer" and free_places(game, at) < len(flight):
        raise refuse(f"The airbase at {game.map.label(at)} has too little room", "E17")
    for air in flight:
        if mission == "transfer" and air in based_at(game, at):
            raise refuse(f"{air} is already at {game.map.label(at)}", "E20")
        if mission in ("escort", "patrol") and not air.is_fighter:
            raise refuse(f"{air} is not a fighter, so it cannot fly {mission}", "E20")
        if mission not in UNARMED and not bombing_strength(game, air, mission, at):
            raise refuse(f"{air} has no bombing strength for the mission “{mission}”", "E20")
    return flight


def fly(game: Game, order: Fly, flight: list[AirUnit]) -> None:
    launch(game, Mission(game.side, order.mission, order.hex, order.air))


def launch(game: Game, mission: Mission) -> None:
    flight = [game.state.air[name] for name in mission.air]
    for air in flight:
        take_off_from_base(game, air)
    game.state.missions.append(mission)
    text = f"Sent to {game.map.label(mission.hex)}, {mission.kind}: {listing(map(str, flight))}"
    game.tell("mission", "E20", text, at=mission.hex, unit=mission.air[0])
