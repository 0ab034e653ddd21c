"""What the hex page shows for a selection: the hexes to mark, and the panel beside the map.

The page knows no rule. Everything here is asked of the referee's queries, on the reader's view.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, get_args

from werkzeug.datastructures import MultiDict

from campaign.kernel.events import GM
from campaign.kernel.refusal import Refusal, refuse
from campaign.kernel.words import listing, shortened
from forms.text.tokens import key_of
from gm_console.store.snapshots import encode
from scenarios.europa import queries
from scenarios.europa.actions import Action, ActionGroup, actions
from scenarios.europa.commands import (
    Answer,
    Attack,
    Command,
    EndPhase,
    EndTurn,
    Instruct,
    Move,
    Overrun,
)
from scenarios.europa.model.basics import SIDES
from scenarios.europa.model.units import Mode
from scenarios.europa.rules.odds import Assessment
from scenarios.europa.rules.overruns import OverrunAssessment
from scenarios.europa.rules.search import Route
from scenarios.europa.ship_view import ShipView
from scenarios.europa.view import AirView, HexView, Piece


class Mark(NamedTuple):
    """A hex to tint as `kind`. A click on it sends `order`, or else opens the selection `ask`."""

    hex: str
    kind: str
    label: str = ""
    order: str = ""
    ask: Mapping[str, object] | None = None


@dataclass
class Selection:
    view: HexView
    overlay: str
    mode: Mode
    at: str = ""
    box: str = ""
    here: list[Piece] = field(default_factory=list)
    own: list[str] = field(default_factory=list)
    joining: Action | None = None
    picked: list[str] = field(default_factory=list)
    modes: list[Mode] = field(default_factory=list)
    routes: Mapping[str, Route] = field(default_factory=dict)
    groups: list[ActionGroup] = field(default_factory=list)
    side_groups: list[ActionGroup] = field(default_factory=list)
    aimed: ActionGroup | None = None
    could_attack: list[str] = field(default_factory=list)
    attack: Assessment | None = None
    overrun: OverrunAssessment | None = None
    faults: list[str] = field(default_factory=list)

    @property
    def place(self) -> str:
        return self.at or self.box

    @property
    def may_act(self) -> bool:
        view = self.view
        return not view.choice and view.awaited is not None and view.audience in (view.awaited, GM)

    @property
    def endings(self) -> list[Action]:
        offered = (action for group in self.side_groups for action in group.actions)
        return [action for action in offered if isinstance(action.command, EndPhase | EndTurn)]

    @property
    def arrivals(self) -> list[ActionGroup]:
        """What the side as a whole may do, but for what the panel has a place of its own for."""
        placed = EndPhase | EndTurn | Instruct | Answer
        return [g for g in self.side_groups if not isinstance(g.actions[0].command, placed)]

    @property
    def attack_order(self) -> Command:
        return Attack(tuple(self.picked), self.at)

    @property
    def overrun_order(self) -> Command:
        return Overrun(tuple(self.picked), self.at)

    def move_to(self, at: str) -> Command:
        return Move(tuple(self.picked), at, self.mode)


def select(view: HexView, position: str, asked: MultiDict[str, str]) -> Selection:
    """`at` is a hex, a town or a holding box, and `unit` the pieces picked there; with no `unit`
    at all, the likeliest is. `with` names units elsewhere that may be on their way to it."""
    mode: Mode = next((mode for mode in get_args(Mode) if mode == asked.get("mode")), "ordinary")
    chosen = Selection(
        view, asked.get("overlay", ""), mode, side_groups=_side_groups(view, position)
    )
    wanted = list(dict.fromkeys(asked.getlist("unit"))) if "unit" in asked else None
    try:
        _look_at(chosen, asked.get("at", "").strip())
        if chosen.may_act and chosen.place:
            _offer(chosen, wanted, asked.getlist("with"))
    except Refusal as refusal:
        chosen.faults += map(str, refusal.faults)
    groups = [g for g in (*chosen.groups, *chosen.side_groups) if any(a.hex for a in g.actions)]
    chosen.aimed = next((group for group in groups if group.title == asked.get("aim")), None)
    if view.phase == "set-up" and not chosen.aimed:
        chosen.aimed = next((group for group in chosen.groups if group.title == "Deploy"), None)
    return chosen


def overlays(view: HexView) -> dict[str, str]:
    terms = view.scenario.terms
    # A game of one day judges no supply.
    kinds = {"zoc": "ZOCs"} if terms.when else {"supply": "supply", "zoc": "ZOCs"}
    return {
        f"{k}-{s}": f"{terms.side_label(s)} {words}" for k, words in kinds.items() for s in SIDES
    }


def marks(chosen: Selection) -> list[Mark]:
    view, found = chosen.view, _overlay(chosen)
    if chosen.aimed:
        # Where a group offers two things in one hex, the first is the one that a click gives.
        for action in reversed(chosen.aimed.actions):
            found.append(Mark(action.hex or "", "reach", order=order_text(action.command)))
    elif chosen.could_attack:
        found += (Mark(view.units[unit].hex, "attacker") for unit in chosen.picked)
    elif chosen.picked:
        found += _ways_on(chosen)
    if view.choice and view.choice.hex:
        found.append(Mark(view.choice.hex, "target"))
    return [*found, Mark(chosen.at, "chosen")] if chosen.at else found


def order_text(command: Command) -> str:
    return encode(command).decode()


def _side_groups(view: HexView, position: str) -> list[ActionGroup]:
    """Each is tried against the rules, and a player clicks many times on one position."""
    latest: dict[str, tuple[str, list[ActionGroup]]] = view.scenario.board.table(_side_groups, dict)
    known, groups = latest.get(view.audience, ("", []))
    if known != position:
        latest[view.audience] = position, (groups := actions(view))
    return groups


def _ways_on(chosen: Selection) -> Iterator[Mark]:
    view = chosen.view
    for at, route in chosen.routes.items():
        if at in view.stacks:
            # A click on friends more often means to pick them, so joining them takes a second.
            ask = {"at": at, "with": chosen.picked, "mode": chosen.mode}
            yield Mark(at, "reach", str(route.cost), ask=ask)
        else:
            yield Mark(at, "reach", str(route.cost), order_text(chosen.move_to(at)))
    on_land = chosen.at and chosen.picked[0] in view.units and view.phase != "set-up"
    for at in view.scenario.board.around(chosen.at) if on_land else ():
        if any(unit.side != view.turn.side for unit in view.stacks.get(at, ())):
            together = {} if view.phase == "combat" else {"unit": chosen.picked}
            yield Mark(at, "target", ask={"at": at, **together})


def _look_at(chosen: Selection, typed: str) -> None:
    view, hexmap = chosen.view, chosen.view.scenario.map
    if typed in view.boxes:
        chosen.box = typed
    elif typed:
        towns = (place.hex for place in hexmap.places if key_of(place.name) == key_of(typed))
        found = hexmap.hexes_called(typed) or list(dict.fromkeys(towns))
        if len(found) != 1:
            text = f"“{shortened(typed)}” is {listing(found, 'or') or 'no hex or town of this map'}"
            raise refuse(text, fix="Say which" if found else "")
        chosen.at = found[0]
    if chosen.place:
        everything: list[Piece] = [*view.units.values(), *view.ships.values(), *view.air.values()]
        places = ((p, (view.place_of(p), getattr(p, "target", ""))) for p in everything)
        chosen.here = [piece for piece, where in places if chosen.place in where]


def _offer(chosen: Selection, wanted: list[str] | None, coming: list[str]) -> None:
    view = chosen.view
    own = [p for p in chosen.here if p.side == view.turn.side and view.place_of(p) == chosen.place]
    chosen.own = [piece.id for piece in own]
    defended = any(unit.side != view.turn.side for unit in view.stacks.get(chosen.at, ()))
    if defended and not set(wanted or ()) & {
        p.id for p in own if p.id not in view.units or not p.hex
    }:
        _aim_at_enemy(chosen, wanted)
        return
    if wanted is None:
        wanted = [p.id for p in sorted(own, key=lambda piece: not _has_work(view, piece))][:1]
    chosen.picked = [name for name in wanted if name in chosen.own]
    if chosen.picked:
        chosen.groups = actions(view, chosen.picked[0])
    if coming and (route := queries.reach(view, coming, chosen.mode).get(chosen.at)):
        label = f"Move {listing(view.units[unit].name for unit in coming)} here: {route.cost} MP"
        chosen.joining = Action(label, chosen.at, Move(tuple(coming), chosen.at, chosen.mode))
    if chosen.picked and all(name in view.units and view.units[name].hex for name in chosen.picked):
        reaches = {mode: queries.reach(view, chosen.picked, mode) for mode in get_args(Mode)}
        chosen.modes = [mode for mode, routes in reaches.items() if routes]
        if chosen.mode not in chosen.modes and chosen.modes:
            chosen.mode = chosen.modes[0]
        chosen.routes = reaches[chosen.mode]


def _has_work(view: HexView, piece: Piece) -> bool:
    if isinstance(piece, AirView):
        return view.phase == "air" and piece.operative and not piece.flown
    if isinstance(piece, ShipView):
        return view.phase == "movement"
    return view.phase != "air" and (piece.mps_left > 0 or view.phase != "movement")


def _aim_at_enemy(chosen: Selection, wanted: list[str] | None) -> None:
    view, at = chosen.view, chosen.at
    able = queries.attackers_of(view, at)
    moving = view.phase in ("movement", "exploitation")
    beside = [unit.id for unit in view.game.beside(at) if unit.side == view.turn.side]
    chosen.could_attack = beside if moving else able
    chosen.picked = able if wanted is None else [u for u in wanted if u in chosen.could_attack]
    if not chosen.picked:
        return
    if moving and len({view.units[unit].hex for unit in chosen.picked}) == 1:
        chosen.overrun = queries.overrun_preview(view, at, chosen.picked)
    if view.phase != "exploitation":
        chosen.attack = queries.attack_preview(view, at, chosen.picked)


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
        *(
            Mark(at, "supplied" if at in picture.supplied else "weak")
            for at in picture.unisolated | picture.supplied
        ),
        *(Mark(at, "supplied", "S") for at in picture.sources),
    ]
