"""The points at which a campaign waits for people (K2.1), and how it ends."""

from msgspec import Struct

MUSTER = "muster"
ORDERS = "orders"
DAY_BATTLES = "day battles"
NIGHT_BATTLES = "night battles"
OVER = "over"
BATTLE_PHASES = (DAY_BATTLES, NIGHT_BATTLES)

# The instant between one day's close and the next dawn. Records of a day are taken here.
CLOSED = "closed"


class Ending(Struct, frozen=True):
    """`winner` is a side's id or `draw`; `closed_day` is the last day that was played out."""

    winner: str
    reason: str
    closed_day: int
