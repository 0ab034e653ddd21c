"""Where the battalions go that are not attacking."""

from collections.abc import Iterator, Sequence
from heapq import nsmallest
from itertools import combinations
from math import ceil

from scenarios.europa.commands import Command, Move
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.game import Game
from scenarios.europa.titles.full_battle.computer.situation import Situation, ids, power, situation
from scenarios.europa.titles.full_battle.figures import OBJECTIVE_POINTS, WATER
from scenarios.europa.titles.full_battle.ground import NO_WAY, march_costs
from scenarios.europa.titles.full_battle.movement import reach_of, stacking

_THREATENS = 5  # hexes from which an enemy threatens an objective
_MPS_A_HEX = 4
_LONGEST_MARCH = 3  # turns


def man_objectives(game: Game) -> Iterator[Command]:
    """Takes those that seem empty, and fills the threatened ones of its own."""
    for at in situation(game).ground.objectives:
        now = situation(game)
        room = stacking(game) - len(game.stack(at))
        if at in now.foes or room <= 0 or (at in now.held and not now.menace_near(at, _THREATENS)):
            continue
        near = [
            unit
            for unit in now.troops
            if unit.hex not in now.held
            and 2 * now.ground.distance(unit.hex, at) <= unit.counter.movement
            and at in reach_of(game, unit).routes
        ]
        best = min(
            near, key=lambda u: now.ground.distance(u.hex, at) - u.counter.defence / 8, default=None
        )
        if best:
            battalion = game.scenario.companies[best.id].battalion
            comrades = [u for u in near if game.scenario.companies[u.id].battalion == battalion]
            if at in now.held:
                comrades = [best, *(unit for unit in comrades if unit is not best)][:room]
            yield Move(ids(comrades), at)


def marches(game: Game) -> Iterator[Command]:
    now = situation(game)
    is_quiet = not now.attacks and not now.foes and _all_held(now)
    if is_quiet or not (now.ground.objectives and now.troops):
        return
    orders = sorted(_assigned(now), key=lambda pair: now.ground.distance(pair[0][0].hex, pair[1]))
    for battalion, goal in orders:
        if (at := _next_position(now, battalion, goal)) != battalion[0].hex:
            yield Move(ids(battalion), at)
        elif stragglers := [unit for unit in battalion if now.ground.distance(unit.hex, at) > 2]:
            yield Move(ids(stragglers), at)


def move_guns(game: Game) -> Iterator[Command]:
    """Away from an enemy that has come near, or up into range of the nearest troops' goal."""
    now = situation(game)
    ground, companies = now.ground, game.scenario.companies
    goals = [at for at in ground.objectives if at not in now.held or now.menace_near(at, 3)]
    for gun in now.guns:
        if gun.attacked or gun.moved_by or not goals or now.turns_left == 1:
            continue
        goal = min(goals, key=lambda at: ground.distance(gun.hex, at))
        reach = companies[gun.id].range
        too_far = gun.rounds and ground.distance(gun.hex, goal) > reach
        if too_far or now.menace_near(gun.hex, 1):
            danger = 0
            for at in now.foes:
                danger |= ground.within(at, 2)
            safe = [at for at in reach_of(game, gun).routes if not danger & ground.bit[at]]
            free = (at for at in safe if not game.stack(at))
            wanted = min(reach - 1, 8)
            if at := min(free, key=lambda at: abs(ground.distance(at, goal) - wanted), default=""):
                yield Move((gun.id,), at)


def _all_held(now: Situation) -> bool:
    return len(now.held) == len(now.ground.objectives)


def _needs(now: Situation) -> dict[str, float]:
    """How the side would share its strength among the objectives."""
    ground = now.ground
    threat = dict.fromkeys(ground.objectives, 0.0)
    for at, menace in now.menace.items():
        goal = min(threat, key=lambda goal: ground.distance(at, goal))
        threat[goal] += menace / max(1, ground.distance(at, goal) / 3)
    least = power(now.troops) / len(threat)
    if not now.attacks:
        return {at: 0.15 * least + threat[at] + 0.5 * least * (at not in now.held) for at in threat}
    wanted = _wanted(now, threat)
    # One that is not wanted may still be empty, and worth a detachment.
    return {
        at: threat[at] + least * (0.15 if at in now.held else 1) if at in wanted else 0.2 * least
        for at in threat
    }


