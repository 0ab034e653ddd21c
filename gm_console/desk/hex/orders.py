"""Playing a hex game: by single orders, by whole forms, or by leaving it to the computer."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from campaign.kernel.events import GM, PUBLIC, Event
from campaign.kernel.refusal import Fault, Refusal, refuse
from campaign.kernel.words import fold, listing, pick
from forms.limits import MOST_BYTES
from gm_console.desk.campaign.battle_players import commander_of
from gm_console.desk.core.actors import OAC, Actor, Stale
from gm_console.desk.core.confirmation import confirm
from gm_console.desk.core.outbox import tell_gm
from gm_console.desk.core.submissions import UploadedFile
from gm_console.desk.hex.commanders import THE_COMPUTER, computer_seat
from gm_console.desk.hex.computer import ComputerPlayer
from gm_console.desk.hex.game import OpenHexGame, reading, writing
from gm_console.desk.hex.parent_battle import ParentBattle
from gm_console.desk.hex.steps import Play, hand_over, take, whose_turn
from gm_console.store.home import Home
from scenarios.europa.cautions import caution_for
from scenarios.europa.commands import Answer, Command, EndTurn, Special
from scenarios.europa.model.basics import SIDES, Side
from scenarios.europa.referee import Outcome, apply, check_form, play_turn

PLAYERS = (GM, OAC)


class Played(Struct, frozen=True):
    """How a form was read, and all that its sender may know of what followed."""

    side: Side
    orders: list[str]
    events: list[Event]
    unread: tuple[str, ...] = ()


def give_order(
    home: Home, actor: Actor, commands: Sequence[Command], seen: str | None = None, side: str = ""
) -> None:
    """The commands are one step. `seen` is the position that the sender was looking at. The GM
    acts for whoever is awaited."""
    with writing(home, actor, *PLAYERS) as game:
        game.expect_seen(seen)
        acting = acting_side(game, side)
        if acting == game.awaited:
            commands = game.commanders(acting).judged(actor, commands)
        if acting == game.awaited and actor.agreed is not None:
            view = game.view(acting)
            for command in commands:
                confirm(actor, *caution_for(view, command))
        _store(game, _play_together(game, acting, commands))


def _play_together(game: OpenHexGame, side: Side, commands: Sequence[Command]) -> Play:
    """All or nothing, but what has been rolled or shown stands, whatever is refused after it."""
    outcome, done = Outcome(game.state, [], False), list[Command]()
    for command in commands:
        try:
            step = apply(game.scenario, outcome.state, side, command, game.keyring.dice())
        except Refusal as refusal:
            if not outcome.final:
                raise
            fault, state = refusal.faults[0], outcome.state
            text = f"The rest of the order is left out. {fault.text}"
            outcome.events.append(
                Event(state.day, state.phase, "skipped", fault.rule, text, (side, GM))
            )
            break
        outcome = Outcome(step.state, outcome.events + step.events, outcome.final or step.final)
        done.append(command)
    return Play(side, done, outcome)


def send_turn(
    home: Home,
    actor: Actor,
    form: UploadedFile,
    *,
    check: bool = False,
    side: str = "",
    day: int | None = None,
) -> Played:
    """Plays a form. All of it is checked before any die is rolled; with `check`, that is all.

    `day` is the turn that it is for, if the form does not say.
    """
    from forms.hex_orders.reader import read_turn

    with reading(home, actor, *PLAYERS) as game:
        view = game.view()
    try:
        read = read_turn(form.content, form.name, view)
        with (reading if check else writing)(home, actor, *PLAYERS) as game:
            acting = acting_side(game, side or read.side)
            _check_turn(game, read.day or day or view.day, form.name)
            events = _play_form(game, acting, read.commands, read.places, check)
            if not check:
                game.keep(*form)
                if read.unread and actor.role != GM:
                    subject = f"{actor.name} wrote words that Konrad did not act on"
                    outbox_of = game.field.campaign if game.field else game
                    tell_gm(outbox_of, subject, "\n".join(read.unread))
    except Refusal:
        if not check:
            _keep_refused(home, actor, form)
        raise
    shown = [event for event in events if event.shown_to(acting)]
    return Played(acting, [str(command) for command in read.commands], shown, read.unread)


def go_on(home: Home, actor: Actor, by_computer: bool, expect: int | None = None) -> list[Event]:
    """Acts for a side that does not: the computer plays its go, or else it passes."""
    go = None
    with reading(home, actor, GM) as game:
        game.expect_step(expect)
        side = acting_side(game, "")
        confirm(actor, f"Act for the {game.sides[side]} side", [_effect(game, by_computer)])
    if by_computer:
        with reading(home, actor, GM) as game:
            game.expect_step(expect)
            thinker, side = ComputerPlayer(game), acting_side(game, "")
        go, expect = next(thinker.goes([side])), thinker.step
    with writing(home, actor, GM) as game:
        game.expect_step(expect)
        return act_for_awaited(game, go)


def _effect(game: OpenHexGame, by_computer: bool) -> str:
    if by_computer:
        return "The computer plays this go in its player's place, and both sides are told."
    if game.state.choice:
        return "It gives the usual answer, and both sides are told."
    return f"Turn {game.state.day} ends with no more orders, and both sides are told."


def act_for_awaited(game: OpenHexGame, computers_go: Play | None = None) -> list[Event]:
    side, choice = acting_side(game, ""), game.state.choice
    how = (
        "had the computer act" if computers_go else "took the usual answer" if choice else "passed"
    )
    events = _tell(game, side, f"{how} for the {game.sides[side]} side")
    command = Answer(choice.default) if choice else EndTurn()
    go = computers_go or Play(side, [command], _apply(game, side, command), by_hand=False)
    return events + _store(game, go)


def leave_to_computer(home: Home, actor: Actor) -> None:
    """A player hands the rest of a sector battle to the computer."""
    with writing(home, actor, OAC) as game:
        side = acting_side(game, "")
        if not game.field:
            raise refuse("Only a sector battle can be left to the computer", fix="Ask the GM")
        commanders, what, seats = game.commanders(side), f"the {game.sides[side]} side", [str(side)]
        if set(commanders.closed_to(actor).values()) - {THE_COMPUTER}:
            own = commanders.own(actor)
            what, seats = listing(own), list(map(computer_seat, own))
        elif not commanders.names and (comrades := _comrades(game.field, side, actor)):
            what += f" (with the counters of {listing(comrades)})"
        give_to_computer(game, side, what, seats)


def _comrades(field: ParentBattle, side: Side, actor: Actor) -> list[str]:
    """In a short battle a side's commanders share all of its counters."""
    forces = field.battle.forces_of(field.sides[side])
    names = (commander_of(field.campaign, field.battle, force) for force in forces)
    return [name for name in names if name not in ("", actor.name)]


