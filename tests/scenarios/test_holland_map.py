"""The shipped map of Fortress Holland against the scenario's rules, read with no Konrad code."""

import math
import tomllib
from itertools import pairwise
from pathlib import Path

import pytest

FILE = Path(__file__).parents[2] / "scenarios/europa/data/fortress-holland/map.toml"
MAP = tomllib.loads(FILE.read_text(encoding="utf-8"))


def kinds(table):
    return {member: kind for kind, members in MAP[table].items() for member in members}


SHEET = {f"{row:02}{column:02}" for row in range(1, 16) for column in range(12, 30)}
TERRAIN, HEXSIDES, COUNTRY = kinds("terrain"), kinds("hexsides"), kinds("countries")
WATER = ("sea", "lake")
LAND = {h for h in SHEET if TERRAIN.get(h) not in WATER}
PLACES = {place["name"]: place for place in MAP["place"]}
NAMED = MAP["named_hexsides"]
FORTRESS = set(MAP["regions"]["fortress_holland"])
SOUTH = set(MAP["regions"]["south_of_the_line"])
LAST_ROW = {h for h in SHEET if h.startswith("15")}
CLOSED_TO_AXIS = {"1423", "0827", "0927"}


def centre(hex_):
    row, column = int(hex_[:2]), int(hex_[2:])
    return -column - (0 if row % 2 else 0.5), -row * math.sqrt(3) / 2


NEIGHBOURS = {h: {n for n in SHEET if 0 < math.dist(centre(h), centre(n)) < 1.1} for h in SHEET}


def side(one, other):
    return "/".join(sorted((one, other)))


def links(kind):
    return {side(*step) for chain in MAP["lines"][kind] for step in pairwise(chain)}


def hexes_of(sides):
    return {h for s in sides for h in s.split("/")}


def reach(start, within, may_cross):
    found, frontier = {start}, [start]
    while frontier:
        here = frontier.pop()
        new = {n for n in NEIGHBOURS[here] & within - found if may_cross(side(here, n))}
        found |= new
        frontier += new
    return found


def is_passable(hexside):
    return HEXSIDES.get(hexside) not in WATER


def encloses(outline, point):
    x, y = point
    crossings = sum(
        (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1)
        for (x1, y1), (x2, y2) in pairwise([*outline, outline[0]])
    )
    return crossings % 2 == 1


def test_it_says_what_it_is_and_credits_its_data():
    assert (MAP["sheet"], MAP["rows"], MAP["columns"]) == ("16A", [1, 15], [12, 29])
    assert MAP["north"] == 32.6
    for word in ("reconstruction", "GSHHG", "Natural Earth", "GeoNames"):
        assert word in MAP["note"]


@pytest.mark.parametrize("table", ["terrain", "hexsides", "countries"])
def test_nothing_is_listed_twice(table):
    assert sum(map(len, MAP[table].values())) == len(kinds(table))


def test_every_land_hex_has_a_country_and_can_be_reached():
    assert set(TERRAIN) <= SHEET
    assert set(COUNTRY) == LAND
    assert set(MAP["countries"]) == {"netherlands", "belgium", "germany", "france"}
    assert reach("0621", LAND, is_passable) == LAND


def test_hexsides_lie_between_adjacent_land_hexes():
    assert set(HEXSIDES) <= {side(h, n) for h in LAND for n in NEIGHBOURS[h] & LAND}
    assert set(MAP["hexsides"]) <= {"river", "major_river", "narrow_strait", *WATER}


@pytest.mark.parametrize(
    ("country", "hexes"),
    [
        ("netherlands", "0623 0921 0821 1022 1123 1122 0922 1021 1023 0822"),
        ("netherlands", "0419 0516 0819 0920 1121 1322 0421 0621 0724 0727"),
        ("netherlands", "0420 0824 0827 0926 0927 1423"),
        ("belgium", "1025 1125 1224 1324 1124 1026"),
        ("germany", "0815 1118 1117 1120 1220 1219 1218 1321"),
    ],
)
def test_starting_and_named_hexes_are_in_their_country(country, hexes):
    assert {COUNTRY.get(h) for h in hexes.split()} == {country}


@pytest.mark.parametrize(
    ("name", "hex_"),
    [
        ("Gennep", "1121"),
        ("Breda", "0924"),
        ("Dordrecht", "0823"),
        ("Tilburg", "1023"),
        ("Breskens", "0827"),
        ("Goes", "0826"),
        ("Amsterdam", "0621"),
        ("Rotterdam", "0724"),
        ("Den Haag", "0623"),
        ("Arnhem", "0920"),
        ("Nijmegen", "1020"),
        ("Den Helder", "0421"),
        ("Vlissingen", "0727"),
        ("Maastricht", "1423"),
        ("Gent", "1027"),
    ],
)
def test_anchors_are_in_their_hexes(name, hex_):
    assert PLACES[name]["hex"] == hex_


def test_each_place_has_a_land_hex_to_itself():
    hexes = [place["hex"] for place in MAP["place"]]
    assert len(set(hexes)) == len(hexes) == len(PLACES)
    assert set(hexes) <= LAND


def test_major_cities_are_terrain_and_each_belligerent_has_one():
    majors = {place["hex"] for place in MAP["place"] if place["kind"] == "major"}
    assert majors == set(MAP["terrain"]["major_city"])
    assert {COUNTRY[h] for h in majors} == {"netherlands", "belgium", "germany"}


