from functools import cache
from itertools import combinations, pairwise
from math import dist

import pytest

from campaign.kernel.refusal import Refusal
from forms.design.files import read_campaign
from scenarios.battlefield.field import COVERS
from scenarios.battlefield.generate import generate
from scenarios.battlefield.grid import centre, distance, hex_at, neighbours, patches, square, trace
from scenarios.battlefield.objectives import choose_objectives, defended, zones_on
from scenarios.bundled import bundled_campaign
from scenarios.zones import EDGES, lay_out

UNITS = """
[[dsu]]
id = "Red"
side = "axis"
sector = "A1"
rsus = [{ id = "R", type = "foot", infantry = 9 }]
[[dsu]]
id = "Blue"
side = "soviet"
sector = "B1"
rsus = [{ id = "B", type = "foot", infantry = 9 }]
"""
CROSSING = """
features = [{ kind = "river", path = [[14, -500], [14, 500]] }, { kind = "road", path = [[0, 3], [20, 6]] }]
"""  # noqa: E501


def small(more=""):
    return read_campaign(f'[map]\nrows = ["A S"]\n{more}\n{UNITS}'.encode(), "small.toml").setting


@cache
def konrad():
    return read_campaign(bundled_campaign("konrad-1945"), "konrad.toml").setting


@cache
def field(sector):
    return generate(konrad(), sector)


def test_the_grid_agrees_with_itself():
    for at in square(0, 5):
        assert hex_at(centre(at)) == at
        assert set(neighbours(at)) == {n for n in square(-2, 7) if distance(at, n) == 1}
    chain = trace([(0.5, 0.5), (9.2, 3.1), (2, 8)])
    assert {distance(a, b) for a, b in pairwise(chain)} == {1}


def test_the_danube_runs_through_c1_and_its_north_bank_is_out_of_play():
    c1 = field("C1")
    assert (len(c1.hexes), len(c1.hexes[0])) == (40, 40)
    for column in range(1, 41):
        covers = [row[column - 1][0] for row in c1.hexes]
        first = covers.index("river")
        assert 18 < first < 31
        assert set(covers[:first]) == {"out of play"}
        assert "out of play" not in covers[first:]


def test_places_stand_where_they_are():
    tata = next(place for place in field("C2").places if place.name == "Tata")
    assert dist(centre(tata.at), (4 * 3.9, 4 * 6.4)) < 1
    assert "town" in field("C2").words(tata.at)


@pytest.mark.parametrize(("west", "east"), [("B1", "C1"), ("C2", "D2"), ("G4", "H4"), ("B8", "C8")])
def test_each_ring_is_the_next_sectors_edge(west, east):
    for row in range(1, 41):
        assert field(west).words((41, row)) == field(east).words((1, row))
        assert field(west).words((40, row)) == field(east).words((0, row))


@pytest.mark.parametrize(("north", "south"), [("C1", "C2"), ("H4", "H5")])
def test_sectors_meet_north_and_south(north, south):
    assert field(north).ground[41][1:-1] == field(south).ground[1][1:-1]


def test_a_road_crosses_a_river_by_a_bridge_which_is_an_objective():
    b1 = generate(small(CROSSING), "B1")
    assert len(list(patches(b1.where["road"]))) == len(list(patches(b1.where["river"]))) == 1
    assert set(b1.where["bridge"]) == set(b1.where["road"]) & set(b1.where["river"]) != set()
    sites = choose_objectives(b1, lay_out(40, 4, ["east"]), 3)
    assert any("bridge" in b1.words(site.at) for site in sites)


@pytest.mark.parametrize(
    ("terrain", "word", "least"),
    [("wooded hills", "woods", 0.3), ("marsh", "marsh", 0.2), ("city", "town", 0.6),
     ("desert", "clear", 0.7), ("moon", "clear", 0.7)],
)  # fmt: skip
def test_a_bare_campaign_gets_ground_of_its_terrain(terrain, word, least):
    a1 = generate(small(f'[sectors.A1]\nterrain = "{terrain}"\nname = "Here"'), "A1")
    hexes = [words for row in a1.hexes for words in row]
    assert sum(word in words for words in hexes) > least * 1600
    assert all(sum(word in COVERS for word in words) == 1 for words in hexes)
    assert [place.name for place in a1.places] == ["Here"]
    assert not a1.where["river"] + a1.where["road"]


@pytest.mark.parametrize("size", [10, 11, 63])
def test_the_campaign_sets_the_size(size):
    b1 = generate(small(f"{CROSSING}\n[rules.battle]\nhexes = {size}"), "B1")
    assert (b1.size, bool(b1.where["bridge"])) == (size, True)


@pytest.mark.parametrize("sector", ["B1", "C1", "H5", "D3"])
def test_every_attack_has_room_and_its_objectives_in_the_defenders_zones(sector):
    ground = field(sector)
    for edges in (*combinations(EDGES, 1), *combinations(EDGES, 2)):
        zones = zones_on(ground, 4, edges)
        sites = {site.at for site in choose_objectives(ground, zones, 3)}
        assert len(sites) == 3
        assert sites <= defended(ground, zones)
        for area in (*zones.entries.values(), zones.rear):
            assert any((c, r) in ground.land for c in area.columns for r in area.rows), edges


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ('places = [{ name = "Far", at = [300, 2] }]', "Far is far off the map"),
        ('places = [{ name = "Odd", at = 4 }]', "one point"),
        ('features = [{ kind = "road", width = 9, path = [[0, 0], [1, 1]] }]', "Only a river"),
    ],
)
def test_a_wrong_place_or_feature_is_named(line, fault):
    with pytest.raises(Refusal, match=fault):
        small(line)
