"""Every rule of Weserübung. A die that a test does not give shows 4."""

from collections import Counter
from fractions import Fraction

import pytest

from scenarios.europa import commands as c
from scenarios.europa.actions import actions
from scenarios.europa.model.state import Mission
from scenarios.europa.queries import supply_picture, zoc_picture
from scenarios.europa.referee import view_for
from scenarios.europa.rules.air_strength import bombing_strength
from scenarios.europa.rules.airbases import range_to
from scenarios.europa.rules.casualties import reduce
from scenarios.europa.rules.movement import rail_capacity
from scenarios.europa.rules.retreats import refuges
from scenarios.europa.rules.sea import supply_ports
from scenarios.europa.rules.sizes import size
from scenarios.europa.rules.supply_lines import is_slow_going, line_lengths
from scenarios.europa.rules.terrain import crossing
from scenarios.europa.rules.voyages import damage_number
from scenarios.europa.titles.weseruebung.governments import government, settle
from tests.scenarios.europa.sandbox import Sandbox, title

SURPRISE, REACTION, APR_I, APR_II, MAY_I, JUN_I, JUL_I, LAST = 3, 4, 5, 7, 9, 13, 17, 28
AT = {place.name: place.hex for place in title("weseruebung").map.places}
OSLO, NARVIK, BERGEN, COPENHAGEN = (AT[name] for name in ("Oslo", "Narvik", "Bergen", "København"))
DANES = ("dk-guard", "dk1", "dk2", "dk3", "dk4", "dk5", "dk6", "dk7")
DANISH_CITIES = [AT[name] for name in ("København", "Aalborg", "Århus", "Odense")]
NORWEGIAN_KEYS = [AT[name] for name in ("Oslo", "Bergen", "Trondheim", "Stavanger", "Narvik")]
NORWEGIANS = ("no15", "no16", "no-guard", "alta", "varanger")


def game(day, phase="movement", *options):
    return Sandbox(title("weseruebung", *options)).jump(day, phase)


def opening(day, *options, rolls=None):
    return game(day, "initial", *options).begin(day, rolls)


def in_britain(box, *names):
    for name in names:
        box.set(name, hex="", status="off map", box="Britain")


def send(nation, how, to):
    return c.Special(f"send {nation} government by {how}", hex=to)


def test_the_counters():
    scenario = title("weseruebung", "allied-reserves")
    count = Counter(piece.counter.text for piece in (*scenario.units, *scenario.air))
    german = Counter(unit.counter.text for unit in scenario.units if unit.nation == "german")
    assert [german[text] for text in ("2-6 Inf III", "1-6 Inf III", "3-8 Mtn III")] == [15, 6, 6]
    assert [german[text] for text in ("6 Inf XX HQ", "8 Mtn XX HQ", "6-6 Inf XX")] == [7, 3, 6]
    assert [count[text] for text in ("2-8* Inf X", "Ju52 1T2 0/20", "He111H 4B4 2-5/22")] == [
        6,
        7,
        4,
    ]
    assert sum(unit.nation == "french" for unit in scenario.units) == 9


def test_neutrals_are_closed():
    box = game(APR_I + 1)
    assert box.refusal(c.Move(("no15",), "5B:1009")) == "W3B3"


def test_isolation():
    box = game(APR_I, "air")
    box.put("r138", NARVIK)
    box.end_phase()
    assert box["r138"].isolated and not box["inf170"].isolated


def test_arctic_and_reduced_zocs():
    box = game(APR_I)
    box.put("no1", AT["Hamar"])
    zocs = zoc_picture(box.view, "allied")
    assert zocs[NARVIK] is True and AT["Elverum"] not in zocs
    box.set("no15", dry_spell=3)
    assert zoc_picture(box.view, "allied")[NARVIK] is False


def test_rail_capacity_and_captured_depots():
    box = game(APR_I + 1)
    assert [rail_capacity(box.game, "allied", n) for n in ("norwegian", "danish")] == [8, 10]
    box.state.captured_cities.append(OSLO)
    assert rail_capacity(box.game, "allied", "norwegian") == 4


def test_german_trains():
    box = game(APR_I)
    box.remove(*DANES)
    box.own("axis", *box.scenario.map.areas["denmark"], *box.scenario.map.areas["norway"])
    assert AT["Aalborg"] in box.costs("art2", "rail")
    box.put("r159", AT["Hamar"])
    assert box.refusal(c.Move(("r159",), AT["Elverum"], "rail")) == "W7"


def test_arctic_stacking():
    box = game(APR_I + 1)
    box.put("alta", "5B:0910")
    box.put("uk24", "5B:0910")
    assert sum("overstack" in unit.marks for unit in box.view.stacks["5B:0910"]) == 1


def test_the_capitals_become_axis_sources():
    box = game(APR_I + 1)
    box.remove("no-guard")
    box.put("r159", OSLO)
    assert OSLO not in supply_picture(box.view, "axis").sources
    assert OSLO in supply_picture(box.begin(APR_II).view, "axis").sources


