"""Each house rule, off and on. A die that a test does not give shows 4."""

import json
from fractions import Fraction

import pytest
from msgspec.structs import replace

from scenarios.europa import commands as c
from scenarios.europa.actions import actions
from scenarios.europa.offers.proposals import is_legal
from scenarios.europa.queries import attackers_of
from scenarios.europa.referee import view_for
from scenarios.europa.rules.casualties import eliminate
from scenarios.europa.rules.commandos import can_surprise
from scenarios.europa.rules.hooks import bulletin, last_chances
from scenarios.europa.rules.sizes import size
from tests.scenarios.europa.harbour import harbour, ship
from tests.scenarios.europa.sandbox import Sandbox, allied, axis, sandbox, title, town

OPENING, AXIS, ALLIED = 3, 4, 5
CITY = {"terrain": {"major_city": ["0404"]}, "place": [town("0404", "major")]}
ROUGH = {"terrain": {"rough": ["0404", "0405"]}}


def off_and_on(option, *pieces, **setting):
    return [sandbox(*pieces, options=options, **setting) for options in ([], [option])]


def training(option, day, phase):
    return [Sandbox(title("training", *each)).jump(day, phase) for each in ((), (option,))]


def modifiers(boxes, *attackers):
    return [box.preview("0404", *attackers).modifier for box in boxes]


def cited(box, option):
    return [event.text for event in box.events if event.rule == f"house rule {option}"]


def after_a_drop(option, *others, rolls=None, at="0403", ground=(), **setting):
    ground = dict(ground) | {"place": [town("0101"), *dict(ground).get("place", ())]}
    pieces = axis("para", "1-5 Para II", "0101"), axis("ju", "Ju52 1T2 0/20", "0101")
    boxes = off_and_on(option, *pieces, *others, phase="air", ground=ground, **setting)
    for box in boxes:
        box.own("allied", at)
        box.do(c.Drop(("ju",), at, ("para",)))
        box.end_phase(rolls)
    return boxes


def test_terrain_capability():
    pieces = axis("a", "7-8 Mtn XX", "0403"), allied("d", "2-8* Inf X", "0404")
    boxes = off_and_on("terrain-capability", *pieces, ground=ROUGH)
    assert modifiers(boxes, "a") == [-1, 1]
    assert boxes[1].preview("0404", "a").modifiers[-1].required == ("a",)


@pytest.mark.parametrize(
    ("nation", "counter", "gain"), [("german", "Mtn", 0), ("finnish", "Inf", 2)]
)
def test_terrain_capability_in_snow(nation, counter, gain):
    pieces = (
        axis("a", f"7-8 {counter} XX", "0403", nation=nation),
        allied("d", "2-8* Inf X", "0404"),
    )
    boxes = off_and_on("terrain-capability", *pieces, ground=ROUGH, weather="snow")
    off, on = modifiers(boxes, "a")
    assert on - off == gain


def test_commando_stealth():
    boxes = off_and_on("commandos", axis("a", "1-8 Cdo II", "0403"), ground=ROUGH)
    assert [box.costs("a")["0404"] for box in boxes] == [2, 1]


def test_commandos_are_neutral_after_a_surprise():
    pieces = axis("a", "1-8 Cdo II", "0403"), axis("pz", "2-10 Pz III", "0403")
    boxes = off_and_on("commandos", *pieces, allied("d", "1-8* Inf X", "0404"), phase="combat")
    for box in boxes:
        box.do(c.Attack(("a", "pz"), "0404", "a"), {"surprise attack a": 6})
    assert ["full AECA" in str(box.told("working")) for box in boxes] == [False, True]


def test_commandos_do_not_water_down_engineers():
    pieces = [axis("eng", "1-8 Eng II", "0403"), axis("cdo", "1-8 Cdo II", "0403")]
    pieces += [axis("div", "7-6 Inf XX", "0403"), axis("r", "2-6 Inf III", "0403")]
    pieces += [axis("bn", "1-6 Inf II", "0403"), allied("d", "2-8* Inf X", "0404")]
    boxes = off_and_on("commandos", *pieces, ground=CITY)
    assert modifiers(boxes, "eng", "cdo", "div", "r", "bn") == [-1, 0]


