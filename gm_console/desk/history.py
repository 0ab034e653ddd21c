"""The chain of steps: adding one, and reading past days out of those that still stand."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from msgspec import Struct
from sqlalchemy import select

from campaign.battle import Battle
from campaign.day import Step
from campaign.kernel.dice import fingerprint
from campaign.kernel.events import Event
from campaign.kernel.refusal import Fault
from campaign.ladder import Award
from campaign.phases import OVER
from campaign.state import State
from campaign.view import View
from gm_console.desk.actors import Missing
from gm_console.desk.sitting import Sitting
from gm_console.store.schema import StoredStep
from gm_console.store.snapshots import FORMAT, decode, digest_of, encode, step_digest

NEW, ADVANCE, AMEND, UNDO, CORRECT, END = "new", "advance", "amend", "undo", "correct", "end"


class Command(Struct, frozen=True, omit_defaults=True):
    """What was asked for. `revisions` are the ids of those that an advance acted on."""

    forced: bool = False
    rolls: dict[str, list[int]] = {}
    revisions: tuple[int, ...] = ()
    changes: tuple[str, ...] = ()
    battle: Battle | None = None


class Mark(NamedTuple):
    """A step without its contents."""

    number: int
    kind: str
    first_day: int
    day: int
    phase: str
    restores: int | None


def chain_start(setting: bytes, first_secret: bytes) -> str:
    return digest_of(setting, fingerprint(first_secret))


def build_step(
    previous: str,
    kind: str,
    step: Step,
    command: Command,
    awards: Mapping[str, list[Award]],
    **columns: Any,
) -> StoredStep:
    state = step.state
    row = StoredStep(
        kind=kind,
        first_day=min([(step.closing or state).day, *(event.day for event in step.events)]),
        day=state.day,
        phase=state.phase,
        format=FORMAT,
        command=encode(command),
        awards=encode(awards),
        events=encode(step.events),
        state=encode(state),
        closing=encode(step.closing) if step.closing else None,
        **columns,
    )
    row.digest = step_digest(row, previous)
    return row


def add_step(
    sitting: Sitting,
    kind: str,
    step: Step,
    summary: str,
    *,
    why: str = "",
    command: Command | None = None,
    awards: Mapping[str, list[Award]] | None = None,
    restores: int | None = None,
) -> None:
    """`awards` replace any earlier ones under the same key, which names a battle."""
    game = sitting.game
    row = build_step(
        *(game.head_digest, kind, step, command or Command(), awards or {}),
        game_id=game.id,
        number=game.head + 1,
        summary=summary,
        why=why,
        by=sitting.actor.name,
        at=sitting.now,
        restores=restores,
    )
    sitting.session.add(row)
    game.head, game.head_digest = row.number, row.digest
    sitting.session.flush()
    sitting.stepped(step.state)


class History:
    """The steps that stand are those that lead to the newest, passing over whatever was undone."""

    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        query = select(*(getattr(StoredStep, name) for name in Mark._fields))
        rows = sitting.session.connection().execute(query.filter_by(game_id=sitting.game.id))
        self.marks = {row.number: Mark(*row) for row in rows}
        self.standing = self.line_to(sitting.game.head)

    def line_to(self, number: int) -> list[Mark]:
        """The steps that make up the campaign as it was after a step, oldest first."""
        line = []
        while mark := self.marks.get(number):
            if mark.restores is None:
                line.append(mark)
            number = min(mark.restores or number, number - 1)
        return line[::-1]

    def column(self, column: Any, numbers: list[int]) -> list[tuple[bytes, int]]:
        """One column of these steps with its format, oldest first."""
        query = select(column, StoredStep.format).where(
            StoredStep.game_id == self._sitting.game.id,
            StoredStep.number.in_(numbers),
            column.is_not(None),
        )
        rows = self._sitting.session.execute(query.order_by(StoredStep.number)) if numbers else ()
        return [(content, version) for content, version in rows]

    def state_after(self, number: int) -> State:
        ((content, version),) = self.column(StoredStep.state, [number])
        return decode(content, State, version)

    def events_of(self, numbers: list[int]) -> list[Event]:
        stored = self.column(StoredStep.events, numbers)
        return [event for text, version in stored for event in decode(text, list[Event], version)]

    def events_on(self, day: int) -> list[Event]:
        """An undo is told on its day for good, whatever is undone later."""
        undos = (mark for mark in self.marks.values() if mark.kind == UNDO)
        numbers = [m.number for m in (*self.standing, *undos) if m.first_day <= day <= m.day]
        return [event for event in self.events_of(numbers) if event.day == day]

    def state_on(self, day: int) -> State:
        """A past day as it closed, with its battles as corrected since; or today so far."""
        sitting = self._sitting
        if day == sitting.base.day:
            return sitting.state
        closed = [
            m.number for m in self.standing if m.kind == ADVANCE and m.first_day == day < m.day
        ]
        if not closed:
            first, today = sitting.setting.first_day, sitting.base.day
            fix = f"Name a day from {first} to {today}" if today > first else f"Name day {today}"
            raise Missing(Fault(f"Day {day} has not been played", fix=fix))
        ((content, version),) = self.column(StoredStep.closing, closed)
        state = decode(content, State, version)
        corrections = [m.number for m in self.standing if m.kind == CORRECT and m.first_day == day]
        for content, version in self.column(StoredStep.command, corrections):
            if battle := decode(content, Command, version).battle:
                state.battles[battle.sector] = battle
        return state

    def view_on(self, day: int, audience: str, *, lift: bool = False) -> View:
        """With `lift`, a campaign that is over shows a past day whole to anyone (K10.4)."""
        lifted = lift and self._sitting.base.phase == OVER
        return self._sitting.view(audience, self.state_on(day), self.events_on(day), lifted)

    @property
    def days(self) -> range:
        return range(self._sitting.setting.first_day, self._sitting.base.day + 1)
