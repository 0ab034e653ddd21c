"""Retreats (K7.4) and the morale checks that go with defeat (K7.3)."""

from collections.abc import Collection

from campaign.kernel.words import listing
from campaign.umpire import Umpire
from campaign.units import Dsu, Rsu


def check_morale(
    umpire: Umpire, dsu: Dsu, rsu: Rsu, rule: str, occasion: str, penalty: int = 0
) -> None:
    remo = rsu.remo(umpire.rules)
    roll = umpire.roll(f"morale {rsu.id}", dsu.side, umpire.rules.morale.die)
    rsu.shattered = roll.value > remo - penalty
    less = f" less {penalty} for a major result" if penalty else ""
    verdict = "was shattered" if rsu.shattered else "held together"
    text = f"{rsu.id} {verdict} {occasion}: rolled {roll} against REMO {remo}{less}"
    umpire.report(dsu, "shattered" if rsu.shattered else "morale", rule, text, (roll,))


class Retreats:
    """`stacks` holds the DSUs that take up room, and is kept up to date."""

    def __init__(
        self, umpire: Umpire, stacks: dict[str, list[Dsu]], barred: Collection[str] = ()
    ) -> None:
        self._umpire = umpire
        self._stacks = stacks
        self._barred = barred
        self._supply_steps: dict[str, dict[str, int]] = {}

    def make(self, dsu: Dsu, came_from: str = "") -> None:
        umpire, label = self._umpire, self._umpire.board.label
        ways = self._nearest(dsu)
        if not ways:
            why = f"from {label[dsu.sector]} it could reach no friendly sector with room"
            umpire.eliminate(dsu, "K7.4", why)
            return
        goal, why = self._choose(dsu, list(ways), came_from)
        passed = ways[goal][:-1]
        through = f" through {listing(passed)}" if passed else ""
        text = f"{dsu.id} retreated from {dsu.sector}{through} to {label[goal]}, {why}"
        dsu.sector, dsu.retreated = goal, True
        umpire.report(dsu, "retreat", "K7.4", text)
        for sector in passed:
            for bystander in self._stacks[sector]:
                for rsu in bystander.live:
                    if not rsu.shattered:
                        check_morale(umpire, bystander, rsu, "K7.4", f"as {dsu.id} passed through")
        self._stacks.setdefault(goal, []).append(dsu)

    def _nearest(self, dsu: Dsu) -> dict[str, tuple[str, ...]]:
        """The nearest sectors with room, each with the way there that is first in sector order."""
        umpire = self._umpire
        owners, limit = umpire.state.owners, umpire.rules.units.stacking
        seen = {dsu.sector, *self._barred}
        ring: dict[str, tuple[str, ...]] = {dsu.sector: ()}
        while ring:
            inner, ring = ring, {}
            for here, way in inner.items():
                for there in umpire.board.neighbours[here]:
                    if there not in seen and owners[there] == dsu.side:
                        seen.add(there)
                        ring[there] = (*way, there)
            if found := {s: way for s, way in ring.items() if len(self._stacks.get(s, ())) < limit}:
                return found
        return {}

    def _choose(self, dsu: Dsu, sectors: list[str], came_from: str) -> tuple[str, str]:
        if came_from in sectors:
            return came_from, "where it came from"
        if dsu.orders and dsu.orders.retreat in sectors:
            return dsu.orders.retreat, "as its orders said"
        if len(sectors) == 1:
            return sectors[0], "the nearest with room"
        board = self._umpire.board
        if dsu.side not in self._supply_steps:
            sources = self._umpire.setting.sides[dsu.side].supply
            owners = self._umpire.state.owners
            self._supply_steps[dsu.side] = board.steps_from(sources, owners, dsu.side)
        steps = self._supply_steps[dsu.side]
        best, second, *_ = sorted(
            (steps.get(sector, len(board.sectors)), board.rank[sector], sector)
            for sector in sectors
        )
        return best[2], "the nearest to supply" if best[0] < second[0] else "first in sector order"
