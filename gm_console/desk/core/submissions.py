"""What people hand in. Nothing is overwritten: each submission is a numbered revision."""

import hashlib
from collections.abc import Iterable
from datetime import datetime
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct
from sqlalchemy import Executable, bindparam, select
from sqlalchemy.orm import Session

from campaign.battle import Result
from campaign.inputs import Inbox
from campaign.kernel.refusal import Refusal, refuse
from campaign.orders import Draft
from campaign.phases import BATTLE_PHASES, MUSTER, ORDERS
from gm_console.store.schema import Revision
from gm_console.store.snapshots import decode

# Kinds. The subject is a DSU for orders, a side for air, an attachment for attach, a DSU or a side
# for a directive, and a sector for the rest; a save's adds its side, and a stand-in's its DSU.
# A claim is a commander's return, and adds its DSU.
DSU_ORDERS, AIR, ATTACH, DIRECTIVE = "orders", "air", "attach", "directive"
RESULT, STAND_IN, CLAIM, SCENARIO, SAVED_GAME = "result", "stand-in", "claim", "scenario", "save"
# A battle's turn, as its players mark it, and who has been told that it has stalled.
TURN, STALL = "turn", "stall reminder"
# By a person's name: that they will take any battle, and the side that a reserve is approved for.
WILLING, APPROVAL = "willing", "approval"
# The GM's picture of the map with its grid, and the part that lies under the sectors.
MAP_PICTURE, BACKDROP = "map picture", "backdrop"
# How a battle is to be settled; its hex game's size; that game, once opened to its players; and
# its losses.
WAY, SIZE, FIGHT, FIGHT_REPORT = "way", "size", "fight", "fight report"
# A lone OAC's word that the side is done, and the GM's own figures for battles.
READY, CONVERSION = "ready", "conversion"
# The GM's word that a DSU's unread words are read, as far as the form whose number it holds.
WORDS_READ = "words read"

# A held revision came too late, and waits for the GM to accept or discard it.
# A withdrawn one cancels those before it.
ACCEPTED, REFUSED, HELD, WITHDRAWN = "accepted", "refused", "held", "withdrawn"
DISCARDED = "discarded"

T = TypeVar("T")


class UploadedFile(NamedTuple):
    """A file or a text, as it came."""

    name: str
    content: bytes


class Submission(NamedTuple):
    """A stored revision."""

    id: int
    day: int
    kind: str
    subject: str
    number: int
    status: str
    payload: bytes
    faults: str
    upload_id: int | None
    sender: str
    role: str
    at: datetime
    mailed_at: datetime | None

    def read(self, shape: type[T]) -> T:
        return decode(self.payload, shape)


class Report(Struct, frozen=True):
    """A result or a return, with the line-up that it was about: after an undo, others may fight.

    `enemy_lost` is the enemy's total in SPs, as a commander's end screen showed it.
    """

    result: Result
    line_up: tuple[str, ...]
    why: str = ""
    enemy_lost: int | None = None


class Misfit(NamedTuple):
    """An accepted revision that is not legal in the position as it now stands."""

    kind: str
    subject: str
    why: str

    def __str__(self) -> str:
        return f"No longer fits ({self.kind}, {self.subject}): {self.why}"


ALL_OF_GAME = select(*(getattr(Revision, name) for name in Submission._fields)).where(
    Revision.game_id == bindparam("game")
)
_OF_DAY = ALL_OF_GAME.where(Revision.day == bindparam("day")).order_by(Revision.id)
_OF_SUBJECT = _OF_DAY.where(
    Revision.kind == bindparam("kind"), Revision.subject == bindparam("subject")
)
_OF_KIND = ALL_OF_GAME.where(Revision.kind == bindparam("kind")).order_by(Revision.id)
_ORDERS_FROM = ALL_OF_GAME.where(
    Revision.kind == DSU_ORDERS,
    Revision.day >= bindparam("day"),
    (Revision.status == ACCEPTED) | (Revision.status == WITHDRAWN),
).order_by(Revision.id)


