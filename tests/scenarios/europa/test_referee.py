"""Forms, views, actions and amendments."""

import json
from fractions import Fraction

import msgspec
import pytest

from campaign.kernel.refusal import Refusal
from scenarios.europa.actions import actions
from scenarios.europa.commands import (
    Answer,
    Attack,
    Command,
    EndPhase,
    EndTurn,
    Fly,
    Instruct,
    Move,
)
from scenarios.europa.referee import Scenario, play_turn, view_for
from scenarios.europa.rules.book import Amendment, compile_rulebook
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.sizes import size, total_size
from tests.scenarios.europa.sandbox import Sandbox, allied, axis, dice, holland, sandbox

TURN = (Move(("pz",), "0504"), Attack(("pz",), "0505", advance=()), Move(("pz",), "0505"))


def front():
    return sandbox(
        axis("pz", "4-10 Pz XX", "0502"), allied("d", "4-6 Inf XX", "0505"), phase="initial"
    )


def test_a_form_moves_through_the_phases_and_ends_the_turn():
    box = front()
    assert box.send(*TURN, rolls={"combat 0505": 4}).final
    assert (box["pz"].hex, box.side, box.state.phase) == ("0505", "allied", "initial")


def test_an_order_that_a_roll_made_impossible_is_skipped():
    box = front()
    box.send(*TURN, rolls={"combat 0505": 1})
    assert (box["pz"].hex, box.side) == ("0504", "allied")
    assert box.told("skipped") == ["Skipped “move pz to 0505”. 0505 holds enemy units"]


def test_a_refused_form_names_every_fault_and_touches_no_die():
    box = front()
    real = dice({"combat 0505": 6})
    orders = [Move(("ghost",), "0101"), *TURN[:2], Attack(("pz",), "0101"), EndTurn(), TURN[0]]
    with pytest.raises(Refusal) as caught:
        play_turn(box.scenario, box.state, "axis", orders, real)
    assert [fault.place for fault in caught.value.faults] == ["order 1", "order 4", "order 6"]
    assert real.unused() == ["combat 0505"]


def test_a_form_waits_for_the_opponent_and_then_goes_on():
    box = front()
    box.send(Instruct("retreat", "ask"), side="allied")
    box.send(*TURN, rolls={"combat 0505": 4})
    assert (box.side, box.state.phase, box.view.game.state.form) == ("allied", "combat", [])
    with pytest.raises(Refusal, match="ordered already"):
        box.send(TURN[0], side="axis")
    box.send(Answer(("0506",)))
    assert (box["d"].hex, box["pz"].hex, box.state.day, box.state.form) == ("0506", "0505", 4, [])


def test_an_empty_form_passes_but_only_on_ones_own_turn():
    box = front()
    with pytest.raises(Refusal, match="turn of the Axis"):
        box.send(side="allied")
    box.send()
    assert box.state.day == 4


def test_a_form_reaches_exploitation_by_naming_the_phase_to_end():
    box = front()
    box.send(Move(("pz",), "0902"), EndPhase("combat"), Move(("pz",), "0909"))
    assert box["pz"].hex == "0909"


def test_standing_instructions_are_secret():
    box = front()
    before = {
        who: view_for(who, box.scenario, box.state).as_json() for who in ("axis", "public", "gm")
    }
    box.instruct("allied", "retreat", "ask")
    after = {who: view_for(who, box.scenario, box.state, box.events) for who in before}
    assert [who for who in before if after[who].as_json() != before[who]] == ["gm"]
    assert (after["axis"].events, after["axis"].game.state.instructions) == ([], {})
    assert json.loads(json.dumps(before["gm"]))["units"]["pz"]["mps_left"] == "10"
    assert box.refusal(Instruct("losses", "never")) == ""


def test_scenarios_and_commands_round_trip():
    assert msgspec.json.decode(msgspec.json.encode(holland()), type=Scenario) == holland()
    assert msgspec.json.decode(msgspec.json.encode(TURN), type=tuple[Command, ...]) == TURN
    assert str(TURN[1]) == "attack 0505 with pz advance none"
    assert str(Move(("a", "b"), "0303", "rail", ("0202",))) == "move a, b to 0303 via 0202 by rail"
    assert str(Fly(("ju87",), "bomb city", "0724")) == "fly ju87 to 0724 bomb city"


@pytest.mark.parametrize(
    ("day", "phase", "name", "titles"),
    [
        (1, "set-up", "nl1", {"Deploy"}),
        (3, "initial", "de-pioneers", {"Build"}),
        (3, "movement", "de207", {"Break down"}),
        (3, "movement", "9pz", {"Overrun with the whole stack"}),
        (3, "air", "para1", {"Drop 1st Parachute Battalion", "Airlift 1st Parachute Battalion"}),
        (3, "air", "ju88", {"Transfer", "Bomb city", "Ground support", "Harassment"}),
        (3, "combat", "9pz", {"Attack", "Attack with all who can"}),
        (4, "movement", None, {"Bring on British 3rd Division (8-8 Inf XX) for 2 VP", "End"}),
        (6, "movement", "rotterdam", {"Sail"}),
    ],
)
def test_actions_are_offered_and_legal(day, phase, name, titles):
    box = Sandbox(holland()).jump(day, phase)
    groups, state = actions(box.view, name), box.state
    assert titles <= {group.title for group in groups}
    for group in groups:
        box.state = state
        assert box.do(group.actions[-1].command).state != state


def test_actions_answer_a_choice_and_offer_the_waiting_side_only_instructions():
    box = front()
    box.instruct("allied", "retreat", "ask")
    box.send(*TURN)
    assert {action.hex for action in actions(box.view)[0].actions} == {"0405", "0506", "0605"}
    waiting = actions(view_for("axis", box.scenario, box.state))
    assert {type(action.command) for group in waiting for action in group.actions} == {Instruct}


def test_amendments_replace_a_named_rule_and_stack():
    first, second = Amendment(), Amendment()
    first.replaces(size)(lambda usual, game, unit: usual(game, unit) + 1)
    second.replaces(size)(lambda usual, game, unit: usual(game, unit) / 8)
    box = front()
    amended = Game(box.scenario, box.state, compile_rulebook([first, second]))
    assert total_size(amended, [box["pz"]]) == Fraction(1, 2)
    assert total_size(box.game, [box["pz"]]) == 3
