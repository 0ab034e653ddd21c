"""The manual's examples run, and each rule in its tables has tests."""

import re
import tomllib
from pathlib import Path

import pytest

from forms.hex_case import read_hex_case
from forms.hex_scenario import load_scenario
from scenarios.europa.calculator import answer

DOCS = Path(__file__).parents[3] / "docs"
TRACED = tomllib.loads(Path(__file__).with_name("tests_by_rule.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("page", TRACED)
def test_each_rule_of_a_title_has_tests_and_each_test_has_a_rule(page):
    manual = (DOCS / "hex" / f"{page}.md").read_text(encoding="utf-8")
    table = manual.partition("| rule | what it does |\n|---|---|\n")[2].partition("\n\n")[0]
    rules = [row.split("|")[1].strip(" `") for row in table.splitlines()]
    assert rules == [rule for rule, *tests in TRACED[page] if tests]
    file = Path(__file__).with_name(f"test_{page.replace('-', '_')}.py")
    written = re.findall(r"def (test_\w+)", file.read_text(encoding="utf-8"))
    assert {test for _, *tests in TRACED[page] for test in tests} == set(written)


def test_the_examples(tmp_path):
    pages = ("hex/own-scenarios.md", "hex/europa.md")
    manual = "".join((DOCS / page).read_text(encoding="utf-8") for page in pages)
    charts, case = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    (tmp_path / "scenario.toml").write_text('rules = "fortress-holland"')
    (tmp_path / "charts.toml").write_text(charts)
    assert load_scenario(tmp_path).charts.terrain["woods"].die == -2
    assert [each.misses for each in answer(read_hex_case(case.encode(), "case"))] == [[]]
