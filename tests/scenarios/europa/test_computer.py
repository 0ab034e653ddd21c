from fractions import Fraction
from random import Random

import pytest

from scenarios.europa.actions import actions
from scenarios.europa.commands import Instruct, Move
from scenarios.europa.computer import choose, play_game
from scenarios.europa.computer.self_play import dice_for
from scenarios.europa.queries import reach
from scenarios.europa.referee import apply, awaited, start, view_for
from tests.scenarios.europa.invariants import check_position, checked_game
from tests.scenarios.europa.sandbox import holland


def test_whole_games_keep_the_invariants_and_use_the_whole_system():
    kinds = {event.kind for seed in range(1, 7) for event in checked_game(holland(), seed)[1]}
    assert {"combat", "overrun", "drop", "airlift", "air combat", "flood", "arrival"} <= kinds


def test_a_seed_gives_one_game():
    game = play_game(holland(), 7)
    assert game == play_game(holland(), 7)
    assert 2 <= game.turns <= 4 and game.combats > 5
    assert game.points["allied"] - game.points["axis"] == Fraction(game.state.verdict.net)


def test_one_command_at_a_time_with_every_choice_asked():
    scenario, chance, dice, asked = holland(), Random(3), dice_for(3), set()
    state, _ = start(scenario)
    for side, given in view_for("gm", scenario, state).instructions.items():
        for kind in given:
            state = apply(scenario, state, side, Instruct(kind, "ask"), dice).state
    while side := awaited(scenario, state):
        state = apply(
            scenario, state, side, choose(view_for(side, scenario, state), chance), dice
        ).state
        check_position(scenario, state)
        asked.add(state.choice and state.choice.kind)
    assert {"retreat", "advance", "interception", "defensive support", "flooding"} <= asked


@pytest.mark.parametrize("seed", range(2))
def test_whatever_is_offered_is_accepted(seed):
    scenario, chance, dice = holland(), Random(seed), dice_for(seed)
    state, _ = start(scenario)
    while side := awaited(scenario, state):
        view = view_for(side, scenario, state)
        ours = [p.id for p in (*view.units.values(), *view.air.values()) if p.side == side]
        name = None if view.choice or chance.random() < 0.12 else chance.choice(ours)
        offers = [chance.choice(group.actions).command for group in actions(view, name)]
        if name in view.units and view.units[name].hex:
            for mode in ("ordinary", "administrative", "rail"):
                if hexes := list(reach(view, [name], mode)):
                    offers.append(Move((name,), chance.choice(hexes), mode))
        if offers:
            state = apply(scenario, state, side, chance.choice(offers), dice).state
    assert state.verdict.level
