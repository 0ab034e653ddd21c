"""E17.2, E26.1: holding boxes, and putting pieces in a hex, a box or a carrier."""

from campaign.kernel.refusal import refuse
from scenarios.europa.model.units import AirUnit, Unit
from scenarios.europa.rules.airbases import check_base, station
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.game import Game


def check_berth(game: Game, piece: Unit | AirUnit, place: str, number: str) -> bool:
    """True if the place is a box or a carrier that takes the piece, and false if it is neither."""
    if place not in game.boxes and place not in game.state.ships:
        return False
    if isinstance(piece, AirUnit):
        check_base(game, [piece], place)
    elif place not in game.boxes or game.boxes[place].side != piece.side:
        raise refuse(f"{piece} cannot be placed in {game.label(place)}", number)
    return True


def put(game: Game, piece: Unit | AirUnit, place: str) -> None:
    if isinstance(piece, AirUnit):
        station(game, piece, place)
    elif place in game.boxes:
        game.change(piece, hex="", status="off map", box=place)
    else:
        game.change(piece, hex=place, status="on map")


@rule
def enter_box(game: Game, unit: Unit, name: str) -> None:
    """A unit has come by sea to a box, where it wants for nothing."""
    game.state.building.pop(unit.id, None)
    game.change(unit, hex="", status="off map", box=name, dry_spell=0, fed=False, isolated=False)


@rule
def leave_box(game: Game, unit: Unit) -> None:
    """A unit is about to sail from its box. A title may take note."""