def test_the_glider_engineers():
    off, on = training("commandos", AXIS, "initial")
    off.do(c.Build("gliders", "fort"))
    assert on.refusal(c.Build("gliders", "fort")) == "E14.3"
    assert [can_surprise(box.game, box["gliders"]) for box in (off, on)] == [False, True]


@pytest.mark.parametrize(("roll", "expected"), [(6, [2, 3]), (2, [2, 2])])
def test_airborne_surprise(roll, expected):
    others = axis("pz", "2-10 Pz III", "0405"), allied("d", "1-8* Inf X", "0404")
    boxes = after_a_drop("airborne-surprise", *others, rolls={"drop para": roll})
    assert modifiers(boxes, "para", "pz") == expected
    assert [can_surprise(box.game, box["para"]) for box in boxes] == [False, roll == 6]


def test_spoiling_attacks():
    pieces = axis("a", "7-6 Inf XX", "0403"), allied("d", "2-8* Cdo X", "0404")
    boxes = off_and_on("spoiling-attacks", *pieces, phase="combat")
    for box in boxes:
        box.do(c.Attack(("a",), "0404"), {"spoiling attack d": 5})
    assert ["-1 for a spoiling attack" in str(box.told("working")) for box in boxes] == [
        False,
        True,
    ]


def test_airborne_reaction():
    boxes = after_a_drop("airborne-reaction", allied("d", "2-10 Mot III", "0406"))
    assert [box["d"].hex for box in boxes] == ["0406", "0405"]


@pytest.mark.parametrize(("roll", "landed"), [(2, [True, False]), (3, [True, True])])
def test_airborne_capture(roll, landed):
    pieces = [axis("para", "1-5 Para II", "0101"), axis("inf", "2-6 Inf III", "0101")]
    pieces += [axis(name, "Ju52 1T2 0/20", "0101") for name in ("ju1", "ju2")]
    ground = {"place": [town("0101"), town("0404")]}
    boxes = off_and_on("airborne-capture", *pieces, phase="air", ground=ground)
    for box in boxes:
        box.own("allied", "0404")
        box.do(c.Drop(("ju1",), "0404", ("para",)))
        box.do(c.Airlift(("ju2",), "0404", ("inf",)))
        box.end_phase({"coup against the airbase para": roll})
    assert [box["inf"].hex == "0404" for box in boxes] == landed
    assert [box.state.owners["0404"] for box in boxes] == ["axis", "axis"]


def test_airborne_bridge_capture():
    ground = {"hexsides": {"river": ["0403/0404"]}, "lines": {"road": [["0403", "0404"]]}}
    off, on = after_a_drop("airborne-capture", allied("d", "1-8* Inf X", "0404"), ground=ground)
    order = c.SeizeBridge("para", "0404")
    assert off.refusal(order) == "E14.4"
    on.do(order, {"bridge seizure para": 3})
    assert on.state.seized_bridges == ["0403/0404"] and on.refusal(order) == "E14.4"


def port_under_a_drop():
    pieces = [axis("para", "1-5 Para II", "0101"), axis("inf", "2-6 Inf III", "0101")]
    pieces += [axis("ju", "Ju52 1T2 0/20", "0101"), axis("he", "He115 1T2 F 0/40", "0101")]
    ground = {"place": [town("0101", port=5), town("0404", port=5)]}
    setting = {"ground": ground, "shipping": {"axis": {"points": 3}}}
    box = sandbox(*pieces, phase="air", options=["airborne-capture"], **setting)
    box.own("allied", "0404")
    return box


@pytest.mark.parametrize(("roll", "arrives"), [(2, False), (3, True)])
@pytest.mark.parametrize(
    "follower", [c.Sail(("inf",), "0404"), c.Airlift(("he",), "0404", ("inf",))], ids=str
)
def test_ships_and_floatplanes_follow_into_a_seized_port(follower, roll, arrives):
    box = port_under_a_drop()
    drop = c.Drop(("ju",), "0404", ("para",)), c.Special("capture port", ("para",))
    box.send(*drop, follower, rolls={"coup against the port para": roll})
    assert (box["inf"].hex == "0404", box.state.owners["0404"]) == (arrives, "axis")


