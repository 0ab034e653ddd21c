"""Ships that are pieces in their own right (E26.3)."""

from typing import Literal

from scenarios.europa.model.basics import Record, Side
from scenarios.europa.model.units import Status

ShipKind = Literal["carrier", "task force", "transport", "landing craft"]


class Ship(Record, frozen=True):
    """It sinks at `strength` hits. `capacity` is a carrier's air units, or the REs that a
    transport or landing craft holds. `target` is the hex that its guns are laid on, and `spent`
    says that it has no shells left for another."""

    id: str
    name: str
    side: Side
    nation: str
    kind: ShipKind
    strength: int
    capacity: int = 0
    gunnery: int = 0
    aa: int = 0
    hex: str = ""
    status: Status = "on map"
    box: str = ""
    hits: int = 0
    deck_hits: int = 0
    supplies: int = 0
    target: str = ""
    spent: bool = False

    def __str__(self) -> str:
        return self.name

    @property
    def place(self) -> str:
        """Its hex or its box; empty if it is not in play."""
        return self.hex or self.box

    @property
    def carries_cargo(self) -> bool:
        return self.kind in ("transport", "landing craft")

    @property
    def firepower(self) -> int:
        """Its gunnery falls in step with its hits, rounded up."""
        return -(-self.gunnery * (self.strength - self.hits) // self.strength)

    @property
    def counter(self) -> str:
        ratings = {"guns": self.gunnery, "holds": self.capacity, "AA": self.aa}
        shown = (f"{name} {value}" for name, value in ratings.items() if value)
        return ", ".join((self.kind, *shown, f"strength {self.strength}"))
