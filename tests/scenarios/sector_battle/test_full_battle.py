"""The rules of the full battle, on bare ground. Red attacks Blue, and columns count leftward."""

from collections import Counter
from itertools import islice

import pytest
from msgspec.structs import replace

from campaign.battle import OUTCOMES
from campaign.inputs import Inbox
from campaign.kernel.dice import Dice
from campaign.kernel.refusal import Refusal
from campaign.units import Strength
from scenarios.europa.commands import Attack, Deploy, EndTurn, Move, Special
from scenarios.europa.model.hexmap import RoadsAndRails
from scenarios.europa.model.terms import Objective
from scenarios.europa.referee import play_turn
from scenarios.europa.titles.full_battle import options
from scenarios.europa.titles.full_battle.figures import LEVELS
from scenarios.sector_battle import fight, full_settlement
from scenarios.sector_battle.full.tables import tables
from tests.positions import FOOT, TANKS
from tests.scenarios.sector_battle.field import Table, battle
from tests.scenarios.sector_battle.trials import dug_in, tired, with_air
from tools.quick_model.samples import samples

GUNS = 'type = "foot", infantry = 1, guns = 40'
R1, R2, R3, GUN = "1/RedW1", "2/RedW1", "3/RedW1", "2/RedW2"
B1, B2 = "1/Blue1", "2/Blue1"


@pytest.fixture(scope="module")
def sample():
    return battle((FOOT, GUNS), (FOOT,))


def table(sample, places, *, woods=(), secrets=None):
    """Red is to play its first turn, with only the counters that are placed."""
    _, game = sample.full_battle()
    terrain = {"woods": tuple(woods)}
    regions = {name: at for name, at in game.map.regions.items() if name not in LEVELS}
    bare = replace(
        game.map, terrain=terrain, hexsides={"river": ()}, lines=RoadsAndRails(), regions=regions
    )
    charts = replace(game.charts, terrain=tables().charts.terrain)
    victory = replace(game.terms.victory, objectives=(Objective("2001"),))
    game = replace(
        game,
        map=bare,
        charts=charts,
        terms=replace(game.terms, victory=victory, climate="clear", forts=()),
        units=tuple(replace(u, hex=places[u.id]) for u in game.units if u.id in places),
        companies={name: game.companies[name] for name in places},
        secrets=game.secrets | (secrets or {}),
    )
    return Table(game).skip(2)


def sps(played, name):
    return sum(played.state.units[name].sps)


def test_a_counter_is_seen_in_the_open_but_in_woods_only_from_next_to_it(sample):
    played = table(sample, {R1: "1010", B1: "1007", B2: "1210"}, woods=["1210"])
    assert set(played.view("axis").units) == {R1, B1}
    assert B2 in played.do(Move((R1,), "1110")).view("axis").units


def test_a_seen_counter_shows_its_full_strength_whatever_it_has_lost(sample):
    played = table(sample, {R1: "1010", R2: "1010", R3: "1009", B1: "0910"})
    before = played.view("axis").units[B1]
    played.do(Attack((R1, R2, R3), "0910"), roll=6)
    assert played.view("allied").units[B1].defence < before.defence
    shown = played.view("axis").units[B1]
    assert (shown.counter, any("SP" in mark for mark in shown.marks)) == (before.counter, False)


def test_a_move_halts_beside_an_enemy_that_was_not_seen(sample):
    played = table(sample, {R1: "1012", B1: "1009"}, woods=["1009"])
    played.do(Move((R1,), "1009"))
    assert played.state.units[R1].hex == "1010"
    assert played.view("axis").units[R1].mps_left == 0


def test_a_battalion_moves_as_one_and_spreads_around_a_full_hex(sample):
    played = table(sample, {R1: "1012", R2: "1012", R3: "1112", B1: "2001"})
    played.do(Move(("I/RedW1",), "1010"))
    hexes = Counter(played.state.units[name].hex for name in (R1, R2, R3))
    assert hexes["1010"] == 2
    assert max(played.game.map.grid.distance(at, "1010") for at in hexes) == 1


def test_a_battalion_sets_up_as_one_and_only_in_its_zone(sample):
    played = Table(sample.full_battle()[1])
    zone = played.game.map.hexes_of(["FORW"])
    played.do(Deploy("I/Blue1", zone[5]))
    assert played.view("allied").stacks[zone[5]]
    with pytest.raises(Refusal, match="must set up in FORW"):
        played.do(Deploy("I/Blue1", played.game.map.hexes_of(["REAR"])[0]))


def test_guns_need_a_friend_who_sees_the_target_and_must_not_have_moved(sample):
    places = {GUN: "1018", R1: "1012", B1: "1008"}
    played = table(sample, places).do(Special("shell", (GUN,), "1008"), roll=6)
    assert played.state.units[B1].disrupted
    with pytest.raises(Refusal, match="see no enemy"):
        table(sample, places | {R1: "0120"}).do(Special("shell", (GUN,), "1008"))
    with pytest.raises(Refusal, match="has moved"):
        table(sample, places).do(Move((GUN,), "1017"), Special("shell", (GUN,), "1008"))


