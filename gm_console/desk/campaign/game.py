"""A campaign, opened inside one transaction."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from datetime import datetime
from functools import cached_property
from threading import Lock

from cachetools import LRUCache, cached
from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import insert, select
from sqlalchemy.orm import Session

from campaign.definition import Setting
from campaign.fog import view_for
from campaign.inputs import Inbox
from campaign.kernel.events import Event
from campaign.kernel.refusal import Fault, refuse
from campaign.ladder import last_closed_day
from campaign.phases import ORDERS
from campaign.seats import Tenure
from campaign.state import State
from campaign.view import Backdrop, Player, View
from gm_console.desk.core.actors import Actor, Stale
from gm_console.desk.core.deadlines import deadlines_of, local_time
from gm_console.desk.core.open_game import CAMPAIGN, LoadedGame, open_as
from gm_console.desk.core.submissions import (
    ACCEPTED,
    BACKDROP,
    Misfit,
    Submission,
    lay_on,
    newest_of_kind,
    revisions_of_day,
)
from gm_console.store.home import Home
from gm_console.store.schema import Game, Person, Revision
from gm_console.store.snapshots import decode, encode, revision_digest

_ADD_REVISION = insert(Revision).returning(Revision.id)


class _Edition(Struct):
    """The part of a revision's command that holds the new setting."""

    setting: Setting


