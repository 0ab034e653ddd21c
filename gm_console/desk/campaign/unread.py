"""The order reader's unread words and questions, until a person has seen to them."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from msgspec.structs import replace

from campaign.advice import as_orders
from campaign.kernel.events import GM
from campaign.kernel.words import listing, pick
from campaign.orders import Draft
from campaign.units import Orders
from gm_console.desk.campaign.game import OpenCampaign, writing
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.submissions import (
    ACCEPTED,
    DSU_ORDERS,
    REFUSED,
    WORDS_READ,
    Submission,
    counting,
)
from gm_console.store.home import Home


class Question(NamedTuple):
    """A form that was not accepted, and its best reading."""

    revision: Submission
    draft: Draft

    @property
    def orders(self) -> Orders:
        orders = as_orders(self.draft)
        return replace(orders, smo=orders.smo or len(orders.plot) > 1)


class ToRead(NamedTuple):
    """What the GM has yet to read of one DSU. `number` is that of its newest form."""

    words: list[str]
    question: Question | None
    number: int


def open_question(game: OpenCampaign, dsu: str) -> Question | None:
    return question_in(game, [r for r in game.today if (r.kind, r.subject) == (DSU_ORDERS, dsu)])


def question_in(game: OpenCampaign, forms: list[Submission]) -> Question | None:
    """Of a DSU's forms today. It stays open until the next form, or until the orders close."""
    if not (game.orders_open and forms and forms[-1].status == REFUSED):
        return None
    draft = forms[-1].read(Draft)
    return Question(forms[-1], draft) if draft.questions else None


def to_read(game: OpenCampaign) -> dict[str, ToRead]:
    """By DSU. The words of orders that have been replaced are still to be read."""
    ticks = {dsu: tick.read(int) for dsu, tick in counting(game.today, WORDS_READ).items()}
    by_dsu: dict[str, list[Submission]] = {}
    for revision in game.today:
        if revision.kind == DSU_ORDERS:
            by_dsu.setdefault(revision.subject, []).append(revision)
    found = {}
    for dsu, forms in by_dsu.items():
        ticked = ticks.get(dsu, 0)
        seen = set(_words(r for r in forms if r.number <= ticked))
        words = [w for w in _words(r for r in forms if r.status == ACCEPTED) if w not in seen]
        asks = forms[-1].status == REFUSED and forms[-1].number > ticked
        question = question_in(game, forms) if asks else None
        if words or question:
            found[dsu] = ToRead(words, question, forms[-1].number)
    return found


def still_to_read(game: OpenCampaign) -> list[str]:
    """For a step that closes the orders before the GM has ticked them."""
    told: list[str] = []
    for dsu, item in to_read(game).items() if game.orders_open else ():
        told += (f"{dsu} wrote this, which was not acted on: “{words}”" for words in item.words)
        told += [f"{dsu}'s last form was never confirmed, and does not count."] * bool(
            item.question
        )
    return told


def tick_read(
    home: Home,
    actor: Actor,
    dsus: Collection[str],
    number: int | None = None,
    day: int | None = None,
) -> list[str]:
    """The GM has read the words of these DSUs; with `number`, only as far as that form."""
    with writing(home, actor, GM) as game:
        game.expect_day(day)
        waiting = to_read(game)
        chosen = dict.fromkeys(pick(dsu, game.base.dsus, "DSU") for dsu in dsus)
        if not (ticked := [dsu for dsu in chosen if dsu in waiting]):
            return ["No words wait to be read."]
        for dsu in ticked:
            game.revise(WORDS_READ, dsu, min(number or waiting[dsu].number, waiting[dsu].number))
        return [f"The words of {listing(ticked)} are ticked as read."]


def _words(forms: Iterable[Submission]) -> list[str]:
    stored = (form for form in forms if form.status in (ACCEPTED, REFUSED))
    return list(dict.fromkeys(words for form in stored for words in form.read(Draft).unread))
