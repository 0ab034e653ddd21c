"""Giving each unit a place to take or to hold, however many turns away it is."""

from collections.abc import Sequence
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from scenarios.europa.model.basics import enemy
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.routes import forbidden_hexes
from scenarios.europa.rules.terrain import Mover, exits
from scenarios.europa.rules.zones import zones
from scenarios.europa.tactics.goals import is_attacking, marches
from scenarios.europa.tactics.hard.appraisal import (
    Plan,
    cover,
    holding_strength,
    pressure,
)

# The odds that are gathered against a prize, and what each further turn of marching leaves of
# the gain from reaching a prize or a post.
_ODDS, _LATE_PRIZE, _LATE_POST = 5, 0.7, 0.45
_LEAST_GAIN = 0.05
# What it is worth for a unit to play the part that a plan gives it.
_PART = 20.0
# Beyond so many MPs from a goal, the enemy in the way is left out of account.
_HORIZON = 26


class Task(NamedTuple):
    """`gain` is what the unit's going there is worth, and `to_go` the MPs from each hex."""

    goal: str
    gain: float
    holds: bool
    to_go: dict[str, int]


@rule
def errand(game: Game, unit: Unit) -> Sequence[str]:
    """Where a unit must go, whatever the prizes: to a port, say."""
    return ()


def assign(game: Game, plan: Plan, units: Sequence[Unit]) -> dict[str, Task]:
    """Each in turn gets the task that gains most for its strength. One with none stays put."""
    tasks, approaches = {}, Approaches(game)
    for unit in units:
        if goals := errand(game, unit):
            tasks[unit.id] = Task(goals[0], 1.0, False, marches(game, game.side, goals))
        elif unit.has("c/m") and (way := plan.open_way(game)):
            tasks[unit.id] = Task(way, _PART, False, approaches.to(way, unit))
    if guard := flank_guard(game, plan, units):
        tasks[guard.id] = Task(plan.flank, _PART, False, approaches.to(plan.flank, guard))
    spare = [unit for unit in units if unit.id not in tasks]
    places = [_Place(game, at, value, spare) for at, value in plan.prizes(game).items()]
    queue = [
        (-place.gain(unit) / _cost(unit), who, where)
        for who, unit in enumerate(spare)
        for closed in [forbidden_hexes(game, unit)]
        for where, place in enumerate(places)
        if unit.hex in place.to_go and (place.holds or place.hex not in closed)
    ]
    heapify(queue)
    nearest: dict[str, _Place] = {}
    while queue:
        hoped, who, where = heappop(queue)
        unit, place = spare[who], places[where]
        if not place.holds:
            nearest.setdefault(unit.id, place)
        if unit.id in tasks or (gain := place.gain(unit)) < _LEAST_GAIN:
            continue
        # Others may have gone there since it was queued.
        if -gain / _cost(unit) > hoped:
            heappush(queue, (-gain / _cost(unit), who, where))
        else:
            place.add(unit)
            tasks[unit.id] = Task(place.hex, gain, place.holds, approaches.to(place.hex, unit))
    for unit in spare if is_attacking(game) else ():
        if unit.id not in tasks and unit.id in nearest:
            at = nearest[unit.id].hex
            tasks[unit.id] = Task(at, _LEAST_GAIN, False, approaches.to(at, unit))
    return tasks


def flank_guard(game: Game, plan: Plan, units: Sequence[Unit]) -> Unit | None:
    """The nearest division on foot."""
    able = (unit for unit in units if plan.flank and unit.is_division and not unit.has("c/m"))
    return min(able, key=lambda unit: game.distance(unit.hex, plan.flank), default=None)


def _cost(unit: Unit) -> int:
    return 1 + max(unit.counter.attack, unit.counter.defence)


class _Place:
    """A prize to take or a post to hold, and the strength that has been sent to it so far."""

    def __init__(self, game: Game, at: str, value: float, spare: list[Unit]) -> None:
        side = game.side
        self.hex, self.holds = at, game.is_friendly(side, at)
        self.to_go, self._cover = marches(game, side, [at]), cover(game, at)
        held = sum(holding_strength(unit) for unit in game.stack(at) if unit not in spare)
        if self.holds:
            self._value, self._sent = value, held
            self._pressure = pressure(game, enemy(side), at)
            return
        self._sent, self._needed = 0.0, 0.5 + _ODDS * held * self._cover
        ours = sum(u.counter.attack * self._in_time(u, _LATE_PRIZE) for u in game.troops(side))
        hope = min(1.0, 2 * ours / self._needed) ** 2
        self._value = 0.7 * value * (max(hope, 0.2) if is_attacking(game) else hope)

    def gain(self, unit: Unit) -> float:
        if self.holds:
            before, after = (
                self._pressure.chance_against(defence * self._cover)
                for defence in (self._sent, self._sent + holding_strength(unit))
            )
            stays = 1.2 if unit.hex == self.hex else 1
            return self._value * (before - after) * self._in_time(unit, _LATE_POST) * stays
        share = min(_thrust(unit), max(0.0, self._needed - self._sent)) / self._needed
        return self._value * share * self._in_time(unit, _LATE_PRIZE)

    def add(self, unit: Unit) -> None:
        self._sent += holding_strength(unit) if self.holds else _thrust(unit)

    def _in_time(self, unit: Unit, fading: float) -> float:
        if unit.hex not in self.to_go:
            return 0.0
        moves = self.to_go[unit.hex] / max(1, unit.counter.movement)
        late: float = fading ** (moves / 4 if moves <= 1 else moves - 0.25)
        return late


def _thrust(unit: Unit) -> float:
    return unit.counter.attack or (2 if unit.counter.size == "XX HQ" else 0.5)


class Approaches:
    """The MPs to each goal, where an enemy in the way counts for the time that it would cost."""

    def __init__(self, game: Game) -> None:
        self._game, foe = game, enemy(game.side)
        self._known: dict[str, dict[str, int]] = {}
        self._tolls = dict.fromkeys(zones(game, foe), 1)
        for at, stack in game.stacks.items():
            if stack[0].side == foe:
                self._tolls[at] = 1 + min(8, int(sum(map(holding_strength, stack))))

    def to(self, goal: str, unit: Unit) -> dict[str, int]:
        plain = marches(self._game, self._game.side, [goal])
        if not 0 < plain.get(unit.hex, 0) < _HORIZON:
            return plain
        if goal not in self._known:
            self._known[goal] = self._search(goal)
        return self._known[goal] if unit.hex in self._known[goal] else plain

    def _search(self, goal: str) -> dict[str, int]:
        game, found, queue = self._game, {}, [(0, goal)]
        mover = Mover(game.side, "other")
        while queue and queue[0][0] <= _HORIZON:
            cost, here = heappop(queue)
            if here not in found:
                found[here] = cost
                toll = 0 if here == goal else self._tolls.get(here, 0)
                for there, step in exits(game, mover, here).items():
                    if there not in found:
                        heappush(queue, (cost + step + toll, there))
        return found
