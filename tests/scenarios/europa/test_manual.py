"""The manual's examples run, and the tests that it names exist."""

import re
from pathlib import Path

import pytest

from forms.hex_case import read_hex_case
from forms.hex_scenario import load_scenario
from scenarios.europa.calculator import answer

DOCS = Path(__file__).parents[3] / "docs"


@pytest.mark.parametrize(
    "page", ["fortress-holland", "weseruebung", "arctic-thunderbolt", "house-rules"]
)
def test_the_table_of_rules_names_exactly_the_titles_tests(page):
    manual = (DOCS / f"{page}.md").read_text(encoding="utf-8")
    tests = (
        Path(__file__).with_name(f"test_{page.replace('-', '_')}.py").read_text(encoding="utf-8")
    )
    assert set(re.findall(r"`(test_\w+)`", manual)) == set(re.findall(r"def (test_\w+)", tests))


def test_the_examples(tmp_path):
    pages = ("own-scenarios.md", "europa.md")
    manual = "".join((DOCS / page).read_text(encoding="utf-8") for page in pages)
    charts, case = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    (tmp_path / "scenario.toml").write_text('rules = "fortress-holland"')
    (tmp_path / "charts.toml").write_text(charts)
    assert load_scenario(tmp_path).charts.terrain["woods"].die == -2
    assert [each.misses for each in answer(read_hex_case(case.encode(), "case"))] == [[]]
