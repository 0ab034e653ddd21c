"""Every hex and hexside that the two northern titles name is what they say."""

import pytest

from scenarios.europa.model.hexes import hexside
from scenarios.europa.position import game_of, opening_state
from scenarios.europa.rules.waters import has_way
from scenarios.europa.tactics.goals import marches
from tests.scenarios.europa.sandbox import title

NORTH, ARCTIC = title("weseruebung"), title("arctic-thunderbolt")
PORTS = {
    10: "Bergen Luleå Narvik Oslo Trondheim",
    5: "Ålesund Haugesund Tromsø Frederikshavn Kristiansand Kristiansund",
    2: "Alta Åndalsnes Mo Tana Bodø Fredrikstad Halden Hammerfest Harstad Horten Kirkenes Lakselv "
    "Larvik Russenes Vadsø Vardø",
}
STRAITS = "2306/2307 2409/2408 2507/2406 2306/2405 2409/2509 2306/2406 2409/2510"


def test_the_named_places():
    def names(scenario, *hexes):
        return [scenario.map.place_at[at].name for at in hexes]

    assert names(NORTH, "10A:4007", "13A:1113", "5B:2608") == ["Oslo", "København", "Luleå"]
    assert names(ARCTIC, "5C:1010", "5C:0708", "6B:0632") == ["Narvik", "Bardufoss", "Alta"]
    assert names(ARCTIC, "6B:1122", "6B:1220", "6B:1617") == ["Kirkenes", "Petsamo", "Murmansk"]
    assert any("5C:1621" in edge for edge in ARCTIC.board.rails)


def test_the_listed_ports():
    capacity = {place.name: place.port for place in NORTH.map.places}
    for res, names in PORTS.items():
        assert {capacity[name] for name in names.split()} == {res}


@pytest.mark.parametrize("scenario", [NORTH, ARCTIC], ids=lambda scenario: scenario.title)
def test_every_port_is_on_land_and_open_to_the_sea(scenario):
    game = game_of(scenario, opening_state(scenario))
    assert scenario.map.ports.keys() <= scenario.board.land
    # The way to Luleå lies off the map, and its one cargo needs none.
    assert {at for at in scenario.map.ports if not has_way(game, "Britain", at)} <= {"5B:2608"}


def test_the_straits_the_ferry_the_lake_and_the_frontier():
    crossings = NORTH.board.crossings
    for strait in STRAITS.split():
        assert crossings[hexside(*(f"10A:{n}" for n in strait.split("/")))] == "narrow_strait"
    assert crossings["13A:1616/13A:1717"] == "rail_ferry"
    assert crossings["5B:0908/5B:1008"] == "lake"
    assert "5B:0910" in NORTH.map.areas["norway"] and "5B:1009" in NORTH.map.areas["sweden"]
    assert "5B:0910/5B:1009" in NORTH.board.rails


def test_the_weather_and_sea_lines():
    zone, areas = NORTH.board.zone_at, NORTH.map.areas
    assert [zone.get(at) for at in ("10A:5111", "10A:4613", "10A:4633")] == ["C"] * 3
    assert not {"13A:0211", "10A:4714", "10A:4733"} & zone.keys()
    assert set(zone.values()) == {"A", "B", "C"}
    assert {"10A:4415", "10A:4007", "13A:1113"} <= areas["baltic"]
    assert {"10A:4416", "5B:1010"} <= areas["north_10a"] and "13A:0622" in areas["north_13a"]


def test_a_hex_on_two_sheets_has_both_names():
    assert NORTH.map.hexes_called("13A:0116") == NORTH.map.hexes_called("10A:5116")
    assert NORTH.map.hexes_called("10A:2400") == NORTH.map.hexes_called("5B:2432")


def test_one_can_walk_from_oslo_to_every_norwegian_port():
    game = game_of(NORTH, opening_state(NORTH))
    reached = marches(game, "allied", ["10A:4007"])
    assert NORTH.map.ports.keys() & NORTH.map.areas["norway"] <= reached.keys()
