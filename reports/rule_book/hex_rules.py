"""The hex games' rule book as Markdown, and where in it a cited rule stands.

`python -m tools.rule_book` makes hex_rules.md from the manual.
"""

import re
from functools import cache
from importlib.resources import files

from scenarios.europa.model.terms import Terms

_TITLES = {
    "fortress-holland": "Fortress Holland",
    "weseruebung": "Weserübung",
    "arctic-thunderbolt": "Arctic Thunderbolt",
}
_HOUSE_RULES = "House rules"
_NUMBER = re.compile(r"\b(?:E|FH|W|AT)\d[\w.]*")
_HOUSE_RULE = re.compile(r"`([a-z-]+)`")
_LABEL = re.compile(r"^### (.*)|^\| ([^|]*?) \|", re.MULTILINE)
_PART = re.compile(r"\d+|[A-Z]+|[a-z-]+")


def hex_rule_book(terms: Terms | None = None) -> str:
    """The chapters that bear on a game with these terms, or all of them."""
    chapters = _chapters()
    if terms is None:
        return "".join(chapters.values())
    wanted = [_TITLES[terms.rules]] if terms.rules in _TITLES else []
    wanted.append("The Europa core")
    # A game of one day is a sector battle, which has no ships.
    if not terms.when:
        wanted.append("The sea")
    if terms.options:
        wanted.append(_HOUSE_RULES)
    return "".join(chapters[title] for title in wanted)


@cache
def _chapters() -> dict[str, str]:
    book = (files(__package__) / "hex_rules.md").read_text(encoding="utf-8")
    _, *chapters = re.split(r"(?m)^(?=## )", book)
    return {chapter[3:].partition("\n")[0]: chapter + "\n" for chapter in chapters}


def rules_named(label: str) -> list[str]:
    """The rules that a heading or a row's first cell stands for, as "W17, W26D" does for two."""
    if _NUMBER.match(label):
        # Under “E16 to E24” the last has a row of its own.
        return _NUMBER.findall(label.partition(" to ")[0])
    house_rule = _HOUSE_RULE.fullmatch(label)
    return [house_rule[1]] if house_rule and label in _house_rules() else []


def place_of(cited: str) -> str:
    """The rule itself, or else the one that holds it, or else the first that it holds."""
    if not (_NUMBER.fullmatch(cited) or f"`{cited}`" in _house_rules()):
        return ""
    parts, places = tuple(_PART.findall(cited)), _places()
    wider = (parts[:length] for length in range(len(parts), 1, -1))
    narrower = (each for each in places if each[: len(parts)] == parts)
    return next((places[each] for each in (*wider, *narrower) if each in places), "")


@cache
def _places() -> dict[tuple[str, ...], str]:
    labels = (heading or cell for heading, cell in _LABEL.findall(hex_rule_book()))
    return {tuple(_PART.findall(rule)): rule for label in labels for rule in rules_named(label)}


@cache
def _house_rules() -> frozenset[str]:
    return frozenset(cell for _, cell in _LABEL.findall(_chapters()[_HOUSE_RULES]))