def test_cities_joined_by_rail_supply_the_allies():
    box = game(APR_I + 1)
    sources = supply_picture(box.view, "allied").sources
    assert {OSLO, BERGEN} <= set(sources) and AT["Stavanger"] not in sources
    box.own("axis", AT["Voss"])
    assert BERGEN not in supply_picture(box.view, "allied").sources


def test_restricted_sources():
    box = game(APR_I)
    box.remove(*NORWEGIANS)
    for name in ("no8", "no7", "uk24"):
        box.put(name, AT["Narvik"])
    box.begin(APR_I + 1)
    assert sorted(box[name].fed for name in ("no8", "no7")) == [False, True]
    assert not box["uk24"].fed


def test_a_centre_feeds_its_unit():
    box = opening(REACTION)
    assert box["no14"].hex == AT["Mosjøen"]
    box.set("no14", hex=AT["Bodø"])
    assert box.begin(APR_I)["no14"].fed
    assert not box.begin(APR_I + 1)["no14"].fed


def test_supply_through_lulea():
    order = c.Special("supply through sweden", amount=2)
    assert game(APR_I).refusal(order) == "W12C2"
    box = game(APR_II)
    box.remove("no15", "no16")
    box.put("r138", NARVIK)
    box.own("axis", "5B:0910")
    box.put("r139", BERGEN)
    box.do(order)
    assert not box.told("interdiction") and box.refusal(order) == "W12C2"
    box.begin(MAY_I)
    assert box["r138"].fed and not box["r139"].fed


def test_the_first_two_turns_out_of_supply():
    box = game(APR_I)
    for spell, foot, motor in ((1, 6, 5), (3, 3, 5)):
        box.set("inf170", dry_spell=spell)
        box.set("mot11", dry_spell=spell)
        assert [box.view.units[name].mps_left for name in ("inf170", "mot11")] == [foot, motor]


@pytest.mark.parametrize(("spell", "roll", "lives"), [(5, 6, True), (6, 1, True), (6, 2, False)])
def test_starvation(spell, roll, lives):
    box = game(APR_I)
    box.state.weather["A"] = "snow"
    box.put("r138", AT["Lakselv"], dry_spell=spell)
    box.begin(APR_I + 1, {"starvation r138": roll})
    assert bool(box["r138"].hex) == lives


