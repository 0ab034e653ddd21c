"""Events: what happened, why, and who may know."""

from msgspec import Struct

from campaign.kernel.dice import Roll

# An audience is one of these two, or a side's id.
GM = "gm"
PUBLIC = "public"

# The kind of the event that publishes the first dice secret's hash (K11.1). It is no news, so a
# day's story leaves it out: it stands with the dice keys, and in the log.
DICE_PROMISE = "dice"


class Event(Struct, frozen=True, omit_defaults=True, gc=False):
    """One outcome that explains itself.

    Where the sides may know different things about an outcome, each gets an event of its own
    wording, and the GM a third with the whole truth.
    """

    day: int
    stage: str
    kind: str
    rule: str
    text: str
    seen_by: tuple[str, ...]
    rolls: tuple[Roll, ...] = ()
    place: str = ""
    unit: str = ""

    def shown_to(self, audience: str) -> bool:
        return audience in self.seen_by or PUBLIC in self.seen_by

    def __str__(self) -> str:
        return f"{self.text} ({self.rule})." if self.rule else f"{self.text}."
