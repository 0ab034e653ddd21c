"""Gathering the figures of a sheet or a text, under the names that the battle knows."""

import re

from campaign.battle import Fighter
from campaign.definition import Setting
from campaign.kernel.refusal import Fault, Refusal
from campaign.kernel.words import fold, listing, shortened, suggestion
from campaign.loss_rows import loss_rows
from campaign.losses import Figure, Losses, check_losses
from campaign.platoons import platoons_of
from campaign.units import ARMS
from campaign.view import BattleView
from forms.text.names import Match, UnitNames
from forms.text.tokens import Phrase, key_of

ARM_WORDS = {arm: arm for arm in ARMS} | {"inf": "infantry", "armor": "armour", "tanks": "armour"}
ARM_WORDS |= {"gun": "guns", "artillery": "guns", "trucks": "transport"}
MOST_FAULTS = 100

_POINTS = re.compile(r"(\d{1,9})(?:[.,]0{1,2})? *(?:sps?)?", re.IGNORECASE)
_LONGEST_NAME = 200


def points_in(typed: str) -> int | None:
    """A whole number of SPs as a spreadsheet may show it, such as `12`, `12.0` or `12 SPs`."""
    number = _POINTS.fullmatch(typed)
    return int(number[1]) if number else None


class Figures:
    """`dsus` are those that the form speaks of, and `unread` is what it passed over."""

    def __init__(self, setting: Setting, battle: BattleView) -> None:
        self.given: list[Figure] = []
        self.dsus: set[str] = set()
        self.faults: list[Fault] = []
        self.unread: list[str] = []
        self._setting, self._battle = setting, battle
        self._units = {unit.id: unit for force in battle.forces for unit in force.units}
        self._dsu_of = {unit.id: force.dsu for force in battle.forces for unit in force.units}
        resting = [(rsu, "") for force in battle.forces for rsu in force.off_map]
        self._names = UnitNames([*((u.id, u.name) for u in self._units.values()), *resting])
        self._kinds = {key_of(kind) for kind in (*setting.equipment, *ARM_WORDS)}
        self._parts: dict[str, _Parts] = {}
        # How many faults came before each figure, so that its own can stand in their turn.
        self._turns: dict[str, int] = {}
        self._seen: set[tuple[str, str, bool]] = set()

    def find_unit(self, typed: str) -> Match:
        return self._names.find(Phrase(typed[:_LONGEST_NAME].partition("(")[0]).words)

    def is_unit(self, typed: str) -> bool:
        """Whether this is a unit's whole id or name, and nothing more."""
        return self._names.exactly(Phrase(typed[:_LONGEST_NAME]).words).exact

    def is_named_in(self, line: str) -> bool:
        """Whether a line names a unit or a kind of equipment."""
        words = [spelling for w in Phrase(line).words for spelling in (w, w.removesuffix("s"))]
        return any(word in self._kinds or self._names.exactly([word]).ids for word in words)

    def note_unit(self, unit: str) -> None:
        if unit in self._dsu_of:
            self.dsus.add(self._dsu_of[unit])

    def add(self, unit: str, typed: str, points: int, left: bool, place: str) -> None:
        """`typed` is an arm, equipment or platoon, or nothing if the unit has only one arm."""
        self._turns[place] = len(self.faults)
        if unit not in self._units:
            # The check says why it can have no losses.
            self.given += [Figure(unit, typed, points, left, place)] * bool(points)
            return
        if unit not in self._parts:
            self._parts[unit] = _Parts(self._setting, self._units[unit])
        names = self._parts[unit].find(typed[:_LONGEST_NAME])
        if len(names) > 1:
            text = f"“{shortened(typed)}” fits more than one thing that {unit} has"
            text = text if typed else f"It does not say what {unit} lost"
            self.faults.append(Fault(text, "K13.4", place, f"Write {listing(names, 'or')}"))
        elif (key := (unit, name := names[0] if names else typed, left)) in self._seen:
            text = f"{unit}'s {shortened(name)} is listed twice"
            self.faults.append(Fault(text, "K7.2", place, "Give one total"))
        else:
            self._seen.add(key)
            self.given.append(Figure(unit, name, points, left, place))

    def refuse_unit(self, typed: str, fitting: tuple[str, ...], place: str) -> None:
        if not typed:
            text, fix = "These losses have no unit beside them", "Name the unit"
        elif fitting:
            text = f"“{shortened(typed)}” fits more than one unit"
            fix = f"Write it in full: {' or '.join(fitting)}"
        else:
            text = f"“{shortened(typed)}” is not a unit that you can list for {self._battle.sector}"
            fix = suggestion(typed, self._units, 20)
        self.faults.append(Fault(text, "K7.2", place, fix))

    def losses(self) -> Losses:
        """What the figures come to. Whatever is wrong with them joins `faults`."""
        battle = self._battle
        try:
            return check_losses(self._setting, battle.sector, battle.forces, self.given)
        except Refusal as refusal:
            found = sorted(refusal.faults[:MOST_FAULTS], key=lambda f: self._turns[f.place])
            for fault in reversed(found):
                self.faults.insert(self._turns[fault.place], fault)
            return Losses({}, {})


class _Parts:
    """One unit's arms, equipment and platoons. Only equipment may be named in part."""

    def __init__(self, setting: Setting, unit: Fighter) -> None:
        self._arms = tuple(arm for arm in ARMS if unit.strength.of(arm))
        kinds = [(row.id, row.label) for row in loss_rows(setting, unit) if row.platoons]
        platoons = [(platoon.id, "") for platoon in platoons_of(setting, unit)]
        self._ids = {fold(name): name for name, _ in (*kinds, *platoons)}
        self._kinds, self._all = UnitNames(kinds), UnitNames([*kinds, *platoons])

    def find(self, typed: str) -> tuple[str, ...]:
        if not typed:
            return self._arms
        if fold(typed) in ARMS or fold(typed) in self._ids:
            return (self._ids.get(fold(typed), fold(typed)),)
        words = Phrase(typed).words
        singular = [word.removesuffix("s") for word in words]
        if found := self._all.exactly(words).ids or self._all.exactly(singular).ids:
            return found
        if arm := ARM_WORDS.get(" ".join(words)):
            return (arm,)
        if not any(word[:1].isalpha() for word in words) or len("".join(words)) < 3:
            return ()
        return self._kinds.find(words).ids or self._kinds.find(singular).ids
