"""Garrisons on the map: bound to their district and its posts until they are released."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from msgspec.structs import replace

from campaign.kernel.refusal import Fault, raise_any, refuse
from campaign.kernel.words import listing
from scenarios.europa.commands import Move, Overrun, Special
from scenarios.europa.model.basics import enemy, exact
from scenarios.europa.model.house_terms import Garrison
from scenarios.europa.model.units import Mode, Unit
from scenarios.europa.rules.book import Switch, Usual
from scenarios.europa.rules.breakdowns import exchange
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import (
    SpecialOffer,
    SpecialOrder,
    bulletin,
    special_marks,
    special_orders,
)
from scenarios.europa.rules.movement import check_move, group_routes
from scenarios.europa.rules.overruns import OverrunAssessment, check_overrun
from scenarios.europa.rules.ownership import walk
from scenarios.europa.rules.reinforcements import has_come
from scenarios.europa.rules.routes import allowance, mps_left, routes, ways
from scenarios.europa.rules.search import Route, Routes
from scenarios.europa.rules.sequence import close_turn, open_turn
from scenarios.europa.rules.stacking import has_room
from scenarios.europa.titles.options.confinement import confine

GARRISONS = Switch(
    "garrisons",
    "Garrisons on the map",
    "Garrisons stand on the map, keep to their district, and end each turn in a city or fort.",
)

_RULE = GARRISONS.rule
_Units = Sequence[Unit]


def _members(game: Game, garrison: Garrison) -> tuple[str, ...]:
    return game.state.notes.get(f"garrison {garrison.name}", garrison.units)


def _vacancies(game: Game, garrison: Garrison) -> tuple[str, ...]:
    """The type and size of each released unit that has not been made good."""
    return game.noted(f"vacancies {garrison.name}")


def _enrol(
    game: Game, garrison: Garrison, members: Sequence[str], vacancies: Sequence[str]
) -> None:
    game.state.notes[f"garrison {garrison.name}"] = tuple(members)
    game.state.notes[f"vacancies {garrison.name}"] = tuple(vacancies)
    game.changed()


def _kind(unit: Unit) -> str:
    return f"{unit.counter.type} {unit.counter.size}"


def _garrison_of(game: Game, unit: Unit) -> Garrison | None:
    return next((g for g in game.terms.house.garrisons if unit.id in _members(game, g)), None)


def _district(game: Game, garrison: Garrison) -> list[str]:
    return game.board.table(garrison, lambda: game.map.hexes_of(garrison.district))


def _posts(game: Game, garrison: Garrison) -> list[str]:
    fortified = game.terms.forts
    return [at for at in _district(game, garrison) if at in game.map.place_at or at in fortified]


def _outside(game: Game, unit: Unit) -> dict[str, Fault]:
    if (garrison := _garrison_of(game, unit)) is None:
        return {}
    fault = Fault(f"The garrison of {garrison.name} may not leave its district", _RULE)
    beyond = game.board.land.difference
    return game.board.table(
        (garrison, "outside"), lambda: dict.fromkeys(beyond(_district(game, garrison)), fault)
    )


def _stop_fault(game: Game, unit: Unit, at: str) -> Fault | None:
    """Why it may not be set down there by a deployment, an advance, a ship or an aircraft."""
    if (garrison := _garrison_of(game, unit)) is None or at in (posts := _posts(game, garrison)):
        return None
    text = f"{unit} is in garrison, and must end its turn in a city or fort of {garrison.name}"
    return Fault(text, _RULE, fix=f"Choose {_labels(game, posts)}")


def _ways_to_posts(game: Game, unit: Unit, garrison: Garrison) -> dict[str, Route]:
    """The posts that its MPs would still take it to in this turn."""
    mode: Mode = "administrative" if unit.moved_by == "administrative" else "ordinary"
    found = routes(game, unit, mode)
    if unit.has("c/m") and game.state.phase == "movement" and "exploitation" in game.turn.phases:
        graph, _, scale, _ = ways(game, unit, "ordinary")
        budget = int((mps_left(game, unit) + allowance(game, unit)) * scale)
        found = Routes(game.board, graph, unit.hex, budget, scale)
    return {at: found[at] for at in _posts(game, garrison) if at in found}


def _stray_fault(game: Game, unit: Unit, at: str, cost: Fraction | int, mode: str) -> Fault | None:
    """Why a move may not end there: the unit could not end its turn in a post."""
    if (garrison := _garrison_of(game, unit)) is None or at in (posts := _posts(game, garrison)):
        return None
    moved = replace(unit, hex=at, spent=str(exact(unit.spent) + cost), moved_by=mode)
    if _ways_to_posts(game, moved, garrison):
        return None
    text = (
        f"{unit} is in garrison, and from {at} it could not end its turn in a city or fort of "
        f"{garrison.name}"
    )
    return Fault(text, _RULE, fix=f"Keep within reach of {_labels(game, posts)}")


def _labels(game: Game, posts: Sequence[str]) -> str:
    return listing(map(game.map.label, posts), "or")


confine(GARRISONS, _outside, _stop_fault)


@GARRISONS.replaces(group_routes)
def within_reach_of_a_post(
    usual: Usual[[_Units, Mode], Mapping[str, Route]], game: Game, units: _Units, mode: Mode
) -> Mapping[str, Route]:
    found = usual(game, units, mode)
    for unit in (unit for unit in units if found and _garrison_of(game, unit)):
        own = routes(game, unit, mode)
        near = (at for at in found if not _stray_fault(game, unit, at, own[at].cost, mode))
        found = {at: found[at] for at in near}
    return found


@GARRISONS.replaces(check_move)
def move_within_reach(
    usual: Usual[[Move], dict[str, Route]], game: Game, order: Move
) -> dict[str, Route]:
    found, units = usual(game, order), game.own_units(order.units)
    faults = (_stray_fault(game, u, order.to, found[u.id].cost, order.mode) for u in units)
    raise_any(filter(None, faults))
    return found


@GARRISONS.replaces(check_overrun)
def overrun_within_reach(
    usual: Usual[[Overrun], OverrunAssessment], game: Game, order: Overrun
) -> OverrunAssessment:
    found, units = usual(game, order), game.own_units(order.units)
    faults = (_stray_fault(game, u, order.hex, found.costs[u.id], "ordinary") for u in units)
    raise_any(filter(None, faults))
    return found


@GARRISONS.replaces(exchange)
def parts_stay_on_duty(
    usual: Usual[[_Units, _Units], None], game: Game, old: _Units, new: _Units
) -> None:
    garrison = next(filter(None, (_garrison_of(game, unit) for unit in old)), None)
    usual(game, old, new)
    if garrison:
        staying = (name for name in _members(game, garrison) if name not in {u.id for u in old})
        _enrol(game, garrison, [*staying, *(unit.id for unit in new)], _vacancies(game, garrison))


def _alarm(game: Game, garrison: Garrison) -> str:
    """Why it is called out, if it is."""
    if any(game.holder(at) == enemy(garrison.side) for at in _district(game, garrison)):
        return "the enemy is in the district"
    return "its time is up" if has_come(game, garrison.released or "") else ""


def _release(game: Game, garrison: Garrison, units: _Units, why: str) -> None:
    staying = [name for name in _members(game, garrison) if name not in {u.id for u in units}]
    _enrol(game, garrison, staying, [*_vacancies(game, garrison), *map(_kind, units)])
    text = f"Released from the garrison of {garrison.name}, as {why}: {listing(map(str, units))}"
    game.tell("house rule", _RULE, text, at=units[0].hex)


@GARRISONS.replaces(open_turn)
def release_in_their_own_turn(usual: Usual[[], None], game: Game) -> None:
    usual(game)
    for garrison in game.terms.house.garrisons:
        if garrison.side == game.side and game.state.phase != "set-up":
            units = game.still_on_map(_members(game, garrison))
            if units and (why := _alarm(game, garrison)):
                _release(game, garrison, units, why)


@GARRISONS.replaces(close_turn)
def back_to_a_post(usual: Usual[[], None], game: Game) -> None:
    """One that is left in the open walks to the cheapest post, or else is put in the nearest."""
    for garrison in (each for each in game.terms.house.garrisons if each.side == game.side):
        posts = _posts(game, garrison)
        for unit in (u for u in game.still_on_map(_members(game, garrison)) if u.hex not in posts):
            ours = (at for at in posts if game.is_friendly(unit.side, at))
            roomy = [at for at in ours if has_room(game, at, [unit])]
            if not roomy:
                _release(game, garrison, [unit], "no post is left")
                continue
            found = _ways_to_posts(game, unit, garrison)
            costs = [(found[at].cost, at) for at in roomy if at in found]
            _, at = min(costs) if costs else min((game.distance(unit.hex, at), at) for at in roomy)
            text = f"{unit} goes back to its post at {game.map.label(at)}"
            game.tell("move", _RULE, text, at=at, unit=unit.id)
            walk(game, unit, found[at].path if at in found else [at])
    usual(game)


def _check_return(game: Game, order: Special) -> Garrison:
    units = game.own_units(order.units)
    ours = (each for each in game.terms.house.garrisons if each.side == game.side)
    garrison = next((g for g in ours if all(u.hex in _posts(game, g) for u in units)), None)
    if garrison is None:
        raise refuse("A unit joins a garrison in a city or fort of its district", _RULE)
    if why := _alarm(game, garrison):
        raise refuse(f"Nobody can return to the garrison of {garrison.name}: {why}", _RULE)
    vacancies = list(_vacancies(game, garrison))
    for unit in units:
        if _garrison_of(game, unit):
            raise refuse(f"{unit} is in garrison already", _RULE)
        if _kind(unit) not in vacancies:
            text = f"No {_kind(unit)} is missing from the garrison of {garrison.name}"
            fix = f"It lacks {listing(vacancies)}" if vacancies else ""
            raise refuse(text, _RULE, fix=fix)
        vacancies.remove(_kind(unit))
    return garrison


def _return(game: Game, order: Special, garrison: Garrison) -> None:
    vacancies = list(_vacancies(game, garrison))
    for unit in game.own_units(order.units):
        vacancies.remove(_kind(unit))
        text = f"{unit} joins the garrison of {garrison.name}"
        game.tell("house rule", _RULE, text, at=unit.hex, unit=unit.id)
    _enrol(game, garrison, [*_members(game, garrison), *order.units], vacancies)


def _returns(game: Game, name: str) -> Iterator[SpecialOffer]:
    if name in game.state.units:
        yield SpecialOffer("Garrison", "Take a released unit's place", Special("garrison", (name,)))


@GARRISONS.replaces(special_orders)
def add_the_order(usual: Usual[[], dict[str, SpecialOrder]], game: Game) -> dict[str, SpecialOrder]:
    if not game.terms.house.garrisons:
        return usual(game)
    order = SpecialOrder(
        "garrison UNITS", ("initial", "movement"), _check_return, _return, _returns
    )
    return usual(game) | {"garrison": order}


@GARRISONS.replaces(special_marks)
def mark(usual: Usual[[Unit], list[str]], game: Game, unit: Unit) -> list[str]:
    return usual(game, unit) + ["garrison"] * bool(unit.hex and _garrison_of(game, unit))


@GARRISONS.replaces(bulletin)
def roll_call(usual: Usual[[], dict[str, list[str]]], game: Game) -> dict[str, list[str]]:
    lines = []
    for garrison in game.terms.house.garrisons:
        units, lacks = game.still_on_map(_members(game, garrison)), _vacancies(game, garrison)
        released = f"; released: {listing(lacks)}" if lacks else ""
        lines.append(f"{garrison.name}: {listing(map(str, units)) or 'nobody'}{released}")
    return usual(game) | ({f"Garrisons ({_RULE})": lines} if lines else {})
