"""E26.3e: naval gunfire support."""

from collections.abc import Sequence

from campaign.kernel.refusal import refuse
from campaign.kernel.words import listing
from scenarios.europa.commands import Bombard
from scenarios.europa.model.ships import Ship
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.waters import is_coast


@rule
def check_bombard(game: Game, order: Bombard) -> list[Ship]:
    ships = game.own_ships(order.ships)
    game.check_hex(order.hex)
    label = game.map.label(order.hex)
    if not is_coast(game, order.hex):
        raise refuse(f"{label} is not a coastal hex", "E26.3e")
    if number := game.board.barred[game.side].get(order.hex):
        raise refuse(f"{label} is closed to this side", number)
    for ship in ships:
        if not ship.gunnery:
            raise refuse(f"{ship} has no guns", "E26.3e")
        if not ship.hex or game.distance(ship.hex, order.hex) > 1:
            raise refuse(f"{ship} is neither in {label} nor next to it", "E26.3e")
        if ship.spent:
            fix = "It takes on more in an initial phase at a naval base"
            raise refuse(f"{ship} has fired its shells", "E26.3e", fix=fix)
    return ships


def bombard(game: Game, order: Bombard, ships: list[Ship]) -> None:
    for ship in ships:
        game.change(ship, target=order.hex, spent=True)
    text = f"Gunfire on {game.map.label(order.hex)} is given by {listing(map(str, ships))}"
    game.tell("gunfire", "E26.3e", text, at=order.hex)


@rule
def gunfire_points(game: Game, at: str, units: Sequence[Unit]) -> int:
    """What ships add to these units' fight for a hex: at most the units' own printed strength."""
    if not units or not game.state.ships:
        return 0
    side = units[0].side
    guns = sum(ship.firepower for ship in game.fleet(side) if ship.target == at)
    printed = (u.counter.attack if side == game.side else u.counter.defence for u in units)
    return min(guns, sum(printed))
