"""From a division's platoons to its counters (K15.2, K15.5)."""

import re
from collections import Counter as Tally
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from campaign.battle import Fighter
from campaign.board import SECTOR_KM
from campaign.definition import Setting
from campaign.establishments import Equipment, Platoon
from campaign.kernel.words import fold
from campaign.platoons import apportion, platoons_of, strength_of
from campaign.units import Strength, entrenchment
from scenarios.europa.model.basics import Side
from scenarios.europa.model.companies import TRANSPORT, Company, Part
from scenarios.europa.model.units import Counter, Unit
from scenarios.europa.titles.full_battle.companies import counter_of, with_figures
from scenarios.sector_battle.conversion import Conversion
from scenarios.sector_battle.full.tables import tables
from scenarios.sector_battle.worth import is_dim, rides, worth_of
from scenarios.setup import Contingent

_SIZE_WORDS = re.compile(r"\b(company|coy|squadron|battalion|bn|troops)\b", re.IGNORECASE)
_BATTERY = re.compile(r"\bbatter(y|ies)\b", re.IGNORECASE)
_ASSAULT_GUN = re.compile(r"assault gun|tank destroyer|jagd|stug", re.IGNORECASE)
_LIGHT_TANK = re.compile(r"armou?red car|light", re.IGNORECASE)
_NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII")
_PLATOONS, _COMPANIES = 4, 3  # at most, in a company or a battalion that we make up
_MOST_RANGE = 30


class Piece(NamedTuple):
    """A counter that is not yet on the map. An attachment has no `posture`, nor an attacker."""

    unit: Unit
    company: Company
    posture: str
    edge: str


@dataclass
class _Draft:
    fighter: Fighter
    battalion: str
    name: str
    platoons: list[Platoon]


