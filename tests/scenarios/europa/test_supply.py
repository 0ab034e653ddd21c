"""E12, and isolation."""

import pytest

from scenarios.europa.queries import supply_picture, zoc_picture
from tests.scenarios.europa.sandbox import allied, axis, sandbox, town

LINE = [f"01{column:02}" for column in range(1, 41)]
HOME = [{"name": "Home", "side": "axis", "hexes": ["0101"]}]


def strip(*units, ground=None, sources=HOME, **setting):
    """One row of 40 hexes, with a source at its end."""
    ground = {"rows": [1, 1], "columns": [1, 40]} | (ground or {})
    return sandbox(*units, ground=ground, sources=sources, owners={"axis": ["row 1"]}, **setting)


def furthest(box):
    return max(supply_picture(box.view, "axis").supplied)


@pytest.mark.parametrize(
    ("ground", "weather", "last"),
    [
        ({}, "clear", "0108"),
        ({}, "mud", "0105"),
        ({"terrain": {"mountain": ["0103"], "swamp": ["0104"]}}, "clear", "0106"),
        ({"terrain": {"swamp": ["0103"]}}, "snow", "0105"),
        ({"lines": {"road": [LINE]}}, "clear", "0115"),
        ({"lines": {"road": [LINE]}}, "mud", "0109"),
        ({"lines": {"road": [LINE]}}, "snow", "0112"),
        ({"lines": {"rail": [LINE[:20]], "road": [LINE]}}, "clear", "0134"),
        ({"lines": {"road": [LINE[:3]], "rail": [LINE[2:]]}}, "clear", "0115"),
        ({"hexsides": {"sea": ["0103/0104"]}}, "clear", "0103"),
    ],
)
def test_the_length_of_a_line(ground, weather, last):
    assert furthest(strip(ground=ground, weather=weather)) == last


def test_roads_must_be_owned_and_enemy_cities_block():
    box = strip(ground={"lines": {"rail": [LINE]}, "place": [town("0120")]})
    box.state.owners["0110"] = "allied"
    assert furthest(box) == "0116"
    box.state.owners |= {"0110": "axis", "0120": "allied"}
    assert furthest(box) == "0120"


def test_a_friendly_unit_cancels_a_zoc_for_supply():
    ground = {"rows": [1, 2], "terrain": {"lake": [f"02{c:02}" for c in range(1, 41) if c != 3]}}
    box = strip(allied("d", "6-6 Inf XX", "0203"), axis("a", "1-6 Inf III", "0103"), ground=ground)
    picture = supply_picture(box.view, "axis")
    assert max(picture.supplied) == max(picture.unisolated) == "0104"
    box = strip(*box.scenario.units, axis("b", "1-6 Inf III", "0104"), ground=ground)
    assert furthest(box) == "0108"


def test_a_line_goes_on_by_sea_where_the_scenario_allows():
    ground = {"place": [town("0102", port=2), town("0130", port=2)]}
    assert furthest(strip(ground=ground)) == "0108"
    assert furthest(strip(ground=ground, shipping={"axis": {"supply_lines": True}})) == "0137"


def test_each_turn_out_of_supply_bites_harder():
    box = strip(axis("a", "8-6 Inf XX", "0120"), axis("m", "8-10 Mot XX", "0120"))

    def condition():
        a, m = box.view.units.values()
        return a.out_of_supply, a.mps_left, m.mps_left, zoc_picture(box.view, "axis")["0121"]

    box.end_turns(2)
    assert condition() == (1, 6, 5, True)
    box.end_turns(1)
    assert condition() == (2, 3, 5, False)
    box.put("a", "0102")
    box.end_turns(1)
    assert box.view.units["a"].out_of_supply == 0


def test_attack_is_halved_at_once_and_defence_a_turn_later():
    units = (
        axis("a", "8-6 Inf XX", "0504", dry_spell=1),
        allied("d", "4-6 Inf XX", "0505", dry_spell=2),
    )
    box = sandbox(*units, phase="combat")
    assert box.preview("0505", "a")[:2] == (4, 4)
    box.set("d", dry_spell=3)
    assert box.preview("0505", "a")[:2] == (4, 2)


def starving(*, cut_off=True, weather="clear", place=(), **setting):
    ground = {"hexsides": {"sea": ["0110/0111"] if cut_off else []}, "place": place}
    unit = axis("a", "8-6 Inf XX", "0120", dry_spell=6, cadre="3-6")
    return strip(unit, ground=ground, weather=weather, **setting)


@pytest.mark.parametrize(
    ("setting", "roll", "size"),
    [
        ({}, 4, "Cadre"),
        ({}, 3, "XX"),
        ({"cut_off": False}, 6, "XX"),
        ({"weather": "snow"}, 2, "Cadre"),
        ({"place": [town("0120", "major")]}, 5, "XX"),
    ],
)
def test_starvation_in_the_fourth_turn(setting, roll, size):
    box = starving(**setting)
    box.end_turns(1, {"starvation a": roll})
    assert box["a"].counter.size == size


def test_delivered_supplies_feed_a_unit_but_the_count_goes_on():
    box = starving()
    box.state.supplies["0122"] = "4"
    box.end_turns(1, {"starvation a": 6})
    unit = box["a"]
    assert (unit.counter.size, unit.turns_out_of_supply, unit.dry_spell) == ("XX", 0, 7)
    assert box.state.supplies == {"0122": "1"}


def test_a_restricted_source_feeds_only_its_nation_and_its_limit():
    source = {"name": "Town", "side": "axis", "hexes": ["0101"], "nations": ["german"], "limit": 1}
    units = [axis(name, "2-6 Inf III", "0102") for name in "ab"]
    box = strip(axis("guest", "3-6 Inf III", "0102", nation="italian"), *units, sources=[source])
    box.end_turns(1)
    assert [unit.out_of_supply for unit in box.view.units.values()] == [1, 0, 1]