def _wanted(now: Situation, threat: dict[str, float]) -> list[str]:
    """Those that an attacker holds, and the easiest of the others that it needs for a victory."""
    terms, distance = now.game.terms, now.ground.distance
    least = min(
        level.at_least or 0 for level in terms.victory.levels if level.winner == now.game.side
    )
    needed = ceil(least / max(1, terms.figures[OBJECTIVE_POINTS])) - len(now.held)
    total = power(now.troops) or 1
    effort = {
        at: sum([unit.counter.attack * distance(unit.hex, at) for unit in now.troops]) / total
        + 4 * threat[at] / total
        for at in threat
        if at not in now.held
    }

    def whole_effort(goals: Sequence[str]) -> float:
        apart = max(distance(goals[0], goal) for goal in goals)
        return sum(effort[goal] for goal in goals) + apart / 2

    easiest = sorted(effort, key=effort.__getitem__)[: max(1, needed) + 2]
    choices = combinations(easiest, min(len(easiest), max(1, needed))) if easiest else ()
    return [*now.held, *min(choices, key=whole_effort, default=())]


def _assigned(now: Situation) -> list[tuple[list[Unit], str]]:
    """Each battalion belongs to the nearest objective, unless another needs it more."""
    needs, distance = _needs(now), now.ground.distance
    goals = [at for at, need in needs.items() if need]

    def nearest(unit: Unit) -> str:
        return min(goals, key=lambda at: distance(unit.hex, at))

    total = power(now.troops) / sum(needs.values())
    spare = {at: -needs[at] * total for at in goals}
    for unit in now.troops:
        spare[nearest(unit)] += power([unit])
    # An attacker who marches about has no time left to fight.
    longest = min(_LONGEST_MARCH, now.turns_left - 2) if now.attacks else now.turns_left
    assigned = [(battalion, nearest(battalion[0])) for battalion in now.battalions]
    for goal in sorted(goals, key=spare.__getitem__):
        for index, (battalion, own) in sorted(
            enumerate(assigned), key=lambda each: _turns_to(now, each[1][0], goal)
        ):
            strength = power(battalion)
            in_time = _turns_to(now, battalion, goal) <= longest
            if in_time and min(spare[own], -spare[goal]) > strength / 2:
                spare[own] -= strength
                spare[goal] += strength
                assigned[index] = battalion, goal
    return assigned


def _turns_to(now: Situation, battalion: Sequence[Unit], goal: str) -> float:
    first = battalion[0]
    return (now.ground.distance(first.hex, goal) - 1) * _MPS_A_HEX / first.counter.movement


def _next_position(now: Situation, battalion: Sequence[Unit], goal: str) -> str:
    """Near the goal and in cover, and not beside an enemy that could crush it."""
    game, ground, first = now.game, now.ground, battalion[0]
    away, guards = ground.distance(first.hex, goal), goal in now.held
    # A reserve waits until the enemy is close, and those who are dug in keep their positions.
    if guards and away <= (1 if now.menace_near(goal, 3) and not first.works else 3):
        return first.hex
    if not guards and away == 1:
        return first.hex
    costs, strength, most = march_costs(game, first, goal), power(battalion), stacking(game)
    roomy = [at for at in reach_of(game, first).routes if len(game.stack(at)) < most]

    def drawback(at: str) -> float:
        beside = now.menace_near(at, 1) > 1.5 * strength and not guards
        exposed = 4 * beside + 4 * (game.map.terrain_at[at] == WATER)
        return costs.get(at, NO_WAY) - 2 * ground.shelter[at] - ground.level[at] + exposed

    return min(
        [first.hex, *nsmallest(8, roomy, key=lambda at: costs.get(at, NO_WAY))], key=drawback
    )
