"""`konrad simulate`, and its page in the console."""

import json
import os
import re
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.console import SMALL, pdf_text
from tests.web import upload, words

ROOT = Path(__file__).parents[2]
OWN = "This campaign from its start"


def finished(visitor):
    for _ in range(600):
        if "Stop the simulation" not in (text := visitor.text("simulation")):
            return text
        time.sleep(0.1)
    raise AssertionError("The simulation did not end")


def test_the_json_is_alone_on_standard_output_and_no_home_is_made(console):
    result = console.run("simulate", console.file("small.toml", SMALL), "-n", 9, "--json")
    found = json.loads(result.stdout)
    assert (found["runs"], sum(found["wins"].values())) == (9, 9)
    assert list(found["wins"]) == ["axis", "soviet", "draw"]
    assert 0 < found["battles_per_day"] <= 2
    assert "9/9" in result.stderr
    assert not console.home.exists()


def test_the_terminal_and_the_paper_tell_the_same(console):
    design = console.file("odd.toml", SMALL.replace("Bridge at Tát", "<b>Győr</b> [red]"))
    paper = console.folder / "out" / "balance.pdf"
    said = console("simulate", design, "-n", 12, "--seed", "kind", "-o", paper)
    printed = pdf_text(paper.read_bytes())
    for text in (said, printed):
        assert "<b>Győr</b> [red]" in text
        assert "12 runs, seed kind" in text
        assert "Who holds each sector at the end" in text
    assert re.search(r"Expect .* battles a day", said)[0] in printed
    assert "Latecomer" in printed


def test_bad_requests_are_refused_before_any_run(console):
    assert "no such file" in console.refused("simulate", "nowhere.toml")
    assert "bad.toml" in console.refused("simulate", console.file("bad.toml", "days = 0"))
    long = console.file("long.toml", SMALL.replace("days = 6", "days = 1000"))
    assert "from 1 to 15,672" in console.refused("simulate", long, "-n", 100_000)
    assert "Seed" in console.refused("simulate", long, "--seed", "x" * 101)
    for wrong in (("-n", 0), ("-n", 100_001), ("--cores", 0), ("-o", "map.png")):
        assert console.run("simulate", "konrad-1945", *wrong).exit_code == 2


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C is not a signal to a group there")
def test_ctrl_c_stops_every_process_without_a_traceback(tmp_path):
    ready = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    command = [sys.executable, "-c", f"{ready}; from gm_console.cli import main; main()"]
    command += ["simulate", "crusader-1941", "-n", "300", "--cores", "2", "-o", tmp_path / "a.pdf"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, text=True, start_new_session=True, **pipes) as running:
        assert "Playing" in running.stderr.readline()
        os.killpg(running.pid, signal.SIGINT)
        # The pipes close only when the workers, which share them, have gone too.
        out, err = running.communicate(timeout=60)
    assert (running.returncode, out) == (130, "")
    assert [line for line in err.splitlines() if "Playing" not in line] == [
        "Stopped. Nothing was written."
    ]
    assert list(tmp_path.iterdir()) == []


def test_the_commands_of_the_manual(console, monkeypatch):
    monkeypatch.chdir(console.folder)
    page = (ROOT / "docs" / "computer.md").read_text(encoding="utf-8")
    for line in "".join(re.findall(r"^```console\n(.*?)^```", page, re.S | re.M)).splitlines():
        console(*shlex.split(re.sub(r"-n \d+", "-n 2", line))[1:])
    assert "2 runs" in pdf_text((console.folder / "balance.pdf").read_bytes())
    found = console.json("simulate", "crusader-1941", "-n", 1)
    assert [key for key in found if f"`{key}`" not in page] == []


def test_the_page_gives_what_the_command_gives(site):
    gm, console = site("gm"), site.console
    assert gm.get("simulation.pdf").status_code == 404
    gm.do("simulation", design=OWN, runs=30, seed="5")
    assert "30 runs, seed 5" in finished(gm)
    by_command = console.json("simulate", console.folder / "small.toml", "-n", 30, "--seed", 5)
    assert gm.get("simulation.json").json == by_command
    assert "30 runs, seed 5" in pdf_text(gm.get("simulation.pdf").data)
    for other in ("axis", "Wiking", "public"):
        assert site(other).get("simulation.json").status_code == 403


def test_an_uploaded_design_stays_text(site):
    gm = site("gm")
    design = SMALL.replace("Bridge at Tát", "<i>Tát").replace('"Tata"', '"<i>Tata"')
    gm.do("simulation", design=OWN, runs=3, file=upload("<i>.toml", design))
    assert "<i>Tát" in finished(gm)
    assert "<i>" not in gm.get("simulation").text


def test_one_runs_at_a_time_while_play_goes_on_and_it_can_be_stopped(site):
    gm = site("gm")
    assert "of 5000 runs done" in gm.do("simulation", design="konrad-1945", runs=5000)
    assert 'http-equiv="refresh"' in gm.get("simulation").text
    assert 'http-equiv="refresh"' not in gm.get("simulation?still=yes").text
    assert "running already" in words(gm.post("simulation", design=OWN, runs=1))
    site.console("advance")
    gm.do("simulation/stop")
    assert "You stopped it" in finished(gm)
    gm.do("simulation", design="This campaign as it stands", runs=2)
    assert "2 runs, seed 1" in finished(gm)


@pytest.mark.parametrize(
    ("form", "told"),
    [
        ({"design": "konrad-1945", "runs": 6000}, "Give a number from 1 to 5,"),
        ({"design": OWN, "runs": 0}, "cannot be played 0 times"),
        ({"design": OWN, "runs": "many"}, "not a whole number"),
        ({"design": "konrad-1944"}, "Did you mean konrad-1945?"),
    ],
)
def test_the_page_refuses_what_is_out_of_bounds(site, form, told):
    response = site("gm").post("simulation", form)
    assert (response.status_code, told in words(response)) == (422, True), words(response)
