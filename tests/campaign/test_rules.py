"""The corners of the rules that the case files leave out."""

import pytest

from campaign.units import Strength
from tests.positions import FOOT, TANKS, days_of, dsu, play, position, record_of

TRUCKS = 'type = "motorized", infantry = {}, transport = {}'.format


def sectors(record):
    return {name: state["sector"] for name, state in record["dsus"].items()}


def test_only_the_two_listed_first_join_a_thrust():
    units = [dsu(n, "axis", at) for n, at in (("N", "B1"), ("W", "A2"), ("So", "B3"))]
    orders = "DSU: So; So1: MOB B2; DSU: W; W1: MOB B2; DSU: N; N1: MOB B2"
    record = record_of(position([". A", "A S", ". A"], *units, play(orders)))
    assert sectors(record) == {"N": "B2", "W": "B2", "So": "B3"}
    assert record["rsus"]["So1"]["fatigue"] == 1


def test_a_thrust_tied_with_two_others_rolls_once_more():
    units = dsu("Blue", "axis", "A1"), dsu("Red", "soviet", "B1"), dsu("Pink", "soviet", "C1")
    orders = "DSU: Blue; Blue1: MOB B1; DSU: Red; Red1: MOB A1; DSU: Pink; Pink1: MOB B1"
    dice = (
        '"initiative axis B1" = [5, 6, 9], "initiative soviet A1" = [5, 2], '
        '"initiative soviet B1" = [5, 6, 3], "*" = 1'
    )
    record = record_of(position(["A S S", "A S S"], *units, play(orders, dice=dice)))
    assert record["initiative"] == {
        "axis B1": [3, 4, 7],
        "soviet A1": [3, 0],
        "soviet B1": [3, 4, 1],
    }
    assert record["battles"]["B1"]["defenders"] == ["Red"]


def test_going_back_can_send_another_back_in_turn():
    places = {"Full": "C1", "Also": "C1", "Stay": "B1", "Push": "B1", "Rear": "A1"}
    units = [dsu(name, "axis", at) for name, at in places.items()]
    orders = "DSU: Push; Push1: MOB C1; DSU: Rear; Rear1: MOB B1"
    assert sectors(record_of(position(["A A A"], *units, play(orders)))) == places


def test_with_its_own_sector_lost_a_surplus_dsu_retreats():
    units = [dsu(name, "axis", at) for name, at in (("X", "B1"), ("Y", "B1"), ("Z", "C1"))]
    orders = "DSU: Z; Z1: MOB B1; DSU: Red; Red1: MOB C1"
    dice = '"initiative axis B1" = 9, "*" = 1'
    record = record_of(
        position(["A A A S"], *units, dsu("Red", "soviet", "D1"), play(orders, dice=dice))
    )
    assert sectors(record) == {"X": "B1", "Y": "B1", "Z": "A1", "Red": "C1"}


def test_a_retreat_through_a_full_sector_shakes_those_in_it():
    reds = [dsu(name, "soviet", at) for name, at in (("Red", "B1"), ("X", "C1"), ("Y", "C1"))]
    day = play(
        "DSU: Blue; Blue1: MOB B1",
        'results.B1.result = "minor victory"',
        '"morale Y1" = 8, "*" = 1',
    )
    record = record_of(position(["A S S S"], dsu("Blue", "axis", "A1"), *reds, day))
    assert sectors(record)["Red"] == "D1"
    assert [record["rsus"][rsu]["shattered"] for rsu in ("Red1", "X1", "Y1")] == [
        False,
        False,
        True,
    ]


@pytest.mark.parametrize(("supply", "goal"), [("[]", "B1"), ('["C3"]', "B3")])
def test_a_retreat_prefers_supply_and_then_sector_order(supply, goal):
    text = position(
        ["A S .", "A S .", "A S S"],
        f"[sides.soviet]\nsupply = {supply}",
        dsu("Blue", "axis", "A2"),
        dsu("Red", "soviet", "B2"),
        play("DSU: Blue; Blue1: MOB B2", 'results.B2.result = "minor victory"'),
    )
    assert sectors(record_of(text))["Red"] == goal


def test_lost_transport_comes_off_its_own_and_then_the_lenders():
    blue = dsu("Blue", "axis", "A1", TRUCKS(80, 30), TRUCKS(100, 20), TRUCKS(100, 60))
    orders = "DSU: Blue; Blue1: MOB B1; Blue2: RES; Blue3: RES"
    day = play(orders, "results.B1.losses.Blue1 = { transport = 55 }")
    rsus = record_of(position(["A S"], blue, dsu("Red", "soviet", "B1"), day))["rsus"]
    assert [rsus[f"Blue{n}"]["transport"] for n in (1, 2, 3)] == [0, 0, 55]


def test_a_victory_stands_though_the_winner_is_wiped_out():
    result = 'results.B1 = { result = "minor victory", losses.Blue1 = { infantry = 100 } }'
    units = dsu("Blue", "axis", "A1"), dsu("Red", "soviet", "B1")
    record = record_of(position(["A S S"], *units, play("DSU: Blue; Blue1: MOB B1", result)))
    assert sectors(record) == {"Blue": "eliminated", "Red": "C1"}
    assert record["map"] == ["A A S"]


