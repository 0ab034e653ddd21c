"""The opening days of Konrad 1945, played through the real forms, store and rules."""

import sys
from collections.abc import Callable
from itertools import cycle
from random import Random

from msgspec.structs import replace

from campaign.kernel.events import GM, Event
from campaign.kernel.refusal import raise_any
from campaign.losses import figures_of
from campaign.phases import BATTLE_PHASES, ORDERS
from campaign.units import Dsu
from campaign.view import View
from forms.design.files import read_campaign
from forms.roster import Roster, RosterLine
from gm_console.demo.sample_forms import filled_form
from gm_console.desk import clock_settings
from gm_console.desk.campaign import advance, kits, oac, orders, reports, results, seats, templates
from gm_console.desk.campaign.create import new_campaign
from gm_console.desk.campaign.status import status
from gm_console.desk.campaign.verdict import Verdict
from gm_console.desk.core import outbox
from gm_console.desk.core.actors import COMMANDER, Actor
from gm_console.desk.core.submissions import UploadedFile
from gm_console.store.home import Home
from reports.kit.template import bundled_templates
from scenarios.bundled import bundled_campaign
from scenarios.sample_play import sample_orders, sample_result

CAMPAIGN = "konrad-1945"
# The demonstration is the same every time, dice and all.
_SEED = "demo"
_OACS = {"axis": "Sample OAC (Győr)", "soviet": "Sample OAC (Толбухин)"}
_DIRECTIVES = {
    "axis": "Clear the Danube road through Tát, and hold the line facing Székesfehérvár.",
    "soviet": "Give ground slowly. Bicske and Zsámbék must hold until the reserves are up.",
}
_CLOCK = {"time_zone": "Europe/Budapest", "order_days": "3", "battle_days": "10"}
_REMARKS = {"Totenkopf": "Fuel comes up from Győr. We mean to reach Tát tomorrow."}


class Demo:
    """`save` is given each form and paper, by its path in the demonstration's folder."""

    def __init__(self, home: Home, save: Callable[[str, bytes], None]) -> None:
        self.home = home
        self.gm = Actor(GM, CAMPAIGN)
        self._save = save
        self._chance = Random(_SEED)
        self._endings = cycle(("xlsx", "txt", "csv", "txt"))

    def begin(self) -> None:
        content = bundled_campaign(CAMPAIGN)
        campaign = replace(read_campaign(content, CAMPAIGN), seed=_SEED)
        reserves = [RosterLine("", f"Sample Reserve {number}") for number in (1, 2)]
        new_campaign(self.home, self.gm, campaign, CAMPAIGN, content, roster=reserves)
        for side, name in _OACS.items():
            self._seat(side, name)
            oac.give_phrase(self.home, self.gm, side, f"a phrase from {name}")
            oac.send_directive(self.home, self.gm, side, _DIRECTIVES[side])
        templates.add_template(self.home, self.gm, bundled_templates()["lgeneral"])
        self._advance()

    def play_day(self) -> list[Event]:
        """From open orders to the next day's. Gives all that happened on the day."""
        day = self._view().day
        self.send_orders()
        self._advance()
        while (view := self._view()).phase in BATTLE_PHASES:
            for battle in view.battles.values():
                if not battle.settled:
                    self.write_kit(battle.sector)
                    result = sample_result(battle, self._chance)
                    verdict = Verdict(result.outcome, figures_of(result.losses))
                    results.enter_result(self.home, self.gm, battle.sector, verdict)
            self._advance()
        self.write_reports(day)
        return list(reports.day_view(self.home, self.gm, day).events)

    def begin_orders(self) -> None:
        """Leaves the day half done: a deadline runs, and every third commander is awaited."""
        clock_settings.change_options(self.home, self.gm, _CLOCK)
        # The sample players have read all the news so far.
        outbox.mark_done(self.home, self.gm, sys.maxsize, only=False)
        self.send_orders(silent=lambda index: index % 3 == 1)

    def send_orders(self, silent: Callable[[int], bool] = lambda index: False) -> None:
        """Every commander fills in a form, but for those whose turn `silent` picks."""
        for side in _OACS:
            view = status(self.home, self.gm, side).view
            dsus = [dsu for dsu in view.dsus.values() if dsu.takes_orders and dsu.id in view.seats]
            forms = [self._form(view, dsu) for index, dsu in enumerate(dsus) if not silent(index)]
            receipt = orders.send_forms(self.home, self.gm, forms, sent_by=COMMANDER)
            raise_any(receipt.faults)
            self._support(view, [dsu for dsu, e in receipt.accepted.items() if e.orders.plot])

    def write_reports(self, day: int) -> None:
        for name, draw in reports.report_files(self.home, self.gm, day):
            self._save(name, draw())

    def write_kit(self, sector: str) -> None:
        kit = kits.kit(self.home, self.gm, sector)
        for path, content in kit.files.items():
            self._save(f"kits/{kit.name}/{path}", content)

    def _form(self, view: View, dsu: Dsu) -> UploadedFile:
        draft = sample_orders(view, dsu, self._chance)
        remark = _REMARKS.get(dsu.id, "") if view.day == 1 else ""
        draft = replace(
            draft, day=view.day, notes=("Night attack. " * draft.night + remark).strip()
        )
        ending = next(self._endings)
        content = filled_form(reports.order_form(self.home, self.gm, dsu.id, ending), ending, draft)
        self._save(f"forms/day-{view.day:02}/{dsu.id}.{ending}", content)
        return UploadedFile(f"{dsu.id}.{ending}", content)

    def _support(self, view: View, movers: list[str]) -> None:
        """The OAC shares air strikes and idle attachments among DSUs that are near the enemy."""
        near = [dsu.id for dsu in view.dsus.values() if dsu.on_map and view.enemy_adjacent(dsu)]
        favoured = sorted(near, key=lambda dsu: dsu not in movers)[:3]
        if not favoured:
            return
        share, odd = divmod(view.air[view.audience], len(favoured))
        strikes = {dsu: share + (index < odd) for index, dsu in enumerate(favoured)}
        oac.assign_air(self.home, self.gm, strikes)
        idle = [unit.id for unit in view.attachments.values() if not (unit.dsu or unit.destroyed)]
        oac.attach(self.home, self.gm, dict(zip(idle, favoured, strict=False)))

    def _advance(self) -> None:
        if advance.advance(self.home, self.gm).view.phase == ORDERS:
            for seat in status(self.home, self.gm).empty_seats:
                # Players are numbered, as a name taken from the DSU would tell the enemy of it.
                self._seat(seat, f"Sample Player {len(self._view().seats) - 1:02}")

    def _seat(self, seat: str, name: str) -> None:
        handle = f"sample{len(self._view().seats) + 1:02}"
        line = RosterLine("", name, seat, email=f"{handle}@example.org", handle=handle)
        seats.load_roster(self.home, self.gm, Roster([line], []))

    def _view(self) -> View:
        return status(self.home, self.gm).view
