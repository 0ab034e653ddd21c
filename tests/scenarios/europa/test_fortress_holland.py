"""Every rule of the title, on its own map."""

import pytest

from scenarios.europa.commands import (
    Answer,
    Attack,
    Deploy,
    Fly,
    Move,
    Overrun,
    Reinforce,
    Replace,
    Sail,
    ShipSupplies,
)
from scenarios.europa.queries import overrun_preview, zoc_picture
from tests.scenarios.europa.sandbox import Sandbox, holland, title

INVASION, REACTION, MAY_I, ALLIED_MAY_I, MAY_II, ALLIED_MAY_II, JUN_I, ALLIED_JUN_I = range(3, 11)


def position(day, phase, **places):
    """The title's game with only the named units on the map. `_` stands for `-` in an id."""
    box = Sandbox(holland()).jump(day, phase)
    for piece in (*holland().units, *holland().air):
        if piece.hex:
            box.set(piece.id, hex="", status="withdrawn")
    for name, at in places.items():
        box.put(name.replace("_", "-").replace("panzer", "9pz"), at)
    return box


def test_the_allies_deploy_first_and_the_invasion_has_no_exploitation():
    turns = holland().turns
    assert [turn.side for turn in turns[:5]] == ["allied", "axis", "axis", "allied", "axis"]
    assert (turns[2].phases[-1], turns[3].phases) == ("combat", ("movement",))
    assert (turns[4].date, turns[-1].date, len(turns)) == ("May I 40", "Jun II 40", 12)


@pytest.mark.parametrize(
    ("name", "friend", "end"),
    [("ss-lah", "0920", "0920"), ("ss-lah", "1219", ""), ("de16", "0920", "")],
)
def test_german_motorized_units_retreat_onto_friends_in_a_zoc(name, friend, end):
    box = position(ALLIED_MAY_II, "combat", nl1="0821", nl2="1020", de56=friend, **{name: "0921"})
    box.do(Attack(("nl1", "nl2"), "0921"), {"combat 0921": 5 if name == "ss-lah" else 3})
    assert "DR" in box.told("combat")[0]
    assert box[name].hex == end


@pytest.mark.parametrize(
    ("mission", "at", "shots"),
    [("bomb airbase", "0822", 0), ("bomb port", "0421", 1), ("bomb port", "0621", 1)],
)
def test_all_antiaircraft_fires_but_airbases_have_none(mission, at, shots):
    box = position(INVASION, "air", ju88="1420", me110="1320", gb1="0421")
    box.do(Fly(("ju88",), mission, at))
    box.do(Fly(("me110",), "escort", at))
    box.end_phase()
    assert [event.unit for event in box.events if event.kind == "antiaircraft"] == ["ju88"] * shots


def test_positional_antiaircraft_does_not_hold_a_hex():
    box = position(MAY_I, "movement", de30="0722")
    box.do(Move(("de30",), "0621"))
    assert box.state.owners["0621"] == "axis"


@pytest.mark.parametrize(
    ("name", "temporary", "most"),
    [
        ("dxxi", False, 2),
        ("ms406", False, 2),
        ("battle", False, 3),
        ("dxxi", True, 3),
        ("ju88", False, 3),
    ],
)
def test_air_repair_by_nation(name, temporary, most):
    for roll in (most, most + 1):
        box = position(
            MAY_I + (name == "ju88"), "exploitation", **{name: "1419" if name == "ju88" else "0621"}
        )
        box.set(name, operative=False)
        box.state.built_airfields += ["0621"] * temporary
        box.end_turns(1, {f"repair {name}": roll})
        assert box[name].operative is (roll == most)


def test_the_flotilla_is_artillery_that_keeps_to_the_water():
    box = position(ALLIED_MAY_II, "movement", gb1="0823", nl_a="0823", de30="0924")
    assert (box.view.units["gb1"].re, box["gb1"].aa) == (1, 1)
    assert box.preview("0924", "gb1", "nl-a").attack == 2.25
    box.set("de30", hex="")
    costs = box.costs("gb1")
    assert (costs["0724"], costs["1021"]) == (1, 3)
    assert "1123" not in costs
    assert box.refusal(Move(("gb1",), "0724", "rail")) == "FH26F"
    assert box.jump(1, "set-up").refusal(Deploy("gb1", "1123")) == "FH26F"


