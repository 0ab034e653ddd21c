"""The course of a day (K2.1). Each function takes a state and gives a new one with its events."""

from msgspec import Struct

from campaign.close_orders import close_orders
from campaign.dawn import dawn
from campaign.definition import Setting
from campaign.kernel.dice import Dice
from campaign.kernel.events import Event
from campaign.kernel.refusal import refuse
from campaign.moves import move_by_day, move_by_night
from campaign.phases import CLOSED, DAY_BATTLES, MUSTER, NIGHT_BATTLES, ORDERS, OVER
from campaign.recovery import recover
from campaign.settlement import settle_battles
from campaign.state import State
from campaign.strategic import move_strategically
from campaign.umpire import Umpire
from campaign.victory import close_day


class Step(Struct, frozen=True):
    """`closing` is the day as it closed, if this step closed one."""

    state: State
    events: tuple[Event, ...]
    closing: State | None = None


def advance(setting: Setting, state: State, dice: Dice) -> Step:
    """Goes on to the next point that waits for people."""
    if state.phase == MUSTER:
        return open_day(setting, state, dice)
    step = play_on(setting, state, dice)
    if step.state.phase != CLOSED:
        return step
    morning = open_day(setting, step.state, dice)
    return Step(morning.state, step.events + morning.events, step.state)


def open_day(setting: Setting, state: State, dice: Dice) -> Step:
    """From muster, or from a day that has closed, to the next orders."""
    umpire = Umpire(setting, state, dice)
    dawn(umpire)
    return Step(umpire.state, tuple(umpire.events))


def play_on(setting: Setting, state: State, dice: Dice) -> Step:
    """From orders or battles to the next battles, or else to the close of the day."""
    if state.phase == OVER:
        raise refuse("The campaign is over", "K12.1", fix="Export the final ladder")
    umpire = Umpire(setting, state, dice)
    left, state = state.phase, umpire.state
    if left == ORDERS:
        close_orders(umpire)
        move_by_day(umpire)
        state.phase = DAY_BATTLES
    else:
        settle_battles(umpire)
    if left != NIGHT_BATTLES and not state.open_battles():
        move_by_night(umpire)
        state.phase = NIGHT_BATTLES
    if state.open_battles():
        return Step(state, tuple(umpire.events))
    move_strategically(umpire)
    recover(umpire)
    close_day(umpire)
    return Step(state, tuple(umpire.events), state)
