"""The computer's goes in a hex game. It thinks outside any transaction."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from itertools import islice
from random import Random

from campaign.kernel.dice import Dice
from campaign.kernel.events import GM, Event
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.open_game import LoadedGame
from gm_console.desk.hex.game import OpenHexGame, writing
from gm_console.desk.hex.steps import Play, hand_over, take, whose_turn
from gm_console.store.home import Home
from scenarios.europa.computer.player import Player, player_at
from scenarios.europa.model.basics import SIDES, Side
from scenarios.europa.referee import HexState, Outcome, Scenario, apply, awaited, view_for


class ComputerPlayer:
    """All that the computer needs of a game, so that the transaction can end before it thinks."""

    def __init__(self, game: OpenHexGame) -> None:
        self.step = game.row.head
        self._scenario, self._state = game.scenario, game.state
        self._dice, self._seed = game.keyring.dice(), game.keyring.key("computer")
        self._levels = {side: game.computer_level(side) for side in SIDES}

    def goes(self, sides: Collection[str]) -> Iterator[Play]:
        """One after another, until someone else is awaited."""
        state = self._state
        players = {side: player_at(level) for side, level in self._levels.items()}
        while (side := awaited(self._scenario, state)) and side in sides:
            chance = Random(self._seed + b"%d" % state.day)
            go = _go(self._scenario, state, side, players[side], self._dice, chance)
            state = go.outcome.state
            yield go


def next_hex_task(game: LoadedGame) -> Callable[[], None] | None:
    assert isinstance(game, OpenHexGame)
    if game.awaited not in (sides := game.computer_sides):
        return None
    actor = Actor(GM, game.row.slug, game.actor.name)
    # Of a side that it shares with a person, it has only the rest of this turn.
    is_shared = any(game.commanders(side).is_left_to_computer for side in SIDES)
    return partial(_play, game.home, actor, ComputerPlayer(game), sides, 1 if is_shared else None)


def _play(
    home: Home, actor: Actor, thinker: ComputerPlayer, sides: Collection[str], most: int | None
) -> None:
    goes = list(islice(thinker.goes(sides), most))
    with writing(home, actor, GM) as game:
        game.expect_step(thinker.step)
        before = whose_turn(game)
        for go in goes:
            take(game, go)
        hand_over(game, before)


def _go(
    scenario: Scenario, state: HexState, side: Side, player: Player, dice: Dice, chance: Random
) -> Play:
    """Until someone else is awaited or the turn ends, with a frame for each order."""
    commands, events, frames, day = [], list[Event](), [], state.day
    while awaited(scenario, state) == side and state.day == day:
        for command in player(view_for(side, scenario, state), chance):
            outcome = apply(scenario, state, side, command, dice)
            state = outcome.state
            commands.append(command)
            events += outcome.events
            frames.append((len(events), state))
            # Under fog, an order can find what the rest of the plan did not reckon with.
            if outcome.final:
                break
    return Play(side, commands, Outcome(state, events, True, frames), by_hand=False)
