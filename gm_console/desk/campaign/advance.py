"""Going on to the next step that waits for people."""

import re
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from campaign import day
from campaign.inputs import Inbox
from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault, raise_any
from campaign.kernel.words import listing, shortened, suggestion
from campaign.phases import ORDERS
from campaign.results import players_in
from campaign.state import State
from campaign.view import View
from gm_console.desk.campaign.awaited import awaited_orders, awaited_results
from gm_console.desk.campaign.battle_method import way_of
from gm_console.desk.campaign.computer_orders import with_computer_orders
from gm_console.desk.campaign.game import OpenCampaign, reading, writing
from gm_console.desk.campaign.history import ADVANCE, Command, add_step
from gm_console.desk.campaign.ledger import awards_for, settle_ledger
from gm_console.desk.campaign.returns import (
    Returns,
    if_time_is_up,
    returns_of,
    tell_estimated,
    who_owes,
)
from gm_console.desk.campaign.seats import carry_out_dismissals
from gm_console.desk.campaign.step_mail import announce_step
from gm_console.desk.campaign.unread import still_to_read
from gm_console.desk.core.actors import Actor, Stale
from gm_console.desk.core.deadlines import restart_deadlines
from gm_console.desk.core.rewind import close_dice
from gm_console.desk.core.settings import REPORTED
from gm_console.desk.core.submissions import ACCEPTED, RESULT, counting
from gm_console.store.home import Home
from gm_console.store.snapshots import digest_of, encode, revision_digest

HandRolls = Mapping[str, Sequence[int]]
_HAND_ROLL = re.compile(r"([^=]+)=\s*(-?[0-9]{1,9})")


class StepResult(Struct, frozen=True):
    """A step as the GM sees it. `view` holds its events; `notes` say what was forced or dropped.

    A preview has a `mark`, by which `advance` knows that it does the very same.
    """

    view: View
    notes: tuple[str, ...]
    mark: str = ""


def advance(
    home: Home,
    actor: Actor,
    *,
    force: bool = False,
    rolls: HandRolls | None = None,
    expect: int | None = None,
    as_shown: str = "",
) -> StepResult:
    with reading(home, actor, GM) as game:
        # Left by a crash, and with no clock running nothing else would do them.
        owed = game.row.chores_due and game.row.slug
    if owed:
        home.hooks.computer_work(home, owed)
    with writing(home, actor, GM) as game:
        game.expect_step(expect)
        return take_step(game, force, rolls or {}, as_shown)


def preview(
    home: Home,
    actor: Actor,
    *,
    force: bool = False,
    rolls: HandRolls | None = None,
    expect: int | None = None,
) -> StepResult:
    """What `advance` would do. Nothing is stored."""
    with reading(home, actor, GM) as game:
        game.expect_step(expect)
        step, notes = _work_out(game, force, rolls or {})
        return StepResult(game.view(GM, step.state, step.events), tuple(notes), _mark(step))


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


def take_step(game: OpenCampaign, force: bool, rolls: HandRolls, as_shown: str = "") -> StepResult:
    before = game.state
    step, notes = _work_out(game, force, rolls)
    if as_shown and as_shown != _mark(step):
        text = "The step would not go as the preview showed, so it was not taken"
        raise Stale(Fault(text, fix="Something has come in since. Look at it anew"))
    battles = (step.closing or step.state).battles
    command = Command(
        forced=force,
        rolls={label: list(values) for label, values in rolls.items()},
        revisions=tuple(revision_digest(r) for r in game.today if r.status == ACCEPTED),
    )
    awards = awards_for(game, [battles[battle.sector] for battle in before.open_battles()])
    summary = f"Day {before.day}, {before.phase} → day {step.state.day}, {step.state.phase}"
    summary += " (forced)" if force and notes else ""
    notes += _results_without_battle(game, step)
    notes += still_to_read(game)
    add_step(game, ADVANCE, step, summary, command=command, awards=awards)
    close_dice(game, range(before.day, before.day + bool(step.closing)))
    if step.closing:
        notes += carry_out_dismissals(game, before.day)
    settle_ledger(game, before.day)
    notes += map(str, game.misfits)
    restart_deadlines(game, orders_open=step.state.phase == ORDERS)
    ways = {battle.sector: way_of(game, battle) for battle in game.state.open_battles()}
    announce_step(game, step, ways)
    for was in before.open_battles():
        if not was.result and (result := battles[was.sector].result):
            tell_estimated(game, was, result)
    if any(way != REPORTED for way in ways.values()):
        game.mark_computer_work()
    return StepResult(game.view(GM, events=step.events), tuple(notes))


def _work_out(game: OpenCampaign, force: bool, rolls: HandRolls) -> tuple[day.Step, list[str]]:
    seats = game.seats
    late = [f"{dsu} ({seats[dsu]})" for dsu in awaited_orders(game)]
    awaited = [returns_of(game, game.state.battles[sector]) for sector in awaited_results(game)]
    if not force:
        raise_any(_missing(game, late, awaited))
    dice = game.keyring.dice(rolls)
    step = day.advance(game.setting, _with_all_in(game, awaited), dice)
    rolled = {roll.label for event in step.events for roll in event.rolls}
    raise_any(
        Fault(
            f"This step has no roll left for “{unused}”",
            "K11.4",
            fix=suggestion(unused, sorted(rolled), 30) or "It rolls no dice",
        )
        for unused in dice.unused()
    )
    return step, [
        *(f"{dsu} sent no orders, and gets standing orders (K3.8)." for dsu in late),
        *(if_time_is_up(game, returns) for returns in awaited),
    ]


def _with_all_in(game: OpenCampaign, awaited: list[Returns]) -> State:
    """With the computer's orders, and the results that stand on what has been returned."""
    inbox = Inbox(game.setting, with_computer_orders(game))
    for returns in (each for each in awaited if each.counted):
        players = players_in(returns.battle, game.seats)
        result = replace(returns.standing(game.setting), players=players)
        inbox.enter_result(returns.battle.sector, result)
    return inbox.state


def _mark(step: day.Step) -> str:
    return digest_of(encode((step.state, step.events)))[:8]


def _missing(game: OpenCampaign, late: list[str], awaited: list[Returns]) -> list[Fault]:
    faults = []
    if late:
        fix = "Wait for them, or force the step to give them standing orders"
        faults.append(Fault(f"Orders are missing for {listing(late)}", "K3.8", fix=fix))
    label = game.setting.board.label
    if unreported := [label[returns.battle.sector] for returns in awaited if not returns.sent]:
        fix = "Enter them, or force the step to settle them as draws that nobody played out"
        faults.append(Fault(f"Results are missing for {listing(unreported)}", "K7.3", fix=fix))
    for returns in (each for each in awaited if each.sent):
        lacks = f"a return from {listing(who_owes(game, returns))}" if returns.missing else ""
        lacks = lacks if lacks and not returns.disputed else "your ruling"
        text = f"The result is missing for {label[returns.battle.sector]}, which waits for {lacks}"
        fix = f"If you force the step, {if_time_is_up(game, returns).removesuffix('.')}"
        faults.append(Fault(text, "K13.9", fix=fix))
    return faults


def _results_without_battle(game: OpenCampaign, step: day.Step) -> list[str]:
    """Results kept through an undo, whose battles did not come about again."""
    if step.closing is None:
        return []
    return [
        f"The result entered for {sector} no longer fits: there was no battle there this time."
        for sector in counting(game.today, RESULT)
        if sector not in step.closing.battles
    ]
