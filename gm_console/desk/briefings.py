"""All that a person's front page shows, read in one transaction and cut to what they may know."""

from datetime import datetime

from msgspec import Struct
from sqlalchemy import func, select

from campaign.kernel.events import GM, Event
from campaign.kernel.refusal import Fault
from campaign.kernel.words import pick
from campaign.orders import Draft
from campaign.units import Orders
from campaign.view import View
from gm_console.desk.absences import as_written, expected_view, later_days, orders_left
from gm_console.desk.actors import ANYONE, COMMANDER, IN_THE_GAME, OAC, Actor, Forbidden
from gm_console.desk.assignments import directives
from gm_console.desk.battlefield import odds_of
from gm_console.desk.claims import claims_for, disputed, playing_side
from gm_console.desk.computer import with_computer_orders
from gm_console.desk.deadlines import deadlines_of
from gm_console.desk.fights.choosing import Fight, fight_in
from gm_console.desk.history import History
from gm_console.desk.latecomers import Late, held
from gm_console.desk.notices import FAILED, WAITING
from gm_console.desk.readiness import lone_oacs
from gm_console.desk.reserves import Waiting, waiting_list
from gm_console.desk.revisions import DSU_ORDERS, SCENARIO, Handed, counting
from gm_console.desk.sitting import Sitting, reading
from gm_console.desk.status import Status, status_of
from gm_console.store.home import Home
from gm_console.store.schema import Notice


class Progress(Struct, frozen=True):
    """How far a battle has come. `odds` and `walkover` are the GM's alone."""

    plays: bool
    has_scenario: bool
    reported: tuple[str, ...]
    disputed: bool
    entered: bool
    fight: Fight
    odds: str = ""
    walkover: str = ""


class Briefing(Struct, frozen=True):
    """`orders` is the revision that counts for each DSU; `latest` is its newest, of any fate.

    `intended` is what the computer means to order, and `ready` is for the OACs who play alone.
    """

    status: Status
    events: list[Event]
    due: dict[str, datetime]
    paused: str
    time_zone: str
    directives: dict[str, tuple[int, str]]
    orders: dict[str, Handed]
    latest: dict[str, Handed]
    battles: dict[str, Progress]
    dismissed: list[str]
    phrases: list[str]
    intended: dict[str, Orders]
    ready: dict[str, bool]
    goes_on: bool
    held: list[Late] = []
    reserves: list[Waiting] = []
    notices: int = 0

    @property
    def view(self) -> View:
        return self.status.view


class OrderDesk(Struct, frozen=True):
    """What the order form for one DSU and day is made from."""

    view: View
    dsu: str
    left: dict[int, Orders]
    later_days: range


def briefing(home: Home, actor: Actor, audience: str = "") -> Briefing:
    with reading(home, actor, *ANYONE) as sitting:
        audience = sitting.audience(audience)
        status, is_gm = status_of(sitting, audience), audience == GM
        view = status.view
        sides = [side for side in sitting.sides if audience in (GM, side)]
        own = [r for r in sitting.today if r.kind == DSU_ORDERS and r.subject in view.dsus]
        return Briefing(
            status=status,
            events=[e for e in History(sitting).events_on(view.day) if e.shown_to(audience)],
            due={sector: row.due_at for sector, row in deadlines_of(sitting).items()},
            paused=sitting.game.pause_reason,
            time_zone=actor.time_zone or sitting.options.time_zone,
            directives={to: d for side in sides for to, d in directives(sitting, side).items()},
            orders=counting(own, DSU_ORDERS),
            latest={revision.subject: revision for revision in own},
            battles=_progress(sitting, audience) if sides else {},
            dismissed=[
                s for s, row in sitting.holders.items() if row.dismissed and s in view.seats
            ],
            phrases=[side for side in sitting.keyring.phrases if side in sides],
            intended=_intended(sitting, sides),
            ready={side: done for side, done in lone_oacs(sitting).items() if side in sides},
            goes_on=sitting.options.go_on_when_all_in,
            held=held(sitting) if is_gm else [],
            reserves=waiting_list(sitting) if is_gm else [],
            notices=_waiting_notices(sitting) if is_gm else 0,
        )


def order_desk(home: Home, actor: Actor, dsu: str, day: int | None = None) -> OrderDesk:
    """For today, or for a later day on the position expected by then."""
    with reading(home, actor, *IN_THE_GAME) as sitting:
        state = sitting.state
        dsu = pick(
            dsu, [d.id for d in state.dsus.values() if actor.audience in (GM, d.side)], "DSU"
        )
        if actor.role == COMMANDER and dsu != actor.seat:
            raise Forbidden(Fault(f"You do not command {dsu}", "K3.7"))
        later = range(0) if actor.role == OAC else later_days(sitting)
        left = {when: as_written(r.read(Draft)) for when, r in orders_left(sitting, dsu).items()}
        if day in later:
            return OrderDesk(expected_view(sitting, dsu, day or 0), dsu, left, later)
        return OrderDesk(sitting.view(state.dsus[dsu].side), dsu, left, later)


def _intended(sitting: Sitting, sides: list[str]) -> dict[str, Orders]:
    planned = with_computer_orders(sitting, *sides).dsus.values() if sides else ()
    return {d.id: d.orders for d in planned if d.orders and not sitting.state.dsus[d.id].orders}


def _progress(sitting: Sitting, audience: str) -> dict[str, Progress]:
    scenarios, progress = counting(sitting.today, SCENARIO), {}
    for battle in sitting.state.open_battles():
        claims = claims_for(sitting, battle)
        fight = fight_in(sitting, battle, sitting.today, "" if audience == GM else audience)
        progress[battle.sector] = Progress(
            bool(playing_side(sitting, battle)) or (fight.may_enter and audience != GM),
            battle.sector in scenarios,
            tuple(claims),
            disputed(claims),
            battle.result is not None,
            fight,
            *(odds_of(sitting, battle) if audience == GM else ()),
        )
    return progress


def _waiting_notices(sitting: Sitting) -> int:
    query = select(func.count()).where(Notice.game_id == sitting.game.id)
    return sitting.session.scalar(query.where(Notice.status.in_((WAITING, FAILED)))) or 0
