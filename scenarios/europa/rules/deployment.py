"""The set-up: each side may rearrange the default deployment."""

from campaign.kernel.refusal import refuse
from campaign.kernel.words import listing
from scenarios.europa.commands import Deploy
from scenarios.europa.model.units import AirUnit, Unit
from scenarios.europa.rules import boxes
from scenarios.europa.rules.airbases import free_places
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.stacking import check_room
from scenarios.europa.rules.terrain import gait


@rule
def check_placing(game: Game, piece: Unit | AirUnit, at: str, number: str) -> None:
    """Whether a unit can be put down in a hex, at the start or on arriving."""
    if boxes.check_berth(game, piece, at, number):
        return
    game.check_hex(at)
    label = game.map.label(at)
    if barring := game.board.barred[piece.side].get(at):
        raise refuse(f"{label} is closed to {piece}", barring)
    if not game.is_friendly(piece.side, at):
        raise refuse(f"{piece} can be placed only in a friendly hex, and {label} is not", number)
    if isinstance(piece, AirUnit):
        if free_places(game, at, piece) < 1:
            raise refuse(f"{label} has no airbase with room for {piece}", "E17")
    elif gait(game, piece) not in game.terrain(at).mp:
        raise refuse(f"The terrain of {label} is closed to {piece}", "E6.1")
    else:
        check_room(game, at, [piece])


@rule
def check_deploy(game: Game, order: Deploy) -> Unit | AirUnit:
    piece, posting = game.own_piece(order.unit), game.scenario.schedule.get(order.unit)
    if not piece.hex:
        raise refuse(f"{piece} does not start on the map", "E4")
    if posting is None or not posting.zone:
        raise refuse(f"{piece} must start where the order of battle puts it", "E4")
    if order.hex not in game.map.hexes_of(posting.zone):
        raise refuse(f"{piece} must deploy in {listing(posting.zone, 'or')}", "E4")
    if order.hex != piece.hex:
        check_placing(game, piece, order.hex, "E4")
    return piece


def deploy(game: Game, order: Deploy, piece: Unit | AirUnit) -> None:
    put_down(game, piece, order.hex)
    text = f"{piece} deploys in {game.map.label(order.hex)}"
    game.tell("deploy", "E4", text, at=order.hex, unit=piece.id)


def put_down(game: Game, piece: Unit | AirUnit, at: str) -> None:
    boxes.put(game, piece, at)
