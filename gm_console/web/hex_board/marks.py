"""The hexes to tint, and what a click on each does."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from gm_console.web.hex_board.guide import Guide
from gm_console.web.hex_board.news import News
from gm_console.web.hex_board.selection import Selection, order_text
from reports.hexes.mixed_numbers import mixed, with_mixed_numbers
from scenarios.europa import queries
from scenarios.europa.model.basics import SIDES
from scenarios.europa.view import HexView

# For each overlay, what its tints mean.
KEYS = {
    "supply": (
        ("source", "A full source of supply, marked S"),
        ("supplied", "In full supply"),
        ("weak", "Out of supply, but not isolated"),
        ("none", "Isolated: no line to a source"),
    ),
    "zoc": (("zoc", "In a ZOC"), ("weak", "In a reduced ZOC")),
}


class Mark(NamedTuple):
    """A hex to tint as `kind`. A click on it sends `order`, or else opens the selection `ask`."""

    hex: str
    kind: str
    label: str = ""
    order: str = ""
    ask: Mapping[str, object] | None = None


def marks(chosen: Selection, news: News) -> list[Mark]:
    view, found = chosen.view, _overlay(chosen)
    found += (Mark(at, "guide") for at in Guide(view).hexes)
    found += (Mark(at, "plan", "landing") for at in {plan.hex for plan in view.plans.values()})
    if not chosen.picked:
        found += (Mark(at, "news") for at in news.places)
    if chosen.aimed:
        found += _aiming(chosen)
    elif chosen.target:
        found += (Mark(view.units[unit].hex, "attacker") for unit in chosen.picked)
    elif chosen.moves:
        found += _ways_on(chosen)
    if chosen.at:
        found.append(Mark(chosen.at, "chosen"))
    if view.choice and view.choice.hex:
        found.append(Mark(view.choice.hex, "target"))
    return found


def elsewhere(chosen: Selection) -> dict[str, object]:
    """What a click on an unmarked hex asks for: the hex goes under the name `key`."""
    if chosen.aim:
        ask = {"at": chosen.place, "unit": chosen.picked or "", "aim": chosen.aim}
        return {"key": "missed", "ask": ask}
    if chosen.aimed:
        return {"key": "at", "ask": {"with": chosen.picked}}
    if chosen.moves and chosen.moves.routes:
        return {"key": "at", "ask": {"with": chosen.moves.units, "mode": chosen.mode}}
    return {"key": "at", "ask": {}}


def overlays(view: HexView) -> dict[str, str]:
    terms = view.scenario.terms
    # A game of one day judges no supply.
    kinds = {"zoc": "ZOCs"} if terms.when else {"supply": "supply", "zoc": "ZOCs"}
    return {
        f"{k}-{s}": f"{terms.side_label(s)} {words}" for k, words in kinds.items() for s in SIDES
    }


def _aiming(chosen: Selection) -> Iterator[Mark]:
    """Unless the order was asked for, a click on friends means to pick them."""
    view = chosen.view
    taken = set() if chosen.aim else {*view.stacks, *(air.hex for air in view.air.values())}
    # Where a group offers two things in one hex, the first is the one that a click gives.
    for action in reversed(chosen.aimed.actions if chosen.aimed else ()):
        if action.hex:
            order = "" if action.hex in taken else order_text(*action.commands)
            yield Mark(action.hex, "reach", with_mixed_numbers(action.tag), order)


def _ways_on(chosen: Selection) -> Iterator[Mark]:
    view, moves = chosen.view, chosen.moves
    if moves is None:
        return
    for at, route in moves.routes.items():
        # A click on friends more often means to pick them, so joining them takes a second.
        order = "" if at in view.stacks else order_text(moves.to(at))
        yield Mark(at, "reach full" if moves.overstacks(at) else "reach", mixed(route.cost), order)
    for at in view.scenario.board.around(chosen.at) if chosen.at and view.phase != "set-up" else ():
        if any(unit.side != view.turn.side for unit in view.stacks.get(at, ())):
            is_lone = view.phase == "combat" and len(moves.units) == 1
            yield Mark(at, "target", ask={"at": at} if is_lone else {"at": at, "unit": moves.units})


def _overlay(chosen: Selection) -> list[Mark]:
    what, _, typed = chosen.overlay.partition("-")
    side = next((side for side in SIDES if side == typed), None)
    if side is None:
        return []
    if what == "zoc":
        zones = queries.zoc_picture(chosen.view, side)
        return [Mark(at, "zoc" if full else "weak") for at, full in zones.items()]
    picture = queries.supply_picture(chosen.view, side)
    return [
        *(Mark(at, "supplied") for at in picture.supplied),
        *(Mark(at, "weak") for at in picture.unisolated - picture.supplied),
        *(Mark(at, "source", "S") for at in picture.sources),
    ]
