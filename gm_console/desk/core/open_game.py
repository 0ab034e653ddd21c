"""A game of any kind, opened inside one transaction: its seats, dice, options and deadlines."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property
from typing import ClassVar, TypeVar

from cachetools import LRUCache, cached
from sqlalchemy import bindparam, insert, select
from sqlalchemy.orm import Session

from campaign.kernel.events import GM, PUBLIC
from campaign.kernel.refusal import Fault, refuse
from campaign.kernel.words import fold, listing, pick, suggestion
from gm_console.desk.core.actors import COMPUTER, Actor, Forbidden, Missing, Stale
from gm_console.desk.core.dice_keys import DiceKeys
from gm_console.desk.core.settings import Settings
from gm_console.desk.core.submissions import content_digest
from gm_console.store.home import Home
from gm_console.store.locks import lock_game
from gm_console.store.schema import Deadline, Game, Seat, StoredStep, Upload
from gm_console.store.snapshots import decode, encode

CAMPAIGN, HEX_GAME = "campaign", "hex"
# An actor's kind in the hex game of a sector battle.
BATTLE_GAME = "battle"
_KINDS = {CAMPAIGN: ("campaign", "new konrad-1945"), HEX_GAME: ("hex game", "hex new TITLE")}

_BY_SLUG = select(Game).where(Game.slug == bindparam("slug"))
_SEATS = select(Seat).where(Seat.game_id == bindparam("game")).order_by(Seat.id)
_STILL_SEATED = select(Seat.id).where(Seat.id == bindparam("id"), Seat.left_day.is_(None))
_DUE_AT = select(Deadline.due_at).filter_by(
    game_id=bindparam("game"), day=bindparam("day"), sector=bindparam("sector")
)
_ADD_UPLOAD = insert(Upload).returning(Upload.id)


T = TypeVar("T")


@cached(LRUCache(256), key=lambda key, load: key, lock=threading.Lock())
def _decoded(key: Hashable, load: Callable[[], T]) -> T:
    """Settings and states are never changed, so requests share them."""
    return load()


class OpenGame:
    """Opens a game of any kind, without reading its state."""

    kind: ClassVar[str] = ""

    def __init__(self, home: Home, session: Session, actor: Actor, row: Game) -> None:
        self.home = home
        self.session = session
        self.actor = actor
        self.row = row
        self.now = home.now()

    @property
    def moment(self) -> tuple[int, str]:
        """The day and the phase."""
        query = select(StoredStep.day, StoredStep.phase).filter_by(game_id=self.row.id)
        day, phase = self.session.execute(query.filter_by(number=self.row.head)).one()
        return day, phase

    @property
    def root(self) -> Game:
        """A sector battle's campaign; for any other game, itself."""
        return self.session.get_one(Game, self.row.parent_id or self.row.id)

    def refuse_if_archived(self) -> None:
        if self.root.archived_at:
            fix = "The home's host can bring it back"
            raise refuse(f"{self.root.name} is archived, so nothing was done", fix=fix)

    def mark_computer_work(self) -> None:
        """Has the computer look for work once this transaction has ended."""
        self.root.chores_due = True

    @property
    def keyring(self) -> DiceKeys:
        return decode(self.row.keyring, DiceKeys)

    @keyring.setter
    def keyring(self, keyring: DiceKeys) -> None:
        self.row.keyring = encode(keyring)

    @property
    def options(self) -> Settings:
        return decode(self.row.options, Settings)

    @options.setter
    def options(self, options: Settings) -> None:
        self.row.options = encode(options)

    @cached_property
    def seat_rows(self) -> list[Seat]:
        """Everyone's time in every seat, past ones too."""
        return list(self.session.scalars(_SEATS, {"game": self.row.id}))

    @property
    def holders(self) -> dict[str, Seat]:
        return {row.seat: row for row in self.seat_rows if row.left_day is None}

    @property
    def seats(self) -> dict[str, str]:
        """The name of each held seat's player."""
        return {seat: row.person.name for seat, row in self.holders.items()}

    def seats_changed(self) -> None:
        self._forget("seat_rows")

    def expect_step(self, number: int | None) -> None:
        if number is not None and number != self.row.head:
            day, phase = self.moment
            text = (
                f"The game is at step {self.row.head} (day {day}, {phase}), "
                f"not at step {number}, so nothing was done"
            )
            raise Stale(Fault(text, fix="Look at where it stands, and try again if need be"))

    def passed_deadline(self, sector: str = "") -> bool:
        """Whether time is up for today's orders, or for a battle. A paused clock stands still."""
        asked = {"game": self.row.id, "day": self.moment[0], "sector": sector}
        due_at = self.session.connection().scalar(_DUE_AT, asked)
        now = self.row.paused_at or self.now
        return due_at is not None and due_at <= min(now, self.actor.received or now)

    def keep(self, name: str, content: bytes) -> int:
        """Stores an original, and gives its id."""
        row = {"game_id": self.row.id, "sender": self.actor.name, "at": self.now}
        row |= {"name": name, "digest": content_digest(content), "content": content}
        upload_id: int = self.session.connection().execute(_ADD_UPLOAD, row).scalar_one()
        return upload_id

    def kept_content(self, upload_id: int | None, digest: str) -> bytes:
        """For an upload that most requests need."""
        return _decoded(digest, lambda: self.session.get_one(Upload, upload_id).content)

    def _forget(self, *cached: str) -> None:
        for name in cached:
            self.__dict__.pop(name, None)


