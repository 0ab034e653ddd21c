"""The titles and options that amend the core, by the names that scenario files use."""

from collections.abc import Iterable
from functools import cache
from pkgutil import resolve_name

from campaign.kernel.refusal import Fault, Refusal, raise_any, refuse
from campaign.kernel.words import fold, listing, pick
from scenarios.europa.rules.book import Amendment, Rulebook, Switch, compile_rulebook
from scenarios.europa.titles.fortress_holland import FORTRESS_HOLLAND
from scenarios.europa.titles.options import HOUSE_RULES

TITLES: dict[str, Amendment] = {"core": Amendment(), "fortress-holland": FORTRESS_HOLLAND}
OPTIONS: dict[str, Switch] = {switch.name: switch for switch in (*HOUSE_RULES,)}

# Rules whose scenarios are made by a program and never read from files. Their packages build on
# this one, so each is imported only when a game calls for it.
_GENERATED: dict[str, str] = {}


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
    """Options amend the title, in the order of `OPTIONS` however they were listed."""
    amendment: Amendment = TITLES.get(title) or resolve_name(_GENERATED[title])
    chosen = (switch for name, switch in OPTIONS.items() if name in options)
    return compile_rulebook([amendment, *chosen])


def _suiting(title: str, switch: Switch) -> str:
    if not switch.suits(title):
        text = f"The option “{switch.name}” is only for {listing(switch.titles)}, not for {title}"
        raise refuse(text, fix="Leave it out")
    return switch.name
