"""Rule 26F: the river flotilla."""

from fractions import Fraction

from msgspec.structs import replace

from campaign.kernel.refusal import Fault, refuse
from scenarios.europa.model.basics import enemy
from scenarios.europa.model.hexes import hexside
from scenarios.europa.model.state import Mission
from scenarios.europa.model.units import AirUnit, Unit
from scenarios.europa.rules.bombing import score_hit
from scenarios.europa.rules.book import Usual
from scenarios.europa.rules.casualties import eliminate
from scenarios.europa.rules.deployment import check_placing
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.missions import ships_at_large
from scenarios.europa.rules.movement import movement_fault
from scenarios.europa.rules.terrain import Mover, gait, step_cost
from scenarios.europa.titles.fortress_holland.amendment import FORTRESS_HOLLAND

_BOAT = "boat"


def is_waterway(game: Game, at: str) -> bool:
    """A land hex with canals, or with a river or open water on some side."""
    board = game.board
    return at in board.land and (
        game.map.terrain_at[at] == "canal_intensive"
        or any(
            to not in board.land or hexside(at, to) in board.crossings for to in board.around(at)
        )
    )


@FORTRESS_HOLLAND.replaces(gait)
def boats_float(usual: Usual[[Unit], str], game: Game, unit: Unit) -> str:
    return _BOAT if unit.has(_BOAT) else usual(game, unit)


@FORTRESS_HOLLAND.replaces(step_cost)
def along_waterways(
    usual: Usual[[Mover, str, str], int | None], game: Game, mover: Mover, here: str, there: str
) -> int | None:
    if mover.gait != _BOAT:
        return usual(game, mover, here, there)
    barred = game.board.barring_rule(mover.side, here, there)
    return 1 if not barred and _share_water(game, here, there) else None


def _share_water(game: Game, here: str, there: str) -> bool:
    """Water lies between the two hexes or runs past their common corner, or both have canals."""
    board = game.board
    if there not in board.land:
        return False
    if hexside(here, there) in board.crossings:
        return True
    if "canal_intensive" in (game.map.terrain_at[here], game.map.terrain_at[there]):
        return is_waterway(game, here) and is_waterway(game, there)
    return any(
        beside not in board.land
        or {hexside(here, beside), hexside(there, beside)} <= board.crossings.keys()
        for beside in set(board.around(here)).intersection(board.around(there))
    )


@FORTRESS_HOLLAND.replaces(movement_fault)
def under_its_own_steam(
    usual: Usual[[Unit, str], Fault | None], game: Game, unit: Unit, mode: str
) -> Fault | None:
    if unit.has(_BOAT) and mode != "ordinary":
        return Fault(f"{unit} moves only along waterways, by ordinary movement", "FH26F")
    return usual(game, unit, mode)


@FORTRESS_HOLLAND.replaces(check_placing)
def moored(
    usual: Usual[[Unit | AirUnit, str, str], None],
    game: Game,
    piece: Unit | AirUnit,
    at: str,
    number: str,
) -> None:
    if isinstance(piece, Unit) and piece.has(_BOAT):
        game.check_hex(at)
        if not is_waterway(game, at):
            raise refuse(f"{game.map.label(at)} has no waterway for {piece}", "FH26F")
        # In every other way it is placed as the artillery that it is.
        piece = replace(piece, counter=replace(piece.counter, traits=("artillery",)))
    usual(game, piece, at, number)


@FORTRESS_HOLLAND.replaces(ships_at_large)
def boats_are_targets(usual: Usual[[], set[str]], game: Game) -> set[str]:
    return usual(game) | {boat.hex for boat in _enemy_boats(game)}


@FORTRESS_HOLLAND.replaces(score_hit)
def boats_sink(
    usual: Usual[[Mission, Fraction], None], game: Game, mission: Mission, points: Fraction
) -> None:
    boats = [boat for boat in _enemy_boats(game) if boat.hex == mission.hex]
    if mission.kind == "bomb ships" and boats:
        eliminate(game, boats[0], "by bombing", "FH26F")
    else:
        usual(game, mission, points)


def _enemy_boats(game: Game) -> list[Unit]:
    return [unit for unit in game.troops(enemy(game.side)) if unit.has(_BOAT)]
