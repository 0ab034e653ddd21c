"""Giving a campaign's seats to the computer, and taking them away."""

from collections.abc import Iterable

from msgspec.structs import replace

from campaign.kernel.events import GM
from campaign.kernel.refusal import refuse
from campaign.kernel.words import listing, pick
from campaign.phases import MUSTER
from gm_console.desk.actors import Actor
from gm_console.desk.computer import computer_seats
from gm_console.desk.ledger import settle_ledger
from gm_console.desk.links import SEAT, token_for
from gm_console.desk.options import WAYS
from gm_console.desk.people import Details, save_person
from gm_console.desk.seating import find_seat, seat_title, take_seat, vacate
from gm_console.desk.sitting import Sitting, writing
from gm_console.desk.turning import take_step
from gm_console.store.home import Home


def seat_computer(home: Home, actor: Actor, seat: str = "") -> list[str]:
    """Gives it a DSU in place of its commander, or one side's empty seats, or with "" all."""
    with writing(home, actor, GM) as sitting:
        if sitting.is_over:
            raise refuse("The campaign is over")
        wanted = [find_seat(sitting, seat)] if seat else list(sitting.sides)
        _give(sitting, (*sitting.options.computer_seats, *wanted))
        if wanted[0] in sitting.sides:
            sides = listing(sitting.sides[side] for side in wanted)
            return [f"The computer plays every {sides} seat that is empty, now or later."]
        holder = sitting.holders.get(wanted[0])
        told = [vacate(sitting, holder, sitting.base.day)] if holder else []
        settle_ledger(sitting, sitting.base.day)
        return [*told, f"The computer commands {wanted[0]} until a player is seated there."]


def unseat_computer(home: Home, actor: Actor, seat: str = "") -> list[str]:
    """Takes a DSU from it, or a whole side, or with "" everything."""
    with writing(home, actor, GM) as sitting:
        seat, given = seat and find_seat(sitting, seat), sitting.options.computer_seats
        side_of = {dsu.id: dsu.side for dsu in sitting.base.dsus.values()}
        before = computer_seats(sitting)
        kept = [each for each in given if seat and seat not in (each, side_of.get(each))]
        if side_of.get(seat) in kept:
            side = sitting.sides[side_of[seat]]
            text = f"The computer has {seat} because it has the whole {side} side"
            raise refuse(text, fix="Seat a player there, or take the side from it")
        if len(kept) == len(given):
            raise refuse(f"The computer does not play {seat_title(sitting, seat) or 'any seat'}")
        _give(sitting, kept)
        left = len(before) - len(computer_seats(sitting))
        return [f"The computer leaves {seat if seat in side_of else f'{left} seats'}."]


def play_alone(home: Home, actor: Actor, side: str, player: Details, way: str) -> str:
    """Seats an OAC, gives the computer all that is empty, and lets the days go on without the GM.
    Gives the token of the player's link."""
    with writing(home, actor, GM) as sitting:
        side = pick(side, sitting.sides, "side")
        take_seat(sitting, side, save_person(sitting.session, player))
        way = pick(way, WAYS, "way to settle battles")
        sitting.options = replace(sitting.options, battles=way, go_on_when_all_in=True)
        _give(sitting, sitting.sides)
        if sitting.base.phase == MUSTER:
            take_step(sitting, force=False, rolls={})
        return token_for(sitting.session, SEAT, sitting.game.id, sitting.holders[side].id)


def _give(sitting: Sitting, seats: Iterable[str]) -> None:
    sitting.options = replace(sitting.options, computer_seats=tuple(dict.fromkeys(seats)))
    sitting.owe_chores()
