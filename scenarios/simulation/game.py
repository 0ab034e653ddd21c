"""One campaign played out in memory, through the same checks as people's orders."""

from collections.abc import Callable, Iterator, Mapping
from random import Random

from campaign.day import advance
from campaign.fog import view_for
from campaign.inputs import Inbox
from campaign.kernel.dice import Dice, seeded_secret
from campaign.kernel.events import GM
from campaign.phases import ORDERS, OVER
from campaign.state import Campaign, State
from campaign.view import View
from scenarios.commanders import Plan, plan_day
from scenarios.sample_play import sample_result

# A side's view and the run's seed give its plan.
Player = Callable[[View, str], Plan]


def computer(view: View, seed: str) -> Plan:
    return plan_day(view, seed=seed)


def play_days(
    campaign: Campaign, seed: str, players: Mapping[str, Player] | None = None
) -> Iterator[State]:
    """Each day as it closed. A side that `players` leaves out is the computer's."""
    setting, state = campaign.setting, campaign.opening
    dice, fortune = Dice(seeded_secret(seed)), Random(seed)
    while state.phase != OVER:
        inbox = Inbox(setting, state)
        for side in setting.sides if state.phase == ORDERS else ():
            plan = (players or {}).get(side, computer)(view_for(side, setting, state), seed)
            for draft in plan.drafts:
                inbox.give_orders(draft)
            inbox.assign_air(side, plan.strikes)
            for attachment, dsu in plan.attachments.items():
                inbox.attach(attachment, dsu)
        for battle in view_for(GM, setting, state).battles.values():
            if not battle.settled:
                inbox.enter_result(battle.sector, sample_result(battle, fortune))
        step = advance(setting, inbox.state, dice)
        if step.closing:
            yield step.closing
        state = step.state
