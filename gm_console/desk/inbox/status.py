"""The answer to a player who asks where a campaign stands."""

from collections.abc import Iterator

from campaign.battle import Battle
from campaign.kernel.words import counted, listing
from campaign.phases import MUSTER
from gm_console.desk.campaign.awaited import awaited_orders
from gm_console.desk.campaign.battle_players import FIGHTERS, playing_side
from gm_console.desk.campaign.game import OpenCampaign, reading
from gm_console.desk.campaign.oac import directives
from gm_console.desk.campaign.returns import returns_of, who_owes
from gm_console.desk.campaign.volunteers import volunteers
from gm_console.desk.core.actors import OAC
from gm_console.desk.core.deadlines import deadlines_of, local_time, what_is_due
from gm_console.desk.core.outbox import FORM, KIT, SCENARIO_FILES, SET_UP, TURN
from gm_console.desk.inbox.answer import Answer, Request
from gm_console.desk.inbox.fights import own_fights, standing


def where_it_stands(request: Request) -> Answer:
    """With the report, and the form, the kit or a hex game's papers."""
    actor = request.actor
    fights = {fight.sector: standing(request, fight).text for fight in own_fights(request)}
    with reading(request.home, actor, *FIGHTERS) as game:
        day, phase = game.moment
        held = [row.seat for row in game.holders.values() if row.person_id == actor.person]
        battles = [each for each in game.state.open_battles() if playing_side(game, each)]
        side = actor.side or next((playing_side(game, each) for each in battles), "")
        told = [f"It is day {day}: {phase}.", *_deadlines(game, battles), *_forces(game, held)]
        told += (fights.get(battle.sector) or _battle(game, battle, side) for battle in battles)
        told += _idle(game) if actor.role == OAC and game.state.open_battles() else ()
        directed = directives(game, side) if actor.side else {}
        for to, (_, text) in directed.items():
            if actor.role == OAC or to in (side, *held):
                told.append(f"\nThe standing directive to {game.sides.get(to, to)}:\n{text}")
        files = [f"{FORM} {seat}" for seat in held if game.orders_open]
        for sector in (battle.sector for battle in battles):
            papers = (SET_UP, TURN) if sector in fights else (KIT, SCENARIO_FILES)
            files += (f"{what} {sector}" for what in papers)
    report_day = day if side and phase != MUSTER else None
    gist = "They asked where things stand."
    return Answer(gist, told, attachments=files, report_day=report_day, side=side)


def _deadlines(game: OpenCampaign, battles: list[Battle]) -> Iterator[str]:
    zone = game.actor.time_zone or game.options.time_zone
    for sector, deadline in deadlines_of(game).items():
        if sector in ("", *(battle.sector for battle in battles)):
            yield f"{what_is_due(sector)} are due {local_time(deadline.due_at, zone)}."
    if game.row.paused_at:
        yield f"The clock is paused. {game.row.pause_reason}"


def _forces(game: OpenCampaign, held: list[str]) -> Iterator[str]:
    view, is_oac = game.view(), game.actor.role == OAC
    for dsu in view.dsus.values() if held else ():
        if dsu.takes_orders and dsu.side == game.actor.side and (is_oac or dsu.id in held):
            orders = f" Its orders: {dsu.orders}." if dsu.orders else " It has no orders yet."
            air = f" It has {counted(dsu.strikes, 'air strike')}." if dsu.strikes else ""
            yield f"{dsu.id} is at {game.setting.board.label[dsu.sector]}.{orders}{air}"
    late = [dsu for dsu in awaited_orders(game) if dsu in view.dsus]
    if is_oac and late:
        yield f"Orders are awaited for {listing(late)}."


def _idle(game: OpenCampaign) -> Iterator[str]:
    free = [v for v in volunteers(game) if v.side == game.actor.side and not v.playing]
    if names := listing(v.name + " (willing)" * v.willing for v in free):
        yield f"Without a battle, the longest first: {names}."


def _battle(game: OpenCampaign, battle: Battle, side: str) -> str:
    where = f"Your battle at {game.setting.board.label[battle.sector]}"
    if battle.result:
        return f"{where} is entered as a {battle.outcome_for(side, battle.result.outcome)} for you."
    owed = who_owes(game, returns_of(game, battle), side)
    return f"{where} waits for {f'a return from {listing(owed)}' if owed else 'the GM'}."
