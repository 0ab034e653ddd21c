"""The manual's examples work, and its links lead somewhere."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from tests.console import Console

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def test_the_commands_of_the_guides(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    console = Console(tmp_path)
    console.file("wiking.txt", blocks("gm.md", "text")[0])
    for page in ("gm.md", "organiser.md"):
        for line in "".join(blocks(page, "console")).splitlines():
            console(*shlex.split(line)[1:])
    assert console.points()["Ann Sample"] == 30


def test_the_python_example():
    done = doctest.testfile(str(ROOT / "docs/architecture.md"), False, encoding="utf-8")
    assert (done.failed, done.attempted > 0) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
