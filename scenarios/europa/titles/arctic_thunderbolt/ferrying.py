"""Rule 25C1: fighters that are ferried in, once there is an airbase for them."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from campaign.kernel.refusal import refuse
from scenarios.europa.commands import Reinforce
from scenarios.europa.model.ships import Ship
from scenarios.europa.model.units import AirUnit, Unit
from scenarios.europa.rules.airbases import airbases
from scenarios.europa.rules.book import Usual
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.reinforcements import (
    arrival_phases,
    check_reinforce,
    reinforce,
    schedule_entry,
    ways_in,
)
from scenarios.europa.rules.shipping import has_steamed
from scenarios.europa.rules.ships import room_aboard, ships_at
from scenarios.europa.titles.arctic_thunderbolt.amendment import (
    ARCTIC_THUNDERBOLT,
    BRITAIN,
    is_western,
)

Piece = Unit | AirUnit

_RULE = "AT25C1"


def is_ferried(game: Game, piece: Piece) -> bool:
    on_map = game.boxes.keys().isdisjoint(schedule_entry(game, piece).zone)
    return isinstance(piece, AirUnit) and is_western(piece) and on_map


def transport_with_room(game: Game, load: Fraction, number: str) -> Ship:
    """The fullest one in Britain that has yet to sail."""
    lying = (ship for ship in ships_at(game, "allied", BRITAIN) if ship.kind == "transport")
    able = [s for s in lying if not has_steamed(game, s) and room_aboard(game, s) >= load]
    if not able:
        raise refuse(f"No transport in Britain has {load} RE to spare", number)
    return min(able, key=partial(room_aboard, game))


@ARCTIC_THUNDERBOLT.replaces(ways_in)
def by_sea(
    usual: Usual[[Piece], Iterator[Reinforce]], game: Game, piece: Piece
) -> Iterator[Reinforce]:
    if not is_ferried(game, piece):
        return usual(game, piece)
    zone = set(game.map.hexes_of(schedule_entry(game, piece).zone))
    return (Reinforce(piece.id, at, "sea") for at in airbases(game, "allied") if at in zone)


@ARCTIC_THUNDERBOLT.replaces(arrival_phases)
def with_the_ships(
    usual: Usual[[Reinforce], tuple[str, ...]], game: Game, order: Reinforce
) -> tuple[str, ...]:
    return ("movement",) if order.by == "sea" else usual(game, order)


@ARCTIC_THUNDERBOLT.replaces(check_reinforce)
def given_a_ship(usual: Usual[[Reinforce], Piece], game: Game, order: Reinforce) -> Piece:
    piece = game.own_piece(order.unit)
    if is_ferried(game, piece) and piece.status == "waiting":
        if game.state.phase != "movement" or order not in ways_in(game, piece):
            text = f"{piece} is ferried to an Allied airbase outside the Soviet Union"
            raise refuse(text, _RULE, fix="Bring it on “by sea” in the movement phase")
        transport_with_room(game, Fraction(1), _RULE)
    return usual(game, order)


@ARCTIC_THUNDERBOLT.replaces(reinforce)
def booking_it(
    usual: Usual[[Reinforce, Piece], None], game: Game, order: Reinforce, piece: Piece
) -> None:
    if is_ferried(game, piece):
        game.use(f"hold {transport_with_room(game, Fraction(1), _RULE).id}", 1)
    usual(game, order, piece)
