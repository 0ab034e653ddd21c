"""`python run.py bench [NAME...]`: prints each figure beside its target."""

import importlib
import sys
import tempfile
from pathlib import Path

BENCHMARKS = ("rules", "commands", "forms", "web", "hexes")

missed = 0
for name in sys.argv[1:] or BENCHMARKS:
    with tempfile.TemporaryDirectory() as folder:
        for figure in importlib.import_module(f"tests.benchmarks.{name}").measure(Path(folder)):
            print(figure, flush=True)
            missed += not figure.met
sys.exit(bool(missed))
