"""E29: reinforcements and withdrawals."""

from collections.abc import Iterator
from contextlib import suppress

from campaign.kernel.events import PUBLIC
from campaign.kernel.refusal import Refusal, refuse
from campaign.kernel.words import listing
from scenarios.europa.commands import Reinforce
from scenarios.europa.model.basics import date_number
from scenarios.europa.model.scenario import ScheduleEntry
from scenarios.europa.model.units import AirUnit, Unit
from scenarios.europa.rules.airbases import recall
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.casualties import take_off
from scenarios.europa.rules.deployment import check_placing, put_down
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import box_witnesses
from scenarios.europa.rules.scoring import award


def schedule_entry(game: Game, piece: Unit | AirUnit) -> ScheduleEntry:
    return game.scenario.schedule.get(piece.id) or ScheduleEntry()


def waiting(game: Game) -> list[Unit | AirUnit]:
    pieces: list[Unit | AirUnit] = [*game.state.units.values(), *game.state.air.values()]
    return [piece for piece in pieces if piece.status == "waiting" and piece.side == game.side]


@rule
def has_come(game: Game, date: str) -> bool:
    """Dates fall in the game turns proper, not in the special turns before them."""
    turn = game.turn
    return bool(date) and not turn.special and date_number(date) <= date_number(turn.date)


@rule
def ways_in(game: Game, piece: Unit | AirUnit) -> Iterator[Reinforce]:
    """The orders worth checking for a unit that is waiting, the default first."""
    for at in game.map.hexes_of(schedule_entry(game, piece).zone):
        yield Reinforce(piece.id, at)


@rule
def arrival_phases(game: Game, order: Reinforce) -> tuple[str, ...]:
    return ("initial",)


@rule
def check_reinforce(game: Game, order: Reinforce) -> Unit | AirUnit:
    piece = game.own_piece(order.unit)
    posting = schedule_entry(game, piece)
    if piece.status != "waiting":
        raise refuse(f"{piece} is not waiting to arrive: it is {piece.status}", "E29")
    if posting.arrives and not has_come(game, posting.arrives):
        raise refuse(f"{piece} is not due until the {posting.arrives} turn", "E29")
    if order not in ways_in(game, piece):
        text = f"{piece} cannot arrive at {order.hex} by {order.by}"
        raise refuse(text, "E29", fix=f"It arrives in {listing(posting.zone, 'or')}")
    check_placing(game, piece, order.hex, "E29")
    return piece


@rule
def reinforce(game: Game, order: Reinforce, piece: Unit | AirUnit) -> None:
    put_down(game, piece, order.hex)
    text = f"{piece} ({piece.counter}) arrives at {game.map.label(order.hex)}"
    seen_by = box_witnesses(game, piece.side) if order.hex in game.boxes else (PUBLIC,)
    game.tell("arrival", "E29", text, at=order.hex, unit=piece.id, seen_by=seen_by)
    award(game, piece.side, -(schedule_entry(game, piece).cost or 0), f"calling on {piece}", "E29")


def place_those_due(game: Game) -> None:
    """Units that their owner has not placed take the first hex that is open, or wait."""
    for piece in waiting(game):
        posting = schedule_entry(game, piece)
        if posting.cost is None and has_come(game, posting.arrives):
            for order in ways_in(game, piece):
                with suppress(Refusal):
                    reinforce(game, order, check_reinforce(game, order))
                    break


def due_to_leave(game: Game) -> list[Unit | AirUnit]:
    pieces: list[Unit | AirUnit] = [*game.state.units.values(), *game.state.air.values()]
    ours = (piece for piece in pieces if piece.side == game.side)
    return [piece for piece in ours if has_come(game, schedule_entry(game, piece).leaves)]


@rule
def can_withdraw(game: Game, piece: Unit | AirUnit) -> bool:
    return piece.status in ("on map", "off map")


def withdraw(game: Game) -> None:
    for piece in due_to_leave(game):
        if can_withdraw(game, piece):
            if isinstance(piece, Unit):
                take_off(game, piece, "withdrawn")
            else:
                recall(game, piece)
                game.change(piece, hex="", status="withdrawn")
            seen_by = (PUBLIC,) if piece.hex else box_witnesses(game, piece.side)
            text = f"{piece} is withdrawn"
            game.tell("withdrawal", "E29", text, at=piece.hex, unit=piece.id, seen_by=seen_by)
