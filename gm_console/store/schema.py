"""The tables. Steps, revisions, uploads and ledger lines are only ever added to."""

import re
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any, ClassVar

from sqlalchemy import (
    BigInteger,
    DateTime,
    Dialect,
    ForeignKey,
    Index,
    LargeBinary,
    MetaData,
    Text,
    TypeDecorator,
    UniqueConstraint,
    false,
    text,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

from gm_console.store.errors import damaged

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def storable(text: str) -> str:
    """PostgreSQL has no room for a NUL, and no database for half of a surrogate pair."""
    return _UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", text)


class Words(TypeDecorator[str]):
    """Text, which is the same on every database whatever was typed."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and storable(value)


class Utc(TypeDecorator[datetime]):
    """A moment. SQLite drops a datetime's offset, so all are stored as UTC."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)

    def result_processor(self, dialect: Dialect, coltype: Any) -> Callable[[Any], Any]:
        process = super().result_processor(dialect, coltype)
        assert process

        def read(value: Any) -> Any:
            try:
                return None if value is None else process(value)
            except (TypeError, ValueError):
                raise damaged("", "a date in it is damaged") from None

        return read


class Row(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )
    type_annotation_map: ClassVar = {datetime: Utc, str: Words, bytes: LargeBinary}

    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-2)


class GameRow(Row):
    """A row that belongs to one game."""

    __abstract__ = True

    game_id: Mapped[int] = mapped_column(ForeignKey("game.id"), sort_order=-1)


class Fact(Row):
    """A value of the whole home, such as its public address."""

    __tablename__ = "fact"

    key: Mapped[str] = mapped_column(unique=True)
    value: Mapped[str]


class Person(Row):
    """Someone as one game knows them; with no game, as the organiser entered them."""

    __tablename__ = "person"
    __table_args__ = (UniqueConstraint("game_id", "key"),)

    game_id: Mapped[int | None] = mapped_column(ForeignKey("game.id"))
    key: Mapped[str]
    name: Mapped[str]
    handle: Mapped[str] = mapped_column(default="")
    email: Mapped[str] = mapped_column(default="")
    time_zone: Mapped[str] = mapped_column(default="")


class Game(Row):
    """`setting` is stored once. `head` is the number of the newest step."""

    __tablename__ = "game"

    slug: Mapped[str] = mapped_column(unique=True)
    kind: Mapped[str]
    parent_id: Mapped[int | None] = mapped_column(ForeignKey("game.id"))
    name: Mapped[str]
    format: Mapped[int]
    setting: Mapped[bytes] = mapped_column(deferred=True)
    head: Mapped[int]
    head_digest: Mapped[str]
    keyring: Mapped[bytes]
    options: Mapped[bytes]
    paused_at: Mapped[datetime | None]
    pause_reason: Mapped[str] = mapped_column(default="")
    # The computer still owes this game a move.
    chores_due: Mapped[bool] = mapped_column(default=False)
    created_at: Mapped[datetime]
    archived_at: Mapped[datetime | None]


class StoredStep(GameRow):
    """A command with its events and the state after it. `digest` chains it to the step before.

    Its events fall on the days from `first_day` to `day`. An undo `restores` an earlier step.
    """

    __tablename__ = "step"
    __table_args__ = (UniqueConstraint("game_id", "number"), Index(None, "game_id", "day"))

    number: Mapped[int]
    kind: Mapped[str]
    summary: Mapped[str]
    why: Mapped[str]
    by: Mapped[str]
    at: Mapped[datetime]
    first_day: Mapped[int]
    day: Mapped[int]
    phase: Mapped[str]
    restores: Mapped[int | None]
    format: Mapped[int]
    digest: Mapped[str]
    command: Mapped[bytes]
    awards: Mapped[bytes]
    events: Mapped[bytes]
    state: Mapped[bytes]
    closing: Mapped[bytes | None]


class LogEntry(GameRow):
    """Something that was done after step number `step`, and is no step itself."""

    __tablename__ = "log_entry"
    __table_args__ = (Index(None, "game_id"),)

    step: Mapped[int]
    kind: Mapped[str]
    subject: Mapped[str]
    summary: Mapped[str]
    by: Mapped[str]
    at: Mapped[datetime]


class Upload(GameRow):
    """A file or a text exactly as it was received."""

    __tablename__ = "upload"
    __table_args__ = (Index(None, "game_id", "digest"),)

    name: Mapped[str]
    digest: Mapped[str]
    sender: Mapped[str]
    at: Mapped[datetime]
    content: Mapped[bytes] = mapped_column(deferred=True)


