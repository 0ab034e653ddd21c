"""The hex map as the pages get it."""

import json
import math
import subprocess
import sys
from math import dist

import pytest
from msgspec.structs import replace

from reports.drawing.palette import WHITE
from reports.hexes.colours import counter_colours
from reports.hexes.counters import blank, short_name
from reports.hexes.terrain import looks
from reports.hexes.unit_symbols import type_note, type_symbol
from reports.hexes.viewport import HEX_WIDTH, hexagon, whole_map
from reports.hexes.web_map import counter_svg, ground_svg, hexes_json, legend_svg, pieces_svg
from scenarios.europa.model.charts import Crossing, Terrain
from scenarios.europa.model.hexes import HexGrid
from scenarios.europa.model.state import Mission
from scenarios.europa.referee import start, view_for
from tests.reports.hex_games import AWKWARD, INVASION, after, holland, opening, plain
from tests.reports.papers import elements, labels_of

GRID = HexGrid()


def pieces_of(view):
    return f"<g>{pieces_svg(view)}</g>"


def labels_with(scenario, **changes):
    state, _ = start(scenario)
    return labels_of(pieces_of(view_for("public", scenario, replace(state, **changes))))


@pytest.mark.parametrize("make", [holland, plain, lambda: plain(size=100)])
def test_the_page_is_told_where_each_hex_lies(make):
    scenario = make()
    told = {at: (x, y) for at, x, y, _ in json.loads(hexes_json(scenario))}
    assert list(told) == list(scenario.map.terrain_at)
    first = next(iter(told))
    apart = [
        math.dist(told[first], told[at]) for at in scenario.map.grid.neighbours(first) if at in told
    ]
    assert apart and apart == pytest.approx([HEX_WIDTH] * len(apart), abs=0.2)


def test_the_ground_names_and_numbers_its_hexes_and_is_drawn_once():
    svg = ground_svg(holland())
    assert "Utrecht (0822), canal intensive" in hexes_json(holland())
    assert {"Utrecht", "AMSTERDAM", "N", *holland().map.terrain_at} <= set(labels_of(svg))
    assert ground_svg(holland()) is svg


@pytest.mark.parametrize("at", ["0822", "0922"])
def test_a_hexside_lies_on_the_corners_that_its_hexes_share(at):
    sheet = whole_map(holland())
    for there in GRID.neighbours(at):
        assert dist(sheet.centre(at), sheet.centre(there)) == pytest.approx(HEX_WIDTH, abs=0.2)
        for end in sheet.hexside(at, there):
            for each in (at, there):
                assert min(dist(end, corner) for corner in hexagon(*sheet.centre(each))) < 0.2


def test_a_river_is_drawn_on_its_hexside():
    scenario = plain(hexsides={"river": ("0202/0203",)})
    (x, top), (_, bottom) = sorted(whole_map(scenario).hexside("0202", "0203"))
    dry = {path.get("d") for path in elements(ground_svg(plain()), "path")}
    (river,) = {path.get("d") for path in elements(ground_svg(scenario), "path")} - dry
    left, start, across, down = map(float, river[1:].split())
    drawn = sorted((left, start, left + across, start + down))
    assert drawn == pytest.approx(sorted((x, x, top, bottom)), abs=0.1)


def test_every_terrain_has_its_own_signs_even_one_that_a_user_adds():
    charts = holland().charts
    charts = replace(
        charts,
        terrain=charts.terrain | {"dunes": Terrain({"other": 2}), "salt_pan": Terrain()},
        hexsides=charts.hexsides | {"cliff": Crossing(mp=3)},
    )
    scenario = plain(
        charts=charts, terrain={"dunes": ("0101",)}, hexsides={"cliff": ("0101/0102",)}
    )
    patterns = [look.pattern for look in looks(scenario).values()]
    assert len(set(patterns)) == len(charts.terrain)
    captions = labels_of(legend_svg(scenario))
    assert {"Dunes", "Cliff"} <= set(captions)
    assert "Swamp" not in captions


def test_a_counter_shows_name_size_nation_and_strengths():
    view = opening(holland())
    assert {"9 Panzer", "XX", "DE", "9-10"} <= set(labels_of(counter_svg(view.units["9pz"])))
    assert {"Ju88A", "4B5", "3-5/26"} <= set(labels_of(counter_svg(view.air["ju88"])))


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Dutch 1st Division", "1st"),
        ("2nd Border Regiment", "2 Border"),
        ("Dutch Brigade A", "Brigade A"),
    ],
)
def test_a_short_name_drops_what_the_counter_shows_otherwise(name, short):
    assert short_name(name, "dutch") == short


def test_the_arms_have_different_symbols_and_an_unknown_one_its_name():
    arms = ("Inf", "Mot", "Mtn", "Para", "Cav", "Pz", "PzG", "Art", "AT", "Hv AA", "Lt AA", "Eng")
    assert len({(repr(type_symbol(arm)), type_note(arm)) for arm in arms}) == len(arms)
    assert type_symbol("Camel")[1].text == "Camel"


def test_the_sides_differ_in_shape_and_lettering_whatever_the_nation():
    assert blank("axis", "ruritanian").runs != blank("allied", "ruritanian").runs
    assert (
        counter_colours("axis", "ruritanian").lettering
        == WHITE
        != counter_colours("allied", "dutch").lettering
    )


def test_a_stack_shows_its_strongest_unit_its_count_and_its_worst_supply():
    scenario = plain()
    red = scenario.units[0]
    weak = replace(red.counter, text="1-6 Inf III", attack=1, defence=1, size="III")
    hungry = replace(red, id="hungry", name="Hungry", counter=weak, dry_spell=5)
    labels = labels_with(scenario, units={"hungry": hungry, "red": red})
    assert {"4-6", "2", "3"} <= set(labels)
    assert "1-6" not in labels


def test_both_sides_show_where_they_share_a_hex():
    red, blue = plain().units
    units = {"red": replace(red, name="Red"), "blue": replace(blue, name="Blue", hex=red.hex)}
    assert {"Red", "Blue"} <= set(labels_with(plain(), units=units))


def test_missions_and_markers_without_a_sign_are_named():
    labels = labels_with(
        holland(),
        missions=[Mission("axis", "ground support", "0822", ("ju88",))],
        hits={"port 0724": 2},
        forts=["0822"],
        broken_bridges=["0822/0922"],
    )
    assert {"ground support", "2 hits on the port"} <= set(labels)
    assert not [label for label in labels if label and label.startswith(("fort", "bridge"))]


def test_names_stay_text_and_nothing_needs_a_style():
    scenario = plain(name=AWKWARD)
    view = opening(scenario)
    played = view_for("gm", holland(), *after(INVASION))
    drawings = (ground_svg(scenario), legend_svg(scenario), counter_svg(view.units["red"]))
    for svg in (*drawings, pieces_of(view), pieces_of(played), ground_svg(holland())):
        assert not elements(svg, "b") + elements(svg, "style")
        assert not any("style" in element.attrib for element in elements(svg))
    assert f"{AWKWARD} (0303), clear" in [each[-1] for each in json.loads(hexes_json(scenario))]


def test_the_web_map_does_not_load_reportlab():
    check = "import sys, reports.hexes.web_map; sys.exit('reportlab' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
