"""What the map's arrows stand for: plots while orders are open, and afterwards what was done."""

from collections.abc import Iterator

from msgspec import Struct

from campaign.battle import NIGHT
from campaign.board import Board
from campaign.phases import MUSTER, ORDERS
from campaign.thrusts import form_thrusts, plotted
from campaign.units import Dsu
from campaign.view import View

BY_DAY, BY_NIGHT, STRATEGIC, RETREAT = "move or attack", "by night", "strategic move", "retreat"


class MapMove(Struct, frozen=True):
    """`way` starts with the sector that is left."""

    side: str
    kind: str
    way: tuple[str, ...]


def movements(view: View) -> list[MapMove]:
    found = _plots(view) if view.phase in (MUSTER, ORDERS) else _deeds(view)
    return list(dict.fromkeys(found))


def collisions(view: View) -> list[tuple[str, str]]:
    """The start and target of each plot that collides (K6.2), which takes both sides' orders."""
    if view.phase != ORDERS:
        return []
    return [
        (dsu.sector, thrust.target)
        for night in (False, True)
        for thrust in form_thrusts(view.setting, plotted(view.dsus.values(), night))
        if thrust.rivals
        for dsu in thrust.dsus
    ]


def _plots(view: View) -> Iterator[MapMove]:
    for dsu in view.dsus.values():
        if dsu.on_map and dsu.orders and dsu.orders.plot:
            yield MapMove(dsu.side, _kind(dsu), (dsu.sector, *dsu.orders.plot))


def _kind(dsu: Dsu) -> str:
    if dsu.orders and dsu.orders.smo:
        return STRATEGIC
    return BY_NIGHT if dsu.orders and dsu.orders.night else BY_DAY


def _deeds(view: View) -> Iterator[MapMove]:
    board = view.setting.board
    fought_in = {}
    for battle in view.battles.values():
        fought_in.update({force.dsu: battle.sector for force in battle.forces})
        kind = BY_NIGHT if battle.time == NIGHT else BY_DAY
        for origin in _beyond(board, battle.sector, battle.edges):
            yield MapMove(battle.attacker, kind, (origin, battle.sector))
    for dsu in view.dsus.values():
        if not dsu.on_map or dsu.began not in board.sectors or dsu.sector == dsu.began:
            continue
        plot = dsu.orders.plot if dsu.orders else ()
        if dsu.retreated:
            yield MapMove(dsu.side, RETREAT, (fought_in.get(dsu.id, dsu.began), dsu.sector))
        elif dsu.sector in plot:
            yield MapMove(dsu.side, _kind(dsu), (dsu.began, *plot[: plot.index(dsu.sector) + 1]))


def _beyond(board: Board, sector: str, edges: tuple[str, ...]) -> list[str]:
    return [there for there in board.neighbours[sector] if board.edge(sector, there) in edges]
