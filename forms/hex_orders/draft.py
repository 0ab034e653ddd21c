"""What has been read of a form so far."""

from typing import NamedTuple

from campaign.kernel.refusal import Fault, Refusal, refuse
from forms.hex_orders.headings import Heading
from forms.limits import MOST_NOTES
from scenarios.europa.commands import Command
from scenarios.europa.model.basics import Phase

MOST_ORDERS = 2000
MOST_FAULTS = 200


class Entry(NamedTuple):
    """`phase` is that of a heading straight above the order, or beside it."""

    command: Command
    place: str
    phase: Phase | None = None


class Draft:
    """`parts` has the orders of each text, attachment or sheet that gives any."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.side = ""
        self.day: int | None = None
        self.parts: list[list[Entry]] = []
        self.faults: list[Fault] = []
        self.unread: list[str] = []
        self._unread_size = 0
        self._entries: list[Entry] = []
        self._phase: Phase | None = None

    @property
    def progress(self) -> int:
        """Grows with each order that is met, whether or not it is understood."""
        return sum(map(len, self.parts)) + len(self.faults)

    def begin_part(self) -> None:
        self._entries, self._phase = [], None

    def add(self, command: Command, place: str) -> None:
        if not self._entries:
            self.parts.append(self._entries)
        self._entries.append(Entry(command, place, self._phase))
        self._phase = None
        if len(self._entries) > MOST_ORDERS:
            text = f"The form has more than the limit of {MOST_ORDERS:,} orders"
            raise refuse(text, place=self.name, fix="Send the orders of one turn")

    def head(self, heading: Heading, place: str) -> None:
        self._phase = heading.phase or self._phase
        if heading.side and self.side not in ("", heading.side):
            text = f"The form is for both the {self.side} and the {heading.side} side"
            self.fault(Fault(text, place=place, fix="Name only your own side"))
        self.side = self.side or heading.side
        for day in heading.days:
            if self.day not in (None, day):
                text = f"The form is for both turn {self.day} and turn {day}"
                self.fault(Fault(text, place=place, fix="Name only the turn that is to be played"))
            self.day = day if self.day is None else self.day

    def leave_unread(self, words: str, place: str) -> None:
        self.unread.append(words)
        self._unread_size += len(words)
        if self._unread_size > MOST_NOTES:
            text = f"The words that are not orders pass the limit of {MOST_NOTES:,} characters"
            raise refuse(text, place=place, fix="Send the orders alone")

    def fault(self, fault: Fault) -> None:
        self.faults.append(fault)
        if len(self.faults) > MOST_FAULTS:
            text = "So much is not understood that this does not seem to be an order form"
            summary = Fault(text, place=self.name, fix="Send the orders alone")
            raise Refusal(summary, *self.faults[:5])
