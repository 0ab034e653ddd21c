"""Whole battles: any forces are settled legally, and the quick model follows the hex game.

The benchmark makes the same claims on many more battles.
"""

import tomllib
from itertools import islice
from math import exp
from random import Random
from statistics import fmean

import msgspec
import pytest
from msgspec.structs import replace

from campaign.battle import OUTCOMES
from campaign.results import check_result
from scenarios.europa.actions import actions
from scenarios.europa.commands import Deploy, Move
from scenarios.europa.computer import plan
from scenarios.europa.queries import reach
from scenarios.sector_battle import Factors, chances, factors_of, quick_result
from scenarios.sector_battle.quick import Model, fitted_model
from tests.scenarios.sector_battle.field import COMING_FROM, Table, battle, scenario
from tests.scenarios.sector_battle.trials import SHIFTS, at_each_level, share_lost, wins, with_air
from tools.quick_model.fitting import model_text
from tools.quick_model.regression import ordered_logit
from tools.quick_model.samples import samples

TERRAINS = ("open", "city", "marsh", "mountains", "wooded hills", "ridge", "the moon")


def odd_battle(chance):
    def regiment():
        kind = chance.choice(["foot", "motorized", "armour"])
        scale = chance.choice([1, 10, 100, 100, 100, 100000])
        arms = chance.sample(["infantry", "armour", "guns"], chance.randint(1, 3))
        points = ", ".join(f"{arm} = {chance.randint(1, scale)}" for arm in [*arms, "transport"])
        state = f"morale = {chance.choice([1, 6, 100])}, dug_in = {chance.randint(0, 4)}"
        return f'type = "{kind}", {points}, {state}'

    attack, defence = ([regiment() for _ in range(chance.choice([1, 2, 7]))] for _ in range(2))
    sample = battle(
        attack,
        defence,
        edges=chance.sample(list(COMING_FROM), chance.randint(1, 4)),
        postures=chance.choices(chance.choice([["FORW", "REAR"], ["REAR"]]), k=len(defence)),
        terrain=chance.choice(TERRAINS),
        more='[[attachment]]\nid = "Tigers"\nside = "soviet"\ndsu = "Blue"\narmour = 30',
    )
    return with_air(chance.choice(["attacker", "defender"]), chance.choice([0, 2, 40]), sample)


@pytest.mark.parametrize("seed", range(40))
def test_any_battle_is_set_up_and_settled_legally(seed):
    chance = Random(seed)
    sample = odd_battle(chance)
    game = scenario(sample)
    assert 2 <= len(game.units) <= 10
    table = Table(game)
    for side in ("allied", "axis"):
        table.do(*(Deploy(unit.id, unit.hex) for unit in game.units if unit.side == side)).skip(1)
    assert max(map(len, table.view().stacks.values())) <= 2
    for result in (sample.fought(), quick_result(sample.battle, sample.setting, chance)):
        assert check_result(sample.battle, result).losses == result.losses


def test_the_computer_does_better_than_careless_play_on_either_side():
    """The careless side takes whatever the board offers, and asks for every choice."""

    def careless(view, chance):
        ours = [unit.id for unit in view.units.values() if unit.hex and unit.side == view.audience]
        unit = chance.choice([None, *ours])
        offers = [action.command for group in actions(view, unit) for action in group.actions]
        if unit and view.turn.side == view.audience:
            offers += [Move((unit,), at) for at in reach(view, [unit])]
        return [chance.choice(offers)] if offers else []

    def net(seed, careless_side):
        chance = Random(seed)
        table = Table(scenario(with_air("attacker", 2, battle(terrain=TERRAINS[seed]))))
        while side := table.view().awaited:
            for command in (careless if side == careless_side else plan)(table.view(side), chance):
                table.do(command, roll=chance.randint(1, 6))
        return int(table.state.verdict.net)

    assert all(net(seed, "allied") > net(seed, "axis") for seed in range(6))


def test_a_side_with_nothing_left_to_fight_with_loses():
    sample = battle()
    red, blue = sample.battle.forces
    empty = sample._replace(battle=replace(sample.battle, forces=(red, replace(blue, fighters=()))))
    assert empty.fought().outcome == "major victory"
    assert quick_result(empty.battle, empty.setting, Random(1)).outcome.endswith("victory")


@pytest.fixture(scope="module")
def levels():
    return at_each_level("tests", 80)


def test_odds_tell_and_the_quick_model_agrees(levels):
    won = {}
    for level in ("1:2 or less", "1:1", "3:1"):
        battles = levels[level]
        results = [sample.fought() for sample in battles]
        drawn = [quick_result(s.battle, s.setting, Random(s.seed)) for s in battles]
        quick = 100 * fmean(sum(chances(factors_of(s.battle, s.setting))[:2]) for s in battles)
        won[level] = wins(results)
        assert abs(quick - won[level]) < 20
        for role in ("attacker", "defender"):
            in_hexes = share_lost(battles, results, role)
            assert 4 < in_hexes < 40
            assert abs(share_lost(battles, drawn, role) - in_hexes) < 7
    assert won["1:2 or less"] < 10 < won["1:1"] < 60 < 80 < won["3:1"]


@pytest.mark.parametrize("shift", SHIFTS)
def test_each_factor_shifts_both_kinds_of_battle_the_right_way(levels, shift):
    def places(change):
        changed = [change(sample) for sample in levels["1:1"]]
        odds = [chances(factors_of(s.battle, s.setting)) for s in changed]
        return (
            sum(OUTCOMES.index(sample.fought().outcome) for sample in changed),
            sum(place * chance for each in odds for place, chance in enumerate(each)),
        )

    (hexes, quick), (better_hexes, better_quick) = map(places, SHIFTS[shift])
    assert better_hexes < hexes
    assert better_quick < quick


def test_quick_results_come_as_often_as_their_chances_say():
    sample, chance = next(islice(samples("tests"), 3, None)), Random(1)
    drawn = [quick_result(sample.battle, sample.setting, chance).outcome for _ in range(4000)]
    expected = chances(factors_of(sample.battle, sample.setting))
    assert [drawn.count(each) / 4000 for each in OUTCOMES] == pytest.approx(expected, abs=0.025)


def test_chances_add_up_and_rise_with_the_odds():
    rising = [chances(Factors(attack, 100)) for attack in (0, 10, 50, 100, 200, 1000, 1e12)]
    assert all(sum(each) == pytest.approx(1) and min(each) >= 0 for each in rising)
    victories = [sum(each[:2]) for each in rising]
    assert victories == sorted(set(victories))


def test_the_fit_finds_the_weights_that_made_its_data():
    chance = Random(1)
    rows = [(chance.gauss(0, 1), chance.random()) for _ in range(3000)]

    def place(row):
        draw = chance.random()
        return sum(draw > 1 / (1 + exp(cut - 2 * row[0] + row[1])) for cut in (1, -1.5))

    weights, cuts = ordered_logit(rows, list(map(place, rows)), 3)
    assert [*weights, *cuts] == pytest.approx([2, -1, 1, -1.5], abs=0.25)


def test_the_tool_writes_the_file_that_the_model_reads():
    assert msgspec.convert(tomllib.loads(model_text(fitted_model(), 1)), Model) == fitted_model()
