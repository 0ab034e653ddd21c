"""Turning ideas into legal commands.

Each phase has generators of ideas, best first. They are tried on a private copy of what the side
knows: the rules throw out the illegal ones, and each idea sees the effect of those before it.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from random import Random

from campaign.kernel.dice import Dice
from campaign.kernel.refusal import Refusal, refuse
from scenarios.europa.commands import Answer, Command, EndPhase
from scenarios.europa.computer.levels import EASY
from scenarios.europa.position import game_of
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import special_ideas
from scenarios.europa.rules.orders import obey
from scenarios.europa.tactics.hard.appraisal import Plan
from scenarios.europa.tactics.hard.lookahead import best_plan
from scenarios.europa.tactics.hard.phases import candidate_plans, planned_ideas
from scenarios.europa.tactics.phases import Ideas, usual_ideas
from scenarios.europa.view import HexView

Player = Callable[[HexView, Random], Iterator[Command]]


def player_at(level: str) -> Player:
    """A player for one side of one game. Each is called as `plan` is."""
    return plan if level == EASY else HardPlayer()


def choose(view: HexView, chance: Random) -> Command:
    """The next command of the side that is awaited, at the easy level."""
    return next(plan(view, chance))


def plan(view: HexView, chance: Random) -> Iterator[Command]:
    """Its next commands, up to the first whose outcome it cannot know. Applying them all before
    asking again saves the work that `choose` would repeat."""
    return _commands(view, chance, usual_ideas)


class HardPlayer:
    """It remembers its plan, and which of a phase's tactics it has been through.
    A new one can take over at any point."""

    def __init__(self) -> None:
        self._day, self._plan = 0, Plan()
        self._done: set[tuple[int, str, int]] = set()

    def __call__(self, view: HexView, chance: Random) -> Iterator[Command]:
        return _commands(view, chance, lambda game: self._ideas(game, chance))

    def _ideas(self, game: Game, chance: Random) -> Iterator[Ideas]:
        day, phase = game.state.day, game.state.phase
        if day != self._day:
            plans = candidate_plans(game, self._plan)
            self._day, self._plan = day, best_plan(game, plans, planned_ideas, chance)
        for number, ideas in enumerate(planned_ideas(game, self._plan)):
            if (day, phase, number) not in self._done:
                yield ideas
                self._done.add((day, phase, number))


def _commands(
    view: HexView, chance: Random, tactics: Callable[[Game], Iterable[Ideas]]
) -> Iterator[Command]:
    if view.awaited is None:
        raise refuse("The game is over", "E4")
    if view.choice:
        yield Answer(view.choice.default)
        return
    game = game_of(view.scenario, view.game.state, Dice(b"", otherwise=4))
    first: list[Ideas] = [special_ideas]
    for ideas in chain(first, tactics(game)):
        for idea in ideas(game, chance):
            try:
                obey(game, view.turn.side, idea)
            except Refusal:
                continue
            yield idea
            fought = game.state.battle or game.state.combats > view.combats
            if game.final or fought or isinstance(idea, EndPhase):
                return
    yield EndPhase(view.phase)
