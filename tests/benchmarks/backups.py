"""A backup with thirty saved games of the largest size, out of one real server and into another."""

import re
import shutil
from contextlib import closing
from pathlib import Path
from random import Random
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, Request, build_opener

from werkzeug.test import EnvironBuilder

from campaign.kernel.events import GM
from gm_console.desk.campaign.battle_files import MOST_FILE_BYTES
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.open_game import open_game
from gm_console.desk.home import open_home
from tests.benchmarks.figures import Figure
from tests.console import SMALL, Console
from tests.served import serving

SAVED_GAMES = 30


def measure(folder):
    old, new, file = Console(folder / "old"), Console(folder / "new"), folder / "large.konrad"
    old("new", old.file("small.toml", SMALL))
    with closing(open_home(old.home)) as home:
        for number in range(SAVED_GAMES):
            with open_game(home, Actor(GM), GM, write=True) as game:
                game.keep("save.btl", Random(number).randbytes(MOST_FILE_BYTES))
    with serving(old.home) as server, file.open("wb") as saved:
        browser, front = _enter(old.json("links")["gm"])
        shutil.copyfileobj(browser.open(f"{front.url}backups/backup.konrad"), saved)
        yield Figure(f"A backup of {SAVED_GAMES} saved games", file.stat().st_size / 2**20, "MB")
        yield Figure("  the server's peak memory, sending it", _peak(server), "MB", at_most=300)
    with serving(new.home) as server, file.open("rb") as saved:
        browser, front = _enter(new.json("links")["host"])
        preview = _send(browser, front, "backups/upload", file=(saved, file.name))
        _send(browser, preview, "backups/restore")
        assert "history is whole" in new("verify")
        yield Figure("  taking it into an empty home", _peak(server), "MB", at_most=300)


def _enter(link):
    browser = build_opener(HTTPCookieProcessor())
    return browser, browser.open(link)


def _send(browser, page, action, **more):
    """Sends the page's form for this action, with its hidden fields."""
    path, form = re.search(
        rf'action="([^"]*/{action})"(.*?)</form>', page.read().decode(), re.DOTALL
    ).groups()
    hidden = dict(re.findall(r'type="hidden"\s+name="(\w+)"\s+value="(.*?)"', form))
    request = EnvironBuilder(method="POST", data=hidden | more).get_request()
    headers = {"Content-Type": request.content_type, "Content-Length": request.content_length}
    return browser.open(Request(urljoin(page.url, path), request.stream, headers))


def _peak(server):
    """Its largest resident size so far, as Linux tells it."""
    status = Path(f"/proc/{server.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1024
