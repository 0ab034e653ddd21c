"""Playing a hex game: by single orders, by whole forms, or by leaving it to the computer."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from campaign.kernel.events import GM, PUBLIC, Event
from campaign.kernel.refusal import Fault, Refusal, refuse
from campaign.kernel.words import fold, pick
from forms.limits import MOST_BYTES
from gm_console.desk.actors import OAC, Actor, Stale
from gm_console.desk.hexes.computer import Thinker
from gm_console.desk.hexes.sitting import HexSitting, reading, writing
from gm_console.desk.hexes.stepping import Go, baton, hand_over, take
from gm_console.desk.revisions import Form
from gm_console.store.home import Home
from scenarios.europa.commands import Answer, Command, EndTurn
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
        acting = acting_side(sitting, side)
        _store(sitting, Go(acting, [command], _apply(sitting, acting, command)))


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
            acting = acting_side(sitting, side or read.side)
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
    go = None
    if by_computer:
        with reading(home, actor, GM) as sitting:
            sitting.expect_step(expect)
            thinker, side = Thinker(sitting), acting_side(sitting, "")
        go, expect = next(thinker.goes([side])), thinker.step
    with writing(home, actor, GM) as sitting:
        sitting.expect_step(expect)
        return act_for_awaited(sitting, go)


def act_for_awaited(sitting: HexSitting, computers_go: Go | None = None) -> list[Event]:
    side, choice = acting_side(sitting, ""), sitting.state.choice
    how = (
        "had the computer act" if computers_go else "took the usual answer" if choice else "passed"
    )
    events = _tell(sitting, side, f"{how} for the {sitting.sides[side]} side")
    command = Answer(choice.default) if choice else EndTurn()
    go = computers_go or Go(side, [command], _apply(sitting, side, command), by_hand=False)
    return events + _store(sitting, go)


def leave_to_computer(home: Home, actor: Actor) -> None:
    """A player hands the rest of a sector battle to the computer."""
    with writing(home, actor, OAC) as sitting:
        side, options = acting_side(sitting, ""), sitting.options
        if not sitting.field:
            raise refuse("Only a sector battle can be left to the computer", fix="Ask the GM")
        if side not in options.computer_seats:
            _tell(sitting, side, f"left the {sitting.sides[side]} side to the computer")
            seats = (*options.computer_seats, side)
            sitting.options = replace(options, computer_seats=seats)
            sitting.owe_chores()


def acting_side(sitting: HexSitting, named: str) -> Side:
    """The side that is named, by its id or its name; else the actor's, or the one awaited."""
    if sitting.is_over:
        raise refuse("The game is over", "E4")
    by_name = {fold(name): side for side, name in sitting.sides.items()}
    wanted = named and (by_name.get(fold(named)) or pick(named, SIDES, "side"))
    if wanted:
        sitting.actor.need_side(wanted)
    return next(side for side in SIDES if side == (wanted or sitting.actor.side or sitting.awaited))


def _check_turn(sitting: HexSitting, day: int, name: str) -> None:
    if day != sitting.state.day:
        now = f"turn {sitting.state.day}, {sitting.scenario.turns[sitting.state.day - 1].name}"
        text = f"This form is for turn {day}, and it is now {now}"
        raise Stale(Fault(text, "E4", name, "Send a form for this turn"))


def _play_form(
    sitting: HexSitting, side: Side, commands: Sequence[Command], places: Sequence[str], check: bool
) -> list[Event]:
    scenario, state = sitting.scenario, sitting.state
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
    return _store(sitting, Go(side, commands, outcome))


def _keep_refused(home: Home, actor: Actor, form: Form) -> None:
    if len(form.content) <= MOST_BYTES:
        with writing(home, actor, *PLAYERS) as sitting:
            sitting.keep(*form)


def _apply(sitting: HexSitting, side: Side, command: Command) -> Outcome:
    return apply(sitting.scenario, sitting.state, side, command, sitting.keyring.dice())


def _store(sitting: HexSitting, go: Go) -> list[Event]:
    before = baton(sitting)
    events = take(sitting, go)
    hand_over(sitting, before)
    return events


def _tell(sitting: HexSitting, side: Side, deed: str) -> list[Event]:
    state, text = sitting.state, f"{sitting.actor.name} {deed}"
    events = [Event(state.day, state.phase, "ruling", "", text, (PUBLIC,))]
    return take(sitting, Go(side, [], Outcome(state, events, True), by_hand=False))
