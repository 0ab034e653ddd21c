"""The GM's corrections of any unit or sector, and of the campaign's end (K10.3, K12.1)."""

import re
from collections.abc import Callable, Sequence, Set

from msgspec import Struct
from msgspec.structs import replace

from campaign.battle import DRAW
from campaign.consistency import mend
from campaign.day import Step
from campaign.definition import Setting
from campaign.establishments import MOST_PLATOON_SPS
from campaign.kernel.dice import Dice
from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault, Refusal, raise_any, refuse
from campaign.kernel.words import fold, pick, shortened
from campaign.ladder import last_closed_day
from campaign.phases import MUSTER, ORDERS, OVER, Ending
from campaign.platoons import fitted, platoons_of, resized, strength_of
from campaign.state import State
from campaign.umpire import Umpire
from campaign.units import ARMS, ELIMINATED, RSU_TYPES, WAITING, Attachment, Dsu, Rsu
from campaign.victory import declare, on_points

RULINGS = "rulings"
RSU_FIELDS = (*ARMS, "fatigue", "morale", "remo", "shattered", "dug_in", "type")
DSU_FIELDS = ("sector", "arrives", "dormant", "fortified")
_LEVELS = {"morale": "base_morale", "remo": "base_remo"}
_LARGEST = 1_000_000


class Change(Struct, frozen=True):
    """`target.field=value`, as typed."""

    target: str
    field: str
    value: str

    @classmethod
    def parse(cls, typed: str) -> "Change":
        name, equals, value = typed.partition("=")
        target, _, field = name.rpartition(".")
        if not (equals and target.strip() and field.strip() and value.strip()):
            fix = "Write it like REGIMENT.infantry=90, DSU.sector=C2 or C2.owner=SIDE"
            raise refuse(f"“{shortened(typed)}” is not a change", fix=fix)
        return cls(target.strip(), field.strip(), value.strip())

    def __str__(self) -> str:
        return f"{self.target}.{self.field}={self.value}"


def ruling(setting: Setting, state: State) -> Umpire:
    """An umpire for a step that rolls no dice."""
    umpire = Umpire(setting, state, Dice(b""))
    umpire.stage = RULINGS
    return umpire


def amend(setting: Setting, state: State, changes: Sequence[Change], why: str) -> Step:
    """All of the changes, or none. The position that they make must be a legal one."""
    if state.phase == OVER:
        raise refuse("The campaign is over", "K12.1", fix="Undo its last step to amend it")
    umpire = ruling(setting, state)
    amender = _Amender(umpire)
    faults: list[Fault] = (
        [] if changes else [Fault("There is nothing to amend", fix="Name a change")]
    )
    for change in changes:
        try:
            amender.apply(change)
        except Refusal as refusal:
            faults += (replace(fault, place=shortened(str(change))) for fault in refusal.faults)
    raise_any(faults)
    mend(umpire, state)
    give_reason(umpire, amender.sides, why)
    return Step(umpire.state, tuple(umpire.events))


def give_reason(umpire: Umpire, secrets_of: Set[str], why: str, is_public: bool = True) -> None:
    """To the one side whose secrets a ruling changed, or to both if it changed only public things.

    A reason that covers both sides' units could tell one side about the other.
    """
    sides = secrets_of or (umpire.setting.sides if is_public else ())
    readers = (GM,) if len(secrets_of) > 1 else (*sorted(sides), GM)
    umpire.tell(readers, "reason", "", f"The GM's reason: {why.rstrip('.')}")


