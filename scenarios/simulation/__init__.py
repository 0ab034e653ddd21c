"""A campaign played many times by computer commanders, with the quick model for its battles."""

from collections.abc import Callable
from contextlib import closing

from campaign.state import Campaign
from scenarios.battle_sizes import SHORT
from scenarios.simulation.limits import MOST_CORES, check_request, work_of
from scenarios.simulation.summary import Summary, summarise
from scenarios.simulation.tally import Tally
from scenarios.simulation.workers import available_cores, in_processes, play_batch

__all__ = ["Summary", "available_cores", "simulate"]

DEFAULT_RUNS, DEFAULT_SEED = 200, "1"
# About a quarter of a second's work, which is also about what it costs to start a process.
_BATCH_WORK = 10_000


def simulate(
    campaign: Campaign,
    runs: int,
    seed: str = DEFAULT_SEED,
    *,
    cores: int = 1,
    apart: bool = False,
    battle_size: str = SHORT,
    progress: Callable[[int], None] = lambda done: None,
) -> Summary:
    """The answer is the same on any number of cores.

    `progress` is told how many runs are done, and may stop the rest by raising. `apart` keeps the
    work out of this process even on one core, as a server needs.
    """
    check_request(campaign, runs, seed)
    # No rule and no figure of the summary depends on which platoon bore a loss.
    campaign = campaign.without_platoons()
    size = max(1, _BATCH_WORK // work_of(campaign))
    batches = [range(first, min(runs, first + size)) for first in range(0, runs, size)]
    cores = min(cores, len(batches), MOST_CORES)
    if cores > 1 or apart:
        tallies = in_processes(campaign, seed, batches, cores, battle_size)
    else:
        tallies = (play_batch(campaign, seed, batch, battle_size) for batch in batches)
    total = Tally()
    with closing(tallies):
        for tally in tallies:
            total.add(tally)
            progress(total.runs)
    return summarise(campaign, seed, total)
