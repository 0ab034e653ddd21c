"""`konrad open`, and `run.py` with no arguments. The browser tests walk the guide itself."""

import os
import socket
import threading
import webbrowser
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from waitress.server import BaseWSGIServer

import run
from gm_console.cli import open as open_command
from tests.console import SMALL
from tests.served import serving


@pytest.fixture
def opens(monkeypatch):
    """The links that a browser was given. A console that this starts serves until there is one."""
    links, shown = [], threading.Semaphore(0)
    monkeypatch.setattr(webbrowser, "open", lambda link: [links.append(link), shown.release()])
    monkeypatch.setattr(BaseWSGIServer, "run", lambda _: shown.acquire(timeout=60))
    monkeypatch.setattr("signal.signal", lambda *_: None)
    return links


def test_it_opens_the_guide_then_the_game_then_the_list(console, opens):
    def shown(*options):
        console(*options, "open", "--port", 0)
        link = urlsplit(opens[-1])
        whose = [k for k, v in console.json(*options, "links").items() if link.path in str(v)]
        return *whose, link.query

    assert shown() == ("host", "guide")
    console("new", console.file("small.toml", SMALL))
    assert shown() == ("gm", "guide")
    console("seat", "Ann", "--dsu", "Wiking")
    assert shown() == ("gm", "")
    console("new", console.file("other.toml", SMALL))
    assert (shown(), shown("--campaign", "small")) == (("host", ""), ("gm", ""))


def test_a_port_in_use_is_refused_only_if_it_was_asked_for(mustered, opens, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(open_command, "DEFAULT_PORT", port := taken.getsockname()[1])
        assert "cannot listen" in mustered.refused("open", "--port", port)
        said = mustered("open")
    assert urlsplit(opens[0]).port != port and "/l/" not in said


def test_a_second_start_only_opens_the_browser(mustered, opens):
    with serving(mustered.home):
        assert "running already" in mustered("open", "--port", 0)
        assert opens == [mustered.json("links")["gm"]]


def test_a_double_click_finds_the_same_home_from_any_folder(tmp_path, monkeypatch):
    started = []
    monkeypatch.delenv("KONRAD_HOME", raising=False)
    monkeypatch.setattr(run, "install", lambda _: None)
    call = SimpleNamespace(
        call=lambda command: started.append((command[-1], os.path.realpath(".")))
    )
    monkeypatch.setattr(run, "subprocess", call)
    for _ in range(2):
        monkeypatch.chdir(tmp_path)
        run.main([])
        (tmp_path / "konrad-data").mkdir(exist_ok=True)
    assert started == [("open", str(run.ROOT)), ("open", str(tmp_path.resolve()))]
