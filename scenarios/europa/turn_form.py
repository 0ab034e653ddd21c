"""Playing a whole player turn from one form."""

from collections.abc import Sequence

from msgspec.structs import replace

from campaign.kernel.dice import Dice
from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault, Refusal, raise_any, refuse
from scenarios.europa.commands import Answer, Command, EndPhase, EndTurn, Instruct
from scenarios.europa.model.basics import Side
from scenarios.europa.model.scenario import Scenario
from scenarios.europa.model.state import HexState
from scenarios.europa.position import as_known_to, game_of
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.orders import check_go, obey, phases_for

# The position after each order of a form, with how many events had happened by then.
Frames = list[tuple[int, HexState]]

# Every die shows the same face in a rehearsal. The luckiest comes first, as it clears most orders.
_REHEARSALS = (6, 1, 4, 3, 5, 2)


def check_form(
    scenario: Scenario, state: HexState, side: Side, commands: Sequence[Command]
) -> None:
    """Refuse the orders that fail in every rehearsal, each with the place `order N`, from 1.

    Rehearsals use made-up dice and what the side knows, so a refusal gives nothing away.
    """
    known = as_known_to(side, scenario, state).state
    failing: dict[int, tuple[Fault, ...]] | None = None
    for face in _REHEARSALS:
        faults = _rehearse(game_of(scenario, known, Dice(b"", otherwise=face)), side, commands)
        failing = faults if failing is None else {n: f for n, f in failing.items() if n in faults}
        if not failing:
            return
    numbered = (failing or {}).items()
    raise_any(replace(fault, place=f"order {n}") for n, faults in numbered for fault in faults)


def submit(
    game: Game, side: Side, commands: Sequence[Command], frames: Frames, closing: Command
) -> None:
    """Play a checked form. Answers and instructions at its head are taken at once; any other
    orders, or none at all, are played and followed by `closing`."""
    orders, day = list(commands), game.state.day
    while orders and isinstance(orders[0], Answer | Instruct):
        _try(game, side, orders.pop(0))
        resume(game, frames)
    if commands and not orders:
        return
    if not commands:
        check_go(game, side)
    if (game.state.day, game.side) == (day, side) and not game.state.verdict:
        game.state.form = [*orders, closing]
        resume(game, frames)
    else:
        for order in orders:
            _report(game, side, order, refuse("The turn is over", "E4"))


def resume(game: Game, frames: Frames) -> None:
    """Go on with the stored form until it is done or a choice is awaited."""
    state, side, day = game.state, game.side, game.state.day
    while state.form and not state.choice:
        if _lies_ahead(game, state.form[0]):
            obey(game, side, EndPhase())
            continue
        order = state.form.pop(0)
        # What is left must not outlive the turn, even if that ends after a pause for a choice.
        if isinstance(order, EndTurn) or (isinstance(order, EndPhase) and _is_last(game, order)):
            state.form.clear()
        _try(game, side, order)
        frames.append((len(game.events), state.fork()))
        if state.day != day:
            state.form.clear()


def _is_last(game: Game, order: EndPhase) -> bool:
    return game.state.phase == game.turn.phases[-1] and order.phase in (None, game.state.phase)


def _lies_ahead(game: Game, order: Command) -> bool:
    phases, wanted = game.turn.phases, phases_for(game, order)
    later = phases[phases.index(game.state.phase) + 1 :]
    return game.state.phase not in wanted and any(phase in wanted for phase in later)


def _try(game: Game, side: Side, order: Command) -> None:
    try:
        obey(game, side, order)
    except Refusal as refusal:
        # A roll entered by hand that no die could show is the GM's slip, not the form's.
        if any(fault.rule.startswith("K") for fault in refusal.faults):
            raise
        _report(game, side, order, refusal)


def _report(game: Game, side: Side, order: Command, refusal: Refusal) -> None:
    fault = refusal.faults[0]
    game.tell("skipped", fault.rule, f"Skipped “{order}”. {fault.text}", seen_by=(side, GM))


def _rehearse(game: Game, side: Side, commands: Sequence[Command]) -> dict[int, tuple[Fault, ...]]:
    faults: dict[int, tuple[Fault, ...]] = {}
    day, at_head, held_up = game.state.day, True, bool(game.state.form)
    for number, order in enumerate(commands, 1):
        at_head &= isinstance(order, Answer | Instruct)
        try:
            if isinstance(order, Answer) and (game.final or not at_head):
                raise refuse("An answer must come first, and fit a choice already asked", "E4")
            if not at_head:
                if held_up:
                    raise refuse("The rest of this turn has been ordered already", "E4")
                if game.state.day != day:
                    raise refuse("The turn has ended before this order", "E4")
                check_go(game, side)
                while _lies_ahead(game, order):
                    obey(game, side, EndPhase())
                    _take_defaults(game)
            obey(game, side, order)
            if not isinstance(order, Instruct):
                _take_defaults(game)
        except Refusal as refusal:
            faults[number] = refusal.faults
    return faults


def _take_defaults(game: Game) -> None:
    while choice := game.state.choice:
        obey(game, choice.side, Answer(choice.default))
