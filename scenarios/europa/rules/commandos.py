"""E14.4: surprise attacks, and seizing bridges."""

from campaign.kernel.refusal import refuse
from scenarios.europa.commands import SeizeBridge
from scenarios.europa.model.hexes import hexside
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.casualties import eliminate
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.modifiers import Modifier
from scenarios.europa.rules.terrain import has_bridge, on_road


@rule
def can_surprise(game: Game, unit: Unit) -> bool:
    return unit.has("commando") and not unit.disrupted


def succeeds(game: Game, unit: Unit, feat: str, modifier: int = 0) -> bool:
    """A roll on the Success Table."""
    chart, roll = game.charts.success, game.roll(f"{feat} {unit.id}")
    score = roll.value + modifier
    result = "S" if score >= chart.succeeds else "F*" if score <= chart.destroyed else "F"
    text = f"{unit} tries a {feat}: {roll} {modifier:+} gives {result}"
    game.tell("commando", "E14.4", text, roll, at=unit.hex, unit=unit.id)
    if result == "F*":
        eliminate(game, unit, "in the attempt", "E14.4")
    return result == "S"


@rule
def success_modifier(game: Game, unit: Unit) -> int:
    """Poor weather and hunger each take 1 from the roll."""
    return -game.weather(unit.hex).poor - bool(unit.turns_out_of_supply)


def try_surprise(game: Game, unit: Unit) -> list[Modifier]:
    if succeeds(game, unit, "surprise attack", success_modifier(game, unit)):
        return [Modifier(game.charts.modifiers.surprise, "surprise", "E14.4")]
    return []


@rule
def check_seize(game: Game, order: SeizeBridge) -> Unit:
    (unit,) = game.own_units([order.unit])
    if not can_surprise(game, unit):
        raise refuse(f"{unit} is not a commando that is fit to seize a bridge", "E14.4")
    if not (has_bridge(game, unit.hex, order.toward) and on_road(game, unit.hex, order.toward)):
        raise refuse(f"No bridge stands between {unit.hex} and {order.toward}", "E14.4")
    if number := game.board.barring_rule(unit.side, unit.hex, order.toward):
        raise refuse(f"The way from {unit.hex} to {order.toward} is closed to {unit}", number)
    if game.owns(unit.side, order.toward):
        raise refuse(f"The bridge to {order.toward} is already in friendly hands", "E14.4")
    if game.used(f"seizure {unit.hex}") or game.used(f"seizure {unit.id}"):
        raise refuse("A commando, and a hex, each have one attempt in a player turn", "E14.4")
    return unit


def seize(game: Game, order: SeizeBridge, unit: Unit) -> None:
    game.use(f"seizure {unit.hex}", 1)
    game.use(f"seizure {unit.id}", 1)
    if succeeds(game, unit, "bridge seizure", success_modifier(game, unit)):
        game.state.seized_bridges.append(edge := hexside(unit.hex, order.toward))
        text = f"The bridge {edge} is seized, and attacks cross it freely in this turn"
        game.tell("commando", "E14.4", text, at=order.toward, unit=unit.id)
