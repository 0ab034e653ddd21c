"""Which part of the desk a mail is for. That follows from what it answers, and then from what it
holds. A new topic of reply keys gets its line in `_BY_TOPIC`."""

from collections.abc import Callable

from campaign.kernel.refusal import Refusal
from forms.replies.words import Word
from gm_console.desk.core.actors import RESERVE
from gm_console.desk.core.open_game import HEX_GAME
from gm_console.desk.core.reply_keys import PLAY
from gm_console.desk.inbox import battles, hex_turns, offers, orders, status
from gm_console.desk.inbox.answer import Answer, Request, refused


def answer(request: Request) -> Answer:
    try:
        return _BY_TOPIC.get(request.key.topic if request.key else PLAY, _play)(request)
    except Refusal as refusal:
        return refused(refusal, for_gm=bool(request.reply.substance(request.actor.name)))


def _play(request: Request) -> Answer:
    if request.actor.kind == HEX_GAME:
        return (
            hex_turns.where_it_stands(request)
            if request.word is Word.STATUS
            else hex_turns.play(request)
        )
    if request.word is Word.STATUS:
        return status.where_it_stands(request)
    if about_battle := not request.word and battles.take(request):
        return about_battle
    if request.actor.role == RESERVE:
        return offers.take(request)
    return orders.answer_question(request) if request.word else orders.take(request)


_BY_TOPIC: dict[str, Callable[[Request], Answer]] = {PLAY: _play}