class Revision(GameRow):
    """Something handed in for a day. Of each subject's, the newest accepted one counts."""

    __tablename__ = "revision"
    __table_args__ = (UniqueConstraint("game_id", "day", "kind", "subject", "number"),)

    day: Mapped[int]
    kind: Mapped[str]
    subject: Mapped[str]
    number: Mapped[int]
    status: Mapped[str]
    payload: Mapped[bytes]
    faults: Mapped[str]
    upload_id: Mapped[int | None] = mapped_column(ForeignKey("upload.id"), index=True)
    sender: Mapped[str]
    role: Mapped[str]
    at: Mapped[datetime]
    mailed_at: Mapped[datetime | None]
    digest: Mapped[str]


class Seat(GameRow):
    """One person's time in one seat: a DSU's id, or a side's for its OAC."""

    __tablename__ = "seat"
    __table_args__ = (
        Index(None, "game_id"),
        # The migration makes it so on PostgreSQL too. Saying that here would load its dialect.
        Index("one_holder", "game_id", "seat", unique=True, sqlite_where=text("left_day IS NULL")),
    )

    seat: Mapped[str]
    side: Mapped[str]
    person_id: Mapped[int] = mapped_column(ForeignKey("person.id"))
    first_day: Mapped[int]
    left_day: Mapped[int | None]
    joined_late: Mapped[bool] = mapped_column(default=False)
    dismissed: Mapped[bool] = mapped_column(default=False)
    seated_at: Mapped[datetime]
    left_at: Mapped[datetime | None]

    person: Mapped[Person] = relationship(lazy="joined", innerjoin=True)


class Reserve(GameRow):
    """Someone who waits for a seat. `side` is the one wished for, or empty for either."""

    __tablename__ = "reserve"
    __table_args__ = (UniqueConstraint("game_id", "person_id"),)

    person_id: Mapped[int] = mapped_column(ForeignKey("person.id"))
    side: Mapped[str]
    at: Mapped[datetime]

    person: Mapped[Person] = relationship(lazy="joined", innerjoin=True)


class Offer(GameRow):
    """A seat offered to a reserve; with a `sector`, only that day's battle, as a stand-in."""

    __tablename__ = "offer"
    __table_args__ = (Index(None, "game_id"),)

    person_id: Mapped[int] = mapped_column(ForeignKey("person.id"))
    seat: Mapped[str]
    day: Mapped[int]
    sector: Mapped[str]
    answer: Mapped[str] = mapped_column(default="")
    at: Mapped[datetime]

    person: Mapped[Person] = relationship(lazy="joined", innerjoin=True)


class Link(Row):
    """A private link. One for a seat dies with its holder's time there."""

    __tablename__ = "link"

    game_id: Mapped[int | None] = mapped_column(ForeignKey("game.id"), index=True)
    token: Mapped[str] = mapped_column(unique=True)
    role: Mapped[str]
    seat_id: Mapped[int | None] = mapped_column(ForeignKey("seat.id"))
    person_id: Mapped[int | None] = mapped_column(ForeignKey("person.id"))
    revoked_at: Mapped[datetime | None]


class Export(Row):
    """A ladder export; its id is its number. One that is withdrawn has paid nothing."""

    __tablename__ = "export"

    since: Mapped[int | None]
    unpaid: Mapped[bool] = mapped_column(server_default=false())
    by: Mapped[str]
    at: Mapped[datetime]
    withdrawn_at: Mapped[datetime | None]


class LedgerLine(GameRow):
    """Ladder points. A correction is a further line with the opposite sign."""

    __tablename__ = "ledger"
    __table_args__ = (Index(None, "game_id", "day"),)

    person_id: Mapped[int] = mapped_column(ForeignKey("person.id"))
    points: Mapped[int]
    kind: Mapped[str]
    day: Mapped[int]
    reason: Mapped[str]
    sector: Mapped[str]
    dsu: Mapped[str]
    export_id: Mapped[int | None] = mapped_column(ForeignKey("export.id"))
    at: Mapped[datetime]


class Deadline(GameRow):
    """For a day's orders, or with a `sector`, for that battle."""

    __tablename__ = "deadline"
    __table_args__ = (UniqueConstraint("game_id", "day", "sector"),)

    day: Mapped[int]
    sector: Mapped[str]
    set_at: Mapped[datetime]
    due_at: Mapped[datetime]
    reminded_at: Mapped[datetime | None]
    fired_at: Mapped[datetime | None]


