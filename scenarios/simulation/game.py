"""One campaign played out in memory."""

from collections.abc import Callable, Iterator, Mapping
from random import Random

from msgspec.structs import replace

from campaign.day import advance
from campaign.fog import view_for
from campaign.kernel.dice import Dice, Roll
from campaign.phases import ORDERS, OVER
from campaign.state import Campaign, State
from campaign.view import View
from scenarios.battle_sizes import SHORT
from scenarios.commanders import DayPlan, plan_day
from scenarios.sector_battle import quick_result

# A side's view and the run's seed give its plan.
Player = Callable[[View, str], DayPlan]


class _QuickDice(Dice):
    """Nobody will check these rolls, so they are spared the hashing of K11."""

    def __init__(self, chance: Random) -> None:
        super().__init__(b"")
        self._chance = chance.random

    def roll(self, day: int, audience: str, label: str, use: int, faces: int) -> Roll:
        return Roll(label, faces, 1 + int(faces * self._chance()), "")


def computer(view: View, seed: str) -> DayPlan:
    return plan_day(view, seed=seed)


def play_days(
    campaign: Campaign,
    seed: str,
    players: Mapping[str, Player] | None = None,
    battle_size: str = SHORT,
) -> Iterator[State]:
    """Each day as it closed. A side that `players` leaves out is the computer's.

    Plans and results are taken on trust, since checking them would cost a fifth of the time. The
    tests put them through the checks that people's orders meet.
    """
    setting, fortune = campaign.setting, Random(seed)
    dice = _QuickDice(fortune)
    state = advance(setting, campaign.opening, dice).state
    while state.phase != OVER:
        for side in setting.sides if state.phase == ORDERS else ():
            player = players.get(side, computer) if players else computer
            _carry_out(player(view_for(side, setting, state), seed), state)
        for battle in state.open_battles():
            result = quick_result(battle, setting, fortune, size=battle_size)
            state.battles[battle.sector] = replace(battle, result=result)
        step = advance(setting, state, dice)
        if step.closing:
            yield step.closing
        state = step.state


def _carry_out(plan: DayPlan, state: State) -> None:
    for dsu, orders in plan.orders.items():
        state.dsus[dsu].orders = orders
    for dsu, strikes in plan.strikes.items():
        state.dsus[dsu].strikes = strikes
    for attachment, dsu in plan.attachments.items():
        state.attachments[attachment].dsu = dsu
