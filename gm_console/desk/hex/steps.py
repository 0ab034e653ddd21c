"""Storing what a side did in a hex game, and passing the go to whoever is next."""

from collections.abc import Sequence
from typing import NamedTuple

from campaign.kernel.events import Event
from campaign.kernel.words import counted
from gm_console.desk.campaign.notifications import seats_of, tell_battle
from gm_console.desk.core.deadlines import deadlines_of, local_time, restart_deadlines
from gm_console.desk.core.outbox import FORM, TURN, URGENT, post, tell_seats
from gm_console.desk.core.rewind import close_dice
from gm_console.desk.hex.game import FINAL, INSTRUCTION, ORDER, Frame, OpenHexGame, StepOrders
from gm_console.desk.hex.parent_battle import ParentBattle
from scenarios.europa.commands import Command, Instruct
from scenarios.europa.model.basics import SIDES, Side
from scenarios.europa.referee import Outcome

# The turn, and who is awaited in it.
Baton = tuple[int, Side | None]


class Play(NamedTuple):
    """Orders and what came of them. `by_hand` is false if nobody of that side chose them."""

    side: Side
    commands: Sequence[Command]
    outcome: Outcome
    by_hand: bool = True


def whose_turn(game: OpenHexGame) -> Baton:
    return game.state.day, game.awaited


def take(game: OpenHexGame, go: Play) -> list[Event]:
    side, commands, outcome, by_hand = go
    quiet = commands and all(isinstance(command, Instruct) for command in commands)
    what = str(commands[0]) if len(commands) == 1 else counted(len(commands), "order")
    game.add_step(
        INSTRUCTION if quiet and not outcome.final else FINAL if outcome.final else ORDER,
        outcome.state,
        outcome.events,
        summary=f"{game.sides[side]}: {what}" if commands or by_hand else outcome.events[0].text,
        given=StepOrders(side, tuple(commands), by_hand),
        frames=[Frame(*frame) for frame in outcome.frames[:-1]],
    )
    return outcome.events


def hand_over(game: OpenHexGame, before: Baton) -> None:
    """If it is now someone else's go, their time starts, or the computer's."""
    if whose_turn(game) == before:
        # A commander may have ended the turn, and left only the computer's division to play.
        if game.field and game.awaited in game.computer_sides:
            game.mark_computer_work()
        return
    close_dice(game, range(1, game.last_shown_day + 1))
    restart_deadlines(game, game.orders_open)
    if game.awaited in game.computer_sides or (game.field and game.is_over):
        game.mark_computer_work()
    else:
        _announce(game)


def tell_fighters(field: ParentBattle, side: Side, subject: str, text: str) -> None:
    """With the side's map, and its form if it is awaited. The GM is not asked to pass it on."""
    sector, whose = field.battle.sector, (field.campaign, field.battle, field.sides[side])
    papers = [f"{TURN} {sector}"]
    tell_battle(*whose, f"{subject} at {sector}", text, True, kind=URGENT, attachments=papers)


def _announce(game: OpenHexGame) -> None:
    state, side = game.state, game.awaited
    turn = game.scenario.turns[state.day - 1]
    if state.verdict:
        subject, text = "the game is over", f"The result: {state.verdict.level}."
    else:
        subject = "a choice is yours" if state.choice else "it is your turn"
        text = f"{turn.name}: the {game.sides[side or turn.side]} side is awaited."
        if deadline := deadlines_of(game).get(""):
            text += f" It is due {local_time(deadline.due_at, game.options.time_zone)}."
    if (field := game.field) and side:
        if deadline := deadlines_of(field.campaign).get(field.battle.sector):
            due = local_time(deadline.due_at, field.campaign.options.time_zone)
            text += f" The whole battle is due {due}."
        tell_fighters(field, side, subject, text)
        return
    report_day = state.day if state.verdict or state.choice else state.day - 1
    for reader in [side] if side else SIDES:
        posted = post(game, reader, subject, text)
        seats, form = seats_of(game, reader), [f"{FORM} {reader}"] if side else []
        tell_seats(
            game, seats, subject, text, report_day or None, posted, kind=URGENT, attachments=form
        )
