"""Giving a campaign's seats to the computer, and taking them away."""

from collections.abc import Iterable

from msgspec.structs import replace

from campaign.kernel.events import GM
from campaign.kernel.refusal import refuse
from campaign.kernel.words import listing, pick
from campaign.phases import MUSTER
from gm_console.desk.campaign.advance import take_step
from gm_console.desk.campaign.computer_orders import computer_seats
from gm_console.desk.campaign.future_orders import lapse_orders
from gm_console.desk.campaign.game import OpenCampaign, writing
from gm_console.desk.campaign.ledger import settle_ledger
from gm_console.desk.campaign.seats import (
    find_seat,
    seat_title,
    take_back_battles,
    take_seat,
    vacate,
)
from gm_console.desk.campaign.side_effects import asking_first
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.links import SEAT, token_for
from gm_console.desk.core.log_entries import SEATS, SETTINGS, note
from gm_console.desk.core.people import Details, save_person
from gm_console.desk.core.settings import WAYS
from gm_console.store.home import Home


def seat_computer(home: Home, actor: Actor, seat: str = "") -> list[str]:
    """Gives it a DSU in place of its commander, or one side's empty seats, or with "" all."""
    with writing(home, actor, GM) as game, asking_first(game, "Seat the computer") as told:
        if game.is_over:
            raise refuse("The campaign is over")
        wanted = [find_seat(game, seat)] if seat else list(game.sides)
        _give(game, (*game.options.computer_seats, *wanted))
        if wanted[0] in game.sides:
            sides = listing(game.sides[side] for side in wanted)
            text = f"The computer plays every {sides} seat that is empty, now or later."
            told.append(note(game, SEATS, text))
            return told
        holder = game.holders.get(wanted[0])
        if holder:
            told += [vacate(game, holder, game.base.day)]
            told += take_back_battles(game, holder.person.name)
        told += lapse_orders(game, wanted[0])
        settle_ledger(game, game.base.day)
        text = f"The computer commands {wanted[0]} until a player is seated there."
        told.append(note(game, SEATS, text, wanted[0]))
        return told


def unseat_computer(home: Home, actor: Actor, seat: str = "") -> list[str]:
    """Takes a DSU from it, or a whole side, or with "" everything."""
    with writing(home, actor, GM) as game:
        seat, given = seat and find_seat(game, seat), game.options.computer_seats
        side_of = {dsu.id: dsu.side for dsu in game.base.dsus.values()}
        before = computer_seats(game)
        kept = [each for each in given if seat and seat not in (each, side_of.get(each))]
        if side_of.get(seat) in kept:
            side = game.sides[side_of[seat]]
            text = f"The computer has {seat} because it has the whole {side} side"
            raise refuse(text, fix="Seat a player there, or take the side from it")
        if len(kept) == len(given):
            raise refuse(f"The computer does not play {seat_title(game, seat) or 'any seat'}")
        _give(game, kept)
        left = len(before) - len(computer_seats(game))
        text = f"The computer leaves {seat if seat in side_of else f'{left} seats'}."
        return [note(game, SEATS, text, seat)]


def play_alone(home: Home, actor: Actor, side: str, player: Details, way: str) -> str:
    """Seats an OAC, gives the computer all that is empty, and lets the days go on without the GM.
    Gives the token of the player's link."""
    with writing(home, actor, GM) as game, asking_first(game, "Begin to play", always=True) as told:
        side = pick(side, game.sides, "side")
        told += take_seat(game, side, save_person(game, player))
        way = pick(way, WAYS, "way to settle battles")
        game.options = replace(game.options, battles=way, go_on_when_all_in=True)
        _give(game, game.sides)
        told.append(note(game, SEATS, "The computer plays every seat that is empty, now or later."))
        text = f"Each day goes on without the GM once all is in, and battles are {WAYS[way]}."
        told.append(note(game, SETTINGS, text))
        if others := sorted(set(game.seats.values()) - {game.seats[side]}):
            told.append(
                f"This changes the campaign for {listing(others)} too. To play alone, make another."
            )
        if game.base.phase == MUSTER:
            told.append(f"The dice are fixed, and day {game.base.day} opens.")
            take_step(game, force=False, rolls={})
        return token_for(game.session, SEAT, game.row.id, game.holders[side].id)


def _give(game: OpenCampaign, seats: Iterable[str]) -> None:
    game.options = replace(game.options, computer_seats=tuple(dict.fromkeys(seats)))
    game.mark_computer_work()
