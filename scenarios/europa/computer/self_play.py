"""A whole game between two computer players."""

from collections.abc import Iterator
from fractions import Fraction
from random import Random
from typing import NamedTuple

from campaign.kernel.dice import Dice, seeded_secret
from scenarios.europa.commands import Command
from scenarios.europa.computer.levels import EASY
from scenarios.europa.computer.player import Player, plan, player_at
from scenarios.europa.model.basics import Side, exact
from scenarios.europa.referee import HexState, Outcome, Scenario, apply, awaited, start, view_for


class PlayedGame(NamedTuple):
    """`turns` counts the game turns that were begun, and `winner` is None for a draw."""

    turns: int
    winner: Side | None
    level: str
    points: dict[Side, Fraction]
    combats: int
    commands: list[tuple[Side, Command]]
    state: HexState


def dice_for(seed: int) -> Dice:
    """The dice of that seed's game, with which its commands can be replayed."""
    return Dice(seeded_secret(f"hex {seed}"))


def play_steps(
    scenario: Scenario, seed: int, axis: Player = plan, allied: Player = plan
) -> Iterator[tuple[Side, Command, Outcome]]:
    state, _ = start(scenario)
    dice, chance = dice_for(seed), Random(seed)
    while side := awaited(scenario, state):
        player = axis if side == "axis" else allied
        for command in player(view_for(side, scenario, state), chance):
            outcome = apply(scenario, state, side, command, dice)
            state = outcome.state
            yield side, command, outcome
            if outcome.final:
                break


def play_game(scenario: Scenario, seed: int, axis: str = EASY, allied: str = EASY) -> PlayedGame:
    """Each side plays at the level that is named."""
    commands = []
    for side, command, outcome in play_steps(scenario, seed, player_at(axis), player_at(allied)):
        commands.append((side, command))
        state = outcome.state
    assert state.verdict, "Play stops only when nobody is awaited"
    turns = len({turn.date for turn in scenario.turns[: state.day]})
    points = {side: exact(points) for side, points in state.points.items()}
    level, winner = state.verdict.level, state.verdict.winner
    return PlayedGame(turns, winner, level, points, state.combats, commands, state)
