"""E14.4: surprise attacks, and seizing bridges."""

from collections.abc import Sequence

from campaign.kernel.refusal import refuse
from scenarios.europa.commands import SeizeBridge
from scenarios.europa.model.hexes import hexside
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.casualties import eliminate
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import acts_as, may
from scenarios.europa.rules.modifiers import Modifier
from scenarios.europa.rules.terrain import has_bridge, on_road


def is_fit_commando(game: Game, unit: Unit) -> bool:
    return acts_as(game, unit, "commando") and not unit.disrupted


@rule
def can_surprise(game: Game, unit: Unit) -> bool:
    return is_fit_commando(game, unit) and may(game, unit, "use abilities")


@rule
def can_seize(game: Game, unit: Unit) -> bool:
    return is_fit_commando(game, unit)


def success_result(game: Game, score: int) -> str:
    chart = game.charts.success
    return "S" if score >= chart.succeeds else "F*" if score <= chart.destroyed else "F"


def succeeds(game: Game, unit: Unit, feat: str, modifier: int = 0, number: str = "E14.4") -> bool:
    """A unit's roll on the Success Table."""
    roll = game.roll(f"{feat} {unit.id}")
    result = success_result(game, roll.value + modifier)
    text = f"{unit} tries a {feat}: {roll} {modifier:+} gives {result}"
    game.tell("commando", number, text, roll, at=unit.hex, unit=unit.id)
    if result == "F*":
        eliminate(game, unit, "in the attempt", number)
    return result == "S"


@rule
def success_modifier(game: Game, unit: Unit) -> int:
    """Poor weather and hunger each take 1 from the roll."""
    return -game.weather(unit.hex).poor - bool(unit.turns_out_of_supply)


@rule
def surprise_rule(game: Game, unit: Unit) -> str:
    """The rule by which this unit may try a surprise attack."""
    return "E14.4"


def try_surprise(game: Game, unit: Unit) -> Sequence[Modifier]:
    number = surprise_rule(game, unit)
    if succeeds(game, unit, "surprise attack", success_modifier(game, unit), number):
        return [gain_surprise(game, unit)]
    return []


def gain_surprise(game: Game, leader: Unit) -> Modifier:
    for name in game.state.battle.attackers if game.state.battle else ():
        game.use(f"surprise {name}", 1)
    return Modifier(game.charts.modifiers.surprise, "surprise", surprise_rule(game, leader))


def has_surprise(game: Game, unit: Unit) -> bool:
    """Whether its attack in this player turn has taken the enemy by surprise."""
    return bool(game.used(f"surprise {unit.id}"))


@rule
def check_seize(game: Game, order: SeizeBridge) -> Unit:
    (unit,) = game.own_units([order.unit])
    if not can_seize(game, unit):
        raise refuse(f"{unit} is not a commando that is fit to seize a bridge", "E14.4")
    if not (has_bridge(game, unit.hex, order.toward) and on_road(game, unit.hex, order.toward)):
        raise refuse(f"No bridge stands between {unit.hex} and {order.toward}", "E14.4")
    if number := game.board.barring_rule(unit.side, unit.hex, order.toward):
        raise refuse(f"The way from {unit.hex} to {order.toward} is closed to {unit}", number)
    if game.owns(unit.side, order.toward) and not unit.amid_enemy:
        raise refuse(f"The bridge to {order.toward} is already in friendly hands", "E14.4")
    if game.used(f"seizure {unit.hex}") or game.used(f"seizure {unit.id}"):
        raise refuse("A unit, and a hex, each have one attempt in a player turn", "E14.4")
    return unit


@rule
def try_seizure(game: Game, unit: Unit) -> bool:
    return succeeds(game, unit, "bridge seizure", success_modifier(game, unit))


def seize(game: Game, order: SeizeBridge, unit: Unit) -> None:
    game.use(f"seizure {unit.hex}", 1)
    game.use(f"seizure {unit.id}", 1)
    if try_seizure(game, unit):
        game.state.seized_bridges.append(edge := hexside(unit.hex, order.toward))
        text = f"The bridge {edge} is seized, and attacks cross it freely in this turn"
        game.tell("commando", "E14.4", text, at=order.toward, unit=unit.id)
