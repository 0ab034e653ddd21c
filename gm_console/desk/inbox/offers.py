"""A yes or no to an offer, or a player's own offer to take any battle."""

from campaign.kernel.refusal import refuse
from forms.replies.words import Word
from gm_console.desk.campaign.battle_players import FIGHTERS
from gm_console.desk.campaign.game import reading
from gm_console.desk.campaign.reserves import answer_offer, own_offers
from gm_console.desk.campaign.volunteers import say_willing
from gm_console.desk.inbox.answer import Answer, Request


def is_answered(request: Request) -> bool:
    """A seated player is offered only battles, so a reply to an earlier mail is no answer."""
    is_in_time = not request.key or (request.key.is_of_battles and request.key.day == request.day)
    return bool(request.word and is_in_time and _offers(request))


def take(request: Request) -> Answer:
    offers = _offers(request)
    if not offers:
        raise refuse("You hold no seat, and no offer to you is open")
    if len(offers) > 1:
        raise refuse("Several offers to you are open, so the GM must settle which you take")
    ((number, what),) = offers.items()
    if request.word is None:
        raise refuse(f"You are offered {what}", fix="Reply with the one word “yes” or “no”")
    told = answer_offer(request.home, request.actor, number, request.word is Word.YES)
    return Answer(told[0], told)


def volunteer(request: Request) -> Answer | None:
    """None unless the mail says that, or takes it back."""
    willing = request.reply.willing(request.actor.name)
    if willing is None:
        return None
    told = say_willing(request.home, request.actor, willing)
    return Answer(told[0], told)


def _offers(request: Request) -> dict[int, str]:
    with reading(request.home, request.actor, *FIGHTERS) as game:
        return own_offers(game)
