"""Whole games of the two northern titles at the easy level, on seeds 1 to 50."""

import time
from collections import Counter

from tests.benchmarks.figures import Figure
from tests.scenarios.europa.invariants import checked_game
from tests.scenarios.europa.sandbox import title

SEEDS = range(1, 51)


def measure(folder):
    historical = title("weseruebung", "historical-start")
    games = yield from _play("Weserübung, historical start", historical)
    april = {turn.day for turn in historical.turns if turn.date.startswith("Apr")}
    conquests = sum(
        any(e.day in april and e.text == "Denmark capitulates" for e in events)
        and any(e.kind == "capture" and e.text.startswith("Oslo") for e in events)
        for events in games
    )
    yield Figure("  Denmark falls in April, and Oslo is taken", conquests, "games", at_least=35)
    yield from _play("Weserübung", title("weseruebung"))
    games = yield from _play("Arctic Thunderbolt", title("arctic-thunderbolt"))
    landings = sum(any(event.kind == "landing" for event in events) for events in games)
    yield Figure("  with a landing", landings, "games", at_least=50)


def _play(name, scenario):
    """The time includes checking every position, and a replay."""
    games, levels, slowest = [], Counter(), 0
    for seed in SEEDS:
        began = time.process_time()
        state, events = checked_game(scenario, seed)
        slowest = max(slowest, time.process_time() - began)
        levels[state.verdict.level] += 1
        games.append(events)
    yield Figure(f"{name}: the slowest of {len(games)} games", slowest, "s", at_most=60)
    for level in scenario.terms.victory.levels:
        yield Figure(f"  {level.name}", levels[level.name], "games")
    return games
