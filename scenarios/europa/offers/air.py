"""Missions, airlifts and drops."""

from collections.abc import Iterable
from functools import partial
from itertools import combinations
from typing import get_args

from campaign.kernel.words import listing
from scenarios.europa import commands
from scenarios.europa.commands import Errand
from scenarios.europa.model.basics import enemy, exact
from scenarios.europa.model.units import AirUnit, Unit
from scenarios.europa.offers.proposals import Proposals, at_many, at_place
from scenarios.europa.rules.airbases import (
    airbase_capacity,
    based_at,
    bases_for,
    hexes_in_range,
    is_ready,
    mission_fault,
)
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.missions import targets
from scenarios.europa.rules.sizes import total_size
from scenarios.europa.rules.stacking import has_room


def flying(game: Game, air: AirUnit) -> Proposals:
    if not is_ready(game, air):
        return
    company = tuple(
        other.id
        for other in game.air_force(air.side)
        if other.counter.type == air.counter.type and is_ready(game, other)
    )
    for base in bases_for(game, air):
        yield at_place(game, "Transfer", base, commands.Fly((air.id,), "transfer", base))
    near = hexes_in_range(game, air)
    for mission in get_args(Errand)[1:]:
        wanted = sorted(targets(game, mission) & near)
        hexes = [at for at in wanted if not mission_fault(game, air, mission, at)]
        title = mission.capitalize()
        yield from at_many(game, title, hexes, partial(commands.Fly, (air.id,), mission))
        if mission.startswith("bomb") and len(company) > 1:
            title = f"{title} with all {len(company)} of its type"
            for at in hexes:
                yield at_place(game, title, at, commands.Fly(company, mission, at))
    if air.is_transport:
        for cargo in ([], *_loads(game, air)):
            yield from _carrying(game, air, cargo, near)


def being_flown(game: Game, unit: Unit) -> Proposals:
    """By the first transport of each kind that is ready where it stands."""
    waiting = based_at(game, unit.hex or unit.box) if unit.hex or unit.box else []
    ready = (air for air in reversed(waiting) if air.is_transport and is_ready(game, air))
    for air in {air.is_floatplane: air for air in ready}.values():
        yield from _carrying(game, air, [unit], hexes_in_range(game, air))


def _loads(game: Game, air: AirUnit) -> Iterable[list[Unit]]:
    waiting = game.in_box(air.box) if air.box else game.stack(air.hex)
    light = [unit for unit in waiting if not (unit.has("heavy") or unit.is_division)]
    groups = (list(group) for count in (1, 2) for group in combinations(light, count))
    return (group for group in groups if total_size(game, group) <= exact(game.charts.air.load))


def _carrying(game: Game, air: AirUnit, cargo: list[Unit], near: frozenset[str]) -> Proposals:
    flight, names, supplies = (air.id,), tuple(unit.id for unit in cargo), 0 if cargo else 1
    what = listing(map(str, cargo)) or "supplies"
    what += " by floatplane" if air.is_floatplane else ""
    bases = {*game.map.place_at, *game.terms.airfields, *game.state.built_airfields} & near
    dropping = {mission.hex for mission in game.state.missions if mission.kind == "drop"}
    for at in sorted(bases):
        if airbase_capacity(game, at, air) and (game.owns(air.side, at) or at in dropping):
            order = commands.Airlift(flight, at, names, supplies)
            yield at_place(game, f"Airlift {what}", at, order)
    if all(unit.has("airborne") for unit in cargo):
        zones = (
            at
            for at in sorted(near & game.board.land - {air.hex})
            if "other" in game.terrain(at).mp
            and game.holder(at) != enemy(air.side)
            and (has_room(game, at, cargo) if cargo else game.owns(air.side, at))
            and not mission_fault(game, air, "drop", at)
        )
        drop = partial(commands.Drop, flight, units=names, supplies=supplies)
        yield from at_many(game, f"Drop {what}", zones, drop)
