"""Commandos: their stealth, their place among armour and engineers, and one unique battalion."""

from scenarios.europa.model.charts import Ability, Rating
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import Switch, Usual
from scenarios.europa.rules.commandos import has_surprise, surprise_rule
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import acts_as, special_marks
from scenarios.europa.rules.modifiers import (
    armour_proportion,
    armour_rating,
    calls_for_engineers,
    combat_remarks,
    is_left_out,
)
from scenarios.europa.rules.strength import Fight
from scenarios.europa.titles.options.light_infantry import treat_as_light_infantry

COMMANDOS = Switch(
    "commandos",
    "Commandos",
    "Commandos move as light infantry, and do not water down armour after a surprise, or "
    "engineers.",
)

_UNIQUE_TRAITS = {"commando": True, "engineer": True, "assault": True, "construction": False}


def _is_unique(game: Game, unit: Unit) -> bool:
    return unit.nation == "german" and unit.counter.text in game.charts.house.commandos.unique


def _is_commando(game: Game, unit: Unit) -> bool:
    return unit.has("commando") or _is_unique(game, unit)


def _is_stealthy(game: Game, unit: Unit) -> bool:
    return _is_commando(game, unit) and not (unit.has("c/m") or unit.has("marine"))


def _stands_aside(game: Game, unit: Unit) -> bool:
    """One that is an engineer itself is counted, or it could never earn the modifier."""
    return unit.has("commando") and not (unit.has("marine") or acts_as(game, unit, "engineer"))


treat_as_light_infantry(COMMANDOS, _is_stealthy)


@COMMANDOS.replaces(acts_as)
def recast(usual: Usual[[Unit, str], bool], game: Game, unit: Unit, trait: str) -> bool:
    if trait in _UNIQUE_TRAITS and _is_unique(game, unit):
        return _UNIQUE_TRAITS[trait]
    return usual(game, unit, trait)


@COMMANDOS.replaces(special_marks)
def mark_the_unique(usual: Usual[[Unit], list[str]], game: Game, unit: Unit) -> list[str]:
    return usual(game, unit) + [f"commando, cannot build ({COMMANDOS.rule})"] * _is_unique(
        game, unit
    )


@COMMANDOS.replaces(surprise_rule)
def cite_for_the_unique(usual: Usual[[Unit], str], game: Game, unit: Unit) -> str:
    return COMMANDOS.rule if _is_unique(game, unit) else usual(game, unit)


@COMMANDOS.replaces(armour_rating)
def neutral_after_surprise(
    usual: Usual[[Unit, Ability], Rating], game: Game, unit: Unit, ability: Ability
) -> Rating:
    if ability == "aeca" and _is_commando(game, unit) and has_surprise(game, unit):
        return "neutral"
    return usual(game, unit, ability)


@COMMANDOS.replaces(is_left_out)
def leave_it_to_the_engineers(
    usual: Usual[[Unit, str], bool], game: Game, unit: Unit, ability: str
) -> bool:
    return (ability == "engineer" and _stands_aside(game, unit)) or usual(game, unit, ability)


@COMMANDOS.replaces(combat_remarks)
def say_so(usual: Usual[[Fight], list[str]], game: Game, fight: Fight) -> list[str]:
    remarks = usual(game, fight)
    for unit in (unit for unit in fight.attackers if _is_commando(game, unit)):
        if has_surprise(game, unit) and armour_proportion(game, fight.attackers, "aeca"):
            remarks.append(f"{unit} is neutral in AECA, having surprise ({COMMANDOS.rule})")
        if _stands_aside(game, unit) and calls_for_engineers(game, fight.hex):
            remarks.append(f"{unit} is left out of the engineers' proportion ({COMMANDOS.rule})")
    return remarks
