"""E9 to E11, and the special units of E14."""

from fractions import Fraction

import pytest

from scenarios.europa.commands import Answer, Attack, SeizeBridge
from scenarios.europa.model.hexes import HexGrid
from tests.scenarios.europa.sandbox import allied, axis, sandbox

GRID = HexGrid()


def battle(attackers, defenders, *others, **setting):
    """Attackers a0, a1... in 0504, and defenders d0, d1... in 0505. A cadre follows a comma."""

    def units(make, letter, counters, at):
        for n, text in enumerate(counters):
            counter, _, cadre = text.partition(", ")
            yield make(f"{letter}{n}", counter, at, cadre=cadre)

    ours, theirs = units(axis, "a", attackers, "0504"), units(allied, "d", defenders, "0505")
    box = sandbox(*ours, *theirs, *others, phase="combat", **setting)
    box.attackers = tuple(f"a{n}" for n in range(len(attackers)))
    return box


def preview(box):
    return box.preview("0505", *box.attackers)


def fight(box, roll, **extras):
    return box.do(Attack(box.attackers, "0505", **extras), {"combat 0505": roll})


def dead(box):
    return sorted(name for name, unit in box.state.units.items() if unit.status == "eliminated")


@pytest.mark.parametrize(
    ("attack", "defence", "odds"),
    [(11, 4, "2:1"), (6, 4, "1.5:1"), (5, 4, "1:1"), (3, 7, "1:3"), (40, 4, "9:1"), (1, 0, "9:1")],
)
def test_odds_round_down(attack, defence, odds):
    assert preview(battle([f"{attack}-6 Inf XX"], [f"{defence}-6 Inf XX"])).odds == odds


def test_below_the_table_the_attacker_is_lost_with_no_roll():
    box = battle(["1-6 Inf XX"], ["5-6 Inf XX"])
    fight(box, 6)
    assert dead(box) == ["a0"]
    assert not any(event.rolls for event in box.events)


def test_each_unit_and_each_hex_fights_once_a_phase():
    others = axis("late", "6-6 Inf XX", "0506"), allied("next", "6-6 Inf XX", "0503")
    box = battle(["6-6 Inf XX"], ["6-6 Inf XX"], *others)
    assert box.refusal(Attack(("late",), "0503")) == "E9.1"
    assert fight(box, 4).final
    assert box.refusal(Attack(("late",), "0505")) == "E9.1"
    assert box.refusal(Attack(("a0",), "0503")) == "E9.1"


@pytest.mark.parametrize(
    ("terrain", "kind", "strength", "modifier"),
    [
        ("swamp", "Inf", 4, -1),
        ("mountain", "Inf", 4, -2),
        ("mountain", "Mtn", 8, -2),
        ("canal_intensive", "Inf", 8, -1),
        ("canal_intensive", "Pz", 4, -1),
        ("major_city", "Pz", 8, -1),
        ("woods", "Pz", 8, 2),
    ],
)
def test_terrain_in_combat(terrain, kind, strength, modifier):
    worked = preview(
        battle([f"8-8 {kind} XX"], ["2-6 Inf XX"], ground={"terrain": {terrain: ["0505"]}})
    )
    assert (worked.attack, worked.modifier) == (strength, modifier)


def test_reductions_are_cumulative_and_exact():
    ground = {"terrain": {"swamp": ["0505"]}, "hexsides": {"major_river": ["0504/0505"]}}
    box = battle(["3-6 Inf III"], ["2-6 Inf III"], ground=ground)
    box.set("a0", dry_spell=1)
    assert (preview(box).attack, preview(box).defence) == (Fraction(3, 32), 1)


def test_support_comes_only_from_the_same_hex_and_combat():
    box = battle(["2-6 Inf III", "6 Inf XX HQ"], ["2-6 Inf XX"], axis("div", "6-6 Inf XX", "0506"))
    assert box.preview("0505", "a0", "div").attack == 7
    assert box.preview("0505", "a0", "a1").attack == 2


def test_artillery_in_excess_adds_one_point_in_all():
    box = battle(["2-6 Inf III", "5-6 Art III", "4-6 Art III", "3-6 Art III"], ["2-3-8 Art III"])
    assert (preview(box).attack, preview(box).defence) == (2 + 5 + 1, 1)


