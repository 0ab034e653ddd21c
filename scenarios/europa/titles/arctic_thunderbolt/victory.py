"""Rule 42: points for territory and for net losses, which can go down as well as up."""

from fractions import Fraction

from msgspec.structs import replace

from scenarios.europa.model.basics import NOTHING, SIDES, Side, enemy, exact
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import Usual
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.scoring import award, end_game
from scenarios.europa.rules.sequence import open_phase
from scenarios.europa.rules.sizes import size
from scenarios.europa.titles.arctic_thunderbolt.amendment import (
    ALTA,
    ARCTIC_THUNDERBOLT,
    BARDUFOSS,
    NARVIK,
    PETSAMO,
    is_soviet,
    soviet_union,
)

_RULE = "AT42"
_NAMED = {NARVIK: "narvik", ALTA: "alta", PETSAMO: "petsamo", BARDUFOSS: "bardufoss"}


def prizes(game: Game, side: Side) -> dict[str, int]:
    """What each place is worth to a side."""
    ports = dict.fromkeys(sorted(game.map.ports.keys() - soviet_union(game)), "port")
    named = {at: kind for at, kind in _NAMED.items() if at in game.board.number}
    return {at: game.terms.figures[f"{side}_{kind}"] for at, kind in (ports | named).items()}


def _res_lost(game: Game, unit: Unit) -> Fraction:
    if unit.full_strength:
        return size(game, replace(unit, counter=unit.full_strength)) - size(game, unit)
    return size(game, unit) if unit.status == "eliminated" else NOTHING


def awards(game: Game, side: Side) -> dict[str, Fraction]:
    """What a side would score if the game ended now, and what for."""
    state, foe = game.state, enemy(side)
    troops = (unit for unit in state.units.values() if unit.side == foe and not is_soviet(unit))
    flight = (air for air in state.air.values() if air.side == foe and not is_soviet(air))
    fleet = (ship for ship in state.ships.values() if ship.side == foe)
    losses: dict[str, Fraction | int] = {
        "ground": sum((_res_lost(game, unit) for unit in troops), NOTHING),
        "naval": sum(ship.hits * (2 if ship.kind == "landing craft" else 1) for ship in fleet),
        "air": sum(air.status == "eliminated" for air in flight),
    }
    held = {at: points for at, points in prizes(game, side).items() if game.owns(side, at)}
    return {f"holding {game.label(at)}": Fraction(points) for at, points in held.items()} | {
        f"the enemy's {arm} losses": Fraction(lost) * game.terms.figures[f"{side}_{arm}"]
        for arm, lost in losses.items()
    }


def _restate(game: Game, times: int) -> None:
    """The points shown in play hold the standing awards. Any others, as of a house rule, stay."""
    for side in SIDES:
        heading = f"{side} standing points"
        before = sum(map(exact, game.noted(heading)))
        now = times * sum(awards(game, side).values())
        game.state.notes[heading] = (str(now),)
        game.state.points[side] = str(exact(game.state.points[side]) - before + now)


@ARCTIC_THUNDERBOLT.replaces(open_phase)
def keep_the_score(usual: Usual[[], None], game: Game) -> None:
    usual(game)
    _restate(game, 1)


@ARCTIC_THUNDERBOLT.replaces(end_game)
def count_it_out(usual: Usual[[str], None], game: Game, why: str) -> None:
    _restate(game, 0)
    for side in SIDES:
        for reason, points in awards(game, side).items():
            award(game, side, points, reason, _RULE)
    usual(game, why)
