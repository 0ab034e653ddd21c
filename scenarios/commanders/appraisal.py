"""The morning's reading of the map: what each sector is worth, and where the enemy may come.

Worth is counted so that an average objective is 10, whatever points a campaign gives.
"""

from heapq import heapify, heappop, heappush
from random import Random

from campaign.orders import reserves_needed
from campaign.view import View
from scenarios.commanders.lifelines import hanging_on, pockets
from scenarios.commanders.strength import OUT_OF_SUPPLY, cover, weight

_OBJECTIVE = 10.0
_SUDDEN_DEATH = 60.0
_SUPPLY_SECTOR = 5.0
_DIVISION = 5.0
_GROUND = 1.5
# How far the commander's own taste bends an objective's worth, so that plans differ by seed.
_TASTE = 0.35
# The chance that the enemy comes from a sector: one with a DSU seen, out of sight, seen empty.
_SEEN, _UNSEEN, _EMPTY = 0.45, 0.2, 0.05
# What is left of a goal's pull after a step, and after a step through the enemy.
_STEP, _FIGHT = 0.8, 0.5
_ENEMY_SHARE = 0.75


class Appraisal:
    """`stake` is what the loss of a friendly sector would cost, and `prize` what the capture of an
    enemy's would bring. `threat` is the chance that the enemy comes to a sector today. `pull` is
    the worth of standing in a sector for what can be reached from there.
    """

    def __init__(self, view: View, taste: Random) -> None:
        setting = view.setting
        self.view, self.side, self.rules = view, view.audience, setting.rules
        self.neighbours = setting.board.neighbours
        self.days_left = setting.last_day - view.day
        self.on_map = [dsu for dsu in view.dsus.values() if dsu.on_map]
        self.typical = self._typical_enemy()
        self.worth = self._objectives(taste)
        self.stake: dict[str, float] = {}
        self.prize: dict[str, float] = {}
        self._weigh_sectors()
        self.sources = self._sources_of_danger()
        self.threat: dict[str, float] = {}
        for source, chance in self.sources.items():
            for sector in self.neighbours[source]:
                self.threat[sector] = 1 - (1 - self.threat.get(sector, 0.0)) * (1 - chance)
        self.pull = self._spread(self._goals())

    def defence_of(self, sector: str) -> float:
        """A guess at the enemy in a sector, whose strength is never seen (K10.3)."""
        contact = self.view.contacts.get(sector)
        if contact is None:
            return 0.0
        guess = contact.count * self.typical * self.cover(sector)
        return guess if sector in self.enemy_supplied else guess * OUT_OF_SUPPLY

    def cover(self, sector: str) -> float:
        return cover(self.view.setting.board.sectors[sector].terrain)

    def _typical_enemy(self) -> float:
        """The enemy's divisions are taken to be like our own, and as worn."""
        total = 0.0
        for dsu in self.on_map:
            live = dsu.live
            fighting = 1 - reserves_needed(len(live), self.rules) / len(live)
            total += fighting * sum([weight(rsu.now) for rsu in live])
        return _ENEMY_SHARE * total / len(self.on_map) if total else 1.0

    def _objectives(self, taste: Random) -> dict[str, float]:
        setting = self.view.setting
        points = {s.id: s.points for s in setting.board.sectors.values() if s.points}
        scale = _OBJECTIVE * len(points) / (sum(points.values()) or 1)
        bend = _TASTE if self.days_left > 1 else 0
        worth = {
            sector: value * scale * (1 + bend * (2 * taste.random() - 1))
            for sector, value in points.items()
        }
        for side in setting.sides.values():
            for sector in side.sudden_death:
                worth[sector] = worth.get(sector, 0.0) + _SUDDEN_DEATH / 2
        return worth

    def _weigh_sectors(self) -> None:
        view, side, worth = self.view, self.side, self.worth
        setting, owners, enemy = view.setting, view.owners, view.setting.enemy(self.side)
        lasting = 1.0 if self.days_left else 0.05
        weights = dict(worth)
        for dsu in self.on_map:
            weights[dsu.sector] = weights.get(dsu.sector, 0.0) + _DIVISION * lasting
        for sector, contact in view.contacts.items():
            weights[sector] = weights.get(sector, 0.0) + _DIVISION * lasting * contact.count
        self.supplied = ours = hanging_on(setting, owners, side, weights)
        self.enemy_supplied = theirs = hanging_on(setting, owners, enemy, weights)
        cut_off = [s for s, owner in owners.items() if owner == side and s not in ours]
        pocket_of = pockets(setting, cut_off, weights)
        own_sources = setting.sides[side].supply
        depots = {*own_sources, *setting.sides[enemy].supply}
        for sector, owner in owners.items():
            own = worth.get(sector, 0.0)
            ground = lasting * (_GROUND + _SUPPLY_SECTOR if sector in depots else _GROUND)
            if owner == side:
                self.stake[sector] = ground + (2 * own + ours[sector] if sector in ours else own)
                continue
            prize = ground + own + (own + theirs[sector] if sector in theirs else 0.0)
            if pocket_of:
                around = self.neighbours[sector]
                if relieved := dict(pocket_of[s] for s in around if s in pocket_of):
                    joins = sector in own_sources or any(s in ours for s in around)
                    prize += sum(relieved.values()) * (1.0 if joins else 0.3 * lasting)
            self.prize[sector] = prize

    def _sources_of_danger(self) -> dict[str, float]:
        watched = {sector for dsu in self.on_map for sector in self.neighbours[dsu.sector]}
        contacts = self.view.contacts
        return {
            sector: _SEEN if sector in contacts else _EMPTY if sector in watched else _UNSEEN
            for sector in self.prize
        }

    def _goals(self) -> dict[str, float]:
        """The enemy's sectors, and our own that lie open to him."""
        guarded = {dsu.sector for dsu in self.on_map}
        goals = dict(self.prize)
        for sector, stake in self.stake.items():
            if sector in self.threat and sector not in guarded:
                goals[sector] = stake * self.threat[sector]
        return goals

    def _spread(self, goals: dict[str, float]) -> dict[str, float]:
        """Each sector's best goal, worth less for every step to it (Dijkstra's search)."""
        neighbours, contacts = self.neighbours, self.view.contacts
        pull = dict.fromkeys(neighbours, 0.0) | goals
        queue = [(-worth, sector) for sector, worth in goals.items()]
        heapify(queue)
        while queue:
            worth, here = heappop(queue)
            if -worth < pull[here]:
                continue
            onward = -worth * (_FIGHT if here in contacts else _STEP)
            for there in neighbours[here]:
                if onward > pull[there]:
                    pull[there] = onward
                    heappush(queue, (-onward, there))
        return pull
