"""A campaign's steps: adding one, and reading past days out of those that still stand."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached
from msgspec import Struct
from msgspec.structs import replace

from campaign.battle import Battle
from campaign.battle_corrections import LeftToAmend
from campaign.day import Step
from campaign.definition import Setting
from campaign.kernel.refusal import Fault
from campaign.ladder import Award
from campaign.phases import OVER
from campaign.state import State
from campaign.view import View
from gm_console.desk.campaign.game import OpenCampaign
from gm_console.desk.core.actors import Missing
from gm_console.desk.core.deadlines import running_deadlines
from gm_console.desk.core.steps import StepHistory, append
from gm_console.store.schema import StoredStep
from gm_console.store.snapshots import decode, encode

ADVANCE, AMEND, CORRECT, END, REVISE = "advance", "amend", "correct", "end", "revise"


class Command(Struct, frozen=True, omit_defaults=True):
    """What was asked for. `revisions` are the digests of those that an advance acted on.

    `deadlines` are those of the phase that the step left, for an undo to put back. `setting` is
    the campaign's from here on, if this step revised it.
    """

    forced: bool = False
    rolls: dict[str, list[int]] = {}
    revisions: tuple[str, ...] = ()
    changes: tuple[str, ...] = ()
    battle: Battle | None = None
    left_to_amend: tuple[LeftToAmend, ...] = ()
    deadlines: dict[str, datetime] = {}
    setting: Setting | None = None


class _Unit(Struct):
    id: str


class _Force(Struct):
    fighters: list[_Unit]
    attachments: list[_Unit]


class _Battle(Struct):
    forces: list[_Force]


class _LineUps(Struct):
    """As much of a stored state as says who fought, which is far quicker to read."""

    day: int
    battles: dict[str, _Battle] = {}


def step_row(
    kind: str,
    step: Step,
    summary: str,
    *,
    why: str = "",
    command: Command | None = None,
    awards: Mapping[str, list[Award]] | None = None,
    restores: int | None = None,
) -> StoredStep:
    """`awards` replace any earlier ones under the same key, which names a battle."""
    state = step.state
    return StoredStep(
        kind=kind,
        summary=summary,
        why=why,
        first_day=min([(step.closing or state).day, *(event.day for event in step.events)]),
        day=state.day,
        phase=state.phase,
        restores=restores,
        command=encode(command or Command()),
        awards=encode(awards or {}),
        events=encode(step.events),
        state=encode(state),
        closing=encode(step.closing) if step.closing else None,
    )


def add_step(game: OpenCampaign, kind: str, step: Step, summary: str, **more: Any) -> None:
    if game.moment != (step.state.day, step.state.phase):
        more["command"] = replace(
            more.get("command") or Command(), deadlines=running_deadlines(game)
        )
    append(game, step_row(kind, step, summary, **more))
    game.stepped(step.state)


class History(StepHistory):
    def __init__(self, game: OpenCampaign) -> None:
        super().__init__(game)
        self._sitting = game

    def state_after(self, number: int) -> State:
        ((content, version),) = self.column(StoredStep.state, [number])
        return decode(content, State, version)

    def command_of(self, number: int) -> Command:
        ((content, version),) = self.column(StoredStep.command, [number])
        return decode(content, Command, version)

    def state_on(self, day: int) -> State:
        """A past day as it closed, with its battles as corrected since; or today so far."""
        game = self._sitting
        return game.state if day == game.base.day else self._closed(day)

    @cached(LRUCache(4), key=lambda self, day: (self._sitting.row.head_digest, day), lock=Lock())
    def _closed(self, day: int) -> State:
        """Shared by requests, since each of a day's battle papers asks for the whole day."""
        game = self._sitting
        closed = [
            m.number for m in self.standing if m.kind == ADVANCE and m.first_day == day < m.day
        ]
        if not closed:
            first, today = game.setting.first_day, game.base.day
            fix = f"Name a day from {first} to {today}" if today > first else f"Name day {today}"
            raise Missing(Fault(f"Day {day} has not been played", fix=fix))
        ((content, version),) = self.column(StoredStep.closing, closed)
        state = decode(content, State, version)
        corrections = [m.number for m in self.standing if m.kind == CORRECT and m.first_day == day]
        for content, version in self.column(StoredStep.command, corrections):
            if battle := decode(content, Command, version).battle:
                state.battles[battle.sector] = battle
        return state

    def days_last_fought(self, units: Iterable[str], before: int) -> list[int]:
        """In order, each earlier day that has the last battle of one of these units."""
        closed = [m.number for m in self.standing if m.kind == ADVANCE and m.first_day < before]
        last: dict[str, int] = {}
        for content, version in self.column(StoredStep.closing, closed):
            state = decode(content, _LineUps, version)
            for force in (force for battle in state.battles.values() for force in battle.forces):
                last |= {unit.id: state.day for unit in force.fighters + force.attachments}
        return sorted({last[unit] for unit in units if unit in last})

    def view_on(self, day: int, audience: str, *, lift: bool = False) -> View:
        """With `lift`, a campaign that is over shows a past day whole to anyone (K10.4)."""
        lifted = lift and self._sitting.base.phase == OVER
        return self._sitting.view(audience, self.state_on(day), self.events_on(day), lifted)

    @property
    def days(self) -> range:
        return range(self._sitting.setting.first_day, self._sitting.base.day + 1)
