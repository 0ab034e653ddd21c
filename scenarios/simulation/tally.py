"""Counts over many runs. All are whole numbers, so the order of adding up cannot matter."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, fields

from campaign.battle import NIGHT
from campaign.definition import Setting
from campaign.state import State
from campaign.supply import joined_to_supply, objective_points


@dataclass
class Tally:
    wins: Counter[str] = field(default_factory=Counter)
    sudden_deaths: Counter[str] = field(default_factory=Counter)
    # By (day, number of battles): the runs in which that day had so many.
    days: Counter[tuple[int, int]] = field(default_factory=Counter)
    night_battles: Counter[int] = field(default_factory=Counter)
    dsus_fighting: Counter[int] = field(default_factory=Counter)
    # By (day, side), and by side at the end.
    points: Counter[tuple[int, str]] = field(default_factory=Counter)
    final_points: Counter[str] = field(default_factory=Counter)
    # By DSU.
    battles: Counter[str] = field(default_factory=Counter)
    fought: Counter[str] = field(default_factory=Counter)
    eliminated: Counter[str] = field(default_factory=Counter)
    # By (sector, side).
    held: Counter[tuple[str, str]] = field(default_factory=Counter)

    @property
    def runs(self) -> int:
        return self.wins.total()

    def add(self, other: "Tally") -> None:
        for counter in fields(self):
            getattr(self, counter.name).update(getattr(other, counter.name))

    def count_run(self, setting: Setting, days: Iterable[State]) -> None:
        fighting: list[str] = []
        for state in days:
            battles = state.battles.values()
            today = [force.dsu for battle in battles for force in battle.forces if force.fighters]
            fighting += today
            self.days[state.day, len(battles)] += 1
            self.night_battles[state.day] += sum(battle.time == NIGHT for battle in battles)
            self.dsus_fighting[state.day] += len(set(today))
            points = objective_points(setting, state.owners)
            self.points.update({(state.day, side): points[side] for side in points})
            if state.ending:
                self.wins[state.ending.winner] += 1
                self.final_points.update(points)
                self._count_end(setting, state, state.ending.winner)
        self.battles.update(fighting)
        self.fought.update(set(fighting))

    def _count_end(self, setting: Setting, state: State, winner: str) -> None:
        self.held.update(state.owners.items())
        self.eliminated.update(dsu.id for dsu in state.dsus.values() if dsu.fell)
        if winner in setting.sides:
            in_supply = joined_to_supply(setting, state.owners, winner)
            if any(sector in in_supply for sector in setting.sides[winner].sudden_death):
                self.sudden_deaths[winner] += 1
