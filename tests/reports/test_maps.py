import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from campaign.units import Orders
from reports.maps import map_svg
from reports.maps.movements import MapMove, collisions, movements
from reports.maps.terrain import patterns
from reports.maps.viewport import Viewport
from tests.reports.papers import (
    closed,
    elements,
    fighting,
    grid,
    konrad_days,
    labels_of,
    muster,
    plotted,
)


def tappable(svg):
    rects = (rect for rect in elements(svg, "rect") if rect.get("class") == "sector")
    return {rect.get("data-sector"): rect[0].text for rect in rects}


def test_the_svg_suits_a_strict_content_security_policy():
    svg = map_svg(konrad_days()[4].view("gm"))
    root = ElementTree.fromstring(svg)
    assert (root.get("role"), root.get("width"), root.get("height")) == ("img", None, None)
    assert root.get("aria-label").startswith("Map of sectors A1 to I8 on day 5. Axis holds")
    tags = {element.tag.partition("}")[2] for element in elements(svg)}
    assert tags == {"g", "rect", "path", "ellipse", "text", "title"}
    assert not {"style", "id", "href"} & {name for e in root.iter() for name in e.attrib}


def test_every_sector_is_tappable_and_nothing_lies_over_it():
    view = fighting().view("axis")
    svg = map_svg(view)
    assert list(tappable(svg)) == list(view.setting.board.sectors)
    assert tappable(svg)["C2"] == (
        "C2 Székesfehérvár: wooded hills; Soviet ground; 15 objective points; day battle; enemy"
    )
    topmost = ElementTree.fromstring(svg)[-1][-len(view.owners) :]
    assert {element.get("class") for element in topmost} == {"sector"}


def test_a_side_sees_its_own_counters_and_its_contacts_and_the_public_none():
    moment = plotted()
    counters = {"Wiking", "Hussars", "Guards", "Ring", "Latecomer", "enemy"}
    seen = {r: counters & set(labels_of(map_svg(moment.view(r)))) for r in ("gm", "axis", "public")}
    assert seen == {
        "gm": {"Wiking", "Hussars", "Guards", "Ring"},
        "axis": {"Wiking", "Hussars", "enemy"},
        "public": set(),
    }


def test_the_legend_explains_what_the_map_shows():
    moment = plotted(counterattack=True)
    moment.state.dsus["Hussars"].supplied = False
    assert {
        *("front line", "closed edge", "river: Danube", "wooded hills", "salt pan"),
        *("objective points", "Axis supply", "Axis sudden death", "infantry", "armour"),
        *("a regiment shattered", "out of supply", "dormant", "move or attack", "collision"),
    } <= set(labels_of(map_svg(moment.view("gm"))))


def test_collisions_are_marked_only_for_one_who_sees_both_sides():
    moment = plotted(counterattack=True)
    assert sorted(collisions(moment.view("gm"))) == [("B2", "C2"), ("C2", "B2"), ("C3", "C2")]
    assert "!" in labels_of(map_svg(moment.view("gm")))
    assert "!" not in labels_of(map_svg(moment.view("axis")))


def test_without_plots_the_map_betrays_no_order():
    ordered, idle = plotted(counterattack=True).view("gm"), muster().advanced().view("gm")
    assert map_svg(ordered, plots=False) == map_svg(idle) != map_svg(ordered)


def test_plots_are_told_apart_and_a_stack_shows_whose_is_whose():
    moment = plotted(night=True)
    hussars = moment.state.dsus["Hussars"]
    hussars.sector, hussars.orders = "B2", Orders({"Hus2": "MOB"}, ("B3", "A3"), smo=True)
    view = moment.view("axis")
    assert movements(view) == [
        MapMove("axis", "by night", ("B2", "C2")),
        MapMove("axis", "strategic move", ("B2", "B3", "A3")),
    ]
    assert {"→", "↓", "by night", "strategic move"} <= set(labels_of(map_svg(view)))


def test_after_the_orders_the_arrows_are_what_was_done():
    assert set(movements(closed().view("soviet"))) == {
        MapMove("axis", "move or attack", ("B2", "C2")),
        MapMove("axis", "move or attack", ("C3", "C2")),
        MapMove("soviet", "retreat", ("C2", "C1")),
    }
    assert movements(closed().view("public")) == []


def test_a_close_up_is_five_sectors_each_way_with_no_legend():
    svg = map_svg(grid(25, 25).view("gm"), focus="Right")
    assert set(tappable(svg)) == {f"{column}{row}" for column in "UVWXY" for row in range(21, 26)}
    assert "front line" not in labels_of(svg)
    assert "around Right" in svg


@pytest.mark.parametrize("focus", ["Guards", "Latecomer", "nobody"])
def test_a_focus_that_is_not_on_the_sides_map_gives_the_whole_map(focus):
    view = plotted().view("axis")
    assert map_svg(view, focus=focus) == map_svg(view)


@pytest.mark.parametrize(("columns", "rows"), [(4, 1), (2, 9), (25, 25)])
def test_any_size_of_board_is_drawn(columns, rows):
    assert len(tappable(map_svg(grid(columns, rows).view("gm")))) == columns * rows


def test_each_terrain_has_a_pattern_of_its_own():
    board = grid(4, 3).setting.board
    names = ["open", "clear", "woods", "forest", "wooded hills", *(f"odd {n}" for n in range(7))]
    sectors = {
        s.id: replace(s, terrain=n) for s, n in zip(board.sectors.values(), names, strict=True)
    }
    assert len(set(patterns(replace(board, sectors=sectors)).values())) == len(names)


def test_a_path_is_clipped_to_the_window():
    path = [(-50, 50), (50, 50), (50, 150), (75, 150), (75, 50)]
    assert Viewport(range(1), range(1)).clipped(path) == [
        ((0, 50), (50, 50), (50, 100)),
        ((75, 100), (75, 50)),
    ]


def test_maps_charts_and_the_ladder_load_no_heavy_library():
    script = (
        "import sys, reports.maps, reports.charts, reports.ladder;"
        "print(sorted({'reportlab', 'openpyxl'} & set(sys.modules)))"
    )
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", script], cwd=root).strip() == b"[]"
