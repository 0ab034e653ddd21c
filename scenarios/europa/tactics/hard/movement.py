"""A movement phase: overrun what is in the way, mass for the attacks that pay, and march on."""

from collections.abc import Hashable, Iterator, Mapping
from random import Random

from scenarios.europa.commands import Command, Move, Overrun
from scenarios.europa.model.basics import enemy, exact
from scenarios.europa.model.units import Mode, Unit
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.movement import group_routes, movement_fault
from scenarios.europa.rules.routes import leaving_cost, mps_left, zoc_costs
from scenarios.europa.rules.search import Route
from scenarios.europa.rules.stacking import fits, has_room
from scenarios.europa.rules.strength import defence_shares, fight_for, gives_support, total
from scenarios.europa.rules.terrain import exits, mover_of
from scenarios.europa.tactics.air import awaits_transport
from scenarios.europa.tactics.goals import FAR, marches
from scenarios.europa.tactics.hard.appraisal import Plan, prize_values
from scenarios.europa.tactics.hard.battles import landing_offers
from scenarios.europa.tactics.hard.forecast import Offer, Target, army_of, offer, share_out
from scenarios.europa.tactics.hard.tasks import Task, assign

Tasks = dict[str, Task]
# The MPs by which a unit will go out of its way to overrun.
_DETOUR = 2


@rule
def is_kept_back(game: Game, unit: Unit) -> bool:
    """Whether it waits where it is for an aircraft or a ship, or is at work there."""
    is_booked = unit.id in game.state.building or unit.id in game.state.plans
    return is_booked or awaits_transport(game, unit)


def manoeuvre(plan: Plan, game: Game, chance: Random) -> Iterator[Command]:
    tasks = assign(game, plan, units := _free(game))
    names = [unit.id for unit in units]
    way = plan.open_way(game)
    yield from _overrun(game, tasks)
    if way != plan.open_way(game):
        tasks = assign(game, plan, game.still_on_map(names))
    if game.state.phase == "movement" and "combat" in game.turn.phases:
        yield from _mass(game, plan, tasks, names)
    taken = len(game.state.taken)
    yield from _march(game, tasks)
    # Those that have walked into a prize may have the MPs for another.
    if not prize_values(game).keys().isdisjoint(game.state.taken[taken:]):
        yield from _march(game, assign(game, plan, [u for u in _free(game) if u.id in names]))


def _free(game: Game) -> list[Unit]:
    return [
        unit
        for unit in game.troops(game.side)
        if not movement_fault(game, unit, "ordinary")
        and mps_left(game, unit)
        and not is_kept_back(game, unit)
    ]


def reach(game: Game, unit: Unit, mode: Mode = "ordinary") -> Mapping[str, Route]:
    """Like units in one hex share a search."""
    key: Hashable = (reach, mode, unit.hex, unit.nation, unit.counter.traits, unit.spent)
    key = (key, unit.moved_by, mps_left(game, unit), unit.counter.size if mode == "rail" else "")
    found: Mapping[str, Route] | None = game.memo.get(key)
    if found is None:
        found = game.memo[key] = group_routes(game, [unit], mode)
    return found


def _overrun(game: Game, tasks: Tasks) -> Iterator[Command]:
    tried: set[str] = set()
    while found := next(_overruns(game, tasks, tried), None):
        target, origin, units = found
        tried.add(target)
        yield from (Move((unit.id,), origin) for unit in units if unit.hex != origin)
        yield Overrun(tuple(unit.id for unit in units), target)


