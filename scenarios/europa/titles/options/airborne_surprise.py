"""Airborne surprise: what troops gain in the combat phase after their drop."""

from scenarios.europa.model.charts import Ability, Rating
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import Switch, Usual
from scenarios.europa.rules.commandos import can_surprise, is_fit_commando, surprise_rule
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import may
from scenarios.europa.rules.modifiers import armour_rating, combat_remarks, is_left_out
from scenarios.europa.rules.strength import Fight
from scenarios.europa.titles.options.drops import has_dropped, has_dropped_well, track_drops
from scenarios.europa.titles.options.terrain_capability import ABILITY as TERRAIN_CAPABILITY

AIRBORNE_SURPRISE = Switch(
    "airborne-surprise",
    "Airborne surprise",
    "Troops that have just dropped in good order may try a surprise attack, and do not water down "
    "armour, engineers or terrain capability.",
)
track_drops(AIRBORNE_SURPRISE)

_ABILITIES = ("engineer", TERRAIN_CAPABILITY)


@AIRBORNE_SURPRISE.replaces(can_surprise)
def as_a_commando(usual: Usual[[Unit], bool], game: Game, unit: Unit) -> bool:
    return usual(game, unit) or (has_dropped_well(game, unit) and may(game, unit, "use abilities"))


@AIRBORNE_SURPRISE.replaces(surprise_rule)
def cite(usual: Usual[[Unit], str], game: Game, unit: Unit) -> str:
    return usual(game, unit) if is_fit_commando(game, unit) else AIRBORNE_SURPRISE.rule


@AIRBORNE_SURPRISE.replaces(armour_rating)
def neutral_unless_disrupted(
    usual: Usual[[Unit, Ability], Rating], game: Game, unit: Unit, ability: Ability
) -> Rating:
    if ability != "atec" and has_dropped(game, unit):
        return "none" if unit.disrupted else "neutral"
    return usual(game, unit, ability)


@AIRBORNE_SURPRISE.replaces(is_left_out)
def left_out_unless_disrupted(
    usual: Usual[[Unit, str], bool], game: Game, unit: Unit, ability: str
) -> bool:
    if ability in _ABILITIES and has_dropped(game, unit):
        return not unit.disrupted
    return usual(game, unit, ability)


@AIRBORNE_SURPRISE.replaces(combat_remarks)
def say_so(usual: Usual[[Fight], list[str]], game: Game, fight: Fight) -> list[str]:
    remarks = usual(game, fight)
    for unit in (unit for unit in fight.attackers if has_dropped(game, unit)):
        how = (
            "was disrupted in its drop, so it has no AECA and counts against"
            if unit.disrupted
            else "has just dropped, so it is neutral in AECA and left out of"
        )
        remarks.append(f"{unit} {how} engineers and terrain capability ({AIRBORNE_SURPRISE.rule})")
    return remarks
