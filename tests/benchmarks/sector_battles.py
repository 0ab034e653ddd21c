"""Sector battles: their speed, what shifts their results, and the quick model against them.

The battles come from playings of the bundled campaigns, on seeds that the fit does not use. Odds
are the attacker's worth over the defender's. Each shift is tried on the same battles and dice.
"""

import time
from itertools import count, islice
from random import Random
from statistics import fmean

from campaign.battle import VICTORIES
from scenarios.sector_battle import chances, factors_of, quick_result
from scenarios.simulation.game import play_days
from tests.benchmarks.figures import Figure
from tests.play import bundled
from tests.scenarios.sector_battle.trials import SHIFTS, at_each_level, share_lost, wins
from tools.quick_model.samples import Sample

BATTLES = 300
CLOSE = ("2:3", "1:1", "3:2")


def measure(folder):
    levels = at_each_level("benchmark", BATTLES)
    taken, won_before = [], 0
    for level, battles in levels.items():
        results = []
        for sample in battles:
            start = time.process_time()
            results.append(sample.fought())
            taken.append(time.process_time() - start)
        won = wins(results)
        yield Figure(f"at {level}, the attacker wins in hexes", won, "%", at_least=won_before)
        won_before = won
        yield from _quick_against(level, battles, results)
    battles = list(islice(_commanders_battles(), 2 * BATTLES))
    results = [sample.fought() for sample in battles]
    yield Figure("under computer commanders, the attacker wins in hexes", wins(results), "%")
    yield from _quick_against("commanders", battles, results)
    yield Figure("a battle made, fought and settled: mean CPU", 1000 * fmean(taken), "ms")
    yield Figure("the slowest of them", max(taken), "s", at_most=1)
    yield _quick_speed([sample for battles in levels.values() for sample in battles])
    close = [sample for level in CLOSE for sample in levels[level][: BATTLES // len(CLOSE)]]
    for name, (worse, better) in SHIFTS.items():
        without, given = (wins(change(s).fought() for s in close) for change in (worse, better))
        yield Figure(
            f"attackers win more often with {name}, by", given - without, "points", None, 1
        )


def _commanders_battles():
    """Those that `simulate` draws, which are not quite like those that the fit saw."""
    campaign = bundled()
    for seed in count():
        for state in play_days(campaign, f"benchmark {seed}"):
            for battle in state.battles.values():
                yield Sample(campaign.setting, state, battle, f"{seed} {state.day} {battle.sector}")


def _quick_against(level, battles, results):
    odds = [chances(factors_of(sample.battle, sample.setting)) for sample in battles]
    quick = 100 * fmean(sum(each[: len(VICTORIES)]) for each in odds)
    yield Figure("  the quick model's chance is off by", abs(quick - wins(results)), "points", 10)
    chance = Random(level)
    drawn = [quick_result(sample.battle, sample.setting, chance) for sample in battles]
    for role in ("attacker", "defender"):
        hexes, model = (share_lost(battles, each, role) for each in (results, drawn))
        yield Figure(f"  the {role} loses, in hexes", hexes, "%")
        yield Figure("  the quick model's losses are off by", abs(model - hexes), "points", 5)


def _quick_speed(battles):
    chance, start = Random(1), time.process_time()
    for sample in battles * 10:
        quick_result(sample.battle, sample.setting, chance)
    each = (time.process_time() - start) / (10 * len(battles))
    return Figure("a battle by the quick model", 1e6 * each, "µs", at_most=100)
