"""Voyages, landings, and all that ships do."""

from functools import partial

from scenarios.europa import commands
from scenarios.europa.model.ships import Ship
from scenarios.europa.model.units import Unit
from scenarios.europa.offers.proposals import Proposals, at_many, at_place, plain
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.landings import landing_fault
from scenarios.europa.rules.mines import minefields_left
from scenarios.europa.rules.shipping import has_steamed, place_of
from scenarios.europa.rules.ships import room_aboard, ships_at
from scenarios.europa.rules.waters import waters, within_reach

# The REs of supplies that are offered with one order.
_LOTS = (1, 2, 3)


def for_side(game: Game) -> Proposals:
    if game.state.phase == "movement":
        for lot in (count * game.charts.sea.supplies_per_re for count in _LOTS):
            for port in (at for at in game.map.ports if game.owns(game.side, at)):
                order = commands.ShipSupplies(lot, port)
                yield at_place(game, f"Ship {lot} RE of supplies", port, order)
    if (left := minefields_left(game, game.side)) > 0:
        shore = sorted(at for at in waters(game).coast if game.owns(game.side, at))
        yield from at_many(game, f"Lay mines ({left} left)", shore, commands.LayMines)


def for_unit(game: Game, unit: Unit) -> Proposals:
    place, phase = place_of(game, unit), game.state.phase
    if unit.hex and unit.hex not in game.map.ports and phase == "movement":
        return
    company = [
        other
        for other in game.state.units.values()
        if other.side == unit.side and place_of(game, other) == place
    ]
    shipmates = tuple(other.id for other in company if other.aboard == unit.aboard)
    parties: dict[str, tuple[str, ...]] = {"": (unit.id,)}
    if len(shipmates) > 1:
        parties[f" with all {len(shipmates)} {'aboard' if unit.aboard else 'here'}"] = shipmates
    for ship in ships_at(game, unit.side, place):
        yield at_place(game, "Embark on", ship.id, commands.Embark(ship.id, (unit.id,)))
    if phase == "movement":
        ports = [*(at for at in game.map.ports if game.owns(unit.side, at)), *game.boxes]
        for who, party in parties.items():
            for port in ports:
                yield at_place(game, f"Sail{who}", port, commands.Sail(party, port))
        yield from _landing(game, unit, company)
    elif phase in ("set-up", "initial") and unit.side in game.terms.shipping:
        beaches = [at for at in sorted(waters(game).coast) if not landing_fault(game, unit, at)]
        for who, party in parties.items():
            plan = partial(commands.PlanLanding, party)
            yield from at_many(game, f"Plan a landing{who}", beaches, plan)


def _landing(game: Game, unit: Unit, company: list[Unit]) -> Proposals:
    plans = game.state.plans
    if unit.id not in plans:
        return
    beach = plans[unit.id].hex
    wave = tuple(u.id for u in company if u.id in plans and plans[u.id].hex == beach)
    for party in dict.fromkeys([(unit.id,), wave]):
        who = f" with all {len(party)} bound there" if len(party) > 1 else ""
        yield at_place(game, f"Land{who}", beach, commands.Land(party))
        for lot in _LOTS:
            title = f"Land{who}, taking {lot} RE of supplies"
            yield at_place(game, title, beach, commands.Land(party, lot))


def for_ship(game: Game, ship: Ship) -> Proposals:
    if not ship.place:
        return
    company = ships_at(game, ship.side, ship.place)
    if game.state.phase in ("movement", "exploitation") and not has_steamed(game, ship):
        closed = {ship.hex, *game.board.barred[ship.side]}
        water = sorted(game.board.hexes(within_reach(game, ship.place)) - closed)
        free = tuple(
            other.id
            for other in company
            if not has_steamed(game, other)
            and (other.kind != "carrier" or game.state.phase == "movement")
        )
        for party in dict.fromkeys([(ship.id,), free if ship.id in free else (ship.id,)]):
            title = f"Sail with all {len(party)} ships here" if len(party) > 1 else "Sail"
            for box in game.boxes:
                yield at_place(game, title, box, commands.Sail(party, box))
            yield from at_many(game, title, water, partial(commands.Sail, party))
    for at in [ship.hex, *game.board.around(ship.hex)] if ship.hex and ship.gunnery else ():
        yield at_place(game, "Give gunfire support at", at, commands.Bombard((ship.id,), at))
    if ship.carries_cargo:
        yield plain("Unload", "All that is aboard", commands.Unload((ship.id,)))
        for lot in range(1, int(room_aboard(game, ship) * game.charts.sea.supplies_per_re) + 1):
            yield plain("Take on", f"{lot} RE of supplies", commands.Embark(ship.id, supplies=lot))
        for unit in game.state.units.values():
            if unit.side == ship.side and place_of(game, unit) == ship.place:
                yield plain("Take on", unit.name, commands.Embark(ship.id, (unit.id,)))
