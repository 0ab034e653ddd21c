"""What was made of one form."""

from datetime import datetime

from msgspec import Struct

from campaign.kernel.refusal import Fault
from campaign.orders import Draft


class Reading(Struct, frozen=True):
    """`drafts` has one draft for each block of the form, in order, not yet judged by the rules.

    `unknown` holds the blocks whose DSU could not be told, by the name as typed. `faults` belong
    to no one DSU. `sent` and `sender` are a mail's date and address.
    """

    drafts: tuple[Draft, ...] = ()
    unknown: dict[str, tuple[Fault, ...]] = {}
    faults: tuple[Fault, ...] = ()
    warnings: tuple[str, ...] = ()
    sent: datetime | None = None
    sender: str = ""
