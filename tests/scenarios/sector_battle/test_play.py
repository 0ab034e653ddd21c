"""A battle's own rules, and its way back into the campaign."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from campaign.kernel.refusal import Refusal
from campaign.units import Strength
from forms.hex_orders.reader import read_turn
from reports.hexes.setup import setup_pdf
from reports.hexes.turn import turn_pdf
from scenarios.europa.actions import actions
from scenarios.europa.commands import Attack, Deploy, EndPhase, EndTurn, Move, Special
from scenarios.europa.queries import attack_preview, reach
from scenarios.europa.referee import view_for
from scenarios.sector_battle import fight, settlement_of
from tests.positions import FOOT
from tests.scenarios.sector_battle.field import Table, battle, scenario
from tests.scenarios.sector_battle.trials import with_air


def at_grips(sample):
    """The attacker's first combat phase on a bare map, with att1 next to def1."""
    game = scenario(sample)
    game = replace(game, map=replace(game.map, terrain={}, hexsides={}))
    table = Table(game)
    table.do(Deploy("def2", "0103"), Deploy("def3", "0703"), Deploy("def1", "0404"))
    table.skip(1)
    return table.do(Deploy("att1", "0406"), EndTurn(), Move(("att1",), "0405"), EndPhase())


@pytest.mark.parametrize(("days", "times"), [(0, 1), (1, Fraction(5, 4)), (3, Fraction(3, 2))])
def test_digging_in_strengthens_the_defence(days, times):
    view = at_grips(battle(defence=[f"{FOOT}, dug_in = {days}"])).view()
    assert attack_preview(view, "0404", ["att1"]).defence == times * view.units["def1"].defence


def test_positions_stay_where_they_were_dug():
    table = at_grips(battle(defence=[f"{FOOT}, dug_in = 3"]))
    assert table.view().markers["0404"] == ["fort", "trenches"]
    table.skip(1).do(Move(("def1",), "0304")).skip(1)
    view = table.do(Move(("att1",), "0305"), EndPhase()).view()
    assert attack_preview(view, "0304", ["att1"]).defence == view.units["def1"].defence


def test_a_night_attack_surprises_in_its_first_turn_alone():
    table = at_grips(battle(night=True))
    assert attack_preview(table.view(), "0404", ["att1"]).modifier == 1
    assert attack_preview(table.skip(2).view(), "0404", ["att1"]).modifier == 0
    assert attack_preview(at_grips(battle()).view(), "0404", ["att1"]).modifier == 0


def test_mud_slows_and_all_movement_is_ordinary():
    def reached(ground, mode="ordinary"):
        sample = battle(['type = "armour", armour = 30'])
        game = scenario(sample._replace(battle=replace(sample.battle, ground=ground)))
        return len(reach(Table(game).skip(2).view("axis"), ["att1"], mode))

    assert reached("dry") > reached("snow") > reached("mud") > reached("dry", "administrative") == 0


def test_an_air_strike_halves_its_target_through_its_next_turn():
    table = at_grips(with_air("attacker", 2, battle()))
    offered = next(group for group in actions(table.view("axis")) if "Air strike" in group.title)
    assert offered.title == "Air strike, hitting on 3 or more (2 left)"
    assert "Air strikes" not in table.view("allied").bulletin
    (strike,) = read_turn(b"strike 0404", "form.txt", table.view("axis")).commands
    assert strike == Special("strike", hex="0404")
    assert not table.do(strike, roll=2).state.units["def1"].disrupted
    view = table.do(strike, roll=3).view()
    assert 2 * attack_preview(view, "0404", ["att1"]).defence == view.units["def1"].defence
    with pytest.raises(Refusal, match="no air strike left"):
        table.do(Special("strike", hex="0103"))
    assert table.skip(1).state.units["def1"].disrupted
    assert not table.skip(1).state.units["def1"].disrupted


def test_an_attacker_that_stays_at_home_has_a_minor_loss():
    sample = battle()
    table = Table(scenario(sample))
    with pytest.raises(Refusal, match="not over"):
        settlement_of(sample.setup, table.game, table.state)
    result, report, _ = settlement_of(sample.setup, table.game, table.skip(10).state)
    assert (result.outcome, result.losses) == (
        "minor loss",
        {"RedW1": Strength(2), "Blue1": Strength(2)},
    )
    assert report[3] == (
        "The attacker's net points were -30, and a minor loss is at least -33 and under -12."
    )


def test_losses_follow_each_counters_fate():
    """At 1:1 a 5 is an exchange. One counter a side is reduced: 2 + 2 + 10 per cent, against 2."""
    tiny = 'type = "foot", infantry = 25'
    sample = battle(['type = "foot", infantry = 1000'], ['type = "foot", infantry = 700', tiny])
    table = at_grips(sample).do(Attack(("att1",), "0404"), roll=5).skip(8)
    result, report, own = settlement_of(sample.setup, table.game, table.state)
    assert result.losses == {"RedW1": Strength(44), "Blue1": Strength(35), "Blue2": Strength(1)}
    assert own["soviet"] == (
        "Blue1 lost 35 infantry (5%: 4 counters, 1 combat or air hit, 1 reduced).",
        "Blue2 lost 1 infantry (5%: no counter of its own, so the same as its comrades).",
    )
    assert report[-1] == "The Soviet side lost 36 infantry."
    assert not any("Blue" in line for line in (*report, *own["axis"]))


def test_a_handful_is_swept_away_and_cannot_bleed_an_army():
    sample = battle(['type = "foot", infantry = 100000'], ['type = "foot", infantry = 10'])
    result = sample.fought()
    assert result.outcome == "major victory"
    assert result.losses["Blue1"] == Strength(10)
    assert result.losses.get("RedW1", Strength()).infantry <= 10


def test_the_computer_finishes_what_people_began():
    table = at_grips(battle())
    fought = fight(table.game, 1, table.state)
    assert fought.state.verdict
    assert min(event.day for event in fought.events) >= table.state.day == 3
    assert fight(table.game, 1, table.state) == fought
    assert fight(table.game, 2, table.state).events != fought.events


def test_its_papers_are_printed():
    game = scenario(with_air("attacker", 3, battle(terrain="marsh")))
    fought = fight(game, 1)
    assert setup_pdf(Table(game).view("allied")).startswith(b"%PDF")
    assert turn_pdf(view_for("axis", game, fought.state, fought.events), 3).startswith(b"%PDF")
