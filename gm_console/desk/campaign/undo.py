"""Going back to an earlier step, and saying all that this drops."""

from msgspec.structs import replace
from sqlalchemy import select

from campaign.amendments import RULINGS
from campaign.day import Step
from campaign.kernel.events import GM, PUBLIC, Event
from campaign.kernel.words import counted
from campaign.ladder import last_closed_day
from campaign.revise.edits import REVISION
from gm_console.desk.campaign.advance import StepResult
from gm_console.desk.campaign.after_revision import follow_revision, refill_seats
from gm_console.desk.campaign.game import OpenCampaign, writing
from gm_console.desk.campaign.history import AMEND, CORRECT, REVISE, History, add_step
from gm_console.desk.campaign.rulings import after_ruling, readers_of
from gm_console.desk.campaign.seats import restore_dismissed
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.confirmation import confirm
from gm_console.desk.core.deadlines import (
    deadlines_of,
    hold_clock_after_undo,
    local_time,
    put_deadline,
    restart_deadlines,
    start_deadline,
    what_is_due,
)
from gm_console.desk.core.rewind import reason, reopen_dice, steps_taken_back
from gm_console.desk.core.steps import UNDO, StepHeader
from gm_console.desk.core.submissions import DSU_ORDERS, RESULT, Report, counting
from gm_console.store.home import Home
from gm_console.store.schema import StoredStep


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
        notice, reason_given = _tell(game, history, target, why)
        events = [notice, reason_given, *_revisions(history, target), *spares]
        step = Step(state, tuple(events))
        summary = f"Back to step {target.number}: day {state.day}, {state.phase}"
        moves, taken_back = (
            game.moment != (state.day, state.phase),
            steps_taken_back(game, history, target),
        )
        notes += _hand_rolls_undone(history, target)
        setting, dsus = game.setting, game.base.dsus
        add_step(game, UNDO, step, summary, why=why, restores=target.number)
        notes += restore_dismissed(game)
        notes += follow_revision(game, setting)
        notes += refill_seats(game, dsus)
        notes += _amendments_dropped(history, target)
        notes += _carry_corrections(game, history, target)
        if moves:
            restart_deadlines(game, orders_open=False)
            notes += _put_deadlines_back(game, history)
        notes += hold_clock_after_undo(game)
        if game.state.open_battles():
            game.mark_computer_work()
        orders, results = (len(counting(game.today, kind)) for kind in (DSU_ORDERS, RESULT))
        notes.append(
            f"Kept for day {state.day}: orders for {counted(orders, 'DSU')} and "
            f"{counted(results, 'result')}. Each is checked again when its turn comes."
        )
        if results:
            notes.append(
                "To take a result back, use its battle's page or `result SECTOR --withdraw`."
            )
        undone = after_ruling(game, step, notes)
        way = "back to" if target in history.standing else "to"
        where = f"The campaign goes {way} day {state.day}, “{state.phase}”."
        told = f"Your reason is told to {readers_of(game, reason_given)}: “{why}”"
        confirm(actor, "Undo", [where, *taken_back, told, *undone.notes])
        return undone


def _amendments_dropped(history: History, target: StepHeader) -> list[str]:
    numbers = [mark.number for mark in history.undone_by(target) if mark.kind == AMEND]
    changes = [change for number in numbers for change in history.command_of(number).changes]
    return [f"These amendments are dropped: {', '.join(changes)}."] if changes else []


def _carry_corrections(game: OpenCampaign, history: History, target: StepHeader) -> list[str]:
    """A battle that is to be settled again keeps its corrected result. One that stays settled
    can only lose its correction."""
    numbers = [mark.number for mark in history.undone_by(target) if mark.kind == CORRECT]
    corrected = (history.command_of(number).battle for number in numbers)
    today, told = game.base.day, []
    for (day, sector), battle in {(b.day, b.sector): b for b in corrected if b}.items():
        now = History(game).state_on(day).battles.get(sector) if day <= today else None
        if now and now.settled:
            what = f"to a {battle.result} is dropped: it is a {now.result} again"
            if str(battle.result) == str(now.result):
                what = "is dropped: its losses and points are as before, even if a return came late"
            advice = "Correct it anew if it still holds."
            told.append(f"The correction of {sector} on day {day} {what}. {advice}")
        elif battle.result:
            why = "The GM corrected it so."
            game.revise(RESULT, sector, Report(battle.result, battle.line_up, why), day=day)
            told.append(
                f"The result kept for {sector} on day {day} is as corrected: a {battle.result}."
            )
    return told


def _put_deadlines_back(game: OpenCampaign, history: History) -> list[str]:
    """Those that ran when the campaign last left this phase. None falls at once."""
    here = [mark.number for mark in history.marks.values() if (mark.day, mark.phase) == game.moment]
    left_by = max(here) + 1
    query = select(StoredStep.at).filter_by(game_id=game.row.id, number=left_by)
    left_at, told = game.session.scalars(query).one(), []
    open_now = {battle.sector for battle in game.base.open_battles()} or {""}
    for sector, due_at in history.command_of(left_by).deadlines.items():
        if sector not in open_now:
            continue
        if due_at > game.now:
            put_deadline(game, sector, due_at)
            how = f"are due {local_time(due_at, game.options.time_zone)}, as before"
        elif due_at > left_at:
            put_deadline(game, sector, game.now + (due_at - left_at))
            how = "get back the time that they had left"
        else:
            start_deadline(game, sector)
            anew = "get the usual time anew" if sector in deadlines_of(game) else "have no deadline"
            how = f"were overdue, and {anew}"
        told.append(f"{what_is_due(sector)} {how}.")
    return told


def _hand_rolls_undone(history: History, target: StepHeader) -> list[str]:
    events = history.events_of([mark.number for mark in history.undone_by(target)])
    rolls = dict.fromkeys(f"{r.label}={r.value}" for e in events for r in e.rolls if r.by_hand)
    return [f"Rolls by hand are not kept; give them again: {', '.join(rolls)}."] if rolls else []


def _revisions(history: History, target: StepHeader) -> list[Event]:
    """Whoever was told of a revision's change hears that it is taken back, or holds again."""
    back_in = history.brought_back_by(target)
    return [
        replace(event, day=target.day, kind="undo", text=f"{fate}: {event.text}")
        for fate, marks in (("Taken back", history.undone_by(target)), ("In force again", back_in))
        for event in history.events_of([mark.number for mark in marks if mark.kind == REVISE])
        if event.kind == REVISION
    ]


def _tell(game: OpenCampaign, history: History, target: StepHeader, why: str) -> list[Event]:
    """Taking back a secret amendment or revision is as secret as making it was."""
    changed = set(history.standing) ^ set(history.line_to(target.number))
    sides = tuple(game.setting.sides)
    text = f"The GM took the campaign back to day {target.day}, phase “{target.phase}”"
    told, reasoned = (PUBLIC,), sides
    readers: tuple[str, ...] = told
    if changed and all(mark.kind in (AMEND, REVISE) for mark in changed):
        events = history.events_of([mark.number for mark in changed])
        concerned = tuple(side for side in sides if any(e.shown_to(side) for e in events))
        reasons = [event for event in events if event.kind == "reason"]
        reasoned = tuple(side for side in sides if all(e.shown_to(side) for e in reasons))
        readers = told if any(e.shown_to(PUBLIC) for e in events) else (*concerned, GM)
        if target in history.standing:
            is_revision = any(mark.kind == REVISE for mark in changed)
            text = f"The GM undid {'a revision' if is_revision else 'an amendment'}"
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