class OpenCampaign(LoadedGame):
    """`base` is the state after the newest step; `state` has today's revisions laid on it."""

    kind = CAMPAIGN

    def __init__(self, home: Home, session: Session, actor: Actor, row: Game) -> None:
        super().__init__(home, session, actor, row)
        self.base = self.stored_head(lambda content, version: decode(content, State, version))
        self.setting = self.setting_of(self.base)

    def setting_of(self, state: State) -> Setting:
        """As it was at that moment, whatever has been revised since."""
        if state.edition:
            return self.stored_command(state.edition, _Edition).setting
        return self.stored_setting(Setting)

    @property
    def moment(self) -> tuple[int, str]:
        return self.base.day, self.base.phase

    @property
    def sides(self) -> dict[str, str]:
        return {side.id: side.name for side in self.setting.sides.values()}

    @property
    def orders_open(self) -> bool:
        return self.base.phase == ORDERS

    @property
    def days(self) -> range:
        return range(self.setting.first_day, self.setting.last_day + 1)

    @property
    def last_shown_day(self) -> int:
        return self.base.day if self.is_over else last_closed_day(self.base)

    @property
    def is_over(self) -> bool:
        return self.base.ending is not None

    def awaited_thing(self, typed: str) -> str:
        if not typed and not self.orders_open:
            raise refuse("No orders are open", fix="Name a battle's sector, if there is one")
        return typed and self.inbox().battle(typed).sector

    @property
    def state(self) -> State:
        return self._laid[0]

    @property
    def misfits(self) -> tuple[Misfit, ...]:
        return self._laid[1]

    @cached_property
    def today(self) -> list[Submission]:
        """The day's revisions, oldest first."""
        return revisions_of_day(self.session, self.row.id, self.base.day)

    @property
    def playing(self) -> dict[str, str]:
        """Who plays each seat just now: its stand-in in an open battle, or else its holder."""
        stand_ins = (battle.stand_ins for battle in self.state.open_battles())
        return self.seats | {dsu: name for each in stand_ins for dsu, name in each.items()}

    @property
    def tenures(self) -> list[Tenure]:
        rows = (row for row in self.seat_rows if self.has_seat(row.seat))
        return [Tenure(row.person.name, row.seat, row.first_day, row.left_day) for row in rows]

    def has_seat(self, seat: str) -> bool:
        """A revision, or the undo of one, can take a DSU out of the campaign."""
        return seat in self.base.dsus or seat in self.setting.sides

    @cached_property
    def backdrop(self) -> Backdrop | None:
        for revision in newest_of_kind(self.session, self.row.id, BACKDROP).values():
            cut = revision.read(Backdrop)
            return replace(cut, content=self.kept_content(revision.upload_id, cut.version))
        return None

    def view(
        self,
        audience: str | None = None,
        state: State | None = None,
        events: Iterable[Event] = (),
        lifted: bool = False,
    ) -> View:
        """What the actor knows now, unless another audience or moment is given."""
        state = state or self.state
        seats = {seat: as_player(row.person) for seat, row in self.holders.items()}
        names = [name for battle in state.battles.values() for name in battle.stand_ins.values()]
        query = select(Person).filter_by(game_id=self.row.id).where(Person.name.in_(names))
        people = {p.name: as_player(p) for p in self.session.scalars(query)} if names else {}
        audience = audience or self.actor.audience
        setting = self.setting if state.edition == self.base.edition else self.setting_of(state)
        view = view_for(audience, setting, state, events, seats, people=people, lifted=lifted)
        view = replace(view, backdrop=self.backdrop)
        if (state.day, state.phase) != self.moment:
            return view
        zone = self.actor.time_zone or self.options.time_zone
        due = {at: local_time(row.due_at, zone) for at, row in sorted(deadlines_of(self).items())}
        return replace(view, due=due, paused=self.row.pause_reason)

    def inbox(self) -> Inbox:
        return Inbox(self.setting, self.state)

    def expect_day(self, day: int | None) -> None:
        if day is not None and day != self.base.day:
            text = f"That was for day {day}, and it is now day {self.base.day}, so nothing was done"
            raise Stale(
                Fault(text, fix="Look at today's page, and send it again if it still holds")
            )

    def revise(
        self,
        kind: str,
        subject: str,
        payload: object,
        *,
        status: str = ACCEPTED,
        faults: Iterable[object] = (),
        upload_id: int | None = None,
        day: int | None = None,
        mailed_at: datetime | None = None,
        author: Actor | None = None,
    ) -> Submission:
        """Adds a revision, for today unless a day is given."""
        day, author = day or self.base.day, author or self.actor
        is_today = day == self.base.day
        earlier = self.today if is_today else revisions_of_day(self.session, self.row.id, day)
        number = 1 + sum(r.kind == kind and r.subject == subject for r in earlier)
        revision = Submission(
            *(0, day, kind, subject, number, status, encode(payload), "\n".join(map(str, faults))),
            *(upload_id, author.name, author.role, self.now, mailed_at),
        )
        row = revision._asdict() | {"game_id": self.row.id, "digest": revision_digest(revision)}
        del row["id"]
        stored = revision._replace(id=self.session.connection().scalar(_ADD_REVISION, row) or 0)
        if is_today:
            self.today.append(stored)
            self._forget("_laid")
        return stored

    def stepped(self, state: State) -> None:
        self.base, self.setting = state, self.setting_of(state)
        self._forget("today", "_laid")

    @cached_property
    def _laid(self) -> tuple[State, tuple[Misfit, ...]]:
        return _with_revisions(self)


@cached(LRUCache(16), key=lambda game: (game.row.head_digest, *game.today), lock=Lock())
def _with_revisions(game: OpenCampaign) -> tuple[State, tuple[Misfit, ...]]:
    """Judging a day's orders again is much of a page's cost, so requests share the outcome."""
    inbox = Inbox(game.setting, game.base)
    misfits = lay_on(inbox, game.today)
    return inbox.state, tuple(misfits)


def reading(home: Home, actor: Actor, *roles: str) -> AbstractContextManager[OpenCampaign]:
    return open_as(OpenCampaign, home, actor, roles, write=False)


def writing(home: Home, actor: Actor, *roles: str) -> AbstractContextManager[OpenCampaign]:
    return open_as(OpenCampaign, home, actor, roles, write=True)


def as_player(person: Person) -> Player:
    return Player(person.name, person.handle, person.email)
