"""What a side can foresee of its own orders: the legal choices, and warnings of what follows."""

from itertools import combinations

from campaign.kernel.refusal import Fault, Refusal
from campaign.kernel.words import listing
from campaign.order_kinds import CHOICES, STATIONARY, kind_of
from campaign.orders import Draft, Line, check_orders, reserves_needed, why_no_mob
from campaign.transport import share_transport
from campaign.units import MOB, MOTORIZED, RES, Dsu, Orders, Rsu, after_fatigue
from campaign.view import View


def legal_orders(view: View, dsu: Dsu, rsu: Rsu) -> list[str]:
    """The orders that one regiment may take today."""
    return list(CHOICES if not rsu.shattered and legal_targets(view, dsu) else STATIONARY)


def legal_targets(view: View, dsu: Dsu) -> tuple[str, ...]:
    """The sectors that an ordinary move may be plotted to."""
    return () if why_no_mob(view, dsu) else view.setting.board.neighbours[dsu.sector]


def smo_plots(view: View, dsu: Dsu) -> list[tuple[str, ...]]:
    """Every SMO plot that is legal with some choice of reserve, shortest first."""
    rules = view.setting.rules
    neighbours = view.setting.board.neighbours
    plots: list[tuple[str, ...]] = []
    level: list[tuple[str, ...]] = [(sector,) for sector in legal_targets(view, dsu)]
    # Plots of one length stand or fall together, so one of each is tried.
    while level and not _smo_faults(view, dsu, level[0]):
        plots += level
        if len(level[0]) >= max(rules.strategic.motorized, rules.strategic.foot):
            break
        level = [
            (*plot, sector)
            for plot in level
            for sector in neighbours[plot[-1]]
            if sector != dsu.sector and sector not in plot
        ]
    return plots


def why_no_smo(view: View, dsu: Dsu) -> list[str]:
    """What keeps a DSU that may move from making any SMO today, as whole sentences."""
    first = legal_targets(view, dsu)[:1]
    faults = _smo_faults(view, dsu, first) if first else ()
    return [f"{fault.text} ({fault.rule})." for fault in faults]


def retreat_choices(view: View, dsu: Dsu) -> list[str]:
    """The friendly sectors near enough to be worth naming, and any that the orders name already."""
    neighbours = view.setting.board.neighbours
    near = {
        dsu.sector,
        *(far for close in neighbours[dsu.sector] for far in (close, *neighbours[close])),
    }
    named = dsu.orders.retreat if dsu.orders else ""
    return [
        s for s, owner in view.owners.items() if (s in near and owner == dsu.side) or s == named
    ]


def as_draft(dsu: str, orders: Orders) -> Draft:
    """Accepted orders, written out again."""
    lines = tuple(
        Line(rsu, order, orders.plot if order == MOB else ())
        for rsu, order in orders.by_rsu.items()
    )
    air = orders.air_request or None
    wishes = (orders.night, orders.smo, orders.retreat, orders.riders, air, orders.notes)
    return Draft(dsu, lines, *wishes, unread=orders.unread)


def as_orders(draft: Draft) -> Orders:
    """The orders in a draft, as they are written and without judging them."""
    plot = next((line.plot for line in draft.lines if line.plot), ())
    by_rsu = {line.rsu: line.order for line in draft.lines}
    wishes = (draft.night, draft.smo, draft.retreat, draft.riders, draft.air or 0, draft.notes)
    return Orders(by_rsu, plot, *wishes, unread=draft.unread)


def consequences(view: View, dsu: Dsu, orders: Orders) -> list[str]:
    """Warnings about legal orders, as whole sentences."""
    rules = view.setting.rules
    riding, _ = share_transport(dsu.live, orders.by_rsu, rules)
    warnings = []
    for rsu in dsu.live:
        order = orders.by_rsu[rsu.id]
        fatigue = kind_of(order).fatigue_after(rsu.fatigue, rules)
        if rules.fatigue.is_fatigued(fatigue):
            warnings.append(
                f"{rsu.id} will be fatigued: {fatigue} FAPO, morale "
                f"{after_fatigue(rsu.base_morale, fatigue, rules)} (K5.2)."
            )
        if rsu.type == MOTORIZED and order == MOB and rsu.id not in riding:
            warnings.append(f"{rsu.id} will be on foot: there is too little transport (K5.3).")
        if rsu.shattered and not kind_of(order).rests:
            warnings.append(f"{rsu.id} is shattered, and can only rally on RES (K9.4).")
        if rsu.dug_in and orders.plot and order != RES:
            warnings.append(f"{rsu.id} will lose its dug-in positions by moving (K5.5).")
    if orders.retreat and view.owners[orders.retreat] != dsu.side:
        warnings.append(f"{orders.retreat} is an enemy sector: no retreat goes there (K7.4).")
    if orders.smo and any(view.owners[sector] != dsu.side for sector in orders.plot[:-1]):
        warnings.append(f"Enemy sectors passed stay the enemy's: {dsu.id} may be cut off (K8.5).")
    if orders.night and dsu.strikes:
        warnings.append(f"{dsu.id}'s air strikes do not fly at night (K4.5).")
    return warnings


def friendly_clashes(view: View, side: str) -> list[str]:
    """Where a side's accepted orders get in each other's way, as whole sentences."""
    limit = view.setting.rules.units.stacking
    label = view.setting.board.label
    ends: dict[str, list[str]] = {}
    by_day: dict[str, list[str]] = {}
    by_night: dict[str, list[str]] = {}
    for dsu in view.dsus_of(side):
        orders = dsu.orders
        if dsu.on_map:
            end = orders.plot[-1] if orders and orders.plot else dsu.sector
            ends.setdefault(end, []).append(dsu.id)
            if orders and orders.plot and not orders.smo:
                (by_night if orders.night else by_day).setdefault(end, []).append(dsu.id)
    clashes = [
        f"{listing(dsus)} would all end in {label[sector]}, which has room for {limit} (K6.6)."
        for sector, dsus in ends.items()
        if len(dsus) > limit
    ]
    clashes += [
        f"The night attack of {listing(dsus)} on {label[sector]} will be scrubbed by the day "
        f"move of {listing(by_day[sector])} (K6.7)."
        for sector, dsus in by_night.items()
        if sector in by_day
    ]
    return clashes


def _smo_faults(view: View, dsu: Dsu, plot: tuple[str, ...]) -> tuple[Fault, ...]:
    """The faults of this SMO, with the choice of reserve that has fewest."""
    live, refusals = dsu.live, []
    resting = reserves_needed(len(live), view.setting.rules)
    for chosen in combinations(range(len(live)), resting):
        lines = tuple(
            Line(rsu.id, RES) if index in chosen else Line(rsu.id, MOB, plot)
            for index, rsu in enumerate(live)
        )
        try:
            check_orders(view, Draft(dsu.id, lines, smo=True))
        except Refusal as refusal:
            refusals.append(refusal.faults)
        else:
            return ()
    return min(refusals, key=len)
