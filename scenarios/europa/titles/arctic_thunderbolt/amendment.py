"""The title's amendment, and the names that its modules share."""

from scenarios.europa.model.basics import SIDES, Side
from scenarios.europa.model.ships import Ship
from scenarios.europa.model.units import AirUnit, Unit
from scenarios.europa.rules.book import Amendment
from scenarios.europa.rules.game import Game, renumber

_AWARDS = ("narvik", "alta", "petsamo", "port", "bardufoss", "ground", "naval", "air")

ARCTIC_THUNDERBOLT = Amendment(
    figures=(
        *("port_supply", "port_hit", "long_range", "base_turns"),
        *("replacement_points", "air_points", "beaufighter", "sunderland"),
        *(f"{side}_{what}" for side in SIDES for what in _AWARDS),
    ),
    areas=("soviet_union", "west_of_xx22"),
)

NARVIK, ALTA, PETSAMO, BARDUFOSS = "5C:1010", "6B:0632", "6B:1220", "5C:0708"
RAILHEAD = "5C:1621"
BRITAIN, SULLOM_VOE, TRONDHEIM = "Britain", "Sullom Voe", "Trondheim"

_CITATIONS = {
    "E12.1": "AT12C",
    "E14.3": "AT14A",
    "E26.2": "AT32",
    "E26.3d": "AT31",
    "E26.3g": "AT34F",
    "E26.3j": "AT30A9",
    "E27": "AT36",
    "E29": "AT40",
}
renumber(ARCTIC_THUNDERBOLT, _CITATIONS)


def is_soviet(piece: Unit | AirUnit | Ship) -> bool:
    return piece.nation == "soviet"


def is_western(piece: Unit | AirUnit | Ship) -> bool:
    return piece.side == "allied" and not is_soviet(piece)


def soviet_union(game: Game) -> frozenset[str]:
    return game.map.areas["soviet_union"]


def opens_initial_phase(game: Game, side: Side) -> bool:
    return (game.side, game.state.phase) == (side, "initial")
