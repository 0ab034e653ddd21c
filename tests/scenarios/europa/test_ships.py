"""E17.1, E17.2, E26.3: floatplanes, airbases off the map, and ships."""

import pytest

from scenarios.europa.commands import (
    Airlift,
    Answer,
    Bombard,
    Drop,
    Embark,
    Fly,
    Land,
    PlanLanding,
    Sail,
    ShipSupplies,
    Unload,
)
from scenarios.europa.rules.air_combat import antiaircraft_points
from tests.scenarios.europa.harbour import IN_BRITAIN, aboard, harbour, ship
from tests.scenarios.europa.sandbox import allied, axis

SWORDFISH, SKUA = "Sword 1V3 C 2-1/14", "Skua 1FB3 C 2/14"
HEINKEL, FLOATPLANE = "He111H 4B4 2-5/22", "He115 1T2 F 0/40"
EVERYWHERE = [
    {"name": "Sea", "hexes": ["row 1", "row 2", "row 3"], "interdiction": {"allied": [["0", 12]]}}
]


def carrier(*others, at="0205", **setting):
    flight = [allied(n, c, at, **aboard("ark", at)) for n, c in (("s1", SWORDFISH), ("s2", SKUA))]
    ark = ship("ark", "carrier", at, strength=6, capacity=2, aa=3)
    return harbour(ark, *flight, *others, **setting)


def test_an_airbase_off_the_map_lies_at_its_distance():
    bomber = allied("b", "Blen 3B4 1-2/14", status="off map", box="London")
    box = harbour(bomber, turn="allied", phase="air", held=["0808"])
    assert box.refusal(Fly(("b",), "bomb port", "0401")) == "E20"
    box.do(Fly(("b",), "bomb port", "0409"))
    box.end_phase({"bomb port 0409": 6})
    assert (box.state.hits, box["b"].box) == ({"port 0409": 1}, "London")
    box.set("b", flown=False)
    box.jump(6, "air").do(Fly(("b",), "transfer", "0808"))
    box.end_phase()
    assert (box["b"].hex, box["b"].box, box["b"].status) == ("0808", "", "on map")


def test_floatplanes_use_a_ports_capacity_and_no_airbase():
    planes = [axis(f"f{n}", FLOATPLANE, "0401") for n in range(3)]
    box = harbour(*planes, axis("b", HEINKEL, "0403"), phase="air")
    assert box.refusal(Fly(("f0",), "transfer", "0808")) == "E17.1"
    assert box.refusal(Fly(("f0", "f1", "f2"), "transfer", "0403")) == "E17.1"
    box.state.hits["port 0403"] = 1
    box.do(Fly(("f0",), "transfer", "0403"))
    assert box.refusal(Fly(("f1",), "transfer", "0403")) == "E17.1"


def test_floatplanes_carry_to_ports_and_never_drop():
    box = harbour(axis("f", FLOATPLANE, "0401"), axis("p", "1-5 Para II", "0401"), phase="air")
    assert box.refusal(Drop(("f",), "0707", ("p",))) == "E17.1"
    assert box.refusal(Airlift(("f",), "0808", ("p",))) == "E17.1"
    box.do(Airlift(("f",), "0605", ("p",)))
    box.end_phase()
    assert box["p"].hex == "0605"


def test_a_hit_on_a_port_hits_a_floatplane_there():
    planes = axis("f", FLOATPLANE, "0401"), allied("b", HEINKEL, "0808")
    box = harbour(*planes, turn="allied", phase="air", held=["0808"])
    box.do(Fly(("b",), "bomb port", "0401"))
    box.end_phase()
    assert not box["f"].operative


def test_light_intrinsic_antiaircraft_cannot_reach_strategic_bombers():
    game = harbour(antiaircraft={"0401": 2, "0409": 1}, light_antiaircraft=["0401"]).game
    asked = [("0401", "ground support"), ("0401", "bomb port"), ("0409", "bomb port")]
    assert [antiaircraft_points(game, "axis", *each) for each in asked] == [2, 0, 1]


