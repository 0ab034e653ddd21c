"""Warnings about a scenario that is legal, but probably not what its author meant."""

from collections.abc import Iterator

from campaign.kernel.words import listing
from scenarios.europa.model.basics import SIDES
from scenarios.europa.model.scenario import Scenario
from scenarios.europa.position import game_of, opening_state
from scenarios.europa.rules.supply import has_full_supply
from scenarios.europa.rules.supply_lines import sources

_MOST_NAMED = 6


def warnings_about(scenario: Scenario) -> Iterator[str]:
    game, terms = game_of(scenario, opening_state(scenario)), scenario.terms
    for side in SIDES:
        hungry = [unit.name for unit in game.troops(side) if not has_full_supply(game, unit)]
        if not sources(game, side):
            yield f"The {side.title()} side has no supply source; add one to “sources”"
        elif hungry:
            more = [f"{len(hungry) - _MOST_NAMED} more"] * (len(hungry) > _MOST_NAMED)
            yield f"Starting with no full supply: {listing(hungry[:_MOST_NAMED] + more)}"
    if not terms.victory.objectives and not scenario.map.places:
        yield "With no objective and no place, computer players have nothing to go for"
    declared = {
        "garrisons": ("house.garrisons", terms.house.garrisons),
        "werewolf": ("house.districts", terms.house.districts),
        "strategic-air": ("house.strategic_air", terms.house.strategic_air),
        "limited-intelligence": ("sea.boxes", terms.sea.boxes),
        "mining-penalty": ("sea.mines", terms.sea.mines or terms.sea.minefields),
        "denmark": ("house.denmark", terms.house.denmark.area or "denmark" in scenario.map.areas),
    }
    for option, (key, value) in declared.items():
        if option in scenario.options and not value:
            yield f"The option {option} does nothing without “{key}” in scenario.toml"
