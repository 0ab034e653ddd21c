"""The referee of a hex game, and the way into this package.

    scenario = forms.hex_scenario.load_scenario("fortress-holland")   # see `bundled_titles`
    state, events = start(scenario)
    outcome = apply(scenario, state, "allied", EndPhase(), dice)
    view = view_for("axis", scenario, outcome.state, outcome.events)

**Values.** `Scenario` and `HexState` are msgspec Structs that round-trip through JSON; so does
`commands.Command`, a union tagged by `do`. Store the scenario once and keep the decoded one, since
tables are cached on it. Sides are "axis" and "allied", and hexes "RRCC". A stored fraction is text
such as "7/2"; queries give `Fraction`s.

**Time.** `scenario.turns` lists the player turns, the two set-up turns first. `state.day` counts
them from 1 and is the day of events and dice. Every roll is public. Ending a turn opens the next,
so one outcome may hold events of two days. `state.verdict` is set when the game is over.

**Commands.** `apply` takes one, and `play_turn` a whole form. Neither changes the state that it is
given. What is illegal raises a `Refusal` with its rule. An `Outcome` is `final` if a die was
rolled, a secret shown, the opponent asked or the turn handed over; otherwise it may be taken back.

**Choices.** Losses, retreats, advances, interception and the like follow each side's standing
instructions (`Instruct`), which at first settle everything. Under the instruction "ask", the game
stops with `state.choice` set until that side sends an `Answer`. `awaited` says who must act.

**Views.** `view.view_for` gives what a side, "gm" or "public" may know. These take a view:

- `queries`: `reach`, `attack_preview`, `overrun_preview`, `attackers_of`, `supply_picture`
  and `zoc_picture`;
- `actions.actions`: every other thing that a unit or the side may do, as ready-made commands;
- `computer.choose`, and `computer.player.player_at` for either level. `computer.play_game` plays
  a whole game.

**The calculator** is `calculator.answer(forms.hex_case.read_hex_case(content, name))`.
"""

from collections.abc import Sequence
from typing import NamedTuple

from campaign.kernel.dice import Dice
from campaign.kernel.events import Event
from scenarios.europa.bundled import bundled_titles
from scenarios.europa.commands import Command, EndTurn
from scenarios.europa.model.basics import Side
from scenarios.europa.model.scenario import Scenario
from scenarios.europa.model.state import HexState
from scenarios.europa.position import game_of, opening_state
from scenarios.europa.rules.orders import obey
from scenarios.europa.rules.sequence import open_turn
from scenarios.europa.turn_form import Frames, check_form, resume, submit
from scenarios.europa.view import HexView, view_for

__all__ = [
    "HexState",
    "HexView",
    "Outcome",
    "Scenario",
    "apply",
    "awaited",
    "bundled_titles",
    "check_form",
    "play_turn",
    "start",
    "view_for",
]


class Outcome(NamedTuple):
    """`frames` has the position after each order of a form, for a replay."""

    state: HexState
    events: list[Event]
    final: bool
    frames: Sequence[tuple[int, HexState]] = ()


def start(scenario: Scenario) -> tuple[HexState, list[Event]]:
    """The default deployment, with the first side to set up awaited."""
    game = game_of(scenario, opening_state(scenario))
    open_turn(game)
    return game.state, game.events


def awaited(scenario: Scenario, state: HexState) -> Side | None:
    """Who must act; nobody once the game is over."""
    if state.verdict:
        return None
    return state.choice.side if state.choice else scenario.turns[state.day - 1].side


def apply(scenario: Scenario, state: HexState, side: Side, command: Command, dice: Dice) -> Outcome:
    """One command. An answer also lets a form that it held up go on."""
    game = game_of(scenario, state, dice)
    obey(game, side, command)
    frames: Frames = []
    resume(game, frames)
    return Outcome(game.state, game.events, game.final, frames)


def play_turn(
    scenario: Scenario,
    state: HexState,
    side: Side,
    commands: Sequence[Command],
    dice: Dice,
    closing: Command | None = None,
) -> Outcome:
    """A form: the side's orders in the order of play, for the rest of its player turn.

    All are checked before any roll, and each fault has the place `order N`, counting from 1.
    Phases end as the orders need, and the turn ends after the last. An order that the dice have
    made impossible is left out, with an event of the kind "skipped". A form with nothing but
    answers and instructions leaves the turn open, and either side may send one. `closing` is
    given in place of ending the turn, for a commander whose comrade has yet to play.
    """
    check_form(scenario, state, side, commands)
    game = game_of(scenario, state, dice)
    frames: Frames = []
    submit(game, side, commands, frames, closing or EndTurn())
    return Outcome(game.state, game.events, game.final, frames)
