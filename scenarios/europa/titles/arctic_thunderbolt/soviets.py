"""Rule 38G: the Soviets and the Western Allies fight separate wars on the ground."""

from collections.abc import Sequence

from msgspec.structs import replace

from campaign.kernel.refusal import Fault, Refusal, refuse
from scenarios.europa.commands import Attack, Overrun
from scenarios.europa.model.units import AirUnit, Unit
from scenarios.europa.rules.book import Usual
from scenarios.europa.rules.combat import check_attack
from scenarios.europa.rules.deployment import check_placing
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import may_end_up_in
from scenarios.europa.rules.landings import landing_fault
from scenarios.europa.rules.movement import group_routes, travel
from scenarios.europa.rules.overruns import OverrunAssessment, check_overrun
from scenarios.europa.rules.routes import forbidden_hexes
from scenarios.europa.rules.sequence import close_phase
from scenarios.europa.rules.shipping import sailing_fault, shore_fault
from scenarios.europa.rules.stacking import has_room
from scenarios.europa.rules.strength import Fight
from scenarios.europa.rules.terrain import exits, mover_of
from scenarios.europa.rules.zones import zones
from scenarios.europa.titles.arctic_thunderbolt.amendment import (
    ARCTIC_THUNDERBOLT,
    is_soviet,
    is_western,
    soviet_union,
)

_RULE = "AT38G"
TOO_FAR_WEST = Fault("Soviet units may not go west of column 22 of map 6B", _RULE)
NOT_WELCOME = Fault("Western units may not enter the Soviet Union, and must leave it", _RULE)


def _depth(game: Game, at: str) -> int:
    """How many hexes inside the Soviet Union a hex lies."""
    home = soviet_union(game)

    def survey() -> dict[str, int]:
        abroad = game.board.land - home - game.board.barred["allied"].keys()
        frontier = [at for at in abroad if not home.isdisjoint(game.board.around(at))]
        return {
            inside: min((game.distance(inside, out) for out in frontier), default=1)
            for inside in home
        }

    return game.board.table("depth in the Soviet Union", survey).get(at, 0)


def _closed_to(game: Game, unit: Unit) -> dict[str, Fault]:
    if is_soviet(unit):
        return dict.fromkeys(game.map.areas["west_of_xx22"], TOO_FAR_WEST)
    if not is_western(unit):
        return {}
    depth = _depth(game, unit.hex)
    inward = (at for at in soviet_union(game) if at != unit.hex and _depth(game, at) >= depth)
    return dict.fromkeys(inward, NOT_WELCOME)


@ARCTIC_THUNDERBOLT.replaces(forbidden_hexes)
def each_in_its_own_sphere(
    usual: Usual[[Unit], dict[str, Fault]], game: Game, unit: Unit
) -> dict[str, Fault]:
    return usual(game, unit) | _closed_to(game, unit)


@ARCTIC_THUNDERBOLT.replaces(may_end_up_in)
def unless_forced(
    usual: Usual[[Unit, str, str], bool], game: Game, unit: Unit, at: str, how: str
) -> bool:
    closed = _closed_to(game, unit)
    if at in closed and is_western(unit) and how == "retreat":
        ways_out = exits(game, mover_of(game, unit), unit.hex).keys() - closed.keys()
        hostile = zones(game, "axis")
        is_forced = all(game.holder(to) == "axis" or to in hostile for to in ways_out)
        return is_forced and usual(game, unit, at, how)
    return at not in closed and usual(game, unit, at, how)


@ARCTIC_THUNDERBOLT.replaces(close_phase)
def show_them_the_door(usual: Usual[[], None], game: Game) -> None:
    """A Western unit that was left in the Soviet Union spends its MPs on getting out."""
    is_due = (game.side, game.state.phase) == ("allied", "movement")
    for unit in game.troops("allied") if is_due else ():
        if is_western(unit) and unit.hex in soviet_union(game):
            found = group_routes(game, [unit], "ordinary")
            stops = [at for at in sorted(found) if has_room(game, at, [unit])]
            if stops:
                best = min(stops, key=lambda at: (_depth(game, at), found[at].cost))
                travel(game, unit, found[best], "ordinary", _RULE)
    usual(game)


@ARCTIC_THUNDERBOLT.replaces(check_placing)
def nor_be_placed_there(
    usual: Usual[[Unit | AirUnit, str, str], None],
    game: Game,
    piece: Unit | AirUnit,
    at: str,
    number: str,
) -> None:
    if isinstance(piece, Unit) and (fault := _closed_to(game, replace(piece, hex="")).get(at)):
        raise Refusal(fault)
    usual(game, piece, at, number)


@ARCTIC_THUNDERBOLT.replaces(landing_fault)
def nor_land_there(
    usual: Usual[[Unit, str], Fault | None], game: Game, unit: Unit, at: str
) -> Fault | None:
    return usual(game, unit, at) or (NOT_WELCOME if at in soviet_union(game) else None)


@ARCTIC_THUNDERBOLT.replaces(shore_fault)
def nor_go_ashore_there(
    usual: Usual[[Unit, str], Fault | None], game: Game, unit: Unit, port: str
) -> Fault | None:
    return usual(game, unit, port) or _closed_to(game, replace(unit, hex="")).get(port)


@ARCTIC_THUNDERBOLT.replaces(sailing_fault)
def not_in_western_ships(
    usual: Usual[[Unit], Fault | None], game: Game, unit: Unit
) -> Fault | None:
    if is_soviet(unit):
        return Fault(f"{unit} may not use Western transports or landing craft", _RULE)
    return usual(game, unit)


def _check_apart(units: Sequence[Unit]) -> None:
    if any(map(is_soviet, units)) and any(map(is_western, units)):
        raise refuse("Soviet and Western units may not attack together", _RULE)


@ARCTIC_THUNDERBOLT.replaces(check_attack)
def never_together(usual: Usual[[Attack], Fight], game: Game, order: Attack) -> Fight:
    _check_apart(game.own_units(order.units))
    return usual(game, order)


@ARCTIC_THUNDERBOLT.replaces(check_overrun)
def nor_in_an_overrun(
    usual: Usual[[Overrun], OverrunAssessment], game: Game, order: Overrun
) -> OverrunAssessment:
    _check_apart(game.own_units(order.units))
    return usual(game, order)
