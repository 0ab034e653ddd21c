"""Looking at a hex game: as it stands, and as it was at any point of a turn."""

from datetime import datetime
from typing import NamedTuple

from campaign.kernel.events import DICE_PROMISE, GM, PUBLIC, Event
from campaign.kernel.refusal import Fault
from campaign.kernel.words import listing
from gm_console.desk.campaign.battle_method import players_of
from gm_console.desk.core.actors import OAC, Actor, Missing
from gm_console.desk.core.deadlines import deadlines_of, local_time
from gm_console.desk.core.steps import UNDO
from gm_console.desk.hex.game import INSTRUCTION, Frame, HexHistory, OpenHexGame, reading, seen_mark
from gm_console.desk.hex.undo import revocable
from gm_console.store.home import Home
from scenarios.europa.model.basics import SIDES
from scenarios.europa.model.terms import Terms
from scenarios.europa.referee import HexView

WATCHERS = (GM, OAC, PUBLIC)
_NEWS_TURNS = 2


class HexPage(NamedTuple):
    """`view` has this turn's events, and `news` those of the reader's last order and all since.
    `players` names who holds each side; `step` is the GM's."""

    game: str
    view: HexView
    seen: str
    can_take_back: bool
    players: dict[str, str]
    due_at: datetime | None
    paused: str
    time_zone: str
    step: int | None
    news: list[Event]
    # The awaited side's divisions that others move, and for whom a reader who is done waits.
    closed: list[str]
    waits_for: list[str]
    takes_orders: bool

    @property
    def deadline(self) -> str:
        """The deadline as a sentence, or why none runs; empty if there is none."""
        if self.paused:
            return f"The clock is paused, so no deadline runs. {self.paused}"
        return f"Due {local_time(self.due_at, self.time_zone)}." if self.due_at else ""


class Replay(NamedTuple):
    """One of a turn's `moments`, with the events that led to it from the one before."""

    view: HexView
    day: int
    moment: int
    moments: int
    today: int


def board(home: Home, actor: Actor, audience: str = "") -> HexPage:
    with reading(home, actor, *WATCHERS) as game:
        history, field = HexHistory(game), game.field
        clocked = field.campaign if field else game
        deadline = deadlines_of(clocked).get(field.battle.sector if field else "")
        view = game.view(game.audience(audience), events=history.events_on(game.state.day))
        commanders = game.commanders(view.turn.side)
        return HexPage(
            game=game.row.slug,
            view=view,
            seen=seen_mark(view),
            can_take_back=revocable(game, history) is not None,
            players=_players(game),
            due_at=deadline.due_at if deadline else None,
            paused=clocked.row.pause_reason,
            time_zone=actor.time_zone or clocked.options.time_zone,
            step=game.row.head if view.audience == GM else None,
            news=_news(history, view.audience),
            closed=list(commanders.closed_to(actor)) if actor.side == game.awaited else [],
            waits_for=commanders.waited_for(actor) if actor.side == game.awaited else [],
            takes_orders=actor.role != PUBLIC and (field is not None or not game.row.parent_id),
        )


def position(home: Home, actor: Actor) -> str:
    """The mark of the position as the actor knows it, which a waiting page asks for often."""
    with reading(home, actor, *WATCHERS) as game:
        return seen_mark(game.view())


def terms_of(home: Home, actor: Actor) -> Terms:
    with reading(home, actor, *WATCHERS) as game:
        return game.view().scenario.terms


def replay(home: Home, actor: Actor, day: int | None, index: int) -> Replay:
    """With no day, the turn before this one: as a rule, the opponent's."""
    with reading(home, actor, *WATCHERS) as game:
        history, today = HexHistory(game), game.state.day
        day = _played(game, day or max(1, today - 1))
        moments = _moments(history, day, game.audience())
        index = max(0, min(index, len(moments) - 1))
        number, frame, events = moments[index]
        view = game.view(state=frame.state if frame else history.state_after(number), events=events)
        return Replay(view, day, index, len(moments), today)


def turn_view(game: OpenHexGame, day: int, audience: str) -> HexView:
    """The position as a turn ended, or as it stands, with all of that turn's events."""
    history, day = HexHistory(game), _played(game, day)
    last = max(mark.number for mark in history.standing if mark.first_day <= day)
    state = game.state if day == game.state.day else history.state_after(last)
    return game.view(audience, state, history.events_on(day))


def _news(history: HexHistory, audience: str) -> list[Event]:
    """One who gives no orders is told of the last step that had anything to tell."""
    steps = [mark for mark in history.standing if mark.kind != INSTRUCTION]
    recent = [mark.number for mark in steps if mark.day >= steps[-1].day - _NEWS_TURNS]
    undos = [mark.number for mark in history.marks.values() if mark.kind == UNDO]

    def told_since(number: int) -> list[Event]:
        events = history.events_of([each for each in (*recent, *undos) if each >= number])
        return [
            e for e in events if e.kind != DICE_PROMISE and (audience == GM or e.shown_to(audience))
        ]

    for number in reversed(recent):
        if history.given(number).side == audience if audience in SIDES else told_since(number):
            return told_since(number)
    return told_since(recent[0])


def _players(game: OpenHexGame) -> dict[str, str]:
    people = game.seats
    if field := game.field:
        for side, own in field.sides.items():
            people[side] = listing(sorted(players_of(field.campaign, field.battle, own)))
    level = "" if game.field else f", at the {game.options.computer_level} level"
    return people | dict.fromkeys(game.computer_sides, f"the computer{level}")


def _played(game: OpenHexGame, day: int) -> int:
    if not 1 <= day <= game.state.day:
        fix = f"Name a turn from 1 to {game.state.day}"
        raise Missing(Fault(f"Turn {day} has not been played", fix=fix))
    return day


def _moments(
    history: HexHistory, day: int, audience: str
) -> list[tuple[int, Frame | None, list[Event]]]:
    """Each point of the turn at which the audience was told something: its step, the frame if it
    lies within that step, and what was told."""
    moments = []
    for mark in history.standing:
        if mark.kind == INSTRUCTION or not mark.first_day <= day <= mark.day:
            continue
        events, start = history.events_of([mark.number]), 0
        for frame in (*history.frames_of(mark.number), None):
            end = frame.events if frame else len(events)
            told = [e for e in events[start:end] if e.day == day and e.shown_to(audience)]
            told, start = [event for event in told if event.kind != DICE_PROMISE], end
            if told:
                moments.append((mark.number, frame, told))
    return moments
