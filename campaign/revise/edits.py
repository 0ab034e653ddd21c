"""A revision while it is worked out: the three versions that it compares, and what it will tell."""

from campaign.amendments import RULINGS
from campaign.definition import Setting
from campaign.kernel.events import GM, PUBLIC, Event
from campaign.kernel.refusal import Fault
from campaign.kernel.words import listing, shortened
from campaign.phases import BATTLE_PHASES
from campaign.state import Campaign, State

# The kind of the events that tell a revision's changes.
REVISION = "revision"


class Edits:
    """`setting` and `state` begin as the game's own, and take each edit in turn."""

    def __init__(self, setting: Setting, state: State, copy: Campaign, edited: Campaign) -> None:
        self.setting = setting
        self.state = state.fork()
        self.copy = copy
        self.edited = edited
        self.events: list[Event] = []
        self.faults: list[Fault] = []

    def is_due(self, what: str, copied: object, edited: object, now: object) -> bool:
        """Whether this was edited, and is still to be changed. An edit made too late is a fault."""
        if edited in (copied, now):
            return False
        if now != copied:
            self.outdated(what, copied, now)
        return now == copied

    def outdated(self, what: str, copied: object = None, now: object = None) -> None:
        is_short = all(isinstance(value, int | str) for value in (copied, now))
        since = f": it was {shown(copied)}, and is {shown(now)} now" if is_short else ""
        fix = "Export the campaign again, and make this edit there"
        if self.state.phase in BATTLE_PHASES:
            fix = "Once the day has closed, export the campaign again and make this edit there"
        self.refuse(f"You edited {what}, which has changed since the export{since}", fix)

    def refuse(self, text: str, fix: str, rule: str = "") -> None:
        self.faults.append(Fault(text, rule, fix=fix))

    def refuse_in_battle(self, what: str, sector: str) -> None:
        text = f"{what} cannot change while the battle at {sector} is open"
        self.refuse(text, "Revise it once the battle is settled", "K7")

    def tell(self, audience: str, text: str, place: str = "") -> None:
        """The audience is a side, the public or the GM alone."""
        readers = (audience,) if audience in (PUBLIC, GM) else (audience, GM)
        self.events.append(Event(self.state.day, RULINGS, REVISION, "", text, readers, place=place))

    def tell_change(self, audience: str, what: str, was: object, now: object) -> None:
        self.tell(audience, f"The GM changed {what} from {shown(was)} to {shown(now)}")


def shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return shortened(listing(map(str, value)), 200) or "none"
    return str(value) or "none"
