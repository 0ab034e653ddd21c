"""The Western Allies by sea: each landing craft takes one party to one beach in a turn."""

import math
from collections.abc import Iterator
from itertools import islice
from random import Random

from scenarios.europa.commands import (
    Attack,
    Bombard,
    Command,
    Embark,
    Land,
    PlanLanding,
    Sail,
    Unload,
)
from scenarios.europa.model.ships import Ship
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.landings import landing_fault, plan_is_ripe
from scenarios.europa.rules.mines import is_dangerous
from scenarios.europa.rules.shipping import has_steamed
from scenarios.europa.rules.ships import passengers, ships_at
from scenarios.europa.rules.stacking import has_room, those_that_fit
from scenarios.europa.rules.supply_lines import open_ports
from scenarios.europa.rules.waters import has_way, is_coast, rings
from scenarios.europa.tactics.attacks import fronts, promise
from scenarios.europa.tactics.goals import FAR, marches, objectives
from scenarios.europa.titles.arctic_thunderbolt.amendment import ALTA, BRITAIN, NARVIK, is_western
from scenarios.europa.titles.arctic_thunderbolt.victory import prizes


def afloat(game: Game, kind: str) -> list[Ship]:
    return [ship for ship in game.fleet("allied") if ship.kind == kind]


def waiting_to_cross(game: Game) -> list[Unit]:
    """Those that are aboard a ship or in Britain, the strongest first."""
    units = (u for u in game.state.units.values() if is_western(u) and u.status == "off map")
    return sorted(units, key=lambda unit: -unit.counter.attack)


def plan_landings(game: Game, chance: Random) -> Iterator[Command]:
    """Divisions go for one great prize until it falls, and brigades for the empty ports."""
    plans = game.state.plans
    if any(plan.day == game.state.day for plan in plans.values()):
        return
    main = _main_objective(game, chance)
    free = [unit for unit in waiting_to_cross(game) if unit.id not in plans and unit.counter.attack]
    beaches = {plan.hex for plan in plans.values()}
    for _ in afloat(game, "landing craft"):
        if not free:
            return
        leader = free[0]
        goals = [main] if leader.is_division and main else _empty_ports(game, chance)
        shores = (at for goal in goals for at in _shores(game, leader, goal) if at not in beaches)
        if beach := next(shores, ""):
            party = those_that_fit(game, beach, [leader] if leader.is_division else free)
            free = [unit for unit in free if unit not in party]
            beaches.add(beach)
            yield PlanLanding(tuple(unit.id for unit in party), beach)


def _main_objective(game: Game, chance: Random) -> str:
    worth, plans = prizes(game, "allied"), game.state.plans.values()
    ours = [*(u.hex for u in game.troops("allied") if is_western(u)), *(p.hex for p in plans)]

    def appeal(at: str) -> float:
        near = sum(game.distance(at, there) <= 3 for there in ours)
        return (1 + 3 * near) * math.sqrt(worth[at]) * chance.uniform(0.5, 1.5)

    return max((at for at in (NARVIK, ALTA) if game.owns("axis", at)), key=appeal, default="")


def _empty_ports(game: Game, chance: Random) -> list[str]:
    ports = [at for at in objectives(game, "axis") if at in game.map.ports and not game.stack(at)]
    return sorted(ports, key=lambda at: is_dangerous(game, "allied", at) + 2 * chance.random())


def _shores(game: Game, unit: Unit, goal: str) -> list[str]:
    """The beaches that are empty and near a goal on foot, the nearest first."""
    to_go = marches(game, "allied", [goal])
    near = [at for at in to_go if game.distance(at, goal) <= 2 and not game.stack(at)]
    beaches = [
        at for at in near if not landing_fault(game, unit, at) and has_way(game, BRITAIN, at)
    ]
    return sorted(beaches, key=lambda at: (game.distance(at, goal), to_go[at], at))


def invade(game: Game, chance: Random) -> Iterator[Command]:
    """Each step is tried again after every roll, and the rules refuse those already taken."""
    ripe = {name: plan.hex for name, plan in game.state.plans.items() if plan_is_ripe(game, plan)}
    for beach in dict.fromkeys(ripe.values()):
        party = tuple(name for name in ripe if ripe[name] == beach)
        yield from _load(game, party)
        holds = tuple(dict.fromkeys(game.state.units[name].aboard for name in party))
        if all(holds) and (escorts := _escorts(game)):
            yield Sail((*holds, *escorts), anchorage(game, beach))
        yield Land(party)
        yield from (Land((name,)) for name in party)


def _load(game: Game, party: tuple[str, ...]) -> Iterator[Command]:
    ashore = tuple(name for name in party if not game.state.units[name].aboard)
    for ship in sorted(afloat(game, "transport"), key=lambda ship: ship.hits):
        if ashore and not any(u.id in game.state.plans for u in passengers(game, ship)):
            if passengers(game, ship) and ship.box and not game.state.units[ashore[0]].aboard:
                yield Unload((ship.id,))
            if not game.state.units[ashore[0]].aboard:
                yield Embark(ship.id, ashore)


def _escorts(game: Game) -> list[str]:
    """The fittest landing craft and task force of those still in Britain."""
    lying = sorted(ships_at(game, "allied", BRITAIN), key=lambda ship: -ship.hits)
    fittest = {ship.kind: ship.id for ship in lying if not has_steamed(game, ship)}
    if "landing craft" not in fittest:
        return []
    return [fittest[kind] for kind in ("landing craft", "task force") if kind in fittest]


def anchorage(game: Game, beach: str) -> str:
    _, near, *_ = (*islice(rings(game, beach), 2), 0)
    mined = game.state.mines.get("axis", ())
    hexes = sorted(game.board.hexes(near)) or [beach]
    return min(hexes, key=lambda at: (at in mined, bool(game.stack(at)), is_coast(game, at)))


def give_gunfire(game: Game, chance: Random) -> Iterator[Command]:
    """Task forces go to the coastal stacks that Western troops are about to attack."""
    beset = [at for at, units in fronts(game).items() if any(map(is_western, units))]
    for at in sorted(beset, key=lambda at: -prizes(game, "allied").get(at, 0)):
        for ship in afloat(game, "task force"):
            if is_coast(game, at) and not ship.spent and 2 * ship.hits < ship.strength:
                if ship.box:
                    yield Sail((ship.id,), anchorage(game, at))
                yield Bombard((ship.id,), at)


def follow_up(game: Game, chance: Random) -> Iterator[Command]:
    """What has no beach to go to sails to the friendly port that is nearest the enemy's."""
    to_go = marches(game, "allied", objectives(game, "axis"))
    ports = sorted(open_ports(game, "allied"), key=lambda at: to_go.get(at, FAR))
    for unit in waiting_to_cross(game):
        if unit.id not in game.state.plans and not unit.is_division:
            yield from (Sail((unit.id,), at) for at in ports if has_room(game, at, [unit]))


def attack_apart(game: Game, chance: Random) -> Iterator[Command]:
    """Where Soviet troops could join in too, the Western ones go without them."""
    for at, units in fronts(game).items():
        western = list(filter(is_western, units))
        if western and len(western) < len(units) and promise(game, at, western) > 0:
            yield Attack(tuple(unit.id for unit in western), at)


def sail_home(game: Game, chance: Random) -> Iterator[Command]:
    if away := tuple(s.id for s in game.fleet("allied") if s.hex and s.kind != "carrier"):
        yield Sail(away, BRITAIN)
        yield from (Sail((name,), BRITAIN) for name in away)
