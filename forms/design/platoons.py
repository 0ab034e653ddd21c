"""The establishments and platoons of a campaign file (K13.2, K13.3)."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice

from msgspec.structs import replace

from campaign.board import column_letters
from campaign.definition import Setting
from campaign.establishments import MOST_PLATOON_SPS, Establishment, Platoon, PlatoonSps
from campaign.kernel.words import fold
from campaign.platoons import apportion, strength_of
from campaign.units import ARMS, Strength
from forms.design.equipment import id_fault
from forms.toml.reader import TomlSection, is_pair, is_whole

MOST_PLATOONS = 300
MOST_LISTED = 20_000
_KEYS = ("id", "battalion", "company", "equipment", "count", "sp")


class PlatoonReader:
    """Reads the shared establishments, and adds one for each unit that lists its own platoons."""

    def __init__(self, top: TomlSection, setting: Setting) -> None:
        self._equipment = setting.equipment
        self._spellings = {fold(kind.name): kind.id for kind in self._equipment.values()}
        self._spellings |= {fold(kind): kind for kind in self._equipment}
        self._listed = 0
        self._shared: list[str] = []
        self._faulty: set[str] = set()
        self.establishments: dict[str, Establishment] = {}
        taken: dict[str, str] = {}
        for table in top.tables("establishment"):
            table.allow("id", "name", "platoons").require("id")
            key, faults = table.text("id"), len(table.faults)
            if "id" in table and (fault := id_fault(key, taken)):
                table.fault("id", *fault)
            taken[fold(key)] = "another establishment"
            platoons, _ = self._list(table, key, shared=True)
            self.establishments[key] = Establishment(key, tuple(platoons), table.text("name"))
            self._shared.append(key)
            if len(table.faults) > faults:
                self._faulty.add(key)

    def unit(
        self, table: TomlSection, unit: str, now: Strength, full: Strength
    ) -> tuple[Strength, Strength, PlatoonSps | None]:
        """A unit's strengths and platoons, given the arms that its table states."""
        faults = len(table.faults)
        if "establishment" in table:
            key = table.choice("establishment", self._shared, "establishment")
            if not key or key in self._faulty:
                return now, full, None
            platoons, stated = self._changed(table, unit, self.establishments[key])
        else:
            # No id can begin with this sign, so the key is never that of a shared establishment.
            key = f"#{unit}"
            platoons, stated = self._list(table, unit, shared=False)
            at_full = tuple(replace(platoon, sp=platoon.full) for platoon in platoons)
            self.establishments[key] = Establishment(key, at_full, shared=False)
        if len(table.faults) > faults or not all(platoon.arm for platoon in platoons):
            return now, full, None
        for arm in filter(table.__contains__, ARMS):
            _spread_shortfall(table, unit, arm, (now.of(arm), full.of(arm)), platoons, stated)
        fulls = tuple(platoon.full for platoon in platoons)
        changed = () if fulls == self.establishments[key].full else fulls
        sps = PlatoonSps(key, tuple(platoon.sp for platoon in platoons), changed)
        return strength_of(platoons), strength_of(platoons, full=True), sps

    def _list(
        self, table: TomlSection, owner: str, *, shared: bool
    ) -> tuple[list[Platoon], set[int]]:
        """The platoons, and the places of those whose current SPs are stated."""
        platoons: list[Platoon] = []
        rows: list[TomlSection] = []
        stated: set[int] = set()
        for row in table.tables("platoons"):
            row.allow(*_KEYS, *(() if shared else ("full",))).require("equipment")
            copies = row.number("count", 1, 1, MOST_PLATOONS)
            if len(rows) + copies > MOST_PLATOONS or self._listed + copies > MOST_LISTED:
                text = (
                    f"{owner} takes the platoons past the limit of {MOST_PLATOONS} in one list, "
                    f"or {MOST_LISTED:,} in all"
                )
                row.fault((), text, "Split the unit, or let units share an establishment")
                return [], set()
            self._listed += copies
            if "sp" in row:
                stated.update(range(len(rows), len(rows) + copies))
            platoons += [self._platoon(row, shared=shared)] * copies
            rows += [row] * copies
        if not rows:
            table.fault("platoons", f"{owner} lists no platoons", "Add at least one", "K13.2")
        return _with_ids(platoons, rows), stated

    def _platoon(self, row: TomlSection, *, shared: bool) -> Platoon:
        kind = self._equipment.get(self._kind(row))
        usual = kind.sp if kind else 1
        if shared:
            now = full = row.number("sp", usual, 1, MOST_PLATOON_SPS)
        else:
            now, full = _sps(row, usual)
        equipment, arm = (kind.id, kind.arm) if kind else ("", "")
        return Platoon("", equipment, arm, now, full, row.text("battalion"), row.text("company"))

    def _kind(self, row: TomlSection) -> str:
        known = self._spellings.get(fold(str(row.data.get("equipment", ""))))
        return known or row.choice("equipment", self._equipment, "equipment")

    def _changed(
        self, table: TomlSection, unit: str, establishment: Establishment
    ) -> tuple[list[Platoon], set[int]]:
        """Beside an establishment, a unit's own list gives only the SPs of its platoons."""
        platoons = list(establishment.platoons)
        places = {platoon.id: place for place, platoon in enumerate(platoons)}
        stated: set[int] = set()
        for row in table.tables("platoons"):
            if row.data.keys() & {"battalion", "company", "equipment", "count"}:
                text = f"{unit} has the establishment {establishment.id}, and platoons of its own"
                fix = "Take its establishment away, or give only each platoon's id and SPs"
                table.fault("establishment", text, fix, "K13.2")
                break
            row.allow("id", "sp", "full").require("id")
            if name := row.choice("id", places, f"platoon in {establishment.id} called"):
                if (place := places[name]) in stated:
                    row.fault("id", f"{unit}'s platoon {name} is given twice", "Keep one")
                now, full = _sps(row, platoons[place].full)
                platoons[place] = replace(platoons[place], sp=now, full=full)
                stated.add(place)
        return platoons, stated


