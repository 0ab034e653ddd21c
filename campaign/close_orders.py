"""When orders close: standing orders (K3.8), fatigue (K5.1, K5.2) and transport (K5.3)."""

from campaign.order_kinds import kind_of
from campaign.orders import standing_orders
from campaign.transport import share_transport, transport_need
from campaign.umpire import Umpire
from campaign.units import MOTORIZED, RES, Dsu, Orders


def close_orders(umpire: Umpire) -> None:
    umpire.stage = "orders"
    for dsu in umpire.state.on_map():
        if dsu.orders is None:
            dsu.orders = standing_orders(dsu, umpire.rules)
            if not dsu.dormant:
                text = f"{dsu.id} had no orders, and got standing orders: {dsu.orders}"
                umpire.report(dsu, "standing orders", "K3.8", text)
        _tire(umpire, dsu, dsu.orders)
        _mount(umpire, dsu, dsu.orders)


def _tire(umpire: Umpire, dsu: Dsu, orders: Orders) -> None:
    rules = umpire.rules
    for rsu in dsu.live:
        rsu.order, _, rsu.posture = orders.by_rsu[rsu.id].partition(" ")
        kind = kind_of(rsu.order)
        if kind.rests and rsu.fatigue:
            umpire.report(dsu, "rest", "K5.1", f"{rsu.id} rested, and lost its {rsu.fatigue} FAPO")
        rsu.fatigue = kind.fatigue_after(rsu.fatigue, rules)
        if rules.fatigue.is_fatigued(rsu.fatigue):
            text = (
                f"{rsu.id} is fatigued at {rsu.fatigue} FAPO: "
                f"morale {rsu.morale(rules)}, REMO {rsu.remo(rules)}"
            )
            umpire.report(dsu, "fatigue", "K5.2", text)


def _mount(umpire: Umpire, dsu: Dsu, orders: Orders) -> None:
    live = dsu.live
    riding, dsu.loans = share_transport(live, orders.by_rsu, umpire.rules)
    for loan in dsu.loans:
        text = f"{loan.borrower} borrowed {loan.points} transport from {loan.lender}"
        umpire.report(dsu, "transport", "K5.3", text)
    for rsu in live:
        rsu.motorized = rsu.id in riding
        if rsu.type == MOTORIZED and not rsu.motorized and rsu.order != RES:
            need = transport_need(rsu, umpire.rules)
            text = f"{rsu.id} is on foot today: the pool had less than the {need} transport needed"
            umpire.report(dsu, "transport", "K5.3", text)
