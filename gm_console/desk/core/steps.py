"""The chain of steps that every kind of game keeps: adding one, and telling which still stand."""

from typing import Any, NamedTuple

from sqlalchemy import select

from campaign.kernel.dice import fingerprint
from campaign.kernel.events import DICE_PROMISE, Event
from campaign.kernel.refusal import refuse
from gm_console.desk.core.open_game import OpenGame
from gm_console.store.schema import StoredStep
from gm_console.store.snapshots import FORMAT, decode, digest_of, step_digest

NEW, UNDO = "new", "undo"


class StepHeader(NamedTuple):
    """A step without its contents."""

    number: int
    kind: str
    first_day: int
    day: int
    phase: str
    restores: int | None


def chain_start(setting: bytes, first_secret: bytes) -> str:
    return digest_of(setting, fingerprint(first_secret))


def append(current: OpenGame, row: StoredStep) -> None:
    """Numbers, signs and stores a step whose contents are filled in."""
    game = current.row
    row.game_id, row.number, row.format = game.id, game.head + 1, FORMAT
    row.by, row.at = current.actor.name, current.now
    row.digest = step_digest(row, game.head_digest)
    game.head, game.head_digest = row.number, row.digest
    current.session.add(row)
    current.session.flush()
    current.home.hooks.step_stored(current.session, game, row)


class StepHistory:
    """The steps that stand are those that lead to the newest, passing over whatever was undone."""

    def __init__(self, game: OpenGame) -> None:
        self._game = game
        query = select(*(getattr(StoredStep, name) for name in StepHeader._fields))
        rows = game.session.connection().execute(query.filter_by(game_id=game.row.id))
        self.marks = {row.number: StepHeader(*row) for row in rows}
        self.standing = self.line_to(game.row.head)

    def line_to(self, number: int) -> list[StepHeader]:
        """The steps that make up the game as it was after a step, oldest first."""
        line = []
        while mark := self.marks.get(number):
            if mark.restores is None:
                line.append(mark)
            number = min(mark.restores or number, number - 1)
        return line[::-1]

    def undo_target(self, to: int | None) -> StepHeader:
        """Step `to`, or else the one before the last that stands."""
        if to is None:
            if len(self.standing) < 2:
                raise refuse("There is nothing to undo: the game is as it was made")
            return self.standing[-2]
        if to not in self.marks:
            raise refuse(f"There is no step {to}", fix=f"The log has steps 1 to {max(self.marks)}")
        return self.line_to(to)[-1]

    def undone_by(self, target: StepHeader) -> list[StepHeader]:
        """The steps that going back to `target` takes back, oldest first."""
        kept = set(self.line_to(target.number))
        return [mark for mark in self.standing if mark not in kept]

    def brought_back_by(self, target: StepHeader) -> list[StepHeader]:
        """The undone steps that stand again after going to `target`, oldest first."""
        standing = set(self.standing)
        return [mark for mark in self.line_to(target.number) if mark not in standing]

    def column(self, column: Any, numbers: list[int]) -> list[tuple[bytes, int]]:
        """One column of these steps with its format, oldest first."""
        query = select(column, StoredStep.format).where(
            StoredStep.game_id == self._game.row.id,
            StoredStep.number.in_(numbers),
            column.is_not(None),
        )
        rows = self._game.session.execute(query.order_by(StoredStep.number)) if numbers else ()
        return [(content, version) for content, version in rows]

    def events_of(self, numbers: list[int]) -> list[Event]:
        stored = self.column(StoredStep.events, numbers)
        return [event for text, version in stored for event in decode(text, list[Event], version)]

    def events_on(self, day: int) -> list[Event]:
        """An undo is told on its day for good, whatever is undone later."""
        undos = (mark for mark in self.marks.values() if mark.kind == UNDO)
        numbers = [m.number for m in (*self.standing, *undos) if m.first_day <= day <= m.day]
        return [e for e in self.events_of(numbers) if e.day == day and e.kind != DICE_PROMISE]
