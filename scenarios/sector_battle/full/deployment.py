"""Where each counter may set up, and where it stands unless its player moves it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from campaign.units import FORW, REAR
from scenarios.europa.model.scenario import ScheduleEntry
from scenarios.europa.model.units import Unit
from scenarios.europa.titles.full_battle.figures import is_artillery
from scenarios.sector_battle.battlefield import entry_zone
from scenarios.sector_battle.full.battle_map import BattleMap
from scenarios.sector_battle.full.counters import Piece
from scenarios.sector_battle.full.tables import tables

_BEHIND = 3  # hexes between the guns and those whom they support
_FEWEST_FOR_A_RESERVE = 5  # battalions


class Deployment:
    """One side's. It depends on nothing of the enemy's but the zones."""

    def __init__(self, field: BattleMap, own: Sequence[str], hostile: Sequence[str]) -> None:
        self._map, self._own = field.map, tuple(own)
        self._distance = field.map.grid.distance
        self._goals = field.objectives or tuple(field.map.hexes_of((FORW, REAR))[:1]) or ("0101",)
        self._stacking = tables().charts.stacking["regular"].any_size
        self._crowd: Counter[str] = Counter()
        self._defends = FORW in own
        self._depth = dict.fromkeys(front := field.map.hexes_of(hostile), 0)
        for at in front:
            for there in field.map.grid.neighbours(at):
                if there in field.map.terrain_at and there not in self._depth:
                    self._depth[there] = self._depth[at] + 1
                    front.append(there)

    def place(self, pieces: Sequence[Piece]) -> Iterator[tuple[Unit, ScheduleEntry]]:
        """Battalions are shared among the objectives, the strongest first, and guns stand back."""
        groups: dict[tuple[str, bool], list[Piece]] = {}
        for piece in sorted(pieces, key=lambda piece: -piece.unit.counter.defence):
            groups.setdefault((piece.company.battalion, is_artillery(piece.unit)), []).append(piece)
        troops = sorted((g for (_, guns), g in groups.items() if not guns), key=_strength)[::-1]
        reserve = self._reserve(troops)
        shares = dict.fromkeys(self._goals, 0)
        for group in (group for group in troops if group is not reserve):
            hexes = self._map.hexes_of(self._zone(group[0]))
            away = {goal: min(self._distance(goal, at) for at in hexes) for goal in shares}
            goal = self._choose(away, shares, _strength(group))
            shares[goal] += _strength(group)
            yield from self._gather(group, [goal], 0)
        yield from self._gather(reserve, self._goals, 1)
        manned = sorted(filter(shares.get, shares), key=shares.__getitem__)[::-1] or self._goals
        for index, group in enumerate(g for (_, guns), g in groups.items() if guns):
            yield from self._gather(group, [manned[index % len(manned)]], _BEHIND)

    def _reserve(self, troops: Sequence[list[Piece]]) -> list[Piece]:
        """A defender's strongest battalion of armour."""
        if not self._defends or len(troops) < _FEWEST_FOR_A_RESERVE:
            return []
        return next((group for group in troops if group[0].unit.has("armoured")), [])

    def _choose(self, away: dict[str, int], shares: dict[str, int], strength: int) -> str:
        if self._defends:
            return min(away, key=lambda goal: shares[goal] / strength + 0.7 * away[goal])
        nearest = sorted(away, key=away.__getitem__)[: len(away) // 2 + 1]
        return min(nearest, key=shares.__getitem__)

    def _gather(
        self, group: Sequence[Piece], goals: Sequence[str], behind: int
    ) -> Iterator[tuple[Unit, ScheduleEntry]]:
        """The first company takes the best hex, and the others the best beside it."""
        if not group:
            return
        terrain, first = tables().charts.terrain, ""
        zone = self._zone(group[0])
        away = {
            at: sum([self._distance(at, goal) for goal in goals]) / len(goals)
            for at in self._map.hexes_of(zone)
        }
        depth = (self._depth.get(goals[0], 0) if self._defends else 1) + behind

        def drawback(at: str) -> float:
            cover = terrain[self._map.terrain_at[at]].die
            apart = self._distance(at, first) if first else 0
            # Defenders face the enemy, and man every side of an objective before they stack.
            line = (1.5 if behind else 0.2) * abs(self._depth.get(at, 0) - depth + (not behind))
            if behind == _BEHIND:
                line += 3 * max(0, depth - self._depth.get(at, 0))
            full = 100 * (self._crowd[at] // self._stacking)
            return (
                full
                + away[at]
                + (2.5 if behind == _BEHIND else 0.6) * cover
                + line
                + 0.4 * apart
                - 2 * (at in goals) * (not behind)
            )

        for piece in group:
            at = min(away, key=drawback)
            self._crowd[at] += 1
            first = first or at
            yield replace(piece.unit, hex=at), ScheduleEntry(zone)

    def _zone(self, piece: Piece) -> tuple[str, ...]:
        """An attachment defends where it likes, and so does a regiment whose zone is too full."""
        own = (entry_zone(piece.edge),) if piece.edge else (piece.posture,) * bool(piece.posture)
        room = sum(self._stacking - self._crowd[at] for at in self._map.hexes_of(own))
        return own if room >= 8 else self._own


def _strength(group: Sequence[Piece]) -> int:
    return sum(piece.unit.counter.defence for piece in group)