def usual_ids(platoons: Sequence[Platoon], taken: Iterable[str] = ()) -> list[str]:
    """Ids from the first word of each company: `1a` and `1b`, or `Heavy1` and `Heavy2`.

    A platoon that has an id is numbered after that instead.
    """
    used = {*ARMS, *map(fold, taken), *(fold(platoon.equipment) for platoon in platoons)}
    battalions: dict[str, set[str]] = {}
    for platoon in platoons:
        battalions.setdefault(platoon.company, set()).add(platoon.battalion)
    series: dict[str, Iterator[str]] = {}
    ids = []
    for platoon in platoons:
        shared_name = not platoon.company or len(battalions[platoon.company]) > 1
        names = (platoon.battalion if shared_name else "", platoon.company)
        words = [word for name in names for word in islice(re.findall(r"\w{1,15}", name), 1)]
        stem = platoon.id or "-".join(words) or "P"
        ids.append(next(n for n in series.setdefault(stem, _series(stem)) if fold(n) not in used))
        used.add(fold(ids[-1]))
    return ids


def _series(stem: str) -> Iterator[str]:
    for number in count():
        yield stem + (column_letters(number).lower() if stem[-1].isdigit() else str(number + 1))


def _with_ids(platoons: list[Platoon], rows: list[TomlSection]) -> list[Platoon]:
    taken = dict.fromkeys(ARMS, "an arm") | {fold(p.equipment): "equipment" for p in platoons}
    unnamed = []
    for place, row in enumerate(rows):
        typed, several = row.text("id"), row.data.get("count", 1) != 1
        platoons[place] = replace(platoons[place], id=typed)
        if typed and (fault := id_fault(typed, {} if several else taken)):
            row.fault("id", *fault, "K13.4")
        if several or not typed:
            unnamed.append(place)
        else:
            taken[fold(typed)] = "another platoon"
    for place, name in zip(unnamed, usual_ids([platoons[p] for p in unnamed], taken), strict=True):
        platoons[place] = replace(platoons[place], id=name)
    return platoons


def _sps(row: TomlSection, usual: int) -> tuple[int, int]:
    """A lone number is the current SPs, of a full platoon unless it is more than that."""
    full = row.number("full", usual, 1, MOST_PLATOON_SPS)
    value = row.data.get("sp", full)
    pair = [value, full if "full" in row else max(value, full)] if is_whole(value) else value
    agreed = is_pair(pair) and ("full" not in row or pair[1] == full)
    if agreed and 0 <= pair[0] <= pair[1] and 1 <= pair[1] <= MOST_PLATOON_SPS:
        return pair[0], pair[1]
    most = full if "full" in row else MOST_PLATOON_SPS
    both = f"{row.wording.strength} with current no more than full"
    row.wrong("sp", f"a whole number from 0 to {most}, or {both}")
    return full, full


def _spread_shortfall(
    table: TomlSection,
    unit: str,
    arm: str,
    given: tuple[int, int],
    platoons: list[Platoon],
    stated: set[int],
) -> None:
    now, full = given
    places = [place for place, platoon in enumerate(platoons) if platoon.arm == arm]
    free = [place for place in places if place not in stated]
    most, due = (sum(getattr(platoons[p], figure) for p in places) for figure in ("sp", "full"))
    least = most - sum(platoons[place].sp for place in free)
    fix = "Make them agree, or leave the arm out: it is the sum of the platoons"
    if "establishment" in table:
        fix += ". To play the unit by its arms alone, take its establishment away"
    if full != due:
        text = f"{unit}'s full {arm} is given as {full}, but its platoons make {due}"
        table.fault(arm, text, fix, "K13.3")
    elif not least <= now <= most:
        makes = str(most) if least == most else f"from {least} to {most}"
        text = f"{unit}'s {arm} is given as {now}, but its platoons' SPs make {makes}"
        table.fault(arm, text, fix, "K13.3")
    else:
        shortfalls = apportion(most - now, [platoons[place].sp for place in free])
        for place, short in zip(free, shortfalls, strict=True):
            platoons[place] = replace(platoons[place], sp=platoons[place].sp - short)
