"""The computer's hard level. How strong it is, is the `opponent` benchmark's business."""

from random import Random

import pytest

from scenarios.europa.commands import Attack
from scenarios.europa.computer import play_game
from scenarios.europa.computer.levels import EASY, HARD
from scenarios.europa.computer.player import HardPlayer
from scenarios.europa.computer.self_play import play_steps
from scenarios.europa.model.basics import exact
from scenarios.europa.position import game_of
from scenarios.europa.referee import apply, view_for
from scenarios.europa.titles.fortress_holland.computer.encirclement import break_the_ring
from scenarios.europa.titles.fortress_holland.surrender import is_collapsing
from scenarios.europa.titles.weseruebung.amendment import OSLO
from tests.scenarios.europa.invariants import checked_game
from tests.scenarios.europa.sandbox import allied, axis, dice, holland, sandbox, title

TITLES = ("fortress-holland", "weseruebung", "arctic-thunderbolt", "training")


@pytest.mark.parametrize("name", TITLES)
def test_it_keeps_the_invariants_under_every_option(name):
    assert checked_game(title(name, "all"), 2, HARD)[0].combats


def test_a_seed_gives_one_game():
    assert play_game(title("training"), 7, HARD, HARD) == play_game(
        title("training"), 7, HARD, HARD
    )


@pytest.mark.parametrize("name", TITLES)
def test_it_does_better_than_the_easy_level_with_the_same_dice(name):
    def axis_lead(axis, allied):
        points = play_game(title(name), 1, axis, allied).state.points
        return exact(points["axis"]) - exact(points["allied"])

    assert axis_lead(HARD, EASY) > axis_lead(EASY, HARD)


def test_a_new_player_can_take_over_after_any_roll():
    """As one does when the other side has been asked a question."""

    def forgetful(view, chance):
        return HardPlayer()(view, chance)

    *_, (_, _, last) = play_steps(holland(), 2, forgetful, forgetful)
    assert last.state.verdict and last.state.combats


def test_the_enemys_secret_plans_change_nothing_that_it_does():
    scenario = title("arctic-thunderbolt")
    steps = play_steps(scenario, 1, allied=HardPlayer())
    state = next(outcome.state for _, _, outcome in steps if outcome.state.day == 2)
    assert state.plans
    unplanned = state.fork()
    unplanned.plans = {}

    def orders(position):
        return list(HardPlayer()(view_for("axis", scenario, position), Random(1)))

    assert len(orders(state)) > 1 and orders(state) == orders(unplanned)


def until(day, scenario, seed):
    """The events before that player turn, and the position as it opens."""
    events = []
    for _, _, outcome in play_steps(scenario, seed, HardPlayer(), HardPlayer()):
        events += outcome.events
        if outcome.state.day == day:
            break
    return events, outcome.state


def test_it_plays_for_the_surrender_roll_of_may_i():
    games = (until(5, holland(), seed)[0] for seed in range(1, 5))
    assert any(event.kind == "surrender roll" for events in games for event in events)


def test_the_allies_put_off_the_roll_if_one_move_will_do_it():
    states = (until(4, holland(), seed)[1] for seed in range(1, 9))
    game = next(filter(is_collapsing, (game_of(holland(), state) for state in states)))
    # With the flank left open, a Belgian division can walk round and cut the Axis supply.
    for unit in game.troops("axis"):
        if unit.hex[:2] >= "12" or unit.hex in ("1021", "1121", "1122"):
            game.change(unit, hex="", status="withdrawn")
    assert is_collapsing(game)
    (move,) = break_the_ring(game, Random(1))
    after = apply(holland(), game.state, "allied", move, dice()).state
    assert not is_collapsing(game_of(holland(), after))


def test_it_takes_oslo_in_the_surprise_turn():
    states = (until(4, title("weseruebung"), seed)[1] for seed in range(1, 5))
    assert sum(state.owners[OSLO] == "axis" for state in states) >= 3


@pytest.mark.parametrize(("strength", "attacks"), [(4, False), (12, True)])
def test_it_does_not_throw_a_division_away_on_a_prize_that_will_wait(strength, attacks):
    box = sandbox(
        axis("stormer", f"{strength}-6 Inf XX", "0403"),
        allied("holder", "4-6 Inf XX", "0404"),
        ground={"terrain": {"rough": ["0404"]}},
        victory={"objectives": [{"hex": "0404", "points": 500}]},
        phase="combat",
    )

    assert isinstance(next(HardPlayer()(box.view, Random(1))), Attack) == attacks
