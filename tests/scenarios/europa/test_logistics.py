"""E14.3, E15, E27 and E29, and the sequence of play."""

import pytest

from scenarios.europa.commands import (
    Assemble,
    BreakDown,
    Build,
    Demolish,
    Deploy,
    EndPhase,
    Move,
    Reinforce,
    Repair,
    Replace,
)
from scenarios.europa.model.scenario import ScheduleEntry
from tests.scenarios.europa.sandbox import allied, axis, sandbox, town


def test_the_sequence_of_play_and_the_verdict():
    victory = {"objectives": [{"hex": "0505", "points": 2}]}
    box = sandbox(last_turn="Jul I 40", victory=victory).jump(1, "set-up")
    seen = []
    while box.side:
        seen.append((box.side, box.state.phase))
        box.end_phase()
    phases = ["initial", "movement", "air", "combat", "exploitation"]
    turns = [(side, phase) for side in ("axis", "allied") for phase in phases]
    assert seen == [("allied", "set-up"), ("axis", "set-up"), *turns]
    assert (box.state.verdict.level, box.state.verdict.net) == ("Axis victory", "2")
    assert box.refusal(EndPhase(), side="axis") == "E4"


def test_orders_out_of_turn_or_phase_are_refused():
    box = sandbox(axis("a", "2-6 Inf III", "0101"), allied("d", "2-6 Inf III", "0909"))
    assert (
        box.refusal(Move(("d",), "0908"), side="allied")
        == box.refusal(Move(("d",), "0908"))
        == "E4"
    )
    assert box.refusal(EndPhase("air")) == box.refusal(Move(("a", "a"), "0102")) == "E4"
    assert box.refusal(Move(("a",), "7777")) == "E3"


def test_deployment_keeps_to_the_zone():
    box = sandbox(axis("a", "2-6 Inf III", "0101"), schedule={"a": ScheduleEntry(("row 1",))})
    assert box.jump(2, "set-up").refusal(Deploy("a", "0201")) == "E4"
    box.do(Deploy("a", "0109"))
    assert box["a"].hex == "0109"


@pytest.mark.parametrize(("roll", "weather"), [(3, "clear"), (4, "mud")])
def test_weather_is_rolled_for_each_zone_once_a_game_turn(roll, weather):
    box = sandbox(first_turn="May I 40", zones={"C": ["row 1"]}).jump(2, "set-up")
    box.end_turns(1, {"weather C": roll})
    box.end_turns(1, {"weather C": 7 - roll})
    assert (box.game.weather_name("0101"), box.game.weather_name("0201")) == (weather, "clear")


def engineers(**setting):
    ground = {"place": [town("0101", port=2)], "lines": {"road": [["0101", "0102"]]}}
    ground["hexsides"] = {"major_river": ["0101/0102", "0101/0201"]}
    units = axis("e", "0-8 Cons III", "0101"), axis("a", "2-6 Inf III", "0101")
    return sandbox(*units, ground=ground, **setting)


def test_building_takes_a_turn_on_the_spot():
    box = engineers(phase="initial")
    assert box.refusal(Build("a", "fort")) == "E14.3"
    box.do(Build("e", "airfield"))
    box.end_turns(2)
    assert box.view.airbases == {"0101": 6}
    box.send(Build("e", "fort"))
    box.end_turns(1)
    assert box.state.forts == ["0101"]
    box.put("e", "0505")
    box.send(Build("e", "fort"), Move(("e",), "0506"))
    box.end_turns(1)
    assert box.state.forts == ["0101"]


def test_a_bridge_is_demolished_and_repaired():
    box = engineers()
    assert box.refusal(Demolish("e", "bridge", "0201")) == "E14.3"
    box.do(Demolish("e", "bridge", "0102"))
    assert box.costs("a")["0102"] == 3
    box.do(Repair("e", "bridge", "0102"))
    assert (box.costs("a")["0102"], box["e"].spent) == (1, "6")


def test_a_port_is_demolished_hit_by_hit():
    box = engineers()
    box.do(Demolish("e", "port"))
    box.do(Demolish("e", "port"))
    assert box.refusal(Demolish("e", "port")) == "E14.3"
    box.do(Repair("e", "port"))
    assert box.state.hits == {"port 0101": 1}
    assert box.refusal(Demolish("e", "airbase")) == "E14.3"


def test_breaking_down_and_assembling():
    parts = [axis(name, "2-6 Inf III", status="dormant") for name in "xy"]
    box = sandbox(axis("div", "6-6 Inf XX", "0101", parts=("x", "y"), dry_spell=1), *parts)
    box.do(BreakDown("div"))
    assert (box["div"].status, box["x"].hex, box["y"].dry_spell) == ("dormant", "0101", 1)
    box.do(Move(("x",), "0102"))
    assert box.refusal(Assemble("div")) == "E15"
    box.do(Move(("y",), "0102"))
    assert box.refusal(Assemble("div")) == "E15"
    box.end_turns(2)
    box.send(Assemble("div"))
    assert (box["div"].hex, box["x"].status) == ("0102", "dormant")


def test_reinforcements_and_withdrawals():
    due = ScheduleEntry(("0101", "0102"), "Jul II 40", "Aug I 40")
    units = [axis(name, "2-6 Inf III", status="waiting") for name in "ab"]
    box = sandbox(*units, schedule={"a": due, "b": due}, phase="initial")
    assert box.refusal(Reinforce("a", "0102")) == "E29"
    box.end_turns(2)
    assert box.refusal(Reinforce("a", "0103")) == "E29"
    box.send(Reinforce("a", "0102"))
    assert (box["a"].hex, box["b"].hex) == ("0102", "0101")
    box.end_turns(1)
    assert box["a"].status == "withdrawn"


def test_a_replacement_point_rebuilds_one_attack_point():
    grant = {"date": "Jul II 40", "side": "axis", "nation": "german", "points": 6}
    lost = axis("r", "2-6 Inf III", status="eliminated")
    cadre = axis("c", "2-6 Inf Cadre", "0303", full_strength=axis("", "6-6 Inf XX").counter)
    box = sandbox(lost, cadre, replacements=[grant], phase="initial")
    assert box.refusal(Replace("r", "0101")) == "E29"
    box.end_turns(2)
    box.do(Replace("r", "0101"))
    box.do(Replace("c", "0303"))
    assert (box["r"].hex, box["c"].counter.text, box["c"].cadre) == (
        "0101",
        "6-6 Inf XX",
        cadre.counter,
    )
    assert box.state.replacements == {"german": "0"}
