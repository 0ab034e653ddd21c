"""A division's battalions and platoons (K13), arranged for its page, its PDF and the command."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from campaign.establishments import Platoon
from campaign.kernel.words import listing
from campaign.platoons import platoons_of
from campaign.units import ARMS, Attachment, Rsu
from campaign.view import View

Unit = Rsu | Attachment


class Total(Struct, frozen=True):
    """The sum of some platoons."""

    name: str
    sp: int
    full: int
    lost: int = 0
    regained: int = 0


class Company(Struct, frozen=True):
    """Those of a company's platoons that stand together and have the same equipment."""

    name: str
    equipment: str
    platoons: list[Platoon]


class Battalion(Struct, frozen=True):
    total: Total
    companies: list[Company]


class Regiment(Struct, frozen=True):
    """A regiment or an attachment. With no platoons, its `totals` are by arm, not by equipment."""

    id: str
    name: str
    remarks: str
    totals: list[Total]
    battalions: list[Battalion]


class DayChange(Struct, frozen=True):
    day: int
    unit: str
    battles: str
    lost: str
    regained: str


class Division(Struct, frozen=True):
    """A DSU with its attachments, or an attachment by itself. `total` leaves out transport."""

    id: str
    name: str
    side: str
    place: str
    total: Total
    regiments: list[Regiment]
    changes: list[DayChange]

    @property
    def has_platoons(self) -> bool:
        return any(regiment.battalions for regiment in self.regiments)

    @property
    def platoon_choices(self) -> list[tuple[str, str]]:
        """Each platoon as `amend` names it, and as a list shows it."""
        return [
            (f"{regiment.id}.{p.id}", f"{regiment.id} {p.id}: {p.sp}/{p.full} {p.equipment}")
            for regiment in self.regiments
            for battalion in regiment.battalions
            for company in battalion.companies
            for p in company.platoons
        ]


def subjects(view: View) -> list[str]:
    """What has a page of its own: each DSU, and each attachment that no DSU holds."""
    return [*view.dsus, *(unit.id for unit in view.attachments.values() if not unit.dsu)]


def units_of(view: View, subject: str) -> list[Unit]:
    if subject in view.attachments:
        return [view.attachments[subject]]
    return [*view.dsus[subject].rsus, *(a for a in view.attachments.values() if a.dsu == subject)]


def division(days: Sequence[View], subject: str, *, by_day: bool = True) -> Division:
    """As on the last of these days. Its changes `by_day` need every day since the first."""
    view = days[-1]
    units, head = units_of(view, subject), view.dsus.get(subject) or view.attachments[subject]
    fighting = [p for u in units for p in platoons_of(view.setting, u) if p.arm != "transport"]
    counts = _total("", fighting)
    now, full = sum(u.now.combat for u in units), sum(u.full.combat for u in units)
    changes = (change for unit in units if by_day for change in _changes(days, unit.id))
    return Division(
        subject,
        head.name or subject,
        head.side,
        _place(view, subject),
        Total("", now, full, counts.lost, counts.regained),
        [_regiment(view, unit) for unit in units],
        sorted(changes, key=lambda change: change.day),
    )


def _place(view: View, subject: str) -> str:
    label = view.setting.board.label
    if unit := view.attachments.get(subject):
        return "Destroyed" if unit.destroyed else f"With {unit.dsu or 'no division'}"
    dsu = view.dsus[subject]
    if dsu.on_map:
        return f"In {label[dsu.sector]}"
    return f"Due on day {dsu.arrives} in {label[dsu.entry]}" if dsu.live else "Eliminated"


def _regiment(view: View, unit: Unit) -> Regiment:
    setting = view.setting
    platoons = platoons_of(setting, unit)
    remarks = (
        setting.establishments[unit.platoons.establishment].name if unit.platoons else "",
        "attached" if isinstance(unit, Attachment) and unit.dsu else "",
        "shattered" if isinstance(unit, Rsu) and unit.shattered and not unit.destroyed else "",
        "destroyed" if unit.destroyed else "",
    )
    kinds = dict.fromkeys(p.equipment for arm in ARMS for p in platoons if p.arm == arm)
    totals = [
        _total(setting.equipment[kind].name, [p for p in platoons if p.equipment == kind])
        for kind in kinds
    ] or [
        Total(arm.capitalize(), unit.now.of(arm), unit.full.of(arm))
        for arm in ARMS
        if unit.full.of(arm)
    ]
    battalions = []
    for name in dict.fromkeys(platoon.battalion for platoon in platoons):
        own = [platoon for platoon in platoons if platoon.battalion == name]
        runs = groupby(own, key=lambda platoon: (platoon.company, platoon.equipment))
        companies = [Company(company, kind, list(run)) for (company, kind), run in runs]
        battalions.append(Battalion(_total(name, own), companies))
    return Regiment(unit.id, unit.name, ", ".join(filter(None, remarks)), totals, battalions)


def _total(name: str, platoons: Sequence[Platoon]) -> Total:
    figures = ("sp", "full", "lost", "regained")
    return Total(name, *(sum(getattr(p, figure) for p in platoons) for figure in figures))


def _changes(days: Sequence[View], unit_id: str) -> Iterator[DayChange]:
    before: list[Platoon] = []
    for view in days:
        rsus = (rsu for dsu in view.dsus.values() for rsu in dsu.rsus if rsu.id == unit_id)
        # A revision may have added the unit, or taken some of its platoons out.
        if not (unit := view.attachments.get(unit_id) or next(rsus, None)):
            continue
        platoons = platoons_of(view.setting, unit)
        kept = {(platoon.id, platoon.equipment) for platoon in platoons}
        before = [platoon for platoon in before if (platoon.id, platoon.equipment) in kept]
        battles = [b for b in view.battles.values() if b.settled and unit_id in b.losses]
        lost, regained = (_risen(before, platoons, figure) for figure in ("lost", "regained"))
        if not platoons:
            lost = "; ".join(str(battle.losses[unit_id]) for battle in battles)
        if lost or regained:
            places = listing(view.setting.board.label[battle.sector] for battle in battles)
            yield DayChange(view.day, unit_id, places, lost, regained)
        before = platoons


def _risen(before: Iterable[Platoon], after: Iterable[Platoon], figure: str) -> str:
    """How far a running count rose for each kind of equipment: `7 Panther, 2 StuG`."""
    rises: dict[str, int] = {}
    for sign, platoons in ((1, after), (-1, before)):
        for platoon in platoons:
            count = sign * getattr(platoon, figure)
            rises[platoon.equipment] = rises.get(platoon.equipment, 0) + count
    return ", ".join(
        f"{rise} {kind}" if rise > 0 else f"{-rise} {kind} fewer, by a correction"
        for kind, rise in rises.items()
        if rise
    )
