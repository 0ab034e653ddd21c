"""What a player is told before giving an order: its cost, its odds, or why it is not possible."""

from fractions import Fraction

import pytest

from scenarios.europa.actions import all_orders
from scenarios.europa.bundled import bundled_titles
from scenarios.europa.cautions import caution_for
from scenarios.europa.commands import Attack, EndPhase, EndTurn, Land, Move, PlanLanding
from scenarios.europa.forecasts import attack_forecast, landing_forecast
from scenarios.europa.transport import capacities
from tests.scenarios.europa.sandbox import Sandbox, allied, axis, holland, sandbox, title

OSLO, BERGEN, KIEL = "10A:4007", "10A:3016", "13A:1322"
KIELS = ("r307", "r310", "r324")


def offered(box, name, *picked):
    return next(group for group in all_orders(box.view, picked) if group.title == name)


def give(box, group, at):
    for command in next(action for action in group.actions if action.hex == at).commands:
        box.do(command)


def sea_left(box):
    return {each.name: each.left for each in capacities(box.game) if each.kind == "sea"}


@pytest.fixture
def norway():
    """The surprise turn's initial phase."""
    box = Sandbox(title("weseruebung", "historical-start"))
    box.end_turns(2)
    return box


def test_a_landing_shows_its_cost_and_then_why_the_ships_have_run_out(norway):
    norway.do(PlanLanding(KIELS, BERGEN))
    norway.end_phase()
    (landing,) = offered(norway, "Land", *KIELS).actions
    assert landing.note.startswith("Takes 3 RE of transport. Each ship has a")
    assert sea_left(norway) == {"German transports": 10}
    game = norway.game
    game.use("sea german", 8)
    norway.state = game.state
    closed = offered(norway, "Land", *KIELS)
    assert (closed.actions, closed.minor, sea_left(norway)) == ([], False, {"German transports": 2})
    assert "needs 3 RE of naval transport, and 2 is left" in closed.reason


def test_transports_that_have_not_come_are_not_shown_as_free():
    assert sea_left(Sandbox(holland()).jump(4, "movement")) == {
        "Allied transports, from May I 40": 0
    }


@pytest.mark.parametrize("face", range(1, 7))
def test_a_landings_forecast_is_what_the_die_then_does(norway, face):
    norway.do(PlanLanding(KIELS, OSLO))
    norway.end_phase()
    forecast = landing_forecast(norway.game, [norway[name] for name in KIELS], OSLO).assault
    (prospect,) = (each for each in forecast.prospects if face in each.faces)
    norway.do(Land(KIELS))
    norway.jump(norway.state.day, "combat").do(Attack(KIELS, OSLO), {f"combat {OSLO}": face})
    told = next(event.text for event in norway.events if event.kind == "combat")
    assert told.endswith(f"{prospect.result}, {prospect.words}") and "retreats" not in told
    is_destroyed = all(norway[name].status == "eliminated" for name in KIELS)
    assert is_destroyed == ("All 3 attackers: eliminated" in prospect.effects)


def test_the_odds_count_the_bombers_as_soon_as_they_are_sent(norway):
    norway.do(PlanLanding(KIELS, OSLO))
    norway.end_phase()
    norway.do(Land(KIELS))
    norway.end_phase()
    alone = attack_forecast(norway.game, OSLO, KIELS)
    support = offered(norway, "Ground support", "he111-1")
    added = Fraction(next(action.tag for action in support.actions if action.hex == OSLO))
    give(norway, support, OSLO)
    sent = attack_forecast(norway.game, OSLO, KIELS)
    assert (alone.support_due, sent.support_due) == (False, True)
    assert sent.worked.attack == alone.worked.attack + added > alone.worked.attack


def test_a_defender_with_no_way_back_is_said_to_be_eliminated():
    def fate(*others):
        box = sandbox(axis("a", "12-6 Inf XX", "0504"), allied("d", "3-6* Inf X", "0505"), *others)
        forecast = attack_forecast(box.game, "0505", ["a"])
        return next(each.effects[-1] for each in forecast.prospects if each.result == "DR")

    assert fate() == "d: driven back"
    assert fate(axis("b", "7-6 Inf XX", "0506")) == "d: eliminated"


def test_a_division_plans_its_landing_as_one(norway):
    group = offered(norway, "Plan a landing for all of the 163rd Division", "r307")
    assert "163rd Division HQ has heavy equipment" in group.actions[0].note
    give(norway, group, BERGEN)
    assert tuple(norway.state.plans) == KIELS
    assert "in the set-up or movement phase" in offered(norway, "Plan a landing", "inf170").reason


def test_sail_takes_all_that_is_picked(norway):
    norway.end_phase()
    give(norway, offered(norway, "Sail", *KIELS), "13A:1621")
    assert {norway[name].hex for name in KIELS} == {"13A:1621"}


def test_a_convoy_sails_with_the_escort_that_is_picked():
    box = Sandbox(title("arctic-thunderbolt"))
    box.end_turns(4)
    box.end_phase()
    give(box, offered(box, "Sail", "uk78", "force-h"), "6B:0818")
    assert {ship.id for ship in box.state.ships.values() if ship.hex == "6B:0818"} == {
        "convoy1",
        "force-h",
    }


def test_only_what_cannot_be_had_again_is_asked_about(norway):
    def asked(command):
        return " ".join(caution_for(norway.view, command).effects)

    assert "surprise landings are lost for good" in asked(EndPhase())
    assert "give up the movement, air and combat phases" in asked(EndTurn())
    norway.do(PlanLanding(KIELS, BERGEN))
    assert asked(EndPhase()) == ""
    norway.end_phase()
    assert "You have not landed at Bergen" in asked(EndPhase())
    norway.do(Land(KIELS))
    assert asked(EndPhase()) == ""


def test_a_move_into_overstack_is_asked_about():
    crowd = [axis(f"d{n}", "7-6 Inf XX", "0505") for n in range(3)]
    view = sandbox(*crowd, axis("late", "5-6 Inf XX", "0504")).view
    assert "over its stacking limit" in caution_for(view, Move(("late",), "0505")).effects[0]
    assert not caution_for(view, Move(("late",), "0503")).effects


@pytest.mark.parametrize("name", bundled_titles())
def test_each_side_of_each_title_has_a_guide_to_phases_that_it_plays(name):
    scenario = title(name)
    for side in ("axis", "allied"):
        first = next(t for t in scenario.turns if t.side == side and t.special != "set-up")
        phases = {step.phase for step in scenario.terms.guide if step.side in (side, None)}
        assert {"set-up"} < phases <= {"set-up", *first.phases}
