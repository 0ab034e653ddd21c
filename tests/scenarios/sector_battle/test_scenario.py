"""From a set-up to a hex game."""

from collections import Counter

import msgspec
import pytest
from msgspec.structs import replace

from campaign.kernel.refusal import Refusal
from scenarios.europa.referee import Scenario
from scenarios.sector_battle import hex_sides, scenario_of, standard_conversion
from scenarios.setup import battle_setup
from tests.positions import FOOT, TANKS
from tests.scenarios.sector_battle.field import Table, battle, scenario, seen_by, strengths
from tests.scenarios.sector_battle.trials import with_air


def test_it_is_the_same_each_time_and_survives_json():
    game = scenario(battle([TANKS, FOOT]))
    assert game == scenario(battle([TANKS, FOOT]))
    assert msgspec.json.decode(msgspec.json.encode(game), type=Scenario) == game


def test_the_defender_sets_up_first_and_the_turns_are_hours():
    turns = scenario(battle()).turns
    assert [turn.name for turn in turns[:4]] == [
        *("Soviet set-up", "Axis set-up", "Dawn, Axis turn", "Dawn, Soviet turn")
    ]
    assert (len(turns), {turn.date for turn in turns}) == (10, {"4 January 1945"})
    night = scenario(battle(night=True)).turns
    assert (len(night), night[-1].name) == (8, "Small hours, Soviet turn")


@pytest.mark.parametrize(
    ("axis", "allied"),
    [("axis", "soviet"), ("axis", "abc"), ("zulu", "allied"), ("afrika", "commonwealth")],
)
def test_sides_keep_their_parts_whoever_attacks(axis, allied):
    assert hex_sides(axis, allied) == hex_sides(allied, axis) == {axis: "axis", allied: "allied"}


@pytest.mark.parametrize(
    ("regiment", "points"),
    [
        (FOOT, (36, 36)),
        ('type = "foot", infantry = 300', (54, 18)),
        ('type = "armour", armour = 100', (54, 18)),
        ('type = "foot", guns = 100', (48, 24)),
        (f"{FOOT}, fatigue = 1", (36, 36)),
        (f"{FOOT}, fatigue = 4", (30, 42)),
        (f"{FOOT}, morale = 8", (39, 33)),
        ('type = "foot", infantry = 100000', (72, 1)),
    ],
)
def test_strength_follows_worth(regiment, points):
    assert strengths(scenario(battle([regiment]))) == points


def test_the_shattered_and_the_unsupplied_count_less():
    assert strengths(scenario(battle(defence=[f"{FOOT}, shattered = true"]))) == (48, 24)
    assert strengths(scenario(battle(supplied=False))) == (42, 30)


def test_armour_counts_less_in_the_dark():
    by_day, by_night = (scenario(battle([TANKS], night=night)) for night in (False, True))
    assert (strengths(by_day), strengths(by_night)) == ((43, 29), (38, 34))


def test_counters_are_named_and_typed_for_their_regiments():
    riders = 'type = "motorized", infantry = 150, transport = 150'
    game = scenario(battle([TANKS, riders, 'type = "foot", guns = 2'], [FOOT, FOOT, FOOT]))
    assert [(unit.name, unit.counter.text) for unit in game.units] == [
        *((f"Blue1 ({part})", "6-6 Inf II") for part in "ab"),
        *((f"Blue{number}", "12-6 Inf III") for number in (2, 3)),
        *((f"RedW1 ({part})", "6-10 Tank II") for part in "abc"),
        *((f"RedW2 ({part})", "9-10 Mot II") for part in "ab"),
    ]


@pytest.mark.parametrize("edge", ["west", "north", "east", "south"])
def test_the_zones_lie_in_order_from_the_entry_edge(edge):
    game = scenario(battle(defence=[FOOT, FOOT], edges=[edge], postures=["FORW", "REAR"]))
    axis, sign = {"west": (0, 1), "east": (0, -1), "south": (1, 1), "north": (1, -1)}[edge]

    def inward(zone):
        hexes = game.map.regions[zone]
        return sum(sign * game.map.grid.centre(at)[axis] for at in hexes) / len(hexes)

    entry = f"the {edge} entry zone"
    assert inward(entry) < inward("FORW") < inward("REAR")
    zones = {unit.name[:5]: game.schedule[unit.id].zone for unit in game.units}
    assert zones == {f"Red{edge[0].upper()}1": (entry,), "Blue1": ("FORW",), "Blue2": ("REAR",)}
    attacking, defending = (game.map.hexes_of(zone) for zone in ([entry], ["FORW", "REAR"]))
    assert min(game.map.grid.distance(a, d) for a in attacking for d in defending) == 2
    assert all(each.hex in defending for each in game.terms.victory.objectives)


def test_a_sector_keeps_its_ground_and_looks_like_its_terrain():
    def cover(terrain, **more):
        return scenario(battle(terrain=terrain, **more)).map.terrain_at

    def commonest(terrain):
        return Counter(cover(terrain).values()).most_common(1)[0][0]

    assert cover("rolling") == cover("rolling", edges=["north", "east"])
    assert (commonest("city"), commonest("open"), commonest("tulips")) == ("town", "clear", "clear")
    assert "swamp" in cover("Salt Marshes").values()
    assert set(cover("desert").values()) == {"clear", "rough"}
    setup = battle(terrain="rolling").setup
    elsewhere = replace(setup, sector=replace(setup.sector, id="C7"))
    assert scenario_of(elsewhere, battle().setting.rules).map.terrain_at != cover("rolling")


@pytest.mark.parametrize(
    ("ground", "weather"),
    [
        ("snow", "snow"),
        ("mud, no snow", "mud"),
        ("dry, no snow", "clear"),
        ("snow; all frozen but the Danube", "frost"),
        ("drifting sand", "soft"),
        ("hard and dry", "clear"),
        ("nice", "clear"),
    ],
)
def test_the_ground_is_read_from_its_words(ground, weather):
    assert standard_conversion().weather_of(ground) == weather


def test_a_sides_set_up_is_not_enough():
    sample = battle()
    with pytest.raises(Refusal, match="GM's set-up"):
        scenario_of(battle_setup(seen_by("axis", sample), "B2"), sample.setting.rules)


def test_a_side_sees_counters_and_not_what_lies_behind_them():
    def shown(sample):
        game = scenario(sample)
        return Table(game).view("axis").as_json(), game.terms.special_rules, game.terms.note

    fresh = battle(defence=['type = "foot", infantry = 80'])
    tired = battle(defence=[f"{FOOT}, fatigue = 4, remo = 3"])
    assert shown(fresh) == shown(with_air("defender", 5, tired))
    assert shown(fresh) != shown(with_air("attacker", 5, fresh))
