"""The computer's hard level against idle players, the easy level and itself.

Nothing is tuned on these seeds.
"""

import time
from collections import Counter
from typing import NamedTuple

from scenarios.europa.computer.levels import EASY, HARD
from scenarios.europa.computer.player import player_at
from scenarios.europa.computer.self_play import play_steps
from scenarios.europa.model.basics import exact
from scenarios.europa.referee import HexState
from scenarios.europa.titles.weseruebung.amendment import OSLO
from tests.benchmarks.figures import Figure
from tests.scenarios.europa.idle_players import IDLERS, play_against
from tests.scenarios.europa.sandbox import title

SEEDS = range(1001, 1101)
TITLES = ("fortress-holland", "weseruebung", "arctic-thunderbolt", "training")


class Played(NamedTuple):
    """`slowest` is the CPU time of the longest turn, with the referee's share."""

    state: HexState
    slowest: float
    oslo_fell: str

    @property
    def axis_lead(self):
        return exact(self.state.points["axis"]) - exact(self.state.points["allied"])

    @property
    def axis_result(self):
        return {"axis": 1, None: 0, "allied": -1}[self.state.verdict.winner]


def measure(folder):
    for name in TITLES:
        yield from measure_title(name)


def measure_title(name):
    scenario = title(name)
    as_axis, as_allies, alone = (
        [_play(scenario, seed, *levels) for seed in SEEDS]
        for levels in ((HARD, EASY), (EASY, HARD), (HARD, HARD))
    )
    better = sum(a.axis_lead > b.axis_lead for a, b in zip(as_axis, as_allies, strict=True))
    yield Figure(f"{name}: pairs in which hard outscores easy", better, "pairs", at_least=75)
    ahead = sum(a.axis_result > b.axis_result for a, b in zip(as_axis, as_allies, strict=True))
    yield Figure("  pairs in which it has the better results", ahead, "pairs")
    for label, games in (
        ("hard v easy", as_axis),
        ("easy v hard", as_allies),
        ("hard v hard", alone),
    ):
        wins = Counter(game.state.verdict.winner for game in games)
        for side in ("axis", "allied"):
            yield Figure(f"  {label}: {side} wins", wins[side], "games")
    if name == "fortress-holland":
        quick = sum(_surrendered_in_may(scenario, game.state) for game in alone)
        yield Figure("  hard v hard: Holland surrenders by May II", quick, "games", at_least=34)
    if name == "weseruebung":
        quick = sum(game.oslo_fell == "Apr I 40" for game in alone)
        yield Figure("  hard v hard: Oslo falls by the end of Apr I", quick, "games", at_least=67)
    slowest = max(game.slowest for game in (*as_axis, *as_allies, *alone))
    yield Figure("  the slowest turn", slowest, "s", at_most=5)
    for idler in (each for each in IDLERS if each.title == name):
        ends = (play_against(idler, scenario, seed, player_at(HARD)) for seed in SEEDS)
        wins = sum(state.verdict.winner == idler.side for state in ends)
        yield Figure(f"  {idler.side} {idler.name}: wins", wins, "games", at_most=5)


def _play(scenario, seed, axis, allied):
    spent, day, oslo_fell, before = Counter(), 1, "", time.process_time()
    for _, _, outcome in play_steps(scenario, seed, player_at(axis), player_at(allied)):
        spent[day] += (now := time.process_time()) - before
        if not oslo_fell and outcome.state.owners.get(OSLO) == "axis":
            oslo_fell = scenario.turns[day - 1].date
        day, before = outcome.state.day, now
    return Played(outcome.state, max(spent.values()), oslo_fell)


def _surrendered_in_may(scenario, state):
    """Only a surrender ends the game so soon."""
    return scenario.turns[state.day - 1].date.startswith("May")