def test_ports_are_coastal_but_for_two_on_ship_channels():
    def is_coastal(hex_):
        return any(TERRAIN.get(n) == "sea" for n in NEIGHBOURS[hex_])

    ports = {name: place["hex"] for name, place in PLACES.items() if place.get("port", 0) > 0}
    assert {"Rotterdam", "Den Helder", "Vlissingen", "IJmuiden"} <= set(ports)
    assert {name for name, h in ports.items() if not is_coastal(h)} == {"Amsterdam", "Antwerpen"}
    assert ports["IJmuiden"] in NEIGHBOURS[ports["Amsterdam"]]
    assert ports["Antwerpen"] in hexes_of(NAMED["schelde"])


def test_fortress_holland_is_the_mainland_on_and_north_of_its_line():
    line = {"0824", "0823", "0822", "0722", "0621", "0521", "0420"}
    assert reach("0623", LAND - line, is_passable) | line == FORTRESS
    cities = {n for n, p in PLACES.items() if p["hex"] in FORTRESS and p["kind"] != "point"}
    assert cities == {"Amsterdam", "Rotterdam", "Den Haag", "Utrecht", "Haarlem"}


def test_the_great_dike_is_a_major_river_hexside_with_a_road():
    assert NAMED["great_dike"] == ["0419/0420"]
    assert HEXSIDES["0419/0420"] == "major_river"
    assert "0419/0420" in links("road") - links("rail")


def test_the_moerdijk_bridges_cross_a_major_river():
    assert HEXSIDES["0823/0924"] == "major_river"
    assert "0823/0924" in links("road") & links("rail")


def test_the_ijsselmeer_has_no_later_polders():
    assert {TERRAIN[h] for h in ("0520", "0619", "0620", "0720", "0721")} == {"lake"}


def test_the_peel_is_swamp_and_the_fortress_can_be_flooded():
    assert TERRAIN["1122"] == "swamp"
    assert {TERRAIN[h] for h in ("0722", "0822", "0823", "0824")} == {"canal_intensive"}


@pytest.mark.parametrize(
    ("start", "beyond"),
    [("1220", "1121"), ("1321", "1322"), ("1118", "0920"), ("0815", "0819"), ("1219", "1220")],
)
def test_the_maas_ijssel_and_rhine_have_no_gap(start, beyond):
    assert beyond not in reach(start, LAND, lambda s: s not in HEXSIDES)


def test_nijmegen_is_open_from_kleve_and_cut_from_arnhem():
    assert {"1020/1120", "1020/1021"}.isdisjoint(HEXSIDES)
    assert HEXSIDES["0920/1020"] == "major_river"


def test_named_hexsides_are_rivers():
    assert "0926/1026" in NAMED["schelde"]
    assert {HEXSIDES[s] for s in NAMED["schelde"]} == {"major_river"}
    assert {HEXSIDES[s] for s in NAMED["albert_canal"]} == {"river"}


def test_the_axis_can_reach_all_but_the_south_even_ignoring_water_hexsides():
    barred = {*NAMED["albert_canal"], *NAMED["schelde"]}
    open_hexes = LAND - CLOSED_TO_AXIS - LAST_ROW
    assert reach("1219", open_hexes, lambda s: s not in barred) == open_hexes - SOUTH
    assert {"1025", "1125", "1224", "1324", PLACES["Gent"]["hex"]} <= SOUTH <= LAND


@pytest.mark.parametrize("kind", ["road", "rail"])
def test_lines_are_chains_of_adjacent_land_hexes(kind):
    for chain in MAP["lines"][kind]:
        assert len(set(chain)) == len(chain) > 1
        assert set(chain) <= LAND
        for here, there in pairwise(chain):
            assert there in NEIGHBOURS[here]
            assert is_passable(side(here, there))


@pytest.mark.parametrize("kind", ["road", "rail"])
def test_each_net_is_connected_and_leaves_for_france_and_germany(kind):
    net = links(kind)
    assert reach("0621", LAND, net.__contains__) == hexes_of(net)
    allied = reach("0621", LAND - LAST_ROW - set(MAP["countries"]["germany"]), net.__contains__)
    assert any(COUNTRY[h] == "france" and h.endswith("29") for h in allied)
    german = reach("1419", set(MAP["countries"]["germany"]) - LAST_ROW, net.__contains__)
    assert any(h.endswith("12") for h in german)


def test_every_city_is_on_a_railway():
    cities = {place["hex"] for place in MAP["place"] if place["kind"] != "point"}
    assert cities - LAST_ROW <= hexes_of(links("rail"))


def test_the_drawing_is_small_and_lies_under_the_hexes():
    drawing = MAP["drawing"]
    paths = [*drawing["land"], *drawing["lakes"], *(river["path"] for river in drawing["rivers"])]
    assert FILE.stat().st_size < 60_000
    assert all(-30 <= x <= -11.5 and -13.6 <= y <= -0.2 for path in paths for x, y in path)
    assert any(encloses(outline, centre("0822")) for outline in drawing["land"])
    assert not any(encloses(outline, centre("0424")) for outline in drawing["land"])
    assert any(encloses(outline, centre("0720")) for outline in drawing["lakes"])
