"""Every rule of Arctic Thunderbolt. A die that a test does not give shows 4."""

import pytest

from campaign.kernel.refusal import Refusal
from scenarios.europa import commands as c
from scenarios.europa.actions import actions
from scenarios.europa.model.state import LandingPlan
from scenarios.europa.queries import supply_picture, zoc_picture
from scenarios.europa.rules.airbases import bases_for
from scenarios.europa.rules.mines import is_dangerous
from scenarios.europa.rules.retreats import retreat_paths
from scenarios.europa.rules.ships import naval_bases
from scenarios.europa.rules.sizes import size
from scenarios.europa.rules.stacking import overstack
from scenarios.europa.rules.supply_lines import line_lengths
from scenarios.europa.rules.terrain import crossing
from scenarios.europa.titles.arctic_thunderbolt.naval_supply import terminals
from scenarios.europa.titles.arctic_thunderbolt.victory import awards
from tests.scenarios.europa.sandbox import Sandbox, title

PLANNING, AXIS_SET_UP, LOADING = 1, 2, 3
# The Allied turns. The Axis turn is the day before.
SEP_I, SEP_II, OCT_I, OCT_II, NOV_I, LAST = 5, 7, 9, 11, 13, 19
AT = {place.name: place.hex for place in title("arctic-thunderbolt").map.places}
NARVIK, ALTA, HARSTAD, VARDO = (AT[name] for name in ("Narvik", "Alta", "Harstad", "Vardø"))
OFF_VARDO = "6B:0818"


def game(day, phase="movement", *options):
    box = Sandbox(title("arctic-thunderbolt", *options)).jump(day, phase)
    box.state.instructions["axis"] = {"naval patrol": "never"}
    return box


def ashore(day, phase="movement", at=VARDO):
    box = game(day, phase)
    box.put("norge", at)
    return box


def test_the_fort_and_static_breakdowns():
    box = game(AXIS_SET_UP, "set-up")
    box.do(c.BreakDown("static230"))
    assert [unit.counter.text for unit in box.game.stack(ALTA)] == [
        "2-4* Static III",
        "1-4 Static III",
    ]
    parts = [box[name].counter.text for name in box["fort210"].parts]
    assert parts == ["1-2-4* Fort III", "1-2-4 Fort III"]


def test_sweden():
    box = game(SEP_I - 1)
    assert box.refusal(c.Move(("inf199",), "5C:1009")) == "AT3B3"
    assert "5C:1009" not in retreat_paths(box.game, box["inf199"], "5C:0910")


def test_the_arctic_and_its_zocs():
    box = ashore(SEP_I)
    arctic = box.scenario.board.arctic
    assert {"5C:0110", "5C:0309", "5C:1615", NARVIK} <= arctic and AT["Bodø"] not in arctic
    box.put("rm101", AT["Tana"])
    box.put("rm102", AT["Bodø"])
    zocs = zoc_picture(box.view, "allied")
    assert "6B:0725" in zocs and "5C:1216" not in zocs


def test_stacking_by_res():
    box = game(SEP_I)
    for name in ("uk78", "cdo3", "cdo4"):
        box.put(name, VARDO)
    assert not overstack(box.game, VARDO)
    box.put("rm101", VARDO)
    assert overstack(box.game, VARDO)


def test_axis_stockpiles():
    box = game(SEP_I)
    stockpiles = {"5C:1621", AT["Kirkenes"], NARVIK, AT["Petsamo"]}
    assert set(supply_picture(box.view, "axis").sources) == stockpiles
    box.state.captured_cities.append(NARVIK)
    assert NARVIK not in supply_picture(box.view, "axis").sources


def test_allied_full_sources():
    box = game(SEP_I)
    box.remove("inf199")
    box.own("allied", NARVIK)
    assert set(supply_picture(box.view, "allied").sources) == {AT["Murmansk"], NARVIK}
    box.state.hits[f"port {NARVIK}"] = 10
    assert NARVIK not in supply_picture(box.view, "allied").sources


