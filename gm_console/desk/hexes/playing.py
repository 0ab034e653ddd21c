"""Playing a hex game: by single orders, by whole forms, or by the computer."""

from collections.abc import Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from campaign.kernel.events import GM, PUBLIC, Event
from campaign.kernel.refusal import Fault, Refusal, refuse
from campaign.kernel.words import counted, pick
from forms.limits import MOST_BYTES
from gm_console.desk.actors import OAC, Actor, Stale
from gm_console.desk.announcements import seats_of
from gm_console.desk.deadlines import deadlines_of, local_time, restart_deadlines
from gm_console.desk.hexes.sitting import (
    FINAL,
    INSTRUCTION,
    ORDER,
    Frame,
    Given,
    HexSitting,
    reading,
    writing,
)
from gm_console.desk.notices import post, tell_seats
from gm_console.desk.revisions import Form
from gm_console.desk.undoing import close_dice
from gm_console.store.home import Home
from scenarios.europa.commands import Answer, Command, EndTurn, Instruct
from scenarios.europa.computer.player import plan
from scenarios.europa.model.basics import SIDES, Side
from scenarios.europa.referee import Outcome, apply, check_form, play_turn

PLAYERS = (GM, OAC)


class Played(Struct, frozen=True):
    """How a form was read, and all that its sender may know of what followed."""

    side: Side
    orders: list[str]
    events: list[Event]


def give_order(
    home: Home, actor: Actor, command: Command, seen: str | None = None, side: str = ""
) -> None:
    """`seen` is the position that the sender was looking at. The GM acts for whoever is awaited."""
    with writing(home, actor, *PLAYERS) as sitting:
        sitting.expect_seen(seen)
        acting, baton = _acting_side(sitting, side), _baton(sitting)
        _take(sitting, acting, [command], _apply(sitting, acting, command))
        hand_over(sitting, baton)


def send_turn(
    home: Home, actor: Actor, form: Form, *, check: bool = False, side: str = ""
) -> Played:
    """Plays a form. All of it is checked before any die is rolled; with `check`, that is all."""
    from forms.hex_turn.reader import read_turn

    with reading(home, actor, *PLAYERS) as sitting:
        view = sitting.view()
    try:
        read = read_turn(form.content, form.name, view)
        with (reading if check else writing)(home, actor, *PLAYERS) as sitting:
            acting = _acting_side(sitting, side or read.side)
            _check_turn(sitting, read.day or view.day, form.name)
            events = _play_form(sitting, acting, read.commands, read.places, check)
            if not check:
                sitting.keep(*form)
    except Refusal:
        if not check:
            _keep_refused(home, actor, form)
        raise
    shown = [event for event in events if event.shown_to(acting)]
    return Played(acting, [str(command) for command in read.commands], shown)


def go_on(home: Home, actor: Actor, by_computer: bool, expect: int | None = None) -> list[Event]:
    """Acts for a side that does not: the computer plays its go, or else it passes."""
    with writing(home, actor, GM) as sitting:
        sitting.expect_step(expect)
        return act_for_awaited(sitting, by_computer)


def act_for_awaited(sitting: HexSitting, by_computer: bool) -> list[Event]:
    side, baton, choice = _acting_side(sitting, ""), _baton(sitting), sitting.state.choice
    how = "had the computer act" if by_computer else "took the usual answer" if choice else "passed"
    text = f"{sitting.actor.name} {how} for the {side.title()} side"
    events = [Event(sitting.state.day, sitting.state.phase, "ruling", "", text, (PUBLIC,))]
    _take(sitting, side, [], Outcome(sitting.state, events, True))
    if by_computer:
        events = events + _computer_go(sitting, side)
    else:
        command = Answer(choice.default) if choice else EndTurn()
        events = events + _take(sitting, side, [command], _apply(sitting, side, command))
    return events + hand_over(sitting, baton)


