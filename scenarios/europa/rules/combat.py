"""E9: declaring an attack, and rolling for it."""

from collections.abc import Sequence
from fractions import Fraction

from campaign.kernel.refusal import Fault, raise_any, refuse
from campaign.kernel.words import listing
from scenarios.europa.commands import Attack
from scenarios.europa.model.basics import HALF, enemy
from scenarios.europa.model.charts import Result
from scenarios.europa.model.state import Combat, Task
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.aftermath import (
    advance,
    owe,
    printed_strength,
    send_back,
    take_losses,
    wipe_out,
)
from scenarios.europa.rules.agenda import Step
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.commandos import can_surprise, try_surprise
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.modifiers import Modifier
from scenarios.europa.rules.odds import RESULT_WORDS, Assessment, assess
from scenarios.europa.rules.retreats import retreat
from scenarios.europa.rules.stacking import overstack
from scenarios.europa.rules.strength import Fight, fight_for
from scenarios.europa.rules.terrain import exits, mover_of


@rule
def attack_fault(game: Game, unit: Unit, at: str) -> Fault | None:
    """Why one unit may not join an attack on a hex."""
    # Off a fjord, the nearest open sea may be further than the next hex.
    offshore = unit.landing_at == at and unit.hex not in game.board.land
    if unit.amid_enemy and unit.hex != at:
        return Fault(f"{unit} may attack only the hex that it has dropped on", "E24")
    if game.distance(unit.hex, at) != 1 and not (offshore or unit.amid_enemy):
        return Fault(f"{unit} is not next to {at}", "E9.1")
    if number := game.board.barring_rule(unit.side, unit.hex, at):
        return Fault(f"{unit} may not attack from {unit.hex} into {at}", number)
    if unit.attacked:
        return Fault(f"{unit} has already attacked in this phase", "E9.1")
    if unit.id in overstack(game, unit.hex) and (fault := overstack_fault(game, unit)):
        return fault
    if unit.hex not in game.board.land:
        astray = unit.landing_at != at
        return Fault(f"{unit} may attack only the hex of its landing", "E26.2") if astray else None
    if not unit.amid_enemy and at not in exits(game, mover_of(game, unit), unit.hex):
        return Fault(f"{unit} may not attack {at}, which it could not enter", "E9.1")
    return None


@rule
def overstack_fault(game: Game, unit: Unit) -> Fault | None:
    """Why a unit that is in overstack may not attack."""
    return Fault(f"{unit} is in overstack, so it may not attack", "E8")


def check_enemy_in(game: Game, at: str, number: str) -> None:
    game.check_hex(at)
    if game.holder(at) != enemy(game.side):
        raise refuse(f"There is no enemy unit in {game.map.label(at)}", number)


@rule
def check_attack(game: Game, order: Attack) -> Fight:
    units = game.own_units(order.units)
    check_enemy_in(game, order.hex, "E9.1")
    if order.hex in game.state.attacked_hexes:
        raise refuse(f"{game.map.label(order.hex)} has already been attacked this phase", "E9.1")
    raise_any(fault for unit in units if (fault := attack_fault(game, unit, order.hex)))
    commandos = [unit.id for unit in units if can_surprise(game, unit)]
    if order.surprise and order.surprise not in commandos:
        raise refuse("A surprise attack must be made by a commando among the attackers", "E14.4")
    if not set(order.advance or ()) <= set(order.units):
        raise refuse("Only the attackers may advance", "E9.7")
    return fight_for(game, order.hex, units)


def attack(game: Game, order: Attack, fight: Fight) -> None:
    for unit in fight.attackers:
        game.change(unit, attacked=True)
    game.state.attacked_hexes.append(order.hex)
    game.state.battle = Combat(order.hex, order.units, order.surprise, order.advance)
    text = f"Attack on {game.map.label(order.hex)} by {listing(map(str, fight.attackers))}"
    game.tell("attack", "E9.1", text, at=order.hex)
    game.then(*before_combat(game, order.hex), roll_combat())


@rule
def before_combat(game: Game, at: str) -> list[Task]:
    """Steps between the declaration and the roll. One that clears the battle calls it off."""
    return []


@rule
def last_rolls(game: Game, fight: Fight) -> list[Modifier]:
    """Rolls that come just before the combat die, and what they do to it."""
    return []


@rule
def after_combat(game: Game, at: str) -> list[Task]:
    """Steps between the retreats and the advance."""
    return []


@Step
def roll_combat(game: Game, _: str) -> None:
    battle = game.state.battle
    if battle is None:
        return
    if not game.stack(battle.hex):
        game.tell("no combat", "E9.1", f"Nobody is left in {game.map.label(battle.hex)} to fight")
        game.then(advance())
        return
    surprise = try_surprise(game, game.state.units[battle.surprise]) if battle.surprise else []
    fight = fight_for(game, battle.hex, game.still_on_map(battle.attackers))
    if not fight.attackers:
        game.state.battle = None
        return
    worked = assess(game, fight, *surprise, *last_rolls(game, fight))
    for line in worked.steps:
        game.tell("working", "", line, at=battle.hex)
    rolls = () if worked.is_hopeless else (game.roll(f"combat {battle.hex}"),)
    result = worked.results[rolls[0].value - 1] if rolls else "AE"
    die = f"a roll of {rolls[0]} {worked.modifier:+}" if rolls else "no roll"
    words = result_words(game, fight, result)
    text = f"{game.map.label(battle.hex)} at {worked.odds}, {die}: {result}, {words}"
    game.tell("combat", "E9.4", text, *rolls, at=battle.hex)
    game.state.combats += 1
    apply_result(game, fight, worked, result)


@rule
def result_words(game: Game, fight: Fight, result: Result) -> str:
    """Units that come from the sea have nowhere to retreat to."""
    landing = [unit.landing_at != "" for unit in fight.attackers]
    if result in ("AR", "AH") and all(landing):
        return "the landing is destroyed"
    if result in ("AR", "AH") and any(landing):
        return f"{RESULT_WORDS[result]}, and the landing is destroyed"
    return RESULT_WORDS[result]


@rule
def apply_result(game: Game, fight: Fight, worked: Assessment, result: Result) -> None:
    """The odds card plays this out on a copy, to say what each result would do."""
    required = [name for modifier in worked.modifiers for name in modifier.required]
    _inflict(game, fight, result, required)
    game.then(take_losses(), retreat(), *after_combat(game, fight.hex), advance())


def _inflict(game: Game, fight: Fight, result: Result, required: Sequence[str]) -> None:
    attackers, defenders = fight.attackers, list(game.stack(fight.hex))
    attack_points = printed_strength(game, attackers)
    defence_points = printed_strength(game, fight.defenders)
    loser, points = (attackers, attack_points) if result[0] == "A" else (defenders, defence_points)
    match result:
        case "AE" | "DE":
            wipe_out(game, loser)
        case "AH" | "DH":
            owe(game, loser, points * HALF, required)
            send_back(game, loser)
        case "AR" | "DR":
            send_back(game, loser)
        case "EX" | "HX":
            rate = HALF if result == "HX" else Fraction(1)
            if defence_points <= attack_points:
                wipe_out(game, defenders)
                owe(game, attackers, defence_points * rate, required)
            else:
                wipe_out(game, attackers)
                owe(game, defenders, attack_points * rate, required)
                send_back(game, defenders)
