"""The morning's reading of the map: what each sector is worth, and where the enemy may come.

Worth is counted so that an average objective is 10, whatever points a campaign gives. The other
weights were found by letting commanders play each other.
"""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from heapq import heapify, heappop, heappush
from random import Random

from campaign.view import View
from scenarios.commanders.divisions import DsuEstimate
from scenarios.commanders.strength import OUT_OF_SUPPLY, cover
from scenarios.commanders.supply import pockets, supplied_through

_OBJECTIVE = 10.0
_SUDDEN_DEATH = 45.0
# The share of all that a side supplies that is put down to its supply sectors, among those left.
_OWN_SUPPLY, _ENEMY_SUPPLY = 0.7, 0.25
_DIVISION = 6.0
_GROUND = 3.0
# How far the commander's own taste bends an objective's worth, so that plans differ by seed.
_TASTE = 0.35
# The chance that the enemy comes from a sector: one with a DSU seen, out of sight, seen empty.
_SEEN, _UNSEEN, _EMPTY = 0.3, 0.17, 0.05
# What is left of a goal's worth after a step, and after a step through the other side's troops.
_STEP, _FIGHT = 0.8, 0.46
# How much of what the enemy could reach from a sector counts for holding it, or for clearing it.
_BARRING, _REPELLING = 0.4, 0.3
_BEYOND_SUPPLY = 0.3
# What is left of a threat one sector further back.
_DEEPER = 0.5
# How hard a threatened sector draws DSUs, and what is left of that for each one already there.
_WANTED, _RELIEVED = 1.5, 0.3
# What an enemy DSU is taken to put up, against the defence of our average one. It is less, as he
# may be caught on the move, and an attack brings its air strikes and attachments with it.
_ENEMY_SHARE = 0.55


