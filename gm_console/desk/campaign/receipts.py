"""How a batch of forms was read: what the sender is shown."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from msgspec import Struct

from campaign.kernel.refusal import Fault
from campaign.units import Orders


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

    def data(self) -> dict[str, Any]:
        return {
            "accepted": {dsu: orders_data(entry.orders) for dsu, entry in self.accepted.items()},
            "refused": {
                subject: list(map(str, faults)) for subject, faults in self.refused.items()
            },
            "warnings": self.warnings,
            "advice": {dsu: e.warnings for dsu, e in self.accepted.items() if e.warnings},
        }


def orders_data(orders: Orders) -> dict[str, Any]:
    return {
        "orders": orders.by_rsu,
        "plot": list(orders.plot),
        "night": orders.night,
        "smo": orders.smo,
        "retreat": orders.retreat or None,
        "notes": orders.notes,
    }
