"""What stands behind a counter of a full battle (K15.2). Only its own side may know it."""

from msgspec import Struct

from scenarios.europa.model.basics import Record
from scenarios.europa.model.units import Counter

TRANSPORT = "transport"


class Part(Struct, frozen=True, array_like=True):
    """A platoon as it enters the battle, or with no `id` some SPs of a regiment that has none."""

    id: str
    arm: str
    sp: int
    worth: float


class Company(Record, frozen=True):
    """`face` is the counter at full strength, which is what the enemy sees. `attack` and `defence`
    turn the worth of its SPs into its true figures. `range` is in hexes, for artillery. `mounted`
    is the MPs of tank riders beside their tanks."""

    division: str
    regiment: str
    battalion: str
    parts: tuple[Part, ...]
    face: Counter
    attack: float
    defence: float
    range: int = 0
    mounted: int = 0

    def worth(self, sps: tuple[int, ...]) -> float:
        return sum([part.worth * sp for part, sp in zip(self.parts, sps, strict=True)])

    def troops(self, sps: tuple[int, ...]) -> int:
        """The SPs that fight."""
        return sum([sp for part, sp in zip(self.parts, sps, strict=True) if part.arm != TRANSPORT])

    @property
    def opening_sps(self) -> tuple[int, ...]:
        return tuple([part.sp for part in self.parts])
