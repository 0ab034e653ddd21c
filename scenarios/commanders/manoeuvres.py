"""Where each DSU goes today: first the attacks that pay, then the best place for the rest."""

from collections.abc import Collection, Iterator
from itertools import combinations
from random import Random

from campaign.orders import why_no_mob
from scenarios.commanders.appraisal import Appraisal
from scenarios.commanders.divisions import Division, follow_orders, weigh
from scenarios.commanders.regiments import strategic_reach
from scenarios.commanders.strength import chance_to_win, weight

_PULL = 0.5
_CROWDING = 0.6
_INERTIA = 0.3
_WHIM = 0.15
_VICTORY, _DEFEAT = 4.0, 5.0
_CUT_OFF = 4.0
_LEAST_CHANCE, _LAST_CHANCE = 0.45, 0.15
_EXPECTED_ATTACK = 1.8
_MOST_PARTNERS = 5
_PASSES = 2


def choose_moves(appraisal: Appraisal, ours: Collection[str], whim: Random) -> dict[str, Division]:
    """Every DSU of the side on the map with its move. Only those in `ours` are chosen for."""
    view, rules = appraisal.view, appraisal.rules
    support: dict[str, float] = {}
    for unit in view.attachments.values():
        support[unit.dsu] = support.get(unit.dsu, 0.0) + weight(unit.now)
    divisions = {dsu.id: weigh(dsu, rules, support.get(dsu.id, 0.0)) for dsu in appraisal.on_map}
    free = []
    for division in divisions.values():
        if division.dsu.id not in ours:
            follow_orders(division, rules)
        elif division.strikers and not why_no_mob(view, division.dsu):
            free.append(division)
    table = _MapTable(appraisal, divisions.values(), whim)
    attackers = table.plan_attacks(free)
    others = [division for division in free if division not in attackers]
    others.sort(key=lambda division: -appraisal.pull[division.dsu.sector])
    for _ in range(_PASSES):
        if not [division for division in others if table.improve(division)]:
            break
    return divisions


