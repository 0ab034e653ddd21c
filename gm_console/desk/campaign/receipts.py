"""How a batch of forms was read: what the sender is shown."""

from collections.abc import Iterable
from datetime import datetime
from typing import Annotated, TypedDict

from msgspec import Meta, Struct

from campaign.advice import as_orders
from campaign.kernel.refusal import Fault
from campaign.order_kinds import CHOICES
from campaign.orders import Draft
from campaign.units import Orders
from gm_console.desk.core.submissions import ACCEPTED, DSU_ORDERS, Submission


class OrdersData(TypedDict):
    """One DSU's accepted orders."""

    orders: dict[str, Annotated[str, Meta(extra_json_schema={"enum": list(CHOICES)})]]
    plot: list[str]
    night: bool
    smo: bool
    retreat: str | None
    notes: str


class ReceiptData(TypedDict):
    """How a batch of forms was read."""

    accepted: dict[str, OrdersData]
    refused: dict[str, list[str]]
    warnings: list[str]
    advice: dict[str, list[str]]
    standing: dict[str, str]


class Accepted(Struct, frozen=True):
    """`number` counts this DSU's accepted orders of the day; `warnings` say what will follow."""

    orders: Orders
    number: int
    warnings: list[str]


class Receipt(Struct):
    """`refused` is by DSU; or by side for air, or by file for a fault of the whole form.

    `standing` says what counts instead, for each DSU whose form was refused or held.
    """

    day: int
    at: datetime
    stored: bool
    accepted: dict[str, Accepted] = {}
    refused: dict[str, list[Fault]] = {}
    held: list[str] = []
    skipped: list[str] = []
    warnings: list[str] = []
    standing: dict[str, str] = {}

    def refuse(self, subject: str, faults: Iterable[Fault]) -> None:
        if merged := list(dict.fromkeys((*self.refused.get(subject, ()), *faults))):
            self.refused[subject] = merged

    @property
    def faults(self) -> list[Fault]:
        return [fault for faults in self.refused.values() for fault in faults]

    def data(self) -> ReceiptData:
        return {
            "accepted": {dsu: orders_data(entry.orders) for dsu, entry in self.accepted.items()},
            "refused": {
                subject: list(map(str, faults)) for subject, faults in self.refused.items()
            },
            "warnings": self.warnings,
            "advice": {dsu: e.warnings for dsu, e in self.accepted.items() if e.warnings},
            "standing": self.standing,
        }


def revision_number(of_day: Iterable[Submission], dsu: str) -> int:
    """How many orders were accepted for a DSU. A form that did not count revised nothing."""
    return sum((r.kind, r.subject, r.status) == (DSU_ORDERS, dsu, ACCEPTED) for r in of_day)


def what_is_replaced(standing: Submission | None, orders: Orders) -> list[str]:
    if standing is None:
        return []
    old = as_orders(standing.read(Draft))
    lost_notes = f" Their notes were: {old.notes}" if old.notes not in orders.notes else ""
    if str(old) == str(orders) and not lost_notes:
        return []
    return [f"This replaces the orders from {standing.sender}: {old}.{lost_notes}"]


def what_stands(dsu: str, day: int, standing: Submission | None, *, closed: bool = False) -> str:
    """`closed` is for a day whose orders are being carried out, or have been."""
    if standing:
        orders = as_orders(standing.read(Draft))
        verb = "counted" if closed else "still stand"
        return f"For day {day}, the orders from {standing.sender} {verb}: {orders}."
    if closed:
        return f"{dsu} had no orders from a player for day {day} (K3.8)."
    return f"{dsu} has no orders for day {day}. Without any, it defends where it stands (K3.8)."


def orders_data(orders: Orders) -> OrdersData:
    return {
        "orders": orders.by_rsu,
        "plot": list(orders.plot),
        "night": orders.night,
        "smo": orders.smo,
        "retreat": orders.retreat or None,
        "notes": orders.notes,
    }
