"""E26."""

from fractions import Fraction

from msgspec.structs import replace

from scenarios.europa.commands import Attack, Land, PlanLanding, Sail, ShipSupplies
from scenarios.europa.referee import view_for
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
    box.jump(2, "set-up").do(PlanLanding("a", "0205"))
    return box.jump(3, "movement")


def test_a_landing_is_planned_ahead_in_secret_on_a_coast():
    box = coast(axis("a", "8-6 Inf XX", "0201"), phase="initial")
    assert box.refusal(PlanLanding("a", "0505")) == "E26.2"
    box.do(PlanLanding("a", "0205"))
    theirs = view_for("allied", box.scenario, box.state, box.events)
    assert (theirs.plans, theirs.events, box.view.plans["a"].hex) == ({}, [], "0205")
    box.end_phase()
    assert box.refusal(Land("a")) == "E26.2"
    box = coast(*box.scenario.units, landings=False, phase="initial")
    assert box.refusal(PlanLanding("a", "0205")) == "E26.2"


def test_an_unopposed_landing_and_the_reaction():
    foes = [
        ("foot", "1-6 Inf III", "0505"),
        ("car", "1-8 Mot III", "0506"),
        ("far", "1-6 Inf III", "0605"),
    ]
    box = planned(*(allied(*foe) for foe in foes))
    assert box.do(Land("a")).final
    box.end_phase()
    assert [box[name].hex[:2] for name in ("a", "foot", "far")] == ["02", "04", "06"]
    assert box["car"].hex in ("0204", "0206", "0305", "0306")


def assault(roll):
    box = planned(allied("d", "2-6 Inf III", "0205"))
    box.send(Land("a"), Attack(("a",), "0205"), rolls={"combat 0205": roll})
    return box["a"].hex


def test_an_opposed_landing_gets_ashore_returns_or_drowns():
    assert [assault(roll) for roll in (6, 3, 1)] == ["0205", "0201", ""]


def test_poor_weather_can_upset_a_landing_where_the_charts_say_so():
    charts = replace(CHARTS, sea=replace(CHARTS.sea, surf=3))
    box = planned(allied("d", "2-6 Inf III", "0205"), weather="mud", charts=charts)
    box.do(Land("a"), {"landing a": 2})
    assert box.preview("0205", "a").attack == Fraction(8, 4 * 2)
