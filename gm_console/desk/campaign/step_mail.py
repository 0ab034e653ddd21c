"""The one mail that a step sends to each player whom it concerns."""

from collections.abc import Iterable, Mapping

from campaign.battle import Battle
from campaign.day import Step
from campaign.kernel.events import PUBLIC, Event
from campaign.phases import ORDERS, OVER
from gm_console.desk.campaign.battle_players import returner_of
from gm_console.desk.campaign.game import OpenCampaign
from gm_console.desk.campaign.history import History
from gm_console.desk.campaign.notifications import seats_of
from gm_console.desk.campaign.oac import directives
from gm_console.desk.core.deadlines import deadlines_of, local_time
from gm_console.desk.core.outbox import (
    CALL,
    FORM,
    KIT,
    leave_to_pass_on,
    mail_seats,
    post,
    tell_seats,
)
from gm_console.desk.core.settings import BY_COMPUTER, REPORTED
from gm_console.desk.core.submissions import DSU_ORDERS
from gm_console.store.schema import Seat

_NEWS = ("result", "capture", "battle", "weather", "end")


def announce_step(game: OpenCampaign, step: Step, ways: Mapping[str, str]) -> None:
    """A chat gets the public news. `ways` says how each open battle is settled."""
    state = step.state
    doing = {ORDERS: "orders are open", OVER: "the campaign is over"}.get(state.phase, state.phase)
    subject, report_day = f"day {state.day}, {doing}", (step.closing or state).day
    public = "\n".join([*map(str, _news(step.events)), *_due(game, game.options.time_zone)])
    letters = _Letters(game, step, ways) if game.options.smtp_host else None
    for side in game.sides:
        people: dict[int, list[Seat]] = {}
        for row in seats_of(game, side):
            people.setdefault(row.person_id, []).append(row)
        unreached = []
        for seats in people.values():
            if not (letters and seats[0].person.email):
                unreached += seats
            elif letter := letters.for_holder_of(seats):
                text, files = letter
                mail_seats(game, seats, subject, text, report_day, kind=CALL, attachments=files)
        if not post(game, side, subject, public):
            leave_to_pass_on(game, unreached, subject, public, report_day)
    for misfit in game.misfits:
        if misfit.kind == DSU_ORDERS and (holder := game.holders.get(misfit.subject)):
            text = f"The orders that you left for day {state.day} are not legal now. {misfit.why}"
            tell_seats(game, [holder], "your orders no longer fit", text)


class _Letters:
    """An OAC hears of every step. A commander hears of each new day, and of their own battle."""

    def __init__(self, game: OpenCampaign, step: Step, ways: Mapping[str, str]) -> None:
        self._game, self._step, self._ways = game, step, ways
        # Those who had no mail since the morning have not heard how the day's battles went.
        closed = History(game).events_on(step.closing.day) if step.closing else ()
        fought = [event for event in _news(closed) if event.kind in ("result", "capture")]
        self._news = list(dict.fromkeys([*fought, *_news(step.events)]))
        self._directives = {side: directives(game, side) for side in game.sides}

    def for_holder_of(self, seats: list[Seat]) -> tuple[str, list[str]] | None:
        """The text and what is attached; None if the step does not concern them."""
        game, state, person, side = self._game, self._step.state, seats[0].person, seats[0].side
        held = [row.seat for row in seats]
        battles = [each for each in state.open_battles() if self._plays(person.name, each)]
        if not (side in held or battles or state.phase in (ORDERS, OVER)):
            return None
        places = self._places_of(held) | {battle.sector for battle in battles}
        news = [str(e) for e in self._news if side in held or e.place in ("", *places)]
        tasks, files = [], []
        for battle in battles:
            role = "attack" if side == battle.attacker else "defend"
            tasks.append(f"You {role} at {game.setting.board.label[battle.sector]}.")
            files += [f"{KIT} {battle.sector}"] if self._ways[battle.sector] == REPORTED else []
        if state.phase == ORDERS:
            ordered = [seat for seat in held if seat == side or state.dsus[seat].takes_orders]
            files += (f"{FORM} {seat}" for seat in ordered)
            for dsu in (state.dsus[seat] for seat in ordered if seat != side):
                tasks.append(
                    f"{dsu.id} has these orders, unless you send others: {dsu.orders}."
                    if dsu.orders
                    else f"{dsu.id} needs your orders for day {state.day}."
                )
            tasks += _due(game, person.time_zone or game.options.time_zone) if ordered else []
            standing = self._directives[side] if side not in held else {}
            words = (standing[to][1] for to in (side, *ordered) if to in standing)
            tasks += (f"\nYour OAC's directive stands:\n{text}" for text in words)
        text = "\n\n".join("\n".join(lines) for lines in (tasks, news) if lines)
        return text or "The report says where things stand.", files

    def _plays(self, name: str, battle: Battle) -> bool:
        players = (returner_of(self._game, battle, force) for force in battle.forces)
        return self._ways.get(battle.sector, BY_COMPUTER) != BY_COMPUTER and name in players

    def _places_of(self, held: list[str]) -> set[str]:
        """Where these DSUs stand, and where they fought that day."""
        step = self._step
        battles = (step.closing or step.state).battles.values()
        fought = {battle.sector for battle in battles if {*battle.dsus} & {*held}}
        return fought | {dsu.sector for dsu in step.state.dsus.values() if dsu.id in held}


def _news(events: Iterable[Event]) -> list[Event]:
    return [event for event in events if event.kind in _NEWS and event.shown_to(PUBLIC)]


def _due(game: OpenCampaign, time_zone: str) -> list[str]:
    deadline = deadlines_of(game).get("")
    return [f"Orders are due {local_time(deadline.due_at, time_zone)}."] if deadline else []
