"""A battlefield as it is stored: a few words for each hex."""

from collections.abc import Iterable
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from campaign.board import SECTOR_KM
from scenarios.battlefield.grid import Hex, square

CLEAR, WOODS, ROUGH, MARSH, VILLAGE, TOWN = "clear", "woods", "rough", "marsh", "village", "town"
RIVER, LAKE, OUT_OF_PLAY = "river", "lake", "out of play"
HILL, HEIGHTS, SUMMIT = "hill", "heights", "summit"
ROAD, TRACK, STREAM, BRIDGE, FORTIFICATION = "road", "track", "stream", "bridge", "fortification"

COVERS = (CLEAR, WOODS, ROUGH, MARSH, VILLAGE, TOWN, RIVER, LAKE, OUT_OF_PLAY)
"""A hex has exactly one of these, as its first word."""
LEVELS = (HILL, HEIGHTS, SUMMIT)
"""A hex has at most one of these. With none it is at level 0."""
MARKS = (STREAM, TRACK, ROAD, BRIDGE, FORTIFICATION)
"""A hex has any of these."""
FIELDWORKS = ("trench", "wire", "minefield")

INVENTED = (
    "Rivers, roads and named places follow the campaign's map. Woods, heights, marsh, streams, "
    "tracks, farms and the outlines of towns are invented."
)

Words = tuple[str, ...]


class Site(Struct, frozen=True):
    """A named hex: a place, or an objective."""

    name: str
    column: int
    row: int

    @property
    def at(self) -> Hex:
        return self.column, self.row


class Fieldwork(Struct, frozen=True):
    """One of `FIELDWORKS`, which is its side's secret (K14.5)."""

    kind: str
    side: str
    column: int
    row: int

    @property
    def at(self) -> Hex:
        return self.column, self.row


class Field(Struct, frozen=True, dict=True, cache_hash=True):
    """`ground` goes row by row, and includes the ring of hexes just outside the sector, which shows
    where rivers and roads lead. `places` are largest first. `objectives` are the GM's choice."""

    sector: str
    ground: tuple[tuple[Words, ...], ...]
    places: tuple[Site, ...] = ()
    objectives: tuple[Hex, ...] = ()
    fieldworks: tuple[Fieldwork, ...] = ()

    @property
    def size(self) -> int:
        return len(self.ground) - 2

    @property
    def metres(self) -> int:
        """The width of a hex."""
        return round(1000 * SECTOR_KM / self.size)

    @property
    def hexes(self) -> tuple[tuple[Words, ...], ...]:
        """The sector's own rows, without the ring."""
        return tuple(row[1:-1] for row in self.ground[1:-1])

    @cached_property
    def where(self) -> dict[str, list[Hex]]:
        """The hexes that have each word, the ring's too."""
        found: dict[str, list[Hex]] = {word: [] for word in (*COVERS, *LEVELS, *MARKS)}
        for row, cells in enumerate(self.ground):
            for column, words in enumerate(cells):
                for word in words:
                    found[word].append((column, row))
        return found

    @cached_property
    def land(self) -> frozenset[Hex]:
        """The sector's hexes on which a unit may stand."""
        barred = {at for word in (RIVER, LAKE, OUT_OF_PLAY) for at in self.where[word]}
        return frozenset(square(1, self.size)) - barred.difference(self.where[BRIDGE])

    def holds(self, at: Hex) -> bool:
        return 1 <= at[0] <= self.size and 1 <= at[1] <= self.size

    def words(self, at: Hex) -> Words:
        return self.ground[at[1]][at[0]]

    def level(self, at: Hex) -> int:
        return next((level for level, word in enumerate(LEVELS, 1) if word in self.words(at)), 0)

    def known_to(self, sides: Iterable[str]) -> "Field":
        """Without the fieldworks of any other side."""
        own = set(sides)
        return replace(self, fieldworks=tuple(w for w in self.fieldworks if w.side in own))


def in_order(words: Iterable[str]) -> Words:
    """A hex's words as they are stored. A road or track on a river is a bridge (K14.2)."""
    given = set(words) - {BRIDGE}
    if RIVER in given and given & {ROAD, TRACK}:
        given.add(BRIDGE)
    return tuple(word for word in (*COVERS, *LEVELS, *MARKS) if word in given)
