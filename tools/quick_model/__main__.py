"""The command: python -m tools.quick_model [--size SIZE] [--battles N] [--output FILE]."""

import argparse
from itertools import islice
from pathlib import Path

from scenarios.battle_sizes import FULL, SHORT, SIZES
from scenarios.sector_battle import quick
from tools.quick_model.fitting import fit, model_text, observe
from tools.quick_model.samples import Sample, samples

_BATTLES = {SHORT: 5000, FULL: 480}


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m tools.quick_model", description="Fit the quick model to hex battles."
    )
    parser.add_argument("--size", choices=list(SIZES), default=SHORT, help="of the hex battles")
    parser.add_argument("--battles", type=int, help="how many to fight")
    parser.add_argument("--output", type=Path, help="the file to write")
    arguments = parser.parse_args()
    size = arguments.size
    output = arguments.output or Path(quick.__file__).with_name(quick.MODEL_FILES[size])
    battles = (sample for sample in samples("fitting") if size == SHORT or _is_in_doubt(sample))
    seen = [
        observe(sample, size) for sample in islice(battles, arguments.battles or _BATTLES[size])
    ]
    try:
        output.write_text(model_text(fit(seen), len(seen)), encoding="utf-8")
    except (ArithmeticError, OSError) as error:
        parser.exit(1, f"{error}\n")


def _is_in_doubt(sample: Sample) -> bool:
    """From about 5:9 to 10:3. Full battles are slow, and a foregone one teaches little."""
    return -0.6 < quick.log_odds(quick.factors_of(sample.battle, sample.setting)) < 1.2


if __name__ == "__main__":
    main()