def test_limited_sources():
    box = ashore(SEP_I - 1)
    box.own("allied", NARVIK)
    box.state.hits[f"port {NARVIK}"] = 2
    assert terminals(box.game) == {NARVIK: 50, VARDO: 12}
    box.begin(SEP_I)
    assert (box["norge"].dry_spell, box["norge"].isolated) == (0, False) and box["static230"].fed
    box.put("uk78", VARDO)
    box.state.hits[f"port {VARDO}"] = 1
    box.put("uk52", VARDO)
    box.put("rm101", VARDO)
    hungry = [unit for unit in box.begin(SEP_II).game.stack(VARDO) if unit.dry_spell]
    assert [(size(box.game, unit), unit.isolated) for unit in hungry] == [(1, False)]


def test_a_beachhead():
    box, beach = game(SEP_I), "6B:0621"
    box.state.plans["uk78"] = LandingPlan(beach, PLANNING)
    box.do(c.Sail(("convoy1", "craft1"), "6B:0620"))
    box.do(c.Land(("uk78",)))
    assert terminals(box.game) == {beach: 6} and not box.begin(SEP_II)["uk78"].dry_spell
    box.own("axis", beach)
    assert not terminals(box.game)


def test_nothing_needs_resource_points():
    box = game(SEP_I - 1)
    box.send(c.Sail(("tirpitz",), "5C:0409"), c.Attack(("mtn6",), "6B:1318"))
    assert box["tirpitz"].hex == "5C:0409" and box.state.combats == 1


def test_building_needs_full_supply():
    box = game(SEP_I, "initial")
    box.put("sappers", VARDO, dry_spell=1, fed=True)
    assert box.refusal(c.Build("sappers", "airfield")) == "AT14A"
    box.set("sappers", dry_spell=0, fed=False)
    box.do(c.Build("sappers", "airfield"))


def test_the_long_transfer():
    box = ashore(SEP_I, "air", HARSTAD)
    box.own("allied", VARDO)
    assert box.refusal(c.Fly(("b25",), "bomb port", NARVIK)) == "AT23I"
    assert box.refusal(c.Fly(("boston",), "transfer", VARDO)) == "E20"
    ((transfer,),) = (group.actions for group in actions(box.view, "boston"))
    assert transfer.command == c.Fly(("boston",), "transfer", HARSTAD)
    box.do(transfer.command)
    box.end_phase()
    assert (box["boston"].hex, box["boston"].operative) == (HARSTAD, False)
    assert not box.begin(SEP_II - 1)["boston"].operative
    assert box.begin(SEP_II, {"repair boston": 6})["boston"].operative


def test_the_anti_shipping_force():
    box = ashore(SEP_I, "air", HARSTAD)
    assert box.refusal(c.Fly(("liberator",), "transfer", HARSTAD)) == "AT23J"
    box.jump(SEP_II - 1, "movement").do(c.Sail(("tirpitz",), "5C:0516"), {"bomb ships 5C:0516": 6})
    assert box["liberator"].flown and box["tirpitz"].hits == 1


def test_the_german_fields_off_the_map():
    box = game(SEP_I - 1, "air")
    box.do(c.Fly(("ju88-1",), "transfer", "Salla"))
    box.do(c.Fly(("fw200",), "bomb port", AT["Murmansk"]))
    box.end_phase()
    assert box["ju88-1"].status == "withdrawn" and box["fw200"].box == "Trondheim"
    assert awards(box.game, "allied")["the enemy's air losses"] == 0


