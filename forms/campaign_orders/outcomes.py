"""What became of each line of a message."""

from dataclasses import dataclass
from enum import IntEnum


class Outcome(IntEnum):
    """A line ends in the last of these that any of its clauses does."""

    SKIPPED = 0
    READ = 1
    UNREAD = 2
    ASKED = 3


@dataclass(eq=False)
class Source:
    """A line of a message or a row of a table. `why` says why it was skipped.

    `speaker` is the name that a chat has put before it.
    """

    place: str
    text: str
    outcome: Outcome = Outcome.SKIPPED
    why: str = ""
    speaker: str = ""

    def mark(self, outcome: Outcome) -> None:
        self.outcome = max(self.outcome, outcome)
