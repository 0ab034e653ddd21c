#!/usr/bin/env python3
"""Sets Konrad up in .venv, then runs it. It needs nothing but Python 3.11 or later.

python run.py           opens the console in the browser; so does a double click
python run.py demo      or any other konrad command
python run.py test      the tests, or with --quick the quick ones; further arguments go to pytest
python run.py lint      ruff, djlint, mypy and import-linter
python run.py bench     the benchmarks
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(BIN / "python")
PACKAGES = ("campaign", "scenarios", "forms", "reports", "gm_console")

# For each task, the extras that it needs and the commands that it runs.
TASKS = {
    "test": ("test", [[PYTHON, "-m", "pytest", "-n", "auto"]]),
    "bench": ("test,bench", [[PYTHON, "-m", "tests.benchmarks"]]),
    "lint": (
        "lint",
        [
            [PYTHON, "-m", "ruff", "check", "."],
            [PYTHON, "-m", "ruff", "format", "--check", "."],
            [PYTHON, "-m", "djlint", "--check", "--quiet", "gm_console/web/templates"],
            [PYTHON, "-m", "mypy"],
            [str(BIN / "lint-imports")],
        ],
    ),
}


def install(extras: str) -> None:
    """Installs the pinned versions, unless that has been done for these very files."""
    pins = ROOT / "constraints.txt"
    recipe = pins.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    digest, stamp = hashlib.sha256(recipe).hexdigest(), VENV / f"installed-{extras or 'base'}"
    if stamp.exists() and stamp.read_text() == digest:
        return
    print("Setting up Konrad in .venv; this takes a minute, once.", file=sys.stderr)
    if not any(BIN.glob("pip*")):
        venv.create(VENV, with_pip=True)
    project = f".[{extras}]" if extras else "."
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    done = subprocess.run([*pip, "-c", pins.name, "-e", project], cwd=ROOT, stdout=sys.stderr)
    if done.returncode:
        sys.exit("The set-up failed. Check the network connection, and run this again.")
    # pip compiles what it copies, but not a project that it installs in place.
    subprocess.run([PYTHON, "-m", "compileall", "-q", *PACKAGES], cwd=ROOT, stdout=sys.stderr)
    stamp.write_text(digest)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an old Python meets first
        sys.exit("Konrad needs Python 3.11 or later: see https://www.python.org/downloads/")
    if not arguments:
        # A double click may start in any folder, and must find the same home each time.
        if not (Path("konrad-data").exists() or os.environ.get("KONRAD_HOME")):
            os.chdir(ROOT)
        arguments = ["open"]
    if arguments[0] not in TASKS:
        install("")
        return subprocess.call([PYTHON, "-m", "gm_console", *arguments])
    extras, commands = TASKS[arguments[0]]
    install(extras)
    codes = [subprocess.call([*command, *arguments[1:]], cwd=ROOT) for command in commands]
    return next((code for code in codes if code), 0)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
    except SystemExit as ending:
        if not ending.code or sys.argv[1:] or not sys.stdin.isatty():
            raise
        # A double click's window would close before anyone could read why.
        reason = ending.code if isinstance(ending.code, str) else ""
        input(f"{reason}\nPress Enter to close this window.")
        sys.exit(1)
