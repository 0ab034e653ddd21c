"""Where a DSU will stand on later mornings, if all of its moves until then succeed.

Only the side's own view is carried forward, so nothing is learnt of sectors out of sight.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from campaign.kernel.refusal import Fault, Refusal
from campaign.moves import why_scrubbed
from campaign.order_kinds import kind_of
from campaign.orders import Draft, check_orders, standing_orders
from campaign.phases import DAY_BATTLES, MUSTER, ORDERS
from campaign.thrusts import plotted
from campaign.units import WAITING, Dsu, Orders
from campaign.view import View


class Morning(NamedTuple):
    """`faults` are those of the orders left for the day. With any, standing orders are expected."""

    view: View
    faults: tuple[Fault, ...]


def later_days(today: int, phase: str, last_day: int) -> range:
    """The days whose orders have yet to open."""
    return range(today + (phase != MUSTER), last_day + 1)


def mornings(view: View, dsu_id: str, left: Mapping[int, Draft]) -> Iterator[Morning]:
    """Each later day's orders phase, given the orders that were `left` for some of those days."""
    for day in later_days(view.day, view.phase, view.setting.last_day):
        view = _next_morning(view, view.dsus[dsu_id], day)
        faults: tuple[Fault, ...] = ()
        if day in left:
            try:
                view.dsus[dsu_id].orders = check_orders(view, left[day])
            except Refusal as refusal:
                faults = refusal.faults
        yield Morning(view, faults)


def _next_morning(view: View, today: Dsu, day: int) -> View:
    rules, neighbours = view.setting.rules, view.setting.board.neighbours
    dsu = replace(today, rsus=[replace(rsu) for rsu in today.rsus], orders=None, strikes=0)
    if today.on_map and view.phase != MUSTER:
        orders = today.orders or standing_orders(today, rules)
        if _has_yet_to_move(view, today, orders):
            dsu.sector = orders.plot[-1]
        for rsu in dsu.live:
            if order := orders.by_rsu.get(rsu.id):
                kind = kind_of(order)
                rsu.dug_in = rsu.dug_in + 1 if kind.digs_in and not orders.plot else 0
                if view.phase == ORDERS:
                    rsu.fatigue = kind.fatigue_after(rsu.fatigue, rules)
    elif dsu.sector == WAITING and dsu.arrives <= day:
        dsu.sector = dsu.entry
    owners = view.owners
    if dsu.on_map:
        if owners[dsu.sector] != dsu.side:
            owners = owners | {dsu.sector: dsu.side}
        dsu.isolated = all(owners[sector] != dsu.side for sector in neighbours[dsu.sector])
    return replace(
        view,
        day=day,
        phase=ORDERS,
        owners=owners,
        dsus={key: replace(other, orders=None) for key, other in view.dsus.items()} | {dsu.id: dsu},
        contacts={sector: seen for sector, seen in view.contacts.items() if sector != dsu.sector},
        battles={},
    )


def _has_yet_to_move(view: View, dsu: Dsu, orders: Orders) -> bool:
    """Night attacks follow the day's battles, and strategic moves follow all of them (K2.1)."""
    board = view.setting.board
    if not orders.plot or orders.plot[0] not in board.neighbours[dsu.sector]:
        return False
    if orders.night and view.phase in (ORDERS, DAY_BATTLES):
        by_day = [target for _, target in plotted(view.dsus_of(dsu.side), night=False)]
        return not why_scrubbed(board, dsu, orders.plot[0], view.battles, by_day)
    return orders.smo or view.phase == ORDERS
