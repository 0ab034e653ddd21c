"""Who is asking."""

from datetime import datetime

from msgspec import Struct

from campaign.kernel.events import GM, PUBLIC
from campaign.kernel.refusal import Fault, Refusal

OAC, COMMANDER, RESERVE = "oac", "commander", "reserve"
ORGANISER, SIGN_UP, HOST = "organiser", "sign-up", "host"
# The name under which the computer's own work is stored.
COMPUTER = "The computer"
SEATED = (OAC, COMMANDER)
IN_THE_GAME = (GM, *SEATED)
ANYONE = (*IN_THE_GAME, RESERVE, ORGANISER, SIGN_UP, HOST, PUBLIC)


class Actor(Struct, frozen=True):
    """`game` is a game's id; empty stands for the only one in the home.

    Those who came by a link also have their game's `title` and `kind`, and the row ids `tenure`
    and `person` if the link is their own.
    """

    role: str
    game: str = ""
    name: str = "GM"
    seat: str = ""
    side: str = ""
    time_zone: str = ""
    title: str = ""
    kind: str = ""
    tenure: int | None = None
    person: int | None = None
    archived: bool = False
    # The marks of the questions that they have said yes to. A program has None, and is not asked.
    agreed: frozenset[str] | None = None
    # For one who asks by mail, when the mailbox received it. It counts from then.
    received: datetime | None = None

    @property
    def audience(self) -> str:
        if self.role == GM:
            return GM
        return self.side if self.role in SEATED else PUBLIC

    def need(self, *roles: str) -> None:
        if self.role not in roles:
            raise Forbidden(Fault("Your link does not allow that", fix="Ask the GM"))

    def need_side(self, side: str) -> None:
        """The GM, or someone seated on this side."""
        if self.audience not in (GM, side):
            raise Forbidden(Fault("That belongs to the other side", "K10"))


class Forbidden(Refusal):
    """The actor's role does not allow this."""


class Missing(Refusal):
    """There is no such thing, or none that the actor may know of."""


class Stale(Refusal):
    """The campaign has moved on since the asker looked."""
