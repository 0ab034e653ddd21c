"""Whole commands on the demonstration's campaign, each in a new process."""

import statistics
import subprocess
import sys

from tests.benchmarks.figures import Figure, seconds


def measure(folder):
    def konrad(*arguments):
        command = [sys.executable, "-m", "gm_console", "--home", folder / "demo-home", *arguments]
        subprocess.run(command, check=True, capture_output=True)

    konrad("demo", "-o", folder)
    libraries = [sys.executable, "-c", "import sqlalchemy.orm, click"]
    pairs = [
        (seconds(lambda: konrad("status"), 1), seconds(lambda: subprocess.run(libraries), 1))
        for _ in range(9)
    ]
    status, floor = map(statistics.median, zip(*pairs, strict=True))
    yield Figure("konrad status", status, "s", at_most=1)
    yield Figure("  against importing SQLAlchemy and click", status / floor, "times", at_most=1.5)
    day = max(range(1, 5), key=lambda day: len(list(folder.glob(f"gm/day-0{day}-*"))))
    taken = seconds(lambda: konrad("reports", "-o", folder / "out", "--day", str(day)))
    count = len(list(folder.glob("out/*/*.pdf")))
    yield Figure(f"konrad reports: the busiest day's {count} PDFs", taken, "s", at_most=2)
