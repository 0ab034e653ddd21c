"""Orders and reports that came too late, and wait for the GM's word."""

from msgspec.structs import replace
from sqlalchemy import bindparam

from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault, refuse
from campaign.orders import Draft
from campaign.phases import ORDERS
from gm_console.desk.actors import Actor, Missing
from gm_console.desk.claims import claims_for, disputed, enter_claims
from gm_console.desk.notices import tell_seats
from gm_console.desk.revisions import ACCEPTED, ALL_OF_GAME, DSU_ORDERS, HELD, Handed, Report
from gm_console.desk.sitting import Sitting, writing
from gm_console.store.home import Home
from gm_console.store.schema import Revision

_SINCE = ALL_OF_GAME.where(Revision.day >= bindparam("day")).order_by(Revision.id)


def held(sitting: Sitting) -> list[Handed]:
    """Today's and yesterday's held revisions that nothing accepted has followed."""
    asked = {"game": sitting.game.id, "day": sitting.base.day - 1}
    waiting: dict[tuple[str, str], Handed] = {}
    for revision in (Handed(*row) for row in sitting.session.connection().execute(_SINCE, asked)):
        if revision.status == HELD:
            waiting[revision.kind, revision.subject] = revision
        elif revision.status == ACCEPTED:
            waiting.pop((revision.kind, revision.subject), None)
    return [r for r in waiting.values() if r.kind == DSU_ORDERS or r.day == sitting.base.day]


def accept_held(home: Home, actor: Actor, revision_id: int) -> list[str]:
    """Takes a late form as if it had come in time; late orders count for the open day."""
    with writing(home, actor, GM) as sitting:
        revision = next((r for r in held(sitting) if r.id == revision_id), None)
        if revision is None:
            raise Missing(Fault("That form is no longer waiting"))
        author = Actor(revision.role, name=revision.sender)
        accept = _accept_orders if revision.kind == DSU_ORDERS else _accept_claim
        return accept(sitting, revision, author)


def _accept_orders(sitting: Sitting, revision: Handed, author: Actor) -> list[str]:
    if sitting.base.phase != ORDERS:
        raise refuse("The day's orders have closed", "K2.1", fix="Undo that step, then accept them")
    draft = replace(revision.read(Draft), day=sitting.base.day)
    orders = sitting.inbox().give_orders(draft)
    sitting.revise(DSU_ORDERS, draft.dsu, draft, upload_id=revision.upload_id, author=author)
    text = f"The GM accepted the late orders of {draft.dsu} for day {draft.day}: {orders}."
    if holder := sitting.holders.get(draft.dsu):
        tell_seats(sitting, [holder], "your late orders count", text)
    return [text]


def _accept_claim(sitting: Sitting, revision: Handed, author: Actor) -> list[str]:
    battle = sitting.inbox().battle(revision.subject.partition(" ")[0])
    report = revision.read(Report)
    sitting.revise(
        revision.kind, revision.subject, report, upload_id=revision.upload_id, author=author
    )
    if disputed(claims_for(sitting, battle)):
        return [
            f"The report is accepted. It differs from the other side's: rule on {battle.sector}."
        ]
    enter_claims(sitting, battle, "The GM accepted a late report.")
    return [f"The report is accepted, and the result of {battle.sector} is entered."]
