"""What players are told when the campaign moves, and who is told."""

from collections.abc import Iterable, Sequence
from typing import Unpack

from campaign.battle import Battle
from campaign.kernel.events import PUBLIC, Event
from gm_console.desk.campaign.game import OpenCampaign
from gm_console.desk.core.deadlines import deadlines_of, local_time
from gm_console.desk.core.open_game import OpenGame
from gm_console.desk.core.outbox import (
    CALL,
    KIT,
    SCENARIO_FILES,
    SET_UP,
    TURN,
    Extras,
    mail_seats,
    post,
    tell_reserve,
    tell_seats,
)
from gm_console.desk.core.people import find_person
from gm_console.store.schema import Seat


def announce_ruling(game: OpenGame, events: Sequence[Event], sides: Iterable[str]) -> None:
    public = "\n".join(str(event) for event in events if event.shown_to(PUBLIC))
    for side in sides:
        if told := "\n".join(str(event) for event in events if event.shown_to(side)):
            posted = bool(public) and post(game, side, "a ruling by the GM", public)
            seats = seats_of(game, side)
            tell_seats(game, seats, "a ruling by the GM", told, posted=posted and told == public)


def tell_battle(
    game: OpenCampaign,
    battle: Battle,
    side: str,
    subject: str,
    body: str,
    posted: bool = False,
    **extras: Unpack[Extras],
) -> None:
    """Tells those who play a side in a battle, or its OAC if nobody does."""
    holders, seats = game.holders, []
    stand_ins = set()
    for force in battle.forces_of(side):
        if force.dsu in battle.stand_ins:
            stand_ins.add(battle.stand_ins[force.dsu])
        elif force.dsu in holders:
            seats.append(holders[force.dsu])
    if not seats and not stand_ins and side in holders:
        seats.append(holders[side])
    for name in sorted(stand_ins):
        if own := [row for row in holders.values() if row.person.name == name]:
            seats.append(own[0])
        elif person := find_person(game, name):
            tell_reserve(game, person, subject, body, side, **extras)
    tell_seats(game, seats, subject, body, posted=posted, **extras)


def tell_player(
    game: OpenCampaign, name: str, subject: str, body: str, side: str = "", **extras: Unpack[Extras]
) -> None:
    """Tells one seated player, or a stand-in for `side`."""
    if own := [row for row in game.holders.values() if row.person.name == name]:
        tell_seats(game, own[:1], subject, body, **extras)
    elif name and (person := find_person(game, name)):
        tell_reserve(game, person, subject, body, side, **extras)


def tell_no_stand_in(game: OpenCampaign, sector: str, dsu: str) -> None:
    text = f"You play {dsu} at {sector} yourself."
    tell_player(game, game.seats.get(dsu, ""), "a change of stand-in", text, kind=CALL)


def tell_stand_in(game: OpenCampaign, battle: Battle, dsu: str, player: str) -> None:
    """They get what the commander got, and the commander hears of it."""
    where, side = game.setting.board.label[battle.sector], game.base.dsus[dsu].side
    role = "attacks" if side == battle.attacker else "defends"
    text = f"You stand in for {dsu}, which {role} at {where}."
    if deadline := deadlines_of(game).get(battle.sector):
        text += f" Reports are due {local_time(deadline.due_at, game.options.time_zone)}."
    files = [f"{what} {battle.sector}" for what in (KIT, SCENARIO_FILES, SET_UP, TURN)]
    tell_player(game, player, "you stand in", text, side, kind=CALL, attachments=files)
    if (holder := game.holders.get(dsu)) and holder.person.name != player:
        mail_seats(game, [holder], "a stand-in", f"{player} plays {dsu} for you at {where}.")


def seats_of(game: OpenGame, side: str) -> list[Seat]:
    return [row for row in game.holders.values() if row.side == side]
