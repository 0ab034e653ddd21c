"""Spoiling attacks: the defender's answer to a surprise attack."""

from scenarios.europa.model.state import Choice, Task
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.aftermath import unit_options
from scenarios.europa.rules.agenda import MAY_DECLINE, ChoiceKind, Step, choice_kinds, decide
from scenarios.europa.rules.book import Switch, Usual
from scenarios.europa.rules.combat import before_combat
from scenarios.europa.rules.commandos import (
    can_surprise,
    succeeds,
    success_modifier,
    success_result,
)
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.modifiers import Modifier, combat_remarks, die_modifiers
from scenarios.europa.rules.strength import Fight, fight_for

SPOILING_ATTACKS = Switch(
    "spoiling-attacks",
    "Spoiling attacks",
    "A defending commando may risk a roll to take 1 from the attacker's die.",
)

_KIND, _RULE = "spoiling attack", SPOILING_ATTACKS.rule


def note_spoiling(game: Game, at: str) -> None:
    game.use(f"spoiled {at}", 1)


def _spoilers(game: Game, fight: Fight) -> list[Unit]:
    return [unit for unit in fight.defenders if can_surprise(game, unit)]


@SPOILING_ATTACKS.replaces(choice_kinds)
def add_the_choice(usual: Usual[[], dict[str, ChoiceKind]], game: Game) -> dict[str, ChoiceKind]:
    habit = "try one if no roll could destroy the commando"
    return usual(game) | {_KIND: ChoiceKind(habit, MAY_DECLINE)}


@SPOILING_ATTACKS.replaces(before_combat)
def let_the_defender_strike_first(
    usual: Usual[[str], list[Task]], game: Game, at: str
) -> list[Task]:
    return [*usual(game, at), spoil(at)]


@Step
def spoil(game: Game, at: str) -> None:
    if game.state.battle is None:
        return
    able = sorted(
        _spoilers(game, fight_for(game, at, [])), key=lambda u: -success_modifier(game, u)
    )
    safe = (u.id for u in able[:1] if success_result(game, 1 + success_modifier(game, u)) != "F*")
    prompt = f"{game.map.label(at)} is attacked. Pick a unit to make a spoiling attack, or none"
    side = game.stack(at)[0].side
    for name in decide(
        game, Choice(side, _KIND, prompt, unit_options(able), 0, 1, tuple(safe), _RULE, at)
    ):
        unit = game.state.units[name]
        if succeeds(game, unit, _KIND, success_modifier(game, unit), _RULE):
            note_spoiling(game, at)


@SPOILING_ATTACKS.replaces(die_modifiers)
def hinder(usual: Usual[[Fight], list[Modifier]], game: Game, fight: Fight) -> list[Modifier]:
    if not game.used(f"spoiled {fight.hex}"):
        return usual(game, fight)
    value = game.charts.house.commandos.spoiling
    return [*usual(game, fight), Modifier(value, "a spoiling attack", _RULE)]


@SPOILING_ATTACKS.replaces(combat_remarks)
def warn(usual: Usual[[Fight], list[str]], game: Game, fight: Fight) -> list[str]:
    if game.state.battle or not (able := _spoilers(game, fight)):
        return usual(game, fight)
    value = game.charts.house.commandos.spoiling
    return [*usual(game, fight), f"{able[0]} may try a spoiling attack, for {value:+} ({_RULE})"]
