"""Where the picked units can move, in each way of moving."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, get_args

from campaign.kernel.words import listing, name_order
from scenarios.europa import queries
from scenarios.europa.actions import Action, why_not
from scenarios.europa.commands import Deploy, Move
from scenarios.europa.model.units import Mode
from scenarios.europa.rules.search import Route
from scenarios.europa.rules.sizes import cargo_size
from scenarios.europa.rules.stacking import has_room
from scenarios.europa.view import HexView

MODES: dict[Mode, str] = {
    "ordinary": "Move",
    "administrative": "Move administratively",
    "rail": "Move by rail",
}


class Moves(NamedTuple):
    """`routes` are those of `mode`. `closed` has the reason against each mode that has none."""

    view: HexView
    units: tuple[str, ...]
    mode: Mode
    routes: Mapping[str, Route]
    closed: dict[Mode, str]

    @property
    def modes(self) -> list[Mode]:
        return [mode for mode in MODES if mode not in self.closed]

    @property
    def note(self) -> str:
        game = self.view.game
        load = cargo_size(game, game.own_units(self.units))
        return f"Boarding takes {load} RE of rail capacity." if self.mode == "rail" else ""

    @property
    def listed(self) -> list[Action]:
        label = self.view.game.label
        hexes = sorted(self.routes, key=lambda at: (label(at) == at, name_order(label(at))))
        return [Action(f"{label(at)}: {self.routes[at].cost} MP", at, self.to(at)) for at in hexes]

    def to(self, at: str) -> Move:
        return Move(self.units, at, self.mode)

    def overstacks(self, at: str) -> bool:
        game = self.view.game
        return not has_room(game, at, [game.state.units[name] for name in self.units])


def moves_of(view: HexView, picked: Sequence[str], wanted: Mode) -> Moves | None:
    units = tuple(name for name in picked if name in view.units and view.units[name].hex)
    if not units:
        return None
    reaches = {mode: queries.reach(view, units, mode) for mode in get_args(Mode)}
    closed = {mode: _why_stuck(view, units, mode) for mode, routes in reaches.items() if not routes}
    choices: list[Mode] = [wanted, *MODES]
    mode: Mode = next((mode for mode in choices if mode not in closed), "ordinary")
    return Moves(view, units, mode, reaches[mode], closed)


def arrival(view: HexView, coming: Sequence[str], at: str, mode: Mode) -> Action | None:
    """The order, legal or not, that would bring some pieces to a hex."""
    known = (view.units.get(name) or view.air.get(name) for name in coming)
    pieces = [p for p in known if p and p.side == view.turn.side and p.hex not in ("", at)]
    if not pieces:
        return None
    names = listing(piece.name for piece in pieces)
    if view.phase == "set-up":
        *first, last = (Deploy(piece.id, at) for piece in pieces)
        return Action(f"Deploy {names} here", at, last, tuple(first))
    units = tuple(piece.id for piece in pieces)
    route = queries.reach(view, units, mode).get(at)
    cost = f": {route.cost} MP" if route else ""
    return Action(f"Move {names} here{cost}", at, Move(units, at, mode))


def _why_stuck(view: HexView, units: tuple[str, ...], mode: Mode) -> str:
    board, here = view.scenario.board, view.units[units[0]].hex
    free = (at for at in board.around(here) if at in board.land and at not in view.stacks)
    step = Move(units, next(free, board.around(here)[0]), mode)
    return why_not(view, Action("", step.to, step)) or "No hex is in reach of all of them."
