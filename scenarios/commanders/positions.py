"""Where each of a side's DSUs would end its move, and its value there."""

from collections.abc import Collection, Iterable

from scenarios.commanders.appraisal import Appraisal
from scenarios.commanders.divisions import DsuEstimate
from scenarios.commanders.strength import chance_to_win

_PULL = 0.55
_CROWDING = 0.5
_CUT_OFF = 3.0
# The attack to be expected, in typical enemy DSUs; and the share of attacks that a garrison deters.
_EXPECTED_ATTACK, _DETERRED = 2.6, 0.1
_CONTESTED = 0.35
_GUARDED_LINK = 0.4


class PlannedPositions:
    def __init__(self, appraisal: Appraisal, divisions: Iterable[DsuEstimate]) -> None:
        self.appraisal = appraisal
        self.room = appraisal.rules.units.stacking
        self.pull = _PULL * min(1.0, appraisal.days_left / 3)
        self.posts: dict[str, list[DsuEstimate]] = {}
        self._expected = _EXPECTED_ATTACK * appraisal.typical
        for division in divisions:
            self.posts.setdefault(division.end, []).append(division)

    def send(self, division: DsuEstimate, plot: tuple[str, ...]) -> None:
        self.posts[division.end].remove(division)
        division.plot, division.end = plot, plot[-1] if plot else division.dsu.sector
        self.posts.setdefault(division.end, []).append(division)

    def worth_at(self, sector: str, division: DsuEstimate) -> float | None:
        """What a DSU adds by ending the day in a sector, or None if there is no room for it."""
        appraisal, company, held = self.appraisal, 0, 0.0
        for other in self.posts.get(sector, ()):
            if other is not division:
                company, held = company + 1, held + other.defence
        if company >= self.room:
            return None
        worth = self.pull * appraisal.pull[sector] * (_CROWDING if company else 1.0)
        threat = appraisal.threat.get(sector, 0.0)
        if sector in appraisal.prize:
            if not company:
                worth += appraisal.prize[sector] * (1 - _CONTESTED * threat)
            return worth - self.exposure(sector, (division,))
        if threat:
            worth += appraisal.stake[sector] * threat * self.safety(sector, held, division.defence)
        return worth if sector in appraisal.supplied else worth - _CUT_OFF

    def safety(self, sector: str, held: float, more: float) -> float:
        """How much likelier a sector is to hold if this is added to its defence."""
        attack = self._expected / self.appraisal.cover(sector)
        falls = (1 - _DETERRED) * chance_to_win(attack, held) if held else 1.0
        return falls - (1 - _DETERRED) * chance_to_win(attack, held + more)

    def exposure(self, sector: str, group: Collection[DsuEstimate]) -> float:
        """The cost of the risk of being cut off in a sector that has just been taken."""
        appraisal, risk = self.appraisal, 1.0
        for link in appraisal.neighbours[sector]:
            if link in appraisal.supplied:
                risk *= appraisal.threat[link]
                for other in self.posts.get(link, ()):
                    if other not in group:
                        risk *= _GUARDED_LINK
        return risk * (_CUT_OFF * len(group) + appraisal.worth.get(sector, 0.0))
