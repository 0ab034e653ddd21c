"""The hard level's Allies by sea: divisions and guns against one great port after another."""

from collections.abc import Iterator
from random import Random

from scenarios.europa.commands import Command, Fly, PlanLanding, Sail
from scenarios.europa.model.basics import enemy
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.airbases import can_fly
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.landings import landing_fault, plan_is_ripe
from scenarios.europa.rules.shipping import has_steamed
from scenarios.europa.rules.ships import is_in_port
from scenarios.europa.rules.stacking import has_room
from scenarios.europa.rules.supply_lines import open_ports
from scenarios.europa.rules.waters import has_way, is_coast
from scenarios.europa.tactics.goals import FAR, marches
from scenarios.europa.tactics.hard.appraisal import holding_strength, prize_values
from scenarios.europa.titles.arctic_thunderbolt.amendment import BRITAIN, is_western, soviet_union
from scenarios.europa.titles.arctic_thunderbolt.computer.expedition import (
    afloat,
    anchorage,
    waiting_to_cross,
)

# The MPs of a turn's march, and the strength that is sent against each point of defence. Guns
# double it.
_MARCH, _ODDS = 8, 2.5


def _wanted(game: Game) -> dict[str, float]:
    """The places that the Axis owns, those that give most for their defence first."""
    values = {at: value for at, value in prize_values(game).items() if game.owns("axis", at)}
    return dict(sorted(values.items(), key=lambda each: -each[1] / (4 + _held(game, each[0]))))


def _held(game: Game, at: str) -> float:
    return sum(map(holding_strength, game.stack(at)))


def _western_forces(game: Game) -> list[tuple[Unit, str]]:
    """Each unit that is ashore or has a beach, with its hex."""
    ashore = [(unit, unit.hex) for unit in game.troops("allied") if is_western(unit)]
    return ashore + [(game.state.units[name], each.hex) for name, each in game.state.plans.items()]


def _shortfalls(game: Game) -> dict[str, float]:
    """The strength that each place still calls for. A unit counts toward only one of them."""
    spare, short = _western_forces(game), {}
    for at in _wanted(game):
        to_go, needed = marches(game, "allied", [at]), 0.5 + _ODDS * _held(game, at)
        near = [each for each in spare if to_go.get(each[1], FAR) <= _MARCH]
        for each in sorted(near, key=lambda each: to_go[each[1]]):
            if needed > 0:
                needed -= each[0].counter.attack or 0.5
                spare.remove(each)
        if needed > 0:
            short[at] = needed
    return short


def plan_landings(game: Game, chance: Random) -> Iterator[Command]:
    """A craft takes a division to a place that is held, or a small unit to an empty port."""
    plans = game.state.plans
    if any(each.day == game.state.day for each in plans.values()):
        return
    for _ in afloat(game, "landing craft"):
        free = [unit for unit in waiting_to_cross(game) if unit.id not in plans]
        for goal in _shortfalls(game):
            able = [unit for unit in free if unit.is_division == bool(game.stack(goal))]
            able = [unit for unit in able if unit.counter.movement >= _MARCH]
            unit = next(iter(able if game.stack(goal) else able[::-1]), None)
            if unit and (beach := _beach(game, unit, goal)):
                yield PlanLanding((unit.id,), beach)
                break


def _beach(game: Game, unit: Unit, goal: str) -> str:
    """The nearest on foot. Once every way in by land is filled, the port itself is stormed."""
    to_go = marches(game, "allied", [goal])
    filled = {
        at for other, at in _western_forces(game) if other.is_division or not unit.is_division
    }

    def is_open(at: str) -> bool:
        is_free = at not in filled and game.holder(at) != "axis" and has_room(game, at, [unit])
        return is_free and not landing_fault(game, unit, at) and has_way(game, BRITAIN, at)

    roads_in = [at for at in game.board.around(goal) if to_go.get(at) == 1]
    is_full = all(at in filled or game.holder(at) == "axis" for at in roads_in)
    is_beset = is_full and game.stack(goal) and not filled.isdisjoint(roads_in)
    if is_beset and not landing_fault(game, unit, goal):
        return goal
    near = (at for at, far in to_go.items() if far < _MARCH and is_coast(game, at))
    return next(filter(is_open, near), "")


def follow_up(game: Game, chance: Random) -> Iterator[Command]:
    """What has no beach sails to the friendly port that is nearest to where it is wanted."""
    ports = [at for at in open_ports(game, "allied") if at not in soviet_union(game)]
    for unit in waiting_to_cross(game) if ports else ():
        if unit.id in game.state.plans or not unit.counter.attack:
            continue
        for goal in (*_shortfalls(game), *_wanted(game)) if unit.is_division else _shortfalls(game):
            to_go = marches(game, "allied", [goal])
            near = sorted(
                (at for at in ports if to_go.get(at, FAR) <= 2 * _MARCH), key=to_go.__getitem__
            )
            for at in near:
                if not game.state.units[unit.id].hex and has_room(game, at, [unit]):
                    yield Sail((unit.id,), at)


def station_warships(game: Game, chance: Random) -> Iterator[Command]:
    """They sail first, so that the bombers spend themselves on the ships that can bear it. They
    go where their guns will count, or else after German ships that have lost their port."""
    idle = [ship for ship in afloat(game, "task force") if not has_steamed(game, ship)]
    fit = [ship for ship in idle if ship.box and 2 * ship.hits < ship.strength]
    waiting = {name for name, each in game.state.plans.items() if not plan_is_ripe(game, each)}
    troops = [(unit, at) for unit, at in _western_forces(game) if unit.id not in waiting]
    for goal in (at for at in _wanted(game) if game.stack(at) and is_coast(game, at)):
        to_go = marches(game, "allied", [goal])
        strength = sum(
            unit.counter.attack
            for unit, at in troops
            if to_go.get(at, FAR) <= (unit.counter.movement + 1 if unit.hex else 1)
        )
        is_laid = any(game.distance(s.hex, goal) <= 1 for s in afloat(game, "task force") if s.hex)
        if fit and not is_laid and 2 * strength >= 3 * _held(game, goal):
            count = -(-min(strength, int(6 * _held(game, goal))) // max(1, fit[0].firepower))
            going, fit = fit[:count], fit[count:]
            yield Sail(tuple(ship.id for ship in going), anchorage(game, goal))
    for prey in game.fleet("axis"):
        if prey.hex and not is_in_port(game, prey) and fit:
            yield Sail(tuple(ship.id for ship in fit), prey.hex)


def bomb_ships(game: Game, chance: Random) -> Iterator[Command]:
    """Each bomber goes by itself, since a raid scores one hit at most."""
    prey = [ship for ship in game.fleet(enemy(game.side)) if ship.hex]
    for air in game.air_force(game.side):
        for ship in sorted(prey, key=lambda ship: (is_in_port(game, ship), ship.aa)):
            if air.counter.tactical > 1 and can_fly(game, air, "bomb ships", ship.hex):
                yield Fly((air.id,), "bomb ships", ship.hex)
