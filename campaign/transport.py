"""Pooled transport (K5.3) and its losses (K7.2)."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from campaign.order_kinds import CHOICES, KINDS, kind_of
from campaign.tables import Rules
from campaign.units import ARMOUR, MOTORIZED, RES, Dsu, Loan, Rsu

_DRAWING_ORDER = {order: list(KINDS).index(kind_of(order).code) for order in (*KINDS, *CHOICES)}


def transport_need(rsu: Rsu, rules: Rules) -> int:
    return (rsu.now.infantry + rsu.now.guns) * rules.units.transport_per_sp


def share_transport(
    rsus: Sequence[Rsu], orders: Mapping[str, str], rules: Rules
) -> tuple[set[str], tuple[Loan, ...]]:
    """Which of a DSU's live RSUs are motorized under these orders, and who lends to whom."""
    riding, needs = set(), {}
    for unit in rsus:
        if unit.type == ARMOUR:
            riding.add(unit.id)
        elif unit.type == MOTORIZED:
            needs[unit.id] = transport_need(unit, rules)
    if not needs:
        return riding, ()
    spare = {rsu.id: rsu.now.transport for rsu in rsus}
    drawers = []
    for rsu, need in needs.items():
        if orders[rsu] != RES and spare[rsu] >= need:
            spare[rsu] -= need
            riding.add(rsu)
        else:
            drawers.append(rsu)
    pool = sum(spare.values())
    shortfalls = {}
    for rsu in sorted(drawers, key=lambda drawer: _DRAWING_ORDER[orders[drawer]]):
        if needs[rsu] <= pool:
            pool -= needs[rsu]
            riding.add(rsu)
            own = min(spare[rsu], needs[rsu])
            spare[rsu] -= own
            shortfalls[rsu] = needs[rsu] - own
    loans = []
    for borrower, short in shortfalls.items():
        for lender in spare:
            if points := min(short, spare[lender]):
                loans.append(Loan(lender, borrower, points))
                spare[lender] -= points
                short -= points
    return riding, tuple(loans)


def lent_by(dsu: Dsu, rsu: Rsu) -> int:
    return sum(loan.points for loan in dsu.loans if loan.lender == rsu.id)


def borrowed_by(dsu: Dsu, rsu: Rsu) -> int:
    return sum(loan.points for loan in dsu.loans if loan.borrower == rsu.id)


def lose_transport(dsu: Dsu, rsu: Rsu, points: int) -> None:
    """The loss comes off the RSU's own transport first, then off its lenders' as listed."""
    own = min(points, rsu.now.transport - lent_by(dsu, rsu))
    _take(rsu, own)
    points -= own
    by_id = {unit.id: unit for unit in dsu.rsus}
    loans = []
    for loan in dsu.loans:
        lost = min(points, loan.points) if loan.borrower == rsu.id else 0
        points -= lost
        _take(by_id[loan.lender], lost)
        if lost < loan.points:
            loans.append(replace(loan, points=loan.points - lost))
    dsu.loans = tuple(loans)


def reduce_loan(dsu: Dsu, lender: str, borrower: str, points: int) -> None:
    """So much of a loan has been lost."""
    loans = (
        replace(loan, points=loan.points - points)
        if (loan.lender, loan.borrower) == (lender, borrower)
        else loan
        for loan in dsu.loans
    )
    dsu.loans = tuple(loan for loan in loans if loan.points)


def end_loans(dsu: Dsu, rsu: Rsu) -> None:
    dsu.loans = tuple(loan for loan in dsu.loans if rsu.id not in (loan.lender, loan.borrower))


def _take(rsu: Rsu, points: int) -> None:
    rsu.now = replace(rsu.now, transport=rsu.now.transport - points)