class Notice(GameRow):
    """A message in the outbox: for a seat, a reserve, a side's webhook or else the GM.

    A player's was written on `day`, in `phase`. Those that go in one mail come to share a `token`,
    which is in its Message-ID. `claimed_by` names the computer that is sending it now.
    """

    __tablename__ = "notice"
    __table_args__ = (Index(None, "status", "next_try"), Index(None, "game_id", "status"))

    channel: Mapped[str]
    seat_id: Mapped[int | None] = mapped_column(ForeignKey("seat.id"))
    person_id: Mapped[int | None] = mapped_column(ForeignKey("person.id"))
    side: Mapped[str]
    readers: Mapped[str]
    subject: Mapped[str]
    body: Mapped[str]
    report_day: Mapped[int | None]
    status: Mapped[str]
    tries: Mapped[int] = mapped_column(default=0)
    next_try: Mapped[datetime]
    error: Mapped[str] = mapped_column(default="")
    at: Mapped[datetime]
    kind: Mapped[str] = mapped_column(server_default="news")
    day: Mapped[int | None]
    first_try: Mapped[datetime | None]
    phase: Mapped[str] = mapped_column(server_default="")
    attachments: Mapped[str] = mapped_column(server_default="")
    token: Mapped[str] = mapped_column(server_default="")
    reply_key: Mapped[str] = mapped_column(server_default="")
    thread: Mapped[str] = mapped_column(server_default="")
    claimed_by: Mapped[str] = mapped_column(server_default="")


class Mailbox(GameRow):
    """How far a game has read the inbox of the `account`, which is a digest of its host and user.

    Mail from before `since` is not the game's. Mail up to `answered_until` was answered before a
    restore. `error` says why the last try failed.
    """

    __tablename__ = "mailbox"
    __table_args__ = (UniqueConstraint("game_id"),)

    account: Mapped[str]
    since: Mapped[datetime]
    uid_validity: Mapped[int] = mapped_column(BigInteger)
    last_uid: Mapped[int] = mapped_column(BigInteger)
    read_at: Mapped[datetime | None]
    next_try: Mapped[datetime]
    error: Mapped[str]
    answered_until: Mapped[datetime | None]


class IncomingMail(GameRow):
    """A mail from a player, or one that claims to be, with what became of it.

    `words` are its sender's own. `about` is the digest of the mail that its key asked about. It
    counts for `day`, and keeps its `content` only until it is taken or dismissed.
    """

    __tablename__ = "incoming_mail"
    __table_args__ = (UniqueConstraint("game_id", "digest"),)

    person_id: Mapped[int] = mapped_column(ForeignKey("person.id"))
    digest: Mapped[str]
    sender: Mapped[str]
    subject: Mapped[str]
    words: Mapped[str]
    thread: Mapped[str]
    reply_key: Mapped[str]
    about: Mapped[str]
    status: Mapped[str]
    outcome: Mapped[str]
    day: Mapped[int]
    received_at: Mapped[datetime]
    content: Mapped[bytes] = mapped_column(deferred=True)


class Battlefield(GameRow):
    """A sector's ground from a day on: first as it was drawn, then after each repainting."""

    __tablename__ = "battlefield"
    __table_args__ = (Index(None, "game_id", "sector"),)

    sector: Mapped[str]
    day: Mapped[int]
    field: Mapped[bytes]
    at: Mapped[datetime]


class KeptFile(GameRow):
    """A file that the GM keeps for the campaign: a template, or a sector's picture or file."""

    __tablename__ = "kept_file"
    __table_args__ = (Index(None, "game_id", "sector"),)

    kind: Mapped[str]
    sector: Mapped[str]
    name: Mapped[str]
    public: Mapped[bool]
    upload_id: Mapped[int] = mapped_column(ForeignKey("upload.id"))
    removed_at: Mapped[datetime | None]


class Post(GameRow):
    """Words for a `side`, or with none for everyone. The GM's own have no `person_id`.

    Pages know it by its random `key`, as a number would tell how much the other side has written.
    """

    __tablename__ = "post"
    __table_args__ = (
        UniqueConstraint("game_id", "key"),
        Index(None, "game_id", "side", "id"),
        Index(None, "game_id", "kind", "id"),
    )

    key: Mapped[str]
    kind: Mapped[str]
    side: Mapped[str]
    person_id: Mapped[int | None] = mapped_column(ForeignKey("person.id"))
    author: Mapped[str]
    via: Mapped[str]
    day: Mapped[int]
    sector: Mapped[str]
    title: Mapped[str]
    text: Mapped[str]
    at: Mapped[datetime]
    edited_at: Mapped[datetime | None]
    removed_at: Mapped[datetime | None]


class PostPicture(GameRow):
    __tablename__ = "post_picture"
    __table_args__ = (UniqueConstraint("post_id", "number"),)

    post_id: Mapped[int] = mapped_column(ForeignKey("post.id"))
    number: Mapped[int]
    width: Mapped[int]
    height: Mapped[int]
    ending: Mapped[str]
    upload_id: Mapped[int] = mapped_column(ForeignKey("upload.id"))
    thumbnail: Mapped[bytes] = mapped_column(deferred=True)
    removed_at: Mapped[datetime | None]
