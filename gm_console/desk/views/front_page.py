"""All that a person's front page shows, read in one transaction and cut to what they may know."""

from collections import Counter
from datetime import datetime

from msgspec import Struct
from sqlalchemy import func, select

from campaign.battle import Force
from campaign.kernel.events import GM, Event
from campaign.units import Orders
from campaign.view import View
from gm_console.desk.campaign.awaited import lone_oacs
from gm_console.desk.campaign.battle_files import scenario_files
from gm_console.desk.campaign.battle_players import own_forces, playing_side
from gm_console.desk.campaign.computer_orders import with_computer_orders
from gm_console.desk.campaign.game import OpenCampaign, reading
from gm_console.desk.campaign.history import History
from gm_console.desk.campaign.late_submissions import Late, held
from gm_console.desk.campaign.oac import directives
from gm_console.desk.campaign.orders import oac_may_replace
from gm_console.desk.campaign.reserves import Waiting, open_offers, own_offers, waiting_list
from gm_console.desk.campaign.returns import if_time_is_up, returns_of, who_owes
from gm_console.desk.campaign.status import Status, status_of
from gm_console.desk.campaign.unread import Question, open_question
from gm_console.desk.campaign.volunteers import Volunteer, volunteers, willing_players
from gm_console.desk.core.actors import ANYONE, OAC, SEATED, Actor
from gm_console.desk.core.deadlines import deadlines_of
from gm_console.desk.core.outbox import FAILED, WAITING, troubles_of
from gm_console.desk.core.submissions import ACCEPTED, DSU_ORDERS, Submission, counting
from gm_console.desk.sector_battles.method import Fight, fight_in
from gm_console.desk.sector_battles.pace import Pace, turn_to_mark, waits
from gm_console.desk.views.battle_page import odds_of
from gm_console.store.home import Home
from gm_console.store.schema import Notice


class Progress(Struct, frozen=True):
    """How far a battle has come. `missing` names those whose returns it waits for, and the reader
    `owes` one of them. `if_forced`, `odds` and `walkover` are the GM's alone.

    `to_hand` are the reader's forces that another player could take, and `asked` has who has been
    offered each.
    """

    plays: bool
    has_scenario: bool
    reported: tuple[str, ...]
    disputed: bool
    entered: bool
    fight: Fight
    missing: list[str]
    owes: bool
    if_forced: str
    pace: Pace | None
    next_turn: int
    to_hand: list[Force]
    asked: dict[str, list[str]]
    odds: str = ""
    walkover: str = ""


class FrontPage(Struct, frozen=True):
    """`orders` is the revision that counts for each DSU; `latest` is its newest, of any fate.

    `revisions` counts its accepted ones, and `replaceable` are the DSUs that an OAC may order anew.
    `intended` is what the computer means to order, and `ready` is for the OACs who play alone.
    """

    status: Status
    events: list[Event]
    due: dict[str, datetime]
    paused: str
    time_zone: str
    directives: dict[str, tuple[int, str]]
    orders: dict[str, Submission]
    latest: dict[str, Submission]
    revisions: dict[str, int]
    replaceable: list[str]
    battles: dict[str, Progress]
    dismissed: list[str]
    phrases: list[str]
    intended: dict[str, Orders]
    ready: dict[str, bool]
    goes_on: bool
    question: Question | None = None
    held: list[Late] = []
    reserves: list[Waiting] = []
    notices: int = 0
    unsent: list[str] = []
    volunteers: list[Volunteer] = []
    willing: bool = False
    offers: dict[int, str] = {}

    @property
    def view(self) -> View:
        return self.status.view


def briefing(home: Home, actor: Actor, audience: str = "") -> FrontPage:
    with reading(home, actor, *ANYONE) as game:
        audience = game.audience(audience)
        status, is_gm = status_of(game, audience), audience == GM
        view = status.view
        sides = [side for side in game.sides if audience in (GM, side)]
        own = [r for r in game.today if r.kind == DSU_ORDERS and r.subject in view.dsus]
        orders, commands = counting(own, DSU_ORDERS), actor.role in (GM, OAC)
        return FrontPage(
            status=status,
            events=[e for e in History(game).events_on(view.day) if e.shown_to(audience)],
            due={sector: row.due_at for sector, row in deadlines_of(game).items()},
            paused=game.row.pause_reason,
            time_zone=actor.time_zone or game.options.time_zone,
            directives={to: d for side in sides for to, d in directives(game, side).items()},
            orders=orders,
            latest={revision.subject: revision for revision in own},
            revisions=Counter(r.subject for r in own if r.status == ACCEPTED),
            replaceable=[
                d for d in orders if actor.role == OAC and oac_may_replace(game, orders[d])
            ],
            battles=_progress(game, audience) if sides else {},
            dismissed=[s for s, row in game.holders.items() if row.dismissed and s in view.seats],
            phrases=[side for side in game.keyring.phrases if side in sides],
            intended=_intended(game, sides),
            ready={side: done for side, done in lone_oacs(game).items() if side in sides},
            goes_on=game.options.go_on_when_all_in,
            question=open_question(game, actor.seat) if actor.seat in view.dsus else None,
            held=held(game) if is_gm else [],
            reserves=waiting_list(game) if is_gm else [],
            notices=_waiting_notices(game) if is_gm else 0,
            unsent=troubles_of(game) if is_gm else [],
            volunteers=[v for v in volunteers(game) if v.side in sides] if commands else [],
            willing=actor.role in SEATED and actor.name in willing_players(game),
            offers=own_offers(game) if actor.role in SEATED else {},
        )


def _intended(game: OpenCampaign, sides: list[str]) -> dict[str, Orders]:
    planned = with_computer_orders(game, *sides).dsus.values() if sides else ()
    return {d.id: d.orders for d in planned if d.orders and not game.state.dsus[d.id].orders}


def _progress(game: OpenCampaign, audience: str) -> dict[str, Progress]:
    progress, battles = {}, game.state.open_battles()
    paces = {sector: wait.pace for sector, wait in waits(game).items()}
    offers = open_offers(game) if battles else []
    for battle in battles:
        returns, pace = returns_of(game, battle), paces.get(battle.sector)
        to_hand = [f for f in returns.missing if pace and f.fighters and audience in (GM, f.side)]
        asked = [made for made in offers if made.sector == battle.sector]
        fight = fight_in(game, battle, game.today, "" if audience == GM else audience)
        progress[battle.sector] = Progress(
            bool(playing_side(game, battle)) or (fight.may_enter and audience != GM),
            bool(scenario_files(game.today, battle.sector)),
            tuple(dict.fromkeys(each.force.side for each in returns.counted)),
            returns.disputed,
            battle.result is not None,
            fight,
            who_owes(game, returns, audience),
            any(force in returns.missing for force in own_forces(game, battle)),
            if_time_is_up(game, returns)
            if audience == GM and returns.sent and not battle.result
            else "",
            pace,
            turn_to_mark(game, battle, pace),
            to_hand,
            {f.dsu: [made.person.name for made in asked if made.seat == f.dsu] for f in to_hand},
            *(odds_of(game, battle) if audience == GM else ()),
        )
    return progress


def _waiting_notices(game: OpenCampaign) -> int:
    query = select(func.count()).where(Notice.game_id == game.row.id)
    return game.session.scalar(query.where(Notice.status.in_((WAITING, FAILED)))) or 0
