"""Computer commanders against random legal orders, and on a front ten times as long.

Each seed is played once from each side, and won by the sum of the two games' objective points.
"""

import time

from campaign.kernel.refusal import Refusal
from scenarios.simulation.workers import play_batch
from tests.benchmarks.figures import Figure
from tests.commanding import checked_days, generated_campaign, lead_over_random, longer_front
from tests.play import bundled

SEEDS = 200
GENERATED = 500


def refusals():
    games = [
        (bundled(name), seed) for name in ("konrad-1945", "crusader-1941") for seed in range(20)
    ]
    games += [(generated_campaign(seed), seed) for seed in range(1000, 1000 + GENERATED)]
    orders = refused = 0
    for campaign, seed in games:
        try:
            for state in checked_days(campaign, f"bench {seed}"):
                orders += sum(dsu.orders is not None for dsu in state.dsus.values())
        except Refusal:
            refused += 1
    return orders, refused


def cpu_seconds(campaign, runs):
    start = time.process_time()
    play_batch(campaign, "size", range(runs))
    return (time.process_time() - start) / runs


def measure(_folder):
    for name in ("konrad-1945", "crusader-1941"):
        campaign = bundled(name)
        won = sum(lead_over_random(campaign, f"bench {seed}") > 0 for seed in range(SEEDS))
        yield Figure(
            f"{name}: seeds won against random orders", 100 * won / SEEDS, "%", at_least=90
        )
    orders, refused = refusals()
    yield Figure("Commanders: DSU orders checked", orders, "orders")
    yield Figure("Commanders: games with a refusal", refused, "games", at_most=0)
    one, ten = longer_front(1), longer_front(10)
    ratios = sorted(cpu_seconds(ten, 3) / cpu_seconds(one, 30) for _ in range(3))
    yield Figure("Commanders: a front ten times as long", ratios[1], "times the time", at_most=12)
