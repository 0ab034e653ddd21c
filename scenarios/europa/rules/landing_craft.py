"""E26.3d: the run from the transports to a beach."""

from collections.abc import Sequence

from campaign.kernel.refusal import refuse
from scenarios.europa.commands import Embark
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.sea import stow
from scenarios.europa.rules.shipping import (
    cross_mines,
    draw_supplies,
    embark,
    place_of,
    supply_load,
)
from scenarios.europa.rules.ships import berth, room_aboard, ships_at
from scenarios.europa.rules.sizes import cargo_size
from scenarios.europa.rules.waters import rings


def check_craft(game: Game, units: Sequence[Unit], supplies: int, beach: str) -> list[Embark]:
    """The craft that each unit and each RE of supplies goes in. Each craft takes one load a turn,
    from ships that lie in the beach's hex or one hex off by water."""
    place, label = place_of(game, units[0]), game.map.label(beach)
    near = sum(ring for ring, _ in zip(rings(game, beach), range(2), strict=False))
    afloat = all(unit.aboard for unit in units)
    if not afloat or place in game.boxes or not game.board.holds(near, place):
        text = f"To land, {units[0]} must be aboard a ship in {label} or next to it"
        raise refuse(text, "E26.3d", fix="Sail its transport and some landing craft there first")
    ships = ships_at(game, game.side, place)
    craft = [ship for ship in ships if ship.kind == "landing craft"]
    craft += [s for s in ships_at(game, game.side, beach) if s.kind == "landing craft"]
    craft = list(dict.fromkeys(craft))
    ready = [Embark(u.aboard, (u.id,)) for u in units if any(u.aboard == s.id for s in craft)]
    others = [unit for unit in units if not any(unit.aboard == ship.id for ship in craft)]
    loadings = stow(game, others, craft)
    room = {ship.id: room_aboard(game, ship) for ship in craft}
    for loading in loadings or ():
        room[loading.ship] -= cargo_size(game, [game.state.units[loading.units[0]]])
    if supplies > (carried := sum(ship.supplies for ship in ships)):
        raise refuse(f"The ships off {label} carry {carried} RE of supplies", "E26.3d")
    for ship in craft if loadings is not None else ():
        if taken := min(supplies, ship.supplies + int(room[ship.id] / supply_load(game, 1))):
            ready.append(Embark(ship.id, supplies=taken))
            supplies -= taken
    if loadings is None or supplies:
        raise refuse(f"The landing craft off {label} have too little room left", "E26.3d")
    return ready + loadings


def run_in(game: Game, loadings: Sequence[Embark], beach: str) -> int:
    """Gives the REs of supplies that reach the beach. A craft meets its mines once a turn."""
    ships = game.state.ships
    for loading in loadings:
        units = [game.state.units[name] for name in loading.units]
        moving = [unit for unit in units if unit.aboard != loading.ship]
        if moving:
            embark(game, loading, moving)
    stores = [ship for ship in game.fleet(game.side) if ship.supplies and ship.hex]
    stores = [ship for ship in stores if game.distance(ship.hex, beach) <= 1]
    draw_supplies(game, stores, sum(loading.supplies for loading in loadings))
    for name in dict.fromkeys(loading.ship for loading in loadings):
        if ships[name].hex != beach:
            cross_mines(game, berth(game, ships[name], beach), beach)
    for loading in loadings:
        units = [game.state.units[name] for name in loading.units]
        load = cargo_size(game, units) + supply_load(game, loading.supplies)
        game.use(f"hold {loading.ship}", load)
    return sum(loading.supplies for loading in loadings if ships[loading.ship].hex)
