"""A player's take-back, and the GM's undo."""

from campaign.amendments import RULINGS
from campaign.kernel.events import GM, PUBLIC, Event
from campaign.kernel.refusal import refuse
from gm_console.desk.actors import Actor
from gm_console.desk.announcements import announce_ruling
from gm_console.desk.chain import UNDO, Mark
from gm_console.desk.deadlines import hold_clock_after_undo
from gm_console.desk.hexes.playing import PLAYERS
from gm_console.desk.hexes.sitting import (
    INSTRUCTION,
    ORDER,
    TAKE_BACK,
    HexHistory,
    HexSitting,
    writing,
)
from gm_console.desk.hexes.stepping import baton
from gm_console.desk.undoing import reason, reopen_dice
from gm_console.store.home import Home
from scenarios.europa.referee import HexState


def take_back(home: Home, actor: Actor, seen: str | None = None) -> None:
    with writing(home, actor, *PLAYERS) as sitting:
        sitting.expect_seen(seen)
        history = HexHistory(sitting)
        last = revocable(sitting, history)
        if last is None:
            text = "There is nothing to take back: a die has been rolled or a secret shown since"
            raise refuse(text, "E4", fix="The GM can still undo it")
        target = history.standing[history.standing.index(last) - 1]
        state = _restored(sitting, history, target)
        summary = f"Step {last.number} is taken back"
        sitting.add_step(TAKE_BACK, state, [], summary=summary, restores=target.number)


def revocable(sitting: HexSitting, history: HexHistory) -> Mark | None:
    """The last order, if it is the actor's own and nothing has come of it that cannot be unseen."""
    last = next(mark for mark in reversed(history.standing) if mark.kind != INSTRUCTION)
    if last.kind == ORDER and sitting.actor.audience in (GM, history.given(last.number).side):
        return last
    return None


def undo(
    home: Home,
    actor: Actor,
    why: str,
    *,
    to: int | None = None,
    expect: int | None = None,
    spare_dice: bool = False,
) -> list[str]:
    why = reason(why)
    with writing(home, actor, GM) as sitting:
        sitting.expect_step(expect)
        history, before = HexHistory(sitting), baton(sitting)
        target = history.undo_target(_before_last_order(sitting, history) if to is None else to)
        state = _restored(sitting, history, target)
        spares, notes = reopen_dice(sitting, state.day, state.day - (not state.verdict), spare_dice)
        where = f"{sitting.scenario.turns[state.day - 1].name}, {state.phase} phase"
        text = f"The GM took the game back to {where}: {why.rstrip('.')}"
        events = [Event(state.day, RULINGS, UNDO, "", text, (PUBLIC,)), *spares]
        summary = f"Back to step {target.number}: {where}"
        sitting.add_step(UNDO, state, events, summary=summary, why=why, restores=target.number)
        announce_ruling(sitting, events, sitting.sides)
        notes += hold_clock_after_undo(sitting, moved=baton(sitting) != before)
        if sitting.awaited in sitting.computer_sides:
            sitting.owe_chores()
        return [*map(str, events), *notes]


def _before_last_order(sitting: HexSitting, history: HexHistory) -> int | None:
    """The computer would only play its own go again, so that is undone with what led to it."""
    orders = [mark.number for mark in history.standing if mark.kind != INSTRUCTION]
    while len(orders) > 2 and history.given(orders[-1]).side in sitting.computer_sides:
        orders.pop()
    return orders[-2] if len(orders) > 1 else None


def _restored(sitting: HexSitting, history: HexHistory, target: Mark) -> HexState:
    """Standing instructions are the players' own, and no going back changes them."""
    state = history.state_after(target.number)
    state.instructions = sitting.state.instructions
    return state