class Appraisal:
    """`stake` is what the loss of a friendly sector would cost, and `prize` what the capture of an
    enemy's would bring. `threat` is the chance that the enemy comes to a sector soon, and
    `sources` the part that each of his sectors has in it. `front` is the threat to those of ours
    that touch his. `pull` is the worth of standing in a
    sector for what can be reached from there. `typical` is the guess at one enemy DSU's strength.
    """

    def __init__(self, view: View, divisions: Sequence[DsuEstimate], taste: Random) -> None:
        setting = view.setting
        self.view, self.side, self.rules = view, view.audience, setting.rules
        self.neighbours = setting.board.neighbours
        self.days_left = setting.last_day - view.day
        # On the last day only points matter.
        self._lasting = 1.0 if self.days_left else 0.05
        self._guarded = Counter([division.dsu.sector for division in divisions])
        # The enemy's strength is never seen (K10.3), so he is taken to be like us, and as worn.
        total = sum([division.defence for division in divisions])
        self.typical = _ENEMY_SHARE * total / len(divisions) if divisions else 1.0
        self.worth = self._objectives(taste)
        self.stake: dict[str, float] = {}
        self.prize: dict[str, float] = {}
        self.sources: dict[str, float] = {}
        self.threat: dict[str, float] = {}
        self.front: dict[str, float] = {}
        self._weigh_sectors()
        self._find_threats()
        self._look_ahead()

    def defence_of(self, sector: str) -> float:
        """A guess at the enemy seen in a sector."""
        guess = self.view.contacts[sector].count * self.typical * self.cover(sector)
        return guess if sector in self.enemy_supplied else guess * OUT_OF_SUPPLY

    def cover(self, sector: str) -> float:
        return cover(self.view.setting.board.sectors[sector].terrain)

    def _objectives(self, taste: Random) -> dict[str, float]:
        setting = self.view.setting
        points = {s.id: s.points for s in setting.board.sectors.values() if s.points}
        scale = _OBJECTIVE * len(points) / (sum(points.values()) or 1)
        bend, chance = _TASTE if self.days_left > 1 else 0, taste.random
        worth = {s: value * scale * (1 + bend * (2 * chance() - 1)) for s, value in points.items()}
        for side in setting.sides.values():
            for sector in side.sudden_death:
                worth[sector] = worth.get(sector, 0.0) + _SUDDEN_DEATH
        return worth

    def _weigh_sectors(self) -> None:
        view, side, worth = self.view, self.side, self.worth
        setting, owners, enemy = view.setting, view.owners, view.setting.enemy(self.side)
        weights, division = dict(worth), _DIVISION * self._lasting
        for sector, count in self._guarded.items():
            weights[sector] = weights.get(sector, 0.0) + division * count
        for sector, contact in view.contacts.items():
            weights[sector] = weights.get(sector, 0.0) + division * contact.count
        self.supplied = ours = supplied_through(setting, owners, side, weights)
        self.enemy_supplied = theirs = supplied_through(setting, owners, enemy, weights)
        stake, prize, ground = self.stake, self.prize, _GROUND * self._lasting
        # A sector that changes hands counts twice: one side gains what the other loses.
        for sector, owner in owners.items():
            own = worth.get(sector, 0.0)
            if owner == side:
                stake[sector] = ground + (2 * own + ours[sector] if sector in ours else own)
            else:
                prize[sector] = ground + (2 * own + theirs[sector] if sector in theirs else own)
        for whose, fed, share in ((side, ours, _OWN_SUPPLY), (enemy, theirs, _ENEMY_SUPPLY)):
            depots = setting.sides[whose].supply
            left = max(1, [owners[depot] for depot in depots].count(whose))
            whole = _OBJECTIVE + sum([weights[sector] for sector in weights if sector in fed])
            for depot in depots:
                value = self._lasting * share * whole / left
                (stake if depot in stake else prize)[depot] += value
        if len(ours) < len(stake):
            self._weigh_relief(weights)

    def _weigh_relief(self, weights: Mapping[str, float]) -> None:
        """A sector that would join a pocket to its supply again is worth all that is in it."""
        setting, supplied, neighbours = self.view.setting, self.supplied, self.neighbours
        depots = setting.sides[self.side].supply
        for pocket in pockets(setting, [s for s in self.stake if s not in supplied]):
            weight = sum([weights.get(sector, 0.0) for sector in pocket])
            for sector in {s for inside in pocket for s in neighbours[inside] if s in self.prize}:
                if sector in depots or not supplied.keys().isdisjoint(neighbours[sector]):
                    self.prize[sector] += weight
                else:
                    self.prize[sector] -= (1 - _BEYOND_SUPPLY) * self.worth.get(sector, 0.0)

    def _find_threats(self) -> None:
        neighbours, contacts, threat = self.neighbours, self.view.contacts, self.threat
        watched = {sector for held in self._guarded for sector in neighbours[held]}
        for source in self.prize:
            chance = _SEEN if source in contacts else _EMPTY if source in watched else _UNSEEN
            self.sources[source] = chance
            for sector in neighbours[source]:
                threat[sector] = chance + (1 - chance) * threat.get(sector, 0.0)
        self.front = {sector: threat[sector] for sector in self.stake if sector in threat}
        # What may fall today lays its neighbours open tomorrow.
        ring = self.front
        for _ in range(2):
            inner, ring = ring, {}
            for sector, chance in inner.items():
                chance *= _DEEPER * (_FIGHT if sector in self._guarded else 1)
                for behind in neighbours[sector]:
                    if behind not in threat and chance > ring.get(behind, 0.0):
                        ring[behind] = chance
            threat |= ring

    def _look_ahead(self) -> None:
        """Adds what each side could go on to from a sector, and finds where DSUs are wanted."""
        stake, prize, threat, guarded = self.stake, self.prize, self.threat, self._guarded
        if not self.days_left:
            self.pull = dict.fromkeys(self.neighbours, 0.0)
            return
        contacts, neighbours = self.view.contacts, self.neighbours
        menace = _spread(stake, neighbours, guarded)
        for sector in contacts:
            prize[sector] += _REPELLING * max([menace.get(s, 0.0) for s in neighbours[sector]])
        goals = dict(prize)
        for sector in stake:
            if sector in self.front:
                stake[sector] += _BARRING * menace[sector]
            wanted = _WANTED * _RELIEVED ** guarded.get(sector, 0)
            goals[sector] = wanted * stake[sector] * threat.get(sector, 0.0)
        self.pull = _spread(goals, neighbours, contacts)


def _spread(
    goals: Mapping[str, float], neighbours: Mapping[str, Sequence[str]], barred: Container[str]
) -> dict[str, float]:
    """Each of these sectors' best goal, worth less for every step to it (Dijkstra's search)."""
    best = dict(goals)
    queue = [(-worth, sector) for sector, worth in goals.items() if worth > 0]
    heapify(queue)
    while queue:
        worth, here = heappop(queue)
        if -worth == best[here]:
            onward = -worth * (_FIGHT if here in barred else _STEP)
            for there in neighbours[here]:
                if onward > best.get(there, onward):
                    best[there] = onward
                    heappush(queue, (-onward, there))
    return best
