"""A design: a campaign with its roster, as a campaign file gives them."""

from msgspec import Struct

from campaign.kernel.refusal import Fault
from campaign.state import Campaign
from forms.roster import RosterLine


class Design(Struct, frozen=True):
    """`warnings` are what a reader found odd. `remarks` are for a writer to put at the top.

    `step` says at which moment of a running campaign it was exported, if it was.
    """

    campaign: Campaign
    roster: tuple[RosterLine, ...] = ()
    warnings: tuple[Fault, ...] = ()
    remarks: tuple[str, ...] = ()
    step: str = ""
