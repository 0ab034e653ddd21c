"""The tables of tournaments, of merged names, and of what the ladder keeps beside its ledger."""

from datetime import datetime

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from gm_console.store.schema import GameRow, Row


class Tournament(Row):
    """`options` are the clock and mail settings that each new game of a round starts with."""

    __tablename__ = "tournament"

    slug: Mapped[str] = mapped_column(unique=True)
    name: Mapped[str]
    seed: Mapped[str]
    scoring: Mapped[bytes]
    options: Mapped[bytes]
    created_at: Mapped[datetime]


class TournamentRow(Row):
    __abstract__ = True

    tournament_id: Mapped[int] = mapped_column(ForeignKey("tournament.id"), sort_order=-1)


class Member(TournamentRow):
    """A campaign or hex game that counts for a tournament."""

    __tablename__ = "tournament_game"

    game_id: Mapped[int] = mapped_column(ForeignKey("game.id"), unique=True)


class Entrant(TournamentRow):
    __tablename__ = "entrant"
    __table_args__ = (UniqueConstraint("tournament_id", "person_id"),)

    person_id: Mapped[int] = mapped_column(ForeignKey("person.id"))
    withdrawn: Mapped[bool] = mapped_column(default=False)


class Round(TournamentRow):
    """Until it is started it is a draft, which has no games and which only the organiser sees."""

    __tablename__ = "round"
    __table_args__ = (UniqueConstraint("tournament_id", "number"),)

    number: Mapped[int]
    title: Mapped[str]
    rule_options: Mapped[str]
    victory: Mapped[bytes]
    format: Mapped[int]
    scenario: Mapped[bytes] = mapped_column(deferred=True)
    started_at: Mapped[datetime | None]


class Pairing(Row):
    """A bye has no Allied player and no game."""

    __tablename__ = "pairing"
    __table_args__ = (UniqueConstraint("round_id", "number"),)

    round_id: Mapped[int] = mapped_column(ForeignKey("round.id"))
    number: Mapped[int]
    axis_id: Mapped[int] = mapped_column(ForeignKey("person.id"))
    allied_id: Mapped[int | None] = mapped_column(ForeignKey("person.id"))
    game_id: Mapped[int | None] = mapped_column(ForeignKey("game.id"))


class Credit(TournamentRow):
    """A ledger line that no game earned: a bye or an adjustment. Lines are only ever added."""

    __tablename__ = "credit"

    person_id: Mapped[int] = mapped_column(ForeignKey("person.id"))
    points: Mapped[int]
    kind: Mapped[str]
    reason: Mapped[str]
    by: Mapped[str]
    export_id: Mapped[int | None] = mapped_column(ForeignKey("export.id"))
    at: Mapped[datetime]


class HexResult(GameRow):
    """How a hex game ended and who then played it. `usual` is the level's default result."""

    __tablename__ = "hex_result"
    __table_args__ = (UniqueConstraint("game_id"),)

    title: Mapped[str]
    level: Mapped[str]
    usual: Mapped[str]
    axis_id: Mapped[int | None] = mapped_column(ForeignKey("person.id"))
    allied_id: Mapped[int | None] = mapped_column(ForeignKey("person.id"))


class Alias(Row):
    """A ruling that the ladder counts a person as another, or, named twice, as no other."""

    __tablename__ = "alias"

    person_id: Mapped[int] = mapped_column(ForeignKey("person.id"), unique=True)
    into_id: Mapped[int] = mapped_column(ForeignKey("person.id"))
    at: Mapped[datetime]


class ExportCopy(Row):
    """An export as it was made, so that no later merge or regrouping changes it."""

    __tablename__ = "export_copy"

    export_id: Mapped[int] = mapped_column(ForeignKey("export.id"), unique=True)
    tournament_id: Mapped[int | None] = mapped_column(ForeignKey("tournament.id"))
    title: Mapped[str]
    content: Mapped[bytes] = mapped_column(deferred=True)
