"""A reserve's yes or no to an offer."""

from campaign.kernel.refusal import refuse
from forms.replies.words import Word
from gm_console.desk.campaign.reserves import answer_offer, bench
from gm_console.desk.inbox.answer import Answer, Request


def take(request: Request) -> Answer:
    offers = bench(request.home, request.actor).offers
    if not offers:
        raise refuse("You hold no seat, and no offer to you is open")
    if len(offers) > 1:
        raise refuse("Several offers to you are open, so the GM must settle which you take")
    ((number, what),) = offers.items()
    if request.word is None:
        raise refuse(f"You are offered {what}", fix="Reply with the one word “yes” or “no”")
    told = answer_offer(request.home, request.actor, number, request.word is Word.YES)
    return Answer(told[0], told)