def test_ferried_aircraft():
    box = game(SEP_I)
    assert box.refusal(c.Reinforce("spit1", AT["Murmansk"], "sea")) == "AT25C1"
    box.own("allied", AT["Lakselv"])
    box.remove("ju88-1", "ju88-2")
    box.do(c.Reinforce("spit1", AT["Lakselv"], "sea"))
    box.do(c.Reinforce("spit2", AT["Lakselv"], "sea"))
    assert box.refusal(c.Reinforce("p40", AT["Lakselv"], "sea")) == "AT25C1"


def test_shipped_air_replacements():
    box = ashore(SEP_I).begin(SEP_I).jump(SEP_I, "movement")
    box.put("spit1", VARDO, operative=False)
    box.do(c.Special("send air points", hex=VARDO, amount=1))
    assert box.state.used["hold convoy4"] == "1/4"
    overhaul = c.Special("overhaul", ("spit1",))
    assert box.jump(SEP_I, "initial").refusal(overhaul) == "AT25D"
    box.begin(SEP_II).do(overhaul)
    assert box["spit1"].operative


def test_air_replacements_that_fly_in():
    box = ashore(SEP_I, at=HARSTAD).begin(SEP_I)
    for name in ("spit1", "b25"):
        box.set(name, status="eliminated", box="")
    assert box.refusal(c.Special("reissue", ("spit1",), HARSTAD)) == "AT25D"
    box.do(c.Special("reissue", ("b25",), HARSTAD))
    assert box["b25"].hex == HARSTAD


def test_the_mnbdo():
    box = ashore(SEP_II, at=HARSTAD)
    assert ALTA in naval_bases(box.game, "axis")
    box.set("mnbdo", status="off map", box="Britain")
    box.do(c.Sail(("mnbdo",), HARSTAD))
    box.set("convoy4", hits=2)
    found = [HARSTAD in naval_bases(box.begin(day).game, "allied") for day in range(8, NOV_I + 1)]
    assert found == [False] * 5 + [True] and box["convoy4"].hits == 1
    box.jump(NOV_I, "movement").do(c.Move(("mnbdo",), "5C:0811"))
    assert HARSTAD not in naval_bases(box.game, "allied")


def test_transfer_at_sea():
    box = game(SEP_I)
    assert box.refusal(c.Embark("craft1", ("sappers",))) == "AT31D"
    box.do(c.Sail(("convoy1", "craft1"), OFF_VARDO))
    box.do(c.Embark("craft1", ("uk78",)))
    assert box.jump(SEP_I, "exploitation").refusal(c.Sail(("craft1",), "Britain")) == "AT31D"


def test_closed_beaches():
    box = game(PLANNING, "set-up")
    assert box.scenario.map.terrain_at["5C:1011"] == "mountain"
    assert box.refusal(c.PlanLanding(("uk78",), "5C:1011")) == "AT32"


def test_the_danger_zones():
    box = game(SEP_I)
    assert [is_dangerous(box.game, "allied", at) for at in ("5C:1015", "5C:1016")] == [True, False]
    box.do(c.Sail(("force-h",), "5C:0915"), {"danger force-h": [6, 5]})
    assert box["force-h"].hits == 1
    box.own("allied", NARVIK)
    assert not is_dangerous(box.game, "allied", "5C:1015")


def test_freezing():
    box, found = game(SEP_II), []
    for day, roll in ((OCT_I, 4), (OCT_II, 4), (OCT_II, 1)):
        box.begin(day - 1, {"weather A": roll})
        found.append(crossing(box.game, "5C:1008", "5C:0908"))
    assert found == ["lake", "", "lake"]


def test_no_joint_attacks():
    box = game(SEP_I, "combat")
    box.put("rm101", "6B:1320")
    assert box.refusal(c.Attack(("rm101", "su10"), "6B:1319")) == "AT38G"


