"""What a corrected battle leaves the GM to put right. Each item stays until it is done."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import select

from campaign.amendments import Change
from campaign.battle_corrections import LeftToAmend
from campaign.kernel.events import GM
from campaign.kernel.words import fold, pick
from gm_console.desk.campaign.game import OpenCampaign, writing
from gm_console.desk.campaign.history import AMEND, CORRECT, History
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.log_entries import AMENDED, note
from gm_console.store.home import Home
from gm_console.store.schema import LogEntry, StoredStep


class Reminder(NamedTuple):
    """`number` is the correction's step and the item's place in it, such as 7.2."""

    number: str
    text: str


def left_to_amend(game: OpenCampaign) -> list[Reminder]:
    """Those that no later amendment has seen to, and that the GM has not ticked off."""
    corrections = select(StoredStep.id).filter_by(game_id=game.row.id, kind=CORRECT)
    if not game.session.scalar(corrections.limit(1)):
        return []
    history = History(game)
    items: dict[str, tuple[str, LeftToAmend, set[str]]] = {}
    for mark in (mark for mark in history.standing if mark.kind in (CORRECT, AMEND)):
        command = history.command_of(mark.number)
        for change in map(Change.parse, command.changes):
            for _, _, amended in items.values():
                amended.add(fold(f"{change.target}.{change.field}"))
        for place, item in enumerate(command.left_to_amend, 1):
            where = f"Day {command.battle.day}, {command.battle.sector}" if command.battle else ""
            # A battle's later correction has the last word on the same fields.
            items = {
                n: old
                for n, old in items.items()
                if (old[0], set(old[1].fields)) != (where, set(item.fields))
            }
            items[f"{mark.number}.{place}"] = where, item, set()
    query = select(LogEntry.subject).filter_by(game_id=game.row.id, kind=AMENDED)
    ticked = set(game.session.scalars(query))
    return [
        Reminder(number, f"{where}: {item.text}")
        for number, (where, item, amended) in items.items()
        if number not in ticked and not _is_done(item, amended)
    ]


def tick_off(home: Home, actor: Actor, numbers: Sequence[str]) -> list[str]:
    """For what needs no amendment after all."""
    with writing(home, actor, GM) as game:
        left = dict(left_to_amend(game))
        chosen = dict.fromkeys(pick(number, left, "item left to amend") for number in numbers)
        return [note(game, AMENDED, f"Ticked off: {left[number]}", number) for number in chosen]


def _is_done(item: LeftToAmend, amended: set[str]) -> bool:
    return (all if item.needs_all else any)(fold(field) in amended for field in item.fields)
