"""The manual's examples work, and its links lead somewhere."""

import doctest
import json
import re
import shlex
from pathlib import Path

import pytest

from tests.console import SMALL, Console
from tests.two_divisions import to_battle
from tests.web import Site

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


@pytest.fixture
def console(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Console(tmp_path)


def follow(console, page):
    lines = "".join(blocks(page, "console")).splitlines()
    return [console(*shlex.split(line)[1:]) for line in lines]


@pytest.fixture
def running(console):
    console.file("wiking.txt", blocks("gm.md", "text")[0])
    follow(console, "gm.md")
    return console


def test_the_guides_of_the_gm_and_the_organiser(running):
    assert running.points()["Ann Sample"] == 30
    follow(running, "organiser.md")
    players = running.json("tournament", "ladder")["players"]
    assert sorted(each["player"] for each in players) == ["Ann Sample", "Bo Sample", "Cy Sample"]


def test_the_players_orders(console):
    console("new", "konrad-1945")
    console("advance")
    read = console.json("orders", console.file("orders.txt", blocks("player.md", "text")[0]))
    assert (read["accepted"]["Wiking"]["night"], read["refused"]) == (True, {})


def test_the_guide_to_backups(running):
    before = running.json("status")
    follow(running, "backups.md")
    running.home = running.folder / "new-gm"
    assert running.json("status") == before


def test_the_guide_to_hex_games(console):
    console.file("turn.txt", blocks("hex/playing.md", "text")[0])
    said = follow(console, "hex/playing.md")
    assert json.loads(said[-1])["combats"] > 0
    assert list(console.folder.glob("reports/axis/*.pdf"))


def test_the_guide_to_ones_own_scenario(console):
    follow(console, "hex/own-scenarios.md")
    assert console.json("--campaign", "my-battle", "hex", "status")["phase"] == "set-up"


def test_the_guide_to_the_order_of_battle(console):
    design = console.file("small.toml", blocks("order-of-battle.md", "toml")[0])
    table = console.file("oob.csv", blocks("order-of-battle.md", "csv")[0])
    console("new", design, "--platoons", table)
    rsus = console.json("forces")["rsus"]
    assert [platoon["sp"] for platoon in rsus["Germania"]["platoons"]] == [4, 4, 5, 2]
    assert [platoon["sp"] for platoon in rsus["Pz5"]["platoons"]] == [5, 5, 3, 2]


def test_the_guide_to_revising(console):
    console("new", console.file("small.toml", SMALL))
    console("advance")
    said = follow(console, "revising.md")
    assert "moved Westland from Wiking to Brigade" in said[3]
    assert "That changes nothing" in said[-1]


def test_the_guide_to_the_full_battle(console):
    to_battle(console)
    said = follow(console, "full-battle.md")
    assert json.loads(said[-1])["battles"]["C2"]["size"] == "full"


def test_the_guide_to_returns(console):
    to_battle(console)
    console.file("wiking.txt", blocks("returns.md", "text")[0])
    console.file("pape.csv", blocks("returns.md", "csv")[0])
    assert "Missing: Di (Guards)" in follow(console, "returns.md")[-1]
    site, body = Site(console), json.loads(*blocks("returns.md", "json"))
    answer = site("Guards").api("POST", "results/C2", json=body)
    site.home.close()
    assert "the result is entered" in " ".join(answer.json["told"])


def test_the_guide_to_the_room(console):
    assert "Who takes C2?" in follow(console, "room.md")[-1]
    assert len(list(console.folder.glob("forum/*"))) == 3


def test_the_python_example():
    done = doctest.testfile(str(ROOT / "docs/architecture.md"), False, encoding="utf-8")
    assert (done.failed, done.attempted > 0) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text(encoding="utf-8"))
    for target, anchor in links:
        there = page.parent / target if target else page
        assert there.exists(), target
        assert not anchor or anchor in anchors_of(there), (target, anchor)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