def odds(sample, *attackers, **more):
    played = table(sample, {R1: "1010", GUN: "1018", B1: "1009"}, **more)
    return options.forecast(played.view("axis").game, "1009", attackers).worked


def test_guns_trenches_cover_and_fatigue_each_change_an_attack(sample):
    plain = odds(dug_in(0, sample), R1)
    assert odds(sample, R1, GUN).attack > plain.attack > odds(tired(5, sample), R1).attack
    assert odds(dug_in(3, sample), R1).defence == plain.defence * 3 / 2
    assert odds(sample, R1, woods=["1009"]).modifier == plain.modifier - 1


def test_an_air_strike_is_used_once(sample):
    played = table(with_air("attacker", 1, sample), {R1: "1012", B1: "1008"})
    before = sps(played, B1)
    played.do(Special("strike", hex="1008"), roll=6)
    assert (sps(played, B1) < before, played.state.units[B1].disrupted) == (True, True)
    with pytest.raises(Refusal, match="no air strike left"):
        played.do(Special("strike", hex="1008"))


def test_a_minefield_is_secret_until_it_is_found(sample):
    mines = {"allied": ("minefield 1010 allied",)}
    played = table(sample, {R1: "1012", B1: "2001"}, secrets=mines)
    before = sps(played, R1)
    assert "1010" not in played.view("axis").markers
    played.do(Move((R1,), "1010"))
    assert (played.view("axis").markers["1010"], sps(played, R1) < before) == (["minefield"], True)


@pytest.mark.parametrize(("garrison", "combats"), [("2001", 1), ("0101", 0)])
def test_a_form_may_attack_an_objective_in_which_it_has_seen_nobody(sample, garrison, combats):
    played = table(sample, {R1: "2004", R2: "2004", B1: garrison}, woods=["2001"])
    form = [Move((R1, R2), "2001"), Attack((R1, R2), "2001")]
    outcome = play_turn(played.game, played.state, "axis", form, Dice(b"", otherwise=3))
    assert outcome.state.combats == combats


def test_a_day_has_eight_turns_a_side_and_a_night_five(sample):
    turns = [
        len(each.full_battle()[1].terms.special_turns) for each in (sample, battle(night=True))
    ]
    assert turns == [16, 10]


def test_an_attacker_who_does_nothing_does_not_win(sample):
    setup, game = sample.full_battle()
    played = Table(game).do(*[EndTurn()] * len(game.turns))
    result = full_settlement(setup, game, played.state).result
    assert (result.outcome, result.losses) == ("draw", {})


@pytest.mark.parametrize("regiment", [FOOT, TANKS, 'type = "foot", infantry = 9000'])
def test_a_division_without_platoons_is_cut_into_companies_that_hold_all_its_sps(regiment):
    fought = battle((regiment, FOOT))
    red = [each for each in fought.full_battle()[1].companies.values() if each.division == "RedW"]
    has = sum(unit.strength.combat for unit in fought.battle.forces_of("axis")[0].units)
    assert (15 <= len(red) <= 48, sum(each.troops(each.opening_sps) for each in red)) == (True, has)


@pytest.mark.parametrize(
    "odd",
    [
        {"attack": ['type = "foot", infantry = 1'], "defence": ['type = "foot", infantry = 1']},
        {"attack": [GUNS], "defence": ['type = "armour", armour = 2']},
        {"defence": [GUNS], "postures": ["REAR"], "terrain": "marsh", "night": True},
        {"edges": ("west", "north", "east", "south"), "supplied": False},
        {"more": "[rules.battle]\nobjectives = 0"},
        {"more": "[rules.battle]\nhexes = 10\nno_mans_land = 0\nobjectives = 9\nammunition = 0"},
    ],
)
def test_an_odd_battle_is_fought_to_a_result_that_the_campaign_takes(odd):
    fought = battle(**odd)
    entered = Inbox(fought.setting, fought.state).enter_result("B2", fought.fought("full"))
    assert entered.outcome in OUTCOMES


def test_the_very_sps_that_counters_lose_are_the_losses_by_platoon():
    for fought in islice(samples("losses"), 2):
        setup, game = fought.full_battle()
        state = fight(game, fought.seed).state
        result = full_settlement(setup, game, state).result
        gone = sum(
            sum(each.opening_sps) - sum(state.units[n].sps) for n, each in game.companies.items()
        )
        total = sum(result.losses.values(), Strength())
        assert 0 < gone == total.combat + total.transport
        assert sum(sum(each.values()) for each in result.named_losses.values()) >= total.combat
        Inbox(fought.setting, fought.state).enter_result(fought.battle.sector, result)
