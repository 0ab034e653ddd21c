"""What has just happened, with the results ahead of the routine."""

from collections.abc import Sequence
from typing import NamedTuple

from campaign.kernel.events import Event
from scenarios.europa.rules.air_combat import NO_EFFECT

_RESULTS = frozenset(
    (
        *("verdict", "surrender", "capitulation", "undo", "ruling", "skipped", "combat"),
        *("overrun", "loss", "cadre", "capture", "damage", "drop", "called off"),
    )
)
_ROUTINE = frozenset(
    (
        *("working", "turn", "move", "deploy", "attack", "points", "replacements", "repair"),
        *("interdiction", "mission", "antiaircraft", "embark"),
    )
)
_MOST_TOLD = 6


class News(NamedTuple):
    """`first` is what the reader is told at once, and `whole` all that happened."""

    first: list[Event]
    whole: Sequence[Event]

    @classmethod
    def of(cls, events: Sequence[Event]) -> "News":
        """Of a long story, only the results. Of mere routine, only its end."""
        notable = (e for e in events if cls.is_result(e) or e.kind not in _ROUTINE)
        told = list({event.text: event for event in notable}.values())
        if len(told) > _MOST_TOLD:
            told = [event for event in told if cls.is_result(event)] or told
        routine = [event for event in events if event.kind not in ("working", "turn")]
        told.sort(key=lambda event: not cls.is_result(event))
        return cls(told or routine[-_MOST_TOLD:], events)

    @property
    def places(self) -> set[str]:
        return {event.place for event in self.first if self.is_result(event) and event.place}

    @property
    def last_place(self) -> str:
        """Where the last order took effect."""
        fights = [event for event in self.whole if event.kind in ("combat", "landing", "overrun")]
        return next((event.place for event in reversed(fights or self.whole) if event.place), "")

    @staticmethod
    def is_result(event: Event) -> bool:
        if event.kind in ("air combat", "antiaircraft"):
            return not event.text.endswith(NO_EFFECT)
        return event.kind in _RESULTS
