"""E29: replacement points, and rebuilding units with them."""

from fractions import Fraction

from msgspec.structs import replace

from campaign.kernel.refusal import Fault, Refusal, refuse
from scenarios.europa.commands import Replace
from scenarios.europa.model.basics import exact
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.deployment import check_placing, put_down
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.stacking import check_room
from scenarios.europa.rules.supply import has_full_supply
from scenarios.europa.rules.supply_lines import full_sources


def replacement_points(game: Game, nation: str) -> Fraction:
    return exact(game.state.replacements.get(nation, "0"))


def credit(game: Game, nation: str, points: Fraction | int, number: str) -> None:
    if points:
        game.state.replacements[nation] = str(total := replacement_points(game, nation) + points)
        text = f"{nation.title()} replacement points go {'up' if points > 0 else 'down'} to {total}"
        game.tell("replacements", number, text)


def grant_replacements(game: Game) -> None:
    turn = game.turn
    for grant in game.terms.replacements:
        due = (grant.date, grant.side, "") == (turn.date, turn.side, turn.special)
        if due and (grant.hex is None or game.owns(grant.side, grant.hex)):
            credit(game, grant.nation, grant.points, "E29")


@rule
def replacement_fault(game: Game, unit: Unit) -> Fault | None:
    """Why a title never lets this unit be rebuilt."""
    return None


@rule
def replacement_hexes(game: Game, unit: Unit) -> list[str]:
    return list(full_sources(game, unit.side, unit.nation))


def replacement_cost(unit: Unit) -> int:
    if unit.full_strength:
        return max(1, unit.full_strength.attack - unit.counter.attack)
    return max(1, unit.counter.attack)


@rule
def check_replace(game: Game, order: Replace) -> Unit:
    unit = game.own_piece(order.unit)
    if not isinstance(unit, Unit) or not (unit.full_strength or unit.status == "eliminated"):
        raise refuse(f"{unit} is neither an eliminated ground unit nor a cadre", "E29")
    if fault := replacement_fault(game, unit):
        raise Refusal(fault)
    if (cost := replacement_cost(unit)) > (points := replacement_points(game, unit.nation)):
        needed = f"{cost} replacement point{'s' * (cost > 1)}"
        raise refuse(f"{unit} needs {needed}, and its nation has {points}", "E29")
    if unit.full_strength:
        if order.hex != unit.hex or not has_full_supply(game, unit):
            raise refuse("A cadre is rebuilt where it stands, and only in supply", "E29")
        check_room(game, unit.hex, [_rebuilt(unit)])
    elif order.hex not in replacement_hexes(game, unit):
        raise refuse(f"{unit} cannot be rebuilt in {game.map.label(order.hex)}", "E29")
    else:
        check_placing(game, unit, order.hex, "E29")
    return unit


def rebuild(game: Game, order: Replace, unit: Unit) -> None:
    game.state.units[unit.id] = _rebuilt(unit)
    put_down(game, unit, order.hex)
    text = f"{unit} is rebuilt in {game.map.label(order.hex)}"
    game.tell("arrival", "E29", text, at=order.hex, unit=unit.id)
    credit(game, unit.nation, -replacement_cost(unit), "E29")


def _rebuilt(unit: Unit) -> Unit:
    if unit.full_strength is None:
        return unit
    return replace(unit, counter=unit.full_strength, cadre=unit.counter, full_strength=None)
