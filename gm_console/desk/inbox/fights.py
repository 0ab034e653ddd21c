"""A mail to a campaign that is a turn of a sector battle's hex game."""

import re
from contextlib import suppress
from typing import NamedTuple

from campaign.kernel.refusal import Refusal, refuse
from campaign.kernel.words import listing
from forms.replies.words import THE_MAIL
from gm_console.desk.campaign.battle_method import players_of
from gm_console.desk.campaign.battle_players import FIGHTERS
from gm_console.desk.campaign.game import reading
from gm_console.desk.core.actors import OAC, Actor
from gm_console.desk.core.outbox import TURN
from gm_console.desk.core.reply_keys import FIGHT, fight_mark
from gm_console.desk.hex import game as hex_game
from gm_console.desk.hex.orders import leave_to_computer
from gm_console.desk.inbox import battles, hex_turns
from gm_console.desk.inbox.answer import Answer, Request, refused
from gm_console.desk.sector_battles.method import enter_fight
from gm_console.desk.sector_battles.turn_mail import players_fight

_LEAVES = re.compile(r"leave (?:it|the battle|the rest) to the computer\W*", re.IGNORECASE)


class OwnFight(NamedTuple):
    """`player` is the sender as the hex game knows them, and `side` theirs in the campaign."""

    sector: str
    side: str
    player: Actor


class Standing(NamedTuple):
    text: str
    is_their_go: bool = False
    is_asked: bool = False


def own_fights(request: Request) -> list[OwnFight]:
    """Those that wait for the sender, now or in a later turn."""
    home, actor = request.home, request.actor
    with reading(home, actor, *FIGHTERS) as game:
        found = [
            (battle.sector, side)
            for battle in game.state.open_battles()
            for side in (battle.attacker, battle.defender)
            if actor.side in ("", side) and actor.name in players_of(game, battle, side)
            if not battle.result and players_fight(game, battle.sector)
        ]
    return [OwnFight(at, side, enter_fight(home, actor, None, at)) for at, side in found]


def standing(request: Request, fight: OwnFight) -> Standing:
    player, where = fight.player, f"Your battle at {fight.sector}"
    with hex_game.reading(request.home, player, OAC) as game:
        state, side = game.state, game.awaited
        if not side:
            return Standing(f"{where} is over. Its result comes in a mail of its own.")
        where += f" is at turn {state.day}, {game.scenario.turns[state.day - 1].name}"
        if side != player.side or side in game.computer_sides:
            return Standing(f"{where}. The {game.sides[side]} side is awaited.")
        if comrades := game.commanders(side).waited_for(player):
            return Standing(f"{where}. You have played, and it waits for {listing(comrades)}.")
        choice = game.view().choice
    asked = f" {choice.prompt}" if choice else ""
    return Standing(f"{where}. It is your go.{asked}", True, bool(choice))


def take(request: Request) -> Answer | None:
    """None if the mail is no turn."""
    key = request.key
    if not (key and key.topic == FIGHT and key.day == request.day):
        return None if request.word else _by_its_form(request)
    fight = next((f for f in own_fights(request) if fight_mark(f.player.game) == key.fight), None)
    if request.word and not (fight and standing(request, fight).is_asked):
        return None
    if fight:
        return _play(request, fight, key.turn)
    if about_battle := battles.take(request):
        return about_battle
    raise refuse("The hex game that this mail answers has ended, or is no longer yours to play")


def with_own_go(request: Request, answer: Answer) -> Answer:
    """A mail that was not taken may have been meant as a turn, so its receipt calls for one."""
    if answer.done or answer.topic == FIGHT:
        return answer
    found = {fight: standing(request, fight) for fight in own_fights(request)}
    if len(waiting := [fight for fight in found if found[fight].is_their_go]) != 1:
        return answer
    return _ending_with(answer, waiting[0], found[waiting[0]])


def _by_its_form(request: Request) -> Answer | None:
    """A reply to any other mail counts only if it names its turn. Else orders that were sent
    twice could play two turns."""
    from forms.hex_orders.reader import read_turn

    turns: dict[OwnFight, int | None] = {}
    for fight in own_fights(request):
        with hex_game.reading(request.home, fight.player, OAC) as game:
            view = game.view()
        with suppress(Refusal):
            read = read_turn(request.content, THE_MAIL, view)
            turns |= {fight: read.day} if read.day or not read.unread else {}
    names = " ".join(file.name for file in request.reply.files)
    fights = [f for f in turns if re.search(rf"\b{re.escape(f.sector)}\b", names)] or list(turns)
    if not fights:
        return None
    if fights[1:]:
        sectors = listing((fight.sector for fight in fights), "or")
        fix = "Send them as a reply to the mail that brought that battle's form"
        raise refuse(f"These orders could be for {sectors}", fix=fix)
    if not (turn := turns[fights[0]]):
        fix = "Send them again as a reply to this mail, or to the one that brought the form"
        raise refuse("These orders answer no turn's mail, and name no turn", fix=fix)
    return _play(request, fights[0], turn)


def _play(request: Request, fight: OwnFight, turn: int) -> Answer:
    words = request.reply.substance(request.actor.name)
    try:
        if len(words) == 1 and _LEAVES.fullmatch(words[0]):
            leave_to_computer(request.home, fight.player)
            told = f"The computer plays the rest of your part at {fight.sector}."
            return Answer(f"They left their part at {fight.sector} to the computer.", [told])
        lines = hex_turns.play_orders(request._replace(actor=fight.player, day=turn))
        answer = Answer(f"Their orders at {fight.sector} were played.", lines)
    except Refusal as refusal:
        answer = refused(refusal, for_gm=bool(words))
    return _ending_with(answer._replace(topic=FIGHT), fight, standing(request, fight))


def _ending_with(answer: Answer, fight: OwnFight, now: Standing) -> Answer:
    lines = [*answer.lines, "", now.text]
    if not now.is_their_go:
        return answer._replace(lines=lines)
    lines.append("Reply to this mail with your orders, typed or filled into the attached form.")
    return answer._replace(lines=lines, attachments=[f"{TURN} {fight.sector}"], side=fight.side)