class LoadedGame(OpenGame, ABC):
    """An open game whose state has been read. Each kind of game has a subclass."""

    @property
    @abstractmethod
    def sides(self) -> dict[str, str]:
        """Each side's name by its id."""

    @property
    @abstractmethod
    def orders_open(self) -> bool: ...

    @property
    @abstractmethod
    def days(self) -> range:
        """All the days that the game can have, each with dice keys of its own."""

    @property
    @abstractmethod
    def last_shown_day(self) -> int:
        """The last day whose keys may be given out (K11.3)."""

    @property
    @abstractmethod
    def is_over(self) -> bool: ...

    @abstractmethod
    def awaited_thing(self, typed: str) -> str:
        """What a deadline can be set for now: "" for the orders, or a battle's sector."""

    def audience(self, wanted: str = "") -> str:
        """The actor's own, or any that the GM asks to see through."""
        if not wanted:
            return self.actor.audience
        self.actor.need(GM)
        return pick(wanted, (*self.sides, PUBLIC, GM), "side")

    def stored_setting(self, shape: type[T]) -> T:
        game = self.row
        return _decoded(
            (game.created_at, game.slug, self.keyring.first),
            lambda: decode(game.setting, shape, game.format),
        )

    def stored_command(self, number: int, shape: type[T]) -> T:
        """As much of a step's command as the shape asks for."""

        def load() -> T:
            query = select(StoredStep.command, StoredStep.format).filter_by(game_id=self.row.id)
            step = self.session.execute(query.filter_by(number=number)).first()
            if step is None:
                raise refuse(f"Step {number} is missing from the store", fix="Put back a backup")
            return decode(step.command, shape, step.format)

        return _decoded((self.row.head_digest, number, shape.__qualname__), load)

    def stored_head(self, read: Callable[[bytes, int], T]) -> T:
        def load() -> T:
            query = select(StoredStep.state, StoredStep.format).filter_by(game_id=self.row.id)
            step = self.session.execute(query.filter_by(number=self.row.head)).first()
            if step is None:
                text = f"Step {self.row.head} is missing from the store"
                raise refuse(text, fix="Put back a backup")
            return read(step.state, step.format)

        return _decoded(self.row.head_digest, load)


AnyGame = TypeVar("AnyGame", bound=OpenGame)


@contextmanager
def open_as(
    shape: type[AnyGame], home: Home, actor: Actor, roles: Sequence[str], write: bool
) -> Iterator[AnyGame]:
    actor.need(*roles)
    with home.writing_game() if write else home.reading() as session:
        game = find_game(session, actor.game, shape.kind)
        if write:
            lock_game(session, game)
        # The holder may have been replaced while this request waited for the lock.
        seated = write and actor.tenure is not None
        if seated and not session.connection().scalar(_STILL_SEATED, {"id": actor.tenure}):
            raise Forbidden(Fault("You no longer hold this seat"))
        current = shape(home, session, actor, game)
        if write:
            current.refuse_if_archived()
        yield current
        owed = write and current.root.chores_due and current.root.slug
    if owed and (actor.role, actor.name) != (GM, COMPUTER):
        home.hooks.computer_work(home, owed)


def open_game(
    home: Home, actor: Actor, *roles: str, write: bool = False
) -> AbstractContextManager[OpenGame]:
    return open_as(OpenGame, home, actor, roles, write)


@contextmanager
def locked_game(home: Home, slug: str) -> Iterator[OpenGame]:
    """For the mail's own records. Unlike `open_game`, it sets off none of the computer's work."""
    with home.writing_game() as session:
        row = find_game(session, slug, kind="")
        lock_game(session, row)
        yield OpenGame(home, session, Actor(GM, slug), row)


def find_game(session: Session, slug: str, kind: str = CAMPAIGN) -> Game:
    """The game with this id, or the only one of its kind. An empty `kind` stands for any."""
    game = session.scalar(_BY_SLUG, {"slug": fold(slug)}) if slug else None
    if game and kind in ("", game.kind):
        return game
    query = select(Game).filter_by(parent_id=None).order_by(Game.id)
    games = [game for game in session.scalars(query) if kind in ("", game.kind)]
    slugs, (what, command) = [game.slug for game in games], _KINDS[kind or CAMPAIGN]
    if slug:
        raise Missing(Fault(f"There is no {what} “{slug}”", fix=suggestion(slug, slugs)))
    if not games:
        fix = f"Make one with `konrad {command}`"
        raise Missing(Fault(f"There is no {what} yet", fix=fix))
    games = [game for game in games if not game.archived_at] or games
    if len(games) > 1:
        slugs = [game.slug for game in games]
        text = f"This home holds several games: {listing(slugs)}"
        raise refuse(text, fix=f"Say which, as in `konrad --campaign {slugs[-1]} status`")
    return games[0]
