"""E3 to E8, and E13."""

from fractions import Fraction

import pytest

from scenarios.europa.commands import Attack, Move, Overrun
from scenarios.europa.model.hexes import HexGrid
from scenarios.europa.queries import overrun_preview, reach, zoc_picture
from scenarios.europa.rules.stacking import fits
from tests.scenarios.europa.sandbox import allied, axis, sandbox, town

GRID = HexGrid()

ROW_1 = [f"010{column}" for column in range(1, 10)]


def test_even_rows_lie_half_a_hex_to_the_left():
    assert sorted(GRID.neighbours("0305")) == ["0204", "0205", "0304", "0306", "0404", "0405"]
    assert sorted(GRID.neighbours("0405")) == ["0305", "0306", "0404", "0406", "0505", "0506"]
    assert GRID.centre("0405")[0] == GRID.centre("0305")[0] - 0.5
    assert [GRID.distance("0101", at) for at in ("0109", "0901", "0909")] == [8, 8, 12]


def test_counters_and_sizes():
    box = sandbox(axis("a", "3-2-8* Mtn X", "0101"), axis("b", "1-6 Inf II", "0101"))
    a, b = box.view.units.values()
    assert (a.attack, a.defence, a.movement, a.re, b.re) == (3, 2, 8, 1, Fraction(1, 2))
    assert box["a"].counter.self_supported


@pytest.mark.parametrize(
    ("terrain", "costs"),
    [
        ("woods", [1, 1, 1, 2]),
        ("rough", [2, 1, 1, 2]),
        ("forest", [2, 2, 2, 4]),
        ("wooded_rough", [3, 2, 2, 4]),
        ("canal_intensive", [2, 2, 2, 3]),
        ("swamp", [3, 3, 3, 6]),
        ("mountain", [4, 4, 3, 6]),
        ("glacier", [None, None, 6, None]),
        ("lake", [None] * 4),
    ],
)
def test_terrain_costs(terrain, costs):
    kinds = ("Inf", "Lt Inf", "Mtn", "Art")
    units = (axis(kind, f"2-8 {kind} III", "0101") for kind in kinds)
    box = sandbox(*units, ground={"terrain": {terrain: ["0102"]}})
    assert [box.costs(kind).get("0102") for kind in kinds] == costs


@pytest.mark.parametrize(
    ("water", "weather", "cost"),
    [
        ("river", "clear", 2),
        ("major_river", "clear", 3),
        ("narrow_strait", "clear", 3),
        ("sea", "clear", None),
        ("lake", "frost", None),
        ("river", "mud", 3),
        ("major_river", "snow", 2),
        ("lake", "snow", 2),
    ],
)
def test_hexsides_and_weather(water, weather, cost):
    ground = {"rows": [1, 1], "hexsides": {water: ["0102/0101"]}}
    box = sandbox(axis("a", "2-8 Inf III", "0101"), ground=ground, weather=weather, sources=[])
    assert box.costs("a").get("0102") == cost


def test_a_road_ignores_terrain_rivers_and_mud():
    ground = {"terrain": {"swamp": ["0102"]}, "hexsides": {"river": ["0101/0102"]}}
    ground["lines"] = {"road": [ROW_1]}
    costs = sandbox(axis("a", "3-10 Mot III", "0101"), ground=ground, weather="mud").costs("a")
    assert (costs["0102"], costs["0201"]) == (1, 3)


def test_one_hex_is_always_allowed_but_only_with_all_mps():
    box = sandbox(axis("a", "2-4 Art III", "0101"), ground={"terrain": {"swamp": ["0102", "0202"]}})
    assert box.costs("a")["0102"] == 4
    box.do(Move(("a",), "0201"))
    assert box.refusal(Move(("a",), "0202")) == "E6.1"


def test_a_move_takes_hexes_and_follows_its_waypoints():
    box = sandbox(axis("a", "2-6 Inf III", "0101"), owners={"allied": ["row 2", "row 3"]})
    outcome = box.do(Move(("a",), "0102", via=("0301",)))
    assert (box["a"].hex, box["a"].spent, outcome.final) == ("0102", "4", False)
    assert [box.state.owners[at] for at in ("0201", "0301", "0302")] == ["axis", "axis", "allied"]


def test_a_stack_reaches_only_what_all_its_units_reach():
    box = sandbox(axis("slow", "1-2 Inf III", "0101"), axis("fast", "3-10 Mot III", "0101"))
    found = reach(box.view, ["fast", "slow"])
    assert found["0103"] == (2, ("0102", "0103"))
    assert "0104" not in found


@pytest.mark.parametrize(
    ("counter", "nation", "hunger", "costs"),
    [
        ("7-6 Inf XX", "german", 0, (3, 4)),
        ("9-10 Pz XX", "german", 0, (2, 3)),
        ("9-10 Pz XX", "italian", 0, (3, 4)),
        ("7-6 Inf XX", "german", 3, (2, 2)),
    ],
)
def test_leaving_a_zoc(counter, nation, hunger, costs):
    foe = allied("d", "6-6 Inf XX", "0505", dry_spell=hunger)
    box = sandbox(axis("a", counter, "0504", nation=nation), axis("b", "1-6 Inf III", "0404"), foe)
    found = box.costs("a")
    assert (found["0503"], found["0404"]) == costs
    assert box.refusal(Move(("a",), "0505")) == "E6.1"


