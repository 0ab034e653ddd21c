"""A hex game, opened inside one transaction, and its steps."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property
from typing import Any, TypeVar

from msgspec import Struct
from sqlalchemy.orm import Session

from campaign.kernel.events import GM, Event
from campaign.kernel.refusal import Fault, refuse
from campaign.phases import OVER
from gm_console.desk.core.actors import Actor, Stale
from gm_console.desk.core.open_game import HEX_GAME, LoadedGame, OpenGame, open_as
from gm_console.desk.core.steps import StepHistory, append
from gm_console.desk.hex.commanders import Commanders, commanders_of
from gm_console.desk.hex.parent_battle import ParentBattle, parent_battle_of
from gm_console.desk.ladder.hex_points import note_verdict
from gm_console.store.home import Home
from gm_console.store.schema import Game, StoredStep
from gm_console.store.snapshots import decode, digest_of, encode
from scenarios.europa.commands import Command, Instruct
from scenarios.europa.computer.levels import EASY, HARD
from scenarios.europa.model.basics import SIDES, Side
from scenarios.europa.referee import HexState, HexView, Scenario, awaited, view_for

# Kinds of step. Only an order can be taken back; instructions are kept through any undo.
ORDER, FINAL, INSTRUCTION, TAKE_BACK = "order", "final order", "instruction", "take back"

T = TypeVar("T")


class StepOrders(Struct, frozen=True, omit_defaults=True):
    """What a step was asked to do, and by which side."""

    side: Side | None = None
    orders: tuple[Command, ...] = ()
    by_hand: bool = False


class Frame(Struct, frozen=True):
    """The position part-way through a step, once so many of its events had happened."""

    events: int
    state: HexState


class OpenHexGame(LoadedGame):
    kind = HEX_GAME

    def __init__(self, home: Home, session: Session, actor: Actor, row: Game) -> None:
        super().__init__(home, session, actor, row)
        self.scenario = self.stored_setting(Scenario)
        self.state = self.stored_head(lambda content, version: _unpack(content, HexState, version))

    @property
    def awaited(self) -> Side | None:
        return awaited(self.scenario, self.state)

    @property
    def moment(self) -> tuple[int, str]:
        return self.state.day, self.state.phase

    @property
    def sides(self) -> dict[str, str]:
        return {side: self.scenario.terms.side_label(side) for side in SIDES}

    @cached_property
    def field(self) -> ParentBattle | None:
        return parent_battle_of(self)

    @property
    def computer_sides(self) -> list[str]:
        left = (side for side in SIDES if self.commanders(side).is_left_to_computer)
        unplayed = self.field.computer_sides if self.field else ()
        return [*(side for side in SIDES if side in self.options.computer_seats), *unplayed, *left]

    def commanders(self, side: Side) -> Commanders:
        seats = self.options.computer_seats
        return commanders_of(self.field, self.scenario, self.state, side, seats)

    def audience(self, wanted: str = "") -> str:
        """The fog of a full battle lifts when its campaign is over (K10.4)."""
        if not wanted and self.scenario.is_by_companies:
            _, phase = OpenGame(self.home, self.session, self.actor, self.root).moment
            if phase == OVER:
                return GM
        return super().audience(wanted)

    def computer_level(self, side: str) -> str:
        """In a player's place it does its best. A sector battle has only the one level."""
        if self.field:
            return EASY
        return self.options.computer_level if side in self.computer_sides else HARD

    @property
    def orders_open(self) -> bool:
        return not self.is_over

    @property
    def days(self) -> range:
        return range(1, len(self.scenario.turns) + 1)

    @property
    def last_shown_day(self) -> int:
        return self.state.day - (not self.is_over)

    @property
    def is_over(self) -> bool:
        return self.state.verdict is not None

    def awaited_thing(self, typed: str) -> str:
        if typed or self.is_over:
            raise refuse("A hex game has one deadline, for whoever is awaited, until it is over")
        return ""

    def view(
        self, audience: str = "", state: HexState | None = None, events: Iterable[Event] = ()
    ) -> HexView:
        return view_for(audience or self.audience(), self.scenario, state or self.state, events)

    def expect_seen(self, seen: str | None) -> None:
        if seen is not None and seen != seen_mark(self.view()):
            text = "The game has moved on since this page was drawn, so nothing was done"
            raise Stale(Fault(text, fix="Look at it as it is now"))

    def add_step(self, kind: str, state: HexState, events: Sequence[Event], **more: Any) -> None:
        append(self, step_row(kind, self.state.day, state, events, **more))
        self.state = state
        note_verdict(self, self.scenario, state.verdict)


class HexHistory(StepHistory):
    def state_after(self, number: int) -> HexState:
        ((content, version),) = self.column(StoredStep.state, [number])
        return _unpack(content, HexState, version)

    def frames_of(self, number: int) -> list[Frame]:
        stored = self.column(StoredStep.closing, [number])
        return [frame for content, v in stored for frame in _unpack(content, list[Frame], v)]

    def given(self, number: int) -> StepOrders:
        ((content, version),) = self.column(StoredStep.command, [number])
        return decode(content, StepOrders, version)

    def fought_by_hand(self) -> set[Side | None]:
        """The sides for which a person did more than set up."""
        numbers = [mark.number for mark in self.standing if mark.first_day > len(SIDES)]
        stored = self.column(StoredStep.command, numbers)
        given = (decode(content, StepOrders, version) for content, version in stored)
        return {
            each.side
            for each in given
            if each.by_hand and not (each.orders and isinstance(each.orders[-1], Instruct))
        }


def step_row(
    kind: str,
    first_day: int,
    state: HexState,
    events: Sequence[Event],
    *,
    summary: str,
    why: str = "",
    given: StepOrders | None = None,
    frames: Sequence[Frame] = (),
    restores: int | None = None,
) -> StoredStep:
    return StoredStep(
        kind=kind,
        summary=summary,
        why=why,
        first_day=min(first_day, state.day),
        day=state.day,
        phase=state.phase,
        restores=restores,
        command=encode(given or StepOrders()),
        awards=b"{}",
        events=encode(events),
        # A game has hundreds of steps, and a position packs to a tenth.
        state=zlib.compress(encode(state)),
        closing=zlib.compress(encode(frames)) if frames else None,
    )


def seen_mark(view: HexView) -> str:
    """Names a position as one audience knows it. Unlike a step's number, it does not change when
    the enemy does something in secret."""
    return digest_of(encode(view.game.state))[:16]


def reading(home: Home, actor: Actor, *roles: str) -> AbstractContextManager[OpenHexGame]:
    return open_as(OpenHexGame, home, actor, roles, write=False)


@contextmanager
def writing(home: Home, actor: Actor, *roles: str) -> Iterator[OpenHexGame]:
    with open_as(OpenHexGame, home, actor, roles, write=True) as game:
        if game.row.parent_id and not game.field:
            text = "The campaign no longer waits for this game, so nothing was done"
            raise Stale(Fault(text, fix="Look at the battle's page"))
        yield game


def _unpack(content: bytes, shape: type[T], version: int) -> T:
    try:
        content = zlib.decompress(content)
    except zlib.error:
        # What is not JSON gets the usual message about damage.
        content = b""
    return decode(content, shape, version)
