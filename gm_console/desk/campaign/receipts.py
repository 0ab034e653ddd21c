"""How a batch of forms was read: what the sender is shown."""

from collections.abc import Iterable
from datetime import datetime
from typing import Annotated, TypedDict

from msgspec import Meta, Struct
from msgspec.structs import replace

from campaign.advice import as_orders
from campaign.kernel.refusal import Fault
from campaign.kernel.words import shortened
from campaign.order_kinds import CHOICES
from campaign.orders import Draft
from campaign.units import Orders
from forms.campaign_orders.outcomes import Outcome, Source
from gm_console.desk.core.submissions import ACCEPTED, DSU_ORDERS, Submission

_LONGEST_QUOTED = 500  # characters


class OrdersData(TypedDict):
    """One DSU's accepted orders."""

    orders: dict[str, Annotated[str, Meta(extra_json_schema={"enum": list(CHOICES)})]]
    plot: list[str]
    night: bool
    smo: bool
    retreat: str | None
    notes: str


class LineData(TypedDict):
    """What became of one line of a form. `why` says why it was skipped."""

    place: str
    text: str
    outcome: Annotated[str, Meta(extra_json_schema={"enum": [o.name.lower() for o in Outcome]})]
    why: str


class ReceiptData(TypedDict):
    """How a batch of forms was read."""

    accepted: dict[str, OrdersData]
    refused: dict[str, list[str]]
    warnings: list[str]
    advice: dict[str, list[str]]
    standing: dict[str, str]
    unread: dict[str, list[str]]
    asked: dict[str, list[str]]
    lines: list[LineData]


class Accepted(Struct, frozen=True):
    """`number` counts this DSU's accepted orders of the day; `warnings` say what will follow."""

    orders: Orders
    number: int
    warnings: list[str]


class Receipt(Struct):
    """`refused` is by DSU; or by side for air, or by file for a fault of the whole form.

    `standing` says what counts instead, for each DSU whose form was refused or held. `asked` has
    the best reading of each refused form that waits to be confirmed.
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
    asked: dict[str, Draft] = {}
    lines: list[LineData] = []

    def refuse(self, subject: str, faults: Iterable[Fault]) -> None:
        if merged := list(dict.fromkeys((*self.refused.get(subject, ()), *faults))):
            self.refused[subject] = merged

    @property
    def faults(self) -> list[Fault]:
        return [fault for faults in self.refused.values() for fault in faults]

    def best_reading(self, dsu: str) -> str:
        draft = self.asked[dsu]
        read = tuple(line for line in draft.lines if line.order)
        return str(as_orders(replace(draft, lines=read))) if read else ""

    def data(self) -> ReceiptData:
        accepted = {dsu: entry.orders for dsu, entry in self.accepted.items()}
        unread = {dsu: list(each.unread) for dsu, each in accepted.items() if each.unread}
        for dsu, draft in self.asked.items():
            unread.setdefault(dsu, []).extend(draft.unread)
        return {
            "accepted": {dsu: orders_data(orders) for dsu, orders in accepted.items()},
            "refused": {
                subject: list(map(str, faults)) for subject, faults in self.refused.items()
            },
            "warnings": self.warnings,
            "advice": {dsu: e.warnings for dsu, e in self.accepted.items() if e.warnings},
            "standing": self.standing,
            "unread": unread,
            "asked": {dsu: list(map(str, draft.questions)) for dsu, draft in self.asked.items()},
            "lines": self.lines,
        }


def line_data(line: Source) -> LineData:
    why = line.why if line.outcome is Outcome.SKIPPED else ""
    return {
        "place": line.place,
        "text": line.text,
        "outcome": line.outcome.name.lower(),
        "why": why,
    }


def not_acted_on(orders: Orders) -> list[str]:
    words = shortened(" / ".join(orders.unread), _LONGEST_QUOTED)
    return [f"Konrad did not act on “{words}”. The GM is shown it."] if words else []


def revision_number(of_day: Iterable[Submission], dsu: str) -> int:
    """How many orders were accepted for a DSU. A form that did not count revised nothing."""
    return sum((r.kind, r.subject, r.status) == (DSU_ORDERS, dsu, ACCEPTED) for r in of_day)


def what_is_replaced(standing: Submission | None, orders: Orders) -> list[str]:
    if standing is None:
        return []
    old = as_orders(standing.read(Draft))
    lost_notes = f" Their notes were: {old.remarks}" if old.remarks not in orders.remarks else ""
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
