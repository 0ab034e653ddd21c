"""`python run.py bench [NAME...]`: prints each figure beside its target."""

import importlib
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).parent
BENCHMARKS = sorted(
    file.stem for file in HERE.glob("[a-z]*.py") if "\ndef measure(" in file.read_text("utf-8")
)

missed = 0
for name in sys.argv[1:] or BENCHMARKS:
    with tempfile.TemporaryDirectory() as folder:
        for figure in importlib.import_module(f"tests.benchmarks.{name}").measure(Path(folder)):
            print(figure, flush=True)
            missed += not figure.met
sys.exit(bool(missed))