def test_a_zoc_stops_at_straits_and_closed_ground():
    ground = {"terrain": {"lake": ["0504"]}, "hexsides": {"narrow_strait": ["0505/0506"]}}
    box = sandbox(allied("d", "6-6 Inf XX", "0505"), ground=ground)
    assert sorted(zoc_picture(box.view, "allied")) == ["0404", "0405", "0604", "0605"]


def test_a_lone_zoc_takes_open_country_but_no_city():
    units = allied("d", "6-6 Inf XX", "0505"), axis("a", "6-6 Inf XX", "0503")
    box = sandbox(*units, ground={"place": [town("0506")]})
    box.end_phase()
    assert [box.state.owners[at] for at in ("0405", "0506", "0504")] == ["allied", "axis", "axis"]


def test_administrative_movement():
    units = axis("a", "2-3 Inf III", "0101"), allied("d", "1-6 Inf III", "0403")
    box = sandbox(*units, ground={"terrain": {"woods": ["0201"]}})
    box.state.owners["0205"] = "allied"
    costs = box.costs("a", "administrative")
    assert (costs["0102"], costs["0107"]) == (Fraction(1, 2), 3)
    assert not {"0108", "0201", "0303", "0205"} & costs.keys()
    box.do(Move(("a",), "0102", "administrative"))
    assert box.refusal(Move(("a",), "0103")) == "E7.3"


def test_administrative_movement_shuns_hexes_taken_in_this_phase():
    box = sandbox(axis("a", "2-6 Inf III", "0101"), axis("b", "2-6 Inf III", "0101"))
    box.state.owners["0102"] = "allied"
    box.do(Move(("a",), "0102"))
    assert box.refusal(Move(("b",), "0102", "administrative")) == "E7.3"


def railway(*others):
    units = axis("a", "7-6 Inf XX", "0101"), axis("m", "3-10 Mot III", "0101")
    depots = [{"side": "axis", "hex": "0101", "capacity": 4}]
    return sandbox(*units, *others, ground={"lines": {"rail": [ROW_1]}}, depots=depots)


def test_rail_movement_and_capacity():
    box = railway()
    box.do(Move(("a",), "0105", "rail"))
    assert box["a"].spent == "7/5"
    assert box.refusal(Move(("m",), "0105", "rail")) == "E7.4"
    box.do(Move(("a",), "0109", "rail"))
    assert box["a"].spent == "9/5"


def test_rail_stops_at_an_enemy_zoc_and_needs_a_depot():
    box = railway(allied("d", "6-6 Inf XX", "0205"))
    assert sorted(box.costs("a", "rail")) == ["0102", "0103", "0104"]
    box.put("m", "0108")
    assert box.costs("m", "rail") == {}


def test_only_motorized_units_exploit_and_with_fresh_mps():
    box = sandbox(axis("pz", "9-10 Pz XX", "0101", spent="9"), axis("a", "7-6 Inf XX", "0101"))
    box.jump(3, "combat").end_phase()
    assert box.refusal(Move(("a",), "0102")) == "E4"
    box.do(Move(("pz",), "0109"))
    assert box["pz"].spent == "8"


@pytest.mark.parametrize(
    ("terrain", "divisions", "regiments", "guns", "allowed"),
    [
        ("clear", 3, 3, 2, True),
        ("clear", 4, 0, 0, False),
        ("clear", 0, 7, 0, False),
        ("clear", 1, 2, 5, True),
        ("clear", 3, 3, 3, False),
        ("mountain", 2, 2, 1, True),
        ("mountain", 3, 0, 0, False),
    ],
)
def test_stacking(terrain, divisions, regiments, guns, allowed):
    counters = ["7-6 Inf XX"] * divisions + ["2-6 Inf III"] * regiments + ["2-6 Art III"] * guns
    game = sandbox(ground={"terrain": {terrain: ["0101"]}}).game
    assert fits(game, "0101", [axis("u", counter) for counter in counters]) is allowed


def test_overstack_neither_attacks_nor_defends_but_shares_the_result():
    ours = [axis(f"a{n}", f"{20 + n}-6 Inf XX", "0504") for n in range(4)]
    theirs = [allied(f"d{n}", f"{1 + n}-6 Inf XX", "0505") for n in range(4)]
    box = sandbox(*ours, *theirs, phase="combat")
    assert box.refusal(Attack(("a0",), "0505")) == "E8"
    assert box.preview("0505", "a1").defence == 9
    box.do(Attack(("a1", "a2", "a3"), "0505"))
    assert box["d0"].status == "eliminated"


@pytest.mark.parametrize(("strength", "cost"), [(10, 4), (12, 3), (14, 2)])
def test_overrun_costs(strength, cost):
    box = sandbox(axis("a", f"{strength}-6 Inf XX", "0504"), allied("d", "2-6 Inf III", "0505"))
    box.do(Overrun(("a",), "0505"))
    assert (box["a"].hex, box["a"].spent, box["d"].status) == ("0505", str(cost), "eliminated")


def test_an_overrun_leaves_no_cadre_and_needs_odds_and_mps():
    units = axis("a", "20-10 Pz XX", "0504"), axis("b", "19-10 Pz XX", "0504")
    box = sandbox(*units, allied("d", "2-6 Inf XX", "0505", cadre="1-6"))
    assert box.refusal(Overrun(("b",), "0505")) == "E13"
    assert overrun_preview(box.view, "0505", ["a"]).costs == {"a": 5}
    box.set("b", spent="8")
    assert box.refusal(Overrun(("a", "b"), "0505")) == "E13"
    box.do(Overrun(("a",), "0505"))
    assert (box["d"].status, box.state.points["axis"]) == ("eliminated", "3")
