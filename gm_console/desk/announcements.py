"""What players are told when the campaign moves, and who is told."""

from collections.abc import Iterable, Sequence

from campaign.battle import Battle
from campaign.day import Step
from campaign.kernel.events import PUBLIC, Event
from campaign.phases import ORDERS, OVER
from gm_console.desk.deadlines import deadlines_of, local_time
from gm_console.desk.notices import mail_seats, post, tell_reserve, tell_seats
from gm_console.desk.people import find_person
from gm_console.desk.revisions import DSU_ORDERS
from gm_console.desk.sitting import Sitting
from gm_console.desk.table import Table
from gm_console.store.schema import Seat

_NEWS = ("result", "capture", "battle", "weather", "end")


def announce_step(sitting: Sitting, step: Step) -> None:
    """The text holds public news alone, so it can go to a chat; the side's report goes by mail."""
    state = step.state
    doing = {ORDERS: "orders are open", OVER: "the campaign is over"}.get(state.phase, state.phase)
    subject = f"day {state.day}, {doing}"
    news = [str(e) for e in step.events if e.kind in _NEWS and e.shown_to(PUBLIC)]
    if deadline := deadlines_of(sitting).get(""):
        news.append(f"Orders are due {local_time(deadline.due_at, sitting.options.time_zone)}.")
    report_day = (step.closing or state).day
    for side in sitting.sides:
        posted = post(sitting, side, subject, "\n".join(news))
        tell_seats(sitting, seats_of(sitting, side), subject, "\n".join(news), report_day, posted)
    for misfit in sitting.misfits:
        if misfit.kind == DSU_ORDERS and (holder := sitting.holders.get(misfit.subject)):
            text = f"The orders that you left for day {state.day} are not legal now. {misfit.why}"
            tell_seats(sitting, [holder], "your orders no longer fit", text)


def announce_ruling(table: Table, events: Sequence[Event], sides: Iterable[str]) -> None:
    public = "\n".join(str(event) for event in events if event.shown_to(PUBLIC))
    for side in sides:
        if told := "\n".join(str(event) for event in events if event.shown_to(side)):
            posted = bool(public) and post(table, side, "a ruling by the GM", public)
            seats = seats_of(table, side)
            tell_seats(table, seats, "a ruling by the GM", told, posted=posted and told == public)


def tell_battle(
    sitting: Sitting, battle: Battle, side: str, subject: str, body: str, urgent: bool = True
) -> None:
    """Tells those who play a side in a battle, or its OAC if nobody does."""
    holders, seats = sitting.holders, []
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
        elif person := find_person(sitting.session, name):
            tell_reserve(sitting, person, subject, body)
    (tell_seats if urgent else mail_seats)(sitting, seats, subject, body)


def seats_of(table: Table, side: str) -> list[Seat]:
    return [row for row in table.holders.values() if row.side == side]
