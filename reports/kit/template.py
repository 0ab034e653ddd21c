"""Filling a template (K13.12). Anyone may have written it, so it runs in a process of its own."""

import json
import os
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import msgspec
from msgspec import Struct

from campaign.kernel.refusal import refuse
from scenarios.kit.model import Battle

_BUNDLED = files(__package__) / "templates"
_WORKER = Path(__file__).with_name("template_worker.py")
_MOST_SECONDS = 60  # by the clock; the worker also limits its own processor time
_INHERITED = ("PYTHONPATH", "PYTHONHOME", "SYSTEMROOT", "HOME", "APPDATA", "LD_LIBRARY_PATH")


class Template(Struct, frozen=True):
    name: str
    source: str


class Written(Struct, frozen=True):
    """`attach` is whether both sides' players may be given it. `respelt` are the letters that its
    encoding lacks, for which the nearest were written."""

    name: str
    content: bytes
    attach: bool
    respelt: str


class _Answer(Struct):
    files: list[Written] = []
    fault: str = ""
    line: int = 0


def bundled_templates() -> dict[str, Template]:
    sources = {e.name.removesuffix(".jinja"): e.read_text("utf-8") for e in _BUNDLED.iterdir()}
    return {name: Template(name, sources[name]) for name in sorted(sources)}


def fill(template: Template, battle: Battle) -> list[Written]:
    job = {"name": template.name, "source": template.source, "battle": msgspec.to_builtins(battle)}
    try:
        # -P keeps the worker's folder, whose modules could hide others, off its import path.
        worker = subprocess.run(
            [sys.executable, "-P", "-B", str(_WORKER)],
            input=json.dumps(job).encode(),
            env={name: os.environ[name] for name in _INHERITED if name in os.environ},
            capture_output=True,
            timeout=_MOST_SECONDS,
            check=True,
        )
        answer = msgspec.json.decode(worker.stdout, type=_Answer)
    except (subprocess.TimeoutExpired, subprocess.CalledProcessError):
        answer = _Answer(fault="It was stopped for taking too much time or memory")
    if answer.fault:
        place = f"Template {template.name}" + (f", line {answer.line}" if answer.line else "")
        raise refuse(answer.fault.rstrip("."), "K13.12", place=place, fix="Mend it, and try again")
    return answer.files
