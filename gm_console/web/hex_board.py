"""What the hex page shows for a selection: the hexes to mark, and the panel beside the map.

The page knows no rule. Everything here is asked of the referee's queries, on the reader's view.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, get_args

from werkzeug.datastructures import MultiDict

from campaign.kernel.events import GM
from campaign.kernel.refusal import Refusal
from gm_console.store.snapshots import encode
from scenarios.europa import queries
from scenarios.europa.actions import Action, Group, actions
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
from scenarios.europa.view import AirView, HexView, UnitView

OVERLAYS = {
    f"{what}-{side}": f"{side.title()} {words}"
    for what, words in (("supply", "supply"), ("zoc", "ZOCs"))
    for side in SIDES
}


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
    at: str
    overlay: str
    mode: Mode
    here: list[UnitView | AirView] = field(default_factory=list)
    picked: list[str] = field(default_factory=list)
    modes: list[Mode] = field(default_factory=list)
    routes: Mapping[str, Route] = field(default_factory=dict)
    groups: list[Group] = field(default_factory=list)
    side_groups: list[Group] = field(default_factory=list)
    aimed: Group | None = None
    could_attack: list[str] = field(default_factory=list)
    attack: Assessment | None = None
    overrun: OverrunAssessment | None = None
    faults: list[str] = field(default_factory=list)

    @property
    def may_act(self) -> bool:
        view = self.view
        return not view.choice and view.awaited is not None and view.audience in (view.awaited, GM)

    @property
    def endings(self) -> list[Action]:
        offered = (action for group in self.side_groups for action in group.actions)
        return [action for action in offered if isinstance(action.command, EndPhase | EndTurn)]

    @property
    def arrivals(self) -> list[Group]:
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


def select(view: HexView, asked: MultiDict[str, str]) -> Selection:
    """`at` is a hex and `unit` the units picked; with no `unit` at all, the likeliest are."""
    at, overlay = (
        next(iter(view.scenario.map.hexes_called(asked.get("at", ""))), ""),
        asked.get("overlay", ""),
    )
    mode: Mode = next((mode for mode in get_args(Mode) if mode == asked.get("mode")), "ordinary")
    chosen = Selection(view, at, overlay, mode)
    chosen.here += view.stacks.get(chosen.at, ())
    chosen.here += (
        air for air in view.air.values() if air.hex and chosen.at in (air.hex, air.target)
    )
    chosen.side_groups = actions(view)
    wanted = list(dict.fromkeys(asked.getlist("unit"))) if "unit" in asked else None
    if chosen.may_act and chosen.at:
        defended = any(unit.side != view.turn.side for unit in view.stacks.get(chosen.at, ()))
        try:
            (_aim_at_enemy if defended else _pick_own)(chosen, wanted)
        except Refusal as refusal:
            chosen.faults += map(str, refusal.faults)
    groups = [g for g in (*chosen.groups, *chosen.side_groups) if all(a.hex for a in g.actions)]
    chosen.aimed = next((group for group in groups if group.title == asked.get("aim")), None)
    if view.phase == "set-up" and chosen.groups and not chosen.aimed:
        chosen.aimed = groups[0] if groups else None
    return chosen


def marks(chosen: Selection) -> list[Mark]:
    view, found = chosen.view, _overlay(chosen)
    if chosen.aimed:
        # Where a group offers two things in one hex, the first is the one that a click gives.
        for action in reversed(chosen.aimed.actions):
            found.append(Mark(action.hex or "", "reach", order=order_text(action.command)))
    elif chosen.picked and not chosen.could_attack:
        for at, route in chosen.routes.items():
            found.append(Mark(at, "reach", str(route.cost), order_text(chosen.move_to(at))))
        for at in view.scenario.board.around(chosen.at) if chosen.picked[0] in view.units else ():
            if any(unit.side != view.turn.side for unit in view.stacks.get(at, ())):
                together = {} if view.phase == "combat" else {"unit": chosen.picked}
                found.append(Mark(at, "target", ask={"at": at, **together}))
    elif chosen.could_attack:
        found += (Mark(view.units[unit].hex, "attacker") for unit in chosen.picked)
    if view.choice and view.choice.hex:
        found.append(Mark(view.choice.hex, "target"))
    return [*found, Mark(chosen.at, "chosen")] if chosen.at else found


def order_text(command: Command) -> str:
    return encode(command).decode()


def _pick_own(chosen: Selection, wanted: list[str] | None) -> None:
    view = chosen.view
    own = [p for p in chosen.here if p.side == view.turn.side and p.hex == chosen.at]
    if wanted is None:
        wanted = [piece.id for piece in sorted(own, key=lambda piece: not _has_work(view, piece))][
            :1
        ]
    chosen.picked = [unit for unit in wanted if unit in {piece.id for piece in own}]
    if not chosen.picked:
        return
    chosen.groups = actions(view, chosen.picked[0])
    if all(unit in view.units for unit in chosen.picked):
        reaches = {mode: queries.reach(view, chosen.picked, mode) for mode in get_args(Mode)}
        chosen.modes = [mode for mode, routes in reaches.items() if routes]
        if chosen.mode not in chosen.modes and chosen.modes:
            chosen.mode = chosen.modes[0]
        chosen.routes = reaches[chosen.mode]


def _has_work(view: HexView, piece: UnitView | AirView) -> bool:
    if isinstance(piece, AirView):
        return view.phase == "air" and piece.operative and not piece.flown
    return view.phase != "air" and (piece.mps_left > 0 or view.phase != "movement")


def _aim_at_enemy(chosen: Selection, wanted: list[str] | None) -> None:
    view, at = chosen.view, chosen.at
    able = queries.attackers_of(view, at)
    moving = view.phase in ("movement", "exploitation")
    beside = [
        u.id
        for near in view.scenario.board.around(at)
        for u in view.stacks.get(near, ())
        if u.side == view.turn.side
    ]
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
