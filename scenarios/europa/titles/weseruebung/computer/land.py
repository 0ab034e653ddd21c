"""Both sides on land: each unit is given the nearest task that still needs it."""

from collections.abc import Iterator
from random import Random

from scenarios.europa.commands import Assemble, Command, Move
from scenarios.europa.model.basics import enemy
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import Usual
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.movement import movement_fault
from scenarios.europa.rules.routes import mps_left
from scenarios.europa.rules.sizes import size, total_size
from scenarios.europa.rules.supply_lines import open_ports
from scenarios.europa.tactics.goals import marches, objectives
from scenarios.europa.tactics.manoeuvre import (
    best_stop,
    gather,
    is_garrison,
    ordinary_stops,
    overruns,
    ways_toward,
)
from scenarios.europa.titles.weseruebung.amendment import (
    COUNTRIES,
    EXPEDITIONARY,
    NARVIK,
    WESERUEBUNG,
    has_begun,
    in_scandinavia,
)
from scenarios.europa.titles.weseruebung.capitulation import diehards
from scenarios.europa.titles.weseruebung.computer.assessment import in_norway, strength_near
from scenarios.europa.titles.weseruebung.shipping import FALL_OF_FRANCE
from scenarios.europa.titles.weseruebung.victory import garrisons, shortfall

# A task further off than this, in MPs, is left to others.
_HORIZON = {"axis": 400, "allied": 45}


@WESERUEBUNG.replaces(is_garrison)
def as_many_as_the_city_needs(usual: Usual[[Unit], bool], game: Game, unit: Unit) -> bool:
    if unit.hex not in objectives(game, unit.side):
        return False
    others = [other for other in game.stack(unit.hex) if other.id != unit.id]
    if unit.side == "allied":
        return not others
    return total_size(game, others) < garrisons(game).get(unit.hex, size(game, unit))


def assemble(game: Game, chance: Random) -> Iterator[Command]:
    """In Norway only: in Germany the regiments are wanted for landings."""
    for unit in list(game.state.units.values()):
        is_broken_down = unit.side == game.side and unit.parts and unit.status == "dormant"
        if is_broken_down and in_norway(game, game.state.units[unit.parts[0]].hex):
            yield Assemble(unit.id)


def march(game: Game, chance: Random) -> Iterator[Command]:
    yield from overruns(game)
    free = ordinary_stops(game, _free(game))
    if game.state.phase == "movement":
        yield from gather(game, chance, free)
    tasks = _tasks(game, game.still_on_map(free))
    for unit in sorted(game.still_on_map(tasks), key=lambda unit: size(game, unit)):
        to_go = marches(game, game.side, tasks[unit.id])
        if is_garrison(game, unit) or not to_go.get(unit.hex):
            continue
        modes = ways_toward(game, unit, free[unit.id], to_go, near_enough=1)
        best = best_stop(game, unit, [at for at in modes if at in to_go], to_go, chance)
        if best != unit.hex:
            yield Move((unit.id,), best, modes[best])
    yield from overruns(game)


def _free(game: Game) -> list[Unit]:
    return [
        unit
        for unit in game.troops(game.side)
        if unit.moved_by in ("", "sea")
        and unit.id not in game.state.plans
        and not (unit.has("airborne") and not in_scandinavia(game, unit.hex))
        and not movement_fault(game, unit, "ordinary")
        and mps_left(game, unit)
    ]


def _needs(game: Game) -> dict[str, float]:
    """The strength that is worth sending to each place."""
    side, foe = game.side, enemy(game.side)
    needs: dict[str, float] = {}
    for at in objectives(game, side):
        threat = strength_near(game, foe, at, 4 if side == "axis" else 12)
        needs[at] = threat / 2 + (2 * float(shortfall(game, at)) if side == "axis" else 1)
        needs[at] -= strength_near(game, side, at, 0) * (
            side == "allied" or not shortfall(game, at)
        )
    for at in objectives(game, foe):
        held = strength_near(game, foe, at, 1)
        if side == "axis":
            needs[at] = 3 + 4 * held
        elif 2 * held <= strength_near(game, side, at, 10) or at == NARVIK:
            needs[at] = 1 + 5 * held
    if side == "axis":
        for unit in (unit for nation in COUNTRIES for unit in diehards(game, nation)):
            needs[unit.hex] = max(needs.get(unit.hex, 0), 3 * strength_near(game, foe, unit.hex, 0))
    return needs


def _tasks(game: Game, units: list[Unit]) -> dict[str, tuple[str, ...]]:
    """The goals of each unit. Cities are served before the enemy's stragglers."""
    side, needs = game.side, _needs(game) if units else {}
    keys = (*objectives(game, "axis"), *objectives(game, "allied"))
    ports = tuple(open_ports(game, side))
    tasks = {unit.id: ports for unit in units if _is_recalled(game, unit)}
    offers = sorted(
        (far + 8 * (at not in keys), unit.id, at)
        for at, need in needs.items()
        if need > 0
        for unit in units
        if not is_garrison(game, unit)
        and (far := marches(game, side, [at]).get(unit.hex, 999)) <= _HORIZON[side]
    )
    for _, name, at in offers:
        if name not in tasks and needs[at] > 0:
            tasks[name] = (at,)
            needs[at] -= max(1, game.state.units[name].counter.attack)
    for unit in (unit for unit in units if unit.id not in tasks):
        if side == "allied":
            tasks[unit.id] = _rallying_point(game, unit)
        elif in_norway(game, unit.hex):
            tasks[unit.id] = objectives(game, "allied")
        else:
            tasks[unit.id] = tuple(at for at in ports if game.map.ports[at] >= 5)
    return tasks


def _is_recalled(game: Game, unit: Unit) -> bool:
    return unit.nation in EXPEDITIONARY and has_begun(game, FALL_OF_FRANCE)


def _rallying_point(game: Game, unit: Unit) -> tuple[str, ...]:
    """With nothing else to do, the Allies gather on the cities that they hold, or on Narvik."""
    held = tuple(at for at in objectives(game, "allied") if in_norway(game, at))
    return (*held, NARVIK) if in_norway(game, unit.hex) else ()
