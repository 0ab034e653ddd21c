"""Going on to the next step that waits for people."""

import re
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from campaign import day
from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault, raise_any
from campaign.kernel.words import listing, shortened, suggestion
from campaign.phases import ORDERS
from campaign.view import View
from gm_console.desk.actors import Actor
from gm_console.desk.announcements import announce_step
from gm_console.desk.computer import with_computer_orders
from gm_console.desk.deadlines import restart_deadlines
from gm_console.desk.fights.ways import way_of
from gm_console.desk.history import ADVANCE, Command, add_step
from gm_console.desk.ledger import awards_for, settle_ledger
from gm_console.desk.options import REPORTED
from gm_console.desk.readiness import awaited_orders, awaited_results
from gm_console.desk.revisions import ACCEPTED, CLAIM, RESULT, counting
from gm_console.desk.seating import carry_out_dismissals
from gm_console.desk.sitting import Sitting, reading, writing
from gm_console.desk.table import finish_chores
from gm_console.desk.undoing import close_dice
from gm_console.store.home import Home
from gm_console.store.snapshots import revision_digest

HandRolls = Mapping[str, Sequence[int]]
_HAND_ROLL = re.compile(r"([^=]+)=\s*(-?[0-9]{1,9})")


class Turn(Struct, frozen=True):
    """A step as the GM sees it. `view` holds its events; `notes` say what was forced or dropped."""

    view: View
    notes: tuple[str, ...]


def advance(
    home: Home,
    actor: Actor,
    *,
    force: bool = False,
    rolls: HandRolls | None = None,
    expect: int | None = None,
) -> Turn:
    with reading(home, actor, GM) as sitting:
        # Left by a crash, and with no clock running nothing else would do them.
        owed = sitting.game.chores_due and sitting.game.slug
    if owed:
        finish_chores(home, owed)
    with writing(home, actor, GM) as sitting:
        sitting.expect_step(expect)
        return take_step(sitting, force, rolls or {})


def preview(
    home: Home,
    actor: Actor,
    *,
    force: bool = False,
    rolls: HandRolls | None = None,
    expect: int | None = None,
) -> Turn:
    """What `advance` would do. Nothing is stored."""
    with reading(home, actor, GM) as sitting:
        sitting.expect_step(expect)
        step, notes = _work_out(sitting, force, rolls or {})
        return Turn(sitting.view(GM, step.state, step.events), tuple(notes))


def hand_rolls(typed: Iterable[str]) -> dict[str, list[int]]:
    """Rolls written as `LABEL=N`; a label given twice is for its first two uses."""
    rolls: dict[str, list[int]] = {}
    faults = []
    for text in filter(str.strip, typed):
        if found := _HAND_ROLL.fullmatch(text.strip()):
            rolls.setdefault(" ".join(found[1].casefold().split()), []).append(int(found[2]))
        else:
            fix = "Write it like weather=8 or conditions C2=7"
            faults.append(Fault(f"“{shortened(text)}” is not a roll", "K11.4", fix=fix))
    raise_any(faults)
    return rolls


def take_step(sitting: Sitting, force: bool, rolls: HandRolls) -> Turn:
    before = sitting.state
    step, notes = _work_out(sitting, force, rolls)
    battles = (step.closing or step.state).battles
    command = Command(
        forced=force,
        rolls={label: list(values) for label, values in rolls.items()},
        revisions=tuple(revision_digest(r) for r in sitting.today if r.status == ACCEPTED),
    )
    awards = awards_for(sitting, [battles[battle.sector] for battle in before.open_battles()])
    summary = f"Day {before.day}, {before.phase} → day {step.state.day}, {step.state.phase}"
    summary += " (forced)" if force and notes else ""
    notes += _results_without_battle(sitting, step)
    add_step(sitting, ADVANCE, step, summary, command=command, awards=awards)
    close_dice(sitting, range(before.day, before.day + bool(step.closing)))
    if step.closing:
        notes += carry_out_dismissals(sitting, before.day)
    settle_ledger(sitting, before.day)
    notes += map(str, sitting.misfits)
    restart_deadlines(sitting, orders_open=step.state.phase == ORDERS)
    announce_step(sitting, step)
    if any(way_of(sitting, battle) != REPORTED for battle in sitting.state.open_battles()):
        sitting.owe_chores()
    return Turn(sitting.view(GM, events=step.events), tuple(notes))


def _work_out(sitting: Sitting, force: bool, rolls: HandRolls) -> tuple[day.Step, list[str]]:
    seats, label = sitting.seats, sitting.setting.board.label
    late = [f"{dsu} ({seats[dsu]})" for dsu in awaited_orders(sitting)]
    unreported = [label[sector] for sector in awaited_results(sitting)]
    if not force:
        raise_any(_missing(late, unreported))
    dice = sitting.keyring.dice(rolls)
    step = day.advance(sitting.setting, with_computer_orders(sitting), dice)
    rolled = {roll.label for event in step.events for roll in event.rolls}
    raise_any(
        Fault(
            f"This step has no roll left for “{unused}”",
            "K11.4",
            fix=suggestion(unused, sorted(rolled), 30) or "It rolls no dice",
        )
        for unused in dice.unused()
    )
    claimed = {subject.partition(" ")[0] for subject in counting(sitting.today, CLAIM)}
    return step, [
        *(
            f"The report sent for {at} did not count."
            for at in awaited_results(sitting)
            if at in claimed
        ),
        *(f"{dsu} sent no orders, and gets standing orders (K3.8)." for dsu in late),
        *(
            f"{place} is settled as a draw with no losses, not played out (K12.2)."
            for place in unreported
        ),
    ]


def _missing(late: list[str], unreported: list[str]) -> list[Fault]:
    faults = []
    if late:
        fix = "Wait for them, or force the step to give them standing orders"
        faults.append(Fault(f"Orders are missing for {listing(late)}", "K3.8", fix=fix))
    if unreported:
        fix = "Enter them, or force the step to settle them as draws that nobody played out"
        faults.append(Fault(f"Results are missing for {listing(unreported)}", "K7.3", fix=fix))
    return faults


def _results_without_battle(sitting: Sitting, step: day.Step) -> list[str]:
    """Results kept through an undo, whose battles did not come about again."""
    if step.closing is None:
        return []
    return [
        f"The result entered for {sector} no longer fits: there was no battle there this time."
        for sector in counting(sitting.today, RESULT)
        if sector not in step.closing.battles
    ]