def test_the_fourth_turn_on_air_supply():
    box = game(APR_I + 1)
    box.put("r138", AT["Bodø"], dry_spell=6)
    box.state.supplies[AT["Bodø"]] = "1"
    box.begin(APR_II, {"starvation r138": 6})
    unit = box["r138"]
    assert (unit.hex, (unit.dry_spell + 1) // 2, unit.turns_out_of_supply) == (AT["Bodø"], 4, 0)


def test_causeways_and_rail_ferries():
    box = game(APR_I)
    box.put("r159", "13A:1717")
    assert box.costs("r159")["13A:1616"] == 1 + 2
    box.own("axis", "13A:1616")
    assert box.costs("r159", "rail")["13A:1616"] == Fraction(11, 10)
    box.put("r193", AT["Fredericia"])
    assert box.costs("r193")["13A:0819"] == 1


@pytest.mark.parametrize(
    ("regiments", "counter"),
    [(("no10", "no11", "no1"), "5-8 Mtn XX"), (("no10", "no2", "no1"), "4-6 Inf XX")],
)
def test_norwegian_divisions(regiments, counter):
    box = game(APR_I + 1)
    for name in ("no-hq5", *regiments):
        box.put(name, AT["Hamar"])
    assert box.refusal(c.Special("form division from", ("no-hq5", *regiments[:2]))) == "W15C3"
    box.do(c.Assemble("no-div5"))
    assert box["no-div5"].counter.text == counter
    box.do(c.BreakDown("no-div5"))
    assert {unit.id for unit in box.game.stack(AT["Hamar"])} == {"no-hq5", *regiments}


def test_danish_divisions():
    box = game(APR_I + 1)
    for name in ("sjaelland-hq", "dk4", "dk2"):
        box.put(name, COPENHAGEN)
    assert box.refusal(c.Assemble("sjaelland")) == "W15"
    box.put("dk5", COPENHAGEN)
    box.do(c.Assemble("sjaelland"))
    assert box["sjaelland"].hex == COPENHAGEN


def test_airbases_off_the_map():
    box = game(APR_I + 1, "air")
    box.set("wellington", status="off map", box="London")
    assert range_to(box.game, box["wellington"], "10A:4733") == 18
    box.set("wellington", box="Hatston")
    box.put("r159", BERGEN)
    box.do(c.Fly(("wellington",), "bomb port", BERGEN))
    assert box.state.missions[0].hex == BERGEN


def test_the_carriers():
    box = game(APR_I + 1, "air")
    assert [(s.capacity, s.strength) for s in box.state.ships.values()] == [(2, 6), (1, 5), (1, 4)]
    box.put("furious", "10A:3019")
    box.remove("sword2")
    assert box.refusal(c.Fly(("no-glad",), "transfer", "furious")) == "W26D"


def test_bombing_a_depot():
    box = game(APR_I, "air")
    box.do(c.Fly(("ju88-1", "ju88-2"), "bomb rail depot", AT["Odense"]))
    box.end_phase()
    assert rail_capacity(box.begin(APR_I + 1).game, "allied", "danish") == 9
    assert rail_capacity(box.begin(APR_II).game, "allied", "danish") == 10


@pytest.mark.parametrize(("search", "hits"), [(3, 0), (4, 1)])
def test_attacking_a_carrier(search, hits):
    box, sea = game(APR_I, "air"), "13A:0825"
    box.put("furious", sea)
    box.set("sword2", hex=sea, status="on map")
    box.do(c.Fly(("ju88-1", "ju88-2"), "bomb ships", sea))
    box.end_phase({f"contact {sea}": search})
    assert len(box.told("antiaircraft")) == 2
    assert (box["furious"].hits, box["furious"].deck_hits) == (hits, hits)
    assert box["sword2"].operative == (not hits)


@pytest.mark.parametrize(("roll", "shots"), [(3, 1), (4, 2)])
def test_the_capitals_guns(roll, shots):
    box = game(SURPRISE, "air")
    assert box.scenario.terms.antiaircraft == {OSLO: 2, COPENHAGEN: 1}
    box.do(c.Fly(("ju88-1",), "bomb rail depot", COPENHAGEN))
    box.end_phase({f"alert {COPENHAGEN}": roll})
    assert len(box.told("antiaircraft")) == shots


def test_floatplanes():
    box = game(APR_I, "air")
    box.own("axis", AT["Horten"], AT["Hamar"])
    assert box.refusal(c.Fly(("he115-1",), "transfer", AT["Hamar"])) == "W24F"
    assert box.refusal(c.Drop(("he115-1",), AT["Aalborg"], ("para1",))) == "W24F"
    box.do(c.Fly(("he115-1", "he115-2"), "transfer", AT["Horten"]))
    assert box.refusal(c.Fly(("ju52f",), "transfer", AT["Horten"])) == "W24F"


def test_british_ships_need_an_expedition():
    box = game(APR_I + 1)
    assert box.refusal(c.ShipSupplies(2, NARVIK)) == "W26B1"
    in_britain(box, "uk24")
    box.do(c.Sail(("uk24",), AT["Harstad"]))
    box.do(c.ShipSupplies(2, NARVIK))
    assert box.state.supplies == {NARVIK: "2"}


def test_the_dated_limits_on_shipping():
    box = game(JUN_I + 1)
    in_britain(box, "uk146", "uk15")
    box.put("uk24", NARVIK)
    box.put("uk148", NARVIK)
    box.own("axis", OSLO, BERGEN, *DANISH_CITIES[:3])
    assert box.refusal(c.Sail(("uk146", "uk15"), NARVIK)) == "W26B1"
    assert box.refusal(c.ShipSupplies(2, NARVIK)) == "W26B1"
    box.do(c.Sail(("uk148",), "Britain"))
    box.begin(JUL_I + 1).jump(JUL_I + 1, "movement")
    assert box.refusal(c.ShipSupplies(4, NARVIK)) == "W26B1"
    box.do(c.ShipSupplies(3, NARVIK))


def test_who_may_land():
    box = game(SURPRISE, "initial")
    assert box.refusal(c.PlanLanding(("inf170",), BERGEN)) == "W26B2"
    assert game(APR_I + 1, "initial").refusal(c.PlanLanding(("alta",), NARVIK)) == "W26B2"
    box.send(c.PlanLanding(("r159",), BERGEN), c.Land(("r159",), 1))
    assert len(box.told("interdiction")) == 3 and box.state.supplies == {BERGEN: "1"}


def test_planning_comes_before_the_weather():
    box = opening(SURPRISE)
    assert not box.told("weather")
    box.do(c.PlanLanding(("r159",), BERGEN))
    assert not view_for("allied", box.scenario, box.state, box.events).plans
    box.end_phase()
    assert len(box.told("weather")) == 4
    assert not box.begin(APR_I).told("weather")
    box.jump(APR_I, "movement").do(c.Land(("r159",)))
    assert box["r159"].hex == BERGEN


@pytest.mark.parametrize(("roll", "strength"), [(2, Fraction(1, 8)), (4, Fraction(1, 4))])
def test_the_landing_in_poor_weather(roll, strength):
    box = game(SURPRISE, "initial")
    box.do(c.PlanLanding(("r159",), OSLO))
    box.state.weather["C"] = "mud"
    box.jump(SURPRISE, "movement").do(c.Land(("r159",)), {"landing r159": roll})
    assert box.preview(OSLO, "r159").attack == strength


def test_interdiction():
    box = game(APR_I)
    numbers = [damage_number(box.game, "axis", AT["Kiel"], at) for at in (OSLO, BERGEN, NARVIK)]
    assert numbers == [12, 10, 9]
    box.remove("no-guard")
    box.own("axis", OSLO)
    box.do(c.Sail(("inf170",), OSLO), {f"interdiction {OSLO}": [1, 1, 6, 6, 1, 1]})
    assert (box["inf170"].status, box.state.ships_sunk) == ("eliminated", {"german": 1})


def test_carriers_cost_points():
    box = game(APR_I + 1)
    box.do(c.Sail(("ark-royal", "furious"), "5B:0409"))
    box.end_phase()
    assert box.view.points["allied"] == -2


def test_no_change_is_rolled_again():
    box = opening(SURPRISE)
    box.end_phase({"weather": 6, "weather A": 1, "weather B": 1, "weather D": 1})
    assert box.state.weather == {"A": "snow", "B": "snow", "C": "snow", "D": "clear"}
    rolled = [roll.label for event in box.events if "weather" in event.kind for roll in event.rolls]
    assert sorted(rolled) == ["weather", "weather D"]


@pytest.mark.parametrize(
    ("roll", "weather"), [(1, "mud mud clear clear"), (4, "snow snow mud mud")]
)
def test_one_weather_die(roll, weather):
    box = opening(SURPRISE)
    box.end_phase({"weather": roll})
    assert [box.state.weather[zone] for zone in "ABCD"] == weather.split()
    assert (
        sum(len(event.rolls) for event in box.begin(APR_II).events if "weather" in event.kind) == 1
    )


def test_winterization():
    box = game(APR_I, "combat")
    box.state.weather["A"] = "snow"
    box.put("r159", NARVIK)
    box.put("r138", "5B:0809")

    def effect(*names):
        found = box.preview("5B:0910", *names).modifiers
        return [(m.value, m.required) for m in found if "winterization" in m.reason]

    assert effect("r159") == [(-2, ("no15",))]
    assert effect("r159", "r138") == [(2, ("r138",)), (-2, ("no15",))]


def test_freezing():
    box = opening(SURPRISE)
    box.end_phase({"weather": 2})
    assert crossing(box.game, "5B:1008", "5B:0908") == ""
    box.begin(APR_II, {"weather": 1}).begin(MAY_I, {"weather": 5})
    assert crossing(box.game, "5B:1008", "5B:0908") == "lake"


def test_frozen_swamps():
    box = game(APR_I)
    assert is_slow_going(box.game, "6A:1232")
    box.state.weather["A"] = "snow"
    assert not is_slow_going(box.game, "6A:1232")


def test_evacuation_to_sweden():
    box = game(APR_I)
    box.put("r138", NARVIK)
    box.do(c.Special("evacuate", ("r138",), "5B:1009"))
    assert (box["r138"].status, box.view.points["axis"]) == ("withdrawn", -2)
    box.put("r139", NARVIK)
    assert "5B:1009" in refuges(box.game, box["r139"])


def test_the_homelands_are_safe():
    assert game(APR_I, "air").refusal(c.Fly(("he115-1",), "transfer", AT["Lerwick"])) == "W28A"
    box = game(APR_I + 1, "combat")
    box.put("dk2", "13A:0922")
    assert box.refusal(c.Attack(("dk2",), AT["Flensburg"])) == "W28C"


def test_capitulation():
    box = game(APR_I)
    box.remove(*DANES[:-1])
    box.put("dk7", AT["Thisted"], dry_spell=2, isolated=True)
    box.own("axis", *DANISH_CITIES[:3])
    box.put("mot11", "13A:0819")
    box.put("uk24", AT["Rønne"])
    box.do(c.Move(("mot11",), AT["Odense"]))
    assert not box.told("capitulation")
    box.remove("uk24")
    box.end_phase()
    assert box.told("capitulation") == ["Denmark capitulates"]
    assert government(box.game, "danish").standing == "captured"
    assert box["dk7"].status == "eliminated" and box.state.owners[AT["Rønne"]] == "axis"
    assert box["jylland-hq"].status == "withdrawn"


def test_evacuation_to_britain():
    box = game(APR_I + 1)
    box.put("uk24", BERGEN)
    settle(game_at(box), "norwegian", "evacuated", "Britain")
    box.put("no15", NARVIK)
    box.do(c.Sail(("no15",), "Britain"))
    assert box.view.points["allied"] == 1
    box.do(c.Sail(("no15",), BERGEN))
    assert box.view.points["allied"] == 0


def test_a_division_that_comes_back_in_parts_pays_back_its_points():
    box = game(APR_I + 1)
    box.put("uk24", BERGEN)
    settle(game_at(box), "norwegian", "evacuated", "Britain")
    parts = ("no-hq5", "no10", "no11", "no1")
    for name in parts:
        box.put(name, AT["Trondheim"])
    box.do(c.Special("form division from", parts))
    (division,) = (unit.id for unit in box.game.stack(AT["Trondheim"]) if unit.is_division)
    box.do(c.Sail((division,), "Britain"))
    assert box.view.points["allied"] == 3
    box.jump(APR_II + 1, "movement").state.used.clear()
    box.do(c.BreakDown(division))
    box.do(c.Sail(parts, BERGEN))
    assert box.view.points["allied"] == 0


def game_at(box):
    """The rules at work on the sandbox's own state."""
    rules = box.game
    box.state = rules.state
    return rules


@pytest.mark.parametrize(("is_first", "fights"), [(True, 0), (False, 1)])
def test_the_norwegian_air_unit_is_caught_on_the_ground(is_first, fights):
    box = game(SURPRISE, "air")
    if not is_first:
        box.put("r159", BERGEN)
        box.state.notes["invaded"] = ("norwegian",)
        box.begin(REACTION).jump(APR_I, "air")
    box.put("ju88-1", AT["Aalborg"])
    box.do(c.Fly(("ju88-1",), "bomb port", OSLO))
    box.end_phase()
    assert len(box.told("interception")) == fights


def test_danish_resolve():
    box = game(SURPRISE)
    box.do(c.Move(("inf170",), "13A:0922"))
    box.end_phase()
    box.end_phase({"resolve dk1": 3})
    assert [name for name in DANES if box[name].hex] == ["dk1"]
    assert box["inf170"].hex == AT["Haderslev"] and box.view.points["axis"] == 0


def test_the_poles():
    assert not game(APR_I)["poles"].has("mountain")
    assert game(APR_I, "movement", "polish-mountaineers")["poles"].has("mountain")


def test_garrisons():
    box = game(APR_I + 1)
    box.remove("dk-guard", "dk1")
    box.put("r159", COPENHAGEN)
    box.put("mg13", AT["Aalborg"])
    box.begin(APR_II)
    assert [text for text in box.told("points") if "garrison" in text] == [
        f"-1 VP to the Axis for too small a garrison in København ({COPENHAGEN})"
    ]


def test_mobilization():
    box = game(SURPRISE)
    box.put("r159", BERGEN)
    box.begin(REACTION, {"mobilization no1": 3})
    assert [box[name].hex for name in ("no1", "no2", "no9")] == ["", OSLO, ""]
    assert box.refusal(c.Reinforce("no1", AT["Fredrikstad"])) == "W29"


def test_a_reinforcement_is_as_hungry_as_its_hex():
    box = game(SURPRISE)
    for day in (REACTION, APR_I, APR_I + 1):
        box.begin(day, {"mobilization no-hq6": 1 if day == REACTION else 6})
    assert (box["no-hq6"].hex, (box["no-hq6"].dry_spell + 1) // 2) == (AT["Harstad"], 2)


def test_the_sequence():
    turns = title("weseruebung").turns
    assert [turn.side for turn in turns[:6]] == ["allied", "axis"] + ["axis", "allied"] * 2
    assert turns[2].phases == ("initial", "movement", "air", "combat")
    assert turns[3].phases == ("initial", "air")


def test_two_capitulations_end_it():
    box = game(APR_I)
    box.remove(*DANES, *NORWEGIANS)
    box.own("axis", *DANISH_CITIES, *NORWEGIAN_KEYS)
    box.end_phase()
    assert box.state.verdict and len(box.told("capitulation")) == 2


def test_an_earlier_conquest_scores_more():
    """The Axis holds every city throughout, and one brigade puts off the end."""

    def conquest(day):
        box = game(SURPRISE, "combat")
        box.remove(*DANES, *NORWEGIANS)
        box.own("axis", *DANISH_CITIES, *NORWEGIAN_KEYS)
        for nation in ("norwegian", "danish"):
            settle(game_at(box), nation, "evacuated", "Britain")
        while not box.state.verdict:
            if box.state.day < day:
                box.put("uk24", AT["Kirkenes"], dry_spell=0)
            else:
                box.remove("uk24")
            box.end_turns(1, {f"mobilization {name}": 1 for name in box.state.units})
        return box.state.verdict

    verdicts = [conquest(day) for day in (SURPRISE, APR_I, APR_II, MAY_I)]
    nets = [Fraction(verdict.net) for verdict in verdicts]
    assert nets == sorted(set(nets), reverse=True)
    assert nets[0] >= 220 and {verdict.winner for verdict in verdicts} == {"axis"}


def test_a_conquest_before_the_cities_score_loses_nothing():
    def conquest(phase):
        box = game(APR_II, "initial")
        box.remove(*DANES, *NORWEGIANS)
        box.own("axis", *DANISH_CITIES, *NORWEGIAN_KEYS)
        box.put("uk24", AT["Kirkenes"])
        while not box.state.verdict:
            if box.state.phase == phase:
                box.remove("uk24")
            box.end_phase()
        return Fraction(box.state.verdict.net)

    assert conquest("initial") > conquest("movement")


def test_the_last_turn():
    box = game(LAST, "exploitation")
    assert box.view.turn.date == "Sep II 40"
    box.end_phase()
    assert box.state.verdict.net == "-30"


def test_the_armistice():
    box, order = game(APR_II, "initial"), c.Special("call armistice")
    assert box.refusal(order) == "W31A"
    box.remove(*DANES, "no-guard")
    box.own("axis", BERGEN)
    box.do(order)
    assert box.state.verdict and box.view.points["axis"] == 0


def test_points_for_losses():
    box = game(APR_I)
    box.put("mtn3", BERGEN)
    reduce(game_at(box), box["mtn3"], "in combat", "E9.5")
    assert (size(box.game, box["mtn3"]), box.view.points["allied"]) == (1, 2)


def test_points_for_narvik():
    def scored(day, owner):
        box = game(day, "initial")
        box.own(owner, NARVIK)
        box.end_phase()
        return [text.split(" for ")[0] for text in box.told("points") if "Narvik" in text]

    assert scored(APR_II, "allied") == scored(APR_II + 1, "axis") == []
    assert scored(APR_II, "axis") == ["+3 VP to the Axis"]
    assert scored(APR_II + 1, "allied") == ["+3 VP to the Allies"]


@pytest.mark.parametrize(("day", "points"), [(SURPRISE, 2), (APR_I, 2), (APR_II, 1), (JUN_I, 0)])
def test_the_axis_is_on_the_clock(day, points):
    box = game(day, "initial")
    box.own("axis", AT["Aalborg"], BERGEN)
    box.end_phase()
    assert box.view.points["axis"] == points


def test_points_for_governments():
    box = game(APR_I + 1, "initial")
    box.do(send("norwegian", "rail", AT["Hamar"]))
    box.end_phase()
    assert sum("government" in text for text in box.told("points")) == 3


@pytest.mark.parametrize(("day", "points"), [(JUN_I - 1, 0), (JUN_I + 1, -4)])
def test_lingering(day, points):
    box = game(day)
    box.put("uk24", NARVIK)
    box.put("hurricane", NARVIK)
    box.end_phase()
    assert box.view.points["allied"] == points


def test_a_late_withdrawal():
    box = game(MAY_I - 1)
    box.put("para1", AT["Voss"])
    box.begin(MAY_I)
    assert box["para1"].hex and sum("withdraw" in text for text in box.told("points")) == 1
    box.put("para1", AT["Kiel"])
    box.begin(MAY_I + 2)
    assert box["para1"].status == "withdrawn"
    assert not any("withdraw" in text for text in box.told("points"))


def test_forest_supply():
    forest = AT["Elverum"]
    assert not is_slow_going(game(APR_I).game, forest)
    assert is_slow_going(game(APR_I, "movement", "forest-supply").game, forest)


@pytest.mark.parametrize(("options", "water"), [((), "river"), (("spring-thaw",), "major_river")])
def test_spring_thaw(options, water):
    box = game(APR_I + 1, "movement", *options)
    box.state.weather["C"] = "snow"
    box.begin(APR_II)
    assert crossing(box.game, "10A:3603", "10A:3604") == water


def test_the_improved_allied_response():
    usual = opening(REACTION)
    better = opening(REACTION, "allied-reserves", "early-allies", "winterized-allies")
    for box in (usual, better):
        box.end_phase()
    assert ["ca2" in box.state.units for box in (usual, better)] == [False, True]
    assert [box["wellington"].box for box in (usual, better)] == ["", "Hatston"]
    assert [box["uk24"].winterized for box in (usual, better)] == [False, True]


def test_the_earlier_mobilization():
    usual, sooner = game(1, "set-up"), game(1, "set-up", "early-norwegians", "early-danes")
    for box in (usual, sooner):
        box.end_phase({"mobilization no1": 3})
    assert [usual[name].hex for name in ("no1", "no2", "jylland-hq")] == ["", "", ""]
    assert [sooner[name].hex for name in ("no1", "no2", "jylland-hq")] == ["", OSLO, AT["Viborg"]]


def test_denmark_fights():
    box = game(SURPRISE, "movement", "danish-resolve")
    box.do(c.Move(("inf170",), "13A:0922"))
    box.end_phase()
    box.end_phase()
    assert all(box[name].hex for name in DANES)


def test_the_arctic():
    box = game(APR_I)
    box.put("r159", "6A:0730")
    box.put("mot11", AT["Kautokeino"])
    assert box.costs("r159")["6A:0830"] == 4
    assert [line_lengths(box.game, at).overland for at in (NARVIK, OSLO)] == [4, 7]
    assert box.jump(APR_I, "exploitation").refusal(c.Move(("mot11",), "5B:0901")) == "W34"


def test_a_government_moves():
    box = game(APR_I + 1, "initial")
    box.own("axis", AT["Hamar"])
    assert box.refusal(send("norwegian", "road", AT["Hamar"])) == "W35A"
    assert box.refusal(send("norwegian", "road", NARVIK)) == "W35A"
    box.do(send("norwegian", "rail", BERGEN))
    assert government(box.game, "norwegian").place == BERGEN
    assert box.state.used["norwegian rail"] == "1"


def test_a_government_drowns():
    box = game(APR_I + 1, "initial")
    box.do(send("norwegian", "sea", NARVIK), {f"interdiction {NARVIK}": [6, 6]})
    assert government(box.game, "norwegian").standing == "captured"


@pytest.mark.parametrize(("roll", "standing"), [(2, "at home"), (3, "captured")])
def test_a_government_escapes(roll, standing):
    box = game(APR_I, "combat")
    box.put("inf170", "10A:4008")
    box.do(c.Attack(("inf170",), OSLO), {"escape norwegian government": roll})
    assert government(box.game, "norwegian").standing == standing


def test_an_escape_to_sea():
    box = game(APR_I, "combat")
    box.put("inf170", "10A:4008")
    box.instruct("allied", "escape", "ask")
    box.do(c.Attack(("inf170",), OSLO), {"escape norwegian government": 1})
    box.do(c.Answer((box.state.choice.options[-1].id,)))
    assert government(box.game, "norwegian").standing == "at sea"
    box.begin(APR_I + 1).end_phase()
    assert government(box.game, "norwegian").place in box.scenario.map.ports


def test_a_captured_government():
    box = game(APR_I)
    box.remove("no-guard")
    box.put("r159", "10A:4008")
    box.do(c.Move(("r159",), OSLO), {"loyalty no15": 1})
    assert "+5 VP to the Axis for capturing the Norwegian government" in box.told("points")
    assert [name for name in NORWEGIANS if box[name].hex] == ["no15"]
    box.begin(APR_I + 1).end_phase({"loyalty no15": 2})
    assert not box["no15"].hex


def test_an_evacuated_government():
    box = game(APR_I + 1, "initial")
    box.do(send("norwegian", "sea", "Britain"))
    box.end_phase({"loyalty no15": 3})
    assert [name for name in NORWEGIANS if box[name].hex] == ["no15"]
    box.begin(APR_II + 1).do(send("norwegian", "sea", NARVIK))
    box.end_phase()
    assert box["no15"].hex and not box.told("loyalty")


def test_the_historical_start():
    box = opening(SURPRISE, "historical-start")
    box.remove("no-guard")
    box.do(c.PlanLanding(("r159",), OSLO))
    box.end_phase()
    assert box.state.weather == {"A": "snow", "B": "snow", "C": "mud", "D": "clear"}
    box.do(c.Land(("r159",)))
    assert government(box.game, "norwegian").standing == "at home"


def test_the_brigades_unsupported_side():
    box = game(APR_I + 1)
    box.put("uk24", BERGEN, dry_spell=1)
    box.do(c.BreakDown("uk24"))
    assert [unit.counter.text for unit in box.game.stack(BERGEN)] == ["3-6 Inf X"]
    assert box.refusal(c.Assemble("uk24")) == "W2"
    box.set("uk24-u", dry_spell=0)
    box.do(c.Assemble("uk24"))
    assert [unit.counter.text for unit in box.game.stack(BERGEN)] == ["3-8* Inf X"]
    everyone = title("weseruebung", "allied-reserves").units
    assert sum(unit.counter.text == "2-6 Inf X" for unit in everyone) == 6


def test_a_zoc_does_not_cut_the_link():
    box = game(APR_I + 1)
    track = box.scenario.board.road_hexes
    box.put("mtn3", next(at for at in box.game.board.around(AT["Voss"]) if at not in track))
    assert AT["Voss"] in zoc_picture(box.view, "axis")
    assert BERGEN in supply_picture(box.view, "allied").sources


def test_extended_range():
    box = game(APR_I + 1, "air")
    box.put("r159", AT["Stavanger"])
    box.put("r138", NARVIK)
    for name, base in (("wellington", "London"), ("whitley", "Hatston")):
        box.set(name, status="off map", box=base)
    flight = (box["wellington"], box["whitley"])
    assert [bombing_strength(box.game, air, "bomb port", AT["Stavanger"]) for air in flight] == [
        3,
        5,
    ]
    assert box.refusal(c.Fly(("wellington",), "bomb port", NARVIK)) == "E20"
    raid = c.Fly(("wellington",), "bomb port", AT["Stavanger"])
    offers = (action for group in actions(box.view, "wellington") for action in group.actions)
    assert "extended range" in next(each.note for each in offers if each.command == raid)
    box.do(raid)
    box.end_phase({f"bomb port {AT['Stavanger']}": 5})
    assert box.state.hits == {f"port {AT['Stavanger']}": 1}


def bombed_carrier(carrier, sea, aloft, aboard=()):
    """One hit on a carrier, whose unit `aloft` is harassing the nearest land."""
    box = game(APR_I, "air")
    box.put(carrier, sea)
    box.put("ju88-1", AT["Aalborg"])
    for name in (aloft, *aboard):
        box.set(name, hex=sea, status="on map", flown=name == aloft)
    shore = min(sorted(box.game.board.land), key=lambda at: box.game.distance(at, sea))
    box.state.missions.append(Mission("allied", "harassment", shore, (aloft,), arrived=True))
    box.do(c.Fly(("ju88-1",), "bomb ships", sea))
    return box


def test_aircraft_in_the_air_are_not_hit_on_deck():
    box = bombed_carrier("ark-royal", "10A:3720", "skua", ["sword1"])
    box.end_phase({"bomb ships 10A:3720": 6})
    assert [(box[n].aboard, box[n].operative) for n in ("skua", "sword1")] == [
        ("ark-royal", True),
        ("ark-royal", False),
    ]


@pytest.mark.parametrize("hits", [0, 3], ids=["closed", "sunk"])
@pytest.mark.parametrize("has_haven", [True, False])
def test_nothing_lands_on_a_wrecked_deck(hits, has_haven):
    box = bombed_carrier("furious", "10A:3720", "sword2")
    box.set("furious", hits=hits)
    if not has_haven:
        box.own("axis", *box.scenario.map.place_at)
    box.end_phase({"bomb ships 10A:3720": 6})
    air = box["sword2"]
    assert (air.base, air.status) == (
        (AT["Stavanger"], "on map") if has_haven else ("", "eliminated")
    )


def test_supplies_in_june_and_july():
    """With no Allied unit in Norway, and no Allied source left there."""
    box = game(JUN_I + 1)
    box.own("axis", OSLO, BERGEN, *DANISH_CITIES[:3])
    assert box.refusal(c.ShipSupplies(2, NARVIK)) == "W26B1"
    box.do(c.ShipSupplies(1, NARVIK))
    assert supply_ports(box.game) == ["France"]
    box.begin(JUL_I + 1).jump(JUL_I + 1, "movement")
    assert box.refusal(c.ShipSupplies(4, NARVIK)) == "W26B1"
    box.do(c.ShipSupplies(3, NARVIK))


def test_an_evacuated_air_unit():
    box = game(APR_I + 1, "air")
    settle(game_at(box), "norwegian", "evacuated", "Britain")
    box.put("no-glad", BERGEN)
    box.put("no15", AT["Lerwick"])
    box.do(c.Fly(("no-glad",), "transfer", "Hatston"))
    box.end_phase()
    assert box.view.points["allied"] == 1
    box.begin(APR_II).end_phase()
    assert [box[name].status for name in ("no-glad", "no15", "no16")] == [
        "off map",
        "on map",
        "eliminated",
    ]
    box.jump(APR_II + 1, "air").do(c.Fly(("no-glad",), "transfer", BERGEN))
    box.end_phase()
    assert box.told("points") == ["-1 VP to the Allies for sending Norwegian Gladiators back"]


def test_allied_aircraft_and_the_fall_of_denmark():
    box = game(APR_I + 1)
    box.remove(*DANES)
    box.put("blenheim", AT["Thisted"])
    box.own("axis", *DANISH_CITIES)
    box.end_phase()
    assert box.told("capitulation") == ["Denmark capitulates"]
    assert box.state.owners[AT["Thisted"]] == "allied"
    box.do(c.Fly(("blenheim",), "bomb airbase", AT["Aalborg"]))


@pytest.mark.parametrize(
    ("order", "scores"), [(c.Move(("mtn3",), OSLO), False), (c.Overrun(("mtn3",), OSLO), True)]
)
def test_only_four_kinds_of_loss_score(order, scores):
    box = game(APR_I)
    if not scores:
        box.remove("no-guard")
    box.put("mtn3", "10A:4008")
    box.do(order)
    assert box["no-glad"].status == "eliminated"
    assert any("Gladiators" in text for text in box.told("points")) == scores


def test_when_a_government_may_leave():
    order = send("danish", "sea", "Britain")
    assert game(APR_II, "initial").refusal(order) == "W35A"
    for day in (REACTION, JUN_I + 1):
        box = game(day, "initial")
        box.do(order)
        assert government(box.game, "danish").standing == "evacuated"


def test_the_axis_supply_count_starts_on_apr_i():
    box = game(SURPRISE)
    box.put("r159", BERGEN)
    turns = [box.begin(day)["r159"].turns_out_of_supply for day in range(REACTION, APR_II + 1)]
    assert turns == [0, 1, 1, 2]
