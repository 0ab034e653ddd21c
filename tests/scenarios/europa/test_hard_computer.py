"""The computer's hard level. How strong it is, is the `opponent` benchmark's business."""

from random import Random

import pytest

from scenarios.europa.computer import play_game
from scenarios.europa.computer.levels import EASY, HARD
from scenarios.europa.computer.player import HardPlayer
from scenarios.europa.computer.self_play import play_steps
from scenarios.europa.model.basics import exact
from scenarios.europa.referee import view_for
from tests.scenarios.europa.invariants import checked_game
from tests.scenarios.europa.sandbox import holland, title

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
