"""What one audience knows (K10). Pages, PDFs, forms, mail and JSON are made from this alone."""

from msgspec import Struct

from campaign.battle import Force, mirrored
from campaign.definition import Setting
from campaign.kernel.events import GM, Event
from campaign.phases import OVER, Ending
from campaign.supply import objective_points
from campaign.units import Attachment, Dsu, Strength

# The kinds of event that come daily and change no plan. A story of the day keeps them small.
ROUTINE = frozenset({"rest", "recovery", "transport", "morale"})


class Player(Struct, frozen=True):
    name: str
    handle: str = ""
    email: str = ""


class Contact(Struct, frozen=True):
    """Enemy DSUs seen in one sector, and the ids of those among them that are recognised."""

    side: str
    count: int
    names: tuple[str, ...] = ()


class BattleView(Struct, frozen=True):
    """A battle, with only the forces, strikes and losses that the audience may know.

    `outcome` is from the attacker's side, and empty until it may be known. `players` gives each
    side's players, `edges` the attackers' entry edges and `total_losses` each side's sum; the
    public gets none of these. `estimated` holds the sides, and the audience's own DSUs, whose
    losses are estimates; of such an enemy there is no sum.
    """

    day: int
    sector: str
    time: str
    attacker: str
    defender: str
    conditions: str
    ground: str
    visibility: int
    settled: bool
    forces: tuple[Force, ...] = ()
    strikes: dict[str, tuple[str, ...]] = {}
    edges: tuple[str, ...] = ()
    players: dict[str, tuple[Player, ...]] = {}
    stand_ins: dict[str, str] = {}
    outcome: str = ""
    played: bool = True
    forfeit: str = ""
    losses: dict[str, Strength] = {}
    total_losses: dict[str, Strength] = {}
    named_losses: dict[str, dict[str, int]] = {}
    estimated: tuple[str, ...] = ()

    def forces_of(self, side: str) -> tuple[Force, ...]:
        return tuple(force for force in self.forces if force.side == side)

    def outcome_for(self, side: str, outcome: str) -> str:
        """Turns an outcome from the attacker's words into this side's, or back."""
        return outcome if side == self.attacker else mirrored(outcome)


class Backdrop(Struct, frozen=True):
    """The GM's own picture, cut to a board of this size. It is the same for every audience.

    With `signs`, terrain, rivers and roads are drawn over it. A web page gives it an `address`.
    """

    version: str
    columns: int
    rows: int
    signs: bool
    content: bytes = b""
    address: str = ""


class View(Struct, frozen=True):
    """One audience's picture of one moment.

    `dsus`, `attachments`, `air` and `seats` hold only what is the audience's own: everything for
    the GM, nothing for the public. `contacts` is what it sees of the rest, by sector. `seats`
    maps a DSU's id, or a side's for its OAC, to the player.
    """

    audience: str
    setting: Setting
    day: int
    phase: str
    forecast: str
    owners: dict[str, str]
    dsus: dict[str, Dsu]
    attachments: dict[str, Attachment]
    air: dict[str, int]
    contacts: dict[str, Contact]
    battles: dict[str, BattleView]
    initiative: dict[str, list[int]]
    refused: tuple[str, ...]
    seats: dict[str, Player]
    events: tuple[Event, ...]
    ending: Ending | None
    # The clock, for a view of the present: each deadline in words, under "" for the orders or
    # under a battle's sector; and why the clock stands still, if it does.
    due: dict[str, str] = {}
    paused: str = ""
    backdrop: Backdrop | None = None

    @property
    def sees_all(self) -> bool:
        return self.audience == GM or self.phase == OVER

    @property
    def points(self) -> dict[str, int]:
        """Each side's objective points as the map stands."""
        return objective_points(self.setting, self.owners)

    def deadlines(self, *subjects: str) -> list[str]:
        """The deadlines as sentences: all of them, or those of these subjects."""
        if self.paused and not self.ending:
            return [f"The clock is paused, so no deadline runs. {self.paused}"]
        label = self.setting.board.label
        return [
            f"The result at {label[at]} is due {when}." if at else f"Orders are due {when}."
            for at, when in self.due.items()
            if at in subjects or not subjects
        ]

    def dsus_of(self, side: str) -> list[Dsu]:
        return [dsu for dsu in self.dsus.values() if dsu.side == side]

    def strikes_assigned(self, side: str) -> int:
        return sum(dsu.strikes for dsu in self.dsus_of(side))

    def enemy_adjacent(self, dsu: Dsu) -> list[str]:
        """The sectors next to one of the audience's DSUs that hold enemy DSUs."""
        around = self.setting.board.neighbours[dsu.sector]
        if not self.sees_all:
            return [sector for sector in around if sector in self.contacts]
        held = {other.sector for other in self.dsus.values() if other.side != dsu.side}
        return [sector for sector in around if sector in held]
