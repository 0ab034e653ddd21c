"""Carrying out strategic moves (K8.3 to K8.5)."""

from campaign.fog import forget_lost_contacts
from campaign.kernel.words import listing
from campaign.umpire import Umpire
from campaign.units import Dsu


def move_strategically(umpire: Umpire) -> None:
    umpire.stage = "strategic moves"
    movers = [
        (dsu, dsu.orders.plot) for dsu in umpire.state.on_map() if dsu.orders and dsu.orders.smo
    ]
    if not movers:
        return
    stacks = umpire.state.stacks()
    for dsu, plot in movers:
        stacks[dsu.sector] = [other for other in stacks[dsu.sector] if other is not dsu]
        _march(umpire, dsu, plot, stacks)
        stacks.setdefault(dsu.sector, []).append(dsu)
    forget_lost_contacts(umpire.setting, umpire.state)


def _march(umpire: Umpire, dsu: Dsu, plot: tuple[str, ...], stacks: dict[str, list[Dsu]]) -> None:
    board = umpire.board
    path = [dsu.sector]
    for sector in plot:
        if sector not in board.neighbours[path[-1]] or _blocks(umpire, dsu, stacks.get(sector, [])):
            break
        path.append(sector)
    while any(other.side != dsu.side for other in stacks.get(path[-1], ())):
        path.pop()
    start, end = path[0], path[-1]
    through = f" through {listing(path[1:-1])}" if len(path) > 2 else ""
    if end == start:
        text = f"{dsu.id} could not start its strategic move from {board.label[start]}"
    else:
        text = f"{dsu.id} made a strategic move from {start}{through} to {board.label[end]}"
    if stopped := len(path) <= len(plot):
        # Only the next sector is named: it is in sight, and those beyond may not be (K10.2).
        ahead = plot[len(path) - 1]
        holders = stacks.get(ahead)
        why = "out of reach"
        if holders:
            why = "full" if holders[0].side == dsu.side else "held by the enemy"
        text += f": {board.label[ahead]} was {why}"
    dsu.sector = end
    umpire.report(dsu, "strategic move", "K8.4" if stopped else "K8.3", text)
    if umpire.state.owners[end] != dsu.side:
        umpire.capture(end, dsu.side, "K8.5")


def _blocks(umpire: Umpire, dsu: Dsu, stack: list[Dsu]) -> bool:
    if stack and stack[0].side != dsu.side:
        return any(not rsu.shattered for enemy in stack for rsu in enemy.live)
    return len(stack) >= umpire.rules.units.stacking
