"""Playing a case file in memory, through the same rules and order reader as a real campaign."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from campaign.battle import DRAW, Result
from campaign.day import Step, open_day, play_on
from campaign.fog import view_for
from campaign.inputs import Inbox
from campaign.kernel.dice import Dice, seeded_secret
from campaign.kernel.events import GM, Event
from campaign.kernel.refusal import Refusal, raise_any, refuse
from campaign.kernel.words import suggestion
from campaign.ladder import Award, battle_awards, day_awards
from campaign.phases import BATTLE_PHASES, OVER
from campaign.record import day_record
from campaign.results import players_in
from campaign.seats import Tenure, check_seat
from campaign.view import View
from forms.campaign_orders.reader import read_order_text
from forms.cases import Case, Play


class TriedDay(Struct, frozen=True):
    """`refusals` says why orders or air were refused; `failures`, which expectations failed."""

    view: View
    record: dict[str, Any]
    refusals: tuple[str, ...]
    failures: tuple[str, ...]


def try_case(case: Case) -> list[TriedDay]:
    trial = _Trial(case)
    days = []
    for play in case.plays:
        with _placed(play.place):
            days.append(trial.play_day(play))
    return days


def mismatches(expected: Any, actual: Any, path: str = "expect") -> Iterator[str]:
    """Tables match on the keys given; lists and values match whole."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        for key, value in expected.items():
            if key in actual:
                yield from mismatches(value, actual[key], f"{path}.{key}")
            else:
                yield f"{path}.{key}: the record has no such key. {suggestion(key, actual)}".strip()
    elif expected != actual or isinstance(expected, bool) != isinstance(actual, bool):
        wanted, found = (json.dumps(v, ensure_ascii=False, default=str) for v in (expected, actual))
        yield f"{path}: expected {wanted}, but it is {found}"


@contextmanager
def _placed(place: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        faults = (
            replace(fault, place=", ".join(filter(None, (place, fault.place))))
            for fault in refusal.faults
        )
        raise Refusal(*faults) from None


class _Trial:
    def __init__(self, case: Case) -> None:
        self.setting = case.campaign.setting
        self.state = case.campaign.opening
        self.secret = seeded_secret("try" if case.campaign.seed is None else case.campaign.seed)
        self.held: dict[str, Tenure] = {}
        self.spellings: dict[str, str] = {}
        self.past: list[Tenure] = []
        self.awards: list[Award] = []
        self.events: list[Event] = []

    @property
    def seats(self) -> dict[str, str]:
        return {seat: tenure.player for seat, tenure in self.held.items()}

    def play_day(self, play: Play) -> TriedDay:
        if self.state.phase == OVER:
            text = f"The campaign ended on day {self.state.day}, before this [[play]]"
            raise refuse(text, "K12.1", fix="Take it out, or raise “days”")
        dice = Dice(self.secret, given=play.dice, otherwise=play.otherwise)
        self.events = []
        self._take(open_day(self.setting, self.state, dice))
        self._seat(play.seats)
        refusals = self._hand_in(play)
        self._take(play_on(self.setting, self.state, dice))
        self._seat(play.late_seats)
        while self.state.phase in BATTLE_PHASES:
            self._enter_results(play.results)
            self._take(play_on(self.setting, self.state, dice))
        for sector in play.results:
            if sector not in self.state.battles:
                fix = f"Battles were fought at: {', '.join(self.state.battles) or 'no sector'}"
                raise refuse(
                    f"There is a result for {sector}, which had no battle", "K7.2", fix=fix
                )
        view = view_for(GM, self.setting, self.state, self.events)
        record = dict(day_record(view, self._ladder()))
        return TriedDay(view, record, tuple(refusals), tuple(mismatches(play.expect, record)))

    def _take(self, step: Step) -> None:
        self.state = step.state
        self.events += step.events

    def _seat(self, seats: Mapping[str, str]) -> None:
        day = self.state.day
        self.past += (
            replace(self.held.pop(seat), left_day=day) for seat in seats if seat in self.held
        )
        for seat, player in seats.items():
            if player:
                player = self.spellings.setdefault(player.casefold(), player)
                check_seat(self.setting, self.state, self.seats, seat, player)
                self.held[seat] = Tenure(player, seat, day)

    def _hand_in(self, play: Play) -> list[str]:
        inbox = Inbox(self.setting, self.state)
        refusals: list[str] = []
        if play.orders:
            reading = read_order_text(play.orders, "orders", view_for(GM, self.setting, self.state))
            raise_any(
                [*reading.faults, *(f for faults in reading.unknown.values() for f in faults)]
            )
            for draft in reading.drafts:
                try:
                    inbox.give_orders(draft)
                except Refusal as refusal:
                    refusals += (f"{draft.dsu}: {fault}" for fault in refusal.faults)
        for side in self.setting.sides:
            strikes = {dsu: n for dsu, n in play.air.items() if self.state.dsus[dsu].side == side}
            try:
                inbox.assign_air(side, strikes)
            except Refusal as refusal:
                refusals += map(str, refusal.faults)
        for attachment, dsu in play.attach.items():
            inbox.attach(attachment, dsu)
        self.state = inbox.state
        return refusals

    def _enter_results(self, results: Mapping[str, Result]) -> None:
        inbox = Inbox(self.setting, self.state)
        for battle in self.state.open_battles():
            result = results.get(battle.sector, Result(DRAW))
            inbox.enter_result(
                battle.sector, replace(result, players=players_in(battle, self.seats))
            )
            self.awards += battle_awards(self.setting, inbox.state.battles[battle.sector])
        self.state = inbox.state

    def _ladder(self) -> dict[str, int]:
        tenures = [*self.past, *self.held.values()]
        points = dict.fromkeys(sorted({tenure.player for tenure in tenures}), 0)
        for award in (*self.awards, *day_awards(self.setting, self.state, tenures)):
            points[award.player] += award.points
        return points