def test_an_smo_passes_a_shattered_enemy_but_cannot_end_with_it():
    broken = dsu("Red", "soviet", "C1", FOOT + ", shattered = true")
    for plot, end in (("B1 C1 D1", "D1"), ("B1 C1", "B1")):
        day = play(f"DSU: Blue; Blue1: MOB {plot}")
        text = position(["A A S S"], dsu("Blue", "axis", "A1", TANKS), broken, day)
        assert sectors(record_of(text))["Blue"] == end


def test_a_day_move_by_its_own_side_scrubs_a_night_attack():
    units = dsu("Day", "axis", "A1"), dsu("Night", "axis", "A1")
    orders = "DSU: Day; Day1: MOB B1; DSU: Night; Night1: MOB B1; Notes: Night attack"
    assert sectors(record_of(position(["A S"], *units, play(orders)))) == {
        "Day": "B1",
        "Night": "A1",
    }


def test_sudden_death_ends_the_campaign_and_pays_the_days():
    text = position(
        ["A S S"],
        '[sides.axis]\nsudden_death = ["B1"]',
        dsu("Blue", "axis", "A1"),
        dsu("Late", "axis", "A1", more="arrives = 9"),
        play(more='seats = { Blue = "Ann", axis = "Ann", soviet = "Di", Late = "Ed" }'),
        play("DSU: Blue; Blue1: MOB B1"),
    )
    record = record_of(text)
    assert (record["winner"], record["ladder"]) == ("axis", {"Ann": 20, "Di": 10, "Ed": 0})


@pytest.mark.parametrize(
    ("result", "ladder"),
    [
        ('result = "major loss"', {"Ann": 10, "Di": 30}),
        ('result = "major loss", played = false', {"Ann": 0, "Di": 0}),
        ('forfeit = "soviet"', {"Ann": 25, "Di": 0}),
    ],
)
def test_one_battle_pays_a_player_once(result, ladder):
    units = dsu("X", "axis", "A1"), dsu("Y", "axis", "A1"), dsu("Red", "soviet", "B1")
    more = f'seats = {{ X = "Ann", Y = "Ann", Red = "Di" }}\nresults.B1 = {{ {result} }}'
    day = play("DSU: X; X1: MOB B1; DSU: Y; Y1: MOB B1", more)
    assert record_of(position(["A S S"], *units, day))["ladder"] == ladder


def test_the_tables_can_be_changed():
    text = position(
        ["A A S"],
        """
        [rules]
        fatigue = { per_mob = 2, fatigued_at = 2, penalty = 3 }
        weather = [{ rolls = [1, 6], name = "dust", conditions = [
          { rolls = [1, 2], name = "hot", visibility = 7 }] }]
        ladder.draw = 1
        """,
        dsu("Blue", "axis", "B1"),
        dsu("Red", "soviet", "C1"),
        play("DSU: Blue; Blue1: MOB C1", 'seats.Blue = "Ann"'),
        top="day = 1",
    )
    record = record_of(text)
    assert (record["weather"], record["battles"]["C1"]["visibility"]) == ("dust", 7)
    assert (record["rsus"]["Blue1"]["morale"], record["ladder"]) == (3, {"Ann": 1})


def test_a_refusal_names_every_fault_with_its_rule():
    blue = dsu("Blue", "axis", "A1", FOOT + ", shattered = true", FOOT, FOOT)
    orders = "DSU: Blue; Blue1: MOB B1; Blue2: MOB C1; Blue3: DEF; Notes: Night attack"
    (day,) = days_of(position(["A A S"], blue, play(orders)))
    rules = [rule for rule in ("K3.2", "K3.3", "K3.4", "K3.5") if rule in " ".join(day.refusals)]
    assert rules == ["K3.2", "K3.3", "K3.4", "K3.5"]


def test_initiative_explains_itself():
    units = dsu("Blue", "axis", "A1", TANKS, TANKS, FOOT), dsu("Red", "soviet", "B1", TANKS)
    orders = "DSU: Blue; Blue1: MOB B1; Blue2: MOB B1; Blue3: RES; DSU: Red; Red1: MOB A1"
    text = position(["A S", "A S"], *units, play(orders, dice=""), top='day = 4\nseed = "x"')
    (event,) = [e for e in days_of(text)[0].view.events if e.kind == "initiative"]
    blue = next(roll.value for roll in event.rolls if roll.label == "initiative axis B1")
    assert f"rolled {blue}, -1 for 2 regiments on MOB, making {blue - 1}" in str(event)
    assert str(event).endswith("(K6.3).")


def test_a_strength_is_written_by_arm():
    written = [str(each) for each in (Strength(1, 0, 1), Strength(guns=2), Strength())]
    assert written == ["1 infantry, 1 gun", "2 guns", "nothing"]
