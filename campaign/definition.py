"""What only a revision changes: a campaign's sides, map, calendar, tables and establishments."""

from datetime import date, timedelta

from msgspec import Struct

from campaign.board import Board
from campaign.establishments import Equipment, Establishment
from campaign.tables import Rules


class Side(Struct, frozen=True):
    id: str
    name: str
    mark: str
    air: tuple[int, int]
    supply: tuple[str, ...] = ()
    sudden_death: tuple[str, ...] = ()


class Setting(Struct, frozen=True):
    """`start` is the date of day 1; play runs from `first_day` to `last_day`.

    Only `establishments` is secret: a view's setting holds those of the audience's own units.
    """

    name: str
    start: date
    first_day: int
    last_day: int
    sides: dict[str, Side]
    board: Board
    rules: Rules
    equipment: dict[str, Equipment] = {}
    establishments: dict[str, Establishment] = {}

    def enemy(self, side: str) -> str:
        first, second = self.sides
        return second if side == first else first

    def date_of(self, day: int) -> str:
        """`4 January 1945`."""
        when = self.start + timedelta(days=day - 1)
        return f"{when.day} {when:%B} {when.year}"
