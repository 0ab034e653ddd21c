"""Which enemy hexes to attack, and with whom. Gains are reckoned in objectives."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from scenarios.europa.commands import Attack, Command, Move, Special
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.odds import ratio, read_table
from scenarios.europa.rules.terrain import crossing
from scenarios.europa.titles.full_battle import combat, fire
from scenarios.europa.titles.full_battle.computer.situation import (
    USUAL_CONDITION,
    Situation,
    ids,
    power,
    situation,
)
from scenarios.europa.titles.full_battle.computer.support import air_chance, guns_for
from scenarios.europa.titles.full_battle.figures import (
    LOSS_POINTS,
    OBJECTIVE_POINTS,
    STRIKE,
    SURPRISE,
    WATER,
    is_artillery,
    is_tank,
    loss_figure,
)
from scenarios.europa.titles.full_battle.movement import reach_of, stacking

_ENEMY_GUNS = 1.15  # what unseen batteries are taken to multiply a defence by
# What calling up a battalion costs, if it is free and if it must leave its positions.
_CALL_UP, _LEAVE_WORKS = 0.01, 0.05


class Plan(NamedTuple):
    gain: float
    hex: str
    coming: list[list[Unit]]


class Fire(NamedTuple):
    gain: float
    joining: list[Unit]
    shelling: list[Unit]


class Table:
    """The combat table, as what may be expected of each column and modifier."""

    def __init__(self, game: Game) -> None:
        self._table, self._figures = game.charts.combat, game.terms.figures
        self.columns = [float(ratio(odds)) for odds in self._table.columns]
        self.expected = cache(self._expected)

    def _expected(self, column: int, modifier: int) -> tuple[float, float, float]:
        """The chance of taking the hex, and what the attacker and the defender lose."""
        results = [read_table(self._table, column, face + modifier) for face in range(1, 7)]
        ours, theirs = (
            sum(self._figures[loss_figure(result, role)] for result in results) / 600
            for role in ("attacker", "defender")
        )
        return sum(result in combat.RETREATS for result in results) / 6, ours, theirs


class Target:
    """An enemy hex, and the companies that already stand beside it."""

    def __init__(self, now: Situation, at: str) -> None:
        game, ground, stack = now.game, now.ground, now.foes[at]
        figures, self._terrain = game.terms.figures, game.terrain(at)
        self._table = game.board.table(Table, lambda: Table(game))
        self.hex, self.ring = at, ground.within(at, 1)
        self.beside = [
            unit for unit in now.troops if self.ring & ground.bit[unit.hex] and not unit.attacked
        ]
        self.guns = guns_for(now, at)
        self._is_steady = not all(unit.disrupted for unit in stack)
        self.air = air_chance(now, at) * self._is_steady
        self._worth = USUAL_CONDITION * sum(
            [max(u.counter.attack, u.counter.defence) for u in stack]
        )
        self._defence = (
            _ENEMY_GUNS
            * USUAL_CONDITION
            * sum(
                [
                    unit.counter.defence
                    * figures.get(unit.works, 100)
                    / (200 if unit.disrupted else 100)
                    for unit in stack
                    if not is_artillery(unit)
                ]
            )
        )
        self._antitank = any(u.counter.armour not in ("none", "neutral") for u in stack)
        self._modifier = self._terrain.die - (at in game.state.forts) - (ground.level[at] > 1)
        self._modifier += figures[SURPRISE] * combat.surprises(game)
        self._a_point = figures[LOSS_POINTS] / max(1, figures[OBJECTIVE_POINTS]) / now.strength
        self._prize = _prize(now, at)
        self._now = now

    def gain(self, troops: Sequence[Unit]) -> float:
        return self.best_use(troops).gain

    def best_use(self, troops: Sequence[Unit]) -> Fire:
        """Guns may join the attack, or shell the hex first in the hope of halving its defence."""
        game, uses = self._now.game, []
        for count in {min(len(troops), len(self.guns)), *([0] if self._is_steady else [])}:
            joining, shelling = self.guns[:count], self.guns[count:]
            gain = self._gain(troops, joining, self._defence)
            if self._is_steady:
                chance = fire.chance_to_disrupt(game, shelling, self.hex, USUAL_CONDITION)
                shelling *= chance > 0
                if chance := 1 - (1 - chance) * (1 - self.air):
                    softened = self._gain(troops, joining, self._defence / 2)
                    gain = chance * softened + (1 - chance) * max(0, gain)
            uses.append(Fire(gain, joining, shelling * self._is_steady))
        return max(uses, key=lambda use: use.gain)

    def _gain(self, troops: Sequence[Unit], guns: Sequence[Unit], defence: float) -> float:
        tanks = [unit for unit in troops if is_tank(unit)]
        attack = power(troops) - (power(tanks) / 4 if self._terrain.only else 0)
        attack -= sum([self._wading(unit) for unit in troops])
        odds = (attack + power(guns)) / max(1, defence)
        if (column := bisect(self._table.columns, odds) - 1) < 0:
            return -1
        modifier = self._modifier
        if 2 * len(tanks) >= len(troops):
            modifier += self._terrain.armour - self._antitank
        chance, ours, theirs = self._table.expected(column, modifier)
        toll = theirs * min(1, odds) * self._worth
        toll -= ours * min(1, combat.EXPOSED_ODDS / odds) * power(troops)
        return chance * self._prize + toll * self._a_point

    def _wading(self, unit: Unit) -> float:
        game = self._now.game
        wet = self.ring & self._now.ground.bit[unit.hex] and game.map.hexsides[WATER]
        return unit.counter.attack / 2 if wet and crossing(game, unit.hex, self.hex) == WATER else 0


def assaults(game: Game) -> Iterator[Command]:
    """The best first. Only that is made, as a rule, before the computer thinks again."""
    now = situation(game)
    plans = (_plan(now, at) for at in now.foes if now.troops)
    for gain, at, coming in sorted(plans, key=lambda plan: -plan.gain):
        if gain <= 0:
            return
        for battalion in coming:
            if all(not game.state.units[unit.id].moved_by for unit in battalion):
                yield Move(ids(battalion), at)
        target = Target(situation(game), at)
        troops = [unit for unit in target.beside if not combat.assault_fault(game, unit, at)]
        if troops and (use := target.best_use(troops)).gain > 0:
            if target.air:
                yield Special(STRIKE, hex=at)
            if use.shelling:
                yield Special(fire.SHELL, ids(use.shelling), at)
            yield Attack(ids([*troops, *use.joining]), at)


def _plan(now: Situation, at: str) -> Plan:
    game, ground = now.game, now.ground
    ring, able, open_hexes = ground.within(at, 1), [], 0
    for battalion in now.battalions:
        far = [unit for unit in battalion if not ring & ground.bit[unit.hex] and not unit.disrupted]
        may_reach = far and 2 * ground.distance(far[0].hex, at) <= far[0].counter.movement + 2
        if may_reach and (reached := reach_of(game, far[0]).mask & ring):
            able.append(far)
            open_hexes |= reached
    if not able and not any(ring & ground.bit[unit.hex] for unit in now.troops):
        return Plan(0, at, [])
    target = Target(now, at)
    room = sum(
        [
            stacking(game) - len(game.stack(h))
            for h in ground.around[at]
            if open_hexes & ground.bit[h]
        ]
    )
    troops = target.beside
    best = Plan(target.gain(troops) if troops else 0, at, [])
    coming, cost = [], 0.0
    for battalion in sorted(able, key=lambda b: (bool(b[0].works), -b[0].counter.attack)):
        if room <= 0:
            break
        troops = troops + battalion[:room]
        room -= len(battalion)
        coming.append(battalion)
        cost += _LEAVE_WORKS if battalion[0].works else _CALL_UP
        if (gain := target.gain(troops) - cost) > best.gain:
            best = Plan(gain, at, coming[:])
    return best


def _prize(now: Situation, at: str) -> float:
    """What driving the enemy from a hex is worth."""
    distance = now.ground.distance
    if at in now.ground.objectives:
        return 1 + 1 / now.turns_left
    if now.turns_left == 1 and not now.attacks:
        return 0
    wanted = min((distance(at, o) for o in now.ground.objectives if o not in now.held), default=9)
    kept = min((distance(at, o) for o in now.held), default=9)
    return max(0.4 / wanted * (now.turns_left > 1), 0.06 * (kept == 1)) * (min(wanted, kept) < 5)
