"""Divisions, regiments and attachments (K1), and the orders that they hold (K3)."""

from operator import add, sub

from msgspec import Struct
from msgspec.structs import astuple

from campaign.establishments import PlatoonSps
from campaign.tables import Rules

MOB, DEF, RES = "MOB", "DEF", "RES"
FORW, REAR = "FORW", "REAR"
FOOT, MOTORIZED, ARMOUR = "foot", "motorized", "armour"
RSU_TYPES = (FOOT, MOTORIZED, ARMOUR)
ARMS = ("infantry", "armour", "guns", "transport")
MOST_RSUS = 30

# Where a DSU is when it is in no sector.
WAITING, ELIMINATED = "waiting", "eliminated"


class Strength(Struct, frozen=True, omit_defaults=True, gc=False):
    """Strength points by arm."""

    infantry: int = 0
    armour: int = 0
    guns: int = 0
    transport: int = 0

    @property
    def combat(self) -> int:
        return self.infantry + self.armour + self.guns

    def of(self, arm: str) -> int:
        points: int = getattr(self, arm)
        return points

    def share(self, fraction: float) -> "Strength":
        return Strength(*[round(points * fraction) for points in astuple(self)])

    def __add__(self, other: "Strength") -> "Strength":
        return Strength(*map(add, astuple(self), astuple(other)))

    def __sub__(self, other: "Strength") -> "Strength":
        return Strength(*map(sub, astuple(self), astuple(other)))

    def __bool__(self) -> bool:
        return bool(self.infantry + self.armour + self.guns or self.transport)

    def __str__(self) -> str:
        by_arm = zip(astuple(self), ARMS, strict=True)
        parts = [f"{n} {arm.removesuffix('s') if n == 1 else arm}" for n, arm in by_arm if n]
        return ", ".join(parts) or "nothing"


class Rsu(Struct, omit_defaults=True, gc=False):
    """A regiment. `order` and `posture` are empty until the day's orders close."""

    id: str
    type: str
    now: Strength
    full: Strength
    base_morale: int
    base_remo: int
    name: str = ""
    fatigue: int = 0
    shattered: bool = False
    destroyed: bool = False
    dug_in: int = 0
    order: str = ""
    posture: str = ""
    motorized: bool = False
    fought: bool = False
    platoons: PlatoonSps | None = None

    def morale(self, rules: Rules) -> int:
        return after_fatigue(self.base_morale, self.fatigue, rules)

    def remo(self, rules: Rules) -> int:
        return after_fatigue(self.base_remo, self.fatigue, rules)


class Loan(Struct, frozen=True, gc=False):
    """Transport lent for the day (K5.3)."""

    lender: str
    borrower: str
    points: int


class Orders(Struct, frozen=True, omit_defaults=True):
    """A DSU's accepted orders. `by_rsu` gives each one of `order_kinds.CHOICES`."""

    by_rsu: dict[str, str]
    plot: tuple[str, ...] = ()
    night: bool = False
    smo: bool = False
    retreat: str = ""
    riders: tuple[str, ...] = ()
    air_request: int = 0
    notes: str = ""
    standing: bool = False
    # The commander's words that the order reader did not act on.
    unread: tuple[str, ...] = ()

    @property
    def other_words(self) -> tuple[str, ...]:
        """The unread words that are not among the notes."""
        return tuple(words for words in self.unread if words not in self.notes)

    @property
    def remarks(self) -> str:
        """All that the commander wrote beside the orders."""
        return "\n".join(filter(None, (self.notes, *self.other_words)))

    def __str__(self) -> str:
        mob = f"{MOB} {' '.join(self.plot)}"
        parts = [f"{rsu} {mob if order == MOB else order}" for rsu, order in self.by_rsu.items()]
        extras = (
            (self.night, "night attack"),
            (self.smo, "strategic move"),
            (self.retreat, f"retreat to {self.retreat}"),
            (self.riders, f"tank riders {', '.join(self.riders)}"),
        )
        return "; ".join([", ".join(parts), *(text for wanted, text in extras if wanted)])


class Dsu(Struct, omit_defaults=True):
    """A division. `sector` is a sector's id, `waiting` or `eliminated`."""

    id: str
    name: str
    side: str
    sector: str
    rsus: list[Rsu]
    entry: str
    arrives: int = 0
    dormant: bool = False
    fortified: bool = False
    isolated: bool = False
    supplied: bool = True
    # The first and last day that it was on the map, for K12.3; 0 for not yet.
    entered: int = 0
    fell: int = 0
    # The rest holds for one day.
    began: str = ""
    orders: Orders | None = None
    strikes: int = 0
    loans: tuple[Loan, ...] = ()
    attacked: bool = False
    retreated: bool = False
    salvages: bool = False

    @property
    def on_map(self) -> bool:
        return self.sector != WAITING and self.sector != ELIMINATED

    @property
    def live(self) -> list[Rsu]:
        for rsu in self.rsus:
            if rsu.destroyed:
                return [rsu for rsu in self.rsus if not rsu.destroyed]
        # The usual case, and asked for so often that it is worth its own line.
        return self.rsus.copy()

    @property
    def motorized(self) -> bool:
        """K5.4."""
        return any(rsu.motorized for rsu in self.live)

    @property
    def takes_orders(self) -> bool:
        return self.on_map and not self.dormant


class Attachment(Struct, omit_defaults=True, gc=False):
    """A side's heavy battalion or artillery (K4.7). `dsu` is empty while nobody has it."""

    id: str
    side: str
    now: Strength
    full: Strength
    name: str = ""
    dsu: str = ""
    platoons: PlatoonSps | None = None

    @property
    def destroyed(self) -> bool:
        return not self.now.combat


def after_fatigue(level: int, fatigue: int, rules: Rules) -> int:
    """A morale or REMO level after K5.2."""
    table = rules.fatigue
    if not table.is_fatigued(fatigue):
        return level
    worn = level - table.penalty * (fatigue - table.fatigued_at + 1)
    return max(worn, min(table.floor, level))


def entrenchment(dug_in: int, rules: Rules) -> str:
    """What so many days of digging give on a set-up (K5.5)."""
    if dug_in >= rules.digging.trenches:
        return "trenches"
    return "improved positions" if dug_in >= rules.digging.improved else ""
