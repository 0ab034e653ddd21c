"""The whole truth about a campaign at one moment. Only the rules and the store may hold it."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from campaign.battle import Battle
from campaign.definition import Setting
from campaign.phases import MUSTER, Ending
from campaign.units import Attachment, Dsu, Rsu


class State(Struct, omit_defaults=True):
    """A rule never changes a state that it is given: it works on a `fork`.

    `dsus` and `attachments` are in the order of the campaign file. `recognised` holds the DSUs
    whose names their enemy knows (K10.2). `edition` tells the store which setting goes with this
    state: the number of the step that revised it, or 0 for the first.
    """

    day: int
    owners: dict[str, str]
    dsus: dict[str, Dsu]
    attachments: dict[str, Attachment]
    phase: str = MUSTER
    recognised: tuple[str, ...] = ()
    ending: Ending | None = None
    edition: int = 0
    # The rest holds for one day.
    forecast: str = ""
    air: dict[str, int] = {}
    refused: tuple[str, ...] = ()
    day_targets: dict[str, list[str]] = {}
    initiative: dict[str, list[int]] = {}
    battles: dict[str, Battle] = {}
    label_uses: dict[str, int] = {}

    def fork(self) -> "State":
        forked = replace(self)
        forked.owners = self.owners.copy()
        forked.dsus = {}
        for dsu in self.dsus.values():
            twin = forked.dsus[dsu.id] = replace(dsu)
            twin.rsus = list(map(replace, dsu.rsus))
        forked.attachments = {key: replace(unit) for key, unit in self.attachments.items()}
        forked.air = self.air.copy()
        forked.initiative = self.initiative.copy()
        forked.battles = self.battles.copy()
        forked.label_uses = self.label_uses.copy()
        return forked

    def on_map(self) -> list[Dsu]:
        return [dsu for dsu in self.dsus.values() if dsu.sector in self.owners]

    def stacks(self) -> dict[str, list[Dsu]]:
        """The DSUs in each occupied sector, as listed."""
        stacks: dict[str, list[Dsu]] = {}
        for dsu in self.on_map():
            stacks.setdefault(dsu.sector, []).append(dsu)
        return stacks

    def rsus(self) -> Iterator[tuple[Dsu, Rsu]]:
        return ((dsu, rsu) for dsu in self.dsus.values() for rsu in dsu.rsus)

    def units(self) -> list[Rsu | Attachment]:
        """All that have strength points."""
        return [*(rsu for _, rsu in self.rsus()), *self.attachments.values()]

    def open_battles(self) -> list[Battle]:
        return [battle for battle in self.battles.values() if not battle.settled]


class Campaign(Struct, frozen=True):
    """A campaign as designed: its setting, its opening position and, if it has one, a seed."""

    setting: Setting
    opening: State
    seed: str | None = None

    def without_platoons(self) -> "Campaign":
        """The same campaign with only the four arms, which plays just the same (K13.3)."""
        opening = self.opening.fork()
        for unit in opening.units():
            unit.platoons = None
        return Campaign(replace(self.setting, equipment={}, establishments={}), opening, self.seed)
