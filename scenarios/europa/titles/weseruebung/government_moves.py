"""Rule 35A: orders that move a government, in the Allied initial phase."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Any

from campaign.kernel.refusal import Refusal, refuse
from scenarios.europa.commands import Special
from scenarios.europa.model.units import Mode, Unit
from scenarios.europa.rules.book import Usual, derived
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import SpecialOffer, SpecialOrder, special_orders
from scenarios.europa.rules.movement import rail_capacity_left, railway_at
from scenarios.europa.rules.routes import is_aboard, mps_left, routes
from scenarios.europa.rules.search import Route
from scenarios.europa.rules.voyages import Voyage, make_voyage, plan_voyage
from scenarios.europa.titles.weseruebung.amendment import (
    BRITAIN,
    CAPITALS,
    WESERUEBUNG,
    has_capitulated,
    homeland,
    is_neutral,
)
from scenarios.europa.titles.weseruebung.evacuation import frontier_cost
from scenarios.europa.titles.weseruebung.governments import (
    Government,
    government,
    governments,
    seize,
    settle,
)

_RULE = "W35A"
_LAST_MOVE = "government last moved by"

Leg = tuple[Mode, Fraction]


def verb_for(nation: str, how: str) -> str:
    """`how` is "road", "rail" or "sea"."""
    return f"send {nation} government by {how}"


def _traveller(game: Game, nation: str) -> tuple[Government, Unit]:
    ministers = government(game, nation)
    if game.side != "allied":
        raise refuse("Only the Allied player moves a government", _RULE)
    if ministers.standing == "captured" or has_capitulated(game, nation):
        raise refuse(f"{ministers.as_unit()} is out of the game", "W35B")
    spent = game.used(f"{nation} government")
    mode = game.noted(f"{nation} {_LAST_MOVE}")[0] if spent else ""
    return ministers, ministers.as_unit(str(spent), mode)


@derived
def legs(game: Game, nation: str, how: str) -> Mapping[str, Leg]:
    """Where it can go by "road" or "rail", each with the kind of movement and its cost."""
    ministers, unit = _traveller(game, nation)
    if unit.hex not in game.board.land:
        return {}
    modes: list[Mode] = ["rail"] if how == "rail" else ["administrative", "ordinary"]
    found: dict[str, Leg] = {}
    for mode in modes if ministers.is_at_home else ():
        if not unit.moved_by or (unit.moved_by == "administrative") == (mode == "administrative"):
            ways: Mapping[str, Route] = routes(game, unit, mode)
            found |= {at: (mode, route.cost) for at, route in ways.items()}
    if how == "road" and unit.moved_by != "administrative":
        for at in game.board.around(unit.hex):
            if _is_a_frontier(game, ministers, at) and (cost := frontier_cost(game, unit, at)):
                found[at] = ("ordinary", cost)
    return found


def _is_a_frontier(game: Game, ministers: Government, at: str) -> bool:
    if ministers.is_at_home:
        return is_neutral(game, at)
    return at in homeland(game, ministers.nation) and game.is_friendly("allied", at)


def _check_overland(nation: str, how: str, game: Game, order: Special) -> Leg:
    _, unit = _traveller(game, nation)
    game.check_hex(order.hex)
    if game.owns("axis", order.hex):
        raise refuse("A government may not enter a hex that the enemy owns", _RULE)
    if order.hex not in legs(game, nation, how):
        text = f"{unit} cannot reach {game.label(order.hex)} by {how}"
        fix = "To cross a frontier, first send it to the hex beside it"
        left = f"{text} with the {mps_left(game, unit)} MP that it has"
        raise refuse(left, _RULE, fix=fix if is_neutral(game, order.hex) else "")
    boards = how == "rail" and not is_aboard(unit)
    if boards and rail_capacity_left(game, railway_at(game, unit.hex)) < 1:
        raise refuse(f"{unit} needs 1 RE of rail capacity, and less is left", _RULE)
    return legs(game, nation, how)[order.hex]


def _go_overland(nation: str, game: Game, order: Special, leg: Leg) -> None:
    _, unit = _traveller(game, nation)
    if leg[0] == "rail" and not is_aboard(unit):
        game.use(f"{railway_at(game, unit.hex)} rail".strip(), 1)
    _arrive(game, nation, order.hex, *leg)


def _check_voyage(nation: str, game: Game, order: Special) -> Voyage:
    ministers, unit = _traveller(game, nation)
    if unit.moved_by == "administrative" or mps_left(game, unit) < game.charts.sea.mp:
        text = f"{unit} needs {game.charts.sea.mp} MP, and no administrative move, to go by sea"
        raise refuse(text, _RULE)
    abroad = order.hex in game.board.number and order.hex not in homeland(game, nation)
    if abroad or order.hex in ("", ministers.place):
        raise refuse(f"{unit} can sail to another port at home, to Britain or to France", _RULE)
    return plan_voyage(game, "" if ministers.standing == "at sea" else unit.hex, order.hex, 1)


def _sail(nation: str, game: Game, order: Special, voyage: Voyage) -> None:
    if make_voyage(game, voyage).sunk:
        seize(game, nation, "at sea")
    else:
        _arrive(game, nation, order.hex, "sea", Fraction(game.charts.sea.mp))


def _arrive(game: Game, nation: str, place: str, mode: str, cost: Fraction) -> None:
    ministers, is_home = government(game, nation), place in homeland(game, nation)
    game.use(f"{nation} government", cost)
    game.state.notes[f"{nation} {_LAST_MOVE}"] = (mode,)
    settle(game, nation, "at home" if is_home else "evacuated", place)
    if is_home:
        deed, number = ("returns", "W35B2") if ministers.is_gone else ("moves", _RULE)
    else:
        deed, number = "is evacuated", "W35B2"
    game.tell("government", number, f"{ministers} {deed} to {game.label(place)}", at=place)


def bring_to_port(game: Game) -> None:
    """One that escaped to sea, and was given no orders, makes for the nearest port."""
    for ministers in (each for each in governments(game) if each.standing == "at sea"):
        nation = ministers.nation
        ports = sorted(game.map.ports, key=partial(game.distance, ministers.place))
        for place in (*ports, BRITAIN):
            order = Special(verb_for(nation, "sea"), hex=place)
            with suppress(Refusal):
                _sail(nation, game, order, _check_voyage(nation, game, order))
                break
        else:
            seize(game, nation, "at sea, with no ship to carry it")


def _offers(nation: str, how: str, game: Game, unit_id: str) -> Iterator[SpecialOffer]:
    if unit_id or game.side != "allied":
        return
    with suppress(Refusal):
        places = [*game.map.ports, *game.boxes] if how == "sea" else legs(game, nation, how)
        title = f"Send the {nation.title()} government by {how}"
        for place in sorted(places, key=lambda at: (at not in game.map.place_at, game.label(at))):
            abroad = ", evacuating it" if place not in homeland(game, nation) else ""
            yield SpecialOffer(
                title, game.label(place) + abroad, Special(verb_for(nation, how), hex=place)
            )


def _order(nation: str, how: str) -> SpecialOrder:
    check: Callable[[Game, Special], Any] = partial(_check_overland, nation, how)
    carry_out: Callable[[Game, Special, Any], None] = partial(_go_overland, nation)
    if how == "sea":
        check, carry_out = partial(_check_voyage, nation), partial(_sail, nation)
    pattern = f"{verb_for(nation, how)} to HEX"
    return SpecialOrder(pattern, ("initial",), check, carry_out, partial(_offers, nation, how))


_ORDERS = {
    verb_for(nation, how): _order(nation, how)
    for nation in CAPITALS
    for how in ("road", "rail", "sea")
}


@WESERUEBUNG.replaces(special_orders)
def with_journeys(usual: Usual[[], dict[str, SpecialOrder]], game: Game) -> dict[str, SpecialOrder]:
    return usual(game) | _ORDERS
