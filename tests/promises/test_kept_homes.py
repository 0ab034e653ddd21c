"""What each release stored opens whole, and plays on."""

import json
from zipfile import ZipFile

import pytest

from tests.console import Console
from tests.promises.keep_home import HOMES
from tests.web import Site, Visitor


def holds(found, expected):
    """Later releases may add keys, and must change nothing else."""
    if isinstance(expected, dict):
        return all(key in found and holds(found[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected


@pytest.fixture(params=sorted(HOMES.glob("*.zip")), ids=lambda file: file.stem)
def kept(request, tmp_path):
    ZipFile(request.param).extractall(tmp_path)
    return Console(tmp_path), json.loads((tmp_path / "expected.json").read_text())


def check_and_play_on(console, expected):
    for question, answer in expected["answers"].items():
        assert holds(console.json(*question.split()), answer), question
    site = Site(console)
    assert "Your battle" in Visitor(site.app, expected["links"]["Wiking"]).text()
    site.home.close()
    small, holland = ("--campaign", "small"), ("--campaign", "holland")
    console(*small, "battle", "C2", "--by", "computer")
    console(*small, "advance")
    console(*small, "reports", "-o", console.folder / "out")
    assert console.json(*small, "status")["day"] == 6
    console(*holland, "hex", "orders", "-", "--side", "axis", text="answer 9pz")
    assert console.json(*holland, "hex", "status")["units"]["9pz"]["hex"] == "1121"
    console("--campaign", "north", "hex", "advance")
    for game in ("small", "holland", "north"):
        assert "history is whole" in console("--campaign", game, "verify")


def test_the_home(kept):
    check_and_play_on(*kept)


def test_its_backup(kept, database):
    console, expected = kept
    console.home = console.folder / "new-home"
    console("restore", console.folder / "whole.konrad")
    check_and_play_on(console, expected)