def test_no_ship_follows_the_seizure_of_the_airbase():
    box = port_under_a_drop()
    box.do(c.Drop(("ju",), "0404", ("para",)))
    box.end_phase({"coup against the airbase para": 6})
    assert not offered(box, None, c.ShipSupplies)
    assert box.refusal(c.ShipSupplies(1, "0404")) == "house rule airborne-capture"


def offered(box, piece, kind):
    found = (action.command for group in actions(box.view, piece) for action in group.actions)
    return [order for order in found if isinstance(order, kind)]


def test_a_transport_unloads_in_a_seized_port():
    in_the_air = allied("para", "1-5 Para II", "0409"), allied("c47", "C47 1T3 0/20", "0409")
    afloat = ship("convoy", "transport", "0403"), allied("inf", "2-8 Inf X", status="off map")
    box = harbour(*in_the_air, *afloat, turn="allied", phase="air")
    box.scenario = replace(
        box.scenario, terms=replace(box.scenario.terms, options=("airborne-capture",))
    )
    box.set("inf", aboard="convoy")
    box.do(c.Drop(("c47",), "0403", ("para",)))
    box.do(c.Special("capture port", ("para",)))
    box.end_phase()
    assert c.Sail(("inf",), "0403") in offered(box, "inf", c.Sail)
    box.do(c.Unload(("convoy",)))
    assert box["inf"].hex == "0403"


def drop_on(defender, *others, rolls=None, **ground):
    pieces = axis("para", "5-5* Para III", "0101"), axis("ju", "Ju52 1T2 0/20", "0101")
    ground["place"] = [town("0101"), town("0404", "point")]
    pieces += (allied("d", defender, "0404"), *others)
    off, on = off_and_on("airborne-capture", *pieces, phase="air", ground=ground)
    order = c.Drop(("ju",), "0404", ("para",))
    assert off.refusal(order) == "E6.1"
    assert [order in offered(box, "para", c.Drop) for box in (off, on)] == [False, True]
    on.do(order)
    on.end_phase(rolls)
    return on


def test_a_drop_on_enemy_units_must_fight_for_the_hex():
    box = drop_on("1-8* Inf X", axis("r", "2-6* Inf III", "0403"), allied("e", "1-8 Inf X", "0405"))
    assert "-1, and lands well" in box.told("drop")[0] and not box.told("commando")
    assert box.state.owners["0404"] == "allied" and not box["d"].isolated
    assert attackers_of(box.view, "0404") == ["r", "para"]
    assert {order.hex for order in offered(box, "para", c.Attack)} == {"0404"}
    assert [unit.id for unit in box.view.stacks["0404"]] == ["para", "d"]
    assert box.refusal(c.Attack(("para",), "0405")) == "E24"
    assert box.preview("0404", "para", "r").odds == "7:1"
    box.do(c.Attack(("para", "r"), "0404", advance=()), {"combat 0404": 6})
    assert box.game.stack("0404") == [box["para"]] and box.state.owners["0404"] == "axis"


@pytest.mark.parametrize(("defender", "lives"), [("1-8* Inf X", True), ("6-6 Inf XX", False)])
def test_those_that_leave_the_enemy_standing_retreat(defender, lives):
    box = drop_on(defender)
    assert "will have to retreat" in last_chances(box.game, "combat")[0]
    box.end_phase()
    assert box["para"].hex in (box.game.board.around("0404") if lives else [""])
    assert not box["para"].amid_enemy and not box.state.battle


@pytest.mark.parametrize(("roll", "overruns"), [(4, True), (3, False)])
def test_an_airborne_overrun_comes_before_the_capture(roll, overruns):
    box = drop_on("1-8 Inf X", rolls={"drop para": roll})
    kinds = [event.kind for event in box.events if event.kind in ("overrun", "commando")]
    assert kinds == ["overrun", "commando"] * overruns
    assert (box.state.owners["0404"] == "axis") == overruns


