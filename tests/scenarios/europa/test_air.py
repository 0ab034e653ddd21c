"""E16 to E24."""

import pytest

from scenarios.europa.commands import Airlift, Answer, Drop, Fly, Move
from scenarios.europa.rules.air_combat import air_combat_result, antiaircraft_result
from tests.scenarios.europa.sandbox import CHARTS, allied, axis, sandbox, town

BOMBER, FIGHTER, TRANSPORT = "Ju88A 4B5 3-5/26", "Me109E 7F5 1/7", "Ju52 1T2 0/20"
HURRICANE = "Hurri 1 5F5 1/8"


def sky(*pieces, **setting):
    """Axis airbases in 0101 and 0109, and Allied ones in 0505 and 0909."""
    places = [town("0101", "major"), town("0109", "point"), town("0505", port=3), town("0909")]
    box = sandbox(*pieces, ground={"place": places}, phase="air", **setting)
    box.state.owners |= {"0505": "allied", "0909": "allied"}
    return box


def test_air_counters():
    counter = axis("b", BOMBER).counter
    assert (counter.attack, counter.type, counter.defence) == (4, "B", 5)
    assert (counter.tactical, counter.strategic, counter.range) == (3, 5, 26)
    assert allied("s", "Sword 1V3 C 2-1/14").counter.codes == "C"


@pytest.mark.parametrize(
    ("attack", "defence", "results"),
    [(4, 5, "KKAARR"), (7, 3, "KKKKAARR"), (2, 5, "KAARR"), (20, 1, "KKKKKAARR"), (1, 20, "ARR")],
)
def test_the_air_combat_table(attack, defence, results):
    found = "".join(air_combat_result(CHARTS.air, attack, defence, dice) for dice in range(2, 13))
    assert found == results


@pytest.mark.parametrize(("points", "results"), [(0, ""), (1, "AR"), (4, "ARAR"), (5, "KRARA")])
def test_the_antiaircraft_table(points, results):
    assert "".join(antiaircraft_result(CHARTS.air, points, n) for n in range(2, 13)) == results


def test_range_readiness_and_take_offs():
    box = sky(axis("f", FIGHTER, "0101"), axis("b", BOMBER, "0109"), axis("c", BOMBER, "0109"))
    assert box.refusal(Fly(("f",), "patrol", "0909")) == "E20"
    assert box.refusal(Fly(("b",), "patrol", "0505")) == "E20"
    assert box.refusal(Fly(("b",), "bomb port", "0909")) == "E20"
    assert not box.do(Fly(("b",), "bomb port", "0505")).final
    assert box.refusal(Fly(("b",), "bomb port", "0505")) == "E20"
    assert box.refusal(Fly(("c",), "bomb port", "0505")) == "E17"
    box.set("f", operative=False)
    assert box.refusal(Fly(("f",), "patrol", "0102")) == "E16"


def test_a_transfer_goes_three_times_the_range_to_a_base_with_room():
    box = sky(axis("f", "CR42 3F3 0/3", "0101"), axis("g", FIGHTER, "0101"))
    box.do(Fly(("f",), "transfer", "0109"))
    assert box.refusal(Fly(("g",), "transfer", "0109")) == "E17"
    box.end_phase()
    assert box["f"].hex == "0109"


@pytest.mark.parametrize(("weather", "attack"), [("clear", 5), ("mud", 3.5)])
def test_ground_support_is_one_air_unit_for_each_re(weather, attack):
    ground = axis("a", "2-6* Inf III", "0504"), allied("d", "2-6 Inf XX", "0505")
    box = sky(*ground, axis("b", BOMBER, "0101"), axis("c", BOMBER, "0101"), weather=weather)
    box.do(Fly(("b", "c"), "ground support", "0505"))
    box.end_phase()
    assert box.preview("0505", "a").attack == attack


