"""What is known to differ on Windows, brought about here."""

import mimetypes
import socket
import sys

import click
import pytest

from gm_console.cli import root
from gm_console.web.app import create_app
from gm_console.web.server import CannotListen, listening
from tests.console import ATTACK, DEFEND


def test_files_keep_their_types_whatever_the_registry_says(site):
    for ending in (".js", ".css", ".svg"):
        mimetypes.add_type("text/plain", ending)
    client = create_app(site.home).test_client()
    for name, kind in (("konrad.js", "/javascript"), ("konrad.css", "/css"), ("icon.svg", "+xml")):
        with client.get(f"/static/{name}") as response:
            assert response.mimetype.endswith(kind)


def test_a_port_is_bound_before_waitress_can_ask_to_share_it(site, monkeypatch):
    monkeypatch.setattr("gm_console.web.server.create_server", pytest.fail)
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(CannotListen):
        listening(site.home, *taken.getsockname()).__enter__()


def test_click_expands_no_argument(monkeypatch):
    given = {}
    monkeypatch.setattr(click.Group, "main", lambda _, **options: given.update(options))
    monkeypatch.setattr(root, "gc", type("Off", (), {"disable": int, "freeze": int}))
    monkeypatch.setattr(sys, "stdout", None)
    root.main()
    assert given["windows_expand_args"] is False


def test_file_arguments_are_expanded_without_a_shell(opened, monkeypatch):
    monkeypatch.setenv("HOME", str(opened.folder))
    opened.file("in/wiking[1].txt", ATTACK), opened.file("in/guards.txt", DEFEND)
    assert sorted(opened.json("orders", "~/in/*.txt")["accepted"]) == ["Guards", "Wiking"]
    assert [*opened.json("orders", "~/in/w*[1].txt", "--again")["accepted"]] == ["Wiking"]
    assert "*.csv" in opened.refused("orders", "~/in/*.csv")