def _overruns(game: Game, tasks: Tasks, tried: set[str]) -> Iterator[tuple[str, str, list[Unit]]]:
    """The nearest first, so that each opens the way to the next."""
    ladder = [(float(exact(odds)), mps) for odds, mps in game.charts.movement.overrun]
    left = {u.id: int(mps_left(game, u)) for u in game.still_on_map(tasks) if u.counter.attack}
    units = [unit for unit in game.still_on_map(left) if left[unit.id] > 1]
    chances = []
    for at, stack in game.stacks.items() if ladder else ():
        if stack[0].side == game.side or at in tried:
            continue
        near = [u for u in units if _is_on_the_way(game, u, tasks[u.id], left[u.id], at)]
        least = ladder[0][0] * sum(unit.counter.defence for unit in stack) / 4
        if near and sum(unit.counter.attack for unit in near) >= least:
            chances.append((min(game.distance(unit.hex, at) for unit in near), at, near))
    for _, at, near in sorted(chances, key=lambda each: each[:2]):
        defence = float(total(defence_shares(game, fight_for(game, at, [], overrun=True))))
        rungs = [(max(0.1, odds * defence), price) for odds, price in reversed(ladder)]
        if sum(unit.counter.attack for unit in near) < rungs[-1][0]:
            tried.add(at)
            continue
        reaches = [
            (
                unit,
                left[unit.id] - _kept_for_goal(game, unit, tasks[unit.id], at),
                reach(game, unit),
            )
            for unit in near
        ]
        for origin in game.board.around(at):
            if group := _overrunners(game, reaches, origin, at, rungs):
                yield at, origin, group


def _is_on_the_way(game: Game, unit: Unit, task: Task, mps: int, at: str) -> bool:
    ahead = task.to_go.get(unit.hex, 0) + _DETOUR - task.to_go.get(at, FAR)
    if ahead < 1 or (task.holds and task.goal == unit.hex):
        return False
    return game.distance(unit.hex, at) <= min(ahead, mps - 1)


def _kept_for_goal(game: Game, unit: Unit, task: Task, at: str) -> int:
    """One that can already attack its goal overruns `at` only with the MPs that it can spare."""
    beside = game.board.around(task.goal)
    is_held = game.holder(task.goal) == enemy(game.side) and game.state.phase == "movement"
    if not is_held or {unit.hex, *reach(game, unit)}.isdisjoint(beside):
        return 0
    return max(0, marches(game, game.side, [task.goal]).get(at, FAR) - 1)


def _overrunners(
    game: Game,
    reaches: list[tuple[Unit, int, Mapping[str, Route]]],
    origin: str,
    at: str,
    rungs: list[tuple[float, int]],
) -> list[Unit]:
    """Enough from one hex for one of the `rungs` of strength and MPs, the slow before the fast."""
    there = [each for each in reaches if origin == each[0].hex or origin in each[2]]
    if sum(each[0].counter.attack for each in there) < rungs[-1][0]:
        return []
    able = []
    for unit, mps, routes in there:
        if entry := exits(game, mover_of(game, unit), origin).get(at):
            mps -= entry + leaving_cost(game, unit.side, zoc_costs(game, unit), origin, at)
            mps -= 0 if origin == unit.hex else int(routes[origin].cost)
            able += [(offer(game, unit, origin, at, 0), mps)] if mps > 0 else []
    able.sort(key=lambda each: (each[0].unit.has("c/m"), -each[0].alone))
    for needed, price in rungs:
        group: list[Offer] = []
        for each in (each for each, mps in able if mps >= price):
            members = [*(other.unit for other in group), each.unit]
            if has_room(game, origin, members) and fits(game, at, members):
                group.append(each)
                backed = any(map(gives_support, members))
                if sum(o.supported if backed else o.alone for o in group) >= needed:
                    return members
    return []


def _mass(game: Game, plan: Plan, tasks: Tasks, names: list[str]) -> Iterator[Command]:
    """Those that are to attack are struck off `tasks` and `names`."""
    parties = share_out(list(_targets(game, plan, tasks, names)))
    going = {each.unit.id: each.hex for party in parties for each in party.offers}
    for name, at in going.items():
        tasks.pop(name, None)
        if name in names:
            names.remove(name)
        if (unit := game.state.units[name]).hex != at:
            yield from _make_way(game, at, unit, [n for n in names if n not in going])
            if has_room(game, at, [unit]):
                yield Move((name,), at)


