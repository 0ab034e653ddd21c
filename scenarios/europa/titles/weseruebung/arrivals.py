"""Rules 29 and 31B: reinforcements, Norwegian mobilization and withdrawals."""

from contextlib import suppress

from campaign.kernel.refusal import Refusal, refuse
from scenarios.europa.commands import Reinforce
from scenarios.europa.model.basics import date_number
from scenarios.europa.model.units import AirUnit, Unit
from scenarios.europa.rules.book import Usual
from scenarios.europa.rules.deployment import check_placing
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.reinforcements import (
    can_withdraw,
    check_reinforce,
    due_to_leave,
    has_come,
    reinforce,
    schedule_entry,
    waiting,
    ways_in,
)
from scenarios.europa.rules.scoring import award
from scenarios.europa.rules.supply import has_own_rations, is_isolated
from scenarios.europa.titles.weseruebung.amendment import WESERUEBUNG
from scenarios.europa.titles.weseruebung.supply import dry_spell_at

Piece = Unit | AirUnit

JUST_MOBILIZED = "fed by their mobilization centres"
_OVERDUE = "not withdrawn on time"


@WESERUEBUNG.replaces(has_come)
def before_april(usual: Usual[[str], bool], game: Game, date: str) -> bool:
    """In an order of battle, the turn before the first stands for the surprise and reaction
    turns, and the one before that for the set-up."""
    if not (date and game.turn.special):
        return usual(game, date)
    sooner = 2 if game.turn.special == "set-up" else 1
    return date_number(date) <= date_number(game.terms.first_turn) - sooner


def mobilizes(piece: Piece) -> bool:
    return isinstance(piece, Unit) and piece.nation == "norwegian" and piece.status == "waiting"


@WESERUEBUNG.replaces(check_reinforce)
def not_on_demand(usual: Usual[[Reinforce], Piece], game: Game, order: Reinforce) -> Piece:
    if mobilizes(piece := game.own_piece(order.unit)):
        raise refuse(f"{piece} comes only when it makes its mobilization roll", "W29")
    return usual(game, order)


def mobilize(game: Game) -> None:
    needed = game.terms.figures["mobilization_roll"]
    for piece in filter(mobilizes, waiting(game)):
        if has_come(game, schedule_entry(game, piece).arrives) and (order := _centre(game, piece)):
            roll = game.roll(f"mobilization {piece.id}")
            fate = "mobilizes" if roll.value >= needed else "does not mobilize"
            text = f"{piece} {fate}: {roll}, needing {needed} or more"
            game.tell("mobilization", "W29", text, roll, at=order.hex, unit=piece.id)
            if roll.value >= needed:
                game.note(JUST_MOBILIZED, piece.id)
                reinforce(game, order, piece)


def _centre(game: Game, piece: Piece) -> Reinforce | None:
    for order in ways_in(game, piece):
        with suppress(Refusal):
            check_placing(game, piece, order.hex, "W29")
            return order
    return None


@WESERUEBUNG.replaces(reinforce)
def as_hungry_as_its_hex(
    usual: Usual[[Reinforce, Piece], None], game: Game, order: Reinforce, piece: Piece
) -> None:
    usual(game, order, piece)
    if isinstance(piece, Unit) and (spell := dry_spell_at(game, order.hex)):
        unit = game.change(piece, dry_spell=spell, fed=has_own_rations(game, piece))
        game.change(unit, isolated=is_isolated(game, unit))


@WESERUEBUNG.replaces(has_own_rations)
def from_its_centre(usual: Usual[[Unit], bool], game: Game, unit: Unit) -> bool:
    return unit.id in game.noted(JUST_MOBILIZED) or usual(game, unit)


@WESERUEBUNG.replaces(can_withdraw)
def if_it_can_get_away(usual: Usual[[Piece], bool], game: Game, piece: Piece) -> bool:
    cut_off = isinstance(piece, Unit) and piece.isolated and piece.hex not in game.map.ports
    return not cut_off and usual(game, piece)


def fine_the_overdue(game: Game) -> None:
    for piece in due_to_leave(game):
        if piece.status in ("on map", "eliminated") and piece.id not in game.noted(_OVERDUE):
            game.note(_OVERDUE, piece.id)
            fine = game.terms.figures["not_withdrawn"]
            award(game, piece.side, -fine, f"being unable to withdraw {piece}", "W31B")
