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
    OUT_OF_REACH,
    airbase_size,
    airbases,
    check_base,
    grounding,
    hex_toward,
    mission_fault,
    range_times,
    range_to,
    runway,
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
            found = {air.hex for air in game.aircraft(foe) if not air.aboard}
        case "bomb airbase":
            found = {at for at in theirs if airbase_size(game, at)}
        case "bomb ships":
            found = theirs.intersection(state.ships_in) | ships_at_large(game)
            found |= {ship.hex for ship in game.fleet(foe) if ship.hex}
        case "bomb port":
            found = theirs.intersection(game.map.ports)
        case "bomb rail depot":
            found = theirs.intersection(depot.hex for depot in game.terms.depots)
        case "bomb city":
            found = {at for at, p in game.map.place_at.items() if p.kind != "point"} & theirs
        case _:
            found = set(game.board.land)
            if mission == "patrol":
                found |= {ship.hex for ship in game.fleet(side) if ship.hex}
    return frozenset(found - game.board.barred[side].keys())


@rule
def ships_at_large(game: Game) -> set[str]:
    """Where a title has enemy vessels other than transports in port."""
    return set()


def flight_faults(
    game: Game, flight: Sequence[AirUnit], mission: str, place: str, times: int = 1
) -> Iterator[Fault]:
    """What keeps these units from flying to a place at so many times their range."""
    label = game.label(place)
    if number := game.board.barred[game.side].get(place):
        yield Fault(f"{label} is closed to this side's air units", number)
    for air in flight:
        reach, far = air.counter.range * times, range_to(game, air, place)
        if fault := grounding(game, air) or mission_fault(game, air, mission, place):
            yield fault
        elif not air.operative:
            yield Fault(f"{air} is inoperative", "E16")
        elif air.flown:
            yield Fault(f"{air} has already flown in this player turn", "E20")
        elif far == OUT_OF_REACH:
            yield Fault(f"{air} has no way to fly to {label}", "E17.2")
        elif far > reach:
            yield Fault(f"{label} is {far} hexes from {air}, which reaches {reach}", "E20")
        elif sum(runway(other) == runway(air) for other in flight) > take_offs_left(game, air):
            left = counted(max(take_offs_left(game, air), 0), "take-off")
            yield Fault(f"{game.label(air.base)} has {left} left", "E17")


@rule
def transfer_range(game: Game, air: AirUnit) -> int:
    """How many times its range it may fly to a new base."""
    return game.charts.air.transfer_range


@rule
def check_fly(game: Game, order: Fly) -> list[AirUnit]:
    flight, at, mission = game.own_air(order.air), order.hex, order.mission
    if mission == "transfer":
        _check_transfer(game, flight, at)
        return flight
    game.check_hex(at)
    raise_any(flight_faults(game, flight, mission, at, range_times(game, mission)))
    if at not in targets(game, mission):
        raise refuse(f"{game.map.label(at)} has no target for the mission “{mission}”", "E20")
    for air in flight:
        if mission in ("escort", "patrol") and not air.is_fighter:
            raise refuse(f"{air} is not a fighter, so it cannot fly {mission}", "E20")
        if mission not in UNARMED and not bombing_strength(game, air, mission, at):
            raise refuse(f"{air} has no bombing strength for the mission “{mission}”", "E20")
    return flight


def _check_transfer(game: Game, flight: Sequence[AirUnit], base: str) -> None:
    if base not in game.boxes and base not in game.state.ships:
        game.check_hex(base)
    times = min(transfer_range(game, air) for air in flight)
    raise_any(flight_faults(game, flight, "transfer", base, times))
    for air in flight:
        if air.base == base:
            raise refuse(f"{air} is already at {game.label(base)}", "E20")
    check_base(game, flight, base)


def fly(game: Game, order: Fly, flight: list[AirUnit]) -> None:
    base = "" if order.hex in game.board.number else order.hex
    at = hex_toward(game, flight[0], base) if base else order.hex
    launch(game, Mission(game.side, order.mission, at, order.air, base=base))


def launch(game: Game, mission: Mission) -> None:
    flight = [game.state.air[name] for name in mission.air]
    for air in flight:
        take_off_from_base(game, air)
    game.state.missions.append(mission)
    where = game.label(mission.base or mission.hex)
    text = f"Sent to {where}, {mission.kind}: {listing(map(str, flight))}"
    game.tell("mission", "E20", text, at=mission.hex, unit=mission.air[0])