def hand_over(sitting: HexSitting, baton: tuple[int, Side | None] | None) -> list[Event]:
    """Lets the computer play its sides. If it is then someone else's go, their time starts."""
    events = []
    while (side := sitting.awaited) and side in sitting.options.computer_sides:
        events += _computer_go(sitting, side)
    if _baton(sitting) != baton:
        close_dice(sitting, range(1, sitting.last_shown_day + 1))
        restart_deadlines(sitting, sitting.orders_open)
        _announce(sitting)
    return events


def _baton(sitting: HexSitting) -> tuple[int, Side | None]:
    return sitting.state.day, sitting.awaited


def _acting_side(sitting: HexSitting, named: str) -> Side:
    actor = sitting.actor
    if named:
        actor.need_side(pick(named, SIDES, "side"))
    wanted = named.lower() or actor.side or sitting.awaited
    if sitting.is_over:
        raise refuse("The game is over", "E4")
    return next(side for side in SIDES if side == wanted)


def _check_turn(sitting: HexSitting, day: int, name: str) -> None:
    if day != sitting.state.day:
        now = f"turn {sitting.state.day}, {sitting.scenario.turns[sitting.state.day - 1].name}"
        text = f"This form is for turn {day}, and it is now {now}"
        raise Stale(Fault(text, "E4", name, "Send a form for this turn"))


def _play_form(
    sitting: HexSitting, side: Side, commands: Sequence[Command], places: Sequence[str], check: bool
) -> list[Event]:
    scenario, state, baton = sitting.scenario, sitting.state, _baton(sitting)
    try:
        if check:
            check_form(scenario, state, side, commands)
            return []
        outcome = play_turn(scenario, state, side, commands, sitting.keyring.dice())
    except Refusal as refusal:
        where = {f"order {number}": place for number, place in enumerate(places, 1)}
        raise Refusal(
            *(replace(f, place=where.get(f.place, f.place)) for f in refusal.faults)
        ) from None
    return _take(sitting, side, commands, outcome) + hand_over(sitting, baton)


def _keep_refused(home: Home, actor: Actor, form: Form) -> None:
    if len(form.content) <= MOST_BYTES:
        with writing(home, actor, *PLAYERS) as sitting:
            sitting.keep(*form)


def _apply(sitting: HexSitting, side: Side, command: Command) -> Outcome:
    return apply(sitting.scenario, sitting.state, side, command, sitting.keyring.dice())


def _computer_go(sitting: HexSitting, side: Side) -> list[Event]:
    """Until someone else is awaited or the turn ends, as one step with a frame for each order."""
    scenario, state, dice = sitting.scenario, sitting.state, sitting.keyring.dice()
    chance, day = Random(sitting.game.head_digest), state.day
    commands, events, frames = [], list[Event](), []
    while (view := sitting.view(side, state)).awaited == side and state.day == day:
        for command in plan(view, chance):
            outcome = apply(scenario, state, side, command, dice)
            state = outcome.state
            commands.append(command)
            events += outcome.events
            frames.append((len(events), state))
    return _take(sitting, side, commands, Outcome(state, events, True, frames))


def _take(
    sitting: HexSitting, side: Side, commands: Sequence[Command], outcome: Outcome
) -> list[Event]:
    quiet = commands and all(isinstance(command, Instruct) for command in commands)
    what = str(commands[0]) if len(commands) == 1 else counted(len(commands), "order")
    sitting.add_step(
        INSTRUCTION if quiet and not outcome.final else FINAL if outcome.final else ORDER,
        outcome.state,
        outcome.events,
        summary=f"{side.title()}: {what}" if commands else outcome.events[0].text,
        given=Given(side, tuple(commands)),
        frames=[Frame(*frame) for frame in outcome.frames[:-1]],
    )
    return outcome.events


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
    report_day = state.day if state.verdict or state.choice else state.day - 1
    for reader in [side] if side else SIDES:
        posted = post(sitting, reader, subject, text)
        tell_seats(sitting, seats_of(sitting, reader), subject, text, report_day or None, posted)
