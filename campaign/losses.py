"""Losses by arm, equipment or platoon: checking the figures and sharing them out (K13.4)."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from campaign.battle import Fighter, Force, Result
from campaign.definition import Setting
from campaign.establishments import Platoon
from campaign.kernel.refusal import Fault, Refusal, raise_any, refuse
from campaign.kernel.words import fold, listing, shortened, suggestion
from campaign.platoons import apportion, borrowed_platoons, platoons_of, spread
from campaign.results import loss_faults
from campaign.units import ARMS, Strength


class Figure(Struct, frozen=True, omit_defaults=True):
    """One figure as it was given: `name` is an arm, a kind of equipment or a platoon.

    With `left`, `points` is what remains and not what was lost. `place` is for messages.
    """

    unit: str
    name: str
    points: int
    left: bool = False
    place: str = ""


class Losses(Struct, frozen=True):
    """Checked losses, as a result holds them: see `Result.losses` and `Result.named_losses`."""

    by_arm: dict[str, Strength]
    named: dict[str, dict[str, int]]


class Share(Struct, frozen=True, gc=False):
    """The part of a fighter's loss that one unit bears: the fighter itself, or a lender.

    `platoons` follows that unit's establishment, and is empty if it has none.
    """

    owner: str
    lost: Strength
    platoons: Sequence[int] = ()


def check_losses(
    setting: Setting, sector: str, forces: tuple[Force, ...], figures: Iterable[Figure]
) -> Losses:
    """What the figures come to, or a refusal with every fault. A side passes its own forces."""
    units = {fold(unit.id): unit for force in forces for unit in force.units}
    given: dict[str, list[Figure]] = {key: [] for key in units}
    faults: list[Fault] = []
    for figure in figures:
        if fold(figure.unit) in units:
            given[fold(figure.unit)].append(figure)
        else:
            unknown = loss_faults(sector, forces, {figure.unit: Strength()})
            faults += (replace(fault, place=figure.place) for fault in unknown)
    losses = Losses({}, {})
    for key, unit in units.items():
        if not given[key]:
            continue
        tally = _Tally(setting, unit)
        try:
            tally.take(given[key])
        except Refusal as refusal:
            faults += refusal.faults
        if total := tally.total():
            losses.by_arm[unit.id] = total
            if named := {name: n for name, n in tally.given.items() if name not in ARMS}:
                losses.named[unit.id] = named
    raise_any(faults)
    return losses


def figures_of(
    by_arm: Mapping[str, Strength], named: Mapping[str, Mapping[str, int]] | None = None
) -> list[Figure]:
    """Stored losses as figures again. An arm at 0 is left to its narrower figures."""
    arms = ((unit, arm, lost.of(arm)) for unit, lost in by_arm.items() for arm in ARMS)
    return [
        *(Figure(unit, arm, points) for unit, arm, points in arms if points),
        *(Figure(unit, *figure) for unit, each in (named or {}).items() for figure in each.items()),
    ]


def with_named_checked(
    setting: Setting, sector: str, forces: tuple[Force, ...], result: Result
) -> Result:
    """The result with its named losses checked against its arms, and counted in them."""
    if not result.named_losses:
        return result
    losses = check_losses(setting, sector, forces, figures_of(result.losses, result.named_losses))
    return replace(result, losses=losses.by_arm, named_losses=losses.named)


def losses_by_platoon(
    setting: Setting, fighter: Fighter, lost: Strength, named: Mapping[str, int] | None = None
) -> dict[str, int]:
    """What each of `platoons_of(setting, fighter)` loses, by its id. The losses must be legal."""
    tally = _tallied(setting, fighter, lost, named)
    losses = {row.id: points for row, points in zip(tally.rows, tally.lost, strict=True)}
    return {platoon.id: losses[platoon.id] for platoon in platoons_of(setting, fighter)}


def shares_of(
    setting: Setting, fighter: Fighter, lost: Strength, named: Mapping[str, int] | None = None
) -> list[Share]:
    """Who bears a legal loss: first the fighter, then those that lent it transport (K7.2)."""
    if named:
        return _tallied(setting, fighter, lost, named).shares()
    owed = max(0, lost.transport - fighter.strength.transport + fighter.borrowed)
    lenders = []
    for loan in fighter.loans:
        if part := Strength(transport=min(owed, loan.points)):
            owed -= part.transport
            lost -= part
            platoons = spread(setting, loan.platoons, part) if loan.platoons else ()
            lenders.append(Share(loan.lender, part, platoons))
    platoons = spread(setting, fighter.platoons, lost) if fighter.platoons else ()
    return [Share(fighter.id, lost, platoons), *lenders]


def _tallied(
    setting: Setting, fighter: Fighter, lost: Strength, named: Mapping[str, int] | None
) -> "_Tally":
    tally = _Tally(setting, fighter)
    tally.take(figures_of({fighter.id: lost}, {fighter.id: named or {}}))
    return tally


class _Tally:
    """One fighter's losses, filled in from the narrowest figures to the widest.

    `rows` are its platoons, then its lenders'. SPs that are in no platoon have a nameless row.
    """

    def __init__(self, setting: Setting, fighter: Fighter) -> None:
        self._fighter = fighter
        self._equipment = setting.equipment
        own = fighter.strength - Strength(transport=sum(loan.points for loan in fighter.loans))
        self.rows = platoons_of(setting, replace(fighter, loans=())) or [
            Platoon("", "", arm, own.of(arm), 0) for arm in ARMS
        ]
        for loan in fighter.loans:
            nameless = Platoon("", "", "transport", loan.points, 0, lender=loan.lender)
            self.rows += borrowed_platoons(setting, loan) or [nameless]
        self.lost = [0] * len(self.rows)
        self.given: dict[str, int] = {}
        # The figure that has decided each row's loss, by the row's place.
        self._decided_by: dict[int, str] = {}
        self._places: dict[str, list[int]] = {arm: [] for arm in ARMS}
        for place, row in enumerate(self.rows):
            if row.sp or not row.lender:
                for name in filter(None, (row.arm, row.equipment, row.id)):
                    self._places.setdefault(name, []).append(place)
        kinds = {row.equipment for row in self.rows} & self._places.keys()
        self._kinds = [kind for kind in self._places if kind in kinds]
        self._spellings = {fold(self._equipment[kind].name): kind for kind in self._kinds}
        self._spellings |= {"armor": "armour"} | {fold(name): name for name in self._places}

    def take(self, figures: Sequence[Figure]) -> None:
        faults: list[Fault] = []
        where: dict[str, str] = {}
        for figure in figures:
            try:
                where[self._note(figure)] = figure.place
            except Refusal as refusal:
                faults += (replace(fault, place=figure.place) for fault in refusal.faults)
        for name in sorted(self.given, key=lambda name: (name in ARMS, name in self._kinds)):
            faults += (replace(fault, place=where[name]) for fault in self._share_out(name))
        raise_any(faults)

    def total(self, places: Iterable[int] | None = None) -> Strength:
        sums = dict.fromkeys(ARMS, 0)
        for place in range(len(self.rows)) if places is None else places:
            sums[self.rows[place].arm] += self.lost[place]
        return Strength(**sums)

    def shares(self) -> list[Share]:
        return [
            Share(
                lender or self._fighter.id,
                self.total(places),
                [self.lost[place] for place in places if self.rows[place].id],
            )
            for lender, places in self._by_lender(range(len(self.rows))).items()
        ]

    def _note(self, figure: Figure) -> str:
        unit, name = self._fighter.id, self._spellings.get(fold(figure.name))
        if name is None:
            what = "arm, equipment or platoon" if self._kinds else "arm"
            fix = suggestion(figure.name, self._places, 0) or (
                f"Use {listing([*self._kinds, *ARMS], 'or')}"
            )
            raise refuse(f"{unit} has no {what} “{shortened(figure.name)}”", "K13.4", fix=fix)
        has = sum(self.rows[place].sp for place in self._places[name])
        if not 0 <= figure.points <= has:
            what = name if name in ARMS or name in self._kinds else f"in platoon {name}"
            deed = f"have {figure.points} left" if figure.left else f"lose {figure.points}"
            text = f"{unit} has {has} {what} in this battle, and cannot {deed}"
            raise refuse(text, "K7.2", fix=f"Give a number from 0 to {has}")
        lost = has - figure.points if figure.left else figure.points
        if self.given.setdefault(name, lost) != lost:
            text = f"{unit}'s loss of {name} is given twice, as {self.given[name]} and as {lost}"
            raise refuse(text, "K13.4", fix="Give one total")
        return name

    def _share_out(self, name: str) -> list[Fault]:
        places = self._places[name]
        free = [place for place in places if place not in self._decided_by]
        known = sum(self.lost[place] for place in places)
        rest, room = self.given[name] - known, sum(self.rows[place].sp for place in free)
        if not 0 <= rest <= room:
            narrower = dict.fromkeys(self._decided_by[p] for p in places if p in self._decided_by)
            text = (
                f"{self._fighter.id} is to lose {self.given[name]} {name}, but that includes "
                f"{listing(narrower)}, given as losing {known}"
            )
            if rest > 0:
                text += f", and only {room} more can be lost" if room else ", and nothing else"
            return [Fault(text, "K13.4", fix="Make the figures agree, or leave one out")]
        for group in self._by_lender(free).values():
            has = [self.rows[place].sp for place in group]
            points = min(rest, sum(has))
            rest -= points
            for place, share in zip(group, apportion(points, has), strict=True):
                self.lost[place] = share
        self._decided_by |= dict.fromkeys(places, name)
        return []

    def _by_lender(self, places: Iterable[int]) -> dict[str, list[int]]:
        groups: dict[str, list[int]] = {}
        for place in places:
            groups.setdefault(self.rows[place].lender, []).append(place)
        return groups