def test_the_flotilla_can_be_sunk_from_the_air():
    box = position(INVASION, "air", gb1="0823", ju87="1320")
    box.do(Fly(("ju87",), "bomb ships", "0823"))
    box.end_phase()
    assert box["gb1"].status == "eliminated"


def test_five_res_of_supply_ship_as_one():
    box = position(ALLIED_MAY_I, "movement")
    box.do(ShipSupplies(30, "0724"))
    assert box.state.supplies == {"0724": "30"}
    assert box.refusal(ShipSupplies(1, "0724")) == "E26.1"


def collapsing():
    """The end of the reaction phase, with all three terms of surrender met."""
    box = position(
        REACTION, "movement", de30="0823", de56="0923", de207="0824", nl5="0621", nl6="1025"
    )
    for name in ("nl1", "nl2", "nl3", "nl-a"):
        box.set(name, status="eliminated")
    box.state.owners |= dict.fromkeys(
        ("0924", "1023", "1022", "1122", "1121", "1021", "1020"), "axis"
    )
    box.put("de227", "0922")
    box.put("de254", "0819")
    box.put("de256", "0419")
    return box


@pytest.mark.parametrize(("roll", "over"), [(3, True), (4, False)])
def test_surrender_on_may_i(roll, over):
    box = collapsing()
    box.end_turns(1, {"Dutch surrender": roll})
    assert bool(box.state.verdict) is over
    assert (box["nl5"].hex, box["nl6"].hex) == ("" if over else "0621", "1025")
    # 130 for May I, 3 for the division that is eliminated and 3 for the one in Belgium.
    assert box.state.points["axis"] == ("136" if over else "0")


@pytest.mark.parametrize("refuge", ["0621", "0827"])
def test_an_earlier_surrender_scores_more_wherever_the_dutch_stand(refuge):
    verdicts = []
    for day in (ALLIED_MAY_I, ALLIED_MAY_I + 2, ALLIED_MAY_I + 4):
        box = Sandbox(holland()).jump(day, "exploitation")
        for unit in box.game.troops("allied"):
            if unit.nation == "dutch":
                box.put(unit.id, refuge)
        box.put("de30", "0822")
        box.put("de56", "0622")
        box.end_turns(1)
        verdicts.append((box.state.verdict.net, box.state.verdict.level))
    assert verdicts == [
        ("-149", "Axis Decisive"),
        ("-119", "Axis Marginal"),
        ("-89", "Axis Marginal"),
    ]


@pytest.mark.parametrize("spared", ["losses", "foothold", "line"])
def test_surrender_needs_all_three_terms(spared):
    box = collapsing()
    if spared == "losses":
        box.set("nl-a", status="withdrawn")
    elif spared == "foothold":
        box.set("de30", hex="0924")
        box.set("de207", hex="0924")
    else:
        for name in ("de56", "de207", "de227", "de254", "de256"):
            box.set(name, hex="")
        box.put("de30", "0420")
        box.state.owners = Sandbox(holland()).state.owners | {"0420": "axis"}
    box.end_turns(1, {"Dutch surrender": 1})
    assert (box.state.verdict, box.told("surrender roll")) == (None, [])


@pytest.mark.parametrize(("bomber", "over"), [("ju88", True), ("he111-1", False)])
def test_terror_bombing_by_three_factors_shakes_the_dutch(bomber, over):
    raid = position(INVASION, "air", **{bomber: "1419"})
    raid.do(Fly((bomber,), "bomb city", "0724"))
    raid.end_phase({"bomb city 0724": 6})
    assert raid.state.points["axis"] == "1"
    box = collapsing()
    box.state.notes = raid.state.notes
    box.end_turns(1, {"Dutch surrender": 4})
    assert bool(box.state.verdict) is over


@pytest.mark.parametrize(("second", "over"), [("0622", True), ("0723", False), ("0516", False)])
def test_two_fortress_cities_force_the_surrender_later(second, over):
    box = position(ALLIED_MAY_I, "exploitation", de30="0822", de56=second)
    box.end_turns(1)
    assert bool(box.state.verdict) is over