def test_a_bridge_is_harder_to_seize_amid_the_enemy():
    ground = {"hexsides": {"river": ["0403/0404"]}, "lines": {"road": [["0403", "0404"]]}}
    box = drop_on("1-8* Inf X", **ground)
    box.do(c.SeizeBridge("para", "0403"))
    assert "+1 gives S" in box.told("commando")[0]
    assert box.state.seized_bridges == ["0403/0404"]


def crowded(**setting):
    pieces = [axis(f"a{n}", f"{8 - n}-6 Inf XX", "0403") for n in range(4)]
    enemy = allied("d", "9-8 Inf XX", "0404")
    return off_and_on("overstack-attacks", *pieces, enemy, phase="combat", **setting)


def test_attacks_from_overstack():
    off, on = (box.begin(3).jump(3, "combat") for box in crowded())
    everyone = ("a0", "a1", "a2", "a3")
    assert off.refusal(c.Attack(everyone, "0404")) == "E8"
    assert on.preview("0404", *everyone).attack == 21 + Fraction(5, 2)
    assert on.refusal(c.Attack(everyone, "0404", advance=("a3",))) == "house rule overstack-attacks"


@pytest.mark.parametrize(
    ("weather", "roll", "lost"), [("clear", 5, 0), ("clear", 4, 1), ("mud", 6, 1)]
)
def test_loss_of_control(weather, roll, lost):
    box = crowded()[1].begin(3).jump(3, "combat")
    box.state.weather["D"] = weather
    box.do(c.Attack(("a0", "a3"), "0404"), {"control 0404": roll})
    assert sum("loss of control" in line for line in box.told("working")) == lost


def test_denmark_is_closed():
    off, on = training("denmark", ALLIED, "movement")
    assert [box["jutland"].hex for box in (off, on)] == ["0101", ""]
    for box in (off, on):
        box.put("inf1", "0302")
    off.do(c.Move(("inf1",), "0202"))
    assert on.refusal(c.Move(("inf1",), "0202")) == "house rule denmark"


def test_units_that_form_in_denmark():
    off, on = training("denmark", AXIS + 2, "initial")
    assert (
        off.refusal(c.Reinforce("levy", "0101")) == on.refusal(c.Reinforce("levy", "0303")) == "E29"
    )
    assert is_legal(on.view.game, c.Reinforce("levy", "0101"))
    on.do(c.Special("delay", ("levy",)))
    on.end_phase()
    on.begin(AXIS + 4).do(c.Reinforce("levy", "0303"))
    assert on["levy"].hex == "0303"


def test_a_garrison_need_only_end_its_turn_in_a_post():
    off, on = training("garrisons", AXIS, "movement")
    near = {at for at, cost in on.costs("nordwik").items() if cost == 1}
    assert near and set(on.costs("nordwik")) < set(off.costs("nordwik"))
    for at in set(off.costs("nordwik")) - set(on.costs("nordwik")):
        assert on.refusal(c.Move(("nordwik",), at)) == "house rule garrisons"
    on.own("allied", detour := min(near))
    on.do(c.Move(("nordwik",), detour))
    assert set(on.costs("nordwik")) and on.state.owners[detour] == "axis"
    on.end_turns()
    assert on["nordwik"].hex == "0206"


def test_a_garrison_keeps_the_mps_to_get_back():
    box = training("garrisons", AXIS, "movement")[1]
    near = min(at for at, cost in box.costs("nordwik").items() if cost == 1)
    box.set("nordwik", spent="3")
    assert box.refusal(c.Move(("nordwik",), near)) == "house rule garrisons"


def test_release_and_return():
    box = training("garrisons", AXIS, "movement")[1]
    box.put("inf1", "0404")
    assert "garrison" in box.begin(ALLIED).view.units["nordwik"].marks
    assert "garrison" not in box.begin(ALLIED + 1).view.units["nordwik"].marks
    box.remove("inf1")
    assert box.refusal(c.Special("garrison", ("pioneers",))) == "house rule garrisons"
    box.do(c.Special("garrison", ("nordwik",)))
    assert "garrison" in box.view.units["nordwik"].marks


