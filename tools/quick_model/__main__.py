"""The command: python -m tools.quick_model [--battles N] [--output FILE]."""

import argparse
from itertools import islice
from pathlib import Path

from scenarios.sector_battle import quick
from tools.quick_model.fitting import fit, model_text, observe
from tools.quick_model.samples import samples


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m tools.quick_model", description="Fit the quick model to hex battles."
    )
    bundled = Path(quick.__file__).with_name(quick.MODEL_FILE)
    parser.add_argument("--battles", type=int, default=5000, help="how many to fight")
    parser.add_argument("--output", type=Path, default=bundled, help="the file to write")
    arguments = parser.parse_args()
    seen = [observe(sample) for sample in islice(samples("fitting"), arguments.battles)]
    try:
        arguments.output.write_text(model_text(fit(seen), len(seen)), encoding="utf-8")
    except (ArithmeticError, OSError) as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
