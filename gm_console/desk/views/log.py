"""The GM's log: steps, changes of seats and deadlines, and all that was handed in."""

from datetime import datetime

from msgspec import Struct
from sqlalchemy import select
from sqlalchemy.orm import load_only

from campaign.kernel.events import GM, Event
from campaign.kernel.refusal import Fault
from gm_console.desk.core.actors import Actor, Missing
from gm_console.desk.core.open_game import open_game
from gm_console.desk.core.steps import StepHistory
from gm_console.desk.core.submissions import Submission, revisions_of_day
from gm_console.store.home import Home
from gm_console.store.schema import LogEntry, StoredStep, Upload


class LogLine(Struct, frozen=True):
    step: int
    kind: str
    day: int
    phase: str
    summary: str
    why: str
    by: str
    at: datetime
    undone: bool


class LogChange(Struct, frozen=True):
    """A change of a seat, a deadline or a setting. It is no step, and no undo takes it back."""

    after_step: int
    kind: str
    summary: str
    by: str
    at: datetime


def log(home: Home, actor: Actor) -> list[LogLine]:
    with open_game(home, actor, GM) as game:
        standing = {mark.number for mark in StepHistory(game).standing}
        s = StoredStep
        light = load_only(
            s.number, s.kind, s.day, s.phase, s.summary, s.why, s.by, s.at, s.restores
        )
        query = select(s).options(light).filter_by(game_id=game.row.id).order_by(s.number)
        return [
            LogLine(
                *(row.number, row.kind, row.day, row.phase, row.summary, row.why, row.by, row.at),
                undone=row.restores is None and row.number not in standing,
            )
            for row in game.session.scalars(query)
        ]


def changes(home: Home, actor: Actor) -> list[LogChange]:
    with open_game(home, actor, GM) as game:
        query = select(LogEntry).filter_by(game_id=game.row.id).order_by(LogEntry.id)
        rows = game.session.scalars(query)
        return [LogChange(row.step, row.kind, row.summary, row.by, row.at) for row in rows]


def whole_log(home: Home, actor: Actor) -> list[LogLine | LogChange]:
    """Each step, followed by what was changed before the next."""
    lines: list[LogLine | LogChange] = [*log(home, actor), *changes(home, actor)]
    return sorted(
        lines, key=lambda line: line.step if isinstance(line, LogLine) else line.after_step
    )


def step_events(home: Home, actor: Actor, number: int) -> list[Event]:
    with open_game(home, actor, GM) as game:
        history = StepHistory(game)
        if number not in history.marks:
            raise Missing(Fault(f"There is no step {number}", fix=f"The last is {game.row.head}"))
        return [event for event in history.events_of([number]) if event.shown_to(GM)]


def handed_in(home: Home, actor: Actor, day: int) -> list[Submission]:
    with open_game(home, actor, GM) as game:
        return revisions_of_day(game.session, game.row.id, day)


def original(home: Home, actor: Actor, upload_id: int) -> tuple[str, bytes]:
    """A file or text as it was received: its name and its content."""
    with open_game(home, actor, GM) as game:
        query = select(Upload).filter_by(game_id=game.row.id, id=upload_id)
        if not (upload := game.session.scalar(query)):
            raise Missing(Fault(f"There is no original number {upload_id}"))
        return upload.name, upload.content
