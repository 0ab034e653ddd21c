import re
from pathlib import Path

import pytest
from msgspec.structs import asdict, replace

from forms.design.files import read_campaign
from gm_console.desk.views.briefing import standard_setting
from reports.rule_book import rule_book, rule_numbers
from scenarios.bundled import bundled_campaign
from tools.rule_book import PAGE, manual_page

ROOT = Path(__file__).parents[2]
USUAL = standard_setting()
NUMBERS = [
    (group, key)
    for group, table in asdict(USUAL.rules).items()
    if not isinstance(table, tuple)
    for key in asdict(table)
]


def test_the_manual_has_the_same_rules():
    fix = "Edit reports/rule_book/rules.md.jinja, and run `python -m tools.rule_book`"
    assert PAGE.read_text(encoding="utf-8") == manual_page(), fix


@pytest.mark.parametrize(("group", "key"), NUMBERS)
def test_every_number_that_a_campaign_can_change_is_in_its_book(group, key):
    changed = replace(getattr(USUAL.rules, group), **{key: 987})
    assert "987" in rule_book(replace(USUAL, rules=replace(USUAL.rules, **{group: changed})))


def test_another_campaign_has_its_own_sides_calendar_and_weather():
    setting = read_campaign(bundled_campaign("crusader-1941"), "crusader.toml").setting
    book = rule_book(setting)
    assert "Day 1 is 18 November 1941." in book
    assert "Commonwealth 3 to 7" in book
    assert all(f"| {forecast.name} |" in book for forecast in setting.rules.weather)
    assert not re.search("Soviet|1945|very cold", book)


def test_every_rule_that_the_program_cites_is_in_the_book():
    cited = {
        rule
        for package in ("campaign", "scenarios", "forms", "reports", "gm_console")
        for file in (ROOT / package).rglob("*")
        if file.suffix in (".py", ".html", ".toml")
        for rule in re.findall(r"\bK\d+\.\d+", file.read_text(encoding="utf-8"))
    }
    assert len(cited) > 50
    assert cited - rule_numbers() == set()
