"""A campaign, opened inside one transaction."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property

from sqlalchemy import bindparam, insert, select
from sqlalchemy.orm import Session

from campaign.fog import view_for
from campaign.inputs import Inbox
from campaign.kernel.events import GM, PUBLIC, Event
from campaign.kernel.refusal import Fault, refuse
from campaign.kernel.words import fold, listing, pick, suggestion
from campaign.seats import Tenure
from campaign.setting import Setting
from campaign.state import State
from campaign.view import Player, View
from gm_console.desk.actors import SEATED, Actor, Forbidden, Missing, Stale
from gm_console.desk.keyring import Keyring
from gm_console.desk.options import Options
from gm_console.desk.revisions import (
    ACCEPTED,
    Handed,
    Misfit,
    content_digest,
    lay_on,
    revisions_of_day,
)
from gm_console.store.home import Home
from gm_console.store.schema import Deadline, Game, Person, Revision, Seat, StoredStep, Upload
from gm_console.store.snapshots import decode, encode, revision_digest

CAMPAIGN = "campaign"

_BY_SLUG = select(Game).where(Game.slug == bindparam("slug"))
_SEATS = select(Seat).where(Seat.game_id == bindparam("game")).order_by(Seat.id)
_STILL_SEATED = select(Seat.id).where(Seat.id == bindparam("id"), Seat.left_day.is_(None))
_DUE_AT = select(Deadline.due_at).filter_by(
    game_id=bindparam("game"), day=bindparam("day"), sector=bindparam("sector")
)
_ADD_UPLOAD = insert(Upload).returning(Upload.id)
_ADD_REVISION = insert(Revision).returning(Revision.id)

# Decoded heads by their digest. A digest names one state for ever, and states are never changed.
_heads: dict[str, tuple[Setting, State]] = {}
_MOST_HEADS = 128


class Sitting:
    """`base` is the state after the newest step; `state` has today's revisions laid on it."""

    def __init__(self, home: Home, session: Session, actor: Actor, game: Game) -> None:
        self.session = session
        self.actor = actor
        self.game = game
        self.now = home.now()
        self.setting, self.base = self._head()

    @property
    def state(self) -> State:
        return self._laid[0]

    @property
    def misfits(self) -> list[Misfit]:
        return self._laid[1]

    @property
    def keyring(self) -> Keyring:
        return decode(self.game.keyring, Keyring)

    @keyring.setter
    def keyring(self, keyring: Keyring) -> None:
        self.game.keyring = encode(keyring)

    @property
    def options(self) -> Options:
        return decode(self.game.options, Options)

    @cached_property
    def today(self) -> list[Handed]:
        """The day's revisions, oldest first."""
        return revisions_of_day(self.session, self.game.id, self.base.day)

    @cached_property
    def seat_rows(self) -> list[Seat]:
        """Everyone's time in every seat, past ones too."""
        return list(self.session.scalars(_SEATS, {"game": self.game.id}))

    @property
    def holders(self) -> dict[str, Seat]:
        return {row.seat: row for row in self.seat_rows if row.left_day is None}

    @property
    def seats(self) -> dict[str, str]:
        """The name of each held seat's player."""
        return {seat: row.person.name for seat, row in self.holders.items()}

    @property
    def tenures(self) -> list[Tenure]:
        return [Tenure(r.person.name, r.seat, r.first_day, r.left_day) for r in self.seat_rows]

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
        query = select(Person).where(Person.name.in_(names))
        people = {p.name: as_player(p) for p in self.session.scalars(query)} if names else {}
        audience = audience or self.actor.audience
        return view_for(audience, self.setting, state, events, seats, people=people, lifted=lifted)

    def audience(self, wanted: str = "") -> str:
        """The actor's own, or any that the GM asks to see through."""
        if not wanted:
            return self.actor.audience
        self.actor.need(GM)
        return pick(wanted, (*self.setting.sides, PUBLIC, GM), "side")

    def inbox(self) -> Inbox:
        return Inbox(self.setting, self.state)

    def expect_step(self, number: int | None) -> None:
        if number is not None and number != self.game.head:
            text = (
                f"The campaign is at step {self.game.head} (day {self.base.day}, "
                f"{self.base.phase}), not at step {number}, so nothing was done"
            )
            raise Stale(Fault(text, fix="Look at where it stands, and try again if need be"))

    def expect_day(self, day: int | None) -> None:
        if day is not None and day != self.base.day:
            text = f"That was for day {day}, and it is now day {self.base.day}, so nothing was done"
            raise Stale(
                Fault(text, fix="Look at today's page, and send it again if it still holds")
            )

    def passed_deadline(self, sector: str = "") -> bool:
        """Whether time is up for today's orders, or for a battle. A paused clock stands still."""
        asked = {"game": self.game.id, "day": self.base.day, "sector": sector}
        due_at = self.session.connection().scalar(_DUE_AT, asked)
        return due_at is not None and due_at <= (self.game.paused_at or self.now)

    def keep(self, name: str, content: bytes) -> int:
        """Stores an original, and gives its id."""
        row = {"game_id": self.game.id, "sender": self.actor.name, "at": self.now}
        row |= {"name": name, "digest": content_digest(content), "content": content}
        upload_id: int = self.session.connection().execute(_ADD_UPLOAD, row).scalar_one()
        return upload_id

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
    ) -> Handed:
        """Adds a revision, for today unless a day is given."""
        day, author = day or self.base.day, author or self.actor
        is_today = day == self.base.day
        earlier = self.today if is_today else revisions_of_day(self.session, self.game.id, day)
        number = 1 + sum(r.kind == kind and r.subject == subject for r in earlier)
        revision = Handed(
            *(0, day, kind, subject, number, status, encode(payload), "\n".join(map(str, faults))),
            *(upload_id, author.name, author.role, self.now, mailed_at),
        )
        row = revision._asdict() | {"game_id": self.game.id, "digest": revision_digest(revision)}
        del row["id"]
        stored = revision._replace(id=self.session.connection().scalar(_ADD_REVISION, row) or 0)
        if is_today:
            self.today.append(stored)
            self._forget("_laid")
        return stored

    def seats_changed(self) -> None:
        self._forget("seat_rows")

    def stepped(self, state: State) -> None:
        self.base = state
        self._forget("today", "_laid")

    @cached_property
    def _laid(self) -> tuple[State, list[Misfit]]:
        inbox = Inbox(self.setting, self.base)
        misfits = lay_on(inbox, self.today)
        return inbox.state, misfits

    def _forget(self, *cached: str) -> None:
        for name in cached:
            self.__dict__.pop(name, None)

    def _head(self) -> tuple[Setting, State]:
        game = self.game
        if head := _heads.get(game.head_digest):
            return head
        query = select(StoredStep.state, StoredStep.format).filter_by(game_id=game.id)
        step = self.session.execute(query.filter_by(number=game.head)).first()
        if step is None:
            raise refuse(f"Step {game.head} is missing from the store", fix="Put back a backup")
        head = decode(game.setting, Setting, game.format), decode(step.state, State, step.format)
        if len(_heads) >= _MOST_HEADS:
            _heads.clear()
        _heads[game.head_digest] = head
        return head