class _MapTable:
    """The DSUs, each laid where its move would end."""

    def __init__(self, appraisal: Appraisal, divisions: Collection[Division], whim: Random) -> None:
        self.appraisal = appraisal
        self.whim = whim
        self.room = appraisal.rules.units.stacking
        self.pull = _PULL * min(1.0, appraisal.days_left / 3)
        self.posts: dict[str, list[Division]] = {}
        self.options: dict[Division, list[tuple[tuple[str, ...], float]]] = {}
        for division in divisions:
            self.posts.setdefault(division.end, []).append(division)

    def plan_attacks(self, free: list[Division]) -> set[Division]:
        appraisal = self.appraisal
        near: dict[str, list[Division]] = {}
        for division in free:
            for sector in appraisal.neighbours[division.dsu.sector]:
                if sector in appraisal.view.contacts:
                    near.setdefault(sector, []).append(division)
        gains = {target: self._best_attack(target, able)[0] for target, able in near.items()}
        sent: set[Division] = set()
        for target in sorted(gains, key=gains.__getitem__, reverse=True):
            if gains[target] > 0:
                _, group = self._best_attack(target, [d for d in near[target] if d not in sent])
                night = self._by_night(target)
                for division in group:
                    self._send(division, (target,))
                    division.night = night
                sent.update(group)
        return sent

    def improve(self, division: Division) -> bool:
        """Gives it the best move that needs no battle, and says whether that is a change."""
        if division not in self.options:
            self.options[division] = list(self._options(division))
        best, most = division.plot, float("-inf")
        for plot, liking in self.options[division]:
            end = plot[-1] if plot else division.dsu.sector
            company = [other for other in self.posts.get(end, ()) if other is not division]
            if len(company) >= self.room and plot:
                continue
            worth = self._post(division, end, company) * liking
            if plot:
                worth -= _INERTIA
            if worth > most and not any(self._full(sector) for sector in plot[:-1]):
                best, most = plot, worth
        if best == division.plot:
            return False
        self._send(division, best)
        division.smo = len(best) > 1
        if len(best) == 1:
            division.night = any(other.night for other in self.posts[best[0]][:-1])
        else:
            division.night = False
        return True

    def _full(self, sector: str) -> bool:
        return len(self.posts.get(sector, ())) >= self.room

    def _send(self, division: Division, plot: tuple[str, ...]) -> None:
        self.posts[division.end].remove(division)
        division.plot = plot
        self.posts.setdefault(division.end, []).append(division)

    def _options(self, division: Division) -> Iterator[tuple[tuple[str, ...], float]]:
        """Each plot, with how much the commander happens to like it today."""
        appraisal, start, chance = self.appraisal, division.dsu.sector, self.whim.random
        neighbours, contacts = appraisal.neighbours, appraisal.view.contacts
        ring = [(sector,) for sector in neighbours[start] if sector not in contacts]
        plots: list[tuple[str, ...]] = [(), *ring]
        if len(ring) == len(neighbours[start]):
            seen = {start, *neighbours[start]}
            level = plots[1:]
            for _ in range(strategic_reach(division, appraisal.rules) - 1):
                inner, level = level, []
                # Only through friendly sectors: those passed are not taken (K8.5).
                for plot in inner:
                    if plot[-1] in appraisal.stake:
                        for sector in neighbours[plot[-1]]:
                            if sector not in seen and sector not in contacts:
                                seen.add(sector)
                                level.append((*plot, sector))
                plots += level
        for plot in plots:
            yield plot, 1 + _WHIM * (chance() - 0.5)

    def _post(self, division: Division, sector: str, company: list[Division]) -> float:
        """What it adds by ending the day in a sector beside these others."""
        appraisal = self.appraisal
        worth = self.pull * appraisal.pull[sector] * (_CROWDING if company else 1.0)
        threat = appraisal.threat.get(sector, 0.0)
        if sector in appraisal.stake:
            if threat:
                held = sum([other.defence for other in company])
                gain = self._holds(sector, held + division.defence) - self._holds(sector, held)
                worth += appraisal.stake[sector] * threat * gain
            if sector not in appraisal.supplied:
                worth -= _CUT_OFF
            return worth
        if not company:
            worth += appraisal.prize[sector] * (1 - threat / 2)
        return worth - self._exposure(sector, (division,))

    def _holds(self, sector: str, defence: float) -> float:
        if not defence:
            return 0.0
        appraisal = self.appraisal
        attack = _EXPECTED_ATTACK * appraisal.typical
        return 1 - 0.8 * chance_to_win(attack, defence * appraisal.cover(sector))

    def _exposure(self, sector: str, group: Collection[Division]) -> float:
        """The cost of the risk of being cut off in a sector that has just been taken."""
        appraisal, risk = self.appraisal, 1.0
        for link in appraisal.neighbours[sector]:
            if link in appraisal.supplied:
                guarded = any(other not in group for other in self.posts.get(link, ()))
                risk *= appraisal.threat.get(link, 0.0) * (0.3 if guarded else 1.0)
        return risk * (_CUT_OFF * len(group) + appraisal.worth.get(sector, 0.0))

    def _best_attack(self, target: str, able: list[Division]) -> tuple[float, tuple[Division, ...]]:
        """The group that gains most by attacking rather than staying, and that gain."""
        appraisal = self.appraisal
        joined = self.posts.get(target, [])
        defence, under_way = appraisal.defence_of(target), sum([d.attack for d in joined])
        before = chance_to_win(under_way, defence)
        least = _LEAST_CHANCE if appraisal.days_left else _LAST_CHANCE
        stakes = min(1.0, appraisal.days_left / 2)
        spoils = appraisal.prize[target] + _VICTORY * stakes
        spoils *= 1 + _WHIM * (self.whim.random() - 0.5)
        able = sorted(able, key=lambda division: -division.attack)[:_MOST_PARTNERS]
        best: tuple[float, tuple[Division, ...]] = (0.0, ())
        for size in range(1, min(self.room - len(joined), len(able)) + 1):
            for group in combinations(able, size):
                chance = chance_to_win(under_way + sum([d.attack for d in group]), defence)
                if chance < least:
                    continue
                gain = (chance - before) * (spoils + _DEFEAT * stakes * len(joined))
                gain -= (1 - chance) * _DEFEAT * stakes * size
                gain -= chance * self._exposure(target, group)
                gain -= sum([self._cost_of_leaving(d, target, group, chance) for d in group])
                if gain > best[0]:
                    best = (gain, group)
        return best

    def _cost_of_leaving(
        self, division: Division, target: str, group: Collection[Division], chance: float
    ) -> float:
        appraisal, start = self.appraisal, division.dsu.sector
        # Those whom we attack cannot come for the sector that we leave.
        threat = 1 - (1 - appraisal.threat[start]) / (1 - appraisal.sources[target])
        held = sum([other.defence for other in self.posts[start] if other not in group])
        guard = self._holds(start, held + division.defence) - self._holds(start, held)
        progress = chance * self.pull * (appraisal.pull[target] - appraisal.pull[start])
        return appraisal.stake[start] * threat * guard - progress + _INERTIA

    def _by_night(self, target: str) -> bool:
        """With team-mates, at their hour (K6.7); otherwise by night if the enemy rules the sky."""
        if joined := self.posts.get(target):
            return all(other.night for other in joined)
        view, side = self.appraisal.view, self.appraisal.side
        if not self.appraisal.rules.forecast(view.forecast).flying:
            return False
        low, high = view.setting.sides[view.setting.enemy(side)].air
        return 2 * view.air[side] < (low + high) / 2
