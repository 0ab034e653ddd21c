"""A cited rule is a link, and the link leads to a place in a rule book."""

import re
from pathlib import Path

import pytest

from reports.rule_book.hex_rules import place_of
from scenarios.europa.titles.options import HOUSE_RULES
from tests.web import Site, words
from tools.rule_book import HEX_BOOK, hex_book

ROOT = Path(__file__).parents[2]
CITED = r'"((?:E|FH|W|AT)\d[0-9A-Za-z.]*)"'


def links(page):
    return dict(re.findall(r'<a class="to-rule" href="([^"]*)">([^<]*)', page))


def test_the_site_has_the_manuals_hex_rules():
    assert HEX_BOOK.read_text(encoding="utf-8") == hex_book(), "Run `python -m tools.rule_book`"


@pytest.mark.parametrize(
    ("cited", "place"),
    [
        ("E9.4", "E9.4"),
        ("E7", "E7"),
        ("E24", "E24"),
        ("E16.1", "E16"),
        ("W3B3", "W3B"),
        ("W15", "W15C3"),
        ("FH33B", "FH33B"),
        ("commandos", "commandos"),
        ("W1", ""),
        ("E99", ""),
        ("usual", ""),
    ],
)
def test_a_rule_with_no_row_of_its_own_leads_to_the_nearest(cited, place):
    assert place_of(cited) == place


def test_every_hex_rule_that_the_program_cites_has_one_place_on_the_page(site):
    cited = {switch.name for switch in HOUSE_RULES} | {
        rule
        for folder in ("scenarios/europa", "forms/hex_orders", "gm_console/desk/hex")
        for file in (ROOT / folder).rglob("*")
        if file.suffix in (".py", ".toml")
        for rule in re.findall(CITED, file.read_text(encoding="utf-8"))
    }
    ids = re.findall(r'<span id="([^"]+)">', site("public").get("hex-rules").text)
    assert len(cited) > 120
    assert len(ids) == len(set(ids))
    assert {rule for rule in cited if place_of(rule) not in ids} == set()


def test_a_hex_game_links_its_rules_on_the_page_and_when_it_is_redrawn(console):
    console("hex", "new", "fortress-holland", "--seed", "links")
    console("hex", "seat", "Ann", "--side", "axis")
    console("hex", "advance")
    console("hex", "advance")
    site = Site(console)
    ann = site("axis")
    assert links(ann.get("hex").text)[f"{ann.root}hex-rules#FH28A2"] == "FH28A2"
    redrawn = ann.client.get(f"{ann.root}hex", headers={"Accept": "application/json"})
    cited = re.findall(r'<span class="rule">(.+?)</span>', redrawn.json["panel"])
    assert cited and all('class="to-rule"' in each for each in cited)
    own, whole = words(ann.get("hex-rules")), words(ann.get("hex-rules?all=1"))
    assert "The Allies may flood a Dutch canal hex" in own
    assert [title in own for title in ("The Europa core", "Weserübung")] == [True, False]
    assert "Weserübung" in whole
    site.home.close()


@pytest.mark.parametrize(("size", "rule"), [("short", "B1"), ("full", "F5")])
def test_a_sector_battles_own_rules_stand_first_in_its_book(site, fighting, size, rule):
    fighting("battle", "C2", "--by", "hex", "--size", size)
    ann, game = site("Wiking"), "days/4/battles/C2/game"
    assert links(ann.get(f"{game}/hex").text)[f"{ann.root}{game}/hex-rules#{rule}"] == rule
    assert f'<p id="{rule}">' in ann.get(f"{game}/hex-rules").text


def test_on_a_campaigns_page_a_sector_is_no_hex_rule(site, mustered):
    mustered("news", "The bridge (E4) is down (K3.2).")
    assert list(links(site("Wiking").get("news").text).values()) == ["K3.2"]


def test_the_calculator_links_each_step(site):
    case = (ROOT / "docs/hex/europa.md").read_text(encoding="utf-8").split("```")[1]
    answer = site("public").post("calculator", {"text": case.removeprefix("toml")})
    assert "E9.4" in links(answer.text).values()