@contextmanager
def reading(home: Home, actor: Actor, *roles: str) -> Iterator[Sitting]:
    actor.need(*roles)
    with home.reading() as session:
        yield Sitting(home, session, actor, find_game(session, actor.campaign))


@contextmanager
def writing(home: Home, actor: Actor, *roles: str) -> Iterator[Sitting]:
    actor.need(*roles)
    with home.writing() as session:
        # The holder may have been replaced while this request waited for the lock.
        if actor.role in SEATED and not session.scalar(_STILL_SEATED, {"id": actor.tenure}):
            raise Forbidden(Fault("You no longer hold this seat"))
        yield Sitting(home, session, actor, find_game(session, actor.campaign))


def find_game(session: Session, slug: str) -> Game:
    if slug and (game := session.scalar(_BY_SLUG, {"slug": fold(slug)})):
        return game
    games = session.scalars(select(Game).filter_by(kind=CAMPAIGN).order_by(Game.id)).all()
    slugs = [game.slug for game in games]
    if slug:
        raise Missing(Fault(f"There is no campaign “{slug}”", fix=suggestion(slug, slugs)))
    if not games:
        raise Missing(
            Fault("There is no campaign yet", fix="Make one with `konrad new konrad-1945`")
        )
    if len(games) > 1:
        text = f"This home holds several campaigns: {listing(slugs)}"
        raise refuse(text, fix=f"Say which, as in `konrad --campaign {slugs[-1]} status`")
    return games[0]


def as_player(person: Person) -> Player:
    return Player(person.name, person.handle, person.email)
