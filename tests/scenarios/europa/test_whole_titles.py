"""Whole games of each title: by the computer, by what the pages offer, and by order forms."""

from random import Random

import pytest

from forms.hex_orders.reader import read_turn
from scenarios.europa.actions import actions
from scenarios.europa.commands import Instruct, Move
from scenarios.europa.computer.self_play import dice_for, play_steps
from scenarios.europa.referee import apply, awaited, start, view_for
from tests.scenarios.europa.invariants import checked_game
from tests.scenarios.europa.sandbox import title

NORTHERN = ("weseruebung", "arctic-thunderbolt")


def test_the_computer_invades_by_sea_and_air():
    _, events = checked_game(title("weseruebung", "historical-start"), 1)
    assert {"landing", "drop", "capitulation", "mobilization"} <= {event.kind for event in events}
    assert any("Oslo (10A:4007) falls" in event.text for event in events)


def test_the_computer_lands_in_the_arctic():
    _, events = checked_game(title("arctic-thunderbolt"), 1)
    assert {"landing", "mines", "gunfire", "danger", "combat"} <= {event.kind for event in events}


@pytest.mark.parametrize("name", ["fortress-holland", *NORTHERN, "training"])
def test_every_option_at_once(name):
    scenario = title(name, "all")
    assert len(scenario.options) >= 17 and checked_game(scenario, 2)[0].combats


@pytest.mark.parametrize("name", [*NORTHERN, "training"])
def test_whatever_is_offered_is_accepted_and_can_be_written_on_a_form(name):
    scenario, chance, dice = title(name, "all"), Random(5), dice_for(5)
    state, tried = start(scenario)[0], set()
    while (side := awaited(scenario, state)) and state.day < 12:
        view = view_for(side, scenario, state)
        pieces = (*view.units.values(), *view.air.values(), *view.ships.values())
        ours = [piece.id for piece in pieces if piece.side == side]
        piece = None if view.choice or chance.random() < 0.15 else chance.choice(ours)
        offers = [chance.choice(group.actions) for group in actions(view, piece)]
        offers = [offer for offer in offers if not isinstance(offer.command, Instruct)]
        for command in chance.choice(offers).commands if offers else ():
            assert read_turn(str(command).encode(), "turn.txt", view).commands == (command,)
            state = apply(scenario, state, side, command, dice).state
            tried.add(type(command))
    assert len(tried) > 6


@pytest.mark.parametrize("name", NORTHERN)
def test_the_computers_orders_read_back_from_a_form(name):
    scenario = title(name)
    state = start(scenario)[0]
    for side, command, outcome in play_steps(scenario, 3):
        if not isinstance(command, Move):
            view = view_for(side, scenario, state)
            assert read_turn(str(command).encode(), "turn.txt", view).commands == (command,)
        state = outcome.state
