"""The position as the phasing side sizes it up."""

from collections.abc import Iterable
from functools import cached_property

from scenarios.europa.model.basics import enemy
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import derived
from scenarios.europa.rules.game import Game
from scenarios.europa.titles.full_battle.companies import finished
from scenarios.europa.titles.full_battle.figures import is_artillery
from scenarios.europa.titles.full_battle.ground import ground_of

# A seen counter shows its full strength, and has as a rule this much of it.
USUAL_CONDITION = 0.7


class Situation:
    """`troops` and `guns` are the side's own, and `foes` the enemies that it sees, by hex."""

    def __init__(self, game: Game) -> None:
        self.game, self.ground, side = game, ground_of(game), game.side
        self.attacks = side == game.terms.victory.side
        self.turns_left = (len(game.scenario.turns) - game.state.day) // 2 + 1
        self.held = [at for at in self.ground.objectives if game.owns(side, at)]
        self.foes = {at: stack for at, stack in game.stacks.items() if stack[0].side == enemy(side)}
        own = game.troops(side)
        self.strength = sum([unit.counter.attack for unit in own])
        if done := finished(game.state):
            own = [unit for unit in own if game.scenario.companies[unit.id].division not in done]
        self.guns = [unit for unit in own if is_artillery(unit)]
        self.troops = [unit for unit in own if not is_artillery(unit)]

    @cached_property
    def battalions(self) -> list[list[Unit]]:
        """Those companies of each that may still move, the strongest first. Garrisons stay."""
        companies, groups = self.game.scenario.companies, dict[str, list[Unit]]()
        for unit in sorted(self.troops, key=lambda unit: -unit.counter.attack):
            if not (unit.attacked or unit.moved_by or unit.hex in self.held):
                groups.setdefault(companies[unit.id].battalion, []).append(unit)
        return list(groups.values())

    @cached_property
    def menace(self) -> dict[str, float]:
        """What each enemy stack could attack with."""
        return {
            at: USUAL_CONDITION * power(unit for unit in stack if not is_artillery(unit))
            for at, stack in self.foes.items()
        }

    def menace_near(self, at: str, hexes: int) -> float:
        near, bit = self.ground.within(at, hexes), self.ground.bit
        return sum([strength for there, strength in self.menace.items() if near & bit[there]])


@derived
def situation(game: Game) -> Situation:
    return Situation(game)


def power(units: Iterable[Unit]) -> float:
    return sum([unit.counter.attack / (2 if unit.disrupted else 1) for unit in units])


def ids(units: Iterable[Unit]) -> tuple[str, ...]:
    return tuple([unit.id for unit in units])
