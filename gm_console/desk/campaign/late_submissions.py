"""Orders and reports that came too late, and wait for the GM's word."""

from typing import NamedTuple

from msgspec.structs import replace

from campaign.advice import as_orders
from campaign.battle import Battle
from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault, refuse
from campaign.kernel.words import pick
from campaign.orders import Draft
from campaign.phases import ORDERS
from gm_console.desk.campaign.battle_players import battle_on
from gm_console.desk.campaign.game import OpenCampaign, writing
from gm_console.desk.campaign.history import History
from gm_console.desk.campaign.notifications import tell_player
from gm_console.desk.campaign.returns import UNFIT, Return, accept_late, losses_in_words, returns_of
from gm_console.desk.campaign.send_return import act_on_return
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
        if revision.kind != DSU_ORDERS
        or (revision.sender in seated and game.has_seat(revision.subject))
    ]


def answer_held(home: Home, actor: Actor, revision_id: int, accept: bool) -> list[str]:
    """Takes a late form as if it were in time, or discards it. Orders count for the open day."""
    with writing(home, actor, GM) as game:
        late = next((late for late in held(game) if late.revision.id == revision_id), None)
        if late is None:
            raise Missing(Fault("That form is no longer waiting"))
        return _answer(game, late, accept)


def answer_return(
    home: Home, actor: Actor, day: int, sector: str, dsu: str, accept: bool
) -> list[str]:
    """Accepts or discards a DSU's late return."""
    with writing(home, actor, GM) as game:
        late = returns_of(game, battle_on(game, day, sector)).late
        revision = late[pick(dsu, late, "late return of")].revision
        return _answer(game, _report(game, revision), accept)


def _answer(game: OpenCampaign, late: Late, accept: bool) -> list[str]:
    revision = late.revision
    if not accept:
        game.revise(revision.kind, revision.subject, None, status=DISCARDED, day=revision.day)
        if revision.kind != DSU_ORDERS:
            text = f"The GM has not taken your late return for {revision.subject}."
            tell_player(game, revision.sender, "your late return", text)
        return ["The late form is discarded."]
    if not late.offer:
        raise refuse("Its time has passed", "K2.1", fix="Undo, or correct the battle")
    if revision.kind == DSU_ORDERS:
        return _accept_orders(game, revision, Actor(revision.role, name=revision.sender))
    return _accept_return(game, revision)


def _orders(game: OpenCampaign, revision: Submission) -> Late:
    state = game.state
    offer = "Accept" if revision.day == state.day else f"Use for day {state.day}"
    if state.dsus[revision.subject].orders:
        offer += ", in place of the orders that stand"
    orders = as_orders(revision.read(Draft))
    gist = (
        f"{orders}. Not acted on: “{' / '.join(orders.unread)}”" if orders.unread else str(orders)
    )
    return Late(revision, gist, offer if state.phase == ORDERS else "")


def _report(game: OpenCampaign, revision: Submission) -> Late:
    battle, late = _late_returns(game, revision)
    result, offer = revision.read(Report).result, ""
    losses = [f"{unit} {lost}" for unit, lost in result.losses.items()]
    if battle and late:
        losses = losses_in_words(game.setting, battle.forces, result, verb="")
        # Losses alone would not make a battle of one that nobody is known to have played.
        entered = battle.result
        if not entered or entered.played or entered.losses or not battle.settled:
            offer = "Accept its losses" if entered else "Accept"
    return Late(
        revision, f"a {result} for the attacker; losses: {'; '.join(losses) or 'none'}", offer
    )


def _late_returns(game: OpenCampaign, revision: Submission) -> tuple[Battle | None, list[Return]]:
    """Its battle and what it says there, unless an undo has changed that battle."""
    battle = History(game).state_on(revision.day).battles.get(revision.subject.partition(" ")[0])
    late = returns_of(game, battle).late.values() if battle else ()
    return battle, [r for r in late if r.revision.id == revision.id and r.doubt != UNFIT]


def _accept_orders(game: OpenCampaign, revision: Submission, author: Actor) -> list[str]:
    draft = replace(revision.read(Draft), day=game.base.day, questions=())
    orders = game.inbox().give_orders(draft)
    game.revise(DSU_ORDERS, draft.dsu, draft, upload_id=revision.upload_id, author=author)
    text = f"The GM accepted the late orders of {draft.dsu} for day {draft.day}: {orders}."
    if holder := game.holders.get(draft.dsu):
        tell_seats(game, [holder], "your late orders count", text)
    return [text]


def _accept_return(game: OpenCampaign, revision: Submission) -> list[str]:
    battle = battle_on(game, revision.day, revision.subject.partition(" ")[0])
    before, (_, late) = returns_of(game, battle), _late_returns(game, revision)
    accept_late(game, late[0])
    return [
        "The return is accepted.",
        *act_on_return(game, battle, [r.force for r in late], before),
    ]
