"""The titles and options that amend the core, by the names that scenario files use."""

from functools import cache

from scenarios.europa.rules.book import Amendment, Rulebook, compile_rulebook
from scenarios.europa.titles.fortress_holland import FORTRESS_HOLLAND

TITLES: dict[str, Amendment] = {"core": Amendment(), "fortress-holland": FORTRESS_HOLLAND}
OPTIONS: dict[str, Amendment] = {}


@cache
def rulebook_for(title: str, options: tuple[str, ...]) -> Rulebook:
    """Options amend the title, in the order of `OPTIONS` however they were listed."""
    chosen = (amendment for name, amendment in OPTIONS.items() if name in options)
    return compile_rulebook([TITLES[title], *chosen])
