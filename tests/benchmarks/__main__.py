"""`python run.py bench [NAME...]`: prints each figure beside its target."""

import importlib
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).parent
BENCHMARKS = sorted(
    file.stem for file in HERE.glob("[a-z]*.py") if "\ndef measure(" in file.read_text("utf-8")
)


def misses(name):
    print(f"\n[{name}]", flush=True)
    missed = 0
    with tempfile.TemporaryDirectory() as folder:
        for figure in importlib.import_module(f"tests.benchmarks.{name}").measure(Path(folder)):
            print(figure, flush=True)
            missed += not figure.met
    return missed


if __name__ == "__main__":
    names = sys.argv[1:] or BENCHMARKS
    if len(names) == 1:
        sys.exit(bool(misses(*names)))
    # Each has its own process, so that none inherits another's caches and garbage.
    codes = [subprocess.call([sys.executable, "-m", __package__, name]) for name in names]
    sys.exit(any(codes))
