"""What must hold in every game that the computer plays."""

from scenarios.europa.computer.levels import EASY
from scenarios.europa.computer.player import player_at
from scenarios.europa.computer.self_play import dice_for, play_steps
from scenarios.europa.position import game_of
from scenarios.europa.referee import apply, start
from scenarios.europa.rules.stacking import fits


def checked_game(scenario, seed, level=EASY):
    """Play a game, check each position and a replay, and give the last state and all events."""
    played, events = [], []
    for side, command, outcome in play_steps(scenario, seed, player_at(level), player_at(level)):
        played.append((side, command))
        events += outcome.events
        # Units that come by ship may crowd a port until they march off.
        check_position(scenario, outcome.state, whole_stacks=not scenario.boxes)
    replayed, dice = start(scenario)[0], dice_for(seed)
    for side, command in played:
        replayed = apply(scenario, replayed, side, command, dice).state
    assert replayed == outcome.state
    assert replayed.verdict.level in [level.name for level in scenario.terms.victory.levels]
    return replayed, events


def check_position(scenario, state, whole_stacks=True):
    game = game_of(scenario, state)
    assert list(state.units) == [unit.id for unit in scenario.units]
    assert list(state.air) == [air.id for air in scenario.air]
    for piece in (*state.units.values(), *state.air.values()):
        assert bool(piece.hex) == (piece.status == "on map"), piece
        assert piece.hex not in game.board.barred[piece.side], piece
    for at, stack in game.stacks.items():
        assert len({unit.side for unit in stack}) == 1, at
        assert fits(game, at, stack) or not whole_stacks, at
        is_contested = state.phase == "air" or at not in scenario.board.land
        assert is_contested or all(u.disrupted or state.owners[at] == u.side for u in stack), at
    ashore = (air for air in state.air.values() if air.hex and not air.aboard)
    assert all(state.owners[air.hex] == air.side for air in ashore)