def test_limited_intelligence():
    def known(box, side):
        view = view_for(side, box.scenario, box.state, box.events)
        return json.dumps(view.as_json()) + str([event.text for event in view.events])

    off, on = training("limited-intelligence", ALLIED, "initial")
    for box in (off, on):
        box.end_phase()
    for name in ("9th Marine Brigade", "11th Tank Brigade"):
        assert name in known(off, "axis") and name in known(on, "allied")
        assert name not in known(on, "axis") and name not in known(on, "public")


def test_werewolf():
    off, on = training("werewolf", AXIS, "movement")
    order = c.Special("sabotage port", hex="0511")
    assert off.refusal(order) == ""
    on.do(order, {"partisans 0511": 5})
    assert on.state.hits == {"port 0511": 1}
    assert on.jump(AXIS + 2, "movement").refusal(order) == "house rule werewolf"
    on.jump(AXIS + 4, "movement").do(order)


def test_the_strategic_air_war():
    off, on = training("strategic-air", AXIS, "initial")
    order = c.Special("commit", ("day1", "day2"))
    assert off.refusal(order) == ""
    assert on.refusal(c.Special("commit", ("junkers",))) == "house rule strategic-air"
    on.do(order)
    assert on.refusal(c.Special("recall", ("day1",), "0503")) == "house rule strategic-air"
    assert "+1, which" in cited(on.begin(ALLIED), "strategic-air")[0]
    on.begin(ALLIED + 1).do(c.Special("scramble", hex="0503"))
    assert [on[name].hex for name in ("day1", "night1")] == ["0503", "0503"]


def test_re_sizes():
    boxes = training("re-sizes", AXIS, "movement")
    found = [
        [size(box.game, box[n]) for n in ("inf1", "pzg", "costiera", "guard")] for box in boxes
    ]
    assert found == [[3, 3, 3, 1], [2, 2, 2, Fraction(3, 2)]]


def test_italian_losses():
    game = training("re-sizes", AXIS, "movement")[1].game
    eliminate(game, game.state.units["costiera"], "in combat", "E9.5")
    assert "Losses toward surrender: 3 RE" in str(bulletin(game))


def test_heavy_tanks():
    pieces = axis("pz", "4-3-8 Pz II", "0403"), axis("r", "2-6 Inf III", "0403")
    boxes = off_and_on("heavy-tanks", *pieces, allied("d", "2-8* Inf X", "0404"))
    assert modifiers(boxes, "pz", "r") == [1, 2]
    assert "house rule heavy-tanks" in str(boxes[1].preview("0404", "pz", "r").steps)


def test_jagdpanzers():
    pieces = axis("guns", "2-8 Assault Gun II", "0404"), axis("r", "2-6 Inf III", "0404")
    boxes = off_and_on("jagdpanzers", *pieces, allied("a", "9-10 Tank XX", "0403"))
    assert modifiers([box.jump(4, "combat") for box in boxes], "a") == [3 - 1, 3 - 2]


def test_port_demolition():
    off, on = training("port-demolition", AXIS, "movement")
    assert off.refusal(c.Demolish("pioneers", "port")) == "E14.3"
    on.do(c.Demolish("pioneers", "port"))
    assert on.state.hits == {"port 0206": 1}


@pytest.mark.parametrize(
    ("counter", "hits", "mps"),
    [
        ("1-8 Assault Eng II", 1, "4"),
        ("1-8 Eng II", 1, "4"),
        ("2-8 Assault Eng III", 1, "2"),
        ("2-10 Mot Assault Eng II", 1, "2"),
        ("4-10 Mot Assault Eng III", 2, "2"),
    ],
)
def test_ports_are_demolished_by_re_size(counter, hits, mps):
    ground = {"place": [town("0404", port=5)]}
    box = sandbox(axis("a", counter, "0404"), options=["port-demolition"], ground=ground)
    box.do(c.Demolish("a", "port"))
    assert (box.state.hits["port 0404"], box["a"].spent) == (hits, mps)


def test_the_mining_penalty():
    boxes = training("mining-penalty", AXIS, "exploitation")
    for box in boxes:
        box.end_phase()
    in_germany, in_italy_and_danger = Fraction(1, 4) * 2 * 2 / 2, Fraction(1, 4) * 2 * 2 / 2 / 2
    assert [box.view.points["axis"] for box in boxes] == [0, -in_germany - in_italy_and_danger]
