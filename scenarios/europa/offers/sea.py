"""Voyages, and all that ships do."""

from collections.abc import Sequence
from functools import partial

from campaign.kernel.words import listing
from scenarios.europa import commands
from scenarios.europa.model.ships import Ship
from scenarios.europa.model.units import Unit
from scenarios.europa.offers.proposals import (
    Proposals,
    amended,
    at_many,
    at_place,
    impossible,
    minor,
    or_why_not,
    plain,
)
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.mines import minefields_left
from scenarios.europa.rules.orders import phases_for
from scenarios.europa.rules.sea import has_transports, stow
from scenarios.europa.rules.shipping import has_steamed, place_of
from scenarios.europa.rules.ships import room_aboard, ships_at
from scenarios.europa.rules.waters import waters, within_reach

# The REs of supplies that are offered with one order.
LOTS = (1, 2, 3)


def has_shipping(game: Game) -> bool:
    return game.side in game.terms.shipping or has_transports(game)


def for_side(game: Game) -> Proposals:
    for lot in (count * game.charts.sea.supplies_per_re for count in LOTS if has_shipping(game)):
        for port in _own_ports(game):
            if game.state.phase in phases_for(game, order := commands.ShipSupplies(lot, port)):
                yield at_place(game, f"Ship {lot} RE of supplies", port, order)
    if (left := minefields_left(game, game.side)) > 0:
        shore = sorted(at for at in waters(game).coast if game.owns(game.side, at))
        yield from at_many(game, f"Lay mines ({left} left)", shore, commands.LayMines)


def for_troops(game: Game, units: Sequence[Unit], ships: Sequence[Ship]) -> Proposals:
    """With ships picked too, the troops sail in that convoy and not by themselves."""
    party, place = tuple(unit.id for unit in units), place_of(game, units[0])
    for ship in ships or ships_at(game, game.side, place):
        if ship.carries_cargo and (boarding := tuple(u.id for u in units if u.aboard != ship.id)):
            order = commands.Embark(ship.id, boarding)
            yield at_place(game, "Embark on", ship.id, order)._replace(minor=True)
    if ships or not has_shipping(game):
        return
    is_afloat = all(unit.aboard for unit in units)
    title = "Go ashore in a port" if is_afloat else "Sail"
    is_inland = units[0].hex and units[0].hex not in game.map.ports
    boxes = (box.name for box in game.boxes.values() if box.port and box.side == game.side)
    ports = [] if is_inland else [*_own_ports(game), *boxes]
    sailings = (
        at_place(game, title, port, commands.Sail(party, port))
        for port in ports
        if is_afloat or port != place
    )
    reason = f"{game.label(place)} is not a port" if is_inland else "No other port is friendly"
    fallback = impossible(title, commands.Sail(party, place), reason)
    yield from or_why_not(game, sailings, fallback._replace(minor=bool(is_inland)))


def for_convoy(game: Game, ships: Sequence[Ship], units: Sequence[Unit]) -> Proposals:
    """The picked ships sail as one, with those that the picked troops are in or must board."""
    carrying = (game.state.ships[unit.aboard] for unit in units if unit.aboard)
    convoy = list(dict.fromkeys([*ships, *carrying]))
    if not convoy:
        return
    holds = [ship for ship in convoy if ship.kind == "transport"]
    loadings = stow(game, [unit for unit in units if not unit.aboard], holds)
    sail = partial(commands.Sail, tuple(ship.id for ship in convoy))
    place = convoy[0].place
    if loadings is None:
        reason = "The picked transports have too little room for the picked troops. Add a transport"
        yield impossible("Sail", sail(place), reason)
        return
    note = f"With {listing(map(str, convoy))}" if list(ships) != convoy else ""
    voyages = amended(_voyages(game, place, sail, tuple(loadings)), loadings, note)
    yield from or_why_not(game, voyages, impossible("Sail", sail(place), "No water is open"))


def _voyages(
    game: Game, place: str, sail: partial[commands.Sail], loadings: tuple[commands.Command, ...]
) -> Proposals:
    closed = {place, *game.board.barred[game.side]}
    water = sorted(game.board.hexes(within_reach(game, place)) - closed)
    yield from at_many(game, "Sail", water, sail, lambda at: loadings)
    for box in game.boxes.values():
        if box.port and box.side == game.side and box.name != place:
            yield at_place(game, "Sail", box.name, sail(box.name))


def for_ships(game: Game, ships: Sequence[Ship]) -> Proposals:
    if guns := tuple(ship.id for ship in ships if ship.gunnery):
        title, here = "Give gunfire support", ships[0].hex
        shore = waters(game).coast.intersection([here, *game.board.around(here)] if here else [])
        shots = (at_place(game, title, at, commands.Bombard(guns, at)) for at in shore)
        fallback = impossible(title, commands.Bombard(guns, here), "No coast is next to this hex")
        yield from or_why_not(game, shots, fallback._replace(minor=not here))
    if holds := [ship for ship in ships if ship.carries_cargo]:
        yield from minor(_loading(game, holds))


def _loading(game: Game, holds: Sequence[Ship]) -> Proposals:
    aboard = {unit.aboard for unit in game.state.units.values()}
    laden = [ship for ship in holds if ship.supplies or ship.id in aboard] or holds
    yield plain("Unload", "All that is aboard", commands.Unload(tuple(ship.id for ship in laden)))
    for ship in holds:
        title = "Take on" if len(holds) == 1 else f"Take on {ship}"
        most = int(room_aboard(game, ship) * game.charts.sea.supplies_per_re)
        for lot in range(1, max(most, 1) + 1):
            yield plain(title, f"{lot} RE of supplies", commands.Embark(ship.id, supplies=lot))
        for unit in game.state.units.values():
            if unit.side == ship.side and not unit.aboard and place_of(game, unit) == ship.place:
                yield plain(title, unit.name, commands.Embark(ship.id, (unit.id,)))


def escorts_for(game: Game, ships: Sequence[Ship]) -> list[Ship]:
    """The other ships that could still sail with these, if any of these carries cargo."""
    if not any(ship.carries_cargo for ship in ships):
        return []
    lying = ships_at(game, game.side, ships[0].place)
    return [
        s for s in lying if s not in ships and s.kind != "transport" and not has_steamed(game, s)
    ]


def _own_ports(game: Game) -> list[str]:
    return [at for at in game.map.ports if game.owns(game.side, at)]
