"""The computer's goes in a hex game. It thinks outside any transaction."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from random import Random

from campaign.kernel.dice import Dice
from campaign.kernel.events import GM, Event
from gm_console.desk.actors import Actor
from gm_console.desk.hexes.sitting import HexSitting, writing
from gm_console.desk.hexes.stepping import Go, baton, hand_over, take
from gm_console.desk.table import LaidTable
from gm_console.store.home import Home
from scenarios.europa.computer.player import plan
from scenarios.europa.model.basics import Side
from scenarios.europa.referee import HexState, Outcome, Scenario, apply, awaited, view_for


class Thinker:
    """All that the computer needs of a game, so that the transaction can end before it thinks."""

    def __init__(self, sitting: HexSitting) -> None:
        self.step = sitting.game.head
        self._scenario, self._state = sitting.scenario, sitting.state
        self._dice, self._seed = sitting.keyring.dice(), sitting.keyring.key("computer")

    def goes(self, sides: Collection[str]) -> Iterator[Go]:
        """One after another, until someone else is awaited."""
        state = self._state
        while (side := awaited(self._scenario, state)) and side in sides:
            chance = Random(self._seed + b"%d" % state.day)
            go = _go(self._scenario, state, side, self._dice, chance)
            state = go.outcome.state
            yield go


def computer_chore(sitting: LaidTable) -> Callable[[], None] | None:
    assert isinstance(sitting, HexSitting)
    if sitting.awaited not in (sides := sitting.computer_sides):
        return None
    actor = Actor(GM, sitting.game.slug, sitting.actor.name)
    return partial(_play, sitting.home, actor, Thinker(sitting), sides)


def _play(home: Home, actor: Actor, thinker: Thinker, sides: Collection[str]) -> None:
    goes = list(thinker.goes(sides))
    with writing(home, actor, GM) as sitting:
        sitting.expect_step(thinker.step)
        before = baton(sitting)
        for go in goes:
            take(sitting, go)
        hand_over(sitting, before)


def _go(scenario: Scenario, state: HexState, side: Side, dice: Dice, chance: Random) -> Go:
    """Until someone else is awaited or the turn ends, with a frame for each order."""
    commands, events, frames, day = [], list[Event](), [], state.day
    while awaited(scenario, state) == side and state.day == day:
        for command in plan(view_for(side, scenario, state), chance):
            outcome = apply(scenario, state, side, command, dice)
            state = outcome.state
            commands.append(command)
            events += outcome.events
            frames.append((len(events), state))
    return Go(side, commands, Outcome(state, events, True, frames), by_hand=False)