def revisions_of_day(session: Session, game_id: int, day: int) -> list[Submission]:
    return _submissions(session, _OF_DAY, game=game_id, day=day)


def revisions_for(
    session: Session, game_id: int, day: int, kind: str, subject: str
) -> list[Submission]:
    """All of one kind that came for a subject and day, whatever became of them."""
    return _submissions(session, _OF_SUBJECT, game=game_id, day=day, kind=kind, subject=subject)


def newest_for(
    session: Session, game_id: int, day: int, kind: str, subject: str
) -> Submission | None:
    """The one of them that counts."""
    return counting(revisions_for(session, game_id, day, kind, subject), kind).get(subject)


def orders_from(session: Session, game_id: int, day: int) -> list[Submission]:
    """The orders that were accepted or withdrawn, for that day and all later ones."""
    return _submissions(session, _ORDERS_FROM, game=game_id, day=day)


def newest_of_kind(session: Session, game_id: int, kind: str) -> dict[str, Submission]:
    """For each subject, the revision that counts, whatever its day."""
    return counting(_submissions(session, _OF_KIND, game=game_id, kind=kind), kind)


def _submissions(session: Session, query: Executable, **values: object) -> list[Submission]:
    return list(map(Submission._make, session.connection().execute(query, values).all()))


def counting(revisions: Iterable[Submission], kind: str) -> dict[str, Submission]:
    """For each subject, the revision that counts."""
    last = {r.subject: r for r in revisions if r.kind == kind and r.status in (ACCEPTED, WITHDRAWN)}
    return {subject: r for subject, r in last.items() if r.status == ACCEPTED}


def content_digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def lay_on(inbox: Inbox, revisions: list[Submission]) -> list[Misfit]:
    """Puts the day's revisions on the state, judging each again."""
    phase = inbox.state.phase
    kinds: dict[str, Any] = {}
    if phase in (MUSTER, ORDERS):
        kinds = {ATTACH: _attach} | ({DSU_ORDERS: _orders, AIR: _air} if phase == ORDERS else {})
    elif phase in BATTLE_PHASES:
        kinds = {STAND_IN: _stand_in, RESULT: _result}
    misfits = []
    for kind, lay in kinds.items():
        for subject, revision in counting(revisions, kind).items():
            try:
                lay(inbox, revision)
            except Refusal as refusal:
                misfits.append(Misfit(kind, subject, " ".join(map(str, refusal.faults))))
    for revision in revisions if phase == ORDERS else ():
        if revision.status == REFUSED and revision.subject not in inbox.state.refused:
            inbox.note_refusal(revision.subject)
    return misfits


def _orders(inbox: Inbox, revision: Submission) -> None:
    _need_units(inbox, revision.subject)
    inbox.give_orders(revision.read(Draft))


def _air(inbox: Inbox, revision: Submission) -> None:
    strikes = revision.read(dict[str, int])
    inbox.assign_air(revision.subject, {d: n for d, n in strikes.items() if d in inbox.state.dsus})


def _attach(inbox: Inbox, revision: Submission) -> None:
    _need_units(inbox, revision.subject, revision.read(str))
    inbox.attach(revision.subject, revision.read(str))


def _need_units(inbox: Inbox, *units: str) -> None:
    """Revising the campaign, or undoing that, can take a unit out of it."""
    for unit in filter(None, units):
        if unit not in inbox.state.dsus and unit not in inbox.state.attachments:
            raise refuse(f"{unit} is no longer in the campaign")


def _stand_in(inbox: Inbox, revision: Submission) -> None:
    sector, _, dsu = revision.subject.partition(" ")
    battle = inbox.state.battles.get(sector)
    if battle and not battle.settled:
        inbox.name_stand_in(sector, dsu, revision.read(str))


def _result(inbox: Inbox, revision: Submission) -> None:
    battle = inbox.state.battles.get(revision.subject)
    # A settled battle has used its result, and one at night may be yet to come.
    if battle and not battle.settled:
        report = revision.read(Report)
        inbox.enter_result(battle.sector, report.result, report.line_up)
