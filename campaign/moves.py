"""One round of moves, by day or by night (K6.5 to K6.7)."""

from collections.abc import Container

from campaign.battle import DAY, NIGHT
from campaign.board import Board
from campaign.engagement import open_battle
from campaign.fog import forget_lost_contacts
from campaign.initiative import order_of_moves
from campaign.retreats import Retreats
from campaign.thrusts import Thrust, form_thrusts, plotted
from campaign.umpire import Umpire
from campaign.units import Dsu


def move_by_day(umpire: Umpire) -> None:
    umpire.stage = "day moves"
    moves = plotted(umpire.state.dsus.values(), night=False)
    umpire.state.day_targets = {
        side: [target for dsu, target in moves if dsu.side == side] for side in umpire.setting.sides
    }
    _Round(umpire, DAY).play(moves)


def move_by_night(umpire: Umpire) -> None:
    umpire.stage = "night moves"
    state, moves = umpire.state, []
    for dsu, target in plotted(state.dsus.values(), night=True):
        by_day = state.day_targets.get(dsu.side, ())
        if why := why_scrubbed(umpire.board, dsu, target, state.battles, by_day):
            text = f"{dsu.id}'s night attack on {umpire.board.label[target]} was scrubbed: {why}"
            umpire.report(dsu, "scrubbed", "K6.7", text)
        else:
            moves.append((dsu, target))
    if moves:
        _Round(umpire, NIGHT).play(moves)


def why_scrubbed(
    board: Board, dsu: Dsu, target: str, battles: Container[str], by_day: Container[str]
) -> str:
    """K6.7. `by_day` are the sectors into which the DSU's own side plotted day moves."""
    if dsu.attacked:
        return "it was attacked by day"
    if target in battles:
        return "a battle was fought there by day"
    if target in by_day:
        return "its own side had plotted a move there by day"
    if target not in board.neighbours[dsu.sector]:
        return "the GM has moved it away"
    return ""


class _Round:
    def __init__(self, umpire: Umpire, time: str) -> None:
        self.umpire = umpire
        self.time = time
        self.owners = umpire.state.owners
        self.stacks = umpire.state.stacks()
        self.came_from: dict[str, str] = {}
        self.attacks: dict[str, list[Dsu]] = {}
        self.listed = {dsu: index for index, dsu in enumerate(umpire.state.dsus)}

    def play(self, moves: list[tuple[Dsu, str]]) -> None:
        umpire, rank = self.umpire, self.umpire.board.rank
        thrusts = order_of_moves(umpire, form_thrusts(umpire.setting, moves))
        told = []
        for thrust in thrusts:
            before = len(umpire.events)
            self._move(thrust)
            told.append((rank[thrust.target], umpire.events[before:]))
            del umpire.events[before:]
        # Told by sector: the order of moving would hint at the enemy's modifiers (K10.3).
        for _, events in sorted(told, key=lambda entry: entry[0]):
            umpire.events += events
        self._thin_out()
        for sector in sorted(self.attacks, key=rank.__getitem__):
            attackers = self.attacks[sector]
            dsus = sorted((*attackers, *self.stacks[sector]), key=self._place_in_list)
            origins = {dsu.id: self.came_from[dsu.id] for dsu in attackers}
            open_battle(umpire, sector, self.time, dsus, origins)
        forget_lost_contacts(umpire.setting, umpire.state)

    def _place_in_list(self, dsu: Dsu) -> int:
        return self.listed[dsu.id]

    def _move(self, thrust: Thrust) -> None:
        report, target = self.umpire.report, thrust.target
        where = self.umpire.board.label[target]
        for dsu in thrust.surplus:
            text = f"{dsu.id} stayed: {thrust.names}, listed before it, filled the way to {where}"
            report(dsu, "stayed", "K6.1", text)
        for dsu in thrust.dsus:
            if dsu.attacked:
                text = f"{dsu.id} was attacked before it could leave for {where}, and stayed"
                report(dsu, "stayed", "K6.5", text)
        movers = [dsu for dsu in thrust.dsus if not dsu.attacked]
        if not movers:
            return
        friendly = self.owners[target] == thrust.side
        if friendly and target in self.attacks:
            for dsu in movers:
                text = f"{dsu.id} was too late for {where}, already under attack, and stayed"
                report(dsu, "stayed", "K6.5", text)
        elif friendly or not self.stacks.get(target):
            for dsu in movers:
                origin = self._leave(dsu, target)
                self.stacks.setdefault(target, []).append(dsu)
                report(dsu, "move", "K6.5", f"{dsu.id} moved from {origin} into {where}")
            if not friendly:
                self.umpire.capture(target, thrust.side, "K6.5")
        else:
            self.attacks[target] = movers
            for dsu in movers:
                origin = self._leave(dsu, target)
                report(dsu, "attack", "K6.5", f"{dsu.id} attacked {where} from {origin}")
            for dsu in self.stacks[target]:
                dsu.attacked = True
                if dsu.dormant:
                    dsu.dormant = False
                    text = f"{dsu.id} was attacked, and is dormant no longer: it needs a commander"
                    report(dsu, "woken", "K1.6", text)

    def _leave(self, dsu: Dsu, target: str) -> str:
        origin = self.came_from[dsu.id] = dsu.sector
        self.stacks[origin] = [other for other in self.stacks[origin] if other is not dsu]
        dsu.sector = target
        return origin

    def _thin_out(self) -> None:
        """K6.6."""
        umpire, label = self.umpire, self.umpire.board.label
        limit = umpire.rules.units.stacking
        while crowded := [sector for sector, stack in self.stacks.items() if len(stack) > limit]:
            sector = min(crowded, key=umpire.board.rank.__getitem__)
            newcomers = (dsu for dsu in self.stacks[sector] if dsu.id in self.came_from)
            dsu = max(newcomers, key=self._place_in_list)
            origin = self.came_from[dsu.id]
            self.stacks[sector] = [other for other in self.stacks[sector] if other is not dsu]
            full = f"{dsu.id} found {label[sector]} full"
            # `came_from` keeps the first origin, so one that has retreated does so again.
            if self.owners[origin] == dsu.side and origin not in self.attacks:
                del self.came_from[dsu.id]
                dsu.sector = origin
                self.stacks.setdefault(origin, []).append(dsu)
                umpire.report(dsu, "sent back", "K6.6", f"{full}, and went back to {label[origin]}")
            else:
                text = f"{full}, and {label[origin]} behind it lost or under attack"
                umpire.report(dsu, "sent back", "K6.6", text)
                Retreats(umpire, self.stacks, barred=self.attacks).make(dsu)
