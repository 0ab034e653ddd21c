"""Equipment, platoons and the establishments that list them (K13.1, K13.2)."""

from functools import cached_property

from msgspec import Struct

MOST_PLATOON_SPS = 999


class Equipment(Struct, frozen=True, omit_defaults=True):
    """`sp` is a full platoon's. `range` is in km, and 0 unless it is artillery.

    `worth` weighs one SP against a rifle SP. `game_ids` gives its id in each tactical game.
    """

    id: str
    name: str
    arm: str
    sp: int
    worth: float = 1.0
    range: float = 0.0
    game_ids: dict[str, str] = {}


class Platoon(Struct, frozen=True, omit_defaults=True, gc=False):
    """`lost` and `regained` count from the start of the campaign.

    Only transport that a regiment has borrowed for a battle has a `lender`.
    """

    id: str
    equipment: str
    arm: str
    sp: int
    full: int
    battalion: str = ""
    company: str = ""
    lost: int = 0
    regained: int = 0
    lender: str = ""


class Establishment(Struct, frozen=True, omit_defaults=True, dict=True):
    """A unit's platoons at full strength. One that is not `shared` is a single unit's own list."""

    id: str
    platoons: tuple[Platoon, ...]
    name: str = ""
    shared: bool = True

    @cached_property
    def full(self) -> tuple[int, ...]:
        return tuple(platoon.full for platoon in self.platoons)

    @cached_property
    def places(self) -> dict[str, tuple[int, ...]]:
        """Where each arm's platoons stand in the list."""
        arms = [platoon.arm for platoon in self.platoons]
        return {
            arm: tuple(place for place, other in enumerate(arms) if other == arm)
            for arm in dict.fromkeys(arms)
        }


class PlatoonSps(Struct, frozen=True, omit_defaults=True, gc=False):
    """The SPs of a unit's platoons, in the order of its establishment.

    Every step stores these, so they are bare numbers: `platoons_of` joins them to their names.
    `full` is empty unless the GM has changed it, and the other two until there is one to count.
    """

    establishment: str
    now: tuple[int, ...]
    full: tuple[int, ...] = ()
    lost: tuple[int, ...] = ()
    regained: tuple[int, ...] = ()