def _make_way(game: Game, at: str, comer: Unit, idle: list[str]) -> Iterator[Command]:
    for unit in [unit for unit in game.stack(at) if unit.id in idle]:
        if not has_room(game, at, [comer]):
            routes = reach(game, unit)
            stops = (to for to in routes if has_room(game, to, [unit]))
            if stop := min(stops, key=lambda to: routes[to].cost, default=""):
                yield Move((unit.id,), stop)


def _targets(game: Game, plan: Plan, tasks: Tasks, names: list[str]) -> Iterator[Target]:
    foe, prizes = enemy(game.side), plan.prizes(game)
    foes = {at for at, stack in game.stacks.items() if stack[0].side == foe}
    fronts = {there for at in foes for there in game.board.around(at)} - foes
    offers: dict[tuple[str, str], list[Offer]] = {}
    blocking: dict[str, float] = {}
    for unit in game.troops(game.side):
        if unit.landing_at or not (unit.counter.attack or gives_support(unit)):
            continue
        is_near = any(game.distance(unit.hex, at) <= unit.counter.movement for at in fronts)
        stops = [unit.hex, *(reach(game, unit) if is_near and unit.id in names else ())]
        task, mover = tasks.get(unit.id), mover_of(game, unit)
        best = min(task.to_go.get(at, FAR) for at in stops) if task else 0
        for origin in (at for at in stops if at in fronts):
            for at in (at for at in exits(game, mover, origin) if at in foes):
                behind = task.to_go.get(origin, FAR) - best if task else 0
                each = offer(game, unit, origin, at, _delay(unit, task, behind))
                offers.setdefault((at, army_of(game, unit)), []).append(each)
        if task and not task.holds:
            for at in (at for at in foes if _blocks(game, at, unit, task, best)):
                blocking[at] = blocking.get(at, 0) + task.gain / 5
    for at, each in landing_offers(game):
        offers.setdefault((at, army_of(game, each.unit)), []).append(each)
    for (at, _), found in offers.items():
        yield Target(game, at, prizes.get(at, 0) + blocking.get(at, 0), found)


def _blocks(game: Game, at: str, unit: Unit, task: Task, best: int) -> bool:
    """Whether a hex is on its way, and beyond the `best` that it can do without a fight."""
    if at == task.goal or task.to_go.get(at, best) >= best:
        return False
    return game.distance(unit.hex, at) + task.to_go[at] <= task.to_go.get(unit.hex, 0)


def _delay(unit: Unit, task: Task | None, mps: int) -> float:
    """The points lost by ending so many MPs further from its goal than it could."""
    if task is None:
        return 0.0
    turns = mps / max(1, unit.counter.movement)
    return task.gain * min(1.0, turns * (6 if task.holds else 0.35))


def _march(game: Game, tasks: Tasks) -> Iterator[Command]:
    def far(unit: Unit) -> int:
        return tasks[unit.id].to_go.get(unit.hex, 0)

    for unit in sorted(game.still_on_map(tasks), key=lambda u: (far(u), -u.counter.defence)):
        if not far(unit):
            continue
        to_go = tasks[unit.id].to_go
        modes: dict[str, Mode] = dict.fromkeys((unit.hex, *reach(game, unit)), "ordinary")
        for mode in ("administrative", "rail"):
            if min(to_go.get(at, 999) for at in modes) > 2:
                modes = dict.fromkeys(reach(game, unit, mode), mode) | modes
        stops = sorted(
            modes, key=lambda at: (to_go.get(at, 999), at != unit.hex, not game.stack(at))
        )
        best = next((at for at in stops if at == unit.hex or has_room(game, at, [unit])), unit.hex)
        if best != unit.hex:
            yield Move((unit.id,), best, modes[best])
