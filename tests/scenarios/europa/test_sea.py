"""E26."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from scenarios.europa.commands import Attack, Land, LayMines, PlanLanding, Sail, ShipSupplies
from scenarios.europa.model.scenario import ScheduleEntry
from scenarios.europa.referee import view_for
from scenarios.europa.rules.voyages import damage_number
from tests.scenarios.europa.harbour import IN_BRITAIN, harbour
from tests.scenarios.europa.sandbox import CHARTS, allied, axis, sandbox, town

COAST = {
    "terrain": {"sea": [f"010{column}" for column in range(1, 10)]},
    "place": [town("0201", port=9), town("0209", port=3), town("0208", port=9)],
}


def coast(*units, landings=True, **setting):
    shipping = {"axis": {"points": 5, "landings": landings}}
    return sandbox(*units, ground=COAST, shipping=shipping, **setting)


def test_transport_points_and_port_capacity():
    units = axis("a", "7-6 Inf XX", "0201"), axis("m", "3-10 Mot III", "0201")
    box = coast(*units, axis("r", "2-6 Inf III", "0201"))
    assert box.refusal(Sail(("a", "r"), "0209")) == box.refusal(Sail(("a",), "0205")) == "E26.1"
    box.do(Sail(("a", "m"), "0208"))
    assert (box["a"].hex, box["a"].spent, box["m"].spent) == ("0208", "2", "4")
    assert box.refusal(Sail(("r",), "0209")) == "E26.1"


def test_supplies_by_sea():
    box = coast()
    box.do(ShipSupplies(3, "0209"))
    assert box.state.supplies == {"0209": "3"}
    assert box.refusal(ShipSupplies(1, "0209")) == "E26.1"


def planned(*others, **setting):
    box = coast(axis("a", "8-6 Inf XX", "0201"), *others, **setting)
    box.jump(2, "set-up").do(PlanLanding(("a",), "0205"))
    return box.jump(3, "movement")


def test_a_landing_is_planned_ahead_in_secret_on_a_coast():
    box = coast(axis("a", "8-6 Inf XX", "0201"), phase="initial")
    assert box.refusal(PlanLanding(("a",), "0505")) == "E26.2"
    box.do(PlanLanding(("a",), "0205"))
    theirs = view_for("allied", box.scenario, box.state, box.events)
    assert (theirs.plans, theirs.events, box.view.plans["a"].hex) == ({}, [], "0205")
    box.end_phase()
    assert box.refusal(Land(("a",))) == "E26.2"
    box = coast(*box.scenario.units, landings=False, phase="initial")
    assert box.refusal(PlanLanding(("a",), "0205")) == "E26.2"


def test_an_unopposed_landing_and_the_reaction():
    foes = [
        ("foot", "1-6 Inf III", "0505"),
        ("car", "1-8 Mot III", "0506"),
        ("far", "1-6 Inf III", "0605"),
    ]
    box = planned(*(allied(*foe) for foe in foes))
    assert box.do(Land(("a",))).final
    box.end_phase()
    assert [box[name].hex[:2] for name in ("a", "foot", "far")] == ["02", "04", "06"]
    assert box["car"].hex in ("0204", "0206", "0305", "0306")


def assault(roll):
    box = planned(allied("d", "2-6 Inf III", "0205"))
    box.send(Land(("a",)), Attack(("a",), "0205"), rolls={"combat 0205": roll})
    return box["a"].hex


def test_an_opposed_landing_gets_ashore_returns_or_drowns():
    assert [assault(roll) for roll in (6, 3, 1)] == ["0205", "0201", ""]


def test_poor_weather_can_upset_a_landing_where_the_charts_say_so():
    charts = replace(CHARTS, sea=replace(CHARTS.sea, surf=3))
    box = planned(allied("d", "2-6 Inf III", "0205"), weather="mud", charts=charts)
    box.do(Land(("a",)), {"landing a": 2})
    assert box.preview("0205", "a").attack == Fraction(8, 4 * 2)


def test_britain_is_a_port_without_limit():
    units = [allied(name, "7-6 Inf XX", **IN_BRITAIN) for name in "ab"]
    box = harbour(
        *units, allied("c", "2-6 Inf III", "0403"), turn="allied", held=["0409"], points=7
    )
    assert box.refusal(Sail(("a",), "0401")) == box.refusal(Sail(("c",), "London")) == "E26.1"
    box.do(Sail(("a", "b"), "0409"))
    box.do(Sail(("c",), "Britain"))
    assert [(box[name].hex, box[name].box) for name in "ac"] == [("0409", ""), ("", "Britain")]
    assert [unit.id for unit in box.view.boxes["Britain"].units] == ["c"]


def test_reinforcements_arrive_in_a_box():
    due = {"a": ScheduleEntry(("Britain",), "Jul I 40")}
    unit = allied("a", "2-6 Inf III", status="waiting")
    box = harbour(unit, turn="allied", phase="initial", schedule=due)
    box.end_phase()
    assert (box["a"].status, box["a"].box) == ("off map", "Britain")


def test_any_friendly_nations_ntps_carry_a_unit():
    fleets = [
        {"side": "allied", "nation": "british", "points": 2},
        {"side": "allied", "nation": "norwegian", "points": 1},
    ]
    units = allied("a", "4-6 Inf XX", "0409", nation="danish"), allied("b", "1-6 Inf II", "0409")
    box = harbour(*units, turn="allied", fleets=fleets)
    box.do(Sail(("a",), "Britain"))
    assert box.refusal(Sail(("b",), "Britain")) == "E26.1"


ZONES = [
    {"name": "Near", "hexes": ["0401", "0301", "0302"], "interdiction": {"axis": [["0", 12]]}},
    {
        "name": "Far",
        "hexes": ["row 1", "row 2", "row 3", "row 4", "0505", "0605"],
        "interdiction": {"axis": [["0", 11], ["5", 9]], "allied": [["0", 12], ["3", 10]]},
    },
]


def test_the_damage_number_goes_by_the_hexes_crossed_in_the_last_zone():
    game = harbour(zones=ZONES, safe_ports=["0409"]).game
    trips = [("0403", "0401"), ("0401", "0403"), ("0401", "0605"), ("0401", "0409")]
    assert [damage_number(game, "axis", *trip) for trip in trips] == [12, 11, 9, None]
    trips = [("Britain", "0308"), ("Britain", "0307"), ("0307", "Britain")]
    assert [damage_number(game, "allied", *trip) for trip in trips] == [12, 10, None]


def test_interdiction_sinks_an_ntp_with_its_cargo_and_a_whole_division():
    units = axis("div", "7-6 Inf XX", "0401", cadre="3-6"), axis("r", "2-6 Inf III", "0401")
    box = harbour(*units, zones=ZONES, loss={"NTP": "2"})
    box.do(Sail(("div", "r"), "0605"), {"interdiction 0605": [4, 4, 4, 5, 1, 1, 4, 4]})
    assert (box["div"].status, box["r"].hex) == ("eliminated", "0605")
    assert (box.state.ships_sunk, box.state.points["allied"]) == ({"axis": 1}, "5")
    assert box.refusal(ShipSupplies(3, "0409")) == "E26.1"
    box.do(ShipSupplies(2, "0409"), {"interdiction 0409": [6, 6, 1, 1]})
    assert box.state.supplies == {"0409": "1"}


def test_supplies_go_with_a_landing_at_double_cost():
    box = harbour(axis("a", "2-6 Inf III", "0401"), axis("b", "2-6 Inf III", "0401"))
    box.jump(2, "set-up").do(PlanLanding(("a", "b"), "0407"))
    assert box.jump(3, "movement").refusal(Land(("a", "b"), 3)) == "E26.1"
    box.do(Land(("a", "b"), 2))
    assert (box["b"].hex, box.state.supplies) == ("0407", {"0407": "2"})


@pytest.mark.parametrize(("roll", "at", "supplies"), [(6, "0605", {"0605": "1"}), (2, "0401", {})])
def test_a_defended_fjord_is_stormed_from_the_nearest_sea(roll, at, supplies):
    box = harbour(axis("a", "8-6 Inf XX", "0401"), allied("d", "2-6 Inf III", "0605"))
    box.jump(2, "set-up").do(PlanLanding(("a",), "0605"))
    box.jump(3, "movement").do(Land(("a",), 1))
    assert box["a"].hex.startswith("03")
    box.send(Attack(("a",), "0605"), rolls={"combat 0605": roll})
    assert box["a"].hex == at
    assert box.state.supplies == supplies


def test_minefields_are_secret_until_a_ship_meets_them():
    box = harbour(allied("a", "2-6 Inf III", **IN_BRITAIN), minefields={"axis": 1})
    box.jump(1, "set-up").do(PlanLanding(("a",), "0407"))
    assert box.jump(2, "set-up").refusal(LayMines("0707")) == "E26.3f"
    box.do(LayMines("0407"))
    assert box.refusal(LayMines("0406")) == "E26.3f"
    theirs = view_for("allied", box.scenario, box.state, box.events)
    assert (theirs.minefields, theirs.events, box.view.minefields) == ({}, [], {"0407": "axis"})
    box.jump(4, "movement").do(Land(("a",)), {"mines 0407": 5})
    assert (box["a"].status, box.view.minefields) == ("eliminated", {"0407": "axis"})


def test_mines_are_swept_from_a_coast_that_is_taken():
    box = harbour(held=["0407"], mines={"axis": ["0406", "0407"]})
    box.end_turns()
    assert box.state.mines == {"axis": ("0406",)}
