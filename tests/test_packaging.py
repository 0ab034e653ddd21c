"""Konrad as it is installed: from a wheel and from a git URL, far from this checkout.

Each is put in a folder of its own, with the libraries of this environment.
"""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

ROOT = Path(__file__).parents[1]
PACKAGES = ("campaign", "scenarios", "forms", "reports", "gm_console")


def run(*command, **more):
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", **more)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def source(tmp_path):
    """A copy, so that building leaves nothing in the checkout."""
    copy = tmp_path / "source"
    for package in PACKAGES:
        shutil.copytree(
            ROOT / package, copy / package, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    return copy


def as_a_wheel(source):
    run(
        sys.executable,
        "-m",
        "pip",
        "wheel",
        "--no-deps",
        "--no-build-isolation",
        "-w",
        source.parent,
        source,
    )
    return next(source.parent.glob("*.whl"))


def as_a_git_url(source):
    git = ("git", "-c", "user.name=Sample", "-c", "user.email=sample@example.org")
    for command in (("init",), ("add", "."), ("commit", "--no-gpg-sign", "-m", "A sample")):
        run(*git, *command, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("packed", [as_a_wheel, as_a_git_url])
def test_it_works_installed(source, packed, tmp_path):
    installed, work = tmp_path / "installed", tmp_path / "work"
    pip = (
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-build-isolation",
        "--no-compile",
    )
    run(*pip, "--target", installed, packed(source))
    files = (file for name in PACKAGES for file in (source / name).rglob("*") if file.is_file())
    assert [file for file in files if not (installed / file.relative_to(source)).exists()] == []

    work.mkdir()
    # Without site.py, this environment's link to the checkout is not followed.
    path = os.pathsep.join((str(installed), sysconfig.get_path("purelib")))
    far_away = {"cwd": work, "env": os.environ | {"PYTHONPATH": path}}
    konrad = (sys.executable, "-S", next(installed.glob("*/konrad*")))
    run(*konrad, "demo", **far_away)
    assert len(list(work.glob("konrad-demo/*/*.pdf"))) > 20
    run(*konrad, "hex", "new", "arctic-thunderbolt", **far_away)
    command = [*konrad, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", **far_away) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())[0]
            fetch = build_opener(ProxyHandler({})).open
            assert "Vardø" in fetch(f"{address}/c/arctic-thunderbolt/public/hex").read().decode()
            assert fetch(f"{address}/static/hex.js").status == 200
        finally:
            server.terminate()
