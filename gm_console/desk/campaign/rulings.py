"""The GM's rulings: amending, undoing, switching to spare dice and ending the campaign."""

from collections.abc import Sequence

from campaign import amendments
from campaign.amendments import RULINGS, Change
from campaign.day import Step
from campaign.kernel.events import GM, PUBLIC, Event
from campaign.kernel.words import counted
from campaign.ladder import last_closed_day
from gm_console.desk.campaign.advance import StepResult
from gm_console.desk.campaign.game import OpenCampaign, writing
from gm_console.desk.campaign.history import AMEND, END, Command, History, add_step
from gm_console.desk.campaign.ledger import settle_ledger
from gm_console.desk.campaign.notifications import announce_ruling
from gm_console.desk.campaign.seats import restore_dismissed
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.deadlines import hold_clock_after_undo, restart_deadlines
from gm_console.desk.core.rewind import reason, reopen_dice
from gm_console.desk.core.steps import UNDO, StepHeader
from gm_console.desk.core.submissions import DSU_ORDERS, RESULT, counting
from gm_console.store.home import Home


def amend(
    home: Home, actor: Actor, changes: Sequence[Change], why: str, expect: int | None = None
) -> StepResult:
    why = reason(why)
    with writing(home, actor, GM) as game:
        game.expect_step(expect)
        step = amendments.amend(game.setting, game.base, changes, why)
        typed = tuple(map(str, changes))
        add_step(game, AMEND, step, ", ".join(typed), why=why, command=Command(changes=typed))
        return after_ruling(game, step)


def end(
    home: Home, actor: Actor, winner: str | None, why: str, expect: int | None = None
) -> StepResult:
    """Ends the campaign early, or names another winner (K12.1)."""
    why = reason(why)
    with writing(home, actor, GM) as game:
        game.expect_step(expect)
        step = amendments.end_campaign(game.setting, game.base, winner, why)
        add_step(game, END, step, "The GM ruled on the campaign's end", why=why)
        restart_deadlines(game, orders_open=False)
        return after_ruling(game, step)


def undo(
    home: Home,
    actor: Actor,
    why: str,
    *,
    to: int | None = None,
    expect: int | None = None,
    spare_dice: bool = False,
) -> StepResult:
    """Goes back to the state after step `to`, or before the last step. Revisions are kept."""
    why = reason(why)
    with writing(home, actor, GM) as game:
        game.expect_step(expect)
        history = History(game)
        target = history.undo_target(to)
        state = history.state_after(target.number)
        spares, notes = reopen_dice(game, state.day, last_closed_day(state), spare_dice)
        events = [*_tell(game, history, target, why), *spares]
        step = Step(state, tuple(events))
        summary = f"Back to step {target.number}: day {state.day}, {state.phase}"
        before = game.moment
        notes += _hand_rolls_undone(history, target)
        add_step(game, UNDO, step, summary, why=why, restores=target.number)
        notes += restore_dismissed(game)
        notes += hold_clock_after_undo(game, moved=game.moment != before)
        if game.state.open_battles():
            game.mark_computer_work()
        orders, results = (len(counting(game.today, kind)) for kind in (DSU_ORDERS, RESULT))
        notes.append(
            f"Kept for day {state.day}: orders for {counted(orders, 'DSU')} and "
            f"{counted(results, 'result')}. Each is checked again when its turn comes."
        )
        return after_ruling(game, step, notes)


def after_ruling(game: OpenCampaign, step: Step, notes: Sequence[str] = ()) -> StepResult:
    settle_ledger(game)
    today = [event for event in step.events if event.day == step.state.day]
    announce_ruling(game, today, game.sides)
    return StepResult(game.view(GM, events=today), (*notes, *map(str, game.misfits)))


def _hand_rolls_undone(history: History, target: StepHeader) -> list[str]:
    undone = set(history.standing) - set(history.line_to(target.number))
    events = history.events_of([mark.number for mark in undone])
    rolls = dict.fromkeys(f"{r.label}={r.value}" for e in events for r in e.rolls if r.by_hand)
    return [f"Rolls by hand are not kept; give them again: {', '.join(rolls)}."] if rolls else []


def _tell(game: OpenCampaign, history: History, target: StepHeader, why: str) -> list[Event]:
    """Taking back a secret amendment is as secret as the amendment was."""
    changed = set(history.standing) ^ set(history.line_to(target.number))
    sides = tuple(game.setting.sides)
    text = f"The GM took the campaign back to day {target.day}, phase “{target.phase}”"
    told, reasoned = (PUBLIC,), sides
    readers: tuple[str, ...] = told
    if changed and all(mark.kind == AMEND for mark in changed):
        events = history.events_of([mark.number for mark in changed])
        concerned = tuple(side for side in sides if any(e.shown_to(side) for e in events))
        reasons = [event for event in events if event.kind == "reason"]
        reasoned = tuple(side for side in sides if all(e.shown_to(side) for e in reasons))
        readers = told if any(e.shown_to(PUBLIC) for e in events) else (*concerned, GM)
        text = "The GM undid an amendment" if target in history.standing else text
    return [
        Event(target.day, RULINGS, "undo", "", text, readers),
        Event(
            target.day,
            RULINGS,
            "reason",
            "",
            f"The GM's reason: {why.rstrip('.')}",
            (*reasoned, GM),
        ),
    ]
