"""The seats of a campaign that the computer holds, and the orders that it gives in them.

It decides when the orders close, so that it can plan around its human comrades. Whatever a person
has ordered or assigned by then stands.
"""

from campaign.inputs import Inbox
from campaign.phases import ORDERS
from campaign.seats import side_of_seat
from campaign.state import State
from gm_console.desk.campaign.game import OpenCampaign
from gm_console.desk.core.submissions import AIR, ATTACH, counting


def computer_seats(game: OpenCampaign) -> list[str]:
    """The empty seats that it was given, by name or with their whole side."""
    given, state, held = set(game.options.computer_seats), game.base, game.holders
    seats = (*game.sides, *state.dsus) if given else ()
    return [s for s in seats if s not in held and given & {s, side_of_seat(state, s)}]


def with_computer_orders(game: OpenCampaign, *sides: str) -> State:
    """Today's state as it would be if the orders closed now."""
    seats = set(computer_seats(game)) if game.base.phase == ORDERS else set()
    if not seats:
        return game.state
    inbox = game.inbox()
    for side in sides or game.sides:
        _command(game, inbox, side, seats)
    return inbox.state


def _command(game: OpenCampaign, inbox: Inbox, side: str, seats: set[str]) -> None:
    from scenarios.commanders import plan_day

    view = game.view(side)
    dsus = [dsu.id for dsu in view.dsus_of(side) if dsu.id in seats and not dsu.orders]
    has_side = side in game.options.computer_seats
    if not (dsus or has_side):
        return
    # The seed is secret, or the enemy could work out what the computer will do.
    plan = plan_day(view, dsus, oac=has_side, seed=game.keyring.key("computer").hex())
    for draft in plan.drafts:
        inbox.give_orders(draft)
    if plan.strikes and side not in counting(game.today, AIR):
        inbox.assign_air(side, plan.strikes)
    for unit, dsu in plan.attachments.items() if side in seats else ():
        if unit not in counting(game.today, ATTACH):
            inbox.attach(unit, dsu)
