"""The titles and options that amend the core, by the names that scenario files use."""

from collections.abc import Iterable
from functools import cache

from campaign.kernel.refusal import Fault, Refusal, raise_any, refuse
from campaign.kernel.words import fold, listing, pick
from scenarios.europa.model.scenario import Scenario
from scenarios.europa.rules.book import Amendment, Rulebook, Switch, compile_rulebook
from scenarios.europa.titles.arctic_thunderbolt import ARCTIC_THUNDERBOLT
from scenarios.europa.titles.fortress_holland import FORTRESS_HOLLAND
from scenarios.europa.titles.fortress_holland.simpler_game import SIMPLER_GAME
from scenarios.europa.titles.full_battle import FULL_BATTLE
from scenarios.europa.titles.options import HOUSE_RULES
from scenarios.europa.titles.sector_battle import SECTOR_BATTLE
from scenarios.europa.titles.weseruebung import SWITCHES, WESERUEBUNG

TITLES: dict[str, Amendment] = {
    "core": Amendment(),
    "training": Amendment(),
    "fortress-holland": FORTRESS_HOLLAND,
    "weseruebung": WESERUEBUNG,
    "arctic-thunderbolt": ARCTIC_THUNDERBOLT,
    "sector-battle": SECTOR_BATTLE,
    "full-battle": FULL_BATTLE,
}
OPTIONS: dict[str, Switch] = {
    switch.name: switch for switch in (*SWITCHES, SIMPLER_GAME, *HOUSE_RULES)
}


def options_for(title: str) -> list[Switch]:
    """What a GM may tick for a game under these rules: the title's own, then the house rules."""
    return [switch for switch in OPTIONS.values() if switch.suits(title)]


def chosen_options(title: str, typed: Iterable[str]) -> tuple[str, ...]:
    """The names that were typed, where "all" is every option that suits the title."""
    names: set[str] = set()
    faults: list[Fault] = []
    for each in typed:
        try:
            if fold(each) == "all":
                names.update(switch.name for switch in options_for(title))
            else:
                names.add(_suiting(title, OPTIONS[pick(each, OPTIONS, "option")]))
        except Refusal as refusal:
            faults += refusal.faults
    raise_any(faults)
    return tuple(name for name in OPTIONS if name in names)


@cache
def rulebook_for(title: str, options: tuple[str, ...]) -> Rulebook:
    return compile_rulebook(amendments(title, options))


def refitted(scenario: Scenario) -> Scenario:
    """A scenario fresh from its files, with the changes that its title and options make to it."""
    for amendment in amendments(scenario.title, scenario.options):
        for change in amendment.refits:
            scenario = change(scenario)
    return scenario


def amendments(title: str, options: tuple[str, ...]) -> list[Amendment]:
    """Options amend the title, in the order of `OPTIONS` however they were listed."""
    return [TITLES[title], *(switch for name, switch in OPTIONS.items() if name in options)]


def _suiting(title: str, switch: Switch) -> str:
    if not switch.suits(title):
        text = f"The option “{switch.name}” is only for {listing(switch.titles)}, not for {title}"
        raise refuse(text, fix="Leave it out")
    return switch.name