def give_to_computer(game: OpenHexGame, side: Side, what: str, seats: Sequence[str]) -> bool:
    """False if it has those seats already."""
    options = game.options
    if set(seats) <= set(options.computer_seats):
        return False
    effect = f"It plays {what} to the end. That cannot be taken back."
    pay = "A side earns its points only if a person did more than set up (K12.2)."
    confirm(game.actor, "Leave the battle to the computer", [effect, pay])
    _tell(game, side, f"left {what} to the computer")
    game.options = replace(options, computer_seats=(*options.computer_seats, *seats))
    game.mark_computer_work()
    return True


def acting_side(game: OpenHexGame, named: str) -> Side:
    """The side that is named, by its id or its name; else the actor's, or the one awaited."""
    if game.is_over:
        raise refuse("The game is over", "E4")
    by_name = {fold(name): side for side, name in game.sides.items()}
    wanted = named and (by_name.get(fold(named)) or pick(named, SIDES, "side"))
    if wanted:
        game.actor.need_side(wanted)
    return next(side for side in SIDES if side == (wanted or game.actor.side or game.awaited))


def _check_turn(game: OpenHexGame, day: int, name: str) -> None:
    if day != game.state.day:
        now = f"turn {game.state.day}, {game.scenario.turns[game.state.day - 1].name}"
        text = f"This form is for turn {day}, and it is now {now}"
        raise Stale(Fault(text, "E4", name, "Send a form for this turn"))


def _play_form(
    game: OpenHexGame, side: Side, commands: Sequence[Command], places: Sequence[str], check: bool
) -> list[Event]:
    scenario, state, commanders = game.scenario, game.state, game.commanders(side)
    closing = commanders.closing(game.actor) if side == game.awaited else None
    commands = commanders.judged(game.actor, commands)
    if isinstance(closing, Special):
        commands = [order for order in commands if order != closing]
    try:
        if check:
            check_form(scenario, state, side, commands)
            return []
        outcome = play_turn(scenario, state, side, commands, game.keyring.dice(), closing)
    except Refusal as refusal:
        where = {f"order {number}": place for number, place in enumerate(places, 1)}
        raise Refusal(
            *(replace(f, place=where.get(f.place, f.place)) for f in refusal.faults)
        ) from None
    return _store(game, Play(side, commands, outcome))


def _keep_refused(home: Home, actor: Actor, form: UploadedFile) -> None:
    if len(form.content) <= MOST_BYTES:
        with writing(home, actor, *PLAYERS) as game:
            game.keep(*form)


def _apply(game: OpenHexGame, side: Side, command: Command) -> Outcome:
    return apply(game.scenario, game.state, side, command, game.keyring.dice())


def _store(game: OpenHexGame, go: Play) -> list[Event]:
    before = whose_turn(game)
    events = take(game, go)
    hand_over(game, before)
    return events


def _tell(game: OpenHexGame, side: Side, deed: str) -> list[Event]:
    state, text = game.state, f"{game.actor.name} {deed}"
    events = [Event(state.day, state.phase, "ruling", "", text, (PUBLIC,))]
    return take(game, Play(side, [], Outcome(state, events, True), by_hand=False))
