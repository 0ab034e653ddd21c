"""Keeping battles moving: marking turns, and handing a battle to someone who will play it."""

from werkzeug import Response

from campaign.kernel.events import GM
from gm_console.desk.campaign import stand_ins, turn_marks, volunteers
from gm_console.desk.campaign.battle_players import FIGHTERS
from gm_console.desk.core.actors import OAC, SEATED
from gm_console.desk.sector_battles import stalls
from gm_console.desk.views import seen
from gm_console.web import fields
from gm_console.web.pages.battle import BATTLE, battle
from gm_console.web.pages.home import front
from gm_console.web.pages.seats import seats
from gm_console.web.routing import action, desk, go_to


@action(f"{BATTLE}/played", *FIGHTERS, back=battle)
def mark_played(day: int, sector: str) -> list[str] | Response:
    told = turn_marks.mark_played(*desk(), day, sector, fields.needed("turn"))
    return go_to(front, told) if fields.ticked("from_front") else told


@action(f"{BATTLE}/turn", GM, *FIGHTERS, back=battle)
def set_turn(day: int, sector: str) -> list[str]:
    turn, awaited = fields.number("turn") or 0, fields.text("awaited")
    return turn_marks.set_turn(*desk(), day, sector, turn, awaited)


@action("/battles/hand", GM, OAC, back=front, sees=(seen.moment, seen.stand_ins), about="sector")
def hand_battle() -> list[str]:
    sector, dsu, player = map(fields.text, ("sector", "for", "player"))
    return stand_ins.hand_battle(*desk(), sector, dsu, player, fields.needed("day"))


@action("/battles/take-over", GM, back=front, sees=(seen.moment, seen.paces), about="sector")
def computer_takes_over() -> list[str]:
    day, sector, side = fields.needed("day"), fields.text("sector"), fields.text("for")
    return stalls.computer_takes_over(*desk(), day, sector, side)


@action("/willing", *SEATED, back=front, sees=())
def say_willing() -> list[str]:
    return volunteers.say_willing(*desk(), fields.ticked("willing"))


@action("/seats/willing", GM, back=front, sees=())
def note_willing() -> list[str]:
    return volunteers.say_willing(*desk(), fields.ticked("willing"), fields.text("name"))


@action("/seats/approve", GM, back=seats, sees=())
def approve_reserve() -> list[str]:
    return volunteers.approve_reserve(*desk(), fields.text("name"), fields.text("for"))
