from collections import Counter
from itertools import combinations, product

import pytest
from msgspec.structs import replace

from campaign.kernel.refusal import Refusal
from scenarios.setup import Threshold, battle_setup
from scenarios.zones import EDGES, Area, lay_out
from tests.reports.papers import fighting

EVERY_MIX_OF_EDGES = [mix for count in (1, 2, 3, 4) for mix in combinations(EDGES, count)]


def hexes_of(*areas):
    return [spot for area in areas for spot in product(area.columns, area.rows)]


def with_battle_rules(view, **changes):
    rules = replace(view.setting.rules, battle=replace(view.setting.rules.battle, **changes))
    return replace(view, setting=replace(view.setting, rules=rules))


def test_one_edge_puts_no_mans_land_across_the_middle():
    zones = lay_out(40, 4, ["west"])
    assert zones.entries == {"west": Area(1, 1, 18, 40)}
    assert zones.no_mans_land == (Area(19, 1, 22, 40),)
    assert zones.forward == (Area(23, 1, 31, 40),)
    assert zones.rear == Area(32, 1, 40, 40)


def test_adjacent_edges_put_the_rear_in_the_far_corner():
    zones = lay_out(40, 4, ["north", "east"])
    assert zones.entries == {"north": Area(1, 1, 40, 18), "east": Area(23, 1, 40, 40)}
    assert zones.rear == Area(1, 32, 9, 40)


def test_opposite_edges_put_the_rear_in_the_middle():
    zones = lay_out(40, 4, ["north", "south"])
    assert zones.no_mans_land == (Area(1, 9, 40, 12), Area(1, 29, 40, 32))
    assert zones.rear == Area(1, 17, 40, 24)


@pytest.mark.parametrize("edges", EVERY_MIX_OF_EDGES, ids="-".join)
@pytest.mark.parametrize(("hexes", "gap"), [(40, 4), (10, 50), (11, 0), (25, 3)])
def test_the_zones_cover_the_map_once_and_leave_everyone_room(edges, hexes, gap):
    zones = lay_out(hexes, gap, edges)
    attacker = set(hexes_of(*zones.entries.values()))
    rest = hexes_of(*zones.no_mans_land, *zones.forward, zones.rear)
    assert Counter([*attacker, *rest]) == Counter(hexes_of(Area(1, 1, hexes, hexes)))
    assert all(hexes_of(area) for area in (*zones.entries.values(), zones.rear))
    assert len(zones.forward) == len(edges)


def test_an_area_is_told_in_columns_and_rows():
    assert str(Area(19, 7, 22, 7)) == "columns 19–22, row 7"


def test_the_gm_gets_both_sides_and_a_side_only_its_own():
    moment = fighting()
    whole, part = (battle_setup(moment.view(reader), "C2") for reader in ("gm", "soviet"))
    assert [c.force.dsu for c in whole.attacker.contingents] == ["Wiking", "Hussars"]
    assert whole.attacker.strikes == {"ground attack": 3}
    assert (part.defender, part.zones) == (whole.defender, whole.zones)
    assert part.attacker == replace(whole.attacker, known=False, contingents=(), strikes={})


def test_night_is_shorter_and_has_no_starshells():
    day, night = (battle_setup(fighting(night=dark).view("gm"), "C2") for dark in (False, True))
    assert (day.turns, night.turns) == (20, 12)
    assert set(night.notes) - set(day.notes) == {"No starshells may be fired at night."}


def test_a_dsu_out_of_supply_has_less_ammunition():
    view = fighting().view("axis")
    wiking, hussars = view.battles["C2"].forces
    battle = replace(view.battles["C2"], forces=(wiking, replace(hussars, supplied=False)))
    setup = battle_setup(replace(view, battles={"C2": battle}), "C2")
    assert [contingent.ammunition for contingent in setup.attacker.contingents] == [80, 40]


def test_thresholds_follow_the_campaign_and_leave_no_gap():
    view = with_battle_rules(fighting().view("gm"), minor_victory=50, minor_loss=50)
    assert battle_setup(view, "C2").thresholds == (
        Threshold("major victory", 400, None),
        Threshold("minor victory", 50, 399),
        Threshold("minor loss", -200, 49),
        Threshold("major loss", None, -201),
    )


@pytest.mark.parametrize(
    ("reader", "sector", "reason"),
    [("gm", "A1", "no battle in “A1”.*Use C2"), ("public", "C2", "K10")],
)
def test_there_is_no_set_up_without_a_battle_or_for_the_public(reader, sector, reason):
    with pytest.raises(Refusal, match=reason):
        battle_setup(fighting().view(reader), sector)
