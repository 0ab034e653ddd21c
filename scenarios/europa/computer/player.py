"""Turning ideas into legal commands.

Each phase has a generator of ideas, best first. They are tried on a private copy of what the side
knows: the rules throw out the illegal ones, and each idea sees the effect of those before it.
"""

from collections.abc import Iterator
from random import Random

from campaign.kernel.dice import Dice
from campaign.kernel.refusal import Refusal, refuse
from scenarios.europa.commands import Answer, Command, EndPhase
from scenarios.europa.position import game_of
from scenarios.europa.rules.hooks import special_ideas
from scenarios.europa.rules.orders import obey
from scenarios.europa.tactics.phases import Ideas, usual_ideas
from scenarios.europa.view import HexView


def choose(view: HexView, chance: Random) -> Command:
    """The next command of the side that is awaited."""
    return next(plan(view, chance))


def plan(view: HexView, chance: Random) -> Iterator[Command]:
    """Its next commands, up to the first whose outcome it cannot know. Applying them all before
    asking again saves the work that `choose` would repeat."""
    if view.awaited is None:
        raise refuse("The game is over", "E4")
    if view.choice:
        yield Answer(view.choice.default)
        return
    game = game_of(view.scenario, view.game.state, Dice(b"", otherwise=4))
    sources: list[Ideas] = [special_ideas, *usual_ideas(game)]
    for ideas in sources:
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
