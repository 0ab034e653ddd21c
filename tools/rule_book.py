"""`python -m tools.rule_book` keeps the manual and the site's rule books the same.

docs/rules.md is made from the Konrad rules' template. The hex rule book, which has to be in a
package, is cut from the pages in docs/hex.
"""

import re
from pathlib import Path

from gm_console.desk.views.briefing import standard_setting
from reports.rule_book import rule_book, without_manual_links

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs" / "rules.md"
HEX_BOOK = ROOT / "reports" / "rule_book" / "hex_rules.md"

# Each page, and the letters that its rule numbers are cited with.
_HEX_PAGES = {
    "europa": "",
    "europa-sea": "",
    "fortress-holland": "FH",
    "weseruebung": "W",
    "arctic-thunderbolt": "AT",
    "house-rules": "",
}
_FOR_PLAYERS = ("Rules", "Rulings", "Victory", "Choices and standing instructions")


def manual_page() -> str:
    return rule_book(standard_setting(), manual=True)


def hex_book() -> str:
    chapters = "".join(_chapter(name, letters) for name, letters in _HEX_PAGES.items())
    return f"[//]: # (Made by `python -m tools.rule_book` from docs/hex.)\n\n{chapters.rstrip()}\n"


def _chapter(name: str, letters: str) -> str:
    page = (ROOT / "docs" / "hex" / f"{name}.md").read_text(encoding="utf-8")
    opening, *sections = re.split(r"^## ", without_manual_links(page), flags=re.MULTILINE)
    chapter = f"#{opening.splitlines()[0]}\n\n" + "".join(opening.partition("| rule |")[1:])
    for heading, _, text in (section.partition("\n") for section in sections):
        if heading == "Rules":
            chapter += re.sub(
                r"(?m)^\| \d[^|]*", lambda cell: _lettered(cell[0], letters), text[1:]
            )
        elif heading in _FOR_PLAYERS:
            chapter += f"### {heading}\n{text}"
    return _rows_joined(chapter)


def _rows_joined(chapter: str) -> str:
    """A link marks one row, so a rule that runs over several becomes one."""
    count = 1
    while count:
        chapter, count = re.subn(r"(?m)^(\| [^|]+ \|)([^|\n]*)\|\n\1 ", r"\1\2", chapter)
    return chapter


def _lettered(numbers: str, letters: str) -> str:
    return re.sub(r"\b(?=\d)", letters, numbers)


if __name__ == "__main__":
    PAGE.write_text(manual_page(), encoding="utf-8", newline="\n")
    HEX_BOOK.write_text(hex_book(), encoding="utf-8", newline="\n")