@pytest.mark.parametrize(
    ("attackers", "defenders", "weather", "modifier"),
    [
        (["2-8 Pz III", "2-8 Art III", "2-8 Mot III"], ["2-6 Inf III"], "clear", 3),
        (["2-8 Pz III", "6-8 Mot XX"], ["2-6 Inf III"], "clear", 2),
        (["2-8 Pz III", "6-6 Inf XX", "6-6 Inf XX"], ["2-6 Inf III"], "clear", 1),
        (["1-8 Pz II", "6-6 Inf XX", "2-6 Inf III"], ["2-6 Inf III"], "clear", 0),
        (["6-8 PzG XX"], ["2-6 Inf III"], "clear", 2),
        (["9-8 Pz XX"], ["2-6 AT III"], "clear", 3 - 4),
        (["9-8 Pz XX"], ["2-6 Lt Tank III"], "clear", 3 - 2),
        (["6-6 Inf XX"], ["2-6 Tank III"], "clear", -2),
        (["6-6 Inf XX"], ["2-6 AT III"], "clear", 0),
        (["9-8 Pz XX"], ["2-6 AT III"], "mud", -2 - 4),
        (["6-6 Inf XX"], ["2-6 Tank III"], "snow", -1),
    ],
)
def test_armour_and_antitank(attackers, defenders, weather, modifier):
    assert preview(battle(attackers, defenders, weather=weather)).modifier == modifier


def test_a_fort_stops_armour_and_yields_to_engineers():
    box = battle(["9-8 Pz XX", "1-6 Eng II"], ["2-6 Inf III"], forts=["0505"])
    assert (box.preview("0505", "a0").modifier, preview(box).modifier) == (-1, 0)


def test_winterization_counts_in_snow():
    box = battle(["6-6 Inf XX", "2-6 Inf III"], ["2-6 Inf III"], weather="snow")
    box.set("a1", winterized=True)
    assert preview(box).modifier == -1 + 1
    box.set("d0", winterized=True)
    assert preview(box).modifier == -1 + 1 - 2


def test_an_eliminated_division_leaves_a_cadre_that_retreats():
    box = battle(["40-6 Inf XX"], ["4-6 Inf XX, 1-6", "1-6 Inf III"])
    fight(box, 6)
    assert (dead(box), box["d0"].counter.text) == (["d1"], "1-6 Inf Cadre")
    assert box["d0"].hex in ("0405", "0506", "0605")
    assert (box["a0"].hex, box.state.owners["0505"], box.state.points["axis"]) == (
        "0505",
        "axis",
        "3",
    )


def test_half_losses_then_retreat():
    box = battle(["24-6 Inf XX"], ["5-6 Inf XX", "2-6 Inf III", "1-6 Inf III"])
    fight(box, 6)
    assert dead(box) == ["d0"]
    assert box["d1"].retreated and box["d1"].hex != "0505"


def test_the_attacker_too_loses_half_and_retreats():
    box = battle(["2-6 Inf XX", "2-6 Inf III"], ["4-6 Inf XX"])
    fight(box, 1)
    assert dead(box) == ["a0"]
    assert box["a1"].hex in ("0403", "0503", "0603") and not box["a1"].retreated


@pytest.mark.parametrize(("roll", "lost"), [(4, ["a1", "a2", "d0"]), (5, ["a1", "d0"])])
def test_exchange_and_half_exchange(roll, lost):
    box = battle(["5-6 Inf XX", "2-6 Inf III", "2-6 Inf III"], ["4-6 Inf XX"])
    fight(box, roll)
    assert dead(box) == lost


def test_in_an_exchange_a_stronger_defender_pays_and_retreats():
    box = battle(["2-6 Pz III", "2-6 Art III"], ["4-6 Inf XX", "4-6 Inf XX"])
    fight(box, 4)
    assert dead(box) == ["a0", "a1", "d0"]
    assert box["d1"].hex != "0505"