def test_defensive_support_adds_half():
    box = sky(
        axis("a", "6-6 Inf XX", "0504"),
        allied("d", "2-6 Inf XX", "0505"),
        allied("b", BOMBER, "0909"),
    )
    box.end_phase()
    assert box.preview("0505", "a").defence == 3.5


def raid(*others, mission="bomb port", **setting):
    box = sky(axis("b", BOMBER, "0101"), *others, **setting)
    box.do(Fly(("b",), mission, "0505"))
    return box


@pytest.mark.parametrize(("roll", "hits"), [(4, {"port 0505": 1}), (3, {})])
def test_bombing_a_port(roll, hits):
    box = raid()
    box.end_phase({"bomb port 0505": roll})
    assert box.state.hits == hits


def test_bombing_an_airbase_draws_its_own_fire():
    box = raid(mission="bomb airbase")
    box.end_phase({"bomb airbase 0505": 5})
    assert (box.view.airbases["0505"], len(box.told("antiaircraft"))) == (2, 1)


def test_a_bombed_depot_recovers_after_its_owners_turn():
    box = raid(mission="bomb rail depot", depots=[{"side": "allied", "hex": "0505", "capacity": 2}])
    box.end_turns(1)
    assert box.state.hits == {"rail depot 0505": 1}
    box.end_turns(1)
    assert box.state.hits == {}


@pytest.mark.parametrize(("operative", "status"), [(True, "on map"), (False, "eliminated")])
def test_bombing_air_units(operative, status):
    box = raid(allied("t", TRANSPORT, "0505", operative=operative), mission="bomb air units")
    box.end_phase({"bomb air units 0505": 6})
    assert (box["t"].operative, box["t"].status) == (False, status)


def test_bombing_ships_sinks_a_transport_point():
    box = sky(axis("b", BOMBER, "0101"), shipping={"allied": {"points": 2}})
    box.state.ships_in.append("0505")
    box.do(Fly(("b",), "bomb ships", "0505"))
    box.end_phase({"bomb ships 0505": 5})
    assert box.state.ships_sunk == {"allied": 1}


def test_harassment_slows_the_enemys_next_turn():
    box = raid(allied("d", "2-6 Inf III", "0505"), mission="harassment")
    box.end_turns(1)
    box.end_phase()
    assert box.costs("d")["0506"] == 2
    box.end_turns(1)
    assert box.state.missions == []


@pytest.mark.parametrize(
    ("dice", "fate"),
    [
        ([1, 2], ("eliminated", True, 0)),
        ([2, 3], ("on map", False, 0)),
        ([3, 4], ("on map", True, 0)),
        ([4, 4], ("on map", True, 1)),
    ],
)
def test_interception(dice, fate):
    box = raid(allied("h", HURRICANE, "0505"))
    box.end_phase({"air combat h": dice})
    assert (box["b"].status, box["b"].operative, len(box.state.hits)) == fate


def test_interception_is_at_half_range_and_may_be_declined():
    box = raid(allied("h", HURRICANE, "0909"))
    box.end_phase()
    assert box.told("interception") == []
    box = raid(allied("h", HURRICANE, "0505"))
    box.instruct("allied", "interception", "ask")
    box.end_phase()
    assert (box.side, box.state.phase) == ("allied", "air")
    box.do(Answer(()))
    assert (box.told("interception"), box.state.phase) == ([], "combat")


def test_an_escort_fights_first_and_both_fire_at_once():
    box = raid(allied("h", HURRICANE, "0505"), axis("f", FIGHTER, "0101"))
    box.instruct("allied", "interception", "always")
    box.do(Fly(("f",), "escort", "0505"))
    box.end_phase({"air combat f": [4, 4], "air combat h": [1, 1]})
    assert (box["f"].status, len(box.told("air combat")), len(box.state.hits)) == (
        "eliminated",
        2,
        1,
    )


