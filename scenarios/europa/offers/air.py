"""Missions, airlifts and drops."""

from collections.abc import Sequence
from functools import cache, partial
from math import ceil
from typing import get_args

from campaign.kernel.words import listing
from scenarios.europa import commands
from scenarios.europa.commands import Errand
from scenarios.europa.model.basics import enemy, exact
from scenarios.europa.model.units import AirUnit, Unit
from scenarios.europa.offers.proposals import (
    Proposals,
    at_many,
    at_place,
    impossible,
    is_legal,
    minor,
    or_why_not,
)
from scenarios.europa.rules.air_transport import may_drop_on_enemy
from scenarios.europa.rules.airbases import (
    airbase_capacity,
    based_at,
    bases_for,
    hexes_in_range,
    is_ready,
    mission_fault,
    range_times,
)
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.missions import flight_faults, targets
from scenarios.europa.rules.sizes import total_size
from scenarios.europa.rules.stacking import has_room


def flying(game: Game, flight: Sequence[AirUnit], cargo: Sequence[Unit]) -> Proposals:
    """Transports carry the ground units that were picked with them, or else supplies."""
    names, base = tuple(air.id for air in flight), flight[0].base
    grounded = next(flight_faults(game, flight, "transfer", base), None)
    # The fault may lie in the base alone, as where aircraft may only leave it.
    others = bases_for(game, flight[0]) if grounded else ()
    if any(is_legal(game, commands.Fly(names, "transfer", other)) for other in others):
        grounded = None
    fallback = impossible(
        "Fly", commands.Fly(names, "transfer", base), str(grounded or "It cannot")
    )
    return or_why_not(game, () if grounded else _missions(game, flight, cargo), fallback)


def _missions(game: Game, flight: Sequence[AirUnit], cargo: Sequence[Unit]) -> Proposals:
    fly = partial(commands.Fly, tuple(air.id for air in flight))
    for base in bases_for(game, flight[0]):
        if base != flight[0].base:
            yield at_place(game, "Transfer", base, fly("transfer", base))
    in_range = cache(partial(_in_range, game, flight))
    for mission in get_args(Errand)[1:]:
        near = in_range(range_times(game, mission))
        title, wanted = mission.capitalize(), sorted(targets(game, mission) & near)
        hexes = [
            at for at in wanted if not any(mission_fault(game, a, mission, at) for a in flight)
        ]
        reason = (
            "No mission of this side is in range"
            if mission == "escort"
            else "No target is in range"
        )
        found = at_many(game, title, hexes or wanted[:1], partial(fly, mission))
        yield from minor(or_why_not(game, found, impossible(title, fly(mission, ""), reason)))
    if transports := [air for air in flight if air.is_transport]:
        yield from _carrying(game, transports, cargo)


def being_flown(game: Game, units: Sequence[Unit]) -> Proposals:
    """By as many transports of one kind as the load needs, of those that are ready where it is."""
    if not any(air.is_transport for air in game.air_force(game.side)):
        return
    place, party = units[0].hex or units[0].box, tuple(unit.id for unit in units)
    ready = [air for air in based_at(game, place) if air.is_transport and is_ready(game, air)]
    needed = max(1, ceil(total_size(game, units) / exact(game.charts.air.load)))
    kinds = ([air for air in ready if air.is_floatplane == floats] for floats in (False, True))
    flights = (each for kind in kinds if kind for each in _carrying(game, kind[:needed], units))
    fallback = impossible(
        "Go by air", commands.Airlift((), place, party), "No transport aircraft is ready here"
    )
    yield from or_why_not(game, flights, fallback._replace(minor=True))


def _in_range(game: Game, flight: Sequence[AirUnit], times: int = 1) -> frozenset[str]:
    return frozenset.intersection(*(hexes_in_range(game, air, times) for air in flight))


def _carrying(game: Game, transports: Sequence[AirUnit], cargo: Sequence[Unit]) -> Proposals:
    first, near = transports[0], _in_range(game, transports)
    flight, names = tuple(air.id for air in transports), tuple(unit.id for unit in cargo)
    supplies = 0 if cargo else max(1, int(exact(game.charts.air.load) * len(flight)))
    what = listing(map(str, cargo)) if len(cargo) < 3 else f"all {len(cargo)}"
    what = (what or f"{supplies} RE of supplies") + " by floatplane" * first.is_floatplane
    bases = {*game.map.place_at, *game.terms.airfields, *game.state.built_airfields} & near
    dropping = {mission.hex for mission in game.state.missions if mission.kind == "drop"}
    for at in sorted(bases - {first.hex}):
        if airbase_capacity(game, at, first) and (game.owns(first.side, at) or at in dropping):
            yield at_place(
                game, f"Airlift {what}", at, commands.Airlift(flight, at, names, supplies)
            )
    drop = partial(commands.Drop, flight, units=names, supplies=supplies)
    if grounded := [str(unit) for unit in cargo if not unit.has("airborne")]:
        reason = f"Only airborne units can be dropped, and not {listing(grounded, 'or')} (E24)"
        yield impossible(f"Drop {what}", drop(""), reason)._replace(minor=True)
    elif not first.is_floatplane:
        on_enemy = bool(cargo) and may_drop_on_enemy(game)
        zones = (
            at
            for at in sorted(near & game.board.land - {first.hex})
            if "other" in game.terrain(at).mp
            and (on_enemy or game.holder(at) != enemy(first.side))
            and (has_room(game, at, cargo) if cargo else game.owns(first.side, at))
            and not mission_fault(game, first, "drop", at)
        )
        yield from at_many(game, f"Drop {what}", zones, drop)
