"""Denmark: closed to the Allies, with no garrison, and three ways out for units formed there."""

from collections.abc import Iterator
from typing import TypeVar

from msgspec.structs import replace

from campaign.kernel.refusal import Fault, refuse
from scenarios.europa.commands import Reinforce, Special
from scenarios.europa.model.basics import date_number
from scenarios.europa.model.scenario import Scenario, ScheduleEntry
from scenarios.europa.model.units import AirUnit, Unit
from scenarios.europa.rules.book import Switch, Usual
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import SpecialOffer, SpecialOrder, bulletin, special_orders
from scenarios.europa.rules.reinforcements import (
    check_reinforce,
    has_come,
    reinforce,
    schedule_entry,
    waiting,
    ways_in,
)
from scenarios.europa.titles.options.confinement import confine

DENMARK = Switch(
    "denmark",
    "Denmark",
    "Denmark is closed to the Allies, its garrison stays out of play, and units that form there "
    "have three ways in.",
)

Piece = TypeVar("Piece", Unit, AirUnit)

_RULE = DENMARK.rule
_CLOSED = Fault("No Allied unit may enter Denmark", _RULE)


def _denmark(game: Game) -> dict[str, Fault]:
    def survey() -> dict[str, Fault]:
        areas = game.terms.house.denmark.area
        hexes = game.map.hexes_of(areas) if areas else sorted(game.map.areas.get("denmark", ()))
        return dict.fromkeys(hexes, _CLOSED)

    return game.board.table("denmark", survey)


def _closed(game: Game, unit: Unit) -> dict[str, Fault]:
    """Danes, where a scenario has any, are at home there."""
    return _denmark(game) if unit.side == "allied" and unit.nation != "danish" else {}


confine(DENMARK, _closed, lambda game, unit, at: _closed(game, unit).get(at))


@DENMARK.refit
def ignore_the_garrison(scenario: Scenario) -> Scenario:
    garrison = scenario.terms.house.denmark.garrison

    def stood_down(piece: Piece) -> Piece:
        return replace(piece, hex="", box="", status="withdrawn") if piece.id in garrison else piece

    if not garrison:
        return scenario
    return replace(
        scenario,
        units=tuple(stood_down(unit) for unit in scenario.units),
        air=tuple(stood_down(air) for air in scenario.air),
        schedule=scenario.schedule | dict.fromkeys(garrison, ScheduleEntry()),
    )


@DENMARK.replaces(bulletin)
def tell_of_it(usual: Usual[[], dict[str, list[str]]], game: Game) -> dict[str, list[str]]:
    if not _denmark(game):
        return usual(game)
    pieces = (
        game.state.units.get(n) or game.state.air[n] for n in game.terms.house.denmark.garrison
    )
    lines = ["It is closed to the Allies", *(f"{piece} is out of play" for piece in pieces)]
    return usual(game) | {f"Denmark ({_RULE})": lines}


def _forms_there(game: Game, piece: Unit | AirUnit) -> bool:
    posting, denmark = schedule_entry(game, piece), _denmark(game)
    if not (denmark and isinstance(piece, Unit) and piece.side == "axis" and posting.arrives):
        return False
    return all(at in denmark for at in game.map.hexes_of(posting.zone))


def _other_ways(game: Game, piece: Unit | AirUnit) -> list[str]:
    if not _forms_there(game, piece):
        return []
    terms, board = game.terms.house.denmark, game.board
    edge = [at for at in _denmark(game) if at in board.land and len(board.around(at)) < 6]
    town = [terms.town] if terms.town else [p.hex for p in game.map.places if p.name == "Odense"]
    is_later = date_number(game.turn.date) > date_number(schedule_entry(game, piece).arrives)
    return [*edge, *town, *(terms.baltic_ports if is_later else ())]


@DENMARK.replaces(ways_in)
def three_ways_in(
    usual: Usual[[Unit | AirUnit], Iterator[Reinforce]], game: Game, piece: Unit | AirUnit
) -> Iterator[Reinforce]:
    others = (Reinforce(piece.id, at) for at in _other_ways(game, piece))
    return iter(dict.fromkeys((*usual(game, piece), *others)))


@DENMARK.replaces(reinforce)
def say_so(
    usual: Usual[[Reinforce, Unit | AirUnit], None],
    game: Game,
    order: Reinforce,
    piece: Unit | AirUnit,
) -> None:
    is_elsewhere = order.hex not in game.map.hexes_of(schedule_entry(game, piece).zone)
    usual(game, order, piece)
    if is_elsewhere and _forms_there(game, piece):
        text = f"{piece} may arrive there because it formed in Denmark"
        game.tell("house rule", _RULE, text, at=order.hex, unit=piece.id)


@DENMARK.replaces(check_reinforce)
def not_if_delayed(
    usual: Usual[[Reinforce], Unit | AirUnit], game: Game, order: Reinforce
) -> Unit | AirUnit:
    if game.used(f"delayed {order.unit}"):
        raise refuse(f"{game.own_piece(order.unit)} has been held back for a turn", _RULE)
    return usual(game, order)


def _check_delay(game: Game, order: Special) -> list[Unit | AirUnit]:
    if not order.units:
        raise refuse("The order must name a unit", _RULE)
    pieces = [game.own_piece(name) for name in order.units]
    for piece in pieces:
        date = schedule_entry(game, piece).arrives
        forms_now = piece.status == "waiting" and date == game.turn.date and has_come(game, date)
        if not (forms_now and _forms_there(game, piece)) or game.used(f"delayed {piece.id}"):
            raise refuse(f"{piece} is not about to form in Denmark in this turn", _RULE)
    return pieces


def _delay(game: Game, order: Special, pieces: list[Unit | AirUnit]) -> None:
    for piece in pieces:
        game.use(f"delayed {piece.id}", 1)
        game.tell(
            "house rule", _RULE, f"{piece} may come to a Baltic port next turn", unit=piece.id
        )


def _delays(game: Game, name: str) -> Iterator[SpecialOffer]:
    for piece in waiting(game):
        if name in ("", piece.id):
            order = Special("delay", (piece.id,))
            yield SpecialOffer("Hold back a turn, to arrive at a Baltic port", piece.name, order)


@DENMARK.replaces(special_orders)
def add_the_order(usual: Usual[[], dict[str, SpecialOrder]], game: Game) -> dict[str, SpecialOrder]:
    if not game.terms.house.denmark.baltic_ports:
        return usual(game)
    delay = SpecialOrder("delay UNITS", ("initial",), _check_delay, _delay, _delays)
    return usual(game) | {"delay": delay}
