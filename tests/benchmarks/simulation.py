"""`konrad simulate konrad-1945`, as a GM runs it: its speed, its repeatability and the balance."""

import json
import subprocess
import sys
import time

from tests.benchmarks.figures import Figure

RUNS = 1000
# The design was not tuned on this seed.
SEED = "benchmark"


def simulated(runs, cores):
    command = [sys.executable, "-m", "gm_console", "simulate", "konrad-1945", "--json"]
    command += ["-n", str(runs), "--seed", SEED, "--cores", str(cores)]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def measure(_folder):
    start = time.perf_counter()
    found = simulated(RUNS, 2)
    taken = time.perf_counter() - start
    yield Figure(f"Simulate Konrad 1945 {RUNS:,} times on two cores", taken, "s", at_most=60)
    for side in ("axis", "soviet"):
        share = 100 * found["wins"][side] / RUNS
        yield Figure(f"Konrad 1945: {side} wins", share, "%", at_least=30)
    yield Figure("Konrad 1945: battles", found["battles_per_day"], "a day")
    answers = {json.dumps(simulated(60, cores)) for cores in (1, 2, 5)}
    yield Figure("Different answers on 1, 2 and 5 cores", len(answers), "", at_most=1)
