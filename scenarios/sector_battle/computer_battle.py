"""A battle settled at once, by a computer player on each side."""

from random import Random
from typing import NamedTuple

from campaign.kernel.dice import Dice, seeded_secret
from campaign.kernel.events import Event
from scenarios.europa.commands import Command
from scenarios.europa.computer import plan
from scenarios.europa.model.basics import Side
from scenarios.europa.referee import HexState, Outcome, Scenario, apply, awaited, start, view_for


class FoughtBattle(NamedTuple):
    """`state` has the verdict. `steps` has each command with what came of it, for the record."""

    state: HexState
    events: list[Event]
    steps: list[tuple[Side, Command, Outcome]]


def fight(
    scenario: Scenario, dice: Dice | int | str, state: HexState | None = None
) -> FoughtBattle:
    """Plays to the end from the opening, or from a `state` that people left unfinished. All
    chance is in the dice, for which a seed may stand."""
    if not isinstance(dice, Dice):
        dice = Dice(seeded_secret(f"sector battle {dice}"))
    events: list[Event] = []
    if state is None:
        state, events = start(scenario)
    steps, unused = [], Random(0)
    while side := awaited(scenario, state):
        for command in plan(view_for(side, scenario, state), unused):
            outcome = apply(scenario, state, side, command, dice)
            state = outcome.state
            events += outcome.events
            steps.append((side, command, outcome))
            if outcome.final:
                break
    return FoughtBattle(state, events, steps)