def polder(day):
    box = position(day, "combat", de30="0821", de56="0821", nl1="0822", border1="0820")
    box.instruct("allied", "flooding", "ask")
    box.instruct("axis", "calling off", "ask")
    box.do(Attack(("de30", "de56"), "0822"))
    return box


def test_flooding_makes_a_swamp_for_the_turn_and_costs_two_points():
    box = polder(MAY_I)
    box.do(Answer(("flood",)))
    box.do(Answer(()))
    assert "at 1.5:1" in box.told("combat")[0]
    assert (box.game.terrain_name("0822"), box.state.points["allied"]) == ("swamp", "-2")
    box.end_turns(1)
    assert box.game.terrain_name("0822") == "canal_intensive"


def test_an_attack_on_a_flood_may_be_called_off_but_not_turned_elsewhere():
    box = polder(MAY_I)
    box.do(Answer(("flood",)))
    box.do(Answer(("stop",)))
    assert (box.state.combats, box.state.points["allied"]) == (0, "-2")
    assert box.refusal(Attack(("de30",), "0820")) == "E9.1"


def test_no_flooding_in_the_invasion_turn():
    box = polder(INVASION)
    assert (box.state.choice, box.state.combats) == (None, 1)


@pytest.mark.parametrize(
    ("name", "marks", "attack"),
    [
        ("nl1", {"spent": "2"}, 4),
        ("nl1", {"spent": "5/2"}, 2),
        ("be6", {"retreated": True, "spent": "5"}, 2.5),
        ("fr21", {"spent": "3"}, 3),
        ("uk3", {"retreated": True, "spent": "8"}, 8),
    ],
)
def test_operational_limits_halve_an_attack_once(name, marks, attack):
    box = position(ALLIED_MAY_II, "combat", de30="0820", **{name: "0821"})
    box.set(name, **marks)
    assert box.preview("0820", name).attack == attack


def test_a_retreat_is_felt_through_the_next_full_turn():
    box = position(INVASION, "combat", nl1="0821")
    box.set("nl1", retreated=True)
    box.end_turns(3)
    assert (box.state.day, box["nl1"].retreated) == (ALLIED_MAY_I, True)
    box.end_turns(1)
    assert not box["nl1"].retreated


def test_moving_first_halves_an_overrun():
    box = position(ALLIED_MAY_II, "movement", fr25="0821", para1="0820")
    assert overrun_preview(box.view, "0820", ["fr25"]).attack == 7
    box.set("fr25", spent="1")
    assert box.refusal(Overrun(("fr25",), "0820")) == "E13"


def test_limited_motorized_units_in_exploitation():
    box = position(
        ALLIED_MAY_II, "combat", fr25="0821", para1="0820", fr510="1023", be_bcp="1125", de30="1022"
    )
    box.set("be-bcp", attacked=True)
    box.end_phase()
    assert box.view.units["fr25"].mps_left == 4
    assert overrun_preview(box.view, "0820", ["fr25"]).attack == 3.5
    assert (
        box.refusal(Move(("fr510",), "0924")) == box.refusal(Move(("be-bcp",), "1025")) == "FH30B"
    )


def test_a_unit_moves_in_the_reaction_phase_or_at_half_speed_on_may_i():
    box = position(REACTION, "movement", nl1="0623", nl3="0623")
    box.send(Move(("nl1",), "0724"))
    box.end_turns(1)
    box.end_phase()
    assert box.refusal(Move(("nl1",), "0623")) == "FH31C"
    assert box.view.units["nl3"].mps_left == 2.5
    box.end_turns(2)
    assert [box.view.units[name].mps_left for name in ("nl1", "nl3")] == [5, 5]


def test_only_the_british_and_french_react_into_a_zoc_and_are_then_pinned():
    box = position(REACTION, "movement", nl1="0924", uk3="1025", fr21="1023", de30="1022")
    assert box.refusal(Move(("nl1",), "1023")) == "FH31C"
    assert box.costs("uk3")["1023"] == 2
    box.end_turns(2)
    box.end_phase()
    assert box.refusal(Move(("fr21",), "0924")) == "FH31C"


