"""E26.3: what ships carry, and what hits do to them."""

from fractions import Fraction

from scenarios.europa.model.basics import Side, enemy, exact
from scenarios.europa.model.ships import Ship
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.airbases import based_at, divert, recall, station
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.casualties import destroy_aircraft, eliminate
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.scoring import award
from scenarios.europa.rules.sizes import cargo_size


def ships_at(game: Game, side: Side, place: str) -> list[Ship]:
    return [ship for ship in game.fleet(side) if ship.place == place]


def passengers(game: Game, ship: Ship) -> list[Unit]:
    return [unit for unit in game.state.units.values() if unit.aboard == ship.id]


def room_aboard(game: Game, ship: Ship) -> Fraction:
    """In REs. `used` holds what a title has booked for this player turn."""
    if not ship.carries_cargo:
        return Fraction(0)
    stores = Fraction(ship.supplies, game.charts.sea.supplies_per_re) + game.used(f"hold {ship.id}")
    return ship.capacity - cargo_size(game, passengers(game, ship)) - stores


def is_in_port(game: Game, ship: Ship) -> bool:
    return bool(ship.box) or (ship.hex in game.map.ports and game.is_friendly(ship.side, ship.hex))


def berth(game: Game, ship: Ship, place: str) -> Ship:
    """Put a ship in a hex or a box, with its air units."""
    if place in game.boxes:
        moved = game.change(ship, hex="", status="off map", box=place, target="")
    else:
        moved = game.change(ship, hex=place, status="on map", target="")
    for air in based_at(game, ship.id):
        recall(game, air)
        station(game, air, ship.id)
    return moved


def damage_ship(game: Game, ship: Ship, hits: int, why: str, number: str) -> None:
    ship = game.state.ships[ship.id]
    ship = game.change(ship, hits=min(ship.strength, ship.hits + hits))
    if ship.hits == ship.strength:
        sink(game, ship, why, number)
    else:
        text = f"{ship} is damaged {why}, and has taken {ship.hits} of {ship.strength} hits"
        game.tell("damage", number, text, at=ship.hex, unit=ship.id)


@rule
def sink(game: Game, ship: Ship, why: str, number: str) -> None:
    """All that is aboard goes down with it."""
    game.tell("loss", number, f"{ship} is sunk {why}", at=ship.hex, unit=ship.id)
    for unit in passengers(game, ship):
        eliminate(game, unit, f"with {ship}", number)
    divert(game, ship.id)
    for air in based_at(game, ship.id):
        destroy_aircraft(game, air, f"with {ship}", number)
    game.change(ship, hex="", status="eliminated", supplies=0, target="")
    worth = exact(game.terms.sea.loss.get(ship.kind, "0"))
    award(game, enemy(ship.side), worth, f"sinking {ship}", number)


@rule
def naval_bases(game: Game, side: Side) -> list[str]:
    """The boxes and hexes where its ships take on shells and are repaired."""
    return [
        place
        for place in game.terms.sea.naval_bases
        if (game.boxes[place].side == side if place in game.boxes else game.owns(side, place))
    ]
