"""The ladder as it is shown and exported."""

from msgspec import Struct


class Entry(Struct, frozen=True):
    """One line of the ledger. A correction is a later line with negative points.

    `export` is the number of the export that paid the line, or None if it is unpaid.
    `sector` and `dsu` are empty where the reader may not know them (K10.1).
    """

    points: int
    campaign: str
    day: int
    reason: str
    export: int | None = None
    sector: str = ""
    dsu: str = ""


class Standing(Struct, frozen=True):
    """`days_pending` are days played in campaigns still running; their bonus, paid at the end,
    will be between the two figures of `to_come`."""

    player: str
    handle: str
    points: int
    entries: tuple[Entry, ...]
    days_pending: int = 0
    to_come: tuple[int, int] = (0, 0)


class Ladder(Struct, frozen=True):
    """Highest first. `export` is this export's number; with `since`, only newer lines count.

    With `unpaid`, only lines that no earlier export has paid count. `by` made the export.
    """

    title: str
    players: tuple[Standing, ...]
    export: int | None = None
    since: int | None = None
    unpaid: bool = False
    by: str = ""

    @property
    def paid_before(self) -> list[Entry]:
        entries = (entry for standing in self.players for entry in standing.entries)
        return [entry for entry in entries if entry.export not in (None, self.export)]
