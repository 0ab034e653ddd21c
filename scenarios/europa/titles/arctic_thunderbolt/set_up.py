"""Rule 41: the Allies plan and place the Soviets, the Axis deploys, and the Western Allies load."""

from campaign.kernel.refusal import refuse
from scenarios.europa.commands import BreakDown, Deploy, PlanLanding
from scenarios.europa.model.units import AirUnit, Unit
from scenarios.europa.rules.book import Usual
from scenarios.europa.rules.breakdowns import check_break_down
from scenarios.europa.rules.deployment import check_deploy, check_placing
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.landings import check_plan
from scenarios.europa.titles.arctic_thunderbolt.amendment import ARCTIC_THUNDERBOLT, soviet_union

_RULE = "AT41"


def is_planning(game: Game) -> bool:
    """Whether this is the first of the Allies' two set-ups."""
    return game.state.day == 1


def _is_loading(game: Game) -> bool:
    return (game.side, game.state.phase) == ("allied", "set-up") and not is_planning(game)


def _check_turn(game: Game, piece: Unit | AirUnit) -> None:
    in_russia = piece.side == "allied" and piece.hex in soviet_union(game)
    if _is_loading(game) and in_russia:
        raise refuse(f"{piece} had to be set up before the Axis deployed", _RULE)


@ARCTIC_THUNDERBOLT.replaces(check_plan)
def before_the_axis_deploys(
    usual: Usual[[PlanLanding], list[Unit]], game: Game, order: PlanLanding
) -> list[Unit]:
    if _is_loading(game):
        fix = "Plan it in an initial phase, for the turn after"
        raise refuse(
            "The first landings had to be planned before the Axis deployed", _RULE, fix=fix
        )
    return usual(game, order)


@ARCTIC_THUNDERBOLT.replaces(check_deploy)
def soviet_forces_first(
    usual: Usual[[Deploy], Unit | AirUnit], game: Game, order: Deploy
) -> Unit | AirUnit:
    _check_turn(game, game.own_piece(order.unit))
    return usual(game, order)


@ARCTIC_THUNDERBOLT.replaces(check_break_down)
def in_the_arctic_only(usual: Usual[[BreakDown], Unit], game: Game, order: BreakDown) -> Unit:
    division = usual(game, order)
    _check_turn(game, division)
    if game.state.phase == "set-up" and division.hex and division.hex not in game.board.arctic:
        raise refuse(f"{division} may be deployed broken down only in the Arctic", _RULE)
    return division


@ARCTIC_THUNDERBOLT.replaces(check_placing)
def parts_in_the_arctic_only(
    usual: Usual[[Unit | AirUnit, str, str], None],
    game: Game,
    piece: Unit | AirUnit,
    at: str,
    number: str,
) -> None:
    usual(game, piece, at, number)
    is_part = any(piece.id in unit.parts for unit in game.state.units.values())
    if game.state.phase == "set-up" and is_part and at not in game.board.arctic:
        raise refuse(f"{piece} is part of a division, so it must deploy in the Arctic", _RULE)