def test_replacements_come_on_jun_i_to_major_cities_at_home():
    box = position(ALLIED_MAY_II, "exploitation")
    box.state.owners["0724"] = "axis"
    for name in ("nl-a", "border1", "helder", "para1", "9pz", "de16"):
        box.set(name, status="eliminated")
    box.end_turns(1)
    assert box.refusal(Replace("para1", "1419")) == box.refusal(Replace("9pz", "1419")) == "FH32B"
    assert box.refusal(Replace("de16", "0724")) == "E29"
    box.send(Replace("de16", "1419"))
    assert box.state.replacements == {"german": "1", "dutch": "1"}
    assert (
        box.refusal(Replace("border1", "0621")) == box.refusal(Replace("helder", "0621")) == "FH32B"
    )
    box.do(Replace("nl-a", "0621"))
    assert box["nl-a"].hex == "0621"


@pytest.mark.parametrize(
    ("defender", "isolated", "earned"),
    [("nl1", False, {"dutch": "4/5"}), ("nl1", True, {}), ("be12", False, {})],
)
def test_special_replacements(defender, isolated, earned):
    box = position(MAY_I, "combat", de30="0820", de56="0820", de207="0820", **{defender: "0821"})
    box.set(defender, isolated=isolated)
    box.do(Attack(("de30", "de56", "de207"), "0821"), {"combat 0821": 6})
    assert box.state.replacements == earned


def test_german_special_replacements_are_a_quarter():
    box = position(ALLIED_MAY_II, "combat", uk3="0820", de16="0821")
    box.do(Attack(("uk3",), "0821"))
    assert box.state.replacements == {"german": "1/2"}


def test_the_great_dike_is_a_bridged_major_river():
    box = position(MAY_I, "movement", de30="0419")
    assert (box.costs("de30")["0420"], "0420" in zoc_picture(box.view, "axis")) == (1, True)
    box.put("nl1", "0420")
    assert box.preview("0420", "de30").attack == 7 / 4


def test_amsterdam_is_reached_only_by_its_canal():
    box = position(ALLIED_MAY_I, "movement", para1="0522")
    assert box.refusal(Reinforce("uk3", "0621", "sea")) == "E26.1"


def test_closed_hexes():
    box = position(MAY_I, "movement", de30="1024", de56="1422", be6="1125", ju88="1420", be9="1425")
    for name, at in (("de30", "1025"), ("de56", "1423"), ("de56", "1522"), ("de30", "0927")):
        assert box.refusal(Move((name,), at)) == "FH33C"
    assert "1025" not in zoc_picture(box.view, "axis")
    assert box.jump(MAY_I, "air").refusal(Fly(("ju88",), "bomb city", "1025")) == "FH33C"
    assert box.jump(MAY_I, "combat").refusal(Attack(("de30",), "1125")) == "FH33C"
    assert box.jump(ALLIED_MAY_II, "movement").refusal(Move(("be9",), "1525")) == "FH33C"


def test_the_pool_and_its_costs():
    view = Sandbox(holland()).view
    pieces = (
        piece for piece in (*view.units.values(), *view.air.values()) if piece.side == "allied"
    )
    costs = {piece.counter: piece.cost for piece in pieces if piece.status == "waiting"}
    assert costs == {
        **{"8-8 Inf XX": 2, "7-8 Inf XX": 2, "4-3-8 Art X": 1, "Battle 3B4 2-1/18": 1},
        **{"7-8 Mot XX": 3, "6-6 Inf XX": 2, "3-2-8 Art III": 1, "2-8 Hv AA III": 0},
        **{"1-2-6 Tank III": 1, "1-8 Art III": 0, "MS.406 4F5 0/8": 2},
        **{"3-5 Inf XX": 1, "2-3-8 M/C X": 0},
    }


def test_the_reaction_quota_is_a_division_and_a_smaller_unit_of_one_nation():
    box = position(REACTION, "movement")
    assert box.refusal(Reinforce("fr21", "0724", "sea")) == "E26.1"
    box.do(Reinforce("fr21", "1027"))
    assert (
        box.refusal(Reinforce("uk-art1", "1027"))
        == box.refusal(Reinforce("fr25", "1027"))
        == "FH33D"
    )
    box.do(Reinforce("fr195", "1027", "rail"))
    assert box.refusal(Reinforce("fr307", "1027")) == "FH33D"
    assert (box["fr21"].spent, box["fr195"].spent, box.state.points["allied"]) == ("4", "2", "-3")


