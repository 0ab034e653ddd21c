"""The map of sectors (K1.1, K1.2). Who owns them is in the state."""

from collections.abc import Mapping
from functools import cached_property

from msgspec import Struct

from campaign.kernel.words import fold, pick

SECTOR_KM = 10
LEFT, RIGHT = BANKS = ("left", "right")
_EDGES = {(-1, 0): "west", (0, -1): "north", (0, 1): "south", (1, 0): "east"}


class Sector(Struct, frozen=True, omit_defaults=True):
    """A sector in play. `column` and `row` count from 0 at the north-west corner."""

    id: str
    column: int
    row: int
    name: str = ""
    terrain: str = "open"
    points: int = 0

    @property
    def label(self) -> str:
        return f"{self.id} {self.name}" if self.name else self.id


class Feature(Struct, frozen=True, omit_defaults=True):
    """A river or road. It shapes battlefields and no other rule; a point is (km east, km south).

    A river may have a `width` in metres, and a bank, looking along its path, that is out of play.
    """

    kind: str
    name: str
    path: tuple[tuple[float, float], ...]
    width: int = 0
    closed_bank: str = ""


class Place(Struct, frozen=True, gc=False):
    """A town or village, at (km east, km south)."""

    name: str
    at: tuple[float, float]
    population: int

    @property
    def square(self) -> tuple[int, int]:
        """The column and row of its sector."""
        return int(self.at[0] // SECTOR_KM), int(self.at[1] // SECTOR_KM)


class Board(Struct, frozen=True, dict=True):
    """`sectors` is kept in sector order: by column, then by row."""

    columns: int
    rows: int
    sectors: dict[str, Sector]
    closed: tuple[tuple[str, str], ...] = ()
    features: tuple[Feature, ...] = ()
    origin: tuple[float, float] | None = None
    places: tuple[Place, ...] = ()

    @cached_property
    def places_in(self) -> dict[tuple[int, int], list[Place]]:
        """By their sector's column and row."""
        found: dict[tuple[int, int], list[Place]] = {}
        for place in self.places:
            found.setdefault(place.square, []).append(place)
        return found

    @cached_property
    def neighbours(self) -> dict[str, tuple[str, ...]]:
        """Each sector's adjacent sectors, in sector order."""
        at = {(sector.column, sector.row): sector.id for sector in self.sectors.values()}
        closed = {*self.closed, *((b, a) for a, b in self.closed)}
        return {
            here: tuple(
                there
                for east, south in _EDGES
                if (there := at.get((column + east, row + south))) and (here, there) not in closed
            )
            for (column, row), here in at.items()
        }

    @cached_property
    def rank(self) -> dict[str, int]:
        """Each sector's place in sector order."""
        return {sector: rank for rank, sector in enumerate(self.sectors)}

    @cached_property
    def label(self) -> dict[str, str]:
        """Each sector's id with its name: `C2 Tata`."""
        return {sector.id: sector.label for sector in self.sectors.values()}

    def named(self, typed: str) -> str:
        """The id of the sector that was typed, by its id or its name; otherwise a refusal."""
        if (key := typed.strip().upper()) in self.sectors:
            return key
        wanted = fold(typed)
        named = [key for key, sector in self.sectors.items() if fold(sector.name) == wanted != ""]
        return named[0] if len(named) == 1 else pick(typed, self.sectors, "sector in play")

    def edge(self, sector: str, toward: str) -> str:
        """The edge of `sector` that it shares with `toward`, or "" if they share none."""
        here, there = self.sectors[sector], self.sectors[toward]
        return _EDGES.get((there.column - here.column, there.row - here.row), "")

    def steps_from(
        self, sources: tuple[str, ...], owners: Mapping[str, str], side: str
    ) -> dict[str, int]:
        """Steps through the side's sectors from the nearest source that it owns."""
        steps = {source: 0 for source in sources if owners[source] == side}
        neighbours = self.neighbours
        queue = list(steps)
        for here in queue:
            further = steps[here] + 1
            for there in neighbours[here]:
                if there not in steps and owners[there] == side:
                    steps[there] = further
                    queue.append(there)
        return steps


def column_letters(column: int) -> str:
    """A for column 0, Z for 25, AA for 26."""
    high, low = divmod(column, 26)
    return (chr(ord("A") + high - 1) if high else "") + chr(ord("A") + low)


def sector_id(column: int, row: int) -> str:
    return f"{column_letters(column)}{row + 1}"
