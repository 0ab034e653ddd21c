"""The GM's rulings: amending, undoing, switching to spare dice and ending the campaign."""

from collections.abc import Sequence

from msgspec.structs import replace

from campaign import amendments
from campaign.amendments import RULINGS, Change
from campaign.day import Step
from campaign.kernel.events import GM, PUBLIC, Event
from campaign.kernel.refusal import refuse
from campaign.kernel.words import counted, listing
from campaign.ladder import last_closed_day
from campaign.state import State
from gm_console.desk.actors import Actor
from gm_console.desk.announcements import announce_ruling
from gm_console.desk.deadlines import hold_clock_after_undo, restart_deadlines
from gm_console.desk.history import AMEND, END, UNDO, Command, History, Mark, add_step
from gm_console.desk.ledger import settle_ledger
from gm_console.desk.revisions import DSU_ORDERS, RESULT, counting
from gm_console.desk.sitting import Sitting, writing
from gm_console.desk.turning import Turn
from gm_console.store.home import Home

_LONGEST_REASON = 1000


def amend(
    home: Home, actor: Actor, changes: Sequence[Change], why: str, expect: int | None = None
) -> Turn:
    why = reason(why)
    with writing(home, actor, GM) as sitting:
        sitting.expect_step(expect)
        step = amendments.amend(sitting.setting, sitting.base, changes, why)
        typed = tuple(map(str, changes))
        add_step(sitting, AMEND, step, ", ".join(typed), why=why, command=Command(changes=typed))
        return after_ruling(sitting, step)


def end(home: Home, actor: Actor, winner: str | None, why: str, expect: int | None = None) -> Turn:
    """Ends the campaign early, or names another winner (K12.1)."""
    why = reason(why)
    with writing(home, actor, GM) as sitting:
        sitting.expect_step(expect)
        step = amendments.end_campaign(sitting.setting, sitting.base, winner, why)
        add_step(sitting, END, step, "The GM ruled on the campaign's end", why=why)
        restart_deadlines(sitting, orders_open=False)
        return after_ruling(sitting, step)


def undo(
    home: Home,
    actor: Actor,
    why: str,
    *,
    to: int | None = None,
    expect: int | None = None,
    spare_dice: bool = False,
) -> Turn:
    """Goes back to the state after step `to`, or before the last step. Revisions are kept."""
    why = reason(why)
    with writing(home, actor, GM) as sitting:
        sitting.expect_step(expect)
        history = History(sitting)
        target = _target(history, to)
        state = history.state_after(target.number)
        known = [day for day in sitting.keyring.shown_days if day > last_closed_day(state)]
        events = _tell(sitting, history, target, why)
        notes = []
        if spare_dice:
            events.append(_switch_to_spares(sitting, state, known))
        elif known:
            notes.append(
                f"Warning: the dice of {_days(known)} are known by now, as their keys were given "
                "out. To switch to the spare keys, undo to this step again with spare dice (K11.3)."
            )
        step = Step(state, tuple(events))
        summary = f"Back to step {target.number}: day {state.day}, {state.phase}"
        before = sitting.moment
        add_step(sitting, UNDO, step, summary, why=why, restores=target.number)
        notes += hold_clock_after_undo(sitting, moved=sitting.moment != before)
        orders, results = (len(counting(sitting.today, kind)) for kind in (DSU_ORDERS, RESULT))
        notes.append(
            f"Kept for day {state.day}: orders for {counted(orders, 'DSU')} and "
            f"{counted(results, 'result')}. Each is checked again when its turn comes."
        )
        return after_ruling(sitting, step, notes)


def reason(why: str) -> str:
    why = " ".join(why.split())
    if not 0 < len(why) <= _LONGEST_REASON:
        fix = f"Say why in 1 to {_LONGEST_REASON} characters; those whom it affects will read it"
        raise refuse("A ruling needs its reason", fix=fix)
    return why


def after_ruling(sitting: Sitting, step: Step, notes: Sequence[str] = ()) -> Turn:
    settle_ledger(sitting)
    today = [event for event in step.events if event.day == step.state.day]
    announce_ruling(sitting, today, sitting.sides)
    return Turn(sitting.view(GM, events=today), (*notes, *map(str, sitting.misfits)))


def _target(history: History, to: int | None) -> Mark:
    if to is None:
        if len(history.standing) < 2:
            raise refuse("There is nothing to undo: the campaign is as it was made")
        return history.standing[-2]
    if to not in history.marks:
        raise refuse(f"There is no step {to}", fix=f"The log has steps 1 to {max(history.marks)}")
    return history.line_to(to)[-1]


def _tell(sitting: Sitting, history: History, target: Mark, why: str) -> list[Event]:
    """Taking back a secret amendment is as secret as the amendment was."""
    changed = set(history.standing) ^ set(history.line_to(target.number))
    sides = tuple(sitting.setting.sides)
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


def _switch_to_spares(sitting: Sitting, state: State, known: list[int]) -> Event:
    keyring = sitting.keyring
    fresh = [day for day in known if day not in keyring.spare_days]
    if not fresh:
        text = "No day that this reopens has known dice and spare keys left"
        raise refuse(text, "K11.3", fix="Undo without spare dice, and roll by hand if need be")
    sitting.keyring = replace(
        keyring,
        spare_days=tuple(sorted((*keyring.spare_days, *fresh))),
        shown_days=tuple(day for day in keyring.shown_days if day not in fresh),
    )
    text = f"From here on, the dice of {_days(fresh)} come from the spare keys"
    return Event(state.day, RULINGS, "spare dice", "K11.3", text, (PUBLIC,))


def _days(days: list[int]) -> str:
    return f"{'day' if len(days) == 1 else 'days'} {listing(map(str, days))}"