def test_the_may_quotas_and_ways_of_arriving():
    box = position(ALLIED_MAY_II, "movement")
    box.do(Reinforce("fr25", "0724", "sea"))
    assert box.refusal(Reinforce("uk3", "0724", "sea")) == "E26.1"
    assert box.refusal(Reinforce("be17", "1027")) == "E29"
    box.do(Reinforce("be17", "1226"))
    assert (box["fr25"].spent, box["be17"].spent) == ("4", "0")
    assert box.refusal(Reinforce("uk3", "1027")) == "FH33D"
    assert box.refusal(Reinforce("battle", "1025")) == "E4"
    box.do(Reinforce("fr307", "1027"))
    box.end_phase()
    assert box.refusal(Reinforce("battle", "0621")) == "E29"
    box.do(Reinforce("battle", "1025"))
    assert box.refusal(Reinforce("ms406", "1025")) == "FH33D"
    box.end_turns(2)
    assert box.refusal(Reinforce("uk3", "1027")) == "FH33D"


def test_sunk_french_transports_are_not_replaced():
    box = position(ALLIED_MAY_I, "movement", ju87="1320")
    box.send(Reinforce("uk3", "0421", "sea"))
    box.send(Fly(("ju87",), "bomb ships", "0421"))
    assert box.refusal(Reinforce("fr25", "0724", "sea")) == "E26.1"


def test_points_for_holding_out_and_the_end_on_jun_ii():
    box = position(INVASION, "combat")
    box.end_turns(1)
    assert box.state.points["allied"] == "5"
    box.end_turns(9)
    assert (box.state.points["allied"], box.state.verdict.winner) == ("37", "allied")


def test_no_points_once_the_terms_are_met_and_the_line_is_cut():
    box = collapsing().jump(MAY_I, "exploitation")
    box.state.owners |= {"0822": "axis", "0724": "axis"}
    box.end_turns(1)
    assert box.state.points["allied"] == "0"


def test_british_losses_count_double():
    box = position(MAY_I, "movement", panzer="0820", de30="0820", uk_art1="0821")
    box.do(Overrun(("9pz", "de30"), "0821"))
    assert box.state.points["axis"] == "2"


def on_may_i(box):
    """From the reaction phase to the Allied movement phase of May I."""
    box.end_turns(2)
    box.end_phase()
    return box


@pytest.mark.parametrize(("spent", "strength"), [("2", 4), ("5/2", 2)])
def test_half_of_a_halved_allowance(spent, strength):
    box = on_may_i(position(REACTION, "movement", nl1="1022", de56="1023"))
    assert box.view.units["nl1"].mps_left * 2 == 5
    box.set("nl1", spent=spent)
    assert box.jump(ALLIED_MAY_I, "combat").preview("1023", "nl1").attack == strength


def test_belgian_arrivals():
    box = position(REACTION, "movement")
    box.do(Reinforce("be17", "1025"))
    assert box.view.units["be17"].mps_left == 5
    on_may_i(box).do(Reinforce("be-bcp", "1226"))
    assert box.costs("be17") and box.view.units["be-bcp"].mps_left == 4


def test_the_simpler_game():
    box = Sandbox(title("fortress-holland", "simpler-game")).jump(ALLIED_MAY_I, "movement")
    assert "gb1" not in box.state.units
    assert box.refusal(Reinforce("fr21", "0724", "sea")) == "E29"
    for order in (ShipSupplies(1, "0724"), Sail(("rotterdam",), "0621")):
        assert box.refusal(order) == "option simpler-game"
    box.remove("ss-v")
    box.put("nl-a", "1219")
    box.jump(MAY_II, "combat").do(Attack(("9pz",), "1219"), {"combat 1219": 6})
    box.begin(JUN_I).begin(ALLIED_JUN_I)
    assert not box.state.replacements
    assert box.refusal(Replace("nl-a", "0621")) == "option simpler-game"
