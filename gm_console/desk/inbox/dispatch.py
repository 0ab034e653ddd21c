"""Which part of the desk a mail is for. That follows from what it answers, and then from what it
holds."""

from collections.abc import Callable
from functools import partial

from campaign.kernel.refusal import Refusal
from forms.files.mail import as_mail
from forms.replies.oac_lines import READY, is_oac_line
from forms.replies.posts import MailedPost, is_only_orders, marked_post, whole_post
from forms.replies.words import Word
from gm_console.desk.core.actors import OAC, RESERVE, SEATED
from gm_console.desk.core.open_game import HEX_GAME
from gm_console.desk.core.reply_keys import ROOM
from gm_console.desk.inbox import battles, fights, hex_turns, offers, orders, room, status
from gm_console.desk.inbox.answer import Answer, Request, refused, together


def answer(request: Request) -> Answer:
    return _tried(_answer, request)


def _answer(request: Request) -> Answer:
    actor, reply = request.actor, request.reply
    if actor.kind == HEX_GAME:
        return _tried(_play_hex_game, request)
    if actor.role not in SEATED:
        return _played(request)
    if asked := room.asked_for(request) or offers.volunteer(request):
        return asked
    if mailed := marked_post(reply):
        return _play_and_post(request, mailed)
    if request.key and request.key.topic == ROOM and not _is_for_play(request):
        return _post(request, whole_post(reply))
    return _played(request)


def _is_for_play(request: Request) -> bool:
    """People answer the newest mail that they have, whatever it was about."""
    reply, name = request.reply, request.actor.name
    if request.word is Word.STATUS or any(file.may_be_form for file in reply.files):
        return True
    lines = reply.substance(name)
    # A bare “turn 7” or “ready” may answer a comrade's question.
    if reply.turn_played(name) is not None:
        return "played" in lines[0].casefold()
    is_oacs = request.actor.role == OAC and lines and all(map(is_oac_line, lines))
    return not lines[0].casefold().startswith(READY) if is_oacs else is_only_orders(lines)


def _play_and_post(request: Request, mailed: MailedPost) -> Answer:
    """What stands above a post is read as if it had come alone, and so is any form."""
    rest, name = mailed.rest, request.actor.name
    forms = [file for file in rest.files if file.may_be_form]
    if not (forms or rest.substance(name)):
        return _post(request, mailed)
    content = as_mail(rest.subject, "\n".join(rest.lines), rest.files)
    played = _played(request._replace(content=content, reply=rest, word=rest.bare_word(name)))
    others = request.reply._replace(files=[file for file in rest.files if file not in forms])
    return together([played, _post(request._replace(reply=others), mailed)])


def _post(request: Request, mailed: MailedPost) -> Answer:
    return _tried(partial(room.post, mailed=mailed), request)._replace(topic=ROOM)


def _tried(take: Callable[[Request], Answer], request: Request) -> Answer:
    try:
        return take(request)
    except Refusal as refusal:
        return refused(refusal, for_gm=bool(request.reply.substance(request.actor.name)))


def _play_hex_game(request: Request) -> Answer:
    is_status = request.word is Word.STATUS
    return hex_turns.where_it_stands(request) if is_status else hex_turns.play(request)


def _played(request: Request) -> Answer:
    if request.word is Word.STATUS:
        return _tried(status.where_it_stands, request)
    return fights.with_own_go(request, _tried(_turn_or_play, request))


def _turn_or_play(request: Request) -> Answer:
    return fights.take(request) or _play(request)


def _play(request: Request) -> Answer:
    if about_battle := not request.word and (battles.mark_turn(request) or battles.take(request)):
        return about_battle
    if request.actor.role == RESERVE or offers.is_answered(request):
        return offers.take(request)
    return orders.answer_question(request) if request.word else orders.take(request)
