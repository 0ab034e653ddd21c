"""E26.1: naval transport between ports."""

from collections.abc import Sequence
from fractions import Fraction

from campaign.kernel.refusal import refuse
from scenarios.europa.commands import Sail, ShipSupplies
from scenarios.europa.model.basics import date_number, exact
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.movement import check_free
from scenarios.europa.rules.ownership import walk
from scenarios.europa.rules.routes import mps_left
from scenarios.europa.rules.sizes import cargo_size
from scenarios.europa.rules.supply import deliver_supplies
from scenarios.europa.rules.supply_lines import port_capacity


@rule
def transport_points(game: Game) -> int:
    """The phasing side's NTPs. Those with a starting date miss the special turns."""
    shipping, turn = game.terms.shipping.get(game.side), game.turn
    if shipping is None:
        return 0
    if shipping.since and (turn.special or date_number(turn.date) < date_number(shipping.since)):
        return 0
    return shipping.points - game.state.ships_sunk.get(game.side, 0)


def port_mps(game: Game, unit: Unit) -> int:
    return game.charts.sea.mp * (2 if unit.has("c/m") else 1)


def check_voyage(game: Game, load: Fraction, *ports: str) -> None:
    if load > (left := transport_points(game) - game.used("sea")):
        raise refuse(f"The voyage needs {load} RE of naval transport, and {left} is left", "E26.1")
    for at in ports:
        game.check_hex(at)
        if at not in game.map.ports or not game.is_friendly(game.side, at):
            raise refuse(f"{game.map.label(at)} is not a friendly port", "E26.1")
        if load > (room := port_capacity(game, game.side, at) - game.used(f"port {at}")):
            text = f"The port of {game.map.label(at)} can handle {room} RE more, not {load}"
            raise refuse(text, "E26.1")


def book_voyage(game: Game, load: Fraction, *ports: str) -> None:
    """The ships lie in those ports, and can be bombed there, until the side's next turn."""
    game.use("sea", load)
    for at in ports:
        game.use(f"port {at}", load)
        if at not in game.state.ships_in:
            game.state.ships_in.append(at)


def check_embarking(game: Game, units: Sequence[Unit]) -> None:
    check_free(game, units, "sea")
    for unit in units:
        if unit.hex != units[0].hex:
            raise refuse("Units that sail together must start in one port", "E26.1")
        if mps_left(game, unit) < port_mps(game, unit):
            raise refuse(f"{unit} needs {port_mps(game, unit)} MP to go by sea", "E26.1")


@rule
def check_sail(game: Game, order: Sail) -> list[Unit]:
    units = game.own_units(order.units)
    check_embarking(game, units)
    if order.to == units[0].hex:
        raise refuse(f"{units[0]} is already in {game.map.label(order.to)}", "E26.1")
    check_voyage(game, cargo_size(game, units), units[0].hex, order.to)
    return units


def sail(game: Game, order: Sail, units: list[Unit]) -> None:
    book_voyage(game, cargo_size(game, units), units[0].hex, order.to)
    for unit in units:
        text = f"{unit} sails from {game.map.label(unit.hex)} to {game.map.label(order.to)}"
        game.tell("move", "E26.1", text, at=order.to, unit=unit.id)
        spent = exact(unit.spent) + port_mps(game, unit)
        walk(game, unit, [order.to], spent=str(spent), moved_by="sea")


@rule
def check_ship_supplies(game: Game, order: ShipSupplies) -> Fraction:
    if order.supplies < 1:
        raise refuse("At least 1 RE of supplies must be shipped", "E26.1")
    load = Fraction(order.supplies, game.charts.sea.supplies_per_re)
    check_voyage(game, load, order.to)
    return load


def ship_supplies(game: Game, order: ShipSupplies, load: Fraction) -> None:
    book_voyage(game, load, order.to)
    deliver_supplies(game, order.to, order.supplies)
    text = f"{order.supplies} RE of supplies are landed at {game.map.label(order.to)}"
    game.tell("supply", "E26.1", text, at=order.to)