def test_a_patrol_meets_the_enemys_next_raid_at_full_range():
    box = sky(axis("f", "Me110C 4F4 1/12", "0101"), allied("b", BOMBER, "0909"))
    box.do(Fly(("f",), "patrol", "0109"))
    box.end_turns(1)
    box.send(Fly(("b",), "bomb airbase", "0109"), rolls={"air combat f": [1, 1]})
    assert box["b"].status == "eliminated"


@pytest.mark.parametrize(("kind", "operative"), [("Hv AA", False), ("Lt AA", True)])
def test_only_heavy_guns_reach_strategic_bombers(kind, operative):
    box = raid(allied("guns", f"1-6 {kind} III", "0505", aa=2))
    box.end_phase({"antiaircraft b": [2, 2]})
    assert box["b"].operative is operative


@pytest.mark.parametrize(("roll", "operative"), [(2, True), (3, False)])
def test_repair(roll, operative):
    box = sky(allied("h", HURRICANE, "0505", operative=False))
    box.end_turns(1, {"repair h": roll})
    assert box["h"].operative is operative


@pytest.mark.parametrize(
    ("operative", "roll", "base"), [(True, 3, "0909"), (True, 4, ""), (False, 1, "")]
)
def test_escape_from_a_captured_airbase(operative, roll, base):
    box = sky(axis("a", "2-6 Inf III", "0504"), allied("h", HURRICANE, "0505", operative=operative))
    box.jump(3, "movement").do(Move(("a",), "0505"), {"escape h": roll})
    assert box["h"].hex == base


def airborne(*others):
    troops = axis("p", "1-5 Para II", "0101"), axis("r", "2-6 Inf III", "0101")
    return sky(*troops, axis("t", TRANSPORT, "0101"), axis("u", TRANSPORT, "0101"), *others)


@pytest.mark.parametrize(
    ("roll", "fate"),
    [
        (4, ("0505", False, "axis", "0505")),
        (3, ("0505", True, "allied", "0101")),
        (1, ("", False, "allied", "0101")),
    ],
)
def test_a_drop_in_a_zoc_with_an_airlift_behind_it(roll, fate):
    box = airborne(allied("d", "6-6 Inf XX", "0506"))
    assert box.refusal(Airlift(("u",), "0505", ("r",))) == "E20"
    box.do(Drop(("t",), "0505", ("p",)))
    box.do(Airlift(("u",), "0505", ("r",)))
    box.end_phase({"drop p": roll})
    assert (box["p"].hex, box["p"].disrupted, box.state.owners["0505"], box["r"].hex) == fate


def test_a_disrupted_unit_is_halved_until_its_next_turn():
    box = airborne(allied("d", "1-6 Inf III", "0506"))
    box.do(Drop(("t",), "0505", ("p",)))
    box.end_phase({"drop p": 2})
    assert box.preview("0506", "p").attack == 0.25
    box.end_turns(2)
    assert (box["p"].disrupted, box.state.owners["0505"]) == (False, "axis")


def test_what_transports_may_not_carry():
    box = airborne(axis("guns", "2-6 Art III", "0101"), allied("d", "1-6 Inf III", "0506"))
    assert box.refusal(Drop(("t",), "0505", ("r",))) == "E24"
    assert box.refusal(Drop(("t",), "0506", ("p",))) == "E6.1"
    assert box.refusal(Airlift(("t",), "0109", ("guns",))) == "E20"
    assert box.refusal(Airlift(("t",), "0109", ("p", "r"))) == "E20"


def test_cargo_is_lost_with_its_transport():
    box = airborne(allied("h", HURRICANE, "0505"))
    box.do(Drop(("t",), "0504", ("p",)))
    box.end_phase({"air combat h": [1, 1]})
    assert box["p"].status == box["t"].status == "eliminated"


def test_supplies_by_air():
    box = airborne()
    box.do(Drop(("t", "u"), "0303", supplies=2))
    box.end_phase()
    assert box.state.supplies == {"0303": "2"}
