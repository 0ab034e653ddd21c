"""Rule 38G, as it bears on ships and aircraft."""

from collections.abc import Sequence

from campaign.kernel.refusal import Fault, Refusal, refuse
from scenarios.europa.commands import Fly
from scenarios.europa.model.ships import Ship
from scenarios.europa.model.state import Task
from scenarios.europa.model.units import AirUnit, Unit
from scenarios.europa.rules.air_strength import lends_support
from scenarios.europa.rules.airbases import bases_for, mission_fault, recall
from scenarios.europa.rules.book import Usual
from scenarios.europa.rules.deployment import check_placing
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.gunfire import gunfire_points
from scenarios.europa.rules.missions import check_fly
from scenarios.europa.rules.shipping import after_voyage, check_steaming
from scenarios.europa.rules.ships import ships_at
from scenarios.europa.titles.arctic_thunderbolt.amendment import (
    ARCTIC_THUNDERBOLT,
    is_soviet,
    is_western,
    soviet_union,
)
from scenarios.europa.titles.arctic_thunderbolt.soviets import NOT_WELCOME, TOO_FAR_WEST

_RULE = "AT38G"


def _is_of_the_west(game: Game, piece: AirUnit | Ship) -> bool:
    """The RAF units that start in the Soviet Union (rule 41) may work with either ally."""
    guests = (air.id for air in game.scenario.air if air.hex in soviet_union(game))
    return is_western(piece) and piece.id not in guests


def _trespass(game: Game, piece: AirUnit | Ship, at: str) -> Fault | None:
    if is_soviet(piece):
        return TOO_FAR_WEST if at in game.boxes or at in game.map.areas["west_of_xx22"] else None
    return NOT_WELCOME if at in soviet_union(game) and _is_of_the_west(game, piece) else None


def _may_not_help(game: Game, air: AirUnit, helped: Unit | Ship, mission: str) -> bool:
    if is_soviet(air):
        return air.is_fighter and is_western(helped)
    return mission == "ground support" and is_soviet(helped) and _is_of_the_west(game, air)


@ARCTIC_THUNDERBOLT.replaces(mission_fault)
def each_keeps_to_its_own(
    usual: Usual[[AirUnit, str, str], Fault | None], game: Game, air: AirUnit, mission: str, at: str
) -> Fault | None:
    if fault := usual(game, air, mission, at) or _trespass(game, air, at):
        return fault
    if mission == "ground support" and at in game.board.number:
        near = [unit for unit in game.beside(at) if unit.side == air.side]
        is_barred = bool(near) and all(_may_not_help(game, air, unit, mission) for unit in near)
    else:
        there: dict[str, Sequence[Unit | Ship]] = {
            "defensive support": game.stack(at),
            "patrol": ships_at(game, air.side, at),
        }
        is_barred = any(_may_not_help(game, air, each, mission) for each in there.get(mission, ()))
    if is_barred:
        whose = "Western" if is_soviet(air) else "Soviet"
        return Fault(f"{air} may not fly {mission} for {whose} forces", _RULE)
    return None


@ARCTIC_THUNDERBOLT.replaces(lends_support)
def nor_counts_for_the_other(
    usual: Usual[[AirUnit, Sequence[Unit]], bool], game: Game, air: AirUnit, units: Sequence[Unit]
) -> bool:
    mission = "ground support" if air.side == game.side else "defensive support"
    is_barred = any(_may_not_help(game, air, unit, mission) for unit in units)
    return not is_barred and usual(game, air, units)


@ARCTIC_THUNDERBOLT.replaces(check_fly)
def no_joint_raids(usual: Usual[[Fly], list[AirUnit]], game: Game, order: Fly) -> list[AirUnit]:
    flight = usual(game, order)
    is_mixed = any(map(is_soviet, flight)) and any(_is_of_the_west(game, air) for air in flight)
    if is_mixed and order.mission.startswith("bomb"):
        fix = "Give each an order of its own"
        raise refuse("Soviet and Western air units may not bomb together", _RULE, fix=fix)
    return flight


@ARCTIC_THUNDERBOLT.replaces(bases_for)
def nor_bases_there(usual: Usual[[AirUnit], list[str]], game: Game, air: AirUnit) -> list[str]:
    return [base for base in usual(game, air) if not _trespass(game, air, base)]


@ARCTIC_THUNDERBOLT.replaces(check_placing)
def nor_starts_there(
    usual: Usual[[Unit | AirUnit, str, str], None],
    game: Game,
    piece: Unit | AirUnit,
    at: str,
    number: str,
) -> None:
    if isinstance(piece, AirUnit) and (fault := _trespass(game, piece, at)):
        raise Refusal(fault)
    usual(game, piece, at, number)


@ARCTIC_THUNDERBOLT.replaces(check_steaming)
def nor_sails_there(
    usual: Usual[[Sequence[Ship], str], None], game: Game, ships: Sequence[Ship], to: str
) -> None:
    for ship in ships:
        if fault := _trespass(game, ship, to):
            raise Refusal(fault)
    usual(game, ships, to)


@ARCTIC_THUNDERBOLT.replaces(after_voyage)
def soviet_patrols_go_home(usual: Usual[[str], list[Task]], game: Game, to: str) -> list[Task]:
    """Western ships gain nothing by sailing under a patrol that is already there."""
    if any(map(is_western, ships_at(game, "allied", to))):
        patrols = [m for m in game.state.missions if (m.kind, m.hex) == ("patrol", to)]
        for air in filter(is_soviet, (game.state.air[name] for m in patrols for name in m.air)):
            recall(game, air)
            text = f"{air} may not patrol over Western ships, and goes home"
            game.tell("mission", _RULE, text, at=to, unit=air.id)
    return usual(game, to)


@ARCTIC_THUNDERBOLT.replaces(gunfire_points)
def no_guns_for_a_soviet_attack(
    usual: Usual[[str, Sequence[Unit]], int], game: Game, at: str, units: Sequence[Unit]
) -> int:
    return 0 if game.side == "allied" and any(map(is_soviet, units)) else usual(game, at, units)
