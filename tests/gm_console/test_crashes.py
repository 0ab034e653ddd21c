"""Commands that are killed at random moments, or that run out of room."""

import os
import shutil
import signal
import sys
import time
from random import Random

import pytest

from gm_console.cli.root import konrad
from tests.console import ATTACK, DEFEND

resource = pytest.importorskip("resource", reason="Only Unix can fork and limit a process")

KILLS = 45


class Trial:
    """One command, run again and again in a forked process on a fresh copy of a home."""

    def __init__(self, console, command, receipt):
        self.console, self.command, self.receipt = console, list(map(str, command)), receipt
        self.kept, self.output = console.folder / "kept", console.folder / "output.txt"
        shutil.copytree(console.home, self.kept)
        self.before = self.state()
        # The first run loads what the command needs, so that the second times its real work.
        console(*self.command)
        self.after = self.state()
        began = time.perf_counter()
        assert self.run(lambda: None) == 0 and receipt in self.output.read_text()
        self.seconds = time.perf_counter() - began

    def state(self):
        is_hex = self.command[0] == "hex"
        return self.console.json(*["hex"] * is_hex, "status"), self.console.points()

    def run(self, harm):
        for folder in (self.console.home, self.console.folder / "out"):
            shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(self.kept, self.console.home)
        # A pipe, since a limit on the size of files would cut the output too.
        reader, writer = os.pipe()
        if child := os.fork():
            os.close(writer)
            with os.fdopen(reader, "rb") as said:
                self.output.write_bytes(said.read())
            return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        code = 70
        try:
            sys.stdout = sys.stderr = os.fdopen(writer, "w", buffering=1)
            harm()
            konrad(["--home", str(self.console.home), *self.command])
        except SystemExit as done:
            code = done.code or 0
        finally:
            os._exit(code)

    def check(self):
        """Gives whether the command took effect."""
        found = self.state()
        assert found in (self.before, self.after)
        assert found == self.after or self.receipt not in self.output.read_text()
        assert "history is whole" in self.console("verify")
        for paper in (self.console.folder / "out").rglob("*.pdf"):
            assert paper.read_bytes().rstrip().endswith(b"%%EOF")
        if found != self.after:
            self.console(*self.command)
            assert self.state() == self.after
        return found == self.after


@pytest.fixture(params=["orders", "step", "close of a day", "undo", "reports", "hex turn"])
def trial(request, opened):
    form = opened.file("form.txt", ATTACK)
    if request.param == "orders":
        return Trial(opened, ["orders", form], "Accepted")
    if request.param == "hex turn":
        shutil.rmtree(opened.home)
        opened("hex", "new", "training", "--seed", "crashes")
        opened("hex", "advance")
        opened("hex", "advance")
        form = opened.file("turn.txt", "Side: Allied\nattack 0507 with inf1, guns\n")
        return Trial(opened, ["hex", "orders", form], "a roll of")
    opened.orders(ATTACK + DEFEND)
    if request.param == "step":
        return Trial(opened, ["advance"], "Next:")
    opened("advance")
    opened("result", "C2", "minor victory")
    if request.param == "close of a day":
        return Trial(opened, ["advance"], "Next:")
    if request.param == "undo":
        return Trial(opened, ["undo", "--why", "A test"], "Next:")
    return Trial(opened, ["reports", "-o", opened.folder / "out"], "Next:")


def test_a_kill_at_any_moment_leaves_all_or_nothing(trial):
    """Nothing catches the alarm, so the kernel ends the process wherever it is."""
    chance, killed = Random(1), 0
    while killed < KILLS:
        delay = chance.uniform(0.001, trial.seconds)

        def set_alarm(delay=delay):
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            signal.setitimer(signal.ITIMER_REAL, delay)

        code = trial.run(set_alarm)
        assert code in (0, -signal.SIGALRM)
        killed += bool(code)
        trial.check()


def test_a_full_disk_gets_a_clear_message_and_loses_nothing(trial):
    codes = set()
    for room in (0, 4_000, 33_000, 40_000, 60_000, 90_000, 150_000, 5_000_000):
        code = trial.run(lambda room=room: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
        said = trial.output.read_text()
        assert code == 0 or (code == 1 and "room" in said), said
        assert trial.check() or code
        codes.add(code)
    assert codes == {0, 1}
