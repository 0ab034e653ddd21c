"""The bundled template, in the real game."""

import os
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from reports.kit.template import bundled_templates, fill
from tests.kits import described, units_of

GAME = Path("/usr/games/lgeneral")
SCENARIOS = Path("/usr/share/games/lgeneral/scenarios")


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.send_signal(signal.SIGKILL if command[0] == GAME else signal.SIGTERM)


def play_a_turn(scenario, folder, attacker):
    """Gives the save that the game makes when the first human player ends a turn."""
    screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24", "-noreset"]
    with running(screen, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        display = f":{server.stdout.readline().strip()}"
        env = os.environ | {"HOME": str(folder), "DISPLAY": display, "SDL_AUDIODRIVER": "dummy"}
        options = [f"--control={attacker}", "--control=human", "--no-deploy-turn", "--no-purchase"]
        command = [GAME, *options, "--speed=8", os.path.relpath(scenario, SCENARIOS)]
        save, size = folder / ".lgames/lg_save_10", 0
        with (
            (folder / "log").open("wb") as log,
            running(command, env=env, stdout=log, stderr=log) as game,
        ):
            keys = ["keydown", "space", "sleep", "0.3", "keyup", "space", "sleep", "0.3"]
            keys += ["key", "e", "sleep", "0.3", "key", "Return"]
            give_up = time.monotonic() + 300
            while not size or size != save.stat().st_size:
                assert game.poll() is None, (folder / "log").read_text("latin-1")
                assert time.monotonic() < give_up, "The game never saved"
                size = save.stat().st_size if save.exists() else 0
                subprocess.run(
                    ["xdotool", *(["sleep", "1"] if size else keys)], env=env, check=True
                )
        return save.read_bytes()


@pytest.mark.parametrize("attacker", ["human", "cpu"])
def test_the_real_game_plays_a_turn_and_saves_our_platoons(tmp_path, attacker):
    if not (GAME.exists() and SCENARIOS.exists() and all(map(shutil.which, ("Xvfb", "xdotool")))):
        pytest.skip("LGENERAL NOT TRIED: install lgeneral, lgeneral-data, xvfb and xdotool")
    battle = described("C2")
    (written,) = fill(bundled_templates()["lgeneral"], battle)
    (scenario := tmp_path / written.name).write_bytes(written.content)
    save = play_a_turn(scenario, tmp_path, attacker)
    tags = [p.tag for unit in units_of(battle) for p in unit.platoons if p.arm != "transport"]
    assert len(tags) > 80
    missing = [tag for tag in tags if tag.encode() + b"\0" not in save]
    # The game's computer merges weak units of one type as it moves.
    assert len(missing) <= (0 if attacker == "human" else len(tags) / 2), missing
    assert b"out of map" not in (tmp_path / "log").read_bytes()
