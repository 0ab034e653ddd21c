"""Sharing runs among processes. They are always spawned: forking a threaded server is unsafe."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from itertools import islice
from multiprocessing.connection import Connection

from campaign.kernel.refusal import refuse
from campaign.state import Campaign
from scenarios.battle_sizes import SHORT
from scenarios.simulation.tally import Tally

_PATIENCE = 0.25


def available_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def play_batch(campaign: Campaign, seed: str, numbers: range, battle_size: str = SHORT) -> Tally:
    """A run depends on the seed and its own number, and on nothing else."""
    # Imported here, so that a process which only hands out runs need not load the battle rules.
    from scenarios.simulation.game import play_days

    tally = Tally()
    for number in numbers:
        days = play_days(campaign, f"{seed} run {number}", battle_size=battle_size)
        tally.count_run(campaign.setting, days)
    return tally


def in_processes(
    campaign: Campaign, seed: str, batches: Iterable[range], cores: int, battle_size: str = SHORT
) -> Generator[Tally, None, None]:
    """Each batch's tally as it comes in, and an empty one whenever the wait grows long.

    Closing the generator ends the workers at once. So does the death of this process.
    """
    spawn = multiprocessing.get_context("spawn")
    leash, hand = spawn.Pipe(duplex=False)
    pool = ProcessPoolExecutor(cores, spawn, _start_worker, (leash,))
    waiting = iter(batches)
    running: set[Future[Tally]] = set()
    try:
        while True:
            with _interrupts_held():
                for batch in islice(waiting, 2 * cores - len(running)):
                    running.add(pool.submit(play_batch, campaign, seed, batch, battle_size))
            if not running:
                break
            done, running = wait(running, _PATIENCE, FIRST_COMPLETED)
            yield from [future.result() for future in done] or [Tally()]
        pool.shutdown()
    except BrokenProcessPool:
        fix = "The machine may be short of memory: try again on fewer cores"
        raise refuse("One of the simulation's processes was stopped", fix=fix) from None
    finally:
        hand.close()
        pool.shutdown()
        leash.close()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker inherits this, so Ctrl-C cannot catch it while it is still starting."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(leash: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_after, args=(leash,), daemon=True).start()


def _end_after(leash: Connection) -> None:
    """Nothing is ever sent: the wait ends when the other end is closed."""
    try:
        leash.recv()
    finally:
        os._exit(0)
