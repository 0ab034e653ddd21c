"""An enemy's hex: who can be brought up to it, the odds of an attack, and the fire on call."""

from collections.abc import Iterator
from typing import NamedTuple

from campaign.kernel.refusal import Refusal
from campaign.kernel.words import counted
from gm_console.web.battle_board.selection import BattleSelection
from gm_console.web.hex_board.offers import Way
from gm_console.web.hex_board.selection import order_text
from scenarios.europa.commands import Move, Special
from scenarios.europa.model.units import Unit
from scenarios.europa.titles.full_battle import combat, fire, options
from scenarios.europa.titles.full_battle.figures import STRIKE, is_artillery


class Target(NamedTuple):
    """`able` could join an attack. `fault` says why the picked cannot make one."""

    able: list[Unit]
    forecast: options.Forecast | None
    fault: str
    bring_up: list[Way]
    fire: list[Way]


def target_of(chosen: BattleSelection) -> Target:
    game, at, own = chosen.view.game, chosen.at, chosen.at_command.values()
    able = [unit for unit in own if not combat.assault_fault(game, unit, at)]
    forecast, fault = None, ""
    if all(map(is_artillery, able)):
        able, fault = [], "No company that can still attack is next to it."
    elif all(map(is_artillery, chosen.units)):
        fault = "Add a company to attack with."
    else:
        try:
            forecast = options.forecast(game, at, chosen.picked)
        except Refusal as refusal:
            fault = str(refusal.faults[0])
    able.sort(key=is_artillery)
    return Target(able, forecast, fault, list(_bring_up(chosen)), list(_fire(chosen)))


def _bring_up(chosen: BattleSelection) -> Iterator[Way]:
    """Those who were picked come first."""
    game, at = chosen.view.game, chosen.at
    picked = [chosen.at_command[name] for name in chosen.coming]
    others = (
        [unit for unit in members if chosen.is_free(unit) and unit.id not in chosen.coming]
        for members in chosen.battalions.values()
    )
    for party in (picked, *others):
        if arriving := options.could_close_with(game, at, party):
            names, odds = tuple(arriving), options.odds_with(game, at, chosen.at_command, arriving)
            note = f"makes it {odds}" if odds else ""
            note += ", and leaves its positions" * any(u.works for u in party if u.id in arriving)
            yield Way(chosen.called(names), note, order_text(Move(names, at)))


def _fire(chosen: BattleSelection) -> Iterator[Way]:
    game, at = chosen.view.game, chosen.at
    ready = options.could_shell(game, at, list(chosen.at_command.values()))
    parties = (
        [gun for gun in ready if gun.id in chosen.coming],
        [gun for gun in ready if gun.id not in chosen.picked],
        ready,
    )
    is_steady = not all(unit.disrupted for unit in game.stack(at))
    for names, guns in {tuple(gun.id for gun in each): each for each in parties if each}.items():
        who = names[0] if len(guns) == 1 else counted(len(guns), "battery", "batteries")
        who = f"all {who}" if guns == ready and len(guns) > 1 else who
        chance = fire.chance_to_disrupt(game, guns, at)
        words = {0.0: "unlikely", 1.0: "sure"}.get(chance, f"{chance:.0%} or better")
        note = f"{words} to disrupt it"
        note = note if is_steady else "only adds to its losses"
        note += "; takes guns from the attack" * bool({*names} & {*chosen.picked})
        yield Way(f"Shell with {who}", note, order_text(Special(fire.SHELL, names, at)))
    if left := fire.strikes_left(game):
        note = f"{(7 - left[0]) / 6:.0%} to hit and disrupt it; {len(left)} left"
        yield Way("Air strike", note, order_text(Special(STRIKE, hex=at)))
