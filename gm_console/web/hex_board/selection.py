"""The place that the reader looks at, the pieces picked there, and what they can do."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import get_args

from flask import url_for
from msgspec.structs import replace
from werkzeug.datastructures import MultiDict

from campaign.kernel.events import GM
from campaign.kernel.refusal import Refusal, refuse
from campaign.kernel.words import listing, name_order, shortened
from forms.text.tokens import key_of
from gm_console.store.snapshots import encode
from gm_console.web.hex_board.fights import Target, target_at
from gm_console.web.hex_board.moves import Moves, arrival, moves_of
from reports.hexes.pieces import depth
from scenarios.europa.actions import Action, ActionGroup, all_orders, why_not
from scenarios.europa.commands import Command
from scenarios.europa.model.units import Mode
from scenarios.europa.offers.side import DEPLOY
from scenarios.europa.view import HexView, Piece


@dataclass
class Selection:
    """`aimed` is the order that a click on a marked hex gives. `joining` brings here the units that
    were picked before, and `target` is set where the place is the enemy's."""

    view: HexView
    side_groups: list[ActionGroup]
    overlay: str = ""
    mode: Mode = "ordinary"
    at: str = ""
    box: str = ""
    picked: list[str] = field(default_factory=list)
    groups: list[ActionGroup] = field(default_factory=list)
    aim: str = ""
    moves: Moves | None = None
    joining: Action | None = None
    target: Target | None = None
    faults: list[str] = field(default_factory=list)

    @property
    def place(self) -> str:
        return self.at or self.box

    @property
    def may_act(self) -> bool:
        view = self.view
        return not view.choice and view.awaited is not None and view.audience in (view.awaited, GM)

    @property
    def aimed(self) -> ActionGroup | None:
        title = self.aim or DEPLOY
        groups = (g for g in (*self.groups, *self.side_groups) if g.title == title)
        return next((group for group in groups if any(a.hex for a in group.actions)), None)

    @cached_property
    def pieces(self) -> dict[str, Piece]:
        return {**self.view.units, **self.view.ships, **self.view.air}

    @cached_property
    def here(self) -> list[Piece]:
        """With the aircraft that are overhead."""
        places = (
            (p, (self.view.place_of(p), getattr(p, "target", ""))) for p in self.pieces.values()
        )
        return [piece for piece, where in places if self.place and self.place in where]

    @cached_property
    def own(self) -> list[Piece]:
        """Those here that can be picked."""
        view = self.view
        ours = (piece for piece in self.here if self.may_act and piece.side == view.turn.side)
        return [piece for piece in ours if view.place_of(piece) == self.place]

    def address(self, endpoint: str = ".board", **changes: object) -> str:
        """This selection's address, or that of one like it."""
        now = {"at": self.place or None, "unit": self.picked or "", "overlay": self.overlay or None}
        mode = None if self.mode == "ordinary" else self.mode
        return url_for(endpoint, **{**now, "mode": mode, **changes})  # type: ignore[arg-type]

    def link_to(self, place: str, picked: Sequence[str] | None = None) -> str:
        return self.address(at=place or None, unit=picked and list(picked), mode=None)


def order_text(*commands: Command) -> str:
    return encode(commands if len(commands) > 1 else commands[0]).decode()


def by_name(pieces: Sequence[Piece]) -> list[Piece]:
    return sorted(pieces, key=lambda piece: name_order(piece.name))


def select(view: HexView, position: str, asked: MultiDict[str, str]) -> Selection:
    """`at` is a hex, a town or a holding box, and `unit` the pieces picked there; with no `unit`
    at all, the counter on top is. `with` names the units that were picked before. `aim` is the
    title of an order, and `missed` a hex that was clicked though that order does not mark it."""
    mode: Mode = next((mode for mode in get_args(Mode) if mode == asked.get("mode")), "ordinary")
    chosen = Selection(view, _side_groups(view, position), asked.get("overlay", ""), mode)
    wanted = list(dict.fromkeys(asked.getlist("unit"))) if "unit" in asked else None
    try:
        look_at(chosen, asked.get("at", "").strip())
        if chosen.may_act and chosen.place:
            _pick(chosen, wanted, asked.getlist("with"))
    except Refusal as refusal:
        chosen.faults += map(str, refusal.faults)
    chosen.aim = asked.get("aim", "")
    if not chosen.aimed:
        chosen.aim = ""
    elif (missed := asked.get("missed", "")) in view.scenario.board.number:
        reason = why_not(view, _aimed_at(chosen.aimed.actions[0], missed))
        chosen.faults.append(reason or f"{view.game.label(missed)} is not one of the marked hexes.")
    return chosen


def glance(view: HexView, position: str, at: str, overlay: str) -> Selection:
    """At a hex, with nothing in it picked."""
    chosen = Selection(view, _side_groups(view, position), overlay, at=at)
    if chosen.may_act and _is_defended(chosen):
        chosen.target = target_at(view, at, None)
        chosen.picked = chosen.target.picked
    return chosen


def _side_groups(view: HexView, position: str) -> list[ActionGroup]:
    """Each is tried against the rules, and a player clicks many times on one position."""
    latest: dict[str, tuple[str, list[ActionGroup]]] = view.scenario.board.table(_side_groups, dict)
    known, groups = latest.get(view.audience, ("", []))
    if known != position:
        latest[view.audience] = position, (groups := all_orders(view))
    return groups


def look_at(chosen: Selection, typed: str) -> None:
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


def _is_defended(chosen: Selection) -> bool:
    return any(u.side != chosen.view.turn.side for u in chosen.view.stacks.get(chosen.at, ()))


def _pick(chosen: Selection, wanted: list[str] | None, coming: list[str]) -> None:
    view = chosen.view
    if _is_defended(chosen) and not any(piece.id in (wanted or ()) for piece in chosen.own):
        chosen.target = target_at(view, chosen.at, wanted)
        chosen.picked = chosen.target.picked
        return
    if wanted is None:
        wanted = [piece.id for piece in sorted(chosen.own, key=depth)[: bool(chosen.at)]]
    named = (chosen.pieces.get(name) for name in wanted)
    chosen.picked = [p.id for p in named if p and p.side == view.turn.side and view.place_of(p)]
    if chosen.picked:
        chosen.groups = all_orders(view, chosen.picked)
    if chosen.at and (offer := arrival(view, coming, chosen.at, chosen.mode)):
        if not (reason := why_not(view, offer)):
            chosen.joining = offer
        elif not chosen.own:
            chosen.faults.append(reason)
    if moves := moves_of(view, chosen.picked, chosen.mode):
        chosen.moves, chosen.mode = moves, moves.mode


def _aimed_at(action: Action, at: str) -> Action:
    """The same order, for another hex."""

    def turned(command: Command) -> Command:
        return replace(command, **{key: at for key in ("hex", "to") if hasattr(command, key)})

    return action._replace(command=turned(action.command), before=tuple(map(turned, action.before)))
