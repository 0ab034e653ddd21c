"""How a batch of forms was read: what the sender is shown."""

from collections.abc import Iterable
from datetime import datetime
from typing import Annotated, TypedDict

from msgspec import Meta, Struct

from campaign.kernel.refusal import Fault
from campaign.order_kinds import CHOICES
from campaign.units import Orders


class OrdersData(TypedDict):
    """One DSU's accepted orders."""

    orders: Annotated[
        dict[str, str], Meta(extra_json_schema={"additionalProperties": {"enum": list(CHOICES)}})
    ]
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


class Accepted(Struct, frozen=True):
    """`number` counts this DSU's own revisions of the day; `warnings` say what will follow."""

    orders: Orders
    number: int
    warnings: list[str]


class Receipt(Struct):
    """`refused` is by DSU; or by side for air, or by file for a fault of the whole form."""

    day: int
    at: datetime
    stored: bool
    accepted: dict[str, Accepted] = {}
    refused: dict[str, list[Fault]] = {}
    held: list[str] = []
    warnings: list[str] = []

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
        }


def orders_data(orders: Orders) -> OrdersData:
    return {
        "orders": orders.by_rsu,
        "plot": list(orders.plot),
        "night": orders.night,
        "smo": orders.smo,
        "retreat": orders.retreat or None,
        "notes": orders.notes,
    }
