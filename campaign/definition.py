"""What never changes in a campaign and is no secret: its sides, map, calendar and tables."""

from datetime import date, timedelta

from msgspec import Struct

from campaign.board import Board
from campaign.tables import Rules


class Side(Struct, frozen=True):
    id: str
    name: str
    mark: str
    air: tuple[int, int]
    supply: tuple[str, ...] = ()
    sudden_death: tuple[str, ...] = ()


class Setting(Struct, frozen=True):
    """`start` is the date of day 1; play runs from `first_day` to `last_day`."""

    name: str
    start: date
    first_day: int
    last_day: int
    sides: dict[str, Side]
    board: Board
    rules: Rules

    def enemy(self, side: str) -> str:
        first, second = self.sides
        return second if side == first else first

    def date_of(self, day: int) -> str:
        """`4 January 1945`."""
        when = self.start + timedelta(days=day - 1)
        return f"{when.day} {when:%B} {when.year}"