def test_soviet_fighters():
    box = game(SEP_I, "air")
    box.put("force-h", "6B:1316")
    box.put("rm101", "6B:1221")
    assert box.refusal(c.Fly(("su-f1",), "patrol", "6B:1316")) == "AT38G"
    assert box.refusal(c.Fly(("su-f1",), "ground support", AT["Petsamo"])) == "AT38G"
    box.put("rm102", "6B:1320")
    box.state.instructions["axis"] = {"interception": "never", "defensive support": "never"}
    box.do(c.Fly(("su-f1",), "ground support", "6B:1319"))
    box.end_phase()
    helped = ["Ground support" in str(box.preview("6B:1319", n).steps) for n in ("su10", "rm102")]
    assert helped == [True, False]


def test_soviet_limits():
    box = game(SEP_I)
    box.put("convoy4", AT["Murmansk"])
    assert box.refusal(c.Embark("convoy4", ("su12",))) == "AT38G"
    box.put("su14", "6B:1422")
    assert box.refusal(c.Move(("su14",), "6B:1423")) == "AT38G"


def test_western_units_keep_out():
    box = game(SEP_I)
    box.put("rm101", "6B:1522")
    assert box.refusal(c.Sail(("norge",), AT["Murmansk"])) == "AT38G"
    box.put("rm102", "6B:1422")
    assert box.refusal(c.Move(("rm102",), "6B:1421")) == "AT38G"
    box.end_phase()
    assert box["rm101"].hex in box.scenario.map.areas["finland"]


def test_replacements():
    box = game(SEP_I - 1).begin(SEP_I - 1).begin(SEP_II - 1)
    box.set("r193", hex="", status="eliminated")
    box.own("allied", "5C:1621")
    assert box.refusal(c.Replace("r193", AT["Lakselv"])) == "AT40"
    box.own("axis", "5C:1621")
    box.do(c.Replace("r193", AT["Lakselv"]))
    assert (box["r193"].hex, box.view.replacements["german"]) == (AT["Lakselv"], 0)


def test_no_disbanding():
    with pytest.raises(Refusal, match="disband"):
        game(SEP_I, "initial").do(c.Special("disband", ("su12",)))


def test_the_order_of_set_up():
    box = game(PLANNING, "set-up")
    box.send(c.PlanLanding(("sappers",), VARDO), c.Deploy("su12", "6B:1518"))
    box.send(c.Deploy("r193", VARDO))
    assert (box.state.day, box.side) == (LOADING, "allied")
    assert box.refusal(c.PlanLanding(("uk78",), VARDO)) == "AT41"
    assert box.refusal(c.Deploy("su12", AT["Murmansk"])) == "AT41"
    box.send(c.Embark("convoy4", ("sappers",)))
    assert box["sappers"].aboard == "convoy4" and len(box.told("weather")) == 2


def test_deploying_broken_down():
    box = game(AXIS_SET_UP, "set-up")
    assert box.refusal(c.Deploy("fort210-1", AT["Bodø"])) == "AT41"
    box.do(c.Deploy("inf199", AT["Bodø"]))
    assert box.refusal(c.BreakDown("inf199")) == "AT41"


def test_plans_and_minefields_are_secret():
    box = game(PLANNING, "set-up")
    box.send(c.PlanLanding(("uk78",), VARDO))
    assert not box.view.plans
    box.send(c.LayMines(VARDO))
    assert not box.view.minefields
    box.jump(SEP_I, "movement").do(c.Sail(("convoy1", "craft1"), OFF_VARDO))
    box.do(c.Land(("uk78",)))
    assert box.view.minefields == {VARDO: "axis"} and box["uk78"].hex == VARDO


def test_territory():
    box = game(LAST, "exploitation")
    assert box.view.turn.date == "Dec II 42"
    box.own("allied", NARVIK, ALTA, AT["Petsamo"], VARDO, AT["Bardufoss"])
    box.end_phase()
    assert box.view.points == {"allied": 107, "axis": 20}
    assert box.state.verdict.level == "Allied Marginal"
    assert sum(awards(game(LAST).game, "axis").values()) == 30 + 20 + 15 + 2 + 11 * 2


