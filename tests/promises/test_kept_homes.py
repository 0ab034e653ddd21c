"""What each release stored opens whole, and plays on."""

import json
from contextlib import closing
from zipfile import ZipFile

import pytest

from gm_console.desk.core.actors import Actor
from gm_console.desk.hex.game import reading
from gm_console.desk.home import open_home
from tests.console import Console
from tests.promises.keep_home import HOMES
from tests.scenarios.europa.sandbox import Sandbox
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
    games = {question.split()[1] for question in expected["answers"] if "--campaign" in question}
    if "desert" in games:
        assert "undid a revision" in console("--campaign", "desert", "undo", "--why", "A test")
        console("--campaign", "company", "battle", "C2", "--by", "computer")
        assert console.json("--campaign", "company", "battle")["battles"]["C2"]["result"]
    for game in games:
        assert "history is whole" in console("--campaign", game, "verify")


def test_the_home(kept):
    check_and_play_on(*kept)


def test_its_backup(kept, database):
    console, expected = kept
    console.home = console.folder / "new-home"
    console("restore", console.folder / "whole.konrad")
    check_and_play_on(console, expected)


def test_hex_games_of_1_0_0_keep_their_charts_and_values(tmp_path):
    ZipFile(HOMES / "1.0.0.zip").extractall(tmp_path)
    with closing(open_home(Console(tmp_path).home)) as home:
        holland, north = (stored_game(home, name) for name in ("holland", "north"))
    assert [level.at_least for level in holland.scenario.terms.victory.levels] == [
        -7,
        -21,
        -39,
        None,
    ]
    assert [level.at_least for level in north.scenario.terms.victory.levels] == [47, 24, -25, None]
    assert north.scenario.charts.air.extended_range == 1

    holland.state.choice, holland.state.battle, holland.state.agenda = None, None, []
    holland.state.form.clear()
    holland.own("axis", "0822", "0724")
    awards = holland.begin(7).told("points")
    assert holland.state.verdict and any(text.startswith("+10 VP") for text in awards)
    assert not any("in hand" in text or "exile" in text for text in awards)

    north.remove(*(unit.id for unit in north.game.troops("allied")))
    north.own("axis", *north.scenario.map.place_at)
    north.end_turns()
    awards = north.told("points")
    assert north.state.verdict and any(text.startswith("+10 VP") for text in awards)
    assert not any("in hand" in text for text in awards)


def stored_game(home, name):
    with reading(home, Actor("gm", name), "gm") as game:
        box = Sandbox(game.scenario)
        box.state = game.state
    return box
