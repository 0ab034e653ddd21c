"""`python -m tools.rule_book` makes docs/rules.md from the rule book's template."""

from pathlib import Path

from gm_console.desk.views.briefing import standard_setting
from reports.rule_book import rule_book

PAGE = Path(__file__).parents[1] / "docs" / "rules.md"


def manual_page() -> str:
    return rule_book(standard_setting(), manual=True)


if __name__ == "__main__":
    PAGE.write_text(manual_page(), encoding="utf-8", newline="\n")