def end_campaign(setting: Setting, state: State, winner: str | None, why: str) -> Step:
    """Ends it now, on points unless a winner is named; or names another winner after the end."""
    if state.phase == MUSTER:
        raise refuse("The campaign has not begun", "K12.1")
    if state.phase == OVER and winner is None:
        raise refuse("The campaign is over already", "K12.1", fix="Name a winner to change it")
    if state.open_battles():
        fix = "Settle them first; a forced advance does that for those with no result"
        raise refuse("Battles are still open", "K12.1", fix=fix)
    umpire = ruling(setting, state)
    closed_day = last_closed_day(state)
    if winner is None:
        winner = on_points(umpire, closed_day).winner
    winner = pick(winner, (*setting.sides, DRAW), "side")
    declare(umpire, Ending(winner, f"by the GM's ruling: {why.rstrip('.')}", closed_day))
    return Step(umpire.state, tuple(umpire.events))


class _Amender:
    def __init__(self, umpire: Umpire) -> None:
        self.umpire = umpire
        self.state = umpire.state
        self.sides: set[str] = set()
        self.rsus = {rsu.id: (dsu, rsu) for dsu, rsu in self.state.rsus()}

    def apply(self, change: Change) -> None:
        state, field = self.state, _plain(change.field)
        if field == "owner":
            self._owner(pick(change.target, state.owners, "sector"), change.value)
            return
        known = (*state.dsus, *self.rsus, *state.attachments, *self.umpire.setting.sides)
        target = pick(change.target, known, "unit or side")
        if target in state.dsus:
            self._dsu(state.dsus[target], pick(field, DSU_FIELDS, "DSU field"), change.value)
        elif places := self._platoons_called(target, change.field):
            self._platoons(*self._unit(target), *places, change.value)
        elif target in self.rsus:
            self._rsu(*self.rsus[target], pick(field, RSU_FIELDS, "regiment field"), change.value)
        elif target in state.attachments:
            unit = state.attachments[target]
            self._strength(unit.side, unit, pick(field, ARMS, "attachment field"), change.value)
        else:
            pick(field, ("air",), "side field")
            self._air(target, change.value)

    def _unit(self, target: str) -> tuple[str, Rsu | Attachment]:
        if target in self.rsus:
            dsu, rsu = self.rsus[target]
            return dsu.side, rsu
        return self.state.attachments[target].side, self.state.attachments[target]

    def _platoons_called(self, target: str, field: str) -> tuple[str, list[int]] | None:
        """The platoons that a platoon's id, a kind of equipment or an arm stands for."""
        if target in self.umpire.setting.sides:
            return None
        places: dict[str, list[int]] = {}
        for place, platoon in enumerate(platoons_of(self.umpire.setting, self._unit(target)[1])):
            for name in (platoon.arm, platoon.equipment, platoon.id):
                places.setdefault(name, []).append(place)
        others = RSU_FIELDS if target in self.rsus else ARMS
        if not places or _plain(field) in others[len(ARMS) :]:
            return None
        name = pick(field, (*places, *others), f"field, equipment or platoon in {target} called")
        if name not in places:
            fix = "Add one to an export of the campaign, and revise it with that"
            raise refuse(f"{target} has no platoon of {name}", "K13.3", fix=fix)
        return name, places[name]

    def _owner(self, sector: str, value: str) -> None:
        sides = self.umpire.setting.sides
        owner = self.state.owners[sector] = pick(value, sides, "side")
        text = f"The GM gave {self.umpire.board.label[sector]} to the {sides[owner].name} side"
        self.umpire.announce("amendment", "", text, place=sector)

    def _air(self, side: str, value: str) -> None:
        if self.state.phase != ORDERS:
            raise refuse("The air allotment can only be changed while orders are open", "K4.4")
        was = self.state.air[side]
        self.state.air[side] = _number(value, was, 0, 100)
        self._tell(side, "today's air strikes", was, self.state.air[side])

    def _dsu(self, dsu: Dsu, field: str, value: str) -> None:
        if field == "sector":
            places = (*self.state.owners, WAITING, ELIMINATED)
            self._set(dsu.side, dsu, field, lambda _: pick(value, places, "sector"))
        elif field == "arrives":
            self._set(dsu.side, dsu, field, lambda was: _number(value, was, 1, _LARGEST))
        else:
            self._set(dsu.side, dsu, field, lambda _: _flag(value))

    def _rsu(self, dsu: Dsu, rsu: Rsu, field: str, value: str) -> None:
        if field in ARMS:
            self._strength(dsu.side, rsu, field, value)
        elif field == "type":
            self._set(dsu.side, rsu, field, lambda _: pick(value, RSU_TYPES, "type"))
        elif field == "shattered":
            self._set(dsu.side, rsu, field, lambda _: _flag(value))
        else:
            least = 1 if field in _LEVELS else 0
            self._set(dsu.side, rsu, field, lambda was: _number(value, was, least, 100))

    def _set(self, side: str, unit: Dsu | Rsu, field: str, new: Callable[[int], object]) -> None:
        attribute = _LEVELS.get(field, field)
        was = getattr(unit, attribute)
        setattr(unit, attribute, new(was))
        self._tell(side, f"{unit.id}'s {field.replace('_', ' ')}", was, getattr(unit, attribute))

    def _strength(self, side: str, unit: Rsu | Attachment, arm: str, value: str) -> None:
        was = unit.now.of(arm), unit.full.of(arm)
        now, full = self._figures(side, unit.id, arm, value, was, (0, _LARGEST))
        unit.now, unit.full = replace(unit.now, **{arm: now}), replace(unit.full, **{arm: full})

    def _platoons(
        self, side: str, unit: Rsu | Attachment, name: str, places: list[int], value: str
    ) -> None:
        setting = self.umpire.setting
        named = [platoon for at, platoon in enumerate(platoons_of(setting, unit)) if at in places]
        was = sum(platoon.sp for platoon in named), sum(platoon.full for platoon in named)
        what = f"platoon {name}" if name == named[0].id else name
        limits = len(places), len(places) * MOST_PLATOON_SPS
        now, full = self._figures(side, unit.id, what, value, was, limits)
        assert unit.platoons
        unit.platoons = fitted(setting, resized(setting, unit.platoons, places, full), places, now)
        platoons = platoons_of(setting, unit)
        unit.now, unit.full = strength_of(platoons), strength_of(platoons, full=True)

    def _figures(
        self,
        side: str,
        unit: str,
        what: str,
        value: str,
        was: tuple[int, int],
        full_limits: tuple[int, int],
    ) -> tuple[int, int]:
        """The current and full SPs that `44` or `44/80` gives, which the side is told."""
        typed_now, _, typed_full = value.partition("/")
        full = _number(typed_full, was[1], *full_limits) if typed_full else was[1]
        now = _number(typed_now, was[0], 0, _LARGEST)
        if now > full:
            text = f"{unit}'s full {what} is {full}, so it cannot have {now}"
            raise refuse(text, "K1.4", fix=f"To raise that too, write {now}/{now}")
        self._tell(side, f"{unit}'s {what}", f"{was[0]}/{was[1]}", f"{now}/{full}")
        return now, full

    def _tell(self, side: str, what: str, was: object, now: object) -> None:
        self.sides.add(side)
        old, new = ({True: "yes", False: "no"}[v] if isinstance(v, bool) else v for v in (was, now))
        self.umpire.tell((side, GM), "amendment", "", f"The GM changed {what} from {old} to {new}")


def _plain(field: str) -> str:
    return fold(field).replace(" ", "_").replace("-", "_")


def _number(typed: str, was: int, low: int, high: int) -> int:
    """A number, or a change to the old one if it has a sign."""
    typed = typed.strip()
    if re.fullmatch(r"[+-]?[0-9]{1,9}", typed):
        number = int(typed) + (was if typed[0] in "+-" else 0)
        if low <= number <= high:
            return number
    text = f"“{shortened(typed)}” does not give a whole number from {low} to {high}"
    raise refuse(text, fix=f"It is {was} now; give a new number, or a change such as +2")


def _flag(typed: str) -> bool:
    return pick(typed, ("yes", "no", "true", "false"), "answer") in ("yes", "true")
