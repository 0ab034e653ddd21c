"""Storing what a side did in a hex game, and passing the go to whoever is next."""

from collections.abc import Sequence
from typing import NamedTuple

from campaign.kernel.events import Event
from campaign.kernel.words import counted
from gm_console.desk.announcements import seats_of, tell_battle
from gm_console.desk.deadlines import deadlines_of, local_time, restart_deadlines
from gm_console.desk.hexes.sitting import FINAL, INSTRUCTION, ORDER, Frame, Given, HexSitting
from gm_console.desk.notices import post, tell_seats
from gm_console.desk.undoing import close_dice
from scenarios.europa.commands import Command, Instruct
from scenarios.europa.model.basics import SIDES, Side
from scenarios.europa.referee import Outcome

# The turn, and who is awaited in it.
Baton = tuple[int, Side | None]


class Go(NamedTuple):
    """Orders and what came of them. `by_hand` is false if nobody of that side chose them."""

    side: Side
    commands: Sequence[Command]
    outcome: Outcome
    by_hand: bool = True


def baton(sitting: HexSitting) -> Baton:
    return sitting.state.day, sitting.awaited


def take(sitting: HexSitting, go: Go) -> list[Event]:
    side, commands, outcome, by_hand = go
    quiet = commands and all(isinstance(command, Instruct) for command in commands)
    what = str(commands[0]) if len(commands) == 1 else counted(len(commands), "order")
    sitting.add_step(
        INSTRUCTION if quiet and not outcome.final else FINAL if outcome.final else ORDER,
        outcome.state,
        outcome.events,
        summary=f"{sitting.sides[side]}: {what}" if commands or by_hand else outcome.events[0].text,
        given=Given(side, tuple(commands), by_hand),
        frames=[Frame(*frame) for frame in outcome.frames[:-1]],
    )
    return outcome.events


def hand_over(sitting: HexSitting, before: Baton) -> None:
    """If it is now someone else's go, their time starts, or the computer's."""
    if baton(sitting) == before:
        return
    close_dice(sitting, range(1, sitting.last_shown_day + 1))
    restart_deadlines(sitting, sitting.orders_open)
    if sitting.awaited in sitting.computer_sides or (sitting.field and sitting.is_over):
        sitting.owe_chores()
    else:
        _announce(sitting)


def _announce(sitting: HexSitting) -> None:
    state, side = sitting.state, sitting.awaited
    turn = sitting.scenario.turns[state.day - 1]
    if state.verdict:
        subject, text = "the game is over", f"The result: {state.verdict.level}."
    else:
        subject = "a choice is yours" if state.choice else "it is your turn"
        text = f"{turn.name}: the {sitting.sides[side or turn.side]} side is awaited."
        if deadline := deadlines_of(sitting).get(""):
            text += f" It is due {local_time(deadline.due_at, sitting.options.time_zone)}."
    if (field := sitting.field) and side:
        where = f"{subject} at {field.battle.sector}"
        tell_battle(field.campaign, field.battle, field.sides[side], where, text, urgent=False)
        return
    report_day = state.day if state.verdict or state.choice else state.day - 1
    for reader in [side] if side else SIDES:
        posted = post(sitting, reader, subject, text)
        tell_seats(sitting, seats_of(sitting, reader), subject, text, report_day or None, posted)