def test_a_carrier_costs_points_on_the_map_and_is_idle_off_it():
    box = carrier(axis("u", "2-6 Inf III", "0505"), at="", turn="allied", carrier_cost="2")
    assert box.jump(4, "air").refusal(Fly(("s1",), "ground support", "0505")) == "E26.3b"
    assert box.jump(4, "movement").refusal(Sail(("ark",), "0707")) == "E26.3b"
    box.do(Sail(("ark",), "0505"))
    assert box.refusal(Sail(("ark",), "0205")) == "E26.3b"
    box.end_phase()
    box.do(Fly(("s1",), "ground support", "0505"))
    box.jump(6, "movement").state.used.clear()
    box.send(Sail(("ark",), "Britain"))
    assert (box.state.points["allied"], box["s1"].hex, box["s1"].aboard) == ("-2", "", "ark")


def test_only_carrier_aircraft_land_on_a_deck_that_is_left():
    others = allied("h", "Hurri 5F5 1/8", "0409"), allied("g", "Glad 3F3 C 1/9", "0409")
    box = carrier(*others, turn="allied", phase="air", held=["0409"])
    assert box.refusal(Fly(("g",), "transfer", "ark")) == "E26.3b"
    box.set("s2", hex="0409", aboard="")
    assert box.refusal(Fly(("h",), "transfer", "ark")) == "E26.3b"
    box.state.ships["ark"] = box.game.change(box.state.ships["ark"], deck_hits=2)
    assert box.refusal(Fly(("g",), "transfer", "ark")) == "E26.3b"
    box.state.ships["ark"] = box.game.change(box.state.ships["ark"], deck_hits=1)
    box.do(Fly(("g",), "transfer", "ark"))
    box.end_phase()
    assert (box["g"].aboard, box["g"].hex) == ("ark", "0205")


def raid(contact, *, asking=False):
    box = carrier(axis("f", "Me110 4F4 0/12", "0401"), phase="air")
    box.instruct("allied", "interception", "never")
    if asking:
        box.instruct("axis", "target", "ask")
    box.do(Fly(("f",), "bomb ships", "0205"))
    box.end_phase({"contact 0205": contact, "bomb ships 0205": 6})
    return box


def test_a_carrier_must_be_found_and_fires_on_its_attackers():
    box = raid(3)
    assert box.state.ships["ark"].hits == 0
    assert "strength 3" in box.told("antiaircraft")[0]


def test_a_hit_on_a_carrier_takes_capacity_and_the_air_unit_that_the_bomber_picks():
    box = raid(4, asking=True)
    assert "with strength 1" in box.told("bombing")[0]
    box.do(Answer(("s2",)))
    ark = box.view.ships["ark"]
    assert (ark.hits, ark.capacity, box["s1"].operative, box["s2"].operative) == (1, 1, True, False)


@pytest.mark.parametrize(("die", "left"), [(5, "on map"), (6, "eliminated")])
def test_interdiction_gives_a_carrier_a_die_of_hits(die, left):
    box = carrier(at="", turn="allied", zones=EVERYWHERE)
    box.do(Sail(("ark",), "0205"), {"interdiction ark": [6, 6], "damage ark": die})
    ark = box.view.ships["ark"]
    assert (ark.hits, ark.capacity, ark.status, box["s1"].status) == (die, 2, left, left)


def convoy(*others, **setting):
    units = allied("div", "8-8 Inf XX", **IN_BRITAIN), allied("x", "2-8 Inf X", **IN_BRITAIN)
    ships = [
        ship("t1", "transport", capacity=4, strength=2),
        ship("lc", "landing craft", capacity=3, strength=2),
        ship("tf", "task force", gunnery=6),
    ]
    return harbour(*units, *ships, *others, turn="allied", **setting)


