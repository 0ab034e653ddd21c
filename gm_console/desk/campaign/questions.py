"""Confirming the best reading of a form that the order reader asked about."""

from functools import partial

from msgspec.structs import replace

from campaign.advice import as_orders
from campaign.kernel.events import GM
from campaign.kernel.refusal import refuse
from campaign.kernel.words import pick
from campaign.orders import Draft
from forms.campaign_orders.form import Reading
from forms.clean_text import orders_text
from gm_console.desk.campaign.game import reading, writing
from gm_console.desk.campaign.orders import Batch
from gm_console.desk.campaign.receipts import Receipt
from gm_console.desk.campaign.unread import open_question
from gm_console.desk.core.actors import IN_THE_GAME, Actor
from gm_console.desk.core.submissions import WORDS_READ, UploadedFile
from gm_console.store.home import Home


def confirm_reading(
    home: Home,
    actor: Actor,
    dsu: str,
    *,
    number: int | None = None,
    changed: Draft | None = None,
    check: bool = False,
) -> Receipt:
    """Judges the best reading, or the orders that it was `changed` to, as the sender's own.

    `number` is that of the form which was asked about, if the caller has seen it.
    """
    with (reading if check else writing)(home, actor, *IN_THE_GAME) as game:
        dsu = pick(dsu, game.view().dsus, "DSU")
        question = open_question(game, dsu)
        if not question or number not in (None, question.revision.number):
            raise refuse(f"That question about {dsu}'s orders is not open", fix="Look at Today")
        revision, asked = question
        draft = replace(asked, questions=())
        if changed:
            draft = replace(
                changed,
                questions=tuple(q for q in changed.questions if q not in asked.questions),
                unread=tuple(dict.fromkeys((*as_orders(asked).other_words, *changed.unread))),
            )
        batch = partial(Batch, game, draft.day or game.base.day, again=True, sent_by=revision.role)
        form = UploadedFile("the confirmed reading", orders_text(draft).encode()), Reading((draft,))
        receipt = batch(check=True).take([form])
        # An answer that cannot count is not stored, so that the question stays open.
        if check or not (receipt.accepted or receipt.held):
            return receipt
        receipt = batch(check=False).take([form])
        if actor.role == GM and receipt.accepted:
            game.revise(WORDS_READ, dsu, revision.number)
        return receipt
