"""E26.1: orders to go by sea. Cargo takes NTPs, or transports if those are what its side has."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from campaign.kernel.refusal import raise_any, refuse
from scenarios.europa.commands import Embark, Sail, ShipSupplies
from scenarios.europa.model.basics import exact
from scenarios.europa.model.ships import Ship
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.boxes import enter_box, leave_box
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.ownership import walk
from scenarios.europa.rules.shipping import (
    check_embarking,
    check_steaming,
    embark,
    go_ashore,
    has_steamed,
    land_stores,
    place_of,
    port_mps,
    shore_fault,
    steam,
    supply_load,
)
from scenarios.europa.rules.ships import room_aboard, ships_at
from scenarios.europa.rules.sizes import cargo_size
from scenarios.europa.rules.supply import deliver_supplies
from scenarios.europa.rules.supply_lines import full_sources
from scenarios.europa.rules.voyages import (
    Voyage,
    book,
    check_passage,
    check_port,
    damage_number,
    make_voyage,
    port_room,
)
from scenarios.europa.rules.waters import has_way

__all__ = ["book_voyage", "check_sail", "check_ship_supplies", "check_voyage", "port_mps"]


class Convoy(NamedTuple):
    """The ships that sail, what they take on first, and the units that then go ashore."""

    ships: list[Ship]
    loadings: Sequence[Embark] = ()
    units: Sequence[Unit] = ()


def check_voyage(game: Game, load: Fraction, to: str = "") -> None:
    """For cargo that comes from beyond the game, and meets no danger."""
    check_passage(game, Voyage("", to, load))


def book_voyage(game: Game, load: Fraction, to: str = "") -> None:
    book(game, Voyage("", to, load))


def has_transports(game: Game) -> bool:
    return any(s.kind == "transport" and s.side == game.side for s in game.scenario.ships)


@rule
def check_sail(game: Game, order: Sail) -> Voyage | Convoy:
    if any(name in game.state.ships for name in order.units):
        ships = game.own_ships(order.units)
        check_steaming(game, ships, order.to)
        return Convoy(ships)
    units = game.own_troops(order.units)
    check_embarking(game, units)
    raise_any(dict.fromkeys(filter(None, (shore_fault(game, unit, order.to) for unit in units))))
    origin, load = place_of(game, units[0]), cargo_size(game, units)
    if order.to == origin and not all(unit.aboard for unit in units):
        raise refuse(f"{units[0]} is already in {game.label(order.to)}", "E26.1")
    if has_transports(game) or any(unit.aboard for unit in units):
        return _convoy_for(game, units, origin, order.to)
    return check_passage(game, Voyage(origin, order.to, load, units))


def sail(game: Game, order: Sail, found: Voyage | Convoy) -> None:
    if isinstance(found, Convoy):
        game.then(*(go_ashore(unit.id) for unit in found.units))
        _set_out(game, found, order.to)
        return
    for unit in found.units:
        text = f"{unit} sails from {game.label(found.origin)} to {game.label(order.to)}"
        game.tell("move", "E26.1", text, at=order.to, unit=unit.id)
        if unit.box:
            leave_box(game, unit)
    lost = make_voyage(game, found).lost
    for unit in (unit for unit in found.units if unit not in lost):
        marks = {"spent": str(exact(unit.spent) + port_mps(game, unit)), "moved_by": "sea"}
        if order.to in game.boxes:
            enter_box(game, unit, order.to)
        else:
            walk(game, game.change(unit, status="on map"), [order.to], **marks)


@rule
def supply_ports(game: Game) -> list[str]:
    """Where the phasing side can load supplies: its ports off the map, or at its full sources."""
    boxes = [box.name for box in game.boxes.values() if box.port and box.side == game.side]
    return boxes + [at for at in full_sources(game, game.side, None) if at in game.map.ports]


@rule
def check_ship_supplies(game: Game, order: ShipSupplies) -> Voyage | Convoy:
    if order.supplies < 1:
        raise refuse("At least 1 RE of supplies must be shipped", "E26.1")
    game.check_hex(order.to)
    load = supply_load(game, order.supplies)
    if has_transports(game):
        check_port(game, order.to, load)
        return _supply_convoy(game, order)
    origin = _safest_supply_port(game, order.to, load) if game.terms.sea.zones else ""
    return check_passage(game, Voyage(origin, order.to, load, supplies=order.supplies))


def ship_supplies(game: Game, order: ShipSupplies, found: Voyage | Convoy) -> None:
    if isinstance(found, Convoy):
        game.then(*(land_stores(ship.id) for ship in found.ships))
        _set_out(game, found, order.to)
    elif arrived := make_voyage(game, found).supplies:
        deliver_supplies(game, order.to, arrived)
        text = f"{arrived} RE of supplies are landed at {game.map.label(order.to)}"
        game.tell("supply", "E26.1", text, at=order.to)


def _safest_supply_port(game: Game, to: str, load: Fraction) -> str:
    ports = [
        place
        for place in supply_ports(game)
        if place != to
        and (place in game.boxes or port_room(game, place) >= load)
        and has_way(game, place, to)
    ]
    if not ports:
        raise refuse(f"No port can load {load} RE of supplies for {game.label(to)}", "E26.1")
    return max(ports, key=lambda place: damage_number(game, game.side, place, to) or 99)


def _idle_transports(game: Game, place: str) -> list[Ship]:
    lying = ships_at(game, game.side, place)
    return [ship for ship in lying if ship.kind == "transport" and not has_steamed(game, ship)]


def _convoy_for(game: Game, units: list[Unit], origin: str, to: str) -> Convoy:
    """Those that are not yet aboard take the fullest transport that has room."""
    check_port(game, to, cargo_size(game, units))
    if ashore := [unit for unit in units if not unit.aboard]:
        check_port(game, origin, cargo_size(game, ashore))
    loadings = stow(game, ashore, _idle_transports(game, origin))
    if loadings is None:
        text = f"The transports that are ready at {game.label(origin)} have too little room"
        raise refuse(text, "E26.3d", fix="Bring more there first")
    names = [*(unit.aboard for unit in units if unit.aboard), *(each.ship for each in loadings)]
    ships = [game.state.ships[name] for name in dict.fromkeys(names)] if to != origin else []
    check_steaming(game, ships, to)
    return Convoy(ships, loadings, units)


def stow(game: Game, units: Sequence[Unit], ships: Sequence[Ship]) -> list[Embark] | None:
    """A ship for each unit, the largest units first; nothing if they do not fit."""
    room = {ship.id: room_aboard(game, ship) for ship in ships}
    loadings = []
    for unit in sorted(units, key=lambda unit: -cargo_size(game, [unit])):
        load = cargo_size(game, [unit])
        if not (able := [name for name in room if room[name] >= load]):
            return None
        fullest = min(able, key=room.__getitem__)
        room[fullest] -= load
        loadings.append(Embark(fullest, (unit.id,)))
    return loadings


def _supply_convoy(game: Game, order: ShipSupplies) -> Convoy:
    ships, loadings, wanted = [], [], order.supplies
    for box in game.boxes:
        for ship in _idle_transports(game, box):
            if taken := min(wanted, int(room_aboard(game, ship) / supply_load(game, 1))):
                ships.append(ship)
                loadings.append(Embark(ship.id, supplies=taken))
                wanted -= taken
    if wanted:
        text = f"The transports off the map have room for {order.supplies - wanted} RE of supplies"
        raise refuse(text, "E26.3d")
    check_steaming(game, ships, order.to)
    return Convoy(ships, loadings)


def _set_out(game: Game, convoy: Convoy, to: str) -> None:
    for loading in convoy.loadings:
        embark(game, loading, [game.state.units[name] for name in loading.units])
    if convoy.ships:
        steam(game, convoy.ships, to)
