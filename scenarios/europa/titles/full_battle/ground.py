"""The ground as masks of hexes: what lies around a hex, and what can be seen from it (F4)."""

from functools import cache
from heapq import heappop, heappush

from scenarios.europa.model.board import spread
from scenarios.europa.model.scenario import Scenario
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.terrain import exits, mover_of
from scenarios.europa.titles.full_battle.figures import COVER, LEVELS, SIGHT

NO_WAY = 999  # MPs


class Ground:
    """It knows nothing of any counter, so both sides' views share one."""

    def __init__(self, scenario: Scenario) -> None:
        board, hexmap = scenario.board, scenario.map
        self._board = board
        self._range = scenario.terms.figures[SIGHT]
        self.bit = {at: board.bit(at) for at in board.number}
        self.around = {at: board.around(at) for at in board.number}
        self._links = board.links((at, to) for at, near in self.around.items() for to in near)
        self.level = dict.fromkeys(board.number, 0)
        for level, name in enumerate(LEVELS, 1):
            self.level |= dict.fromkeys(hexmap.regions.get(name, ()), level)
        covered = {at for at, terrain in hexmap.terrain_at.items() if terrain in COVER}
        self._open = board.mask(board.number.keys() - covered)
        self._see_over = [
            board.mask(at for at, high in self.level.items() if high + (at in covered) <= level)
            for level in range(len(LEVELS) + 1)
        ]
        charts = scenario.charts.terrain
        self.shelter = {at: -charts[terrain].die for at, terrain in hexmap.terrain_at.items()}
        self.objectives = tuple(each.hex for each in scenario.terms.victory.objectives)
        self.distance = cache(hexmap.grid.distance)
        self.within = cache(self._within)
        self.in_sight = cache(self._in_sight)
        self.spots = cache(self._spots)
        self.marches: dict[tuple[str, str], dict[str, int]] = {}

    def _within(self, at: str, hexes: int) -> int:
        if not hexes:
            return self.bit[at]
        inner = self.within(at, hexes - 1)
        return inner | spread(inner, self._links)

    def _in_sight(self, at: str) -> int:
        """The hexes to which some shortest line is not blocked."""
        level = self.level[at]
        # Heights give a longer view only where the weather allows any view at all.
        farthest = self._range + (level if self._range > 2 else 0)
        found = front = self.within(at, 1)
        for hexes in range(1, farthest):
            front = spread(front & self._see_over[level], self._links) & ~self.within(at, hexes)
            found |= front
        return found

    def _spots(self, at: str) -> int:
        """Where a counter would be noticed from here."""
        return self.in_sight(at) & self._open | self.within(at, 1)


def ground_of(game: Game) -> Ground:
    return game.board.table(Ground, lambda: Ground(game.scenario))


def march_costs(game: Game, unit: Unit, goal: str) -> dict[str, int]:
    """The MPs to a goal from every hex that has a way there, were there no enemy."""
    mover, known = mover_of(game, unit), ground_of(game).marches
    if (mover.gait, goal) not in known:
        costs: dict[str, int] = {}
        queue = [(0, goal)]
        while queue:
            cost, here = heappop(queue)
            if here not in costs:
                costs[here] = cost
                for there, out in exits(game, mover, here).items():
                    if there not in costs:
                        step = exits(game, mover, there).get(here, out)
                        heappush(queue, (cost + step, there))
        known[mover.gait, goal] = costs
    return known[mover.gait, goal]