def test_transports_carry_what_they_have_room_for():
    box = convoy(held=["0409", "0403"])
    assert box.refusal(Sail(("div",), "0403")) == "E26.1"
    box.do(Embark("t1", supplies=1))
    assert box.refusal(Sail(("div", "x"), "0409")) == "E26.3d"
    box.do(Sail(("div",), "0409"))
    box.do(Unload(("t1",)))
    assert (box["div"].hex, box.state.supplies) == ("0409", {"0409": "1"})
    assert box.refusal(ShipSupplies(1, "0409")) == "E26.3d"
    box.jump(4, "exploitation").do(Sail(("t1",), "Britain"))
    box.end_turns(2)
    box.end_phase()
    box.do(ShipSupplies(4, "0409"))
    assert box.state.supplies == {"0409": "5"}


def off_the_beach(*others, **setting):
    box = convoy(*others, **setting)
    box.jump(1, "set-up").do(Embark("t1", ("div", "x")))
    box.do(PlanLanding(("div", "x"), "0407"))
    assert box.jump(4, "movement").refusal(Land(("div",))) == "E26.3d"
    box.do(Sail(("t1", "lc", "tf"), "0307"))
    return box


def test_landing_craft_take_one_load_a_turn_from_the_transports():
    box = off_the_beach()
    assert box.refusal(Land(("div", "x"))) == "E26.3d"
    box.do(Land(("div",)))
    assert (box["div"].hex, box.state.ships["lc"].hex) == ("0407", "0407")
    assert box.refusal(Land(("x",))) == "E26.3d"


def test_gunfire_supports_one_fight_until_the_ships_take_on_shells():
    box = off_the_beach(axis("d", "2-6 Inf III", "0407"), naval_bases=["Britain"])
    box.do(Land(("x",)))
    assert box.refusal(Bombard(("tf",), "0401")) == "E26.3e"
    before = box.preview("0407", "x").attack
    box.do(Bombard(("tf",), "0407"))
    assert box.preview("0407", "x").attack == before + 2
    box.end_turns(2)
    box.end_phase()
    assert (box["x"].aboard, box.refusal(Bombard(("tf",), "0407"))) == ("lc", "E26.3e")
    box.do(Sail(("tf",), "Britain"))
    box.state.ships["tf"] = box.game.change(box.state.ships["tf"], hits=2)
    assert box.view.ships["tf"].gunnery == 3
    box.end_turns(2)
    assert (box.state.ships["tf"].spent, box.state.ships["tf"].hits) == (False, 1)


def test_a_danger_zone_lasts_while_the_enemy_owns_its_centre():
    zone = [{"side": "allied", "hex": "0401", "radius": 2}]
    for held, to, hits in (((), "0302", 1), ((), "0304", 0), (["0401"], "0302", 0)):
        box = convoy(danger_zones=zone, held=held)
        box.do(Sail(("tf",), to), {"danger tf": [5, 6]} if hits else None)
        assert (box.state.ships["tf"].hits, len(box.told("danger"))) == (hits, hits)


def test_naval_patrols_attack_ships_that_come_in_range_and_cargo_sinks_with_them():
    bombers = [axis(f"b{n}", HEINKEL, at) for n, at in enumerate(("0401", "0401", "0808"))]
    box = convoy(*bombers, naval_patrol=True)
    box.do(Embark("t1", ("div",)))
    box.do(Sail(("t1",), "0205"), {"contact 0205": [4, 3], "bomb ships 0205": [5, 6]})
    assert (box.state.ships["t1"].status, box["div"].status) == ("eliminated", "eliminated")
    assert all(box[bomber.id].flown for bomber in bombers)


def test_warships_fight_at_sea_but_not_in_port():
    box = convoy(ship("g", "task force", "0401", "axis", gunnery=4))
    box.do(Sail(("tf",), "0401"))
    assert not box.told("naval combat")
    box.state.ships["g"] = box.game.change(box.state.ships["g"], hex="0205")
    box.jump(4, "exploitation").do(Sail(("tf",), "0205"), {"gunnery tf": 6, "gunnery g": 3})
    assert [box.state.ships[name].hits for name in ("g", "tf")] == [3, 0]