class Muster:
    """Makes one battle's counters, each with a name of its own."""

    def __init__(self, setting: Setting, visibility: int, conversion: Conversion) -> None:
        self._setting, self._visibility, self._conversion = setting, visibility, conversion
        worth = conversion.worth
        self._equipment = setting.equipment | {
            "infantry": Equipment("", "infantry", "infantry", 0, worth.infantry),
            "armour": Equipment("", "tanks", "armour", 0, worth.armour),
            "guns": Equipment("", "guns", "guns", 0, worth.guns, tables().range_km),
        }
        self._names: set[str] = set()

    def pieces(self, contingent: Contingent, side: Side, nation: str) -> Iterator[Piece]:
        force = contingent.force
        usual = sum(
            unit.strength.of(arm) / sps
            for unit in force.units
            for arm, sps in tables().company_sps.items()
        )
        scale = min(1.0, usual / tables().fewest_counters)
        drafts = [draft for unit in force.units for draft in self._drafts(unit, scale)]
        drafts = self._joined(drafts)
        for fighter in force.units:
            own = [draft for draft in drafts if draft.fighter is fighter]
            battalions = {
                name: self._named(name, fighter) for name in dict.fromkeys(d.battalion for d in own)
            }
            twice = Tally(draft.name for draft in own)
            for draft, lorries in zip(own, self._transport(fighter, own), strict=True):
                name = f"{draft.name} {draft.battalion}" if twice[draft.name] > 1 else draft.name
                company = self._company(draft, contingent, battalions[draft.battalion], lorries)
                name = self._named(name, fighter)
                unit = Unit(
                    id=name,
                    name=name,
                    side=side,
                    nation=nation,
                    counter=counter_of(company, company.opening_sps, company.face.movement),
                    equipment=self._chief(draft).name,
                    sps=company.opening_sps,
                    rounds=ceil(contingent.ammunition / tables().ammunition_a_round)
                    * bool(company.range),
                    works=entrenchment(fighter.dug_in, self._setting.rules) * bool(fighter.posture),
                )
                yield Piece(unit, company, fighter.posture, force.edge)

    def _drafts(self, fighter: Fighter, scale: float) -> Iterator[_Draft]:
        platoons = [p for p in platoons_of(self._setting, fighter) if p.arm != TRANSPORT]
        companies: dict[tuple[str, str], list[Platoon]] = {}
        for platoon in platoons or _cut(fighter.strength, scale):
            companies.setdefault((platoon.battalion, platoon.company), []).append(platoon)
        drafts: list[_Draft] = []
        for (battalion, company), members in companies.items():
            for group in [members] if company else _by_equipment(members):
                if any(platoon.sp for platoon in group):
                    name = _short(company) or str(len(drafts) + 1)
                    drafts.append(_Draft(fighter, _short(battalion), name, group))
        loose = [draft for draft in drafts if not draft.battalion]
        guns = [draft for draft in loose if self._kind(self._chief(draft)) == "Art"]
        for draft in guns:
            draft.battalion = "Artillery"
        for number, draft in enumerate(d for d in loose if not d.battalion):
            index = number // _COMPANIES
            draft.battalion = _NUMERALS[index] if index < len(_NUMERALS) else f"Bn {index + 1}"
        yield from drafts

    def _joined(self, drafts: list[_Draft]) -> list[_Draft]:
        """Pairs of one kind in one regiment, the weakest first, until there are few enough."""
        while (over := len(drafts) - tables().most_counters) > 0:
            waiting: dict[tuple[str, str], _Draft] = {}
            for draft in sorted(drafts, key=lambda d: sum(p.full for p in d.platoons)):
                key = draft.fighter.id, self._kind(self._chief(draft))
                if over and (host := waiting.pop(key, None)):
                    host.platoons, draft.platoons = host.platoons + draft.platoons, []
                    over -= 1
                else:
                    waiting[key] = draft
            if all(draft.platoons for draft in drafts):
                break
            drafts = [draft for draft in drafts if draft.platoons]
        return drafts

    def _transport(self, fighter: Fighter, drafts: Sequence[_Draft]) -> list[list[Part]]:
        """Shared among the companies that it carries."""
        columns = [p for p in platoons_of(self._setting, fighter) if p.arm == TRANSPORT]
        loose = fighter.strength.transport - strength_of(columns).transport
        waiting = [*((p.id, p.sp) for p in columns), ("", loose)][::-1]
        loads = [sum(p.sp for p in d.platoons if p.arm != "armour") for d in drafts]
        shares: list[list[Part]] = []
        for need in apportion(fighter.strength.transport * any(loads), loads):
            shares.append([])
            while need:
                name, left = waiting.pop()
                if taken := min(need, left):
                    shares[-1].append(Part(name, TRANSPORT, taken, 0))
                waiting += [(name, left - taken)] * (left > taken)
                need -= taken
        return shares

    def _company(
        self, draft: _Draft, contingent: Contingent, battalion: str, lorries: list[Part]
    ) -> Company:
        table, fighter, chief = tables(), draft.fighter, self._chief(draft)
        kind = self._kind(chief)
        drives = chief.arm == "armour" or rides(fighter)
        name = f"Mot {kind}" if drives and chief.arm != "armour" else kind
        traits, armour = table.charts.types[name].traits, table.charts.types[name].armour
        dim = chief.arm != "infantry" and is_dim(self._visibility, self._conversion)
        sight = self._conversion.worth.poor_sight / 100 if dim else 1
        attack, defence = (sight * each / 100 / table.worth_a_point for each in table.kinds[kind])
        full = sum(self._equipment[p.equipment].worth * p.full for p in draft.platoons)
        blank = Counter("", 0, 0, 0, name, "I", False, traits, armour)
        movement = table.motorized if drives else table.foot
        one_sp = replace(fighter, strength=Strength(infantry=1))
        supplied, rules, conversion = (
            contingent.force.supplied,
            self._setting.rules,
            self._conversion,
        )
        condition = worth_of(one_sp, supplied, 0, rules, conversion) / conversion.worth.infantry
        parts = (
            Part(p.id, p.arm, p.sp, self._equipment[p.equipment].worth) for p in draft.platoons
        )
        hexes = min(_MOST_RANGE, max(2, round(chief.range * table.hexes / SECTOR_KM)))
        return Company(
            division=contingent.force.dsu,
            regiment=fighter.id,
            battalion=battalion,
            parts=(*parts, *lorries),
            face=with_figures(blank, full * attack, full * defence, movement),
            attack=attack * condition,
            defence=defence * condition,
            range=hexes * (kind == "Art"),
            mounted=table.motorized * (fighter.rider and name == "Inf"),
        )

    def _chief(self, draft: _Draft) -> Equipment:
        """What most of a company's full worth is in."""
        worth: dict[str, float] = {}
        for platoon in draft.platoons:
            each = self._equipment[platoon.equipment].worth * platoon.full
            worth[platoon.equipment] = worth.get(platoon.equipment, 0) + each
        return self._equipment[max(worth, key=worth.__getitem__)]

    @staticmethod
    def _kind(equipment: Equipment) -> str:
        if equipment.arm != "armour":
            return "Art" if equipment.range else "AT" if equipment.arm == "guns" else "Inf"
        if _ASSAULT_GUN.search(equipment.name):
            return "Assault Gun"
        return "Lt Tank" if _LIGHT_TANK.search(equipment.name) else "Tank"

    def _named(self, name: str, fighter: Fighter) -> str:
        """Such as `2/Germania`, and unlike any other even to a reader that drops punctuation."""
        tries = (f"{name}{f' {n}' * (n > 1)}/{fighter.id}" for n in range(1, len(self._names) + 2))
        found = next(each for each in tries if _key(each) not in self._names)
        self._names.add(_key(found))
        return found


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name)))


def _short(name: str) -> str:
    """`2 Company` is `2`. A battalion's number is in Roman numerals, to tell it from a company."""
    words = re.findall(r"[^\W_]+", _BATTERY.sub("bty", _SIZE_WORDS.sub("", name)))
    short = " ".join(words) or name[:12]
    if "battalion" in name.lower() and short.isdecimal() and 0 < int(short) <= len(_NUMERALS):
        return _NUMERALS[int(short) - 1]
    return short


def _by_equipment(platoons: Sequence[Platoon]) -> Iterator[list[Platoon]]:
    for kind in dict.fromkeys(platoon.equipment for platoon in platoons):
        alike = [platoon for platoon in platoons if platoon.equipment == kind]
        companies = ceil(len(alike) / _PLATOONS)
        yield from (alike[first::companies] for first in range(companies))


def _cut(strength: Strength, scale: float) -> Iterator[Platoon]:
    """A regiment with no platoons, as one nameless platoon for each company."""
    number = 0
    for arm, usual in tables().company_sps.items():
        size = max(3, round(usual * scale))
        companies = min(tables().most_counters, ceil(strength.of(arm) / size))
        for sps in apportion(strength.of(arm), [1] * companies):
            number += 1
            yield Platoon("", arm, arm, sps, ceil(sps / size) * size, company=str(number))