def test_required_losses_fall_on_the_armour():
    box = battle(["9-8 Pz XX, 4-8", "4-6 Inf III"], ["4-6 Inf XX", "2-6 Inf III"])
    fight(box, 2)
    assert (dead(box), box["a0"].counter.size) == (["d0", "d1"], "Cadre")


def test_the_owner_may_ask_to_pick_losses_retreats_and_advances():
    box = battle(["24-6 Inf XX"], ["4-6 Inf XX", "4-6 Inf XX"])
    for side, kind in (("allied", "losses"), ("allied", "retreat"), ("axis", "advance")):
        box.instruct(side, kind, "ask")
    fight(box, 6)
    assert (box.side, box.state.choice.kind) == ("allied", "losses")
    assert box.refusal(Attack(("a0",), "0505"), side="axis") == "E4"
    assert box.refusal(Answer(("d0", "d1"))) == box.refusal(Answer(("a0",))) == "E9.5"
    box.do(Answer(("d1",)))
    assert [option.id for option in box.state.choice.options] == ["0405", "0506", "0605"]
    box.do(Answer(("0405",)))
    box.do(Answer(()), side="axis")
    assert (dead(box), box["d0"].hex, box["a0"].hex) == (["d1"], "0405", "0504")
    assert (box.state.choice, box.state.battle) == (None, None)


def cornered(defender, *others, gaps=("0506",)):
    lakes = [at for at in GRID.neighbours("0505") if at not in ("0504", *gaps)]
    box = battle(["12-6 Inf XX"], [defender], *others, ground={"terrain": {"lake": lakes}})
    fight(box, 4)
    return box


def test_a_retreat_goes_on_past_a_full_hex():
    box = cornered("4-6 Inf XX", *(allied(f"f{n}", "4-6 Inf XX", "0506") for n in range(3)))
    assert box["d0"].hex in ("0406", "0507", "0606")


def test_a_retreat_into_a_zoc_costs_the_unit_or_its_full_strength():
    assert dead(cornered("4-6 Inf XX", gaps=["0404"])) == ["d0"]
    cadre = cornered("4-6 Inf XX, 1-6", allied("friend", "1-6 Inf III", "0404"), gaps=["0404"])[
        "d0"
    ]
    assert (cadre.hex, cadre.counter.size) == ("0404", "Cadre")


def test_with_nowhere_to_go_even_a_cadre_is_lost():
    assert dead(cornered("4-6 Inf XX, 1-6", gaps=[])) == ["d0"]


def test_an_advance_keeps_within_stacking():
    box = battle(["9-6 Mtn XX"] * 3, ["1-6 Inf III"], ground={"terrain": {"mountain": ["0505"]}})
    fight(box, 6, advance=box.attackers)
    assert [box[name].hex for name in box.attackers] == ["0505", "0505", "0504"]


@pytest.mark.parametrize(("feat", "result"), [(5, "DR"), (4, "HX")])
def test_a_surprise_attack_adds_one(feat, result):
    box = battle(["8-6 Inf XX", "1-8 Cdo II"], ["4-6 Inf XX"])
    assert box.refusal(Attack(box.attackers, "0505", "a0")) == "E14.4"
    box.do(Attack(box.attackers, "0505", "a1"), {"surprise attack a1": feat, "combat 0505": 5})
    assert result in box.told("combat")[0]


def test_a_commando_can_be_destroyed_in_the_attempt():
    box = battle(["1-8 Cdo II"], ["4-6 Inf XX"], weather="mud")
    box.do(Attack(("a0",), "0505", "a0"), {"surprise attack a0": 1})
    assert (dead(box), box.state.combats) == (["a0"], 0)


def test_a_seized_bridge_cancels_the_river():
    ground = {"hexsides": {"river": ["0504/0505"]}, "lines": {"road": [["0504", "0505"]]}}
    box = battle(["8-6 Inf XX", "0-8 Cdo II"], ["4-6 Inf XX"], ground=ground)
    assert preview(box).attack == 4
    box.do(SeizeBridge("a1", "0505"), {"bridge seizure a1": 5})
    assert preview(box).attack == 8
    assert box.refusal(SeizeBridge("a1", "0505")) == "E14.4"
