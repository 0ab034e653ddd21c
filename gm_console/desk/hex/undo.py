"""A player's take-back, and the GM's undo."""

from campaign.amendments import RULINGS
from campaign.kernel.events import GM, PUBLIC, Event
from campaign.kernel.refusal import refuse
from gm_console.desk.campaign.notifications import announce_ruling
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.confirmation import confirm
from gm_console.desk.core.deadlines import hold_clock_after_undo, restart_deadlines
from gm_console.desk.core.rewind import reason, reopen_dice, steps_taken_back
from gm_console.desk.core.steps import UNDO, StepHeader
from gm_console.desk.hex.game import INSTRUCTION, ORDER, TAKE_BACK, HexHistory, OpenHexGame, writing
from gm_console.desk.hex.orders import PLAYERS
from gm_console.desk.hex.steps import tell_fighters, whose_turn
from gm_console.store.home import Home
from scenarios.europa.referee import HexState


def take_back(home: Home, actor: Actor, seen: str | None = None) -> None:
    with writing(home, actor, *PLAYERS) as game:
        game.expect_seen(seen)
        history = HexHistory(game)
        last = revocable(game, history)
        if last is None:
            text = "There is nothing to take back: a die has been rolled or a secret shown since"
            raise refuse(text, "E4", fix="The GM can still undo it")
        target = history.standing[history.standing.index(last) - 1]
        state = _restored(game, history, target)
        summary = f"Step {last.number} is taken back"
        game.add_step(TAKE_BACK, state, [], summary=summary, restores=target.number)


def revocable(game: OpenHexGame, history: HexHistory) -> StepHeader | None:
    """The last order, if it is the actor's own and nothing has come of it that cannot be unseen."""
    last = next(mark for mark in reversed(history.standing) if mark.kind != INSTRUCTION)
    given = history.given(last.number) if last.kind == ORDER else None
    if not (given and given.side and game.actor.audience in (GM, given.side)):
        return None
    commanders = game.commanders(given.side)
    moved = {each for order in given.orders for each in commanders.divisions_in(order)}
    return last if moved.isdisjoint(commanders.closed_to(game.actor)) else None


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
    with writing(home, actor, GM) as game:
        game.expect_step(expect)
        history, before = HexHistory(game), whose_turn(game)
        target = history.undo_target(_before_last_order(game, history) if to is None else to)
        state, taken_back = (
            _restored(game, history, target),
            steps_taken_back(game, history, target),
        )
        spares, notes = reopen_dice(game, state.day, state.day - (not state.verdict), spare_dice)
        where = f"{game.scenario.turns[state.day - 1].name}, {state.phase} phase"
        text = f"The GM took the game back to {where}: {why.rstrip('.')}"
        events = [Event(state.day, RULINGS, UNDO, "", text, (PUBLIC,)), *spares]
        summary = f"Back to step {target.number}: {where}"
        game.add_step(UNDO, state, events, summary=summary, why=why, restores=target.number)
        announce_ruling(game, events, game.sides)
        if field := game.field:
            for side in field.sides:
                tell_fighters(field, side, "a ruling by the GM", f"{text}.")
        notes += hold_clock_after_undo(game)
        if whose_turn(game) != before:
            restart_deadlines(game, orders_open=False)
        confirm(
            actor,
            "Undo",
            [
                f"The game goes back to just after step {target.number}: {where}.",
                *taken_back,
                *notes,
            ],
        )
        if game.awaited in game.computer_sides:
            game.mark_computer_work()
        return [*map(str, events), *notes]


def _before_last_order(game: OpenHexGame, history: HexHistory) -> int | None:
    """The computer would only play its own go again, so that is undone with what led to it."""
    orders = [mark.number for mark in history.standing if mark.kind != INSTRUCTION]
    while len(orders) > 2 and history.given(orders[-1]).side in game.computer_sides:
        orders.pop()
    return orders[-2] if len(orders) > 1 else None


def _restored(game: OpenHexGame, history: HexHistory, target: StepHeader) -> HexState:
    """Standing instructions are the players' own, and no going back changes them."""
    state = history.state_after(target.number)
    state.instructions = game.state.instructions
    return state
