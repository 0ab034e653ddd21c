"""Rule 33D: the Allied reinforcement pool."""

from collections.abc import Iterator

from campaign.kernel.refusal import refuse
from scenarios.europa.commands import Reinforce
from scenarios.europa.model.basics import date_number
from scenarios.europa.model.units import AirUnit, Unit
from scenarios.europa.rules.book import Usual
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.movement import rail_capacity_left
from scenarios.europa.rules.reinforcements import (
    arrival_phases,
    check_reinforce,
    reinforce,
    schedule_entry,
    ways_in,
)
from scenarios.europa.rules.sea import book_voyage, check_voyage, port_mps
from scenarios.europa.rules.sequence import close_turn
from scenarios.europa.rules.sizes import cargo_size
from scenarios.europa.titles.fortress_holland.amendment import (
    EXPEDITIONARY,
    FORTRESS_HOLLAND,
)
from scenarios.europa.titles.fortress_holland.simpler_game import is_simpler

Piece = Unit | AirUnit

_RULE = "FH33D"
_CALLED = "called from the pool in this turn"
_MPS = {"land": 4, "rail": 2}


def _in_pool(game: Game, piece: Piece) -> bool:
    return schedule_entry(game, piece).cost is not None


def _comes_from_france(game: Game, piece: Piece) -> bool:
    return isinstance(piece, Unit) and piece.nation in EXPEDITIONARY and _in_pool(game, piece)


@FORTRESS_HOLLAND.replaces(arrival_phases)
def when_called(
    usual: Usual[[Reinforce], tuple[str, ...]], game: Game, order: Reinforce
) -> tuple[str, ...]:
    posting = game.scenario.schedule.get(order.unit)
    if posting is None or posting.cost is None:
        return usual(game, order)
    return ("air",) if order.unit in game.state.air else ("initial", "movement")


@FORTRESS_HOLLAND.replaces(ways_in)
def by_road_rail_or_sea(
    usual: Usual[[Piece], Iterator[Reinforce]], game: Game, piece: Piece
) -> Iterator[Reinforce]:
    yield from usual(game, piece)
    if _comes_from_france(game, piece):
        yield from (Reinforce(piece.id, order.hex, "rail") for order in usual(game, piece))
        ports = () if is_simpler(game) else game.map.ports
        yield from (Reinforce(piece.id, port, "sea") for port in ports)


@FORTRESS_HOLLAND.replaces(check_reinforce)
def within_the_quota(usual: Usual[[Reinforce], Piece], game: Game, order: Reinforce) -> Piece:
    piece = usual(game, order)
    if _in_pool(game, piece):
        _check_quota(game, piece)
    if isinstance(piece, Unit) and order.by == "sea":
        check_voyage(game, cargo_size(game, [piece]), order.hex)
    if isinstance(piece, Unit) and order.by == "rail":
        load, left = cargo_size(game, [piece]), rail_capacity_left(game)
        if load > left:
            raise refuse(f"{piece} needs {load} RE of rail capacity, and {left} is left", "E7.4")
    return piece


def _check_quota(game: Game, piece: Piece) -> None:
    reacting = game.turn.special == "reaction"
    if date_number(game.turn.date) > date_number(game.terms.first_turn) + 1:
        raise refuse("The pool is closed after May", _RULE)
    called = [game.own_piece(name) for name in game.noted(_CALLED)]
    if reacting and any(other.nation != piece.nation for other in called):
        raise refuse("Units called in the reaction phase must be of one nation", _RULE)
    most = 1 if reacting else 2
    if sum(_is_division(other) == _is_division(piece) for other in called) >= most:
        kind = "divisions" if _is_division(piece) else "smaller and air units"
        raise refuse(f"This turn's quota of {kind}, {most}, is used up", _RULE)


def _is_division(piece: Piece) -> bool:
    return isinstance(piece, Unit) and (piece.full_strength or piece.counter).size == "XX"


@FORTRESS_HOLLAND.replaces(reinforce)
def tired_on_arrival(
    usual: Usual[[Reinforce, Piece], None], game: Game, order: Reinforce, piece: Piece
) -> None:
    usual(game, order, piece)
    if _in_pool(game, piece):
        game.note(_CALLED, piece.id)
    if not (isinstance(piece, Unit) and _comes_from_france(game, piece)):
        return
    load = cargo_size(game, [piece])
    if order.by == "sea":
        book_voyage(game, load, order.hex)
    elif order.by == "rail":
        game.use("rail", load)
    mps = _MPS.get(order.by) or port_mps(game, piece)
    game.change(piece, spent=str(mps), moved_by="ordinary" if order.by == "land" else order.by)


@FORTRESS_HOLLAND.replaces(close_turn)
def nothing_carries_over(usual: Usual[[], None], game: Game) -> None:
    usual(game)
    game.state.notes.pop(_CALLED, None)