def test_net_losses():
    box = game(LAST)
    for name in ("r193", "ju87", "us1", "su14", "su-f1", "martlet"):
        box.set(name, status="eliminated", hex="", aboard="")
    for name in ("tirpitz", "craft1", "convoy1"):
        box.set(name, hits=1)
    losses = {side: list(awards(box.game, side).values())[-3:] for side in ("allied", "axis")}
    assert losses == {"allied": [2, 4, 2], "axis": [3, 9, 2]}


def test_arctic_movement():
    box = game(SEP_I)
    box.put("rm101", "6B:0730")
    box.put("norge", "6B:0730")
    assert [box.costs(name)["6B:0830"] for name in ("rm101", "norge")] == [4, 2]
    assert line_lengths(box.game, NARVIK).overland == 4
    assert box.scenario.charts.arctic.exploitation


def test_the_escape():
    box = game(SEP_I - 1)
    rolls = {"contact Trondheim": [4, 3, 6, 1], "bomb ships Trondheim": [5, 4]}
    box.do(c.Sail(("tirpitz",), "Trondheim"), rolls)
    assert len(box.told("contact")) == 4 and not box["liberator"].flown
    assert (box["tirpitz"].status, box["tirpitz"].hits) == ("withdrawn", 1)


def test_the_axis_repairs_with_air_points():
    box = game(SEP_I - 1).begin(SEP_I - 1)
    for name in ("ju87", "jg5-1"):
        box.set(name, operative=False)
    box.do(c.Special("overhaul", ("ju87",)))
    assert box["ju87"].operative and box.refusal(c.Special("overhaul", ("jg5-1",))) == "AT25D"


def test_ships_and_aircraft_keep_to_their_spheres():
    box, murmansk = ashore(SEP_I), AT["Murmansk"]
    assert box.refusal(c.Sail(("force-h",), murmansk)) == "AT38G"
    box.jump(SEP_I, "air").put("spit1", VARDO)
    assert murmansk not in bases_for(box.game, box["spit1"])
    for order in (
        c.Fly(("spit1",), "transfer", murmansk),
        c.Fly(("b25",), "transfer", murmansk),
        c.Fly(("spit1",), "patrol", "6B:1218"),
        c.Fly(("su-b1",), "bomb port", AT["Tana"]),
    ):
        assert box.refusal(order) == "AT38G"
    box.do(c.Fly(("hampden",), "bomb port", AT["Tana"]))
    box.put("b25", VARDO)
    assert box.refusal(c.Fly(("b25", "su-b1"), "bomb port", AT["Kirkenes"])) == "AT38G"


def test_no_western_help_for_a_soviet_attack():
    box, petsamo = ashore(SEP_I, "air"), AT["Petsamo"]
    box.state.instructions["axis"] = {"interception": "never", "defensive support": "never"}
    box.put("b25", VARDO)
    box.put("su14", "6B:1320")
    assert box.refusal(c.Fly(("b25",), "ground support", petsamo)) == "AT38G"
    box.put("rm101", "6B:1221")
    box.put("force-h", "6B:1120", target=petsamo)
    box.do(c.Fly(("b25",), "ground support", petsamo))
    box.end_phase()
    for name, is_helped in (("su14", False), ("rm101", True)):
        steps = str(box.preview(petsamo, name).steps)
        assert ("Ground support" in steps, "Naval gunfire" in steps) == (is_helped, is_helped)


def test_ships_that_come_under_a_soviet_patrol():
    box = game(SEP_I, "air")
    box.do(c.Fly(("su-f1",), "patrol", AT["Kirkenes"]))
    box.end_phase()
    assert any(mission.kind == "patrol" for mission in box.state.missions)
    box.jump(SEP_I, "exploitation").do(c.Sail(("force-h",), AT["Kirkenes"]))
    assert not any(mission.kind == "patrol" for mission in box.state.missions)
