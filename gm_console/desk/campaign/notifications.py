"""What players are told when the campaign moves, and who is told."""

from collections.abc import Iterable, Sequence

from campaign.battle import Battle
from campaign.day import Step
from campaign.kernel.events import PUBLIC, Event
from campaign.phases import ORDERS, OVER
from gm_console.desk.campaign.game import OpenCampaign
from gm_console.desk.core.deadlines import deadlines_of, local_time
from gm_console.desk.core.open_game import OpenGame
from gm_console.desk.core.outbox import mail_seats, post, tell_reserve, tell_seats
from gm_console.desk.core.people import find_person
from gm_console.desk.core.submissions import DSU_ORDERS
from gm_console.store.schema import Seat

_NEWS = ("result", "capture", "battle", "weather", "end")


def announce_step(game: OpenCampaign, step: Step) -> None:
    """The text holds public news alone, so it can go to a chat; the side's report goes by mail."""
    state = step.state
    doing = {ORDERS: "orders are open", OVER: "the campaign is over"}.get(state.phase, state.phase)
    subject = f"day {state.day}, {doing}"
    news = [str(e) for e in step.events if e.kind in _NEWS and e.shown_to(PUBLIC)]
    if deadline := deadlines_of(game).get(""):
        news.append(f"Orders are due {local_time(deadline.due_at, game.options.time_zone)}.")
    report_day = (step.closing or state).day
    for side in game.sides:
        posted = post(game, side, subject, "\n".join(news))
        tell_seats(game, seats_of(game, side), subject, "\n".join(news), report_day, posted)
    for misfit in game.misfits:
        if misfit.kind == DSU_ORDERS and (holder := game.holders.get(misfit.subject)):
            text = f"The orders that you left for day {state.day} are not legal now. {misfit.why}"
            tell_seats(game, [holder], "your orders no longer fit", text)


def announce_ruling(game: OpenGame, events: Sequence[Event], sides: Iterable[str]) -> None:
    public = "\n".join(str(event) for event in events if event.shown_to(PUBLIC))
    for side in sides:
        if told := "\n".join(str(event) for event in events if event.shown_to(side)):
            posted = bool(public) and post(game, side, "a ruling by the GM", public)
            seats = seats_of(game, side)
            tell_seats(game, seats, "a ruling by the GM", told, posted=posted and told == public)


def tell_battle(
    game: OpenCampaign, battle: Battle, side: str, subject: str, body: str, urgent: bool = True
) -> None:
    """Tells those who play a side in a battle, or its OAC if nobody does."""
    holders, seats = game.holders, []
    stand_ins = set()
    for force in battle.forces_of(side):
        if force.dsu in battle.stand_ins:
            stand_ins.add(battle.stand_ins[force.dsu])
        elif force.dsu in holders:
            seats.append(holders[force.dsu])
    if not seats and not stand_ins and side in holders:
        seats.append(holders[side])
    for name in sorted(stand_ins):
        if own := [row for row in holders.values() if row.person.name == name]:
            seats.append(own[0])
        elif person := find_person(game, name):
            tell_reserve(game, person, subject, body)
    (tell_seats if urgent else mail_seats)(game, seats, subject, body)


def tell_player(game: OpenCampaign, name: str, subject: str, body: str) -> None:
    """Tells one seated player or stand-in."""
    if own := [row for row in game.holders.values() if row.person.name == name]:
        tell_seats(game, own[:1], subject, body)
    elif name and (person := find_person(game, name)):
        tell_reserve(game, person, subject, body)


def seats_of(game: OpenGame, side: str) -> list[Seat]:
    return [row for row in game.holders.values() if row.side == side]
