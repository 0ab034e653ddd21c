"""Orders and reports that came too late, and wait for the GM's word."""

from typing import NamedTuple

from msgspec.structs import replace

from campaign.advice import as_orders
from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault, refuse
from campaign.kernel.words import listing
from campaign.orders import Draft
from campaign.phases import ORDERS
from gm_console.desk.campaign.game import OpenCampaign, writing
from gm_console.desk.campaign.result_reports import claims_for, disputed, enter_claims
from gm_console.desk.core.actors import Actor, Missing
from gm_console.desk.core.outbox import tell_seats
from gm_console.desk.core.submissions import (
    ACCEPTED,
    ALL_OF_GAME,
    DISCARDED,
    DSU_ORDERS,
    HELD,
    Report,
    Submission,
)
from gm_console.store.home import Home
from gm_console.store.schema import Revision


class Late(NamedTuple):
    """`gist` is what the form says, and `offer` what accepting it would do, if it can be."""

    revision: Submission
    gist: str
    offer: str


def held(game: OpenCampaign) -> list[Late]:
    """The held revisions that have been neither answered nor overtaken."""
    asked, today = {"game": game.row.id}, game.base.day
    execute = game.session.connection().execute
    first = execute(ALL_OF_GAME.filter_by(status=HELD).order_by(Revision.id), asked).first()
    if first is None:
        return []
    since = ALL_OF_GAME.where(Revision.id >= first.id, Revision.day <= today)
    waiting: dict[tuple[str, str, int], Submission] = {}
    for revision in (Submission(*row) for row in execute(since.order_by(Revision.id), asked)):
        # A DSU's newer orders overtake its late ones of any day; a report is of one day's battle.
        key = (revision.kind, revision.subject, 0 if revision.kind == DSU_ORDERS else revision.day)
        if revision.status == HELD:
            waiting[key] = revision
        elif revision.status in (ACCEPTED, DISCARDED):
            waiting.pop(key, None)
    seated = set(game.seats.values())
    return [
        _orders(game, revision) if revision.kind == DSU_ORDERS else _report(game, revision)
        for revision in waiting.values()
        if revision.kind != DSU_ORDERS or revision.sender in seated
    ]


def answer_held(home: Home, actor: Actor, revision_id: int, accept: bool) -> list[str]:
    """Takes a late form as if it were in time, or discards it. Orders count for the open day."""
    with writing(home, actor, GM) as game:
        late = next((late for late in held(game) if late.revision.id == revision_id), None)
        if late is None:
            raise Missing(Fault("That form is no longer waiting"))
        revision = late.revision
        if not accept:
            game.revise(revision.kind, revision.subject, None, status=DISCARDED, day=revision.day)
            return ["The late form is discarded."]
        if not late.offer:
            raise refuse("Its time has passed", "K2.1", fix="Undo, or correct the battle")
        take = _accept_orders if revision.kind == DSU_ORDERS else _accept_claim
        return take(game, revision, Actor(revision.role, name=revision.sender))


def _orders(game: OpenCampaign, revision: Submission) -> Late:
    state = game.state
    offer = "Accept" if revision.day == state.day else f"Use for day {state.day}"
    if state.dsus[revision.subject].orders:
        offer += ", in place of the orders that stand"
    gist = str(as_orders(revision.read(Draft)))
    return Late(revision, gist, offer if state.phase == ORDERS else "")


def _report(game: OpenCampaign, revision: Submission) -> Late:
    result = revision.read(Report).result
    losses = listing(f"{unit} {lost}" for unit, lost in result.losses.items()) or "none"
    still_open = [(battle.day, battle.sector) for battle in game.state.open_battles()]
    offer = "Accept" if (revision.day, revision.subject.partition(" ")[0]) in still_open else ""
    return Late(revision, f"a {result} for the attacker; losses: {losses}", offer)


def _accept_orders(game: OpenCampaign, revision: Submission, author: Actor) -> list[str]:
    draft = replace(revision.read(Draft), day=game.base.day)
    orders = game.inbox().give_orders(draft)
    game.revise(DSU_ORDERS, draft.dsu, draft, upload_id=revision.upload_id, author=author)
    text = f"The GM accepted the late orders of {draft.dsu} for day {draft.day}: {orders}."
    if holder := game.holders.get(draft.dsu):
        tell_seats(game, [holder], "your late orders count", text)
    return [text]


def _accept_claim(game: OpenCampaign, revision: Submission, author: Actor) -> list[str]:
    battle, report = (
        game.inbox().battle(revision.subject.partition(" ")[0]),
        revision.read(Report),
    )
    if report.line_up != battle.line_up:
        raise refuse("That report is of a battle that has since been undone", "K7.2")
    game.revise(
        revision.kind, revision.subject, report, upload_id=revision.upload_id, author=author
    )
    if disputed(claims_for(game, battle)):
        return [
            f"The report is accepted. It differs from the other side's: rule on {battle.sector}."
        ]
    enter_claims(game, battle, "The GM accepted a late report.")
    return [f"The report is accepted, and the result of {battle.sector} is entered."]
