"""The record of a battle: who fights with what, in which weather, and how it ended."""

from msgspec import Struct

from campaign.establishments import PlatoonSps
from campaign.units import Strength

DAY, NIGHT = "day", "night"

# From the attacker's side, best first (K7.2).
MAJOR_VICTORY, MINOR_VICTORY, DRAW = "major victory", "minor victory", "draw"
MINOR_LOSS, MAJOR_LOSS = "minor loss", "major loss"
OUTCOMES = (MAJOR_VICTORY, MINOR_VICTORY, DRAW, MINOR_LOSS, MAJOR_LOSS)
VICTORIES = (MAJOR_VICTORY, MINOR_VICTORY)


def mirrored(outcome: str) -> str:
    """The same outcome as the other side sees it."""
    return OUTCOMES[-1 - OUTCOMES.index(outcome)]


class Borrowed(Struct, frozen=True, omit_defaults=True, gc=False):
    """Transport from one lender, with the SPs that each of its platoons gave."""

    lender: str
    points: int
    platoons: PlatoonSps | None = None


class Fighter(Struct, frozen=True, omit_defaults=True, gc=False):
    """An RSU or attachment as it enters a battle.

    `strength.transport` is what it has today: its own, less `lent`, plus `borrowed`.
    `posture` is empty for an attacker. An attachment has only an id, a name, a strength and
    platoons. `loans` says where `borrowed` came from, in a division that has platoons.
    """

    id: str
    name: str
    strength: Strength
    type: str = ""
    morale: int = 0
    remo: int = 0
    fatigue: int = 0
    shattered: bool = False
    motorized: bool = False
    posture: str = ""
    dug_in: int = 0
    lent: int = 0
    borrowed: int = 0
    rider: bool = False
    platoons: PlatoonSps | None = None
    loans: tuple[Borrowed, ...] = ()


class Force(Struct, frozen=True, omit_defaults=True):
    """One DSU's part in a battle. Only an attacker has `came_from` and an entry `edge`."""

    dsu: str
    name: str
    side: str
    fighters: tuple[Fighter, ...]
    attachments: tuple[Fighter, ...]
    off_map: tuple[str, ...]
    supplied: bool
    came_from: str = ""
    edge: str = ""
    notes: str = ""

    @property
    def units(self) -> tuple[Fighter, ...]:
        """All that can take losses."""
        return self.fighters + self.attachments


class Result(Struct, frozen=True, omit_defaults=True):
    """How a battle ended, from the attacker's side.

    `forfeit` is the side that gave it up. `players` maps each DSU to whoever played it when the
    result was entered, which is whom the ladder pays (K12.2). `losses` is each unit's whole loss.
    `named_losses` holds the figures within it that named a kind of equipment or a platoon (K13.4).
    `estimated` are the DSUs whose losses are estimates, for want of a return (K13.10).
    """

    outcome: str
    losses: dict[str, Strength] = {}
    played: bool = True
    forfeit: str = ""
    players: dict[str, str] = {}
    named_losses: dict[str, dict[str, int]] = {}
    estimated: tuple[str, ...] = ()

    def __str__(self) -> str:
        if self.forfeit:
            return f"{self.outcome}, by forfeit"
        return self.outcome if self.played else f"{self.outcome}, not played out"


class Battle(Struct, frozen=True, omit_defaults=True):
    """A sector has at most one battle a day. `strikes` gives each side's aircraft by type."""

    day: int
    sector: str
    time: str
    attacker: str
    defender: str
    conditions: str
    ground: str
    visibility: int
    forces: tuple[Force, ...]
    strikes: dict[str, tuple[str, ...]]
    stand_ins: dict[str, str] = {}
    result: Result | None = None
    settled: bool = False

    @property
    def dsus(self) -> tuple[str, ...]:
        return tuple(force.dsu for force in self.forces)

    @property
    def line_up(self) -> tuple[str, ...]:
        """What makes it this battle and no other, should its moves be undone and made again."""
        fighters = (fighter.id for force in self.forces for fighter in force.fighters)
        return (self.time, *self.dsus, *fighters)

    def forces_of(self, side: str) -> tuple[Force, ...]:
        return tuple(force for force in self.forces if force.side == side)

    def losses_of(self, side: str) -> dict[str, Strength]:
        losses = self.result.losses if self.result else {}
        units = (unit.id for force in self.forces_of(side) for unit in force.units)
        return {unit: losses[unit] for unit in units if unit in losses}

    def is_estimated(self, side: str) -> bool:
        """An estimate follows from a unit's strength, so the enemy may not see it (K13.10)."""
        estimated = self.result.estimated if self.result else ()
        return any(force.dsu in estimated for force in self.forces_of(side))

    def outcome_for(self, side: str, outcome: str) -> str:
        """Turns an outcome from the attacker's words into this side's, or back."""
        return outcome if side == self.attacker else mirrored(outcome)
